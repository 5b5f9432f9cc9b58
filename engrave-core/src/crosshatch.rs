//! Splitting a tone between two families of lines that cross.

use crate::simd::Lanes;

/// How two crossing families share a coverage, so that `1 − (1 − first)(1 − second)` is that coverage.
///
/// ```
/// use engrave_core::Crosshatch;
///
/// let split = Crosshatch::new(0.5);
/// let (first, second) = (split.first(0.85), split.second(0.85));
/// assert!((1.0 - (1.0 - first) * (1.0 - second) - 0.85_f32).abs() < 1e-6);
/// assert_eq!((split.first(0.3), split.second(0.3)), (0.3, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crosshatch {
    share: f32,
}

impl Crosshatch {
    /// The angle between the families, in degrees. It leaves lozenges of paper, where a right angle leaves a grid.
    pub const DEGREES: f32 = 58.0;
    /// The second family's pitch over the first's. They differ so that crossings do not line up.
    pub const PITCH: f32 = 1.12;
    /// The first family carries all of the coverage up to here.
    const THRESHOLD: f32 = 0.45;

    /// Takes this share of the coverage past 0.45 away from the first family.
    pub const fn new(share: f32) -> Self {
        Self { share }
    }

    /// The first family's width, as a share of its spacing.
    #[inline(always)]
    pub fn first<L: Lanes>(self, coverage: L) -> L {
        coverage - self.taken(coverage)
    }

    /// The second family's width, as a share of its spacing.
    #[inline(always)]
    pub fn second<L: Lanes>(self, coverage: L) -> L {
        let taken = self.taken(coverage);
        taken / (taken - coverage + 1.0)
    }

    /// The width that one family needs to make up `coverage`, if the other's width is `other`.
    #[inline(always)]
    pub fn remainder<L: Lanes>(coverage: L, other: L) -> L {
        (coverage - other) / (other.all(1.0) - other)
    }

    #[inline(always)]
    fn taken<L: Lanes>(self, coverage: L) -> L {
        (coverage - Self::THRESHOLD).max(coverage.all(0.0)) * self.share
    }
}
