//! A plotter or a laser, and its profile in TOML.

use std::{error, fmt};

use engrave_core::options::{choose, is, number};
use engrave_core::{Length, Unit};
use engrave_ribbon::{Motion, Point};
use toml::de::{DeTable, DeValue};

use crate::Speed;
use crate::values::two_sides;

/// The longest line that GRBL takes.
pub(crate) const LONGEST_LINE: usize = 79;
const AXIDRAW: &str = "axidraw";
const PROFILES: [(&str, &str); 3] = [
    ("grbl-z", include_str!("../machines/grbl-z.toml")),
    ("grbl-servo", include_str!("../machines/grbl-servo.toml")),
    ("grbl-laser", include_str!("../machines/grbl-laser.toml")),
];
const KEYS: &str = "version, base, tool, bed, origin, speed, travel-speed, acceleration, travel-acceleration, \
                    cornering, lowering, raising, full-power, start, end, up and down";
/// Each place that an origin may be, in fractions of the page from its top left.
const ORIGINS: [(&str, [f32; 2]); 6] = [
    ("bottom-left", [0.0, 1.0]),
    ("top-left", [0.0, 0.0]),
    ("bottom-right", [1.0, 1.0]),
    ("top-right", [1.0, 0.0]),
    ("centre", [0.5, 0.5]),
    ("center", [0.5, 0.5]),
];

/// A plotter or a laser.
///
/// ```
/// let machine = engrave_io::Machine::parse("base = 'grbl-servo'\nbed = '300x200mm'")?;
/// assert!(!machine.is_laser() && machine.bed() == [300.0, 200.0]);
/// # Ok::<(), engrave_io::ProfileError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Machine {
    pub(crate) is_laser: bool,
    /// In millimetres.
    pub(crate) bed: [f32; 2],
    /// Where its origin is, on its bed and on the page, in fractions from the top left.
    pub(crate) origin: Point,
    pub(crate) motion: Motion,
    /// The S word that gives a laser's full power.
    pub(crate) full_power: f32,
    /// Lines of G-code, each with its line break.
    pub(crate) start: String,
    pub(crate) end: String,
    pub(crate) up: String,
    pub(crate) down: String,
}

/// Why a machine's profile or a table of tones could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProfileError {
    /// The line at fault, counted from 1, if any one is.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl error::Error for ProfileError {}

impl Machine {
    /// The names of those that are built in.
    pub const NAMES: [&str; 4] = [PROFILES[0].0, PROFILES[1].0, PROFILES[2].0, AXIDRAW];

    /// An AxiDraw of the A4 size. It takes no G-code, and gives only a time and a bed.
    pub const AXIDRAW: Self = Self {
        is_laser: false,
        bed: [300.0, 218.0],
        origin: Point::ZERO,
        motion: Motion::AXIDRAW,
        full_power: 1000.0,
        start: String::new(),
        end: String::new(),
        up: String::new(),
        down: String::new(),
    };

    /// The built-in machine of this name.
    pub fn named(name: &str) -> Option<Self> {
        if is(name, AXIDRAW) {
            Some(Self::AXIDRAW)
        } else {
            Self::parse(choose(name, &PROFILES)?).ok()
        }
    }

    /// Whether it is a laser.
    pub fn is_laser(&self) -> bool {
        self.is_laser
    }

    /// The width and the height of its bed, in millimetres.
    pub fn bed(&self) -> [f32; 2] {
        self.bed
    }

