//! What a family of lines is.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::ops::Range;

use engrave_core::Level;
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::Batch;
use crate::fixed::wrap;

/// A family at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// Whole at the centre of each line, and one more at the next.
    pub phase: f32,
    /// The phase's rate of change. It points across the lines, and its length is 1 / spacing.
    pub gradient: Point,
    /// The width, as a fraction of the spacing here. Zero hides the line.
    pub width: f32,
}

/// Lines, described by a phase and a width at every point.
///
/// A point is inked when its phase is within half its width of a whole number. Since the width
/// is read at the point itself, a line may swell more on one side than on the other.
///
/// A `Box<dyn Family>` and a `&dyn Family` are families, and so is a reference to a closure or to any family
/// of this crate. Lend one of your own as `&dyn Family`.
///
/// Where the phase jumps, traced lines stop. Any `Fn(Point) -> Sample` is a family:
///
/// ```
/// use engrave_hatch::{Point, Sample, ViewMut, Viewport, cover};
///
/// let rings = |at: Point| Sample { phase: at.length() / 4.0, gradient: at.unit() * 0.25, width: 0.3 };
/// let mut pixels = [0u8; 64 * 64];
/// cover(&[rings], Viewport::new(1.0), [0, 0], ViewMut::new(&mut pixels, 64, 64)?);
/// let mean = pixels.iter().map(|&ink| f32::from(ink) / 255.0).sum::<f32>() / 4096.0;
/// assert!((mean - 0.3).abs() < 0.01);
/// # Ok::<(), engrave_hatch::SizeError>(())
/// ```
pub trait Family {
    /// The family at one point.
    fn sample(&self, at: Point) -> Sample;

    /// Fills the phase and the width of the [rows](Span::rows) of a block of pixels, as
    /// [`sample`](Self::sample) would. Override it to work in SIMD.
    ///
    /// Returning `false` says that the block has no ink, and need not have been filled.
    fn span(&self, span: &mut Span) -> bool {
        for row in span.rows() {
            for column in 0..Span::COLUMNS {
                span.set(row, column, self.sample(span.centre(row, column)));
            }
        }
        true
    }

    /// Fills a batch of places, as [`sample`](Self::sample) would. Override it to trace in SIMD.
    fn batch(&self, batch: &mut Batch) {
        batch.fill(|at| self.sample(at));
    }
}

impl<F: Fn(Point) -> Sample> Family for F {
    fn sample(&self, at: Point) -> Sample {
        self(at)
    }
}

/// Makes a pointer to a family a family too. One `impl` for every `&T` would overlap the one for closures.
macro_rules! forward_family {
    ($(impl$(<$parameter:ident>)? for $pointer:ty;)+) => {$(
        impl$(<$parameter: $crate::Family>)? $crate::Family for $pointer {
            fn sample(&self, at: $crate::Point) -> $crate::Sample {
                (**self).sample(at)
            }

            fn span(&self, span: &mut $crate::Span) -> bool {
                (**self).span(span)
            }

            fn batch(&self, batch: &mut $crate::Batch) {
                (**self).batch(batch);
            }
        }
    )+};
}

pub(crate) use forward_family;

forward_family! {
    impl for &(dyn Family + '_);
    impl for &(dyn Family + Sync + '_);
    impl for &(dyn Family + Send + Sync + '_);
}

#[cfg(feature = "alloc")]
forward_family! {
    impl for Box<dyn Family + '_>;
    impl for Box<dyn Family + Send + '_>;
    impl for Box<dyn Family + Send + Sync + '_>;
    impl for &Box<dyn Family + '_>;
    impl for &Box<dyn Family + Send + Sync + '_>;
}

/// One value for each pixel of a [`Span`].
pub type Block = [[i16; Span::COLUMNS]; Span::ROWS];

/// A block of pixels for a [`Family`] to fill: small enough to stay in the fastest cache.
#[derive(Clone, Debug)]
#[repr(C, align(16))]
pub struct Span {
    /// The phase at each pixel's centre, in 32,768ths of a line. It wraps round every two lines.
    pub phase: Block,
    /// The width at each pixel's centre, from 0 to 32,767.
    pub width: Block,
    /// Where each column's centre lies in the picture, in even, rising steps.
    pub xs: [f32; Self::COLUMNS],
    /// Where each row's centre lies in the picture, in even, rising steps.
    pub ys: [f32; Self::ROWS],
    pub(crate) rows: Range<usize>,
    pub(crate) level: Level,
    #[cfg(feature = "alloc")]
    pub(crate) scratch: crate::upsample::Scratch,
}

impl Span {
    /// The neighbouring pixels of a row that the filter takes to have one slope of phase.
    pub const GROUP: usize = 4;
    /// Pixels across.
    pub const COLUMNS: usize = 64;
    /// Pixels down.
    pub const ROWS: usize = 32;

    /// The rows that are wanted. The others may be left as they are.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.rows.start.min(Self::ROWS)..self.rows.end.min(Self::ROWS)
    }

    /// Where a pixel's centre lies in the picture.
    #[inline]
    pub fn centre(&self, row: usize, column: usize) -> Point {
        Point::new(self.xs[column % Self::COLUMNS], self.ys[row % Self::ROWS])
    }

    /// Fills one pixel. A phase or a width that is not a number leaves it bare.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, Sample { phase, width, .. }: Sample) {
        let (row, column) = (row % Self::ROWS, column % Self::COLUMNS);
        self.phase[row][column] = Self::wrapped(phase);
        self.width[row][column] =
            wrap(if phase.is_finite() { width.clamped(0.0, 1.0) * 32_767.0 } else { 0.0 });
    }

    /// A phase as it is kept here.
    #[inline]
    pub fn wrapped(phase: f32) -> i16 {
        wrap((phase * 0.5 - (phase * 0.5).nearest()) * 65_536.0)
    }

    /// The SIMD level to work at.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }
}
