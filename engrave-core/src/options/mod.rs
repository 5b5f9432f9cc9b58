//! What every engine's table of options is made of, and how their text is read.
//!
//! Attributes, flags and links all give options as text, and all go through one table.

mod accepts;
mod list;
mod parser;
mod read;
#[cfg(feature = "serde")]
#[doc(hidden)]
pub mod stored;
mod value;

use core::fmt;

pub use accepts::{Accepts, ValueKind, choice_words};
pub use list::{ListError, read_pairs};
#[doc(hidden)]
pub use list::{read_list, write_list};
pub use parser::{ANGLE, CROP, LENGTH, NUMBER, PITCH, Parser, SEED, SWITCH, WHOLE, is_in_range};
pub use read::{
    between, choose, fraction, fractions, has_ambiguous_comma, is, number, or_keyword, strip_unit,
    switch, whole, words,
};
pub use value::{OptionValue, ParseError};

/// One row of an engine's table of options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spec {
    /// The name of the attribute, the flag and the Rust field.
    pub name: &'static str,
    /// The default, as text.
    pub default: &'static str,
    /// The kind of its values, with their range and their words.
    pub accepts: Accepts,
}

impl Spec {
    /// A row with this name and this default.
    pub const fn new(name: &'static str, default: &'static str, accepts: Accepts) -> Self {
        Self { name, default, accepts }
    }
}

/// An option was given a value that it does not accept, or does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionError {
    /// The table has no such name.
    Unknown,
    /// The value of this option is malformed or out of range.
    Invalid(&'static Spec),
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("there is no such option"),
            Self::Invalid(spec) => write!(f, "{} must be {}", spec.name, spec.accepts),
        }
    }
}

impl core::error::Error for OptionError {}

/// An engine's options. Declare them with [`options!`](crate::options!).
///
/// As text, they are a list such as `cut=rows position="0.5 0"`, of those that are not at their defaults.
/// `serde_as_map!` stores them as a map from the same names to the same text.
pub trait Options: Copy + Default + PartialEq + Send + Sync + 'static {
    /// Each option's name, its default and what it accepts.
    const TABLE: &'static [Spec];

    /// What each row of [`TABLE`](Self::TABLE) does. It stands apart so that a program which
    /// shows no help need not carry it.
    const HELP: &'static [&'static str];

    /// Sets an option from text. On an error, nothing changes.
    fn set(&mut self, name: &str, text: &str) -> Result<(), OptionError>;

    /// An option's value as text that [`set`](Self::set) reads back; or `None`, if it is at its default or
    /// does not exist.
    fn get(&self, name: &str) -> Option<&dyn OptionValue>;

    /// Checks that every option is within its range.
    fn validate(&self) -> Result<(), OptionError>;
}

