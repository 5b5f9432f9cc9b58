//! The characters that stand for tone.

use core::fmt;
use core::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

/// The blocks of the scripts that run right to left, whose letters would change places in a row.
const RIGHT_TO_LEFT: [RangeInclusive<char>; 5] = [
    '\u{590}'..='\u{8ff}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{feff}',
    '\u{10800}'..='\u{10fff}',
    '\u{1e800}'..='\u{1efff}',
];
/// Characters that have a width on paper, but end a line or may not stand in XML.
const NOT_TEXT: [char; 4] = ['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'];

/// Characters from the least ink to the most, each one column wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ramp {
    characters: [char; Self::LONGEST],
    len: usize,
}

impl Ramp {
    /// The most characters in a ramp: enough for all that ASCII can print.
    pub const LONGEST: usize = 96;

    /// A space, and then `.-:;*+x#%@`.
    pub const DEFAULT: Self = {
        let text = b" .-:;*+x#%@";
        let mut ramp = Self { characters: ['\0'; Self::LONGEST], len: 0 };
        while ramp.len < text.len() {
            ramp.characters[ramp.len] = text[ramp.len] as char;
            ramp.len += 1;
        }
        ramp
    };

    /// Reads a ramp. Fails on the first character that would break the grid.
    pub fn new(text: &str) -> Result<Self, RampError> {
        let mut ramp = Self { characters: ['\0'; Self::LONGEST], len: 0 };
        for character in text.chars() {
            if character.width() != Some(1) || NOT_TEXT.contains(&character) {
                return Err(RampError::Width(character));
            }
            if RIGHT_TO_LEFT.iter().any(|block| block.contains(&character)) {
                return Err(RampError::RightToLeft(character));
            }
            *ramp.characters.get_mut(ramp.len).ok_or(RampError::TooLong)? = character;
            ramp.len += 1;
        }
        if ramp.len == 0 { Err(RampError::Empty) } else { Ok(ramp) }
    }

    /// The characters, from the least ink to the most.
    pub fn characters(&self) -> &[char] {
        &self.characters[..self.len]
    }

    /// The character for an amount of ink from 0 to 1. Each has an equal share of that range.
    pub fn character(&self, ink: f32) -> char {
        self.characters[((ink * self.len as f32) as usize).min(self.len - 1)]
    }
}

/// Why some text is not a [`Ramp`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RampError {
    /// It has no characters.
    Empty,
    /// It has more than [`Ramp::LONGEST`].
    TooLong,
    /// This character is double-width, has no width, or is a control.
    Width(char),
    /// This character belongs to a script that runs right to left.
    RightToLeft(char),
}

impl fmt::Display for Ramp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.characters().iter().try_for_each(|&character| fmt::Write::write_char(f, character))
    }
}

impl core::str::FromStr for Ramp {
    type Err = RampError;

    fn from_str(text: &str) -> Result<Self, RampError> {
        Self::new(text)
    }
}

impl fmt::Display for RampError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (character, fault) = match *self {
            Self::Empty => return f.write_str("ramp must be at least one character, but is empty"),
            Self::TooLong => return f.write_str("ramp must be at most 96 characters"),
            Self::Width(character) => (character, " is not one column wide"),
            Self::RightToLeft(character) => (character, " runs right to left"),
        };
        f.write_str("ramp must be characters that keep to a grid, but ")?;
        // A control character would act on the terminal that shows the message.
        if character.width().is_some_and(|width| width > 0) {
            write!(f, "{character} ")?;
        }
        write!(f, "(U+{:04X}){fault}", u32::from(character))
    }
}

impl core::error::Error for RampError {}
