//! Why a picture could not be cut.

use alloc::format;
use alloc::string::{String, ToString};
use core::{error, fmt};

use engrave_drawing::ClosedGaps;
use engrave_portrait::PortraitError;

/// Why a picture could not be cut.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum CutError {
    /// The process cannot hold the pitch.
    ClosedGaps(ClosedGaps),
    /// These options are at fault, for this cause.
    Options(&'static [&'static str], String),
    /// The photo is at fault, or a picture that goes with it.
    Photo(PortraitError),
}

impl CutError {
    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        match self {
            Self::ClosedGaps(error) => error.message(prefix),
            Self::Options(names, cause) => {
                format!("{prefix}{}: {cause}", names.join(&format!(" and {prefix}")))
            }
            Self::Photo(error) => error.to_string(),
        }
    }

    pub(crate) fn of_pitch(cause: impl fmt::Display) -> Self {
        Self::Options(&["pitch"], cause.to_string())
    }

    pub(crate) fn of_size(cause: impl fmt::Display) -> Self {
        Self::Options(&["width", "height"], cause.to_string())
    }
}

impl fmt::Display for CutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(""))
    }
}

impl error::Error for CutError {}

impl From<ClosedGaps> for CutError {
    fn from(error: ClosedGaps) -> Self {
        Self::ClosedGaps(error)
    }
}

impl From<PortraitError> for CutError {
    fn from(error: PortraitError) -> Self {
        match error {
            PortraitError::TooFine => Self::of_pitch(error),
            PortraitError::Size => Self::of_size(error),
            PortraitError::ClosedGaps(error) => error.into(),
            PortraitError::SpiralInks | PortraitError::OneInkOnly => {
                Self::Options(&["inks"], error.to_string())
            }
            _ => Self::Photo(error),
        }
    }
}
