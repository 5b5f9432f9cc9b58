//! What can go wrong.

use core::fmt;

use engrave_core::options::OptionError;

/// Why a wordmark could not be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordmarkError {
    /// An option is out of its range.
    Option(OptionError),
    /// Nothing in the picture stands out from its ground.
    Blank,
    /// The outline has over 500,000 corners, as that of noise or of a photo may.
    TooIntricate,
    /// A side of the page is not a positive number of at most 1,000,000 pixels.
    Size,
    /// The page is too large for the pitch: one pass could take over 4,000,000 dashes.
    TooFine,
}

impl fmt::Display for WordmarkError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Option(error) => return error.fmt(f),
            Self::Blank => "there is no shape to engrave: it is blank or one flat colour",
            Self::TooIntricate => {
                "the shape is too intricate: its outline has over 500,000 corners"
            }
            Self::Size => "each side of the page must be over 0 and at most 1,000,000 px",
            Self::TooFine => "the pitch is too fine for a page of this size",
        })
    }
}

impl core::error::Error for WordmarkError {}
