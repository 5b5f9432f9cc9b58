use engrave_core::{Gamma, Histogram, Levels, LocalContrast, View, ViewMut};
use proptest::prelude::*;

use crate::support::*;

fn row(values: &mut [f32]) -> ViewMut<'_> {
    ViewMut::new(values, values.len(), 1).unwrap()
}

fn view(values: &[f32]) -> View<'_> {
    View::new(values, values.len(), 1).unwrap()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn gamma_is_a_power(exponent in 0.1f32..10.0, values in prop::collection::vec(-0.1f32..1.1, 1..200)) {
        let found = at_every_level(|level| {
            let mut values = values.clone();
            Gamma::new(exponent).apply_at(level, row(&mut values));
            values
        });
        let power = |&v: &f32| f64::from(v).clamp(0.0, 1.0).powf(exponent.into());
        assert_close(&found, &values.iter().map(power).collect::<Vec<_>>(), 1e-4);
    }

    #[test]
    fn levels_stretch_and_bend(values in prop::collection::vec(0f32..1.0, 1..50)) {
        let found = at_every_level(|level| {
            let mut values = values.clone();
            Levels { black: 0.25, white: 0.75, gamma: 2.0 }.apply_at(level, row(&mut values));
            values
        });
        let levelled = |&v: &f32| (2.0 * f64::from(v) - 0.5).clamp(0.0, 1.0).powi(2);
        assert_close(&found, &values.iter().map(levelled).collect::<Vec<_>>(), 1e-4);
    }

    #[test]
    fn local_contrast_is_a_limited_difference(pairs in prop::collection::vec((0f32..1.0, 0f32..1.0), 1..50)) {
        let (sharp, blurred): (Vec<f32>, Vec<f32>) = pairs.iter().copied().unzip();
        let found = at_every_level(|level| {
            let mut tone = vec![0.5; pairs.len()];
            LocalContrast { gain: 0.5, darken: 0.25, lighten: 0.1 }.apply_at(level, row(&mut tone), view(&sharp), view(&blurred));
            tone
        });
        let added = |&(s, b): &(f32, f32)| f64::from(0.5 + 0.5 * (s - b).clamp(-0.25, 0.1 * (1.0 - s)));
        assert_close(&found, &pairs.iter().map(added).collect::<Vec<_>>(), 1e-6);
    }
}

#[test]
fn gamma_keeps_black_and_white_and_turns_nan_black() {
    let found = at_every_level(|level| {
        let mut values = vec![0.0, 1.0, f32::NAN, f32::INFINITY, -0.0];
        Gamma::new(0.82).apply_at(level, row(&mut values));
        values
    });
    assert_eq!(found, [0.0, 1.0, 0.0, 1.0, 0.0]);
}

fn automatic(luminance: impl Fn(f32) -> f32) -> Levels {
    let mut histogram = Histogram::default();
    (0..10_000).for_each(|i| histogram.add(luminance(i as f32 / 9_999.0)));
    Levels::automatic(&histogram)
}

#[test]
fn automatic_levels_stretch_between_the_percentiles() {
    let Levels { black, white, gamma } = automatic(|t| 0.5 + 0.3 * t);
    assert_close(&[black, white, gamma], &[0.5 + 0.3 * 0.005, 0.5 + 0.3 * 0.997, 1.0], 0.002);
}

#[test]
fn automatic_levels_leave_a_flat_or_noisy_field_alone() {
    for grey in [0.0, 0.4, 1.0] {
        assert_eq!(automatic(|_| grey), Levels::IDENTITY);
        assert_eq!(automatic(|t| grey + 0.03 * (t - 0.5)), Levels::IDENTITY);
    }
    assert_eq!(Levels::automatic(&Histogram::default()), Levels::IDENTITY);
}

#[test]
fn automatic_levels_lift_a_dark_picture_that_has_highlights() {
    let levels = automatic(|t| if t > 0.98 { 1.0 } else { 0.2 * t });
    assert!(levels.white > 0.99 && levels.gamma < 0.6, "{levels:?}");
}

#[test]
fn automatic_levels_bring_out_a_few_faint_lines_on_a_flat_ground() {
    let dark = automatic(|t| if t < 0.003 { 0.97 } else { 1.0 });
    let light = automatic(|t| if t < 0.003 { 0.03 } else { 0.0 });
    assert_close(
        &[dark.black, dark.white, light.black, light.white],
        &[0.97, 1.0, 0.0, 0.03],
        0.002,
    );
}
