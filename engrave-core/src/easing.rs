//! Curves from 0 to 1. Each takes an `f32` or a vector, and holds its result within 0…1.

use crate::simd::Lanes;

/// Starts fast and comes gently to rest: `1 − (1 − t)⁴`.
#[inline(always)]
pub fn quartic_out<L: Lanes>(t: L) -> L {
    let left = t.all(1.0) - t.clamped(0.0, 1.0);
    let squared = left * left;
    t.all(1.0) - squared * squared
}

/// Goes straight from 0 at `from` to 1 at `to`, which may be the lesser.
#[inline(always)]
pub fn ramp<L: Lanes>(from: f32, to: f32, x: L) -> L {
    ((x - from) * (1.0 / (to - from))).clamped(0.0, 1.0)
}

/// Goes from 0 at `from` to 1 at `to`, level at both ends, as in GLSL.
#[inline(always)]
pub fn smoothstep<L: Lanes>(from: f32, to: f32, x: L) -> L {
    let t = ramp(from, to, x);
    t * t * (t * -2.0 + 3.0)
}
