//! What a family of lines is.

use core::ops::Range;

use engrave_core::Level;
use engrave_ribbon::Point;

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
/// The phase must be continuous. Any `Fn(Point) -> Sample` is a family:
///
/// ```
/// use engrave_hatch::{Point, Sample, ViewMut, Viewport, cover};
///
/// let rings = |at: Point| Sample { phase: at.length() / 4.0, gradient: at.unit() * 0.25, width: 0.3 };
/// let mut pixels = [0u8; 64 * 64];
/// cover(&[rings], Viewport::new(1.0), [0, 0], ViewMut::new(&mut pixels, 64, 64)?);
/// let mean = pixels.iter().map(|&ink| f32::from(ink) / 255.0).sum::<f32>() / 4096.0;
/// assert!((mean - 0.3).abs() < 0.01);
/// # Ok::<(), engrave_core::SizeError>(())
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
                let sample = self.sample(Point::new(span.xs[column], span.ys[row]));
                span.phase[row][column] = sample.phase;
                span.width[row][column] = sample.width;
            }
        }
        true
    }
}

impl<F: Fn(Point) -> Sample> Family for F {
    fn sample(&self, at: Point) -> Sample {
        self(at)
    }
}

impl Family for &dyn Family {
    fn sample(&self, at: Point) -> Sample {
        (**self).sample(at)
    }

    fn span(&self, span: &mut Span) -> bool {
        (**self).span(span)
    }
}

/// One value for each pixel of a [`Span`].
pub type Block = [[f32; Span::COLUMNS]; Span::ROWS];

/// A block of pixels for a [`Family`] to fill: small enough to stay in the fastest cache.
#[derive(Clone, Debug)]
pub struct Span {
    /// The phase at each pixel's centre.
    pub phase: Block,
    /// The width at each pixel's centre.
    pub width: Block,
    /// Where each column's centre lies in the picture, in even, rising steps.
    pub xs: [f32; Self::COLUMNS],
    /// Where each row's centre lies in the picture, in even, rising steps.
    pub ys: [f32; Self::ROWS],
    pub(crate) rows: Range<usize>,
    pub(crate) level: Level,
}

impl Span {
    /// Pixels across.
    pub const COLUMNS: usize = 64;
    /// Pixels down.
    pub const ROWS: usize = 32;

    /// The rows that are wanted. The others may be left as they are.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.rows.start.min(Self::ROWS)..self.rows.end.min(Self::ROWS)
    }

    /// The SIMD level to work at.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }
}
