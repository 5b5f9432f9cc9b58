//! Why geometry could not be made or written.

use core::convert::Infallible;
use core::fmt;

use crate::Ink;

/// Why geometry could not be made or written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A [`Buffer`](crate::Buffer) had no room for another point.
    #[error("the buffer of points is full")]
    Full,
    /// The writer refused the text. `core::fmt` carries no cause, so ask the writer for it.
    #[error("the writer refused the text")]
    Write,
    /// A coordinate, counted in steps of the grid, is not a number or is over a billion.
    #[error("a coordinate does not fit the grid")]
    OutOfRange,
    /// A stroke asked for an ink that the page does not have.
    #[error("the page has no ink number {}", (.0).0)]
    UnknownInk(Ink),
    /// A line is so much wider than the nib that a pen would need over 1000 passes for it.
    #[error("the nib is too fine for lines this wide: one would take over 1000 passes")]
    TooManyPasses,
    /// A picture would have more than 256 inks.
    #[error("a picture can have at most 256 inks")]
    TooManyInks,
    /// A pitch is not positive, or the area to fill with lines is empty, not finite, or too many
    /// pitches across.
    #[error("the pitch is not positive, or the bounds are empty or too large for it")]
    Bounds,
    /// Over much of the picture a family's lines lie more than eight to a pitch, or its phase is over four million.
    #[error("the lines are far closer than the pitch, or their phase is too large")]
    TooDense,
    /// Some text or a number was not what is named here.
    #[error("expected {0}")]
    Expected(&'static str),
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TraceError<S, E = Error> {
    /// The lines could not be made. Where they are made already, this is `Infallible`.
    #[error(transparent)]
    Source(E),
    /// The sink failed.
    #[error(transparent)]
    Sink(S),
}

impl<S: Into<Self>, E: Into<Self>> From<TraceError<S, E>> for Error {
    fn from(error: TraceError<S, E>) -> Self {
        match error {
            TraceError::Source(error) => error.into(),
            TraceError::Sink(error) => error.into(),
        }
    }
}
