//! Gamma and local contrast.

use crate::simd::{Lanes, Level};
use crate::{View, ViewMut, combine};

/// Where the polynomial meets the power, besides 0 and 1. They keep the error level.
const NODES: [f32; 5] = [0.126, 0.305, 0.521, 0.735, 0.905];

/// Raises values from 0 to 1 to a power: within 0.0001, and exactly at both ends.
///
/// No library's `powf` is both a vector operation and the same on every platform. This takes
/// roots or squares until the power left is from 2 to 4, which a short polynomial fits closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma {
    /// Square roots to take first; or, if negative, squares.
    roots: i32,
    /// The polynomial, lowest power first.
    terms: [f32; 5],
}

impl Gamma {
    /// The curve for an exponent, which is held within 0.1…10.
    pub fn new(exponent: f32) -> Self {
        let mut left = 0.25 * exponent.clamped(0.1, 10.0);
        let mut roots = -2;
        while left < 2.0 {
            (left, roots) = (2.0 * left, roots + 1);
        }
        let mut differences =
            NODES.map(|x| (libm::expf(libm::logf(x) * (left - 2.0)) - 1.0) / (x - 1.0));
        for order in 1..NODES.len() {
            for i in (order..NODES.len()).rev() {
                differences[i] =
                    (differences[i] - differences[i - 1]) / (NODES[i] - NODES[i - order]);
            }
        }
        // Newton's form, multiplied out.
        for node in (0..NODES.len() - 1).rev() {
            for i in node..NODES.len() - 1 {
                differences[i] -= NODES[node] * differences[i + 1];
            }
        }
        Self { roots, terms: differences }
    }

    /// Holds a value, or a vector of them, within 0…1 and raises it.
    #[inline(always)]
    pub fn of<L: Lanes>(&self, value: L) -> L {
        let [a, b, c, d, e] = self.terms;
        let mut x = value.clamped(0.0, 1.0);
        // The usual powers take one root or two, which are faster outside a loop.
        if self.roots > 0 {
            x = x.sqrt();
            if self.roots > 1 {
                x = x.sqrt();
                for _ in 2..self.roots {
                    x = x.sqrt();
                }
            }
        } else {
            for _ in self.roots..0 {
                x = x * x;
            }
        }
        let square = x * x;
        square * ((x - 1.0) * (x * b + a + square * (x * d + c + square * e)) + 1.0).abs()
    }

    /// Does so to every pixel of `image`, in SIMD.
    pub fn apply<'a>(self, image: impl Into<ViewMut<'a>>) {
        self.apply_at(crate::simd::detect(), image.into());
    }

    /// Runs [`apply`](Self::apply) at the given SIMD level.
    pub fn apply_at(self, level: Level, mut image: ViewMut<'_>) {
        image.for_each_row(|row| combine!(level, row, [], |value| self.of(value)));
    }
}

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
    /// What to add to a tone, or a vector of them, for the contrast of `sharp` with `blurred`.
    #[inline(always)]
    pub fn of<L: Lanes>(self, sharp: L, blurred: L) -> L {
        let most = (sharp.all(1.0) - sharp) * self.lighten;
        (sharp - blurred).max(sharp.all(-self.darken)).min(most) * self.gain
    }

    /// Adds that to each pixel of `tone`, in SIMD, as far as all three images go.
    pub fn apply<'a>(
        self,
        tone: impl Into<ViewMut<'a>>,
        sharp: impl Into<View<'a>>,
        blurred: impl Into<View<'a>>,
    ) {
        self.apply_at(crate::simd::detect(), tone.into(), sharp.into(), blurred.into());
    }

    /// Runs [`apply`](Self::apply) at the given SIMD level.
    pub fn apply_at(self, level: Level, mut tone: ViewMut<'_>, sharp: View<'_>, blurred: View<'_>) {
        for y in 0..tone.height().min(sharp.height()).min(blurred.height()) {
            let sharp = sharp.row(y);
            let blurred = blurred.row(y);
            combine!(level, tone.row_mut(y), [sharp, blurred], |tone, sharp, blurred| tone
                + self.of(sharp, blurred));
        }
    }
}
