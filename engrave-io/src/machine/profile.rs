//! Reading a machine's profile, which is in TOML.

use engrave_core::Length;
use engrave_core::options::{choose, number};
use toml::de::{DeTable, DeValue};

use super::{BOTTOM_LEFT, Machine, Snippet};
use crate::values::two_sides;
use crate::{MILLIMETRE, ProfileError, Speed, explain_toml_error};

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

impl Machine {
    /// Reads a profile, which is of version 1 unless it says otherwise.
    pub fn parse(text: &str) -> Result<Self, ProfileError> {
        let line_at =
            |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let at = |offset: usize, cause: String| ProfileError::new(cause).on(line_at(offset));
        let table = DeTable::parse(text).map_err(|error| {
            let offset = error.span().unwrap_or_default().start;
            let line = text.lines().nth(line_at(offset) - 1).unwrap_or_default();
            at(offset, explain_toml_error(line, error.message()))
        })?;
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
        let mut machine = Self { origin: BOTTOM_LEFT, ..Self::AXIDRAW };
        // Only an AxiDraw has the time slices of its driver.
        machine.motion.time_slice = 0.0;
        for (key, offset, value) in &entries {
            let value = text_of(value)
                .ok_or_else(|| at(*offset, format!("{key} must be a number, or text in quotes")))?;
            machine.set(key, &value).map_err(|error| error.on(line_at(*offset)))?;
        }
        let lacks = |wanted: &&str| !entries.iter().any(|(key, ..)| key == wanted || key == "base");
        if let Some(key) = ["tool", "bed"].into_iter().find(lacks) {
            return Err(ProfileError::new(format!(
                "the profile needs {key}, or a base such as \"grbl-z\" to take that from"
            )));
        }
        if machine.up.is_empty() != machine.down.is_empty() {
            return Err(ProfileError::new("the profile needs both up and down"));
        }
        machine.pair_relative_lifts();
        machine.check_snippets().map_err(|(key, cause)| {
            let entry = entries.iter().find(|entry| entry.0 == key);
            ProfileError { line: entry.map(|&(_, offset, _)| line_at(offset)), cause }
        })?;
        Ok(machine)
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), ProfileError> {
        let must = |what: &str| ProfileError::new(format!("{key} must be {what}"));
        let refuse = |cause: &str| Err(ProfileError::new(cause));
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
        let snippet =
            || Snippet::read(text).map_err(|cause| ProfileError::new(format!("{key} {cause}")));
        match key {
            "version" if number(text) == Some(1.0) => {}
            "version" => {
                return refuse(&format!(
                    "this program reads version 1 of a profile, and not {text}"
                ));
            }
            "base" => {
                *self = Self::named(text)
                    .ok_or_else(|| must(&format!("one of {}", Self::NAMES.join(", "))))?;
            }
            "tool" => {
                self.is_laser = choose(text, &[("pen", false), ("laser", true)])
                    .ok_or_else(|| must("pen or laser"))?;
                if self.is_laser {
                    self.up = Snippet::EMPTY;
                    self.down = Snippet::EMPTY;
                    self.motion.lowering = 0.0;
                    self.motion.raising = 0.0;
                }
            }
            "bed" => {
                let millimetres = |side: Length| side.value * (side.unit.pixels() / MILLIMETRE);
                let sides = two_sides(text)
                    .map(|sides| sides.map(millimetres))
                    .filter(|sides| sides.iter().all(|&side| side > 0.0));
                self.bed = sides.ok_or_else(|| {
                    must("a width and a height with their unit, such as \"300x200mm\"")
                })?;
                self.papers = &[];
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
                return refuse("a laser's speed is given for each job, and not in its profile");
            }
            "speed" => {
                self.motion.drawing.speed = speed()?;
                self.has_speed = true;
            }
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
                return refuse(&format!("a laser has no {key}: its power is set on each move"));
            }
            "start" => self.start = snippet()?,
            "end" => self.end = snippet()?,
            "up" => self.up = snippet()?,
            "down" => self.down = snippet()?,
            _ => return refuse(&format!("there is no key {key:?}: the keys are {KEYS}")),
        }
        Ok(())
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
