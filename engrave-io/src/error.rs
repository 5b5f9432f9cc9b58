//! Why options were refused, or a file could not be written.

use std::{fmt, io};

use engrave_core::NamedInk;
use engrave_core::options::OptionError;
use engrave_drawing::ClosedGaps;
use engrave_ribbon::Point;

use crate::{JobTime, MILLIMETRE};

/// A size in CSS pixels, which is written in millimetres.
struct Millimetres(Point);

impl fmt::Display for Millimetres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { x, y } = self.0 / MILLIMETRE;
        write!(f, "{x:.1} × {y:.1} mm")
    }
}

/// [`OutputOptions`](crate::OutputOptions) that no file could meet. Lengths are CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message(""))]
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
    /// An ink that has a name, as a sheet's inks have, cannot be told from the paper.
    NamedInkMatchesPaper(NamedInk),
    /// One of several inks cannot be told from the paper.
    InksMatchPaper {
        /// Whether no paper was stated.
        is_assumed: bool,
    },
    /// One bit to a pixel was asked of a format that has no pixels.
    BitsWithoutPixels,
    /// The picture would have over [`MOST_PIXELS`](crate::MOST_PIXELS).
    TooManyPixels {
        /// Its pixels across.
        width: u64,
        /// Its pixels down.
        height: u64,
    },
    /// The margins leave nothing of the page.
    NoRoom,
    /// The picture's own size is more than the margins leave of the page.
    OffPage {
        /// The picture's width and height.
        picture: Point,
        /// What the margins leave.
        room: Point,
    },
    /// A material was given, and no physical size.
    NeedsSize,
    /// PDF/X was asked for, with no physical size or with a side of over 5,080 mm.
    PressNeedsSize,
    /// What is named here was asked for, with no pen.
    NeedsPen(&'static str),
    /// G-code was asked for, with no machine that takes it.
    NeedsMachine,
    /// G-code was asked of a machine that does not say how its pen is lifted.
    NeedsLift,
    /// HPGL was asked for, with options that are a laser's.
    HpglOnLaser,
    /// A pen was given, and the machine is a laser.
    PenOnLaser,
    /// G-code for a laser was asked for, without this option.
    LaserNeeds(&'static str),
    /// The thinnest mark of the process would close the gaps between lines.
    ClosedGaps(ClosedGaps),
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
            Self::NamedInkMatchesPaper(ink) => format!(
                "the ink {} and the {prefix}paper are the same colour, so that ink would not show: change one",
                ink.name()
            ),
            Self::InksMatchPaper { is_assumed: true } => format!(
                "one of the {prefix}inks is white, and would not show on white paper: give the {prefix}paper's colour"
            ),
            Self::InksMatchPaper { is_assumed: false } => format!(
                "one of the {prefix}inks and the {prefix}paper are the same colour, so that ink would not show: change one"
            ),
            Self::BitsWithoutPixels => format!("{prefix}bits 1 is for a PNG"),
            Self::TooManyPixels { width, height } => format!(
                "the picture would be {width} × {height} pixels, over the limit of 268 megapixels: \
                 lower {prefix}width, {prefix}height, {prefix}scale or {prefix}dpi"
            ),
            Self::NoRoom => format!("{prefix}margin leaves nothing of the {prefix}page"),
            Self::OffPage { picture, room } => format!(
                "the picture is {}, and the margins leave {} of the {prefix}page: lower {prefix}width, {prefix}height or {prefix}margin",
                Millimetres(picture),
                Millimetres(room)
            ),
            Self::NeedsSize => {
                format!("{prefix}material needs a physical size, such as {prefix}width 90mm")
            }
            Self::PressNeedsSize => format!(
                "{prefix}pdf-x needs a physical size of up to 5080 mm, such as {prefix}width 120mm or {prefix}page A4"
            ),
            Self::NeedsPen(what) => {
                format!("{what} needs the width of the nib, such as {prefix}pen 0.3mm")
            }
            Self::NeedsMachine => format!(
                "G-code needs a {prefix}machine that says how to lift the pen or light the laser: grbl-z, grbl-servo, grbl-laser or a profile"
            ),
            Self::NeedsLift => format!(
                "G-code needs a {prefix}machine that says how to lift the pen: grbl-z, grbl-servo, or a profile that has up and down"
            ),
            Self::HpglOnLaser => {
                "HPGL is for a pen: write a laser's work as SVG, DXF, PNG or G-code".into()
            }
            Self::PenOnLaser => format!(
                "{prefix}pen cannot be used with a laser: give its {prefix}spot or a {prefix}material"
            ),
            Self::LaserNeeds("spot") => format!(
                "a laser's G-code needs a {prefix}material, or the width of its {prefix}spot"
            ),
            Self::LaserNeeds(option) => format!(
                "a laser's G-code needs {prefix}{option}, which is never guessed: give both, as in {prefix}power 30% {prefix}speed 1500mm/min"
            ),
            Self::ClosedGaps(error) => error.message(prefix),
        }
    }
}

/// Why a drawing could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The drawing could not be traced, or does not suit the process.
    #[error(transparent)]
    Drawing(#[from] engrave_ribbon::Error),
    /// The drawing leaves the machine's bed. Lengths are CSS pixels.
    #[error("the drawing needs a bed of {}, and the machine's is {}", Millimetres(*needed), Millimetres(*bed))]
    OffBed {
        /// The least bed that would hold it, with the same origin.
        needed: Point,
        /// The machine's bed.
        bed: Point,
    },
    /// No picture that is worth drawing can be plotted in the time that was given.
    #[error(
        "even the coarsest plot takes {least}: give more time, a wider pen or a smaller picture"
    )]
    TooSlow {
        /// The time that the coarsest one takes.
        least: JobTime,
    },
}
