use engrave_ribbon::{Clip, Point, Rect, Simplify, StrokePoint, path_data, ribbon};
use proptest::prelude::*;

use crate::support::*;

/// Checks that ink is solid along the line and round its turns, and nowhere past half a width.
#[track_caller]
fn assert_sound(points: &[StrokePoint], closed: bool) {
    let (outline, half) = (Polygons::of(points, closed), points[0].width / 2.0);
    let n = points.len();
    let sides: Vec<_> =
        (0..n - usize::from(!closed)).map(|i| (points[i].at, points[(i + 1) % n].at)).collect();
    let ends = [points[0].at, points[n - 1].at];
    for at in probes(-55.0, 115.0, 120) {
        let distance =
            sides.iter().map(|&(a, b)| distance_to_segment(at, a, b)).fold(1e9, f32::min);
        let beside = sides.iter().any(|&(a, b)| {
            let along = (at - a).dot(b - a) / (b - a).dot(b - a);
            (0.3..0.7).contains(&along) && distance_to_segment(at, a, b) < 0.5 * half
        });
        let near_an_end = !closed && ends.iter().any(|&end| (at - end).length() < half + 0.1);
        let winding = outline.winding(at);
        assert!(winding >= 0, "reversed winding at {at:?}");
        assert!(winding == 0 || distance <= half + 1e-3, "a spike at {at:?}");
        assert!(
            winding > 0 || distance > half - 0.05 || near_an_end && !beside,
            "a hole at {at:?}"
        );
    }
}

#[test]
fn a_hairpin_and_an_exact_reversal_are_solid_turns() {
    assert_sound(&line(&[(0.0, 0.0), (100.0, 5.0), (0.0, 10.0)], 16.0), false);
    assert_sound(&line(&[(0.0, 0.0), (100.0, 0.0), (0.0, 0.0)], 16.0), false);
}

#[test]
fn short_segments_of_a_wide_line_stay_within_half_a_width() {
    assert_sound(
        &line(&[(0.0, 0.0), (3.0, 0.0), (3.0, 3.0), (6.0, 3.0), (6.0, 6.0)], 100.0),
        false,
    );
}

#[test]
fn a_loop_keeps_paper_in_its_middle_whichever_way_it_runs() {
    let mut square = line(&[(0.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0)], 6.0);
    for _ in 0..2 {
        assert_sound(&square, true);
        assert_eq!(Polygons::of(&square, true).winding((20.0, 20.0)), 0);
        square.reverse();
    }
}

#[test]
fn ribbons_that_cross_in_opposite_senses_stay_solid() {
    let mut both = Polygons::of(&line(&[(0.0, 0.0), (20.0, 20.0)], 4.0), false);
    ribbon(&line(&[(20.0, 0.0), (0.0, 20.0)], 4.0), false, 0.02, &mut both).unwrap();
    assert_eq!(both.winding((10.1, 10.3)), 2);
}

#[test]
fn zero_width_splits_a_line_into_pointed_runs() {
    let widths = [0.0, 2.0, 0.0, 0.0, -1.0, 4.0, 4.0];
    let points: Vec<StrokePoint> =
        (0..7).map(|i| ((i as f32 * 10.0, 0.0), widths[i]).into()).collect();
    assert_eq!(
        path_data(&points, false, 0.5).unwrap(),
        "m0 0 20-2 20 2-20 2zm80 0 20-4 20 0 0 8-20 0z"
    );
}

#[test]
fn a_loop_with_one_gap_is_one_run_across_its_join() {
    let mut square = line(&[(0.0, 0.0), (40.0, 0.0), (40.0, 40.0), (0.0, 40.0)], 6.0);
    square[2].width = 0.0;
    let outline = Polygons::of(&square, true);
    assert_eq!(outline.closed.len(), 1);
    assert!(outline.winding((-1.0, -1.0)) > 0 && outline.winding((41.0, 38.0)) == 0);
}

#[test]
fn a_lone_point_is_a_round_dot_unless_it_is_closed() {
    let point = line(&[(3.0, 4.0)], 2.0);
    let dot = Polygons::of(&point, false);
    assert!(dot.winding((3.6, 4.6)) != 0 && dot.winding((3.8, 4.8)) == 0);
    assert_eq!(path_data(&point, true, 0.05).unwrap(), "");
}

