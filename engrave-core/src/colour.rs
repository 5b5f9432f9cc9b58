//! The colour of an ink or a paper.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::ParseError;
use crate::options::{Accepts, ValueKind};

/// Rec. 709 weights of red, green and blue.
pub(crate) const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// Colours whose channels all differ by less than this look the same.
const JUST_VISIBLE: u8 = 6;

/// An sRGB colour: red, green, blue and straight alpha.
///
/// It is read as CSS writes colours, from `none`, or from hexadecimal digits with no `#`.
///
/// ```
/// let ink: engrave_core::Colour = "navy".parse()?;
/// assert_eq!(ink.to_string(), "#000080");
/// # Ok::<(), engrave_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// What its text must be.
    pub const ACCEPTS: Accepts =
        Accepts::new(ValueKind::Colour, "a CSS colour, such as navy or '#1a1d26'")
            .with_words(&["none"]);
    /// Opaque black.
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    /// Opaque white.
    pub const WHITE: Self = Self([255; 4]);
    /// The usual accent.
    pub const VERMILION: Self = Self([227, 66, 52, 255]);
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// Rec. 709 luminance of the encoded values, from 0 to 1. Alpha is not counted.
    pub fn luminance(self) -> f32 {
        let [red, green, blue, _] = self.0.map(f32::from);
        (red * LUMINANCE[0] + green * LUMINANCE[1] + blue * LUMINANCE[2]) / 255.0
    }

    /// This colour on `covered` parts in 255 of a pixel, laid over `under` on `backed` parts.
    #[must_use]
    pub fn over(self, covered: u8, under: Self, backed: u8) -> Self {
        let share =
            |coverage: u8, colour: Self| f32::from(coverage) * f32::from(colour.0[3]) / 65_025.0;
        let top = share(covered, self);
        let bottom = share(backed, under) * (1.0 - top);
        let t = if bottom > 0.0 { bottom / (top + bottom) } else { 0.0 };
        let mut pixel = [((top + bottom) * 255.0 + 0.5) as u8; 4];
        for (i, channel) in pixel[..3].iter_mut().enumerate() {
            *channel = (f32::from(self.0[i]) * (1.0 - t) + f32::from(under.0[i]) * t + 0.5) as u8;
        }
        Self(pixel)
    }

    /// This colour as a dye on another, which multiplies the two. The result has this one's alpha.
    #[must_use]
    pub fn tinting(self, under: Self) -> Self {
        let [red, green, blue, _] = under.over(u8::MAX, Self::WHITE, u8::MAX).0;
        let passed = [red, green, blue, u8::MAX];
        Self(core::array::from_fn(|i| {
            ((u16::from(self.0[i]) * u16::from(passed[i]) + 127) / 255) as u8
        }))
    }

    /// Whether this ink, laid on `paper`, can be told from the bare paper.
    pub fn shows_on(self, paper: Self) -> bool {
        let inked = self.over(u8::MAX, paper, u8::MAX);
        self.0[3] > 0 && inked.0.iter().zip(paper.0).any(|(a, b)| a.abs_diff(b) >= JUST_VISIBLE)
    }

    /// Whether it hides at least half of what lies behind it.
    pub const fn is_mostly_opaque(self) -> bool {
        self.0[3] >= 128
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0 };
        f.write_char('#')?;
        shown.iter().try_for_each(|channel| write!(f, "{channel:02x}"))
    }
}

impl FromStr for Colour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("none") {
            return Ok(Self::CLEAR);
        }
        let respelt = respell(text);
        let colour = color::parse_color(respelt.as_deref().unwrap_or(text))
            .or(Err(ParseError { expected: &Self::ACCEPTS }))?;
        Ok(Self(colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()))
    }
}

/// The spelling that the `color` crate knows, for a colour that is written in another way.
fn respell(text: &str) -> Option<heapless::String<16>> {
    let mut respelt = heapless::String::new();
    if text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        // A shell takes `#` as the start of a comment, so people leave it off.
        write!(respelt, "#{text}").ok()?;
    } else {
        // CSS spells each of its greys in both ways.
        let (shade, ending) = text.split_at_checked(text.len().checked_sub("grey".len())?)?;
        ending.eq_ignore_ascii_case("grey").then(|| write!(respelt, "{shade}gray"))?.ok()?;
    }
    Some(respelt)
}

impl From<[u8; 4]> for Colour {
    fn from(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }
}

impl From<Colour> for [u8; 4] {
    fn from(colour: Colour) -> Self {
        colour.0
    }
}
