//! A sine that is quick enough for every point of every frame.

use core::f32::consts::TAU;

use crate::simd::Lanes;

/// The sine of so many whole turns: within 0.0011, and the same on every platform.
///
/// ```
/// assert!((engrave_core::wave(1.0 / 12.0) - 0.5).abs() < 0.0011);
/// ```
pub fn wave(turns: f32) -> f32 {
    // Whole turns are dropped first, so that a loop ends exactly as it began.
    micromath::F32(TAU * (turns - turns.nearest())).sin().0
}
