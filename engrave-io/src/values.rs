//! The values of the output's options, and how each is written.

use core::fmt;

use engrave_core::options::{OptionValue, choice_words, choose, is, number, strip_unit, words};
use engrave_core::{Length, Unit};
use engrave_drawing::Edge;
use engrave_ribbon::Point;

use crate::MILLIMETRE;

/// The sizes of paper that have names, upright, in millimetres.
const PAPERS: [(&str, [f32; 2]); 13] = [
    ("A0", [841.0, 1189.0]),
    ("A1", [594.0, 841.0]),
    ("A2", [420.0, 594.0]),
    ("A3", [297.0, 420.0]),
    ("A4", [210.0, 297.0]),
    ("A5", [148.0, 210.0]),
    ("A6", [105.0, 148.0]),
    ("A7", [74.0, 105.0]),
    ("SRA3", [320.0, 450.0]),
    ("SRA4", [225.0, 320.0]),
    ("letter", [215.9, 279.4]),
    ("legal", [215.9, 355.6]),
    ("tabloid", [279.4, 431.8]),
];

pub(crate) const PAPER_NAMES: [&str; PAPERS.len()] = choice_words(&PAPERS);

/// A length that belongs to a page, a pen, a press or a laser.
///
/// On a page of a physical size, a bare number is more likely meant as millimetres than as pixels,
/// so it is refused there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToolLength {
    /// The length, which is in CSS pixels if it was a bare number.
    pub length: Length,
    /// Whether it was written with a unit.
    pub has_unit: bool,
}

impl ToolLength {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Length::parse(text).map(|length| Self { length, has_unit: number(text).is_none() })
    }
}

impl From<Length> for ToolLength {
    fn from(length: Length) -> Self {
        Self { length, has_unit: true }
    }
}

impl OptionValue for ToolLength {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_unit { self.length.write(f) } else { self.length.value.write(f) }
    }
}

/// A sheet of paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    /// Its two sides.
    pub sides: [Length; 2],
    /// Whether it lies wider than it is tall. With none, it is turned to suit the picture.
    pub is_landscape: Option<bool>,
}

impl PageSize {
    /// Reads a name or two sides, which `portrait` or `landscape` may follow.
    pub fn parse(text: &str) -> Option<Self> {
        let turned = |(word, is_landscape)| {
            Some((strip_unit(text, word)?.trim_end_matches([' ', ',', '-']), Some(is_landscape)))
        };
        let (size, is_landscape) = [("portrait", false), ("landscape", true)]
            .into_iter()
            .find_map(turned)
            .unwrap_or((text, None));
        let named = choose(size, &PAPERS)
            .map(|sides| sides.map(|side| Length::new(side, Unit::Millimetre)));
        Some(Self { sides: named.or_else(|| two_sides(size))?, is_landscape })
    }

    /// Its width and height in CSS pixels, for a picture that is `aspect_ratio` times as wide as it is tall.
    pub fn turned_for(self, aspect_ratio: f32) -> Point {
        let [a, b] = self.sides.map(Length::pixels);
        match self.is_landscape.or((aspect_ratio != 1.0).then_some(aspect_ratio > 1.0)) {
            Some(is_landscape) if is_landscape != (a > b) => Point::new(b, a),
            _ => Point::new(a, b),
        }
    }
}

impl OptionValue for PageSize {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_it = |(_, sides): &&(&str, [f32; 2])| {
            sides.map(|side| Length::new(side, Unit::Millimetre)) == self.sides
        };
        match PAPERS.iter().find(is_it) {
            Some((name, _)) => f.write_str(name)?,
            None => write!(f, "{} x {}", self.sides[0], self.sides[1])?,
        }
        f.write_str(
            self.is_landscape
                .map_or("", |is_landscape| if is_landscape { " landscape" } else { " portrait" }),
        )
    }
}

/// Reads a size such as `210x297mm` or `4in × 6in`. The second side must have a unit, which the first may share.
pub(crate) fn two_sides(text: &str) -> Option<[Length; 2]> {
    text.match_indices(['x', 'X', '×', '*']).find_map(|(at, sign)| {
        let first = ToolLength::parse(&text[..at])?;
        let second = ToolLength::parse(&text[at + sign.len()..])?;
        let unit = if first.has_unit { first } else { second }.length.unit;
        second.has_unit.then_some([Length::new(first.length.value, unit), second.length])
    })
}

