//! TOML, as keys that know their lines.

use std::borrow::Cow;
use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::SheetError;
use crate::error::hint;

/// A key and its value, as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    /// The key's name, as it was typed.
    pub(crate) spelling: String,
    /// The key's name, as it is matched: see [`plain_name`].
    pub(crate) name: String,
    pub(crate) text: String,
    pub(crate) line: usize,
}

/// A name in small letters, with hyphens for its spaces and underscores.
pub(crate) fn plain_name(name: &str) -> String {
    name.split(|character: char| character.is_whitespace() || character == '_')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
        .to_lowercase()
}

impl Key {
    /// An error at this key's line.
    pub(crate) fn error(&self, cause: impl Display) -> SheetError {
        SheetError::at(self.line, cause)
    }

    /// Refuses the key unless it is `known` in this `part` of the file.
    pub(crate) fn check<'a>(
        &self,
        part: &str,
        known: impl IntoIterator<Item = &'a str> + Clone,
    ) -> Result<(), SheetError> {
        if known.clone().into_iter().any(|name| name == self.name) {
            return Ok(());
        }
        Err(self.error(format!(
            "{part} has no key {:?}: {}",
            self.spelling,
            hint(&self.name, known)
        )))
    }
}

/// Removes what copying TOML from a page may add: a code fence, no-break spaces round a key, and lone carriage returns.
/// Valid TOML is left alone, since its strings may hold such characters.
pub(crate) fn repaired(text: &str) -> Cow<'_, str> {
    if DeTable::parse(text).is_ok() {
        return text.into();
    }
    let mend = |line: &str| {
        let line = if line.starts_with("```") { "" } else { line };
        let (key, value) = line.split_at(line.find('=').map_or(line.len(), |at| at + 1));
        key.replace('\u{a0}', " ") + value.trim_matches('\u{a0}')
    };
    let is_old_mac = !text.contains('\n');
    let lines: Vec<_> = text.split(if is_old_mac { '\r' } else { '\n' }).map(mend).collect();
    lines.join("\n").into()
}

/// The text of a TOML file.
pub(crate) struct TomlFile<'a> {
    text: &'a str,
    /// Where each line ends.
    ends: Vec<usize>,
}

impl<'a> TomlFile<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, ends: text.match_indices('\n').map(|(at, _)| at).collect() }
    }

    pub(crate) fn line<T>(&self, part: &Spanned<T>) -> usize {
        self.line_at(part.span().start)
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.ends.partition_point(|&end| end < offset)
    }

    pub(crate) fn parse(&self) -> Result<DeTable<'a>, SheetError> {
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let number = self.line_at(error.span().unwrap_or_default().start);
            let line = self.text.lines().nth(number - 1).unwrap_or_default();
            SheetError::at(number, engrave_io::explain_toml_error(line, error.message()))
        })
    }

    /// The keys of a table in the order of the file, each with its value. Their text is empty.
    pub(crate) fn entries<'t>(
        &self,
        table: &'t DeTable<'a>,
    ) -> Result<Vec<(Key, &'t Spanned<DeValue<'a>>)>, SheetError> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut names = std::collections::BTreeSet::new();
        let entry = |(key, value): (&Spanned<toml::de::DeString<'a>>, _)| {
            let key = Key {
                spelling: key.get_ref().trim().into(),
                name: plain_name(key.get_ref()),
                text: String::new(),
                line: self.line(key),
            };
            if names.insert(key.name.clone()) {
                Ok((key, value))
            } else {
                Err(SheetError::at(key.line, format!("{} is given twice", key.spelling)))
            }
        };
        entries.into_iter().map(entry).collect()
    }

    /// The keys of the table `[part]`.
    pub(crate) fn keys(
        &self,
        part: &str,
        table: &Spanned<DeValue<'a>>,
    ) -> Result<Vec<Key>, SheetError> {
        let DeValue::Table(entries) = table.get_ref() else {
            let cause = format!("{part} must be a table of keys, under the heading {part}");
            return Err(SheetError::at(self.line(table), cause));
        };
        let entries = self.entries(entries)?.into_iter();
        entries.map(|(key, value)| with_text(key, value.get_ref())).collect()
    }
}

/// A key with its value as text. An array becomes lines if the key is `text`, and words otherwise.
pub(crate) fn with_text(key: Key, value: &DeValue<'_>) -> Result<Key, SheetError> {
    let text = match value {
        DeValue::Array(parts) => parts
            .iter()
            .map(|part| text_of(part.get_ref()))
            .collect::<Option<Vec<_>>>()
            .map(|parts| match key.name.as_str() {
                "text" => parts.join("\n"),
                _ => parts.iter().map(|part| part.replace(' ', "")).collect::<Vec<_>>().join(" "),
            }),
        _ => text_of(value),
    };
    match text {
        Some(text) => Ok(Key { text, ..key }),
        None => Err(key.error(format!("{} must be a number, or text in quotes", key.spelling))),
    }
}

fn text_of(value: &DeValue<'_>) -> Option<String> {
    Some(match value {
        DeValue::String(text) => text.replace("\r\n", "\n"),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string()
        }
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(is_on) => is_on.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => return None,
    })
}
