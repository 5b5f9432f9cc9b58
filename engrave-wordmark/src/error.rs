//! What can go wrong.

use engrave_core::options::OptionError;

/// Why a wordmark could not be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WordmarkError {
    /// An option is out of its range.
    #[error(transparent)]
    Option(OptionError),
    /// Nothing in the picture stands out from its ground.
    #[error("there is no shape to engrave: it is blank or one flat colour")]
    Blank,
    /// The outline has over 500,000 corners, as that of noise or of a photo may.
    #[error("the shape is too intricate: its outline has over 500,000 corners")]
    TooIntricate,
    /// A side of the page is not a positive number of at most 1,000,000 pixels.
    #[error("each side of the page must be over 0 and at most 1,000,000 px")]
    Size,
    /// The page is too large for the pitch: one pass could take over 4,000,000 dashes.
    #[error("the pitch is too fine for a page of this size")]
    TooFine,
}
