//! Storing values with `serde`, as the text that their parsers read.
//!
//! A format that people edit may also give a number, a boolean or a list in place of that text.

use core::fmt::{self, Display, Write};
use core::marker::PhantomData;
use core::str::FromStr;

pub use serde;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serialize, Serializer};

use super::list::ValueText;
use super::{ListError, Options};

/// Implements `Serialize` and `Deserialize` for some [`Options`], as a map from names to text.
#[macro_export]
macro_rules! serde_as_map {
    ($($type:ty),+) => { $($crate::serde_with!($type, serialize_options, deserialize_options);)+ };
}

/// Implements `Serialize` and `Deserialize` for some types, by their `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($($type:ty),+) => { $($crate::serde_with!($type, serialize_text, deserialize_text);)+ };
}

/// Implements `Serialize` and `Deserialize` by two functions of this module.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_with {
    ($type:ty, $serialize:ident, $deserialize:ident) => {
        const _: () = {
            use $crate::options::stored::{self, serde};

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    stored::$serialize(self, out)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    stored::$deserialize(from)
                }
            }
        };
    };
}

serde_as_text!(crate::Colour, crate::Inks, crate::Length, crate::NamedInk);

/// Stores a value as its text.
pub fn serialize_text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

/// Reads a value from its text.
pub fn deserialize_text<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    let mut text = ValueText::new();
    Append(&mut text).deserialize(from)?;
    text.parse().map_err(Error::custom)
}

/// Stores the options that are not at their defaults, as a map from names to text.
pub fn serialize_options<T: Options, S: Serializer>(
    options: &T,
    out: S,
) -> Result<S::Ok, S::Error> {
    struct Text<T>(T);

    impl<T: Display> Serialize for Text<T> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            out.collect_str(&self.0)
        }
    }

    let mut changed = T::TABLE.iter().filter_map(|spec| Some((spec.name, options.get(spec.name)?)));
    let mut map = out.serialize_map(Some(changed.clone().count()))?;
    changed.try_for_each(|(name, value)| map.serialize_entry(name, &Text(value)))?;
    map.end()
}

/// Reads options from a map of names to text. An unknown name, or a value out of its range, is an error.
pub fn deserialize_options<'de, T: Options, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Table<T>(PhantomData<T>);

    impl<'de, T: Options> Visitor<'de> for Table<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a map of options")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<T, M::Error> {
            let mut options = T::default();
            loop {
                let mut name = ValueText::new();
                if map.next_key_seed(Append(&mut name))?.is_none() {
                    return Ok(options);
                }
                let mut value = ValueText::new();
                map.next_value_seed(Append(&mut value))?;
                options
                    .set(&name, &value)
                    .map_err(|cause| Error::custom(ListError::new(&name, Some(cause))))?;
            }
        }
    }

    from.deserialize_map(Table(PhantomData))
}

/// Adds the text of whatever it is given.
struct Append<'a>(&'a mut ValueText);

impl Append<'_> {
    fn add<E: Error>(&mut self, value: impl Display) -> Result<(), E> {
        write!(self.0, "{value}").map_err(|_| E::custom("the text is far too long"))
    }
}

impl<'de> DeserializeSeed<'de> for Append<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(self)
        } else {
            from.deserialize_str(self)
        }
    }
}

macro_rules! visit {
    ($($method:ident: $type:ty),+) => {$(
        fn $method<E: Error>(mut self, value: $type) -> Result<(), E> {
            self.add(value)
        }
    )+};
}

impl<'de> Visitor<'de> for Append<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text, a number, a boolean or a list of numbers")
    }

    visit!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64);

    fn visit_seq<L: SeqAccess<'de>>(mut self, mut list: L) -> Result<(), L::Error> {
        while list.next_element_seed(Append(self.0))?.is_some() {
            self.add(' ')?;
        }
        Ok(())
    }
}
