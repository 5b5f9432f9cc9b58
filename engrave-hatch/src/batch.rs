//! Sixteen places at a time, which is how a family is traced.

use engrave_core::Level;
use engrave_ribbon::Point;

use crate::Sample;

/// Places anywhere in the picture, for a [`Family`](crate::Family) to fill.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The `x` and the `y` of each.
    pub at: [[f32; Self::LEN]; 2],
    /// The phase at each.
    pub phase: [f32; Self::LEN],
    /// The `x` and the `y` of its gradient.
    pub gradient: [[f32; Self::LEN]; 2],
    /// The width at each.
    pub width: [f32; Self::LEN],
    /// The SIMD level to work at.
    pub level: Level,
}

impl Batch {
    /// Places in a batch.
    pub const LEN: usize = 16;

    /// Every place at the origin.
    pub const fn new(level: Level) -> Self {
        let zeros = [0.0; Self::LEN];
        Self { at: [zeros; 2], phase: zeros, gradient: [zeros; 2], width: zeros, level }
    }

    /// Fills each place in turn.
    #[inline]
    pub fn fill(&mut self, sample: impl Fn(Point) -> Sample) {
        for i in 0..Self::LEN {
            let Sample { phase, gradient, width } =
                sample(Point::new(self.at[0][i], self.at[1][i]));
            (self.phase[i], self.width[i]) = (phase, width);
            (self.gradient[0][i], self.gradient[1][i]) = (gradient.x, gradient.y);
        }
    }
}
