//! What can go wrong.

use core::convert::Infallible;

use engrave_ribbon::TraceError;

/// Why a plate could not be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlateError {
    /// The scale is out of range.
    #[error("a plate must be from 0.4 to 4,000,000 px wide")]
    Scale,
    /// The phase is not a number, or is beyond a million.
    #[error("the phase must be a number within a million of 0")]
    Phase,
    /// A coordinate or a width in the scene is not a number, or is beyond 100,000.
    #[error("a coordinate or a width is not a number within 100,000 of 0")]
    NotFinite,
    /// Some lettering has a character with no glyph.
    #[error("lettering takes only A to Z, digits, stops, hyphens and spaces")]
    Letter,
    /// A moving part has left its reach, at this place on the page.
    #[error("a moving part has left its reach at {},{}", .0[0], .0[1])]
    Reach([u16; 2]),
    /// A moving part has moving parts of its own.
    #[error("a moving part has moving parts of its own")]
    Nested,
    /// The strokes could not be written.
    #[error("the strokes could not be written")]
    Output(#[from] engrave_ribbon::Error),
}

impl From<Infallible> for PlateError {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl<S: Into<Self>> From<TraceError<S, Self>> for PlateError {
    fn from(error: TraceError<S, Self>) -> Self {
        match error {
            TraceError::Source(error) => error,
            TraceError::Sink(error) => error.into(),
        }
    }
}
