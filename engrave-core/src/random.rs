//! Seeded randomness.

use rand_core::Rng;
use rand_pcg::Pcg32;

/// Numbers that look random, and are the same for a seed on every platform and in every release.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random(Pcg32);

impl Random {
    /// The sequence for a seed.
    pub fn new(seed: u32) -> Self {
        // Spread over the state, so that neighbouring seeds do not start alike.
        Self(Pcg32::new(u64::from(seed).wrapping_mul(0x9e37_79b9_7f4a_7c15), 1))
    }

    /// A number from 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / 16_777_216.0
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }
}
