//! Blurs that reach three pixels, summed directly.

use crate::simd::Level;
use crate::{Plane, combine};

const REACH: usize = 3;

/// A separable blur of seven taps. At this reach it takes a third of the time of a
/// [`BoxBlur`](crate::BoxBlur), since it reads the picture once and turns no rows into columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NearBlur {
    /// The weight of the pixel itself, and of those one, two and three away.
    pub weights: [f32; REACH + 1],
}

impl NearBlur {
    /// Three passes of a box three pixels wide.
    pub const THREE_BOXES: Self =
        Self { weights: [7.0 / 27.0, 6.0 / 27.0, 3.0 / 27.0, 1.0 / 27.0] };

    /// Three taps, three pixels apart, of this variance (up to 6). After
    /// [`THREE_BOXES`](Self::THREE_BOXES), which removes what they would let through, they widen
    /// the blur at half the cost.
    pub const fn comb(variance: f32) -> Self {
        Self { weights: [1.0 - variance / 9.0, 0.0, 0.0, variance / 18.0] }
    }

    /// A blurred copy of `plane`. Edges repeat outward.
    pub fn blurred(self, plane: &Plane) -> Plane {
        self.blurred_at(crate::simd::detect(), plane)
    }

    /// A blurred copy of a plane, made at the given SIMD level.
    pub fn blurred_at(self, level: Level, plane: &Plane) -> Plane {
        let width = plane.width();
        let mut out = Plane::new(width, plane.height());
        let mut line = Plane::new(width + 2 * REACH, 1);
        let line = line.values_mut();
        let mut taps = [&[][..]; 2 * REACH + 1];
        for y in 0..plane.height() {
            for (k, tap) in taps.iter_mut().enumerate() {
                *tap = plane.row((y + k).saturating_sub(REACH));
            }
            self.sum(level, &mut line[REACH..], taps);
            for k in 0..REACH {
                (line[k], line[REACH + width + k]) = (line[REACH], line[REACH + width - 1]);
            }
            self.sum(level, out.row_mut(y), core::array::from_fn(|k| &line[k..]));
        }
        out
    }

    fn sum(self, level: Level, out: &mut [f32], [a, b, c, d, e, f, g]: [&[f32]; 2 * REACH + 1]) {
        let [own, first, second, third] = self.weights;
        if first == 0.0 && second == 0.0 {
            return combine!(level, out, [a, d, g], |_old, a, d, g| d * own + (a + g) * third);
        }
        combine!(level, out, [a, b, c, d, e, f, g], |_old, a, b, c, d, e, f, g| {
            d * own + (c + e) * first + (b + f) * second + (a + g) * third
        });
    }
}
