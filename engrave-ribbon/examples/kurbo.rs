//! Swells a kurbo path, and prints its outline as a kurbo path.

use engrave_ribbon::kurbo::BezPath;
use engrave_ribbon::{PathSink, StrokeStyle, Strokes, stroke, swell};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let curve = BezPath::from_svg("M0 50C40-30 60 130 100 50")?;
    let mut lines = Strokes::default();
    swell(&curve, |along| 1.0 + 28.0 * along * (1.0 - along), 0.05, &mut lines)?;
    let mut outline = PathSink::new(BezPath::new());
    for line in &lines.0 {
        stroke(&line.points, line.closed, StrokeStyle::DEFAULT, 0.05, &mut outline)?;
    }
    println!("{}", outline.finish().to_svg());
    Ok(())
}
