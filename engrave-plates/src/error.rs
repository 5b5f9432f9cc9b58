//! What can go wrong.

use core::{convert::Infallible, fmt};

use engrave_ribbon::TraceError;

/// Why a plate could not be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlateError {
    /// The scale is out of range.
    Scale,
    /// The phase is not a number, or is beyond a million.
    Phase,
    /// A coordinate or a width in the scene is not a number, or is beyond 100,000.
    NotFinite,
    /// Some lettering has a character with no glyph.
    Letter,
    /// A moving part has left its reach, at this place on the page.
    Reach([u16; 2]),
    /// A moving part has moving parts of its own.
    Nested,
    /// The strokes could not be written.
    Output(engrave_ribbon::Error),
}

impl fmt::Display for PlateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scale => "a plate must be from 0.4 to 4,000,000 px wide",
            Self::Phase => "the phase must be a number within a million of 0",
            Self::NotFinite => "a coordinate or a width is not a number within 100,000 of 0",
            Self::Letter => "lettering takes only A to Z, digits, stops, hyphens and spaces",
            Self::Reach([x, y]) => return write!(f, "a moving part has left its reach at {x},{y}"),
            Self::Nested => "a moving part has moving parts of its own",
            Self::Output(_) => "the strokes could not be written",
        })
    }
}

impl core::error::Error for PlateError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        if let Self::Output(cause) = self { Some(cause) } else { None }
    }
}

impl From<engrave_ribbon::Error> for PlateError {
    fn from(cause: engrave_ribbon::Error) -> Self {
        Self::Output(cause)
    }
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
