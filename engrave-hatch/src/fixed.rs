//! Sixteen-bit fractions, which put twice as many pixels in a vector as `f32` does.

use engrave_core::simd::ROUNDER;
use fearless_simd::{f32x4, i16x8, prelude::*};

use crate::Span;

/// Values in a vector.
pub(crate) const EIGHT: usize = 8;
/// Vectors in a row of a span.
pub(crate) const CHUNKS: usize = Span::COLUMNS / EIGHT;

/// Runs a block once for each index, with no loop. The browser's chunks are optimised for size, so
/// the compiler unrolls nothing, and a turn of a loop costs as much as a short block.
macro_rules! unrolled {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}
pub(crate) use unrolled;

/// `value × fraction / 32768`, rounded. They must not both be −32768.
#[inline(always)]
pub(crate) fn times<S: Simd>(value: i16x8<S>, fraction: i16x8<S>) -> i16x8<S> {
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return core::arch::wasm32::i16x8_q15mulr_sat(value.into(), fraction.into())
        .simd_into(value.simd);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    {
        let (low, high) = value.widening_mul(fraction);
        ((low + 0x4000) >> 15).narrow((high + 0x4000) >> 15)
    }
}

/// The low sixteen bits of each whole number, once [`ROUNDER`] has been added to it.
#[inline(always)]
pub(crate) fn low_bits<S: Simd>([low, high]: [f32x4<S>; 2]) -> i16x8<S> {
    low.bitcast::<i16x8<S>>().unzip_low(high.bitcast::<i16x8<S>>())
}

/// [`low_bits`] of a formula of eight values.
#[cfg(feature = "alloc")]
#[inline(always)]
pub(crate) fn quantised<S: Simd>(
    simd: S,
    values: &[f32; EIGHT],
    formula: impl Fn(f32x4<S>) -> f32x4<S>,
) -> i16x8<S> {
    low_bits([
        formula(f32x4::from_slice(simd, &values[..4])),
        formula(f32x4::from_slice(simd, &values[4..])),
    ])
}

/// The low sixteen bits of the nearest whole number, for magnitudes under 2²².
#[inline(always)]
pub(crate) fn wrap(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}

/// The `index`th vector of a row.
#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, row: &[i16; Span::COLUMNS], index: usize) -> i16x8<S> {
    i16x8::load_array_ref(simd, &row.as_chunks().0[index % CHUNKS])
}

/// Replaces the `index`th vector of a row.
#[inline(always)]
pub(crate) fn store<S: Simd>(value: i16x8<S>, row: &mut [i16; Span::COLUMNS], index: usize) {
    value.store_array(&mut row.as_chunks_mut().0[index % CHUNKS]);
}
