//! Swells a kurbo curve, and prints its outline as a kurbo path.

use engrave_ribbon::{PathSink, StrokePoint, ribbon};
use kurbo::{BezPath, CubicBez, ParamCurve};

fn main() {
    let curve = CubicBez::new((0.0, 50.0), (40.0, -30.0), (60.0, 130.0), (100.0, 50.0));
    let line = (0..=32u8).map(|step| {
        let t = f32::from(step) / 32.0;
        StrokePoint { at: curve.eval(t.into()).into(), width: 32.0 * t * (1.0 - t) }
    });
    let mut path = PathSink::new(BezPath::new());
    let Ok(()) = ribbon(&line.collect::<Vec<_>>(), false, 0.05, &mut path);
    println!("{}", path.finish().to_svg());
}