/// The outline that is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outline {
    /// What it runs round. With none, it runs round the picture's own edge.
    pub edge: Option<Edge>,
    /// How far outside the edge it runs. With none, it keeps a little clear of a subject, and lies on any other edge.
    pub margin: Option<ToolLength>,
}

impl Outline {
    /// Reads an edge, a margin, both or neither.
    pub fn parse(text: &str) -> Option<Self> {
        let first = words(text).next().unwrap_or_default();
        let edge = first.parse().ok();
        let is_word = edge.is_some() || is(first, "true") || is(first, "auto");
        let rest =
            if is_word { text.split_once(first)?.1.trim_start_matches([',', ' ']) } else { text };
        let margin = if rest.trim().is_empty() { None } else { Some(ToolLength::parse(rest)?) };
        Some(Self { edge, margin })
    }
}

impl OptionValue for Outline {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.edge.write(f)?;
        self.margin.iter().try_for_each(|margin| f.write_str(",").and_then(|()| margin.write(f)))
    }
}

/// A machine's speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    /// The speed in the unit of G-code.
    pub millimetres_a_minute: f32,
}

impl Speed {
    /// What its text must be.
    pub(crate) const ACCEPTS: &str =
        "a speed with its unit, from 1 to 200000 mm/min, such as 1500mm/min or 25mm/s";

    /// Reads a length and `/min` or `/s`. Programs differ on which a bare number is, so that is refused.
    pub fn parse(text: &str) -> Option<Self> {
        let (length, time) = text.split_once('/')?;
        let length = ToolLength::parse(length).filter(|length| length.has_unit)?.length;
        let rate = choose(time, &[("min", 1.0), ("m", 1.0), ("s", 60.0), ("sec", 60.0)])?;
        Some(Self {
            millimetres_a_minute: length.value * (length.unit.pixels() / MILLIMETRE) * rate,
        })
    }

    pub(crate) fn is_valid(self) -> bool {
        (1.0..=200_000.0).contains(&self.millimetres_a_minute)
    }
}

impl OptionValue for Speed {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}mm/min", self.millimetres_a_minute)
    }
}

/// A laser's power.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Power {
    /// The percentage of the laser's full power.
    pub percent: f32,
}

impl Power {
    /// Reads a percentage. A bare `1` could be a hundredth or all, so the sign is needed.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self { percent: number(strip_unit(text, "%")?)? })
    }
}

impl OptionValue for Power {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.percent)
    }
}

/// How long a job takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JobTime {
    /// The whole time, in seconds.
    pub seconds: f32,
}

impl JobTime {
    /// Reads hours, minutes and seconds, such as `45min`, `1.5h`, `1h30` or `1 h 30 min`.
    pub fn parse(text: &str) -> Option<Self> {
        const UNITS: [(&[&str], f32); 3] = [
            (&["h", "hr", "hrs", "hour", "hours"], 3600.0),
            (&["m", "min", "mins", "minute", "minutes"], 60.0),
            (&["s", "sec", "secs", "second", "seconds"], 1.0),
        ];
        let mut rest = text.trim();
        let mut seconds = 0.0;
        let mut last = None;
        while !rest.is_empty() {
            let (digits, after) =
                rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let (word, after) =
                after.split_at(after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len()));
            let named = UNITS
                .iter()
                .find(|(words, _)| words.iter().any(|known| is(word, known)))
                .map(|unit| unit.1);
            // A bare number after hours is minutes, and after minutes it is seconds.
            let unit = named
                .or(last.filter(|&last| word.is_empty() && last > 1.0).map(|last| last / 60.0))?;
            rest = after;
            seconds += unit * number(digits).filter(|&count| count >= 0.0)?;
            last = Some(unit);
        }
        last.map(|_| Self { seconds })
    }
}

/// It is rounded as a person would say it: `40 s`, `48 min` or `2 h 5 min`.
impl fmt::Display for JobTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.seconds / 60.0).round() as u64 {
            ..2 => write!(f, "{:.0} s", self.seconds),
            minutes @ ..60 => write!(f, "{minutes} min"),
            minutes => write!(f, "{} h {} min", minutes / 60, minutes % 60),
        }
    }
}

impl OptionValue for JobTime {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.seconds)
    }
}
