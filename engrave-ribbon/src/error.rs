//! Why geometry could not be made or written.

use core::convert::Infallible;
use core::fmt;

use crate::Ink;

/// Why geometry could not be made or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A [`Buffer`](crate::Buffer) had no room for another point.
    Full,
    /// The writer refused the text. `core::fmt` carries no cause, so ask the writer for it.
    Write,
    /// A coordinate, counted in steps of the grid, is not a number or is over a billion.
    OutOfRange,
    /// A stroke asked for an ink that the page does not have.
    UnknownInk(Ink),
    /// A line is so much wider than the nib that a pen would need over 1000 passes for it.
    TooManyPasses,
    /// A picture would have more than 256 inks.
    TooManyInks,
    /// A pitch is not positive, or the area to fill with lines is empty, not finite, or too many
    /// pitches across.
    Bounds,
    /// Over much of the picture a family's lines lie more than eight to a pitch, or its phase is over four million.
    TooDense,
    /// Some text or a number was not what is named here.
    Expected(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Full => "the buffer of points is full",
            Self::Write => "the writer refused the text",
            Self::OutOfRange => "a coordinate does not fit the grid",
            Self::TooManyPasses => {
                "the nib is too fine for lines this wide: one would take over 1000 passes"
            }
            Self::TooManyInks => "a picture can have at most 256 inks",
            Self::Bounds => {
                "the pitch is not positive, or the bounds are empty or too large for it"
            }
            Self::TooDense => {
                "the lines are far closer than the pitch, or their phase is too large"
            }
            Self::UnknownInk(Ink(index)) => return write!(f, "the page has no ink number {index}"),
            Self::Expected(what) => return write!(f, "expected {what}"),
        })
    }
}

impl core::error::Error for Error {}

impl From<fmt::Error> for Error {
    fn from(_: fmt::Error) -> Self {
        Self::Write
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// Why lines did not all reach a [`StrokeSink`](crate::StrokeSink). Every `trace` that takes one
/// returns this, so a sink keeps an error type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceError<S, E = Error> {
    /// The lines could not be made. Where they are made already, this is `Infallible`.
    Source(E),
    /// The sink failed.
    Sink(S),
}

impl<S: fmt::Display, E: fmt::Display> fmt::Display for TraceError<S, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(error) => error.fmt(f),
            Self::Sink(error) => error.fmt(f),
        }
    }
}

impl<S: core::error::Error, E: core::error::Error> core::error::Error for TraceError<S, E> {}

impl<S: Into<Self>, E: Into<Self>> From<TraceError<S, E>> for Error {
    fn from(error: TraceError<S, E>) -> Self {
        match error {
            TraceError::Source(error) => error.into(),
            TraceError::Sink(error) => error.into(),
        }
    }
}
