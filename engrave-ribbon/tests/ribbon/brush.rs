use engrave_ribbon::{Brush, Encoder, Error, Input, LiveStroke, Point, StrokePoint};
use proptest::prelude::*;

use crate::support::*;

const EVEN: Brush = Brush::new(10.0).with_thinning(0.0);

fn centreline(brush: Brush, input: impl IntoIterator<Item: Into<Input>>) -> Vec<StrokePoint> {
    let mut points = Vec::new();
    brush.centreline(input, &mut points).unwrap();
    points
}

/// The width at a place on a line that runs to the right.
fn width_at(line: &[StrokePoint], x: f32) -> f32 {
    let pair = line.windows(2).find(|pair| pair[1].at.x >= x).unwrap();
    pair[0].width
        + (pair[1].width - pair[0].width) * (x - pair[0].at.x) / (pair[1].at.x - pair[0].at.x)
}

fn rightward(step: f32, length: f32) -> impl Iterator<Item = Input> {
    (0..=(length / step) as u32).map(move |i| Input::new((i as f32 * step, 0.0)))
}

#[test]
fn a_mouses_stairs_become_a_straight_line_at_any_rate() {
    for step in [0.25, 1.0, 2.0] {
        let mouse =
            || rightward(step, 300.0).map(|Input { at, .. }| (at.x.round(), (0.37 * at.x).round()));
        let jitter = |brush| {
            let line = centreline(brush, mouse());
            let off = line
                .iter()
                .filter(|point| (20.0..280.0).contains(&point.at.x))
                .map(|point| point.at.y - 0.37 * point.at.x);
            off.clone().fold(0.0, f32::max) - off.fold(0.0, f32::min)
        };
        assert!(jitter(EVEN.with_smoothing(0.0)) > 0.9);
        assert!(jitter(EVEN) < 0.3, "{step}: {}", jitter(EVEN));
    }
}

#[test]
fn a_quick_circle_is_round_and_a_line_ends_on_its_samples() {
    let circle = (0..=12u8).map(|i| Point::heading(30.0 * f32::from(i)) * 200.0);
    let line = centreline(EVEN, circle);
    assert_eq!([line[0].at, line[line.len() - 1].at], [Point::new(200.0, 0.0); 2]);
    let turn = |three: &[StrokePoint]| {
        (three[1].at - three[0].at).unit().dot((three[2].at - three[1].at).unit())
    };
    assert!(line.windows(3).all(|three| turn(three) > 0.99));
    assert!(line.iter().all(|point| (187.0..=200.0).contains(&point.at.length())));
}

#[test]
fn with_no_smoothing_the_line_is_the_samples() {
    let corners = [(0.0, 0.0), (30.0, 0.0), (0.0, 0.0), (5.0, 40.0)];
    assert_eq!(centreline(EVEN.with_smoothing(0.0), corners), line(&corners, 10.0));
}

#[test]
fn width_follows_pressure_and_a_pen_at_rest_swells() {
    let brush = Brush::new(10.0).with_thinning(0.8);
    for (pressure, width) in [(0.0, 2.0), (0.5, 6.0), (1.0, 10.0), (7.0, 10.0)] {
        let line =
            centreline(brush, rightward(3.0, 90.0).map(|input| input.with_pressure(pressure)));
        assert!((width_at(&line, 50.0) - width).abs() < 1e-4);
    }
    let press = (0..30u8).map(|i| {
        Input::new((5.0, 5.0)).with_pressure(1.2 - (f32::from(i) / 15.0 - 1.0).abs() * 1.2)
    });
    let [left, _, right, _] = Polygons::parse(&brush.path(press).unwrap()).bounds();
    assert!((right - left - 10.0).abs() < 0.2, "{left} {right}");
}

#[test]
fn with_no_pressure_width_follows_speed_at_any_rate() {
    let brush = Brush::new(10.0).with_thinning(0.8).with_speed(600.0);
    for rate in [60.0, 240.0, 1000.0] {
        for (speed, width) in [(200.0, 8.0), (600.0, 6.0), (1800.0, 4.0)] {
            let timed =
                rightward(speed / rate, speed).map(|input| input.with_seconds(input.at.x / speed));
            assert!(
                (width_at(&centreline(brush, timed), 0.8 * speed) - width).abs() < 0.12,
                "{rate} {speed}"
            );
        }
    }
    assert!((width_at(&centreline(brush, rightward(10.0, 600.0)), 500.0) - 6.0).abs() < 0.12);
}

