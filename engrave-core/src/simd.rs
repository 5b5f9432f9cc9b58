//! What kernels are built from: arithmetic written once for an `f32` and a vector of them.
//!
//! Only operations that IEEE 754 defines exactly are offered, so a formula over [`Lanes`] gives
//! the same bits in every lane, at every [`Level`], as it does on a plain `f32`.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use core::arch::wasm32;
use core::ops::{Add, Div, Mul, Neg, Sub};

#[doc(hidden)]
pub use fearless_simd::dispatch as dispatch_at;
use fearless_simd::prelude::*;

pub use crate::dispatch;

/// The set of SIMD instructions that a kernel works with. It never changes a result. [`detect`] gives the best.
#[derive(Clone, Copy, Debug)]
pub struct Level(#[doc(hidden)] pub fearless_simd::Level);

/// Compiles an expression once for each [`Level`], and runs the one for `level`. It is for kernels that are written
/// with `fearless_simd`, whose token is bound to `simd`.
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:pat => $kernel:expr) => {
        $crate::simd::dispatch_at!($level.0, $simd => $kernel)
    };
}

/// The vector that kernels work in: as wide as the platform has registers for.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
#[doc(hidden)]
pub type F32s<S> = fearless_simd::f32x8<S>;
/// The vector that kernels work in: as wide as the platform has registers for.
#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
#[doc(hidden)]
pub type F32s<S> = fearless_simd::f32x4<S>;

/// The lanes in an [`F32s`].
#[doc(hidden)]
pub const LANES: usize = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) { 8 } else { 4 };

/// The best level that this processor has: found at run time with the `std` feature, and
/// otherwise the one that the build targets.
pub fn detect() -> Level {
    Level(fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline()))
}

/// Adding this pushes the fraction out of an `f32`, and leaves the whole part in its low bits.
#[doc(hidden)]
pub const ROUNDER: f32 = 12_582_912.0;

/// An `f32`, or a vector of them.
///
/// On a plain `f32`, `min`, `max` and `abs` resolve to its own methods, which differ from these only
/// on NaN and the sign of zero. `sqrt` is here for programs without `std`.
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
    fn abs(self) -> Self;

    /// The square root.
    fn sqrt(self) -> Self;

    /// The lesser of the two; `other` if either is NaN.
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.if_below(other, self, other)
    }

    /// The greater of the two; `other` if either is NaN.
    #[inline(always)]
    fn max(self, other: Self) -> Self {
        other.if_below(self, self, other)
    }

    /// The value, held between two bounds. Unlike `f32::clamp`, it turns NaN into `low` and never panics.
    #[inline(always)]
    fn clamped(self, low: f32, high: f32) -> Self {
        self.max(self.all(low)).min(self.all(high))
    }

    /// The nearest whole number, for magnitudes under 2²².
    #[inline(always)]
    fn nearest(self) -> Self {
        (self + ROUNDER) - ROUNDER
    }

    /// The value a fraction `t` of the way to `other`.
    #[inline(always)]
    fn lerp(self, other: Self, t: Self) -> Self {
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
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        // On a stable compiler, `libm` has no other way to wasm's own instruction.
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return wasm32::f32x4_extract_lane::<0>(wasm32::f32x4_sqrt(wasm32::f32x4_splat(self)));
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        libm::sqrtf(self)
    }
}

macro_rules! vector_lanes {
    ($vector:ident { $($faster:item)* }) => {
        impl<S: Simd> Lanes for fearless_simd::$vector<S> {
            #[inline(always)]
            fn all(self, value: f32) -> Self {
                Self::splat(self.simd, value)
            }

            #[inline(always)]
            fn if_below(self, limit: Self, then: Self, otherwise: Self) -> Self {
                self.simd_lt(limit).select(then, otherwise)
            }

            #[inline(always)]
            fn abs(self) -> Self {
                SimdBase::abs(self)
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                SimdFloat::sqrt(self)
            }

            $(#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] #[inline(always)] $faster)*
        }
    };
}

vector_lanes!(f32x8 {});
vector_lanes!(f32x16 {});
// Wasm has these three as single instructions, which the compiler does not find by itself.
vector_lanes!(f32x4 {
    fn min(self, other: Self) -> Self {
        wasm32::f32x4_pmin(other.into(), self.into()).simd_into(self.simd)
    }

    fn max(self, other: Self) -> Self {
        wasm32::f32x4_pmax(other.into(), self.into()).simd_into(self.simd)
    }

    fn nearest(self) -> Self {
        self.round_ties_even()
    }
});

/// The values in one [`F32s`].
#[doc(hidden)]
pub type Chunk = [f32; LANES];

/// Rewrites a slice by a formula of each value and of the same place in some other slices, in
/// SIMD. It stops at the end of the shortest.
///
/// ```
/// use engrave_core::{combine, simd};
///
/// let mut tones = [0.2, 0.4, 0.6];
/// let masks = [1.0, 0.5, 0.0];
/// combine!(simd::detect(), &mut tones, [masks], |tone, mask| tone * mask);
/// assert_eq!(tones, [0.2, 0.2, 0.0]);
/// ```
#[macro_export]
macro_rules! combine {
    ($level:expr, $values:expr, [$($input:expr),* $(,)?], |$value:ident $(, $name:ident)*| $formula:expr $(,)?) => {
        {
            let level = $level;
            $crate::simd::chunked($values, [$(&$input[..]),*], &move |values, [$($name),*]| {
                $(let $name = &$name[..values.len()];)*
                $crate::simd::dispatch!(level, simd => for i in 0..values.len() {
                    let $value = $crate::simd::load(simd, &values[i]);
                    $(let $name = $crate::simd::load(simd, &$name[i]);)*
                    #[allow(unused_braces, reason = "rustfmt adds them to a long formula")]
                    let result: $crate::simd::F32s<_> = $formula;
                    values[i] = result.into();
                })
            })
        }
    };
}

/// What `chunked` runs. No input is shorter than the values.
#[doc(hidden)]
pub type Kernel<'a, const N: usize> = dyn Fn(&mut [Chunk], [&[Chunk]; N]) + 'a;

/// Runs `kernel` on the whole chunks that the slices have in common, and then on a padded copy of
/// what is left, so that no kernel needs code of its own for a ragged end.
// One copy serves every kernel, which saves 2 kB of a portrait's download.
#[inline(never)]
#[doc(hidden)]
pub fn chunked<const N: usize>(values: &mut [f32], inputs: [&[f32]; N], kernel: &Kernel<'_, N>) {
    let len = inputs.iter().fold(values.len(), |len, input| len.min(input.len()));
    let (whole, rest) = values[..len].as_chunks_mut();
    kernel(whole, inputs.map(|input| input.as_chunks().0));
    if !rest.is_empty() {
        let ends = inputs.map(|input| padded(&input[len - rest.len()..len]));
        let mut last = padded(rest);
        kernel(&mut last, ends.each_ref().map(|end| &end[..]));
        rest.copy_from_slice(&last[0][..rest.len()]);
    }
}

#[inline(never)]
fn padded(rest: &[f32]) -> [Chunk; 1] {
    let mut lanes = [0.0; LANES];
    lanes[..rest.len()].copy_from_slice(rest);
    [lanes]
}

/// A chunk as a vector. Call it inside [`dispatch!`].
#[inline(always)]
#[doc(hidden)]
pub fn load<S: Simd>(simd: S, chunk: &Chunk) -> F32s<S> {
    F32s::load_array_ref(simd, chunk)
}
