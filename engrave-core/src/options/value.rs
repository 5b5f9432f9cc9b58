//! Values that are written as text.

use core::fmt;

use super::Accepts;
use crate::{Colour, Inks, Length, Levels, NamedInk};

/// Some text was not a length, a colour or one of a set of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// What it should have been.
    pub expected: &'static Accepts,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it must be {}", self.expected)
    }
}

impl core::error::Error for ParseError {}

/// The type of an option. A `dyn OptionValue` is `Display`.
pub trait OptionValue {
    /// Writes it as the option's parser reads it.
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl fmt::Display for dyn OptionValue + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f)
    }
}

macro_rules! displayed {
    ($($type:ty),+) => {$(
        impl OptionValue for $type {
            fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{self}")
            }
        }
    )+};
}

displayed!(bool, u8, u16, u32, usize, i32, f32, Colour, Inks, Length, NamedInk);

impl<T: OptionValue> OptionValue for Option<T> {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Some(value) => value.write(f),
            None => f.write_str("auto"),
        }
    }
}

impl<T: OptionValue, const N: usize> OptionValue for [T; N] {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(index, value)| {
            f.write_str(if index > 0 { "," } else { "" })?;
            value.write(f)
        })
    }
}

impl OptionValue for Levels {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { black, white, gamma } = *self;
        if gamma == 1.0 { [black, white].write(f) } else { [black, white, gamma].write(f) }
    }
}

/// Names each variant of an enum with a word, and so gives it `Display`, `FromStr`,
/// [`OptionValue`](crate::options::OptionValue), and a [`Parser`](crate::options::Parser) called `CHOICE`.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Tide { Ebb, Flood }
///
/// engrave_core::keywords!(Tide, Ebb = "ebb", Flood = "flood");
///
/// assert_eq!(" Flood".parse(), Ok(Tide::Flood));
/// assert_eq!(Tide::Ebb.to_string(), "ebb");
/// ```
#[macro_export]
macro_rules! keywords {
    ($type:ty, $($variant:ident = $word:literal),+) => {
        impl $type {
            /// Reads an option that takes one of its words.
            pub const CHOICE: $crate::options::Parser<Self> =
                $crate::options::Parser::from_text($crate::options::Accepts::choice(&[$($word),+]));
        }

        impl ::core::fmt::Display for $type {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl ::core::str::FromStr for $type {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::options::choose(text, &[$(($word, Self::$variant)),+])
                    .ok_or($crate::ParseError { expected: const { &Self::CHOICE.accepts } })
            }
        }

        impl $crate::options::OptionValue for $type {
            fn write(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, f)
            }
        }
    };
}
