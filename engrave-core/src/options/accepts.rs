//! What an option accepts, as data.

use core::fmt;

use crate::Unit;

/// The words of a switch.
pub(super) const SWITCH_WORDS: &[&str] = &["true", "false"];

/// The kind of value that an option takes, besides its [words](Accepts::all_words).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// Nothing but its words.
    Choice,
    /// A whole number.
    Whole,
    /// A whole number that picks one of many results, which have no order.
    Seed,
    /// A number.
    Number,
    /// A number of degrees, with or without `deg`.
    Angle,
    /// A [`Length`](crate::Length), with or without its unit.
    Length,
    /// A [`Colour`](crate::Colour), or an ink.
    Colour,
    /// Several numbers.
    List,
    /// Two numbers, or words such as `top left`.
    Position,
    /// Text that only the option's own parser can judge.
    Text,
}

/// What an option accepts. Controls, and types for other languages, are made from this.
///
/// It is displayed in words that can follow "must be".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accepts {
    /// The kind of its values.
    pub kind: ValueKind,
    /// The words that it takes as values.
    pub words: &'static [&'static str],
    /// The word that leaves it with no value, such as `auto` or `none`.
    pub unset: Option<&'static str>,
    /// The least and the greatest value. A length's are in CSS pixels.
    pub range: Option<[f32; 2]>,
    /// The step of a slider. With none, the range is too wide for a slider.
    pub step: Option<f32>,
    /// Its values in English, and then their range and an example. Either may be empty.
    description: [&'static str; 2],
}

// No table has a range or a step that is NaN.
impl Eq for Accepts {}

impl Accepts {
    /// Values of a kind, which `description` puts in words that can follow "must be".
    pub const fn new(kind: ValueKind, description: &'static str) -> Self {
        Self {
            kind,
            words: &[],
            unset: None,
            range: None,
            step: None,
            description: [description, ""],
        }
    }

    /// One of some words, and nothing else.
    pub const fn choice(words: &'static [&'static str]) -> Self {
        Self::new(ValueKind::Choice, "").with_words(words)
    }

    /// Sets the [`words`](Self::words).
    #[must_use]
    pub const fn with_words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    /// Sets the word for [no value](Self::unset).
    #[must_use]
    pub const fn with_unset(self, word: &'static str) -> Self {
        Self { unset: Some(word), ..self }
    }

    /// Sets the [`step`](Self::step).
    #[must_use]
    pub const fn with_step(self, step: f32) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Sets the range, in the unit `mm`, `px` or none. It is for [`options!`](crate::options!).
    #[doc(hidden)]
    #[must_use]
    pub const fn with_range(self, least: f32, most: f32, unit: &str) -> Self {
        let scale = match unit.as_bytes() {
            b"mm" => Unit::Millimetre.pixels(),
            b"px" | b"" => 1.0,
            _ => panic!("a range is in mm or px"),
        };
        Self { range: Some([least * scale, most * scale]), ..self }
    }

    /// Ends the description with the text of a row's range and example. It is for [`options!`](crate::options!).
    #[doc(hidden)]
    #[must_use]
    pub const fn with_details(self, details: &'static str) -> Self {
        Self { description: [self.description[0], details], ..self }
    }

    /// Its [`words`](Self::words), and then the one for [no value](Self::unset).
    pub fn all_words(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.words.iter().copied().chain(self.unset)
    }

    /// Whether it takes `true` and `false`. Given no value at all, it is then `true`.
    pub fn is_switch(&self) -> bool {
        self.words == SWITCH_WORDS
    }
}

impl fmt::Display for Accepts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description.iter().try_for_each(|part| f.write_str(part))?;
        let count = self.words.len() + usize::from(self.unset.is_some());
        for (index, word) in self.all_words().enumerate() {
            f.write_str(match index {
                0 if self.description[0].is_empty() => "",
                0 => "; or ",
                _ if index + 1 == count => " or ",
                _ => ", ",
            })?;
            f.write_str(word)?;
        }
        Ok(())
    }
}

/// The words of a table that [`choose`](super::choose) reads.
pub const fn choice_words<T, const N: usize>(
    choices: &[(&'static str, T); N],
) -> [&'static str; N] {
    let mut words = [""; N];
    let mut index = 0;
    while index < N {
        words[index] = choices[index].0;
        index += 1;
    }
    words
}