    /// Reads a profile, which is of version 1 unless it says otherwise.
    pub fn parse(text: &str) -> Result<Self, ProfileError> {
        let at = |offset: usize, cause: String| ProfileError {
            line: Some(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()),
            cause,
        };
        let table = DeTable::parse(text)
            .map_err(|error| at(error.span().unwrap_or_default().start, error.message().into()))?;
        let mut entries: Vec<_> = table
            .get_ref()
            .iter()
            .map(|(key, value)| {
                (
                    key.get_ref().to_ascii_lowercase().replace('_', "-"),
                    key.span().start,
                    value.get_ref(),
                )
            })
            .collect();
        // The others depend on these.
        entries.sort_by_key(|(key, offset, _)| {
            (key != "version", key != "base", key != "tool", *offset)
        });
        let mut machine = Self { origin: Point::new(0.0, 1.0), ..Self::AXIDRAW };
        for (key, offset, value) in &entries {
            let value = text_of(value)
                .ok_or_else(|| at(*offset, format!("{key} must be a number, or text in quotes")))?;
            machine.set(key, &value).map_err(|cause| at(*offset, cause))?;
        }
        let lacks = |wanted: &&str| !entries.iter().any(|(key, ..)| key == wanted || key == "base");
        let whole = |cause: String| Err(ProfileError { line: None, cause });
        match ["tool", "bed"].into_iter().find(lacks) {
            Some(key) => whole(format!(
                "the profile needs {key}, or a base such as \"grbl-z\" to take that from"
            )),
            None if machine.up.is_empty() != machine.down.is_empty() => {
                whole("the profile needs both up and down".into())
            }
            None => Ok(machine),
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let must = |what: &str| format!("{key} must be {what}");
        let within = |least: f32, most: f32, unit: &str| {
            number(text)
                .filter(|value| (least..=most).contains(value))
                .map(f64::from)
                .ok_or_else(|| must(&format!("a number {unit}, from {least} to {most}")))
        };
        let speed = || {
            let speed = Speed::parse(text)
                .filter(|speed| speed.is_valid())
                .ok_or_else(|| must(Speed::ACCEPTS));
            speed.map(|speed| f64::from(speed.millimetres_a_minute) / 60.0)
        };
        match key {
            "version" if number(text) == Some(1.0) => {}
            "version" => {
                return Err(format!("this program reads version 1 of a profile, and not {text}"));
            }
            "base" => {
                *self = Self::named(text)
                    .ok_or_else(|| must(&format!("one of {}", Self::NAMES.join(", "))))?;
            }
            "tool" => {
                self.is_laser = choose(text, &[("pen", false), ("laser", true)])
                    .ok_or_else(|| must("pen or laser"))?;
                if self.is_laser {
                    (self.up, self.down, self.motion.lowering, self.motion.raising) =
                        Default::default();
                }
            }
            "bed" => {
                let millimetres =
                    |side: Length| side.value * (side.unit.pixels() / Unit::Millimetre.pixels());
                let sides = two_sides(text)
                    .map(|sides| sides.map(millimetres))
                    .filter(|sides| sides.iter().all(|&side| side > 0.0));
                self.bed = sides.ok_or_else(|| {
                    must("a width and a height with their unit, such as \"300x200mm\"")
                })?;
            }
            "origin" => {
                let origin = choose(&text.replace([' ', '_'], "-"), &ORIGINS);
                self.origin = origin
                    .ok_or_else(|| {
                        must("bottom-left, top-left, bottom-right, top-right or centre")
                    })?
                    .into();
            }
            "speed" if self.is_laser => {
                return Err("a laser's speed is given for each job, and not in its profile".into());
            }
            "speed" => self.motion.drawing.speed = speed()?,
            "travel-speed" => self.motion.travel.speed = speed()?,
            "acceleration" => self.motion.drawing.acceleration = within(1.0, 1e6, "of mm/s²")?,
            "travel-acceleration" => {
                self.motion.travel.acceleration = within(1.0, 1e6, "of mm/s²")?;
            }
            "cornering" => self.motion.cornering = within(0.0001, 10.0, "of millimetres")?,
            "lowering" => self.motion.lowering = within(0.0, 60.0, "of seconds")?,
            "raising" => self.motion.raising = within(0.0, 60.0, "of seconds")?,
            "full-power" => self.full_power = within(1.0, 1e5, "for the S word")? as f32,
            "up" | "down" if self.is_laser => {
                return Err(format!("a laser has no {key}: its power is set on each move"));
            }
            "start" => self.start = self.commands(key, text)?,
            "end" => self.end = self.commands(key, text)?,
            "up" => self.up = self.commands(key, text)?,
            "down" => self.down = self.commands(key, text)?,
            _ => return Err(format!("there is no key {key:?}: the keys are {KEYS}")),
        }
        Ok(())
    }

    /// Some G-code, checked, and with no blank line.
    fn commands(&self, key: &str, text: &str) -> Result<String, String> {
        let checked = |line: &str| {
            let acts_at_once =
                |character: &char| !(' '..='~').contains(character) || "?!~".contains(*character);
            let line = line.replace('\t', " ");
            if let Some(character) = line.chars().find(acts_at_once) {
                return Err(format!(
                    "{key} has {character:?}, which GRBL acts on at once, even in a comment"
                ));
            }
            if line.len() > LONGEST_LINE {
                return Err(format!(
                    "{key} has a line of over {LONGEST_LINE} characters, which GRBL refuses"
                ));
            }
            if self.is_laser && could_light(&line) {
                return Err(format!(
                    "{key} has {line:?}, which could light the laser: leave out M3, M4 and any S but S0"
                ));
            }
            Ok(line + "\n")
        };
        text.lines().map(str::trim).filter(|line| !line.is_empty()).map(checked).collect()
    }
}

/// A value as text. A list is of lines.
fn text_of(value: &DeValue<'_>) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(whole) => {
            Some(i64::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string())
        }
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Array(lines) => {
            lines.iter().map(|line| Some(line.get_ref().as_str()?.to_owned() + "\n")).collect()
        }
        _ => None,
    }
}

/// Whether a line of G-code has a word that turns the spindle on, or gives it any power.
fn could_light(line: &str) -> bool {
    let (mut code, mut is_comment) = (String::new(), false);
    for character in line.chars() {
        match character {
            '(' | ')' => is_comment = character == '(',
            ';' if !is_comment => break,
            _ if is_comment || character == ' ' => {}
            _ => code.push(character.to_ascii_uppercase()),
        }
    }
    code.match_indices(['M', 'S']).any(|(at, letter)| {
        let value = code[at + 1..].split(char::is_alphabetic).next().and_then(number);
        if letter == "M" {
            matches!(value, Some(3.0 | 4.0))
        } else {
            value.is_some_and(|power| power != 0.0)
        }
    })
}
