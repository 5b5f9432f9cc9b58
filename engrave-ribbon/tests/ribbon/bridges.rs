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

#[test]
fn a_brushs_stroke_is_each_librarys_path_in_one_call() {
    // A bar of 40 × 10 with round ends.
    let brush = engrave_ribbon::Brush::new(10.0).with_thinning(0.0);
    let samples = [(10.0, 10.0), (50.0, 10.0)];
    let kurbo = brush.kurbo_path(samples);
    assert!((kurbo.area() - (400.0 + 25.0 * std::f64::consts::PI)).abs() < 2.0);
    let lyon_edges = brush.lyon_path(samples).iter().filter(|event| event.is_edge()).count();
    // Each of these elements is a corner, but for the one that closes the path.
    assert_eq!(lyon_edges, kurbo.elements().len() - 1);
    let skia: tiny_skia::Path = brush.tiny_skia_path(samples).unwrap();
    assert!((skia.bounds().width() - 50.0).abs() < 0.1 && skia.bounds().height() == 10.0);
    assert!(brush.tiny_skia_path([Point::ZERO; 0]).is_none());
}
