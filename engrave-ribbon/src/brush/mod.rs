//! From a pointer's samples to a centreline, as they arrive.
//!
//! Each sample passes through four stages, and each stage holds back only what it has to.

mod decimate;
mod filter;
mod live;
mod spline;
mod taper;

pub use live::LiveStroke;

use crate::{Buffer, Error, Point, StrokePoint};
use decimate::Decimator;
use filter::Filter;
use spline::Spline;
use taper::Taper;

/// Samples that are filtered together. The later stages branch, and would stall the filter's divisions, which
/// costs a sixth more time.
const BLOCK: usize = 64;

/// One sample from a mouse, a finger or a stylus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Input {
    /// Where it is. A sample that is not finite is passed over.
    pub at: Point,
    /// How hard it presses, from 0 to 1. With none, the width comes from the speed.
    pub pressure: Option<f32>,
    /// When it was taken, in seconds from the stroke's start. With none, there are 60 samples a second.
    pub seconds: Option<f32>,
}

impl Input {
    /// A sample with no pressure and no time.
    pub fn new(at: impl Into<Point>) -> Self {
        Self { at: at.into(), pressure: None, seconds: None }
    }

    /// Sets the [`pressure`](Self::pressure).
    #[must_use]
    pub const fn with_pressure(self, pressure: f32) -> Self {
        Self { pressure: Some(pressure), ..self }
    }

    /// Sets the time in [`seconds`](Self::seconds).
    #[must_use]
    pub const fn with_seconds(self, seconds: f32) -> Self {
        Self { seconds: Some(seconds), ..self }
    }
}

impl<P: Into<Point>> From<P> for Input {
    fn from(at: P) -> Self {
        Self::new(at)
    }
}

impl From<&Self> for Input {
    fn from(input: &Self) -> Self {
        *input
    }
}

/// How a pointer's movement becomes a line. Lengths are in the units of the [`Input`], and the defaults
/// suit CSS pixels.
///
/// ```
/// use engrave_ribbon::{Brush, Input};
///
/// let mouse = [(10.0, 40.0), (11.0, 40.0), (14.0, 39.0), (30.0, 31.0), (70.0, 34.0)];
/// let tapered: String = Brush::new(6.0).with_taper(10.0, 30.0).path(mouse)?;
///
/// let stylus = [0.2, 0.6, 1.0].map(|pressure| Input::new((50.0, 50.0)).with_pressure(pressure));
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
    /// The speed, in units a second, at which half of that is lost.
    pub speed: f32,
    /// The length of line over which jitter is averaged. Samples that lie far apart are joined by curves.
    /// At 0 the line runs straight from each sample to the next.
    pub smoothing: f32,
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
        smoothing: 6.0,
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
        Self { smoothing, ..self }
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
        let (mut stages, mut input) = (Stages::new(self), input.into_iter().fuse());
        let keep = &mut |point| points.add(point);
        loop {
            let filtered = input.by_ref().filter_map(|sample| stages.filter.add(sample.into()));
            let block: heapless::Vec<_, BLOCK> = filtered.take(BLOCK).collect();
            if block.is_empty() {
                return stages.finish(keep);
            }
            block.iter().try_for_each(|&point| stages.shape(point, keep))?;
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
struct Stages {
    filter: Filter,
    spline: Spline,
    decimator: Decimator,
    taper: Taper,
}

impl Stages {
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
