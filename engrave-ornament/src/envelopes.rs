//! Two curves that run side by side.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

/// The two edges that a guilloche keeps between, sampled at the same even steps from 0 to 1.
#[derive(Clone, Debug)]
pub struct Envelopes {
    /// At least two pairs. If the envelopes are closed, the last pair is the first again.
    pairs: Vec<[Point; 2]>,
    is_closed: bool,
}

impl Envelopes {
    /// The most steps that they are sampled in.
    pub const MOST_STEPS: usize = 1 << 16;

    /// Samples `edges`, which gives a point of each for every share of the way along. If they are closed, it is not called at 1.
    pub fn new(steps: usize, is_closed: bool, edges: &dyn Fn(f32) -> [Point; 2]) -> Self {
        let steps = steps.clamp(1, Self::MOST_STEPS);
        let share =
            |step: usize| (if is_closed { step % steps } else { step }) as f32 / steps as f32;
        Self { pairs: (0..=steps).map(share).map(edges).collect(), is_closed }
    }

    /// Whether each ends where it began.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(crate) fn steps(&self) -> usize {
        self.pairs.len() - 1
    }

    /// The point that is `along` of the way along them, and `across` of the way from the first to the second.
    #[inline]
    pub fn at(&self, along: f32, across: f32) -> Point {
        let along = if self.is_closed { along - (along - 0.5).nearest() } else { along };
        let place = along.clamped(0.0, 1.0) * self.steps() as f32;
        let step = (place as usize).min(self.steps() - 1);
        let [[a, b], [c, d]] = [self.pairs[step], self.pairs[step + 1]];
        a.lerp(b, across).lerp(c.lerp(d, across), place - step as f32)
    }

    /// The length of the line midway between them.
    pub(crate) fn length(&self) -> f32 {
        let middle = |pair: &[Point; 2]| pair[0].lerp(pair[1], 0.5);
        self.pairs.windows(2).map(|pairs| (middle(&pairs[1]) - middle(&pairs[0])).length()).sum()
    }

    /// How far apart they are on average.
    pub(crate) fn depth(&self) -> f32 {
        self.pairs.iter().map(|[a, b]| (*b - *a).length()).sum::<f32>() / self.pairs.len() as f32
    }

    /// The corners of what lies between them, over a range of their steps: out along the first, and back along the second.
    pub(crate) fn piece(&self, steps: Range<usize>) -> Vec<Point> {
        let pairs = &self.pairs[steps.start..=steps.end.min(self.steps())];
        pairs.iter().map(|pair| pair[0]).chain(pairs.iter().rev().map(|pair| pair[1])).collect()
    }
}