#[test]
fn degenerate_lines_draw_nothing() {
    let spot = (3.0, 4.0);
    for closed in [false, true] {
        for points in [
            line(&[], 2.0),
            line(&[spot; 5], 2.0),
            line(&[spot, (f32::NAN, 0.0), (9.0, f32::INFINITY), (3e38, 0.0)], 2.0),
            line(&[spot, (9.0, 9.0)], f32::NAN),
            line(&[spot, (9.0, 9.0)], f32::INFINITY),
        ] {
            assert_eq!(path_data(&points, closed, 0.05).unwrap(), "", "{points:?}");
        }
    }
}

#[test]
fn repeated_points_change_nothing() {
    let plain = [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0)];
    let stuttering: Vec<_> = plain.iter().flat_map(|&at| [at; 3]).collect();
    for closed in [false, true] {
        assert_eq!(
            path_data(&line(&stuttering, 2.0), closed, 0.05),
            path_data(&line(&plain, 2.0), closed, 0.05)
        );
    }
}

#[test]
fn simplifying_a_slow_swell_keeps_its_ink() {
    let swell = |x: f32| 0.3 + 0.8 * (x / 800.0 * (1.0 - x / 800.0));
    let points: Vec<StrokePoint> =
        (0..=800).map(|x| ((x as f32, 0.0), swell(x as f32)).into()).collect();
    let mut simplified = Polygons::default();
    ribbon(&points, false, 0.05, &mut Simplify::new(&mut simplified, 0.05)).unwrap();
    let mean_width = 0.3 + 0.8 / 6.0;
    assert!((simplified.area() / 800.0 - mean_width).abs() < 0.025);
    assert!(simplified.corners().count() < 14);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_line_is_sound(at in points(2..7), width in 0.5f32..60.0, closed: bool) {
        assert_sound(&at.iter().map(|&at| (at, width).into()).collect::<Vec<_>>(), closed);
    }

    #[test]
    fn any_widths_wind_one_way(at in points(2..9), widths in [-5f32..30.0, -5f32..30.0, 0f32..3.0], closed: bool) {
        let points: Vec<StrokePoint> = at.into_iter().zip(widths.into_iter().cycle()).map(Into::into).collect();
        let outline = Polygons::of(&points, closed);
        prop_assert!(probes(-15.0, 55.0, 50).all(|at| outline.winding(at) >= 0));
    }

    #[test]
    fn any_floats_give_finite_corners(values in prop::collection::vec([prop::num::f32::ANY; 3], 0..9), closed: bool) {
        let points: Vec<StrokePoint> = values.iter().map(|&[x, y, width]| ((x, y), width).into()).collect();
        prop_assert!(Polygons::of(&points, closed).corners().all(|at| at.x.is_finite() && at.y.is_finite()));
    }

    #[test]
    fn simplifying_stays_within_the_tolerance(steps in points(1..200), tolerance in 0f32..3.0) {
        let mut at = Point::ZERO;
        let walk: Vec<_> = steps.iter().map(|&step| { at += (step - Point::new(12.0, 20.0)) * 0.05; at }).collect();
        let mut simplified = Polygons::default();
        feed(&mut Simplify::new(&mut simplified, tolerance), &walk);
        for &at in &walk {
            let distance = simplified.edges().map(|(a, b)| distance_to_segment(at, a, b)).fold(1e9, f32::min);
            prop_assert!(distance <= tolerance + 1e-3, "{at:?} is {distance} away");
        }
    }

    #[test]
    fn clipping_changes_nothing_inside_and_leaves_nothing_outside(corners in points(3..9)) {
        let bounds = Rect::new((10.0, 12.0), (30.0, 26.0));
        let (mut whole, mut clipped) = (Polygons::default(), Polygons::default());
        feed(&mut whole, &corners);
        feed(&mut Clip::new(&mut clipped, bounds), &corners);
        prop_assert!(clipped.corners().all(|at| bounds.contains(at)));
        for at in probes(0.0, 40.0, 30).filter(|&at| bounds.contains(at)) {
            prop_assert_eq!(clipped.winding(at), whole.winding(at));
        }
    }
}
