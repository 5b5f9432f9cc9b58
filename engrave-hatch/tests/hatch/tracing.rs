use engrave_hatch::*;
use engrave_ribbon::{Encoder, Error, Ribbons, Strokes};

use crate::support::*;

const SIZE: Point = Point::new(100.0, 100.0);
const MIDDLE: Point = Point::new(50.3, 49.1);

#[test]
fn each_ring_is_one_closed_stroke_at_its_radius() {
    let strokes = traced(&rings(MIDDLE, 4.0, |_| 0.4), SIZE, 4.0);
    let mut radii = Vec::new();
    for stroke in strokes.iter().filter(|stroke| stroke.closed) {
        let radius = (stroke.points[0].at - MIDDLE).length().round();
        assert!(
            most(stroke.points.iter().map(|p| ((p.at - MIDDLE).length() - radius).abs())) < 0.01
        );
        assert!(most(stroke.points.iter().map(|p| (p.width - 1.6).abs())) < 0.01);
        radii.push(radius as u32);
    }
    radii.sort_unstable();
    assert_eq!(radii, (1..=13).map(|ring| 4 * ring).collect::<Vec<_>>());
}

#[test]
fn a_ring_with_one_gap_is_one_open_stroke_with_pointed_ends() {
    let near = |at: Point| (at - MIDDLE).length() < 22.0;
    let family = rings(MIDDLE, 20.0, |at| {
        if near(at) && (at - MIDDLE).length() > 9.0 && at.x < 65.0 { 0.1 } else { 0.0 }
    });
    let [stroke] = &traced(&family, SIZE, 6.0)[..] else { panic!("not one stroke") };
    let ends = [stroke.points[0], stroke.points[stroke.points.len() - 1]];
    assert!(
        !stroke.closed && ends.iter().all(|end| end.width == 0.0 && (end.at.x - 65.0).abs() < 2.0)
    );
}

#[test]
fn each_row_is_one_stroke_from_left_to_right_and_top_to_bottom() {
    let strokes = traced(&ruled(0.0, 5.0, |at| 0.2 + at.x / 250.0), SIZE, 5.0);
    assert_eq!(strokes.len(), 22);
    for (row, stroke) in strokes.iter().enumerate() {
        assert!(stroke.points[0].at.x < 0.0 && stroke.points[stroke.points.len() - 1].at.x > 100.0);
        for point in &stroke.points {
            assert!((point.at.y - (row as f32 - 0.37) * 5.0).abs() < 1e-3);
            assert!((point.width - 5.0 * (0.2 + point.at.x / 250.0)).abs() < 1e-3);
        }
    }
}

#[test]
fn a_run_ends_below_a_tenth_of_a_pixel() {
    for stroke in traced(&ruled(0.0, 3.0, |at| at.x / 1500.0), SIZE, 3.0) {
        assert!((stroke.points[0].at.x - 50.0).abs() <= 0.6 && stroke.points[0].width == 0.0);
    }
}

#[test]
fn a_shape_with_holes_has_no_ink_in_them_and_no_missing_line() {
    let in_hole = |at: Point, margin: f32| {
        [30.0, 70.0].iter().any(|&y| (at - Point::new(50.0, y)).length() < 12.0 + margin)
    };
    let in_letter = |at: Point, margin: f32| {
        Rect::new((20.0, 10.0), (80.0, 90.0)).inflate(-margin).contains(at) && !in_hole(at, margin)
    };
    let family = ruled(30.0, 2.37, |at| if in_letter(at, 0.0) { 0.5 } else { 0.0 });
    let points: Vec<_> =
        traced(&family, SIZE, 2.37).into_iter().flat_map(|stroke| stroke.points).collect();
    assert!(points.iter().all(|point| point.width == 0.0 || in_letter(point.at, -0.3)));
    for at in (0..2500)
        .map(|i| Point::new((i % 50) as f32, (i / 50) as f32) * 2.0)
        .filter(|&at| in_letter(at, 2.0))
    {
        assert!(points.iter().any(|point| (point.at - at).length() < 1.25), "no line near {at:?}");
    }
}

#[test]
fn saddles_and_summits_are_traced_once() {
    let phase = |at: Point| 3.3 * (at.x / 11.0).sin() * (at.y / 11.0).sin() + 0.01;
    let family = |at: Point| {
        let slope = |step: Point| (phase(at + step) - phase(at - step)) * 10.0;
        Sample {
            phase: phase(at),
            gradient: Point::new(slope(Point::new(0.05, 0.0)), slope(Point::new(0.0, 0.05))),
            width: 0.3,
        }
    };
    let strokes = traced(&family, SIZE, 2.0);
    // Strokes cross a level line once for each whole phase along it.
    for y in [5.1, 17.3, 30.2, 38.7, 52.0, 64.4, 80.9] {
        let whole = |x: i32| phase(Point::new(x as f32 / 10.0, y)).floor();
        let crosses = |a: Point, b: Point| (a.y < y) != (b.y < y) && (2.0..98.0).contains(&a.x);
        let crossings = |stroke: &Stroke| {
            let ends =
                stroke.points.iter().chain(stroke.points.first().filter(|_| stroke.closed)).skip(1);
            stroke.points.iter().zip(ends).filter(|(a, b)| crosses(a.at, b.at)).count()
        };
        let expected = (20..980).filter(|&x| whole(x) != whole(x + 1)).count();
        assert_eq!(strokes.iter().map(crossings).sum::<usize>(), expected, "at {y}");
    }
}

#[test]
fn what_cannot_be_traced_is_an_error() {
    let trace = |size: f32, pitch: f32, spacing: f32| {
        Tracer::new(Rect::of_size([size; 2]), pitch)
            .trace(&ruled(0.0, spacing, |_| 0.5), &mut Strokes::default())
    };
    for (size, pitch) in
        [(9.0, 0.0), (9.0, -1.0), (9.0, f32::NAN), (f32::NAN, 3.0), (1e9, 3.0), (-99.0, 3.0)]
    {
        assert_eq!(trace(size, pitch, 3.0), Err(TraceError::Source(Error::Bounds)));
    }
    assert_eq!(trace(9.0, 3.0, 1e-3), Err(TraceError::Source(Error::TooDense)));

    let mut points = Vec::new();
    let mut full = Ribbons::new(Encoder::new(String::new(), 0.0), &mut points, 0.1);
    let result = Tracer::new(Rect::of_size(SIZE), 3.0).trace(&ruled(0.0, 3.0, |_| 0.5), &mut full);
    assert_eq!(result, Err(TraceError::Sink(Error::OutOfRange)));
}