#[test]
fn tapers_have_their_lengths_however_far_apart_the_samples_lie() {
    for step in [0.5, 10.0, 400.0] {
        let line = centreline(EVEN.with_taper(40.0, 100.0), rightward(step, 400.0));
        assert_eq!([line[0].width, line[line.len() - 1].width], [0.0; 2]);
        for (x, width) in [(20.0, 7.5), (40.0, 10.0), (300.0, 10.0), (350.0, 7.5)] {
            assert!((width_at(&line, x) - width).abs() < 0.05, "{step}: {x}");
        }
    }
}

#[test]
fn tapers_shrink_to_fit_so_a_tap_is_a_dot() {
    let brush = EVEN.with_taper(40.0, 120.0);
    assert_eq!(centreline(brush, [(1.0, 2.0); 3]), line(&[(1.0, 2.0)], 10.0));
    assert!((width_at(&centreline(brush, rightward(1.0, 40.0)), 10.0) - 10.0).abs() < 1e-3);
}

#[test]
fn a_scribble_that_outgrows_what_is_held_back_still_tapers_to_its_ends() {
    let scribble = (0..900u16).map(|i| (f32::from(i), f32::from(i % 2)));
    let line = centreline(EVEN.with_smoothing(0.0).with_taper(500.0, 500.0), scribble);
    assert_eq!([line[0].width, line[line.len() - 1].width], [0.0; 2]);
    assert!(line.windows(2).all(|pair| (pair[1].width - pair[0].width).abs() < 0.4));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn what_has_settled_and_the_tail_are_always_the_whole_stroke(
        samples in points(1..9), pressures in prop::collection::vec(prop::option::of(0.0f32..1.0), 9),
        taper in [0.0f32..30.0, 0.0f32..30.0], smoothing in -4.0f32..12.0,
    ) {
        let brush = Brush::new(9.0).with_taper(taper[0], taper[1]).with_smoothing(smoothing.max(0.0));
        let input: Vec<_> = samples.iter().zip(pressures)
            .map(|(&at, pressure)| pressure.map_or(at.into(), |pressure| Input::new(at).with_pressure(pressure)))
            .collect();
        let (mut live, mut drawn) = (LiveStroke::new(&brush), Polygons::default());
        for count in 1..=input.len() {
            live.add(input[count - 1], &mut drawn).unwrap();
            if count == input.len() / 2 || count == input.len() {
                let settled = drawn.closed.len();
                live.tail(&mut drawn).unwrap();
                prop_assert_eq!(Discs::along(&centreline(brush, &input[..count])).fault(&drawn, brush.tolerance), None);
                drawn.closed.truncate(settled);
            }
        }
    }
}

#[test]
fn the_tail_stays_short_and_nothing_is_allocated() {
    let brush = EVEN.with_taper(20.0, 30.0);
    let wave = |i: u16| (f32::from(i), 40.0 * (f32::from(i) / 30.0).sin());
    let (mut live, mut text) = (LiveStroke::new(&brush), heapless::String::<8192>::new());
    let allocations = allocation_counter::measure(|| {
        for i in 0..2000 {
            text.clear();
            live.add(wave(i), &mut Encoder::decimal(&mut text, 0.1)).unwrap();
        }
        text.clear();
        live.tail(&mut Encoder::decimal(&mut text, 0.1)).unwrap();
    });
    assert_eq!(allocations.count_total, 0);
    assert!(Polygons::parse(&text).bounds()[0] > 1940.0);
}

#[test]
fn samples_that_are_not_finite_are_passed_over_and_a_full_buffer_is_an_error() {
    let samples = [(0.0, 0.0), (f32::NAN, 1.0), (9.0, 9.0), (0.0, f32::INFINITY), (20.0, 0.0)];
    assert_eq!(centreline(EVEN, samples), centreline(EVEN, samples.into_iter().step_by(2)));
    assert_eq!(EVEN.centreline(samples, &mut heapless::Vec::<_, 2>::new()), Err(Error::Full));
    assert_eq!(EVEN.path([Point::ZERO; 0]).unwrap(), "");
}

