use engrave_ribbon::*;
use proptest::prelude::*;

use crate::support::{line, seeded};

fn points(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Point>> {
    // Whole coordinates make lines touch corners and run along edges.
    let coordinate = || prop_oneof![0.0_f32..20.0, (0_u8..20).prop_map(f32::from)];
    prop::collection::vec((coordinate(), coordinate()).prop_map(Point::from), count)
}

/// The winding number, by adding up the angles that the edges subtend; or none close to an edge.
fn winding(polygon: &[Point], at: Point) -> Option<i32> {
    let mut angle = 0.0;
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (a, b) = (from - at, to - at);
        let along = (-a.dot(b - a) / (b - a).dot(b - a).max(1e-9)).clamp(0.0, 1.0);
        if a.lerp(b, along).length() < 0.01 {
            return None;
        }
        angle += a.cross(b).atan2(a.dot(b));
    }
    Some((angle / std::f32::consts::TAU).round() as i32)
}

fn length(strokes: &Strokes) -> f32 {
    let segments = strokes.0.iter().flat_map(|stroke| stroke.points.windows(2));
    segments.map(|pair| (pair[1].at - pair[0].at).length()).sum()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_pieces_that_are_found_are_those_where_the_winding_is_not_zero(
        polygon in prop_oneof![points(3..9), points(140..150)], path in points(2..20),
    ) {
        let (region, mut clipper) = (Region::new(&[&polygon]), Clipper::default());
        clipper.start(path.iter().enumerate().map(|(i, &at)| (at, i as f32)));
        for side in [Side::Inside, Side::Outside] {
            let mut found = Vec::new();
            clipper.find(&region, side, &mut found);
            for (i, pair) in path.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
                for t in [0.13, 0.52, 0.91] {
                    let Some(winding) = winding(&polygon, pair[0].lerp(pair[1], t)) else { continue };
                    let is_found = found.iter().any(|piece| (piece.start..piece.end).contains(&(i as f32 + t)));
                    prop_assert_eq!(is_found, (winding != 0) == (side == Side::Inside));
                }
            }
        }
    }

    #[test]
    fn transforms_compose_in_order(at in points(1..2), degrees in -360.0_f32..360.0) {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let Point { x, y } = at[0];
        let expected = Point::new(9.0 - 2.0 * (x * cosine - y * sine), 2.0 * (x * sine + y * cosine));
        let affine = Affine::rotate(degrees).then(Affine::scale(2.0)).then(Affine::mirror(9.0));
        prop_assert!((affine.apply(at[0]) - expected).length() < 1e-3);
        prop_assert!((affine.mean_scale() - 2.0).abs() < 1e-5 && affine.determinant() < 0.0);
    }
}

#[test]
fn a_clipped_stroke_keeps_its_width_at_the_edge() {
    let region = Region::new(&[Rect::new([2.0, -1.0], [6.0, 1.0]).corners()]);
    let (kept, mut strokes) = ([(&region, Side::Inside)], Strokes::default());
    let swelling = [((0.0, 0.0), 0.0), ((8.0, 0.0), 4.0)].map(StrokePoint::from);
    ClipStrokes::new(&mut strokes, &kept).stroke(Ink::MAIN, false, &swelling).unwrap();
    assert_eq!(strokes.0, [Stroke::open([((2.0, 0.0), 1.0), ((6.0, 0.0), 3.0)])]);
}

#[test]
fn a_dot_is_kept_whole_on_the_side_that_holds_its_middle() {
    let region = Region::new(&[Rect::new([2.0, -1.0], [6.0, 1.0]).corners()]);
    let dots = line(&[(1.9, 0.0), (2.1, 0.0)], 1.0);
    for (side, dot) in [(Side::Outside, dots[0]), (Side::Inside, dots[1])] {
        let (kept, mut strokes) = ([(&region, side)], Strokes::default());
        let mut clipped = ClipStrokes::new(&mut strokes, &kept);
        dots.iter().for_each(|&dot| clipped.stroke(Ink::MAIN, false, &[dot]).unwrap());
        assert_eq!(strokes.0, [Stroke::open([dot])]);
    }
}

#[test]
fn a_ring_is_opened_only_where_it_is_hidden() {
    let ring = line(&[(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)], 1.0);
    let outside = |hole: Rect| {
        let (region, mut strokes) = (Region::new(&[hole.corners()]), Strokes::default());
        ClipStrokes::new(&mut strokes, &[(&region, Side::Outside)])
            .stroke(Ink::MAIN, true, &ring)
            .unwrap();
        strokes
    };
    let whole = outside(Rect::new([4.0, 4.0], [6.0, 6.0]));
    assert!(whole.0.len() == 1 && whole.0[0].closed && whole.0[0].points == ring);
    let opened = outside(Rect::new([8.0, 4.0], [12.0, 6.0]));
    assert!(opened.0.len() == 1 && !opened.0[0].closed);
    assert_eq!(length(&opened), 38.0);
}

#[test]
fn the_contours_of_a_cone_are_circles_with_higher_ground_on_their_right() {
    let centre = Point::new(10.0, 10.0);
    let cone: Vec<_> = (0..21 * 21)
        .map(|i| 9.0 - (Point::new((i % 21) as f32, (i / 21) as f32) - centre).length())
        .collect();
    let (mut contours, mut contour, mut rings) =
        (Contours::new(&cone, 21, 0.5).unwrap(), Contour::default(), 0);
    while contours.find_next(&mut contour) {
        let radius = 9.0 - contour.level;
        assert!(contour.points.iter().all(|&at| ((at - centre).length() - radius).abs() < 0.1));
        assert!(
            contour.points.windows(2).all(|pair| (pair[0] - centre).cross(pair[1] - centre) > 0.0)
        );
        assert_eq!(contour.closed, radius < 10.0);
        rings += usize::from(contour.closed);
    }
    assert_eq!(rings, 10);
    for (values, columns) in
        [(&[][..], 0), (&[0.0; 5], 2), (&[0.0, 9.0], 2), (&[5e6, 5e6 + 1.0], 1)]
    {
        assert_eq!(Contours::new(values, columns, 0.0).unwrap_err(), Error::OutOfRange);
    }
}
