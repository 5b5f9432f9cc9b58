//! Hatches a letter, and prints it as an SVG.

use engrave_hatch::{Area, FillRule, Hatch, Point, kurbo::BezPath};

const B: &str = "M20 20H110C190 20 190 104 138 114C204 124 204 220 116 220H20V208H40V32H20Z\
                 M84 40V104H100C142 104 142 40 100 40ZM84 126V200H104C154 200 154 126 104 126Z";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let letter = Area::from_path(&BezPath::from_svg(B)?, FillRule::EvenOdd)?;
    let hatch = Hatch::straight(30.0, 3.5).with_tone(|at: Point| 0.1 + at.y / 280.0);
    let d = hatch.path(&letter)?;
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 210 240"><path d="{d}"/></svg>"#
    );
    Ok(())
}
