//! A whole set of options as one line of text: `cut=rows ramp=" .:#"`.

use core::fmt::{self, Write};

use super::{OptionError, Options};

/// The text of one value. The longest that any table takes is under 400 bytes.
pub(super) type ValueText = heapless::String<1024>;

/// Why a list of options could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListError {
    /// As much of the option's name as fits.
    name: heapless::String<32>,
    cause: Option<OptionError>,
}

impl ListError {
    pub(super) fn new(name: &str, cause: Option<OptionError>) -> Self {
        let mut kept = heapless::String::new();
        name.chars().try_for_each(|character| kept.push(character)).ok();
        Self { name: kept, cause }
    }

    /// The name of the option at fault.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What was wrong with it; or `None`, if its value had no closing quote or was over a kilobyte long.
    pub fn cause(&self) -> Option<OptionError> {
        self.cause
    }
}

impl fmt::Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            Some(OptionError::Unknown) => write!(f, "there is no option called {:?}", self.name()),
            Some(cause) => cause.fmt(f),
            None => {
                write!(f, "the value of {} has no closing quote, or is far too long", self.name)
            }
        }
    }
}

impl core::error::Error for ListError {}

/// Writes `name=value` for each option that is not at its default, in quotes if it needs them.
pub fn write_list<T: Options>(options: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let changed = T::TABLE.iter().filter_map(|spec| Some((spec.name, options.get(spec.name)?)));
    for (index, (name, value)) in changed.enumerate() {
        let mut text = ValueText::new();
        write!(text, "{value}")?;
        write!(f, "{}{name}=", if index > 0 { " " } else { "" })?;
        if !text.is_empty()
            && !text.contains(|c: char| c.is_whitespace() || matches!(c, '"' | '\''))
        {
            f.write_str(&text)?;
            continue;
        }
        f.write_char('"')?;
        for character in text.chars() {
            write!(f, "{}{character}", if matches!(character, '"' | '\\') { "\\" } else { "" })?;
        }
        f.write_char('"')?;
    }
    Ok(())
}

/// Reads options that are set apart by spaces. A name alone has an empty value, as a switch does in HTML.
pub fn read_list<T: Options>(text: &str) -> Result<T, ListError> {
    let mut options = T::default();
    read_pairs(text, |name, value| options.set(name, value)).map(|()| options)
}

/// Calls `set` with each name and value of a list such as `cut=rows vignette`, whose options may belong to several tables.
pub fn read_pairs(
    text: &str,
    mut set: impl FnMut(&str, &str) -> Result<(), OptionError>,
) -> Result<(), ListError> {
    let mut rest = text.trim_start_matches('\u{feff}').trim();
    while !rest.is_empty() {
        let (name, after) =
            rest.split_at(rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len()));
        let mut value = ValueText::new();
        rest = match after.trim_start().strip_prefix('=') {
            Some(text) => {
                read_value(text.trim_start(), &mut value).ok_or(ListError::new(name, None))?
            }
            None => after,
        }
        .trim_start();
        set(name, &value).map_err(|cause| ListError::new(name, Some(cause)))?;
    }
    Ok(())
}

/// Reads a word, or text in either kind of quotes, in which a backslash escapes. Returns what follows.
fn read_value<'a>(text: &'a str, value: &mut ValueText) -> Option<&'a str> {
    let mut characters = text.chars();
    let Some(quote @ ('"' | '\'')) = characters.next() else {
        let (word, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        return value.push_str(word).ok().map(|()| rest);
    };
    loop {
        match characters.next()? {
            character if character == quote => return Some(characters.as_str()),
            '\\' => value.push(characters.next()?).ok()?,
            character => value.push(character).ok()?,
        }
    }
}