/// Declares a struct of [`Options`]. Each row has an option's help, its field, its setter, its default as a value and
/// as text, and what it accepts. Its parser, its check, its control and the English of its error follow from that.
///
/// | In a row | Meaning |
/// |---|---|
/// | `accepts NUMBER` | A [`Parser`](crate::options::Parser): one of [`options`](mod@crate::options), the `CHOICE` of an enum with [`keywords!`](crate::keywords!), or your own |
/// | `, from 0 to 50 mm` | The range. A length's is in `mm` or `px` |
/// | `, such as "3mm"` | An example |
/// | `, or "auto"` | The field is an `Option`, and this word is `None` |
/// | `min_line as "min-line"` | A name that has a hyphen |
/// | `with_pitch(f32): Option<f32>` | A setter that takes the value itself |
///
/// Each field's type must be an [`OptionValue`](crate::options::OptionValue).
///
/// ```
/// use engrave_core::options::{Options, WHOLE, NUMBER};
///
/// engrave_core::options! {
///     /// How a wave is drawn.
///     pub struct WaveOptions;
///
///     /// From trough to crest.
///     height, with_height: f32 = 2.0, "2";
///     accepts NUMBER, from 0 to 9;
///
///     /// How many crests it has. Left alone, it has as many as fit.
///     crests, with_crests(u32): Option<u32> = None, "auto";
///     accepts WHOLE, from 1 to 40, or "auto";
/// }
///
/// let mut options = WaveOptions::DEFAULT;
/// let error = options.set("height", "12").unwrap_err();
/// assert_eq!(error.to_string(), "height must be a number from 0 to 9");
/// assert_eq!("height=3.50".parse::<WaveOptions>().unwrap().to_string(), "height=3.5");
/// ```
#[macro_export]
macro_rules! options {
    (
        $(#[$meta:meta])* pub struct $options:ident;
        $(
            $(#[doc = $help:literal])+
            $name:ident $(as $spelling:literal)?, $with:ident $(($plain:ty))?: $type:ty = $default:expr, $text:literal;
            accepts $parser:expr
                $(, from $least:literal to $most:literal $($unit:ident)?)?
                $(, such as $example:literal)?
                $(, or $unset:literal)?;
        )+
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $options {
            $($(#[doc = $help])+ pub $name: $type,)+
        }

        impl $options {
            /// Every option at its default.
            pub const DEFAULT: Self = Self { $($name: $default,)+ };

            $(
                #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
                #[must_use]
                pub const fn $with(mut self, $name: $crate::first!($(($plain))? ($type))) -> Self {
                    self.$name = $crate::first!($((Some::<$plain>($name)))? ($name));
                    self
                }
            )+
        }

        impl Default for $options {
            fn default() -> Self {
                Self::DEFAULT
            }
        }

        const _: () = {
            use $crate::options::{ListError, OptionError, OptionValue, Options, Spec};

            #[allow(non_camel_case_types, reason = "the variants are the options' own names")]
            enum Row { $($name,)+ }

            fn is_valid(options: &$options, row: usize) -> bool {
                $(row == Row::$name as usize && {
                    const RANGE: Option<[f32; 2]> = $options::TABLE[Row::$name as usize].accepts.range;
                    let value = $crate::first!($(({ let _ = $unset; options.$name }))? (Some(options.$name)));
                    value.is_none_or(|value| $parser.is_valid(value, RANGE))
                })||+
            }

            fn check(row: usize, valid: bool) -> Result<(), OptionError> {
                if valid { Ok(()) } else { Err(OptionError::Invalid(&$options::TABLE[row])) }
            }

            impl Options for $options {
                const TABLE: &'static [Spec] = &[$(Spec::new(
                    [$($spelling,)? stringify!($name)][0],
                    $text,
                    $parser.accepts
                        $(.with_range($least as f32, $most as f32, stringify!($($unit)?)))?
                        $(.with_unset($unset))?
                        .with_details(concat!(
                            $(" from ", $least, " to ", $most, $(" ", stringify!($unit),)?)?
                            $(", such as ", $example)?
                        )),
                ),)+];
                const HELP: &'static [&'static str] = &[$(concat!($($help),+).trim_ascii(),)+];

                fn set(&mut self, name: &str, text: &str) -> Result<(), OptionError> {
                    let mut next = *self;
                    let row = Self::TABLE.iter().position(|spec| spec.name == name).ok_or(OptionError::Unknown)?;
                    let mut is_read = false;
                    $(if row == Row::$name as usize {
                        let value = $parser.read(text);
                        $(let value = $crate::options::or_keyword(text, $unset, value);)?
                        is_read = value.map(|value| next.$name = value).is_some();
                    })+
                    check(row, is_read && is_valid(&next, row))?;
                    *self = next;
                    Ok(())
                }

                fn get(&self, name: &str) -> Option<&dyn OptionValue> {
                    $(if name == Self::TABLE[Row::$name as usize].name && self.$name != Self::DEFAULT.$name {
                        return Some(&self.$name);
                    })+
                    None
                }

                fn validate(&self) -> Result<(), OptionError> {
                    (0..Self::TABLE.len()).try_for_each(|row| check(row, is_valid(self, row)))
                }
            }

            impl ::core::fmt::Display for $options {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    $crate::options::write_list(self, f)
                }
            }

            impl ::core::str::FromStr for $options {
                type Err = ListError;

                fn from_str(text: &str) -> Result<Self, ListError> {
                    $crate::options::read_list(text)
                }
            }
        };
    };
}

/// The first of some groups in brackets.
#[doc(hidden)]
#[macro_export]
macro_rules! first {
    (($($first:tt)*) $($rest:tt)*) => { $($first)* };
}
