//! What a plate is, and how one is chosen.

use alloc::string::String;
use core::{convert::Infallible, fmt};

use engrave_core::options::{between, fraction, is, pitch, sentence};
use engrave_ribbon::{Page, Svg};

use crate::{Engraving, GRID, PLATES, SIZE, Scene};

/// An illustration, 400 units by 300.
#[derive(Clone, Copy, Debug)]
pub struct Plate {
    /// One word for it.
    pub name: &'static str,
    /// What it shows, for assistive technology.
    pub label: &'static str,
    /// How long its loop takes.
    pub seconds: f32,
    /// Draws it.
    pub draw: fn(&mut Scene),
}

/// Plates are told apart by name.
impl PartialEq for Plate {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Plate {
    /// The one of the ten [`PLATES`] with this name, in any case.
    pub fn named(name: &str) -> Option<Self> {
        PLATES.iter().find(|plate| is(name, plate.name)).copied()
    }

    /// An SVG document of it at a phase, in black on no paper, `width` CSS pixels wide.
    pub fn svg(&self, width: f32, phase: f32) -> Result<String, PlateError> {
        let scale = width / SIZE.x;
        let engraving = Engraving::new(self, scale, false)?;
        let mut svg =
            Svg::new(String::new(), Page::new(SIZE * scale, GRID * scale).with_title(self.label))?;
        engraving.trace(phase, &mut svg)?;
        Ok(svg.finish()?)
    }
}

engrave_core::options! {
    /// Which plate is shown. Each field has the name, meaning and default of the element's
    /// attribute and of the command's argument.
    pub struct PlateOptions;

    /// Which of the ten plates it is.
    name, with_name: Plate = PLATES[5], "lighthouse";
    accepts "map, cart, bank, skyline, ship, lighthouse, balloon, locomotive, observatory or watch",
    read by Plate::named,
    valid if |_| true;

    /// The distance from one line to the next. Left alone, it follows the plate's size.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts pitch::ACCEPTS_AUTO, read by pitch::read_or_auto,
    valid if |pitch| pitch.is_none_or(pitch::is_valid);

    /// Where in its loop the plate rests.
    phase, with_phase: f32 = 0.0, "0";
    accepts "a number from 0 to 1",
    read by fraction,
    valid if |phase| between(phase, 0.0, 1.0);
}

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
            &Self::Reach([x, y]) => {
                return sentence(
                    f,
                    &["a moving part has left its reach at ", ","],
                    &[x.into(), y.into()],
                );
            }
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
