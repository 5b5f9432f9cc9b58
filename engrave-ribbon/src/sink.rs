//! Where strokes and outlines go.

use crate::{Error, Point, StrokePoint};

/// Which of a picture's inks a stroke is cut in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Ink(pub u8);

impl Ink {
    /// The ink of a picture that has only one.
    pub const MAIN: Self = Self(0);
}

/// Takes centrelines with widths: `begin`, any number of `point`s, `end`.
///
/// An open stroke of one point is a round dot of that width.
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

/// Passes strokes on to a sink, all in one ink.
#[derive(Clone, Debug)]
pub struct Inked<S>(pub S, pub Ink);

impl<S: StrokeSink> StrokeSink for Inked<S> {
    type Error = S::Error;

    fn begin(&mut self, _: Ink, closed: bool) -> Result<(), S::Error> {
        self.0.begin(self.1, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        self.0.point(at, width)
    }

    fn end(&mut self) -> Result<(), S::Error> {
        self.0.end()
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

    /// Takes whole polygons at once.
    fn polygons(&mut self, polygons: &[impl AsRef<[Point]>]) -> Result<(), Self::Error>
    where
        Self: Sized,
    {
        polygons.iter().try_for_each(|polygon| {
            polygon.as_ref().iter().try_for_each(|&at| self.corner(at))?;
            self.close()
        })
    }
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
