//! Why options were refused, or a file could not be written.

use std::{error, fmt, io};

use engrave_core::Unit;
use engrave_core::options::OptionError;

/// [`OutputOptions`](crate::OutputOptions) that no file could meet. Lengths are CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OutputError {
    /// An option is out of its range.
    Invalid(OptionError),
    /// These two options were both given, and only one can be.
    Conflict(&'static str, &'static str),
    /// A tool's length was a bare number, on a page of a physical size.
    NeedsUnit {
        /// The option's name.
        option: &'static str,
        /// The number.
        value: f32,
    },
    /// The ink is fully transparent.
    TransparentInk,
    /// The ink cannot be told from the paper.
    InkMatchesPaper,
    /// One bit to a pixel was asked of a format that has no pixels.
    BitsWithoutPixels,
    /// The picture would have over [`MOST_PIXELS`](crate::MOST_PIXELS).
    TooManyPixels {
        /// Its pixels across.
        width: u64,
        /// Its pixels down.
        height: u64,
    },
    /// The thinnest mark of the process would close the gaps between lines.
    ClosesGaps {
        /// Whether the mark is that of a pen.
        is_pen: bool,
        /// The width of the mark.
        mark: f32,
        /// The distance from one line to the next.
        pitch: f32,
    },
}

impl OutputError {
    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        match *self {
            Self::Invalid(error) => format!("{prefix}{error}"),
            Self::Conflict(one, other) => {
                format!("{prefix}{one} cannot be used with {prefix}{other}")
            }
            Self::NeedsUnit { option, value } => {
                format!(
                    "{prefix}{option} {value}: at a physical size it needs a unit, as in {value}mm or {value}px"
                )
            }
            Self::TransparentInk => format!("{prefix}ink is transparent, so nothing would show"),
            Self::InkMatchesPaper => {
                format!(
                    "{prefix}ink and {prefix}paper are the same colour, so nothing would show: change one"
                )
            }
            Self::BitsWithoutPixels => format!("{prefix}bits 1 is for a PNG"),
            Self::TooManyPixels { width, height } => format!(
                "the picture would be {width} × {height} pixels, over the limit of 268 megapixels: \
                 lower {prefix}width, {prefix}height, {prefix}scale or {prefix}dpi"
            ),
            Self::ClosesGaps { is_pen, mark, pitch } => {
                let [mark, pitch] = [mark, pitch].map(|length| length / Unit::Millimetre.pixels());
                let cause =
                    if is_pen { "pen".into() } else { format!("min-line with {prefix}spread") };
                format!(
                    "{prefix}{cause}: a mark of {mark:.2} mm would close the gaps between lines {pitch:.2} mm \
                     apart: the pitch must be at least twice that, and four times suits it"
                )
            }
        }
    }
}

impl fmt::Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(""))
    }
}

impl error::Error for OutputError {}

/// Why a drawing could not be written.
#[derive(Debug)]
#[non_exhaustive]
pub enum WriteError {
    /// The writer failed.
    Io(io::Error),
    /// The drawing could not be traced, or does not suit the process.
    Drawing(engrave_ribbon::Error),
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(f),
            Self::Drawing(error) => error.fmt(f),
        }
    }
}

impl error::Error for WriteError {}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<engrave_ribbon::Error> for WriteError {
    fn from(error: engrave_ribbon::Error) -> Self {
        Self::Drawing(error)
    }
}
