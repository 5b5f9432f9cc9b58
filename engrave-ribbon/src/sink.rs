//! Where strokes and outlines go.

use core::fmt;

use crate::{Point, StrokePoint};

/// Why geometry could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A buffer had no room left, or a writer refused the text.
    Full,
    /// A coordinate, counted in steps of the grid, is not a number or is over a billion.
    OutOfRange,
    /// A stroke asked for an ink that the page does not have.
    UnknownInk(Ink),
    /// A line is so much wider than the nib that a pen would need over 1000 passes for it.
    TooManyPasses,
    /// A picture would have more than 256 inks.
    TooManyInks,
    /// A source of lines could not be traced, for this reason.
    Untraceable(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("the buffer is full"),
            Self::OutOfRange => f.write_str("a coordinate does not fit the grid"),
            Self::TooManyPasses => f.write_str(
                "the nib is too fine for lines this wide: one would take over 1000 passes",
            ),
            Self::TooManyInks => f.write_str("a picture can have at most 256 inks"),
            Self::Untraceable(reason) => f.write_str(reason),
            Self::UnknownInk(Ink(index)) => write!(f, "the page has no ink number {index}"),
        }
    }
}

impl core::error::Error for Error {}

impl From<fmt::Error> for Error {
    fn from(_: fmt::Error) -> Self {
        Self::Full
    }
}

/// Which of a picture's inks a stroke is cut in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ink(pub u8);

impl Ink {
    /// The ink of a picture that has only one.
    pub const MAIN: Self = Self(0);
}

/// Takes centrelines with widths: `begin`, any number of `point`s, `end`.
pub trait StrokeSink {
    /// What stops it.
    type Error;

    /// Starts a stroke. A closed one joins its last point to its first.
    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Self::Error>;

    /// Adds a point, with the full width there.
    fn point(&mut self, at: Point, width: f32) -> Result<(), Self::Error>;

    /// Ends the stroke.
    fn end(&mut self) -> Result<(), Self::Error>;

    /// Takes a whole stroke at once.
    fn stroke(
        &mut self,
        ink: Ink,
        closed: bool,
        points: &[StrokePoint],
    ) -> Result<(), Self::Error> {
        self.begin(ink, closed)?;
        points.iter().try_for_each(|point| self.point(point.at, point.width))?;
        self.end()
    }
}

impl<S: StrokeSink + ?Sized> StrokeSink for &mut S {
    type Error = S::Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), S::Error> {
        S::begin(self, ink, closed)
    }

    #[inline]
    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        S::point(self, at, width)
    }

    fn end(&mut self) -> Result<(), S::Error> {
        S::end(self)
    }

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), S::Error> {
        S::stroke(self, ink, closed, points)
    }
}

/// Takes closed polygons, to be filled by the nonzero rule: any number of `corner`s, then `close`.
pub trait OutlineSink {
    /// What stops it.
    type Error;

    /// Adds a corner. The first after a `close` starts a new polygon.
    fn corner(&mut self, at: Point) -> Result<(), Self::Error>;

    /// Joins the last corner to the first.
    fn close(&mut self) -> Result<(), Self::Error>;
}

impl<S: OutlineSink + ?Sized> OutlineSink for &mut S {
    type Error = S::Error;

    #[inline]
    fn corner(&mut self, at: Point) -> Result<(), S::Error> {
        S::corner(self, at)
    }

    fn close(&mut self) -> Result<(), S::Error> {
        S::close(self)
    }
}

/// Scratch that holds one stroke: a `heapless::Vec`, a `heapless::VecView` or a `Vec`.
pub trait Buffer: core::ops::Deref<Target = [StrokePoint]> {
    /// Appends a point, or fails with [`Error::Full`].
    fn add(&mut self, point: StrokePoint) -> Result<(), Error>;

    /// Empties it.
    fn reset(&mut self);
}

impl<L, S> Buffer for heapless::vec::VecInner<StrokePoint, L, S>
where
    L: heapless::LenType,
    S: heapless::vec::VecStorage<StrokePoint> + ?Sized,
{
    fn add(&mut self, point: StrokePoint) -> Result<(), Error> {
        self.push(point).map_err(|_| Error::Full)
    }

    fn reset(&mut self) {
        self.clear();
    }
}

#[cfg(feature = "alloc")]
impl Buffer for alloc::vec::Vec<StrokePoint> {
    fn add(&mut self, point: StrokePoint) -> Result<(), Error> {
        self.push(point);
        Ok(())
    }

    fn reset(&mut self) {
        self.clear();
    }
}
