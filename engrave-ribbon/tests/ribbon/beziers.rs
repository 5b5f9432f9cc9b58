use std::f32::consts::PI;

use engrave_ribbon::PathElement::{self, Close, CubicTo, LineTo, MoveTo, QuadTo};
use engrave_ribbon::{
    Cap, Point, Stroke, StrokePoint, StrokeStyle, Strokes, flatten, swell, swell_path,
};
use proptest::prelude::*;

use crate::support::*;

fn swelled(path: &[PathElement], width: impl Fn(f32) -> f32) -> Vec<Stroke> {
    let mut strokes = Strokes::default();
    swell(path, width, TOLERANCE, &mut strokes).unwrap();
    strokes.0
}

fn p(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn a_swelled_cubic_is_the_sweep_of_its_width_by_length(controls in points(4..5)) {
        let width = |along: f32| 4.0 + 3.0 * (9.0 * along).sin();
        let curve: Vec<_> = (0..=600u16).map(|i| f32::from(i) / 600.0).map(|t| {
            let weights = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
            controls.iter().zip(weights).fold(Point::ZERO, |sum, (&at, weight)| sum + at * weight)
        }).collect();
        let mut behind = vec![0.0];
        curve.windows(2).for_each(|pair| behind.push(behind[behind.len() - 1] + (pair[1] - pair[0]).length()));
        let nib: Vec<_> = curve.iter().zip(&behind).map(|(&at, length)| StrokePoint::new(at, width(length / behind[600]))).collect();

        let strokes = swelled(&[MoveTo(controls[0]), CubicTo(controls[1], controls[2], controls[3])], width);
        let outline = Polygons::stroked(&strokes[0].points, false, StrokeStyle::DEFAULT);
        prop_assert_eq!(Discs::along(&nib).fault(&outline, 2.0 * TOLERANCE), None);
    }
}

#[test]
fn a_straight_line_still_follows_its_width() {
    let text = swell_path(
        [MoveTo(p(0.0, 0.0)), LineTo(p(200.0, 0.0))],
        |along| 6.0 * (PI * along).sin(),
        StrokeStyle::RIBBON,
    );
    assert!((Polygons::parse(&text.unwrap()).area() / (2400.0 / PI) - 1.0).abs() < 0.005);
}

#[test]
fn a_butt_end_is_square_to_the_tangent() {
    let arch = [MoveTo(p(0.0, 0.0)), QuadTo(p(0.0, 100.0), p(100.0, 100.0))];
    let outline = Polygons::stroked(
        &swelled(&arch, |_| 20.0)[0].points,
        false,
        StrokeStyle::DEFAULT.with_cap(Cap::Butt),
    );
    let [_, top, right, _] = outline.bounds();
    assert!(top > -TOLERANCE && right < 100.0 + TOLERANCE, "{top} {right}");
}

#[test]
fn each_subpath_is_a_stroke_and_one_after_a_close_starts_where_that_did() {
    let path = [
        MoveTo(p(9.0, 9.0)),
        MoveTo(p(1.0, 1.0)),
        LineTo(p(5.0, 1.0)),
        LineTo(p(5.0, 4.0)),
        Close,
        LineTo(p(1.0, 7.0)),
        MoveTo(p(0.0, 0.0)),
        LineTo(p(f32::NAN, 0.0)),
        MoveTo(p(3.0, 3.0)),
    ];
    let ends =
        |stroke: &Stroke| (stroke.closed, stroke.points[0], stroke.points[stroke.points.len() - 1]);
    let point = |x, y, width| StrokePoint::new((x, y), width);
    assert_eq!(
        swelled(&path, |along| 1.0 + along).iter().map(ends).collect::<Vec<_>>(),
        [
            (true, point(1.0, 1.0, 1.0), point(1.0, 1.0, 2.0)),
            (false, point(1.0, 1.0, 1.0), point(1.0, 7.0, 2.0))
        ]
    );
}

#[test]
fn a_flattened_parabola_has_two_thirds_of_its_box() {
    let mut shape = Polygons::default();
    shape.closed = flatten([MoveTo(p(0.0, 30.0)), QuadTo(p(50.0, -30.0), p(100.0, 30.0))], 0.01);
    assert!((shape.area() - 2000.0).abs() < 1.0);
}

#[cfg(all(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
#[test]
fn other_libraries_paths_give_the_same_stroke() {
    use lyon_path::math::point;
    let text = |path: Vec<PathElement>| {
        swell_path(path, |along| 1.0 + along, StrokeStyle::DEFAULT).unwrap()
    };
    let expected = text(vec![
        MoveTo(p(1.0, 2.0)),
        QuadTo(p(9.0, 0.0), p(9.0, 8.0)),
        CubicTo(p(7.0, 9.0), p(3.0, 5.0), p(0.0, 9.0)),
    ]);

    let kurbo = kurbo::BezPath::from_svg("M1 2Q9 0 9 8C7 9 3 5 0 9").unwrap();
    assert_eq!(swell_path(&kurbo, |along| 1.0 + along, StrokeStyle::DEFAULT).unwrap(), expected);

    let mut lyon = lyon_path::Path::builder();
    lyon.begin(point(1.0, 2.0));
    lyon.quadratic_bezier_to(point(9.0, 0.0), point(9.0, 8.0));
    lyon.cubic_bezier_to(point(7.0, 9.0), point(3.0, 5.0), point(0.0, 9.0));
    lyon.end(false);
    assert_eq!(text(lyon.build().iter().map(Into::into).collect()), expected);

    let mut skia = tiny_skia::PathBuilder::new();
    skia.move_to(1.0, 2.0);
    skia.quad_to(9.0, 0.0, 9.0, 8.0);
    skia.cubic_to(7.0, 9.0, 3.0, 5.0, 0.0, 9.0);
    assert_eq!(text(skia.finish().unwrap().segments().map(Into::into).collect()), expected);
}
