//! Why a picture could not be cut.

use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;

use engrave_drawing::{ClosedGaps, Error};
use engrave_ornament::OrnamentError;
use engrave_plates::PlateError;
use engrave_portrait::PortraitError;
use engrave_terrain::StillError;
use engrave_wordmark::WordmarkError;

/// Why a picture could not be cut.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message(""))]
#[non_exhaustive]
pub enum CutError {
    /// The process cannot hold the pitch.
    ClosedGaps(ClosedGaps),
    /// The medium has several inks, and the picture is not a portrait.
    InksNeedPortrait,
    /// A portrait could not be made.
    Portrait(PortraitError),
    /// An ornament could not be composed.
    Ornament(OrnamentError),
    /// A plate could not be cut.
    Plate(PlateError),
    /// A wordmark could not be made.
    Wordmark(WordmarkError),
    /// A landscape could not be made.
    Terrain(StillError),
    /// The lines could not be drawn at this size.
    Lines(Error),
}

impl CutError {
    /// The names of the options that are at fault. There are none if a photo is, or a picture that goes with it.
    pub fn options(&self) -> &'static [&'static str] {
        use PortraitError::{OneInkOnly, Size, SpiralInks, TooFine};
        match self {
            Self::ClosedGaps(error) => error.mark.options,
            Self::InksNeedPortrait | Self::Portrait(SpiralInks | OneInkOnly) => &["inks"],
            Self::Portrait(TooFine)
            | Self::Ornament(OrnamentError::TooFine)
            | Self::Wordmark(WordmarkError::TooFine)
            | Self::Terrain(_) => &["pitch"],
            Self::Portrait(Size)
            | Self::Ornament(_)
            | Self::Plate(_)
            | Self::Wordmark(_)
            | Self::Lines(_) => &["width", "height"],
            Self::Portrait(_) => &[],
        }
    }

    /// What is wrong, without the names of the [options](Self::options).
    pub fn cause(&self) -> &dyn fmt::Display {
        match self {
            Self::ClosedGaps(error) => error,
            Self::InksNeedPortrait => &"several inks are only for a portrait or a sheet",
            Self::Portrait(error) => error,
            Self::Ornament(error) => error,
            Self::Plate(error) => error,
            Self::Wordmark(error) => error,
            Self::Terrain(error) => error,
            Self::Lines(error) => error,
        }
    }

    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        match (self, self.options()) {
            (Self::ClosedGaps(error), _) => error.message(prefix),
            (Self::InksNeedPortrait, _) => {
                format!(
                    "{prefix}inks separates a photo, and so is only for a portrait: use {prefix}ink"
                )
            }
            (_, []) => self.cause().to_string(),
            (_, names) => {
                format!("{prefix}{}: {}", names.join(&format!(" and {prefix}")), self.cause())
            }
        }
    }
}

impl From<ClosedGaps> for CutError {
    fn from(error: ClosedGaps) -> Self {
        Self::ClosedGaps(error)
    }
}

impl From<PortraitError> for CutError {
    fn from(error: PortraitError) -> Self {
        match error {
            PortraitError::ClosedGaps(error) => Self::ClosedGaps(error),
            _ => Self::Portrait(error),
        }
    }
}
