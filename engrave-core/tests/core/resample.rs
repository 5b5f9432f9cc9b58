use engrave_core::{Filter, Plane, Resample, Window};
use proptest::prelude::*;

use crate::support::*;

fn resampled(resample: Resample, source: &Plane, width: usize, height: usize) -> Vec<f32> {
    at_every_level(|level| {
        let mut out = Plane::new(width, height);
        resample.apply_at(level, &source.view(), out.view_mut());
        out.values().to_vec()
    })
}

/// The weighted mean of the whole source for each output pixel. `weight` takes a source pixel's
/// index, and the two ends of the output pixel along that axis.
fn naive(
    source: &Plane,
    window: Window,
    size: [usize; 2],
    weight: fn(f64, f64, f64) -> f64,
) -> Vec<f64> {
    let along = |axis: usize, from: usize, to: usize| {
        let step = f64::from(window.size[axis]) / size[axis] as f64;
        let start = f64::from(window.origin[axis]) + to as f64 * step;
        weight(from as f64, start, start + step)
    };
    let pixel = |i: usize| {
        let (mut sum, mut total) = (0.0, 0.0);
        for (j, &value) in source.values().iter().enumerate() {
            let w = along(0, j % source.width(), i % size[0])
                * along(1, j / source.width(), i / size[0]);
            sum += w * f64::from(value);
            total += w;
        }
        sum / total
    };
    (0..size[0] * size[1]).map(pixel).collect()
}

fn overlap(pixel: f64, start: f64, end: f64) -> f64 {
    (end.min(pixel + 1.0) - start.max(pixel)).max(0.0)
}

fn tent_or_cubic(pixel: f64, start: f64, end: f64) -> f64 {
    let d = (pixel + 0.5 - (start + end) / 2.0).abs();
    match d {
        _ if end - start > 1.0 - 1e-9 => (1.0 - d / (end - start)).max(0.0),
        ..1.0 => 1.5 * d.powi(3) - 2.5 * d.powi(2) + 1.0,
        ..2.0 => -0.5 * d.powi(3) + 2.5 * d.powi(2) - 4.0 * d + 2.0,
        _ => 0.0,
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn each_filter_matches_its_definition(
        source in planes(),
        size in [1..40usize, 1..40usize],
        margins in prop::option::of([0f32..0.4, 0f32..0.4]),
    ) {
        let whole = [source.width() as f32, source.height() as f32];
        let margins = margins.unwrap_or_default();
        let window = Window {
            origin: [0, 1].map(|k| whole[k] * margins[k]),
            size: [0, 1].map(|k| whole[k] * (1.0 - 2.0 * margins[k])),
        };
        let area = resampled(Resample::new(Filter::Area).with_window(window), &source, size[0], size[1]);
        assert_close(&area, &naive(&source, window, size, overlap), 1e-4);
        let smooth = resampled(Resample::new(Filter::Smooth).with_window(window), &source, size[0], size[1]);
        assert_close(&smooth, &naive(&source, window, size, tent_or_cubic), 1e-4);
    }

    #[test]
    fn any_window_of_a_flat_source_is_flat(
        origin in [prop::num::f32::ANY, prop::num::f32::ANY],
        size in [prop::num::f32::ANY, prop::num::f32::ANY],
    ) {
        let source = Plane::from_fn(7, 5, |_, _| 0.25);
        for filter in [Filter::Area, Filter::Smooth] {
            let resample = Resample::new(filter).with_window(Window { origin, size });
            assert_close(&resampled(resample, &source, 9, 3), &[0.25; 27], 1e-5);
        }
    }
}

#[test]
fn the_same_size_is_a_copy() {
    let source = Plane::from_fn(21, 18, |x, y| (x * 7 + y * 3) as f32 / 11.0);
    for filter in [Filter::Area, Filter::Smooth] {
        assert_eq!(resampled(Resample::new(filter), &source, 21, 18), source.values());
    }
}
