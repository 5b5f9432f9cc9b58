use engrave_ribbon::{OutlineSink, PathSink, Point, ribbon};
use kurbo::Shape;

use crate::support::line;

/// Two bars of 10 × 2, with a stray close and a stray corner between them.
fn bars<B>(builder: B) -> B
where
    PathSink<B>: OutlineSink<Error = std::convert::Infallible>,
{
    let mut sink = PathSink::new(builder);
    for y in [1.0, 9.0] {
        let Ok(()) = ribbon(&line(&[(0.0, y), (10.0, y)], 2.0), false, 0.1, &mut sink);
        let Ok(()) = sink.corner(Point::new(f32::NAN, 0.0)).and(sink.close());
    }
    sink.finish()
}

#[test]
fn each_library_gets_closed_polygons() {
    assert_eq!(bars(kurbo::BezPath::new()).area(), 40.0);
    let lyon = bars(lyon_path::Path::builder()).build();
    assert_eq!(lyon.iter().filter(|event| event.is_edge()).count(), 8);
    let skia = bars(tiny_skia::PathBuilder::new()).finish().unwrap();
    assert_eq!((skia.len(), skia.bounds().width(), skia.bounds().bottom()), (10, 10.0, 10.0));
}
