//! Gradient noise that a shader can match exactly. `noise.glsl` is its twin.

use crate::simd::Lanes;

/// The noise repeats after this many cells, across and down.
pub const NOISE_PERIOD: f32 = 289.0;

/// [`noise`] and [`scatter`] in GLSL ES 1.00, each of a `vec2`. They need `highp`.
pub const NOISE_GLSL: &str = include_str!("noise.glsl");

/// A whole number's remainder by 289, from −144 to 144.
#[inline(always)]
fn wrap(whole: f32) -> f32 {
    whole - (whole * (1.0 / NOISE_PERIOD)).nearest() * NOISE_PERIOD
}

/// Shuffles the remainders. Every step is exact in a float, so all processors agree.
#[inline(always)]
fn permute(whole: f32) -> f32 {
    wrap((34.0 * whole + 10.0) * whole)
}

/// A number from −1 to 1 that looks random, for a pair of whole numbers.
#[inline]
pub fn scatter(column: f32, row: f32) -> f32 {
    permute(permute(wrap(column)) + wrap(row)) * (1.0 / 144.0)
}

/// Smooth noise with one feature to a unit: its value, within about ±0.7, and its rates of change
/// across and down. It is zero at whole coordinates.
pub fn noise(x: f32, y: f32) -> [f32; 3] {
    let (column, row) = ((x - 0.5).nearest(), (y - 0.5).nearest());
    let (x, y) = (x - column, y - row);
    let (left, right) = (permute(wrap(column)), permute(wrap(column + 1.0)));
    let (top, bottom) = (wrap(row), wrap(row + 1.0));
    let corner = {
        #[inline(always)]
        |hash: f32, x: f32, y: f32| {
            let hash = permute(hash);
            let slope = [hash * (1.0 / 144.0), wrap(hash * 53.0) * (1.0 / 144.0)];
            [slope[0] * x + slope[1] * y, slope[0], slope[1]]
        }
    };
    let (a, b) = (corner(left + top, x, y), corner(right + top, x - 1.0, y));
    let (c, d) = (corner(left + bottom, x, y - 1.0), corner(right + bottom, x - 1.0, y - 1.0));
    let (u, v) = (x * x * (3.0 - 2.0 * x), y * y * (3.0 - 2.0 * y));
    let mixed = {
        #[inline(always)]
        |i: usize| a[i].lerp(b[i], u).lerp(c[i].lerp(d[i], u), v)
    };
    [
        mixed(0),
        mixed(1) + 6.0 * x * (1.0 - x) * (b[0] - a[0]).lerp(d[0] - c[0], v),
        mixed(2) + 6.0 * y * (1.0 - y) * (c[0] - a[0]).lerp(d[0] - b[0], u),
    ]
}
