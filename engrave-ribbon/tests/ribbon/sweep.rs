use std::f32::consts::PI;

use engrave_ribbon::{Error, Point, StrokePoint, StrokeStyle, catmull_rom, stroke_path};
use proptest::prelude::*;

use crate::support::*;

fn swept(points: &[StrokePoint]) -> Polygons {
    Polygons::stroked(points, false, StrokeStyle::DEFAULT)
}

/// A walk of repeats, reversals, whole-pixel steps and leaps, whose width stays, drifts or jumps.
fn hard_line() -> impl Strategy<Value = Vec<StrokePoint>> {
    let step = (0..6u8, [-1.0f32..1.0, -1.0f32..1.0], 0..5u8, 0.0f32..1.0);
    (prop::collection::vec(step, 0..16), prop_oneof![Just(3.0f32), Just(14.0), Just(60.0)])
        .prop_map(|(steps, widest)| {
            let mut line = vec![StrokePoint::new((7.0, -3.0), 0.6 * widest)];
            for (kind, [x, y], change, share) in steps {
                let (last, before) = (line[line.len() - 1], line[line.len().saturating_sub(2)]);
                let at = match kind {
                    0 => last.at,
                    1 => before.at,
                    2 | 3 => last.at + Point::new((1.5 * x).round(), (1.5 * y).round()),
                    4 => last.at + Point::new(x, y) * 0.01,
                    _ => last.at + Point::new(x, y) * 15.0,
                };
                let width = match change {
                    0 | 1 => last.width,
                    2 | 3 => (last.width + 3.0 * share - 1.5).max(0.0),
                    _ => (widest * (1.2 * share - 0.2)).max(0.0),
                };
                line.push(StrokePoint { at, width });
            }
            line
        })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_round_stroke_is_the_union_of_its_discs(line in hard_line(), closed: bool) {
        let outline = Polygons::stroked(&line, closed, StrokeStyle::DEFAULT);
        let round: Vec<_> = line.iter().chain(line.first().filter(|_| closed)).copied().collect();
        prop_assert_eq!(Discs::along(&round).fault(&outline, TOLERANCE), None);
        prop_assert!(probes(-40.0, 40.0, 12).all(|at| outline.winding(at) >= 0), "it could erase another stroke");
    }

    #[test]
    fn path_text_is_that_shape_in_any_units(line in hard_line(), unit in prop_oneof![Just(1e-4f32), Just(1.0), Just(300.0)]) {
        let scaled: Vec<_> = line.iter().map(|point| StrokePoint::new(point.at * unit, point.width * unit)).collect();
        let mut outline = Polygons::parse(&stroke_path(&scaled).unwrap());
        outline.closed.iter_mut().flatten().for_each(|at| *at = *at / unit);
        let (discs, widest) = (Discs::along(&line), line.iter().map(|point| point.width).fold(0.0, f32::max));
        prop_assert!(outline.corners().all(|at| discs.depth(at) > -widest / 200.0 - Discs::SLACK));
        for at in probes(-45.0, 45.0, 24) {
            let depth = discs.depth(at);
            prop_assert!(depth.abs() < widest / 200.0 + Discs::SLACK || (outline.winding(at) != 0) == (depth > 0.0), "{at:?}");
        }
    }

    #[test]
    fn a_spline_keeps_each_width_between_its_controls(line in hard_line(), closed: bool) {
        for (index, point) in catmull_rom(&line, closed, 5).enumerate() {
            let [a, b] = [0, 1].map(|next| line[(index / 5 + next) % line.len()]);
            prop_assert!((a.width.min(b.width)..=a.width.max(b.width)).contains(&point.width));
            prop_assert!(distance_to_segment(point.at, a.at, b.at) <= 0.4 * (b.at - a.at).length() + 1e-3);
        }
    }
}

#[test]
fn a_tap_is_one_dot_of_the_greatest_width() {
    for widths in [&[20.0][..], &[20.0; 5], &[0.0, 4.0, 20.0, 20.0, 9.0, 0.0]] {
        let dot = swept(
            &widths.iter().map(|&width| StrokePoint::new((3.0, 4.0), width)).collect::<Vec<_>>(),
        );
        assert_eq!((dot.closed.len(), dot.bounds()), (1, [-7.0, -6.0, 13.0, 14.0]), "{widths:?}");
        assert!((dot.area() / (100.0 * PI) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_blob_on_a_thin_line_does_not_become_a_cone() {
    let line = [(0.0, 2.0), (50.0, 2.0), (50.0, 30.0), (50.0, 2.0), (100.0, 2.0)];
    let outline = swept(&line.map(|(x, width)| StrokePoint::new((x, 0.0), width)));
    assert!(outline.winding((50.0, 14.0)) > 0 && outline.winding((70.0, 0.9)) > 0);
    assert_eq!([30.0, 70.0].map(|x| outline.winding((x, 1.1))), [0; 2]);
}

#[test]
fn a_smooth_line_is_one_polygon_with_the_area_of_its_sweep() {
    let arc: Vec<_> = (0..=90u8)
        .map(|degrees| StrokePoint::new(Point::heading(degrees.into()) * 100.0, 10.0))
        .collect();
    let outline = swept(&arc);
    assert_eq!(outline.closed.len(), 1);
    assert!((outline.area() / (500.0 * PI + 25.0 * PI) - 1.0).abs() < 0.002);
}

#[test]
fn paths_can_be_joined_end_to_end() {
    let dot = |x: f32| stroke_path(&[StrokePoint::new((x, 0.25), 2.0)]).unwrap();
    assert_eq!(Polygons::parse(&(dot(10.0) + &dot(-10.0))).bounds(), [-11.0, -0.75, 11.0, 1.25]);
}

#[test]
fn what_is_not_finite_breaks_the_line_and_what_is_too_far_is_an_error() {
    assert_eq!(stroke_path(&[]).unwrap(), "");
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(stroke_path(&[((bad, 0.0), 1.0).into(), ((0.0, 0.0), bad).into()]).unwrap(), "");
        let broken = Polygons::parse(
            &stroke_path(&line(&[(0.0, 0.0), (bad, 0.0), (10.0, 0.0)], 2.0)).unwrap(),
        );
        assert_eq!([0.0, 5.0, 10.0].map(|x| broken.winding((x, 0.1))), [1, 0, 1]);
    }
    assert_eq!(stroke_path(&line(&[(0.0, 0.0), (1e12, 0.0)], 2.0)), Err(Error::OutOfRange));
}
