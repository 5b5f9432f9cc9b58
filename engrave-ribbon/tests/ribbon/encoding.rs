use engrave_ribbon::{Encoder, Error, Ink, OutlineSink, Point, Ribbons, StrokePoint, StrokeSink};
use proptest::prelude::*;

use crate::support::*;

fn encoded(polygons: &[Vec<Point>], grid: f32) -> String {
    let mut text = String::new();
    let mut encoder = Encoder::new(&mut text, grid);
    polygons.iter().for_each(|corners| feed(&mut encoder, corners));
    text
}

#[test]
fn steps_are_whole_and_relative_with_no_separator_before_a_minus() {
    let triangle = [(1.0, 2.0), (0.52, 2.0), (0.51, 2.01), (2.0, -1.0)].map(Point::from).to_vec();
    let speck = [(5.0, 5.0), (5.01, 5.0), (5.0, 5.01)].map(Point::from).to_vec();
    assert_eq!(
        encoded(&[triangle.clone(), speck, triangle], 0.1),
        "m10 20-5 0 15-30zm0 0-5 0 15-30z"
    );
}

#[test]
fn a_hundred_thousand_steps_do_not_drift() {
    let corners: Vec<_> =
        (0..=100_000).map(|i| Point::new(i as f32 * 0.07, (i % 2) as f32)).collect();
    let last = Polygons::parse(&encoded(&[corners], 0.05)).corners().last();
    assert_eq!(last, Some(Point::new(140_000.0, 0.0)));
}

#[test]
fn what_the_grid_cannot_hold_is_an_error() {
    for (value, grid) in
        [(f32::NAN, 1.0), (f32::INFINITY, 1.0), (1e9, 0.05), (1.0, 0.0), (1.0, f32::NAN)]
    {
        let mut encoder = Encoder::new(String::new(), grid);
        assert_eq!(encoder.corner(Point::new(value, value)), Err(Error::OutOfRange));
    }
}

#[test]
fn fixed_buffers_serve_until_they_are_full() {
    fn cut<const POINTS: usize, const BYTES: usize>() -> Result<heapless::String<BYTES>, Error> {
        let mut text = heapless::String::new();
        let mut points = heapless::Vec::<StrokePoint, POINTS>::new();
        let mut ribbons =
            Ribbons::new(Encoder::new(text.as_mut_view(), 1.0), points.as_mut_view(), 0.1);
        ribbons.stroke(Ink::MAIN, false, &line(&[(0.0, 0.0), (9.0, 0.0)], 2.0))?;
        Ok(text)
    }
    assert_eq!(cut::<2, 17>().unwrap(), "m0-1 9 0 0 2-9 0z");
    assert_eq!(cut::<1, 17>(), Err(Error::Full));
    assert_eq!(cut::<2, 16>(), Err(Error::Write));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn another_parser_reads_back_the_rounded_corners(polygons in prop::collection::vec(points(3..9), 1..4)) {
        let rounded = |corners: &Vec<Point>| {
            let mut corners: Vec<_> = corners.iter().map(|p| Point::new((p.x * 4.0).round(), (p.y * 4.0).round())).collect();
            corners.dedup();
            corners
        };
        let expected: Vec<_> = polygons.iter().map(rounded).filter(|corners| corners.len() > 2).collect();
        prop_assert_eq!(Polygons::parse(&encoded(&polygons, 0.25)).closed, expected);
    }
}