#[test]
fn a_tap_is_as_wide_as_its_hardest_press() {
    for pressures in [&[0.1, 1.0, 0.0][..], &[1.0, 0.0], &[0.1, 1.0], &[0.0, 0.4, 1.0, 0.7, 0.0]] {
        for drift in [0.0, 0.5] {
            let tap = (0..).zip(pressures).map(|(i, &pressure)| (drift * i as f32, 9.0, pressure));
            let [_, top, _, bottom] =
                Polygons::parse(&Brush::new(14.0).path(tap).unwrap()).bounds();
            assert!((bottom - top - 14.0).abs() < 0.15, "{pressures:?}, {drift}: {}", bottom - top);
        }
    }
}

#[test]
fn a_fine_brush_keeps_small_loops_however_it_was_given_its_size() {
    // Loops that are 8 tall.
    let loops =
        || (0..200u8).map(|i| f32::from(i) / 4.0).map(|t| (t + 4.0 * t.cos(), 4.0 * t.sin()));
    let height = |brush: Brush| {
        let line = centreline(brush, loops());
        let middle = line.iter().map(|point| point.at).filter(|at| (15.0..35.0).contains(&at.x));
        engrave_ribbon::Rect::around(middle).size().y
    };
    assert!(height(Brush::new(2.0).with_smoothing(6.0)) < 5.5);
    let mut by_field = Brush::DEFAULT;
    by_field.size = 2.0;
    for brush in [Brush::new(2.0), Brush::DEFAULT.with_size(2.0), by_field] {
        assert!(height(brush) > 7.2, "{}", height(brush));
    }
}

#[test]
fn samples_may_be_tuples_or_arrays_of_either_float_owned_or_borrowed() {
    let brush = Brush::DEFAULT;
    let single: Vec<(f32, f32)> = vec![(0.0, 0.0), (9.0, 4.0), (30.0, 1.0)];
    let double: Vec<(f64, f64)> = single.iter().map(|&(x, y)| (x.into(), y.into())).collect();
    let expected = centreline(brush, single.iter().map(|&at| Input::new(at)));
    assert_eq!(centreline(brush, &single), expected);
    assert_eq!(centreline(brush, &double), expected);
    assert_eq!(centreline(brush, double.iter().map(|&(x, y)| [x, y])), expected);
    assert_eq!(centreline(brush, double), expected);

    let pressed = centreline(brush, [Input::new((1.0, 2.0)).with_pressure(0.5)]);
    assert_eq!(centreline(brush, [(1.0_f32, 2.0, 0.5)]), pressed);
    assert_eq!(centreline(brush, [[1.0_f64, 2.0, 0.5]].iter()), pressed);
}

#[test]
fn a_live_stroke_in_a_translucent_layer_is_of_one_tone() {
    let mut live = LiveStroke::new(&Brush::new(14.0).with_taper(0.0, 40.0));
    let mut pieces = String::new();
    let mut paint = |outline: &mut dyn FnMut(&mut Encoder<&mut String>) -> Result<(), Error>| {
        let mut data = String::new();
        outline(&mut Encoder::decimal(&mut data, 0.05)).unwrap();
        pieces += &format!(r#"<path d="{data}"/>"#);
    };
    for x in (10..190u8).step_by(4).map(f32::from) {
        paint(&mut |sink| live.add((x, 40.0 + 25.0 * (x / 15.0).sin()), sink));
    }
    paint(&mut |sink| live.tail(sink));
    let darkest = |attribute: &str| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="80"><g {attribute}="0.4">{pieces}</g></svg>"#
        );
        let tree = resvg::usvg::Tree::from_str(&svg, &Default::default(), &Default::default());
        let mut pixmap = tiny_skia::Pixmap::new(200, 80).unwrap();
        resvg::render(&tree.unwrap(), Default::default(), &mut pixmap.as_mut());
        pixmap.pixels().iter().map(|pixel| pixel.alpha()).max().unwrap()
    };
    assert_eq!(darkest("opacity"), 102);
    // Pieces that are each translucent darken where they overlap.
    assert!(darkest("fill-opacity") > 150);
}
