//! Lengths with a unit.

use core::fmt;
use core::str::FromStr;

use crate::ParseError;
use crate::options::{Accepts, ValueKind, number, strip_unit};

/// What a [`Length`] is measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// CSS pixels: 96 to the inch.
    Pixel,
    /// Millimetres.
    Millimetre,
    /// Centimetres.
    Centimetre,
    /// Inches.
    Inch,
    /// Points: 72 to the inch.
    Point,
}

impl Unit {
    /// Each way that a unit is written.
    const SPELLINGS: [(&str, Self); 8] = [
        ("px", Self::Pixel),
        ("mm", Self::Millimetre),
        ("cm", Self::Centimetre),
        ("in", Self::Inch),
        ("inch", Self::Inch),
        ("inches", Self::Inch),
        ("\"", Self::Inch),
        ("pt", Self::Point),
    ];

    /// How CSS and SVG write it.
    const fn symbol(self) -> &'static str {
        match self {
            Self::Pixel => "px",
            Self::Millimetre => "mm",
            Self::Centimetre => "cm",
            Self::Inch => "in",
            Self::Point => "pt",
        }
    }

    /// The CSS pixels in one.
    pub const fn pixels(self) -> f32 {
        match self {
            Self::Pixel => 1.0,
            Self::Millimetre => 96.0 / 25.4,
            Self::Centimetre => 96.0 / 2.54,
            Self::Inch => 96.0,
            Self::Point => 96.0 / 72.0,
        }
    }
}

/// A length as it was written.
///
/// ```
/// let width: engrave_core::Length = "1,5 in".parse()?;
/// assert_eq!((width.pixels(), width.to_string().as_str()), (144.0, "1.5in"));
/// # Ok::<(), engrave_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// How many of the unit.
    pub value: f32,
    /// The unit.
    pub unit: Unit,
}

impl Length {
    /// So many of a unit.
    pub const fn new(value: f32, unit: Unit) -> Self {
        Self { value, unit }
    }

    /// Reads a [`number`] with `px`, `mm`, `cm`, `pt`, `in`, `inch`, `inches` or `"` after it. A
    /// bare number is CSS pixels.
    pub fn parse(text: &str) -> Option<Self> {
        let with_unit = |&(spelling, unit)| Some((strip_unit(text, spelling)?, unit));
        let (digits, unit) =
            Unit::SPELLINGS.iter().find_map(with_unit).unwrap_or((text, Unit::Pixel));
        Some(Self { value: number(digits)?, unit })
    }

    /// The length in CSS pixels.
    pub fn pixels(self) -> f32 {
        self.value * self.unit.pixels()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)?;
        f.write_str(self.unit.symbol())
    }
}

impl FromStr for Length {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        const EXPECTED: Accepts = Accepts::new(ValueKind::Length, "a length, such as 800 or 120mm");
        Self::parse(text).ok_or(ParseError { expected: &EXPECTED })
    }
}
