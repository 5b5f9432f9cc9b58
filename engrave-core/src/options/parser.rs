//! How each kind of value is read and checked.

use core::str::FromStr;

use super::accepts::SWITCH_WORDS;
use super::{Accepts, ValueKind, between, fraction, number, strip_unit, switch, whole};
use crate::Length;

/// Reads and checks one kind of value. A row of [`options!`](crate::options!) names one, and gives it a range.
#[derive(Debug)]
pub struct Parser<T> {
    /// What it accepts, until a row says more.
    pub accepts: Accepts,
    read: fn(&str) -> Option<T>,
    check: fn(T, [f32; 2]) -> bool,
}

impl<T> Parser<T> {
    /// A parser for which every value that can be read is valid.
    pub const fn new(accepts: Accepts, read: fn(&str) -> Option<T>) -> Self {
        Self { accepts, read, check: |_, _| true }
    }

    /// A parser that reads by `FromStr`.
    pub const fn from_text(accepts: Accepts) -> Self
    where
        T: FromStr,
    {
        Self::new(accepts, |text| text.parse().ok())
    }

    /// Sets the test of a value, which is also given the least and the greatest of the option's range.
    #[must_use]
    pub const fn with_check(self, check: fn(T, [f32; 2]) -> bool) -> Self {
        Self { check, ..self }
    }

    /// Reads a value, which may not be valid.
    #[inline]
    pub fn read(&self, text: &str) -> Option<T> {
        (self.read)(text)
    }

    /// Whether a value is valid for an option that has this range.
    #[inline]
    pub fn is_valid(&self, value: T, range: Option<[f32; 2]>) -> bool {
        (self.check)(value, range.unwrap_or([f32::MIN, f32::MAX]))
    }
}

/// Whether a value is within a range. NaN is not.
pub fn is_in_range(value: f32, [least, most]: [f32; 2]) -> bool {
    between(value, least, most)
}

/// `true`, `false`, or no value at all, which means `true`.
pub const SWITCH: Parser<bool> = Parser::new(Accepts::choice(SWITCH_WORDS), switch);

/// A whole number with no sign.
pub const WHOLE: Parser<u32> =
    Parser::new(Accepts::new(ValueKind::Whole, "a whole number").with_step(1.0), whole)
        .with_check(|value, range| is_in_range(value as f32, range));

/// A seed.
pub const SEED: Parser<u32> =
    Parser::new(Accepts::new(ValueKind::Seed, "a whole number from 0 to 4294967295"), whole);

/// A number of about 1, which may be written as a percentage.
pub const NUMBER: Parser<f32> =
    Parser::new(Accepts::new(ValueKind::Number, "a number").with_step(0.02), fraction)
        .with_check(is_in_range);

/// Degrees, with or without `deg`.
pub const ANGLE: Parser<f32> =
    Parser::new(Accepts::new(ValueKind::Angle, "degrees").with_step(1.0), |text| {
        number(strip_unit(text, "deg").unwrap_or(text))
    })
    .with_check(is_in_range);

/// A length, as CSS pixels.
pub const LENGTH: Parser<f32> = Parser::new(Accepts::new(ValueKind::Length, "a length"), |text| {
    Length::parse(text).map(Length::pixels)
})
.with_check(is_in_range);

/// A part of a photo: its left, top, width and height, as fractions of the photo.
pub const CROP: Parser<[f32; 4]> = Parser::new(
    Accepts::new(ValueKind::List, "left, top, width and height as fractions within the photo"),
    super::fractions,
)
.with_check(|[x, y, width, height], _| fits(x, width) && fits(y, height));

/// Whether a stretch of a photo is not empty and ends within it, give or take rounding.
fn fits(start: f32, size: f32) -> bool {
    between(start, 0.0, 0.999) && between(size, 1e-3, 1.001 - start)
}

/// The distance from one line to the next, as CSS pixels. Every line engine has this option.
pub const PITCH: Parser<f32> = Parser {
    accepts: Accepts::new(ValueKind::Length, "a length from 0.25 to 1000 px, such as 3 or 0.5mm")
        .with_range(0.25, 1000.0, "px"),
    ..LENGTH
};
