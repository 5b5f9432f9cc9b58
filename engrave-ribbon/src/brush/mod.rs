//! From a pointer's samples to a centreline, as they arrive.
//!
//! Each sample passes through four stages, and each stage holds back only what it has to.

mod decimate;
mod filter;
mod input;
mod live;
mod spline;
mod taper;

pub use input::Input;
pub use live::LiveStroke;

use crate::{Buffer, Error, StrokePoint};
use decimate::Decimator;
use filter::Filter;
use spline::Spline;
use taper::Taper;

/// Samples that are filtered together. The later stages branch, and would stall the filter's divisions, which
/// costs a sixth more time.
const BLOCK: usize = 64;

/// The usual smoothing, as a share of the size. A fine pen writes small loops, which more would flatten.
const SMOOTHING_PER_SIZE: f32 = 0.75;
/// The most that the usual smoothing is, in CSS pixels. It is enough to hide the steps of a mouse.
const MOST_USUAL_SMOOTHING: f32 = 6.0;

/// How a pointer's movement becomes a line. Lengths are in the units of the [`Input`], and the defaults
/// suit CSS pixels.
///
/// ```
/// use engrave_ribbon::Brush;
///
/// let mouse = [(10.0, 40.0), (11.0, 40.0), (14.0, 39.0), (30.0, 31.0), (70.0, 34.0)];
/// let tapered: String = Brush::new(6.0).with_taper(10.0, 30.0).path(mouse)?;
///
/// let stylus = [(50.0, 50.0, 0.2), (50.0, 50.0, 0.6), (50.0, 50.0, 1.0)];
/// let blob: String = Brush::new(20.0).path(stylus)?;
/// # assert!(tapered.starts_with("M10 40") && blob.matches('M').count() == 1);
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Brush {
    /// The width at full pressure, or at rest.
    pub size: f32,
    /// The share of the size that is lost at no pressure, or at great speed. At 0 the line is even.
    pub thinning: f32,
    /// The speed, in units a second, at which half of the `thinning` applies.
    pub speed: f32,
    /// The length of line over which jitter is averaged. Samples that lie far apart are joined by curves.
    /// At 0 the line runs straight from each sample to the next. With `None`, it is three quarters of
    /// the size, and at most 6.
    pub smoothing: Option<f32>,
    /// The lengths over which the line swells from a point at its start, and dwindles to one at its end.
    /// In a stroke that is shorter than both together they shrink to fit, so a tap is still a dot.
    pub taper: [f32; 2],
    /// About how far an edge may stray, so that the line takes fewer points.
    pub tolerance: f32,
}

impl Brush {
    /// A smoothed line with round ends, 8 wide.
    pub const DEFAULT: Self = Self {
        size: 8.0,
        thinning: 0.8,
        speed: 600.0,
        smoothing: None,
        taper: [0.0; 2],
        tolerance: 0.05,
    };

    /// The default brush, at this [`size`](Self::size).
    pub const fn new(size: f32) -> Self {
        Self::DEFAULT.with_size(size)
    }

    /// Sets the [`size`](Self::size).
    #[must_use]
    pub const fn with_size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets the [`thinning`](Self::thinning).
    #[must_use]
    pub const fn with_thinning(self, thinning: f32) -> Self {
        Self { thinning, ..self }
    }

    /// Sets the [`speed`](Self::speed).
    #[must_use]
    pub const fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets the [`smoothing`](Self::smoothing).
    #[must_use]
    pub const fn with_smoothing(self, smoothing: f32) -> Self {
        Self { smoothing: Some(smoothing), ..self }
    }

    /// Sets the [`tolerance`](Self::tolerance).
    #[must_use]
    pub const fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets the [`taper`](Self::taper).
    #[must_use]
    pub const fn with_taper(self, start: f32, end: f32) -> Self {
        Self { taper: [start, end], ..self }
    }

    /// The length of line over which jitter is averaged.
    fn smoothing_length(&self) -> f32 {
        self.smoothing.unwrap_or((SMOOTHING_PER_SIZE * self.size).min(MOST_USUAL_SMOOTHING))
    }

    /// Gives `sink` the outline of a whole stroke, to fill by the nonzero rule.
    #[cfg(feature = "alloc")]
    pub fn outline<S: crate::OutlineSink>(
        &self,
        input: impl IntoIterator<Item: Into<Input>>,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let mut points = alloc::vec::Vec::new();
        // A `Vec` is never full.
        _ = self.centreline(input, &mut points);
        crate::stroke(&points, false, crate::StrokeStyle::DEFAULT, self.tolerance, sink)
    }

    /// Fills `points` with the centreline of a whole stroke, for [`stroke`](crate::stroke) to outline. It
    /// is the line that a [`LiveStroke`] draws from the same input.
    ///
    /// # Errors
    ///
    /// [`Error::Full`], if `points` has no more room.
    pub fn centreline(
        &self,
        input: impl IntoIterator<Item: Into<Input>>,
        points: &mut (impl Buffer + ?Sized),
    ) -> Result<(), Error> {
        points.reset();
        let mut pipeline = Pipeline::new(self);
        let mut input = input.into_iter().fuse();
        let keep = &mut |point| points.add(point);
        loop {
            let filtered = input.by_ref().filter_map(|sample| pipeline.filter.add(sample.into()));
            let block: heapless::Vec<_, BLOCK> = filtered.take(BLOCK).collect();
            if block.is_empty() {
                return pipeline.finish(keep);
            }
            block.iter().try_for_each(|&point| pipeline.shape(point, keep))?;
        }
    }
}

impl Default for Brush {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// What takes the points that a stage has finished with.
trait Emit<E>: FnMut(StrokePoint) -> Result<(), E> {}

impl<E, F: FnMut(StrokePoint) -> Result<(), E>> Emit<E> for F {}

/// The state of one stroke.
#[derive(Clone, Debug)]
struct Pipeline {
    filter: Filter,
    spline: Spline,
    decimator: Decimator,
    taper: Taper,
}

impl Pipeline {
    fn new(brush: &Brush) -> Self {
        Self {
            filter: Filter::new(brush),
            spline: Spline::new(brush),
            decimator: Decimator::new(brush.tolerance),
            taper: Taper::new(brush.taper),
        }
    }

    /// Takes a sample, and emits the points that no later one can change.
    #[inline]
    fn add<E>(&mut self, input: Input, emit: &mut impl Emit<E>) -> Result<(), E> {
        self.filter.add(input).map_or(Ok(()), |point| self.shape(point, emit))
    }

    /// Takes a point that has been filtered.
    #[inline]
    fn shape<E>(&mut self, point: StrokePoint, emit: &mut impl Emit<E>) -> Result<(), E> {
        let Self { spline, decimator, taper, .. } = self;
        spline.add(point, &mut |point| decimator.add(point, &mut |point| taper.add(point, emit)))
    }

    /// Emits the rest, which ends on the last sample.
    fn finish<E>(self, emit: &mut impl Emit<E>) -> Result<(), E> {
        let Self { filter, spline, mut decimator, mut taper } = self;
        let Some(end) = filter.finish() else { return Ok(()) };
        let mut to_taper = |point| taper.add(point, emit);
        spline.finish(end, &mut |point| decimator.add(point, &mut to_taper))?;
        decimator.finish(&mut to_taper)?;
        taper.finish(emit)
    }
}
