//! Inks with names, as a printer or a plotter knows them.

use core::fmt::{self, Write};
use core::str::FromStr;

use crate::options::{Accepts, ValueKind, fraction, strip_unit, words};
use crate::{Colour, ParseError};

/// How each process ink looks when it is solid on white: cyan, magenta, yellow and black.
const PROCESS: [(&str, [u8; 3]); 4] = [
    ("Cyan", [0, 174, 239]),
    ("Magenta", [236, 0, 140]),
    ("Yellow", [255, 242, 0]),
    ("Black", [35, 31, 32]),
];

const NOT_AN_INK: ParseError = ParseError { expected: &NamedInk::ACCEPTS };

/// A plate of a press, or a pen.
///
/// It is read from a CSS colour or from `cmyk(…)`, with or without `Name=` before that.
///
/// ```
/// use engrave_core::NamedInk;
///
/// let ink: NamedInk = "PANTONE 349 C = cmyk(90, 12, 95, 40)".parse()?;
/// assert_eq!((ink.name(), ink.cmyk), ("PANTONE 349 C", Some([90, 12, 95, 40])));
/// assert_eq!("Navy".parse::<NamedInk>()?.name(), "navy");
/// # Ok::<(), engrave_core::ParseError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedInk {
    name: [u8; Self::LONGEST_NAME],
    length: u8,
    /// Whether it was given its name. Otherwise it is called after its colour.
    pub is_named: bool,
    /// How it looks.
    pub colour: Colour,
    /// Its percentages of the process inks, if it was given so.
    pub cmyk: Option<[u8; 4]>,
    /// Whether it multiplies what is under it, as a dye does, and does not hide that.
    pub is_dye: bool,
}

impl NamedInk {
    /// The most bytes in a name.
    pub const LONGEST_NAME: usize = 40;
    /// What its text must be.
    pub const ACCEPTS: Accepts = Accepts::new(
        ValueKind::Colour,
        "a CSS colour or cmyk(0,100,80,0), with or without a name of letters, figures and spaces, as in 'Gold=#b08d3c'",
    );
    /// Opaque black.
    pub const BLACK: Self = Self { is_named: false, ..Self::new("black", Colour::BLACK) };

    /// An ink of this name, or of as much of it as fits.
    pub const fn new(name: &str, colour: Colour) -> Self {
        let mut length =
            if name.len() < Self::LONGEST_NAME { name.len() } else { Self::LONGEST_NAME };
        while !name.is_char_boundary(length) {
            length -= 1;
        }
        let mut bytes = [0; Self::LONGEST_NAME];
        bytes.split_at_mut(length).0.copy_from_slice(name.as_bytes().split_at(length).0);
        Self {
            name: bytes,
            length: length as u8,
            is_named: true,
            colour,
            cmyk: None,
            is_dye: false,
        }
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..usize::from(self.length)]).unwrap_or_default()
    }

    fn called_after(name: fmt::Arguments<'_>, colour: Colour) -> Self {
        let mut text = heapless::String::<{ Self::LONGEST_NAME }>::new();
        // Every such name fits.
        text.write_fmt(name).ok();
        Self { is_named: false, ..Self::new(&text, colour) }
    }

    /// A mixture of the process inks, in percentages. One that is a single solid ink has that one's name.
    pub fn from_cmyk(cmyk: [u8; 4]) -> Self {
        let cmyk @ [cyan, magenta, yellow, black] = cmyk.map(|share| share.min(100));
        let channel = |channel: usize| {
            let passed = |(share, (_, solid)): (u8, (&str, [u8; 3]))| {
                1.0 - f32::from(share) * f32::from(!solid[channel]) / 25_500.0
            };
            (255.0 * cmyk.into_iter().zip(PROCESS).map(passed).product::<f32>() + 0.5) as u8
        };
        let colour = Colour([channel(0), channel(1), channel(2), u8::MAX]);
        let is_single = cmyk.iter().filter(|&&share| share > 0).count() == 1;
        let ink = match cmyk.iter().position(|&share| share == 100).filter(|_| is_single) {
            Some(solid) => Self::called_after(format_args!("{}", PROCESS[solid].0), colour),
            None => {
                Self::called_after(format_args!("C{cyan} M{magenta} Y{yellow} K{black}"), colour)
            }
        };
        Self { cmyk: Some(cmyk), ..ink }
    }

    fn unnamed(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Some((function, list)) = text.strip_suffix(')').and_then(|text| text.split_once('('))
            && strip_unit(function, "cmyk").is_some_and(|before| matches!(before, "" | "device-"))
        {
            return percentages(list).map(Self::from_cmyk);
        }
        let ink = Self::from(text.parse::<Colour>().ok()?);
        let is_word = text.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let mut called =
            if is_word { Self::called_after(format_args!("{text}"), ink.colour) } else { ink };
        called.name.make_ascii_lowercase();
        Some(called)
    }
}

