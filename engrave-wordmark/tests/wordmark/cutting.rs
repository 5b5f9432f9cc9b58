use std::collections::BTreeSet;

use engrave_core::{Format, Pixels};
use engrave_ribbon::{Ink, Point};
use engrave_wordmark::{Lighting, Options, Shape, Wordmark, WordmarkError, WordmarkOptions};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{DEFAULT, angle, part, plate, ring, samples, strokes};

#[test]
fn passes_rise_then_cross_then_lie_level() {
    for (passes, angles) in [(1, &[45][..]), (2, &[-45, 45]), (3, &[-45, 0, 45])] {
        let wordmark = plate(DEFAULT.with_passes(passes).with_shadow(0.0));
        let strokes = strokes(&wordmark, Lighting::new([-3000.0, 200.0]));
        let found: BTreeSet<_> = strokes.iter().filter(|s| !s.closed).map(angle).collect();
        assert_eq!(Vec::from_iter(found), angles);
        assert!(strokes.iter().all(|stroke| stroke.ink == Ink::MAIN));
    }
}

#[test]
fn no_dash_lies_in_a_counter_wherever_the_lamp_is() {
    let wordmark = plate(DEFAULT.with_pitch(Some(3.37)));
    let counter = part(&wordmark, [0.335, 0.665], [0.335, 0.665]);
    for degrees in (0..360).step_by(30) {
        for light_ink in [false, true] {
            let lamp = Point::new(200.0, 200.0) + Point::heading(degrees as f32) * 500.0;
            let strokes = strokes(&wordmark, Lighting::new(lamp).with_light_ink(light_ink));
            assert!(strokes.len() > 200);
            assert!(samples(&strokes).all(|(at, _)| !counter.contains(at)));
        }
    }
}

#[test]
fn no_line_is_missing_at_a_fractional_pitch() {
    let wordmark = plate(DEFAULT.with_pitch(Some(3.37)).with_passes(1).with_shadow(0.0));
    let strokes = strokes(&wordmark, wordmark.lighting());
    let offset = |at: Point| (at.x + at.y) / 2.0_f32.sqrt();
    let mut lines: Vec<_> =
        strokes.iter().filter(|s| !s.closed).map(|s| offset(s.points[0].at)).collect();
    lines.sort_by(f32::total_cmp);
    lines.dedup_by(|a, b| (*a - *b).abs() < 0.01);
    assert!(lines.windows(2).all(|pair| (pair[1] - pair[0] - 3.37).abs() < 0.01));
    let diagonal = offset(wordmark.letters().max) - offset(wordmark.letters().min);
    assert!((lines.len() as f32 - diagonal / 3.37).abs() < 3.0);
}

#[test]
fn the_outline_is_one_loop_for_each_edge_and_lies_on_it() {
    let wordmark = plate(DEFAULT);
    let mut loops = strokes(&wordmark, wordmark.lighting());
    loops.retain(|stroke| stroke.closed);
    assert_eq!(loops.len(), 2);
    // The ring is 300 of the 302 pixels in its box, which has a pixel of soft edge.
    let half = wordmark.letters().size().x * 150.0 / 302.0;
    for (stroke, half) in loops.iter().zip([half, half / 3.0]) {
        for point in &stroke.points {
            let reach = (point.at.x - 200.0).abs().max((point.at.y - 200.0).abs());
            assert!((reach - half).abs() < 0.5, "{reach} for {half}");
        }
    }
}

#[test]
fn a_page_or_a_pitch_past_the_limits_is_refused() {
    let shape = ring();
    let error = |size: [f32; 2], options| Wordmark::new(&shape, size, &options).unwrap_err();
    for side in [0.0, -1.0, f32::NAN, f32::INFINITY, 2e6] {
        assert_eq!(error([side, 100.0], DEFAULT), WordmarkError::Size);
    }
    assert_eq!(error([9000.0; 2], DEFAULT.with_pitch(Some(0.25))), WordmarkError::TooFine);
    assert_eq!(error([99.0; 2], DEFAULT.with_passes(0)).to_string(), "passes must be 1, 2 or 3");
}

#[test]
fn each_default_reads_as_itself() {
    let mut options = DEFAULT;
    for spec in WordmarkOptions::TABLE {
        options.set(spec.name, spec.default).unwrap();
    }
    assert_eq!(options, DEFAULT);
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_picture_page_and_lamp_give_finite_strokes(
        grey in prop::collection::vec(any::<u8>(), 24),
        width in prop::sample::select(vec![1, 2, 6, 24]),
        size in prop::array::uniform2(prop_oneof![1e-30_f32..1e-20, 0.01_f32..2.0, 2.0_f32..300.0]),
        lamp in prop::array::uniform2(prop::num::f32::ANY),
        progress in prop_oneof![prop::num::f32::ANY, 0.0_f32..1.5],
        torch: bool,
    ) {
        let shape = Shape::new(Pixels::new(&grey, width, 24 / width, Format::Grey).unwrap()).unwrap();
        let wordmark = Wordmark::new(&shape, size, &DEFAULT.with_torch(torch)).unwrap();
        for stroke in strokes(&wordmark, Lighting::new(lamp).with_progress(progress)) {
            prop_assert!(stroke.points.iter().all(|p| (p.at.x + p.at.y + p.width).is_finite()));
        }
    }
}
