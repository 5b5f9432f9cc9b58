//! Why a portrait could not be made.

use engrave_core::options::OptionError;
use engrave_drawing::ClosedGaps;

/// The longest side of a page, in CSS pixels, and of a photo, in pixels.
pub(crate) const LONGEST_SIDE: usize = 1_000_000;

/// Why a portrait could not be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PortraitError {
    /// An option is out of its range.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// A side of the page is not from 0.01 to a million CSS pixels.
    #[error("the width and the height must be from 0.01 px to a million")]
    Size,
    /// The page would hold too many lines at this pitch.
    #[error(
        "the pitch is too fine for a picture this large: the limit is about 5,800 lines each way, or 1,400 in the burin cut, 900 in a stipple, 840 in a pen drawing and 450 in a woodcut"
    )]
    TooFine,
    /// The burin cut, several inks or an analysis was asked for, and the `burin` feature is off.
    #[error("the burin cut, several inks and an analysis need the feature `burin`")]
    NeedsBurin,
    /// Several inks were asked of the spiral cut.
    #[error("the spiral cut is one line, and so takes one ink")]
    SpiralInks,
    /// Several inks were asked of a medium that holds one.
    #[error("this file holds only one ink")]
    OneInkOnly,
    /// The process cannot hold the pitch. The figures are left out of the message, since the code that prints them
    /// would add an eighth to the smallest build.
    #[error("the pitch must be at least twice the tool's mark, or the gaps between lines close")]
    ClosedGaps(ClosedGaps),
    /// Every pixel of the photo is transparent.
    #[error("the photo is wholly transparent, so there is nothing to engrave")]
    Transparent,
    /// A side of the named picture is over a million pixels.
    #[error("a side of the {0} is over a million pixels")]
    TooLong(&'static str),
    /// A guide or a depth map has another shape than the photo.
    #[error("the {name} is {} × {} and the photo is {} × {}: they must have the same aspect ratio",
        found[0], found[1], photo[0], photo[1])]
    Shape {
        /// Which it is.
        name: &'static str,
        /// Its width and height.
        found: [usize; 2],
        /// The photo's width and height.
        photo: [usize; 2],
    },
}

impl From<ClosedGaps> for PortraitError {
    fn from(error: ClosedGaps) -> Self {
        Self::ClosedGaps(error)
    }
}
