//! Gamma and local contrast.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::simd::{self, F32s, Lanes, ROUNDER};

/// Holds each value within 0…1 and raises it to `exponent`, itself held within 0.1…10.
///
/// The result is within 0.0001 of the true power, and exact at 0 and 1.
#[inline(never)]
pub fn gamma(level: Level, values: &mut [f32], exponent: f32) {
    let exponent = exponent.within(0.1, 10.0);
    dispatch!(level, simd => simd::map(simd, values, [], #[inline(always)] |value, []| {
        power(value.within(0.0, 1.0), exponent)
    }));
}

/// `2^(exponent × log₂ base)` from two short polynomials, since no library's `powf` is both a
/// vector operation and the same on every platform.
#[inline(always)]
fn power<S: Simd>(base: F32s<S>, exponent: f32) -> F32s<S> {
    const FRACTION_BITS: u32 = 23;
    const FRACTION: u32 = (1 << FRACTION_BITS) - 1;
    const ONE: u32 = 1f32.to_bits();

    let bits = base.to_bits();
    let octave = F32s::from_bits((bits >> FRACTION_BITS) + ROUNDER.to_bits()) - (ROUNDER + 127.0);
    let m = F32s::from_bits(bits & FRACTION | ONE) - 1.0;
    let log = m * ((((m * LOG2[4] + LOG2[3]) * m + LOG2[2]) * m + LOG2[1]) * m + LOG2[0]);

    let scaled = ((octave + log) * exponent).greater(base.all(-126.0));
    let whole = scaled + ROUNDER;
    let f = scaled - (whole - ROUNDER);
    let fraction = (((f * EXP2[3] + EXP2[2]) * f + EXP2[1]) * f + EXP2[0]) * f + 1.0;
    let result = F32s::from_bits(fraction.to_bits() + (whole.to_bits() << FRACTION_BITS));
    base.if_below(base.all(f32::MIN_POSITIVE), base.all(0.0), result.lesser(base.all(1.0)))
}

/// `log₂(1 + m) / m` for `m` in 0…1, lowest power first.
const LOG2: [f32; 5] = [1.441_965_5, -0.709_661, 0.417_589_7, -0.196_261_6, 0.046_381_73];
/// `(2^f − 1) / f` for `f` in −½…½, lowest power first.
const EXP2: [f32; 4] = [0.693_121_5, 0.240_220_22, 0.055_919_766, 0.009_681_891];

/// Adds back the difference between a picture and a blur of it, within limits.
///
/// Lightening is what rings a dark shape with a halo, so its limit is the tighter, and is a
/// share of the room left under white: it never burns a light ground out to bare paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalContrast {
    /// What the limited difference is multiplied by.
    pub gain: f32,
    /// The most that a pixel may count as darker than its surroundings.
    pub darken: f32,
    /// The most that a black pixel may count as lighter than its surroundings.
    pub lighten: f32,
}

impl LocalContrast {
    /// Adds the contrast between `sharp` and `blurred` to `tone`, as far as the shortest goes.
    #[inline(never)]
    pub fn apply(self, level: Level, tone: &mut [f32], sharp: &[f32], blurred: &[f32]) {
        dispatch!(level, simd => simd::map(
            simd,
            tone,
            [sharp, blurred],
            #[inline(always)]
            |tone, [sharp, blurred]| {
                let most = (tone.all(1.0) - sharp) * self.lighten;
                tone + (sharp - blurred).greater(tone.all(-self.darken)).lesser(most) * self.gain
            },
        ));
    }
}
