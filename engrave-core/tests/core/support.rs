use engrave_core::{Level, Plane, simd};
use fearless_simd::Simd;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn levels() -> Vec<Level> {
    let best = simd::detect().0;
    let mut levels = vec![fearless_simd::Level::fallback(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    #[cfg(target_arch = "aarch64")]
    levels.push(best.as_neon().expect("NEON is part of AArch64").level());
    #[cfg(target_arch = "wasm32")]
    levels.push(best.as_wasm_simd128().expect("the workspace turns simd128 on").level());
    levels.into_iter().map(Level).collect()
}

/// Runs a kernel at every level, checks that all agree bit for bit, and returns the result.
pub(crate) fn at_every_level(kernel: impl Fn(Level) -> Vec<f32>) -> Vec<f32> {
    let bits = |values: &[f32]| values.iter().map(|v| v.to_bits()).collect::<Vec<_>>();
    let first = kernel(levels()[0]);
    for level in levels() {
        assert_eq!(bits(&kernel(level)), bits(&first), "{level:?} differs from scalar code");
    }
    first
}

#[track_caller]
pub(crate) fn assert_close(found: &[f32], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (i, (&found, &expected)) in found.iter().zip(expected).enumerate() {
        assert!((f64::from(found) - expected).abs() <= tolerance, "at {i}: {found} ≠ {expected}");
    }
}

pub(crate) fn planes() -> impl Strategy<Value = Plane> {
    (1..45usize, 1..45usize).prop_flat_map(|(width, height)| {
        prop::collection::vec(0f32..=1.0, width * height)
            .prop_map(move |values| Plane::from_fn(width, height, |x, y| values[y * width + x]))
    })
}
