//! What kernels are built from: arithmetic written once for an `f32` and a vector of them.
//!
//! Only operations that IEEE 754 defines exactly are offered, so a formula over [`Lanes`] gives
//! the same bits in every lane, at every [`Level`], as it does on a plain `f32`.

use core::ops::{Add, Div, Mul, Neg, Sub};

pub use fearless_simd::Level;
use fearless_simd::prelude::*;

/// The vector that kernels work in: as wide as the platform has registers for.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub type F32s<S> = fearless_simd::f32x8<S>;
/// The vector that kernels work in: as wide as the platform has registers for.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub type F32s<S> = fearless_simd::f32x4<S>;

/// The lanes in an [`F32s`].
pub const LANES: usize = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) { 8 } else { 4 };

/// The best level that this processor has: found at run time with the `std` feature, and
/// otherwise the one that the build targets.
pub fn detect() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Adding this pushes the fraction out of an `f32`, and leaves the whole part in its low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// An `f32`, or a vector of them.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// `value` in every lane.
    fn all(self, value: f32) -> Self;

    /// `then` where `self < limit`, and `otherwise` elsewhere, NaN included.
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self;

    /// The absolute value.
    fn magnitude(self) -> Self;

    /// The square root.
    fn root(self) -> Self;

    /// The lesser of the two; `other` if either is NaN.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.if_below(other, self, other)
    }

    /// The greater of the two; `other` if either is NaN.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        other.if_below(self, self, other)
    }

    /// Held between two bounds. NaN becomes `low`.
    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.greater(self.all(low)).lesser(self.all(high))
    }

    /// The nearest whole number, for magnitudes under 2²².
    #[inline(always)]
    fn nearest(self) -> Self {
        (self + ROUNDER) - ROUNDER
    }

    /// The value a fraction `t` of the way to `other`.
    #[inline(always)]
    fn toward(self, other: Self, t: Self) -> Self {
        self + (other - self) * t
    }
}

impl Lanes for f32 {
    #[inline(always)]
    fn all(self, value: f32) -> Self {
        value
    }

    #[inline(always)]
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        if self < limit { then } else { otherwise }
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        libm::sqrtf(self)
    }
}

impl<S: Simd> Lanes for F32s<S> {
    #[inline(always)]
    fn all(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
        self.simd_lt(limit).select(then, otherwise)
    }

    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
}

/// Replaces each vector of `values` with `formula` of it and of the same place in each input.
/// It stops at the end of the shortest slice.
///
/// Call it inside [`fearless_simd::dispatch!`], and mark `formula` `#[inline(always)]`.
#[inline(always)]
pub fn map<S: Simd, const N: usize>(
    simd: S,
    values: &mut [f32],
    inputs: [&[f32]; N],
    mut formula: impl FnMut(F32s<S>, [F32s<S>; N]) -> F32s<S>,
) {
    let len = inputs.iter().fold(values.len(), |len, input| len.min(input.len()));
    let (whole, rest) = values[..len].as_chunks_mut::<LANES>();
    let mut loaded = [F32s::splat(simd, 0.0); N];
    let mut chunks: [&[[f32; LANES]]; N] = [&[]; N];
    for k in 0..N {
        chunks[k] = &inputs[k].as_chunks().0[..whole.len()];
    }
    for (i, chunk) in whole.iter_mut().enumerate() {
        for k in 0..N {
            loaded[k] = F32s::load_array_ref(simd, &chunks[k][i]);
        }
        formula(F32s::load_array_ref(simd, chunk), loaded).store_array(chunk);
    }
    if !rest.is_empty() {
        for k in 0..N {
            loaded[k] = F32s::load_array(simd, padded(&inputs[k][len - rest.len()..len]));
        }
        let last = formula(F32s::load_array(simd, padded(rest)), loaded).to_array();
        rest.copy_from_slice(&last[..rest.len()]);
    }
}

#[inline(never)]
fn padded(rest: &[f32]) -> [f32; LANES] {
    let mut lanes = [0.0; LANES];
    lanes[..rest.len()].copy_from_slice(rest);
    lanes
}
