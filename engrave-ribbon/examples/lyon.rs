//! Makes a lyon path of a tapered ring, ready for lyon's fill tessellator.

use engrave_ribbon::{PathSink, Point, StrokePoint, ribbon};

fn main() {
    let ring = (0..36u8).map(|step| {
        let way = Point::heading(10.0 * f32::from(step));
        StrokePoint { at: way * 40.0, width: 4.0 + 3.0 * way.x }
    });
    let mut path = PathSink::new(lyon_path::Path::builder());
    let Ok(()) = ribbon(&ring.collect::<Vec<_>>(), true, 0.05, &mut path);
    println!("{:?}", path.finish().build());
}