/// Four shares. With no per cent sign they are fractions if none is over 1, as in CSS, and otherwise percentages.
fn percentages(list: &str) -> Option<[u8; 4]> {
    let mut words = words(list);
    let mut shares = [(0.0, false); 4];
    for share in &mut shares {
        let word = words.next()?;
        *share = (fraction(word)?, word.ends_with('%'));
    }
    let is_in_hundreds = shares.iter().any(|&(share, has_sign)| share > 1.0 && !has_sign);
    let shares = shares
        .map(|(share, has_sign)| if is_in_hundreds && !has_sign { share } else { 100.0 * share });
    let is_valid =
        words.next().is_none() && shares.iter().all(|share| (0.0..=100.0).contains(share));
    is_valid.then(|| shares.map(|share| (share + 0.5) as u8))
}

impl From<Colour> for NamedInk {
    fn from(colour: Colour) -> Self {
        if colour == Colour::BLACK {
            Self::BLACK
        } else {
            Self::called_after(format_args!("{colour}"), colour)
        }
    }
}

impl FromStr for NamedInk {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Some((name, colour)) = text.split_once('=') else {
            return Self::unnamed(text).ok_or(NOT_AN_INK);
        };
        let name = name.trim();
        let ink = Self::unnamed(colour).ok_or(NOT_AN_INK)?;
        // A PDF keeps these two for every plate and for no plate.
        let is_valid = name.len() <= Self::LONGEST_NAME
            && !matches!(name, "All" | "None")
            && name.starts_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|character| character.is_alphanumeric() || " -_.'&".contains(character));
        is_valid.then_some(Self { cmyk: ink.cmyk, ..Self::new(name, ink.colour) }).ok_or(NOT_AN_INK)
    }
}

impl fmt::Display for NamedInk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_named {
            write!(f, "{}=", self.name())?;
        }
        match self.cmyk {
            Some([cyan, magenta, yellow, black]) => {
                write!(f, "cmyk({cyan}%,{magenta}%,{yellow}%,{black}%)")
            }
            None if self.is_named => self.colour.fmt(f),
            None => f.write_str(self.name()),
        }
    }
}

impl fmt::Debug for NamedInk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NamedInk({self}{})", if self.is_dye { ", a dye" } else { "" })
    }
}

/// From two to six inks that differ in name and in colour, in the order that they are printed.
///
/// ```
/// let inks: engrave_core::Inks = "black, Rust=rgb(183, 65, 14)".parse()?;
/// assert_eq!(inks[1].name(), "Rust");
/// # Ok::<(), engrave_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inks {
    inks: [NamedInk; Self::MOST],
    count: usize,
}

impl Inks {
    /// The most in a list.
    pub const MOST: usize = 6;
    /// What its text must be.
    pub const ACCEPTS: Accepts = Accepts::new(
        ValueKind::Text,
        "two to six different inks with commas between them, such as black,crimson or 'black,Gold=#b08d3c'",
    );

    /// The inks as they print on a paper: each that is darker than the paper is marked as a dye.
    #[must_use]
    pub fn on(mut self, paper: crate::Paper) -> Self {
        self.inks.iter_mut().for_each(|ink| ink.is_dye = !paper.is_darker_than(ink.colour));
        self
    }

    /// A list of the given inks, if there are from two to six, and no two have the same name or colour.
    pub fn new(given: &[NamedInk]) -> Option<Self> {
        let mut inks = [NamedInk::BLACK; Self::MOST];
        inks.get_mut(..given.len())?.copy_from_slice(given);
        let is_new = |(number, ink): (usize, &NamedInk)| {
            given[..number].iter().all(|other| {
                other.colour != ink.colour && !other.name().eq_ignore_ascii_case(ink.name())
            })
        };
        (given.len() > 1 && given.iter().enumerate().all(is_new))
            .then_some(Self { inks, count: given.len() })
    }
}

impl core::ops::Deref for Inks {
    type Target = [NamedInk];

    fn deref(&self) -> &[NamedInk] {
        &self.inks[..self.count]
    }
}

impl FromStr for Inks {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // A name may have spaces in it, so they part inks only in a list that has no names.
        let mut depth = 0;
        let has_names = text.contains('=');
        let parts = text.split(|character: char| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            depth == 0
                && (matches!(character, ',' | ';') || character.is_whitespace() && !has_names)
        });
        let mut inks = heapless::Vec::<NamedInk, { Self::MOST }>::new();
        let read = parts
            .filter(|part| !part.trim().is_empty())
            .try_for_each(|part| inks.push(part.parse().ok()?).ok());
        read.and(Self::new(&inks)).ok_or(ParseError { expected: &Self::ACCEPTS })
    }
}

impl fmt::Display for Inks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(number, ink)| write!(f, "{}{ink}", if number > 0 { "," } else { "" }))
    }
}
