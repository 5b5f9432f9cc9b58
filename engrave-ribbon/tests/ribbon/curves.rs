use engrave_ribbon::{Point, StrokePoint, catmull_rom, chaikin};
use proptest::prelude::*;

use crate::support::*;

fn cut_corners(points: &[Point], closed: bool) -> Vec<Point> {
    let n = points.len();
    let side = |i: usize| [0.25, 0.75].map(|t| points[i] * (1.0 - t) + points[(i + 1) % n] * t);
    (0..n - usize::from(!closed)).flat_map(side).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn chaikin_matches_cutting_round_by_round(corners in points(3..8), closed: bool, rounds in 1..5u32) {
        let mut expected = (0..rounds).fold(corners.clone(), |points, _| cut_corners(&points, closed));
        if !closed {
            expected.insert(0, corners[0]);
            expected.push(corners[corners.len() - 1]);
        }
        let found: Vec<_> = chaikin(&corners, closed, rounds).collect();
        prop_assert_eq!(found.len(), expected.len());
        prop_assert!(found.iter().zip(expected).all(|(&a, b)| (a - b).length() < 1e-4));
    }

    #[test]
    fn catmull_rom_passes_through_its_controls(controls in points(0..8), closed: bool, steps in 1..9usize) {
        let found: Vec<_> = catmull_rom(&controls, closed, steps as u16).step_by(steps).collect();
        prop_assert_eq!(found, controls);
    }
}

#[test]
fn catmull_rom_on_even_controls_is_the_textbook_cubic() {
    let square = [(0.0, 0.0), (8.0, 0.0), (8.0, 8.0), (0.0, 8.0)].map(Point::from);
    // Halfway, the weights are −1, 9, 9 and −1 sixteenths.
    let halves: Vec<_> = catmull_rom(&square, true, 2).skip(1).step_by(2).collect();
    let expected = [(4.0, -1.0), (9.0, 4.0), (4.0, 9.0), (-1.0, 4.0)].map(Point::from);
    assert_eq!(halves.len(), 4);
    assert!(halves.iter().zip(expected).all(|(&a, b)| (a - b).length() < 1e-4), "{halves:?}");
}

#[test]
fn catmull_rom_never_doubles_back_on_uneven_or_repeated_controls() {
    let controls = [0.0, 100.0, 101.0, 101.0, 200.0].map(|x| Point::new(x, 0.0));
    let curve: Vec<_> = catmull_rom(&controls, false, 16).collect();
    assert!(curve.windows(2).all(|pair| pair[1].x >= pair[0].x - 1e-3), "{curve:?}");
}

#[test]
fn widths_are_smoothed_with_the_points() {
    let controls = [((0.0, 0.0), 0.0), ((4.0, 0.0), 4.0), ((8.0, 0.0), 0.0)].map(StrokePoint::from);
    let widths: Vec<_> = chaikin(&controls, false, 1).map(|point| point.width).collect();
    assert_eq!(widths, [0.0, 1.0, 3.0, 3.0, 1.0, 0.0]);
}

#[test]
fn chaikin_leaves_lines_without_a_corner_alone() {
    let two = [Point::ZERO, Point::new(1.0, 1.0)];
    for len in 0..=2 {
        assert_eq!(chaikin(&two[..len], false, u32::MAX).collect::<Vec<_>>(), two[..len]);
    }
}

#[test]
fn headings_follow_sine_and_cosine() {
    for degrees in (-3000..3000).map(|i| i as f32 * 0.37) {
        let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
        assert!(
            (Point::heading(degrees) - Point::new(cosine as f32, -sine as f32)).length() < 2e-7
        );
    }
    assert_eq!(Point::heading(-270.0), Point::new(0.0, -1.0));
}

#[test]
fn a_repeated_control_changes_only_the_width_there() {
    let controls = [(0.0, 10.0), (10.0, 10.0), (10.0, 11.0), (20.0, 11.0)]
        .map(|(x, width)| StrokePoint::new((x, 0.0), width));
    assert!(catmull_rom(&controls, false, 16).all(|point| (10.0..=11.0).contains(&point.width)));

    let [a, b, c] = [(0.0, 0.0), (9.0, 5.0), (12.0, -7.0)].map(Point::from);
    for closed in [false, true] {
        let mut repeated: Vec<_> = catmull_rom(&[a, a, b, b, b, c], closed, 8).collect();
        repeated.dedup();
        assert_eq!(repeated, catmull_rom(&[a, b, c], closed, 8).collect::<Vec<_>>());
    }
}

#[test]
fn widths_that_rise_evenly_stay_even_along_a_spline() {
    let controls = [0.0, 1.0, 2.0, 3.0].map(|i| StrokePoint::new((8.0 * i, 0.0), 1.0 + i));
    assert!(
        catmull_rom(&controls, false, 8)
            .all(|point| (point.width - 1.0 - point.at.x / 8.0).abs() < 1e-5)
    );
}
