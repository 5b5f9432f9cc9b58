//! Why a portrait could not be made.

use core::fmt;

use engrave_core::options::OptionError;
use engrave_drawing::ClosedGaps;

/// The longest side of a page, in CSS pixels, and of a photo, in pixels.
pub(crate) const LONGEST_SIDE: usize = 1_000_000;

/// Why a portrait could not be made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PortraitError {
    /// An option is out of its range.
    Option(OptionError),
    /// A side of the page is not from 0.01 to a million CSS pixels.
    Size,
    /// The page would hold too many lines at this pitch.
    TooFine,
    /// The burin cut, several inks or an analysis was asked for, and the `burin` feature is off.
    NeedsBurin,
    /// Several inks were asked of the spiral cut.
    SpiralInks,
    /// Several inks were asked of a medium that holds one.
    OneInkOnly,
    /// The process cannot hold the pitch. The figures are left out of the message, since the code that prints them
    /// would add an eighth to the smallest build.
    ClosedGaps(ClosedGaps),
    /// Every pixel of the photo is transparent.
    Transparent,
    /// A side of the named picture is over a million pixels.
    TooLong(&'static str),
    /// A guide or a depth map has another shape than the photo.
    Shape {
        /// Which it is.
        name: &'static str,
        /// Its width and height.
        found: [usize; 2],
        /// The photo's width and height.
        photo: [usize; 2],
    },
}

impl fmt::Display for PortraitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Option(error) => error.fmt(f),
            Self::Size => f.write_str("the width and the height must be from 0.01 px to a million"),
            Self::TooFine => f.write_str("the pitch is too fine for a picture this large: the limit is about 5,800 lines each way, or 1,400 in the burin cut"),
            Self::NeedsBurin => f.write_str("the burin cut, several inks and an analysis need the feature `burin`"),
            Self::SpiralInks => f.write_str("the spiral cut is one line, and so takes one ink"),
            Self::OneInkOnly => f.write_str("this file holds only one ink"),
            Self::ClosedGaps(_) => f.write_str("the pitch must be at least twice the tool's mark, or the gaps between lines close"),
            Self::Transparent => f.write_str("the photo is wholly transparent, so there is nothing to engrave"),
            Self::TooLong(name) => write!(f, "a side of the {name} is over a million pixels"),
            Self::Shape { name, found: [a, b], photo: [c, d] } => {
                write!(f, "the {name} is {a} × {b} and the photo is {c} × {d}: they must have the same aspect ratio")
}
        }
    }
}

impl core::error::Error for PortraitError {}

impl From<ClosedGaps> for PortraitError {
    fn from(error: ClosedGaps) -> Self {
        Self::ClosedGaps(error)
    }
}

impl From<OptionError> for PortraitError {
    fn from(error: OptionError) -> Self {
        Self::Option(error)
    }
}
