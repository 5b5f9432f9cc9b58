//! The values that fill a sheet in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::SheetError;
use crate::error::hint;
use crate::syntax::{Key, plain_name};

/// The field that counts up from one copy to the next.
pub(crate) const SERIAL: &str = "serial";
/// The most characters in one value.
const MOST_CHARACTERS: usize = 2000;

/// A stretch of a key's text.
pub(crate) enum Piece<'a> {
    Plain(&'a str),
    Field(String),
}

/// Parts a key's text at each `{field}`. A doubled brace stands for itself.
pub(crate) fn pieces(key: &Key) -> Result<Vec<Piece<'_>>, SheetError> {
    let (mut rest, mut pieces) = (key.text.as_str(), Vec::new());
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        let name = after
            .split_once('}')
            .filter(|(name, _)| brace == "{" && !name.trim().is_empty() && !name.contains('{'));
        pieces.push(Piece::Plain(&rest[..at]));
        let (piece, left) = match (after.strip_prefix(brace), name) {
            (Some(left), _) => (Piece::Plain(brace), left),
            (_, Some((name, left))) => (Piece::Field(plain_name(name)), left),
            _ => {
                return Err(SheetError::at(
                    key.line,
                    format!(
                        "{}: a {brace} has no partner: write {brace}{brace} for the brace itself",
                        key.name
                    ),
                ));
            }
        };
        pieces.push(piece);
        rest = left;
    }
    pieces.push(Piece::Plain(rest));
    Ok(pieces)
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    name: String,
    value: Option<String>,
    /// Where the value starts from, if it is a path.
    folder: PathBuf,
}

/// The fields of one copy of a sheet. Names match in any case, and with spaces, hyphens or underscores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields(Vec<Field>);

impl Fields {
    /// Those that have `defaults`, the serial number, and then the others that some `keys` use.
    pub(crate) fn new<'a>(
        defaults: &[Key],
        keys: impl Iterator<Item = &'a Key>,
        folder: &Path,
    ) -> Self {
        let used =
            keys.flat_map(|key| pieces(key).unwrap_or_default()).filter_map(|piece| match piece {
                Piece::Field(name) => Some((name, None)),
                Piece::Plain(_) => None,
            });
        let (mut names, serial) = (BTreeSet::new(), (SERIAL.into(), Some("000001".into())));
        let all = defaults
            .iter()
            .map(|key| (key.name.clone(), Some(key.text.clone())))
            .chain([serial])
            .chain(used);
        Self(
            all.filter(|(name, _)| names.insert(name.clone()))
                .map(|(name, value)| Field { name, value, folder: folder.into() })
                .collect(),
        )
    }

    /// The name of each.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|field| field.name.as_str())
    }

    /// The value of one, if it has any.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.field(&plain_name(name))?.value.as_deref()
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.0.iter().find(|field| field.name == name)
    }

    /// Gives one a value. As a path, that starts from the current folder.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SheetError> {
        self.set_from(Path::new(""), name, value)
    }

    pub(crate) fn set_from(
        &mut self,
        folder: &Path,
        name: &str,
        value: &str,
    ) -> Result<(), SheetError> {
        let name = plain_name(name);
        let Some(index) = self.names().position(|own| own == name) else {
            return Err(SheetError::new(format!(
                "the sheet has no field {name:?}: {}",
                hint(&name, self.names())
            )));
        };
        if value.chars().count() > MOST_CHARACTERS {
            return Err(SheetError::new(format!(
                "{name} is over the limit of {MOST_CHARACTERS} characters"
            )));
        }
        self.0[index] =
            Field { name, value: Some(value.replace("\r\n", "\n")), folder: folder.into() };
        Ok(())
    }

    /// The same, so many copies later. The last number in `serial` counts up, and keeps its leading zeros.
    #[must_use]
    pub fn later(&self, copies: usize) -> Self {
        let mut later = self.clone();
        for serial in later
            .0
            .iter_mut()
            .filter(|field| field.name == SERIAL)
            .filter_map(|field| field.value.as_mut())
        {
            let end = serial
                .rfind(|character: char| character.is_ascii_digit())
                .map_or(0, |last| last + 1);
            // So many digits always fit in the sum.
            let start = serial[..end]
                .trim_end_matches(|character: char| character.is_ascii_digit())
                .len()
                .max(end.saturating_sub(30));
            if let Ok(first) = serial[start..end].parse::<u128>() {
                serial.replace_range(
                    start..end,
                    &format!("{:01$}", first + copies as u128, end - start),
                );
            }
        }
        later
    }

    /// Some text with each `{field}` filled in, after `tidy` has had that field's value.
    pub fn fill(&self, text: &str, tidy: impl Fn(&str) -> String) -> Result<String, SheetError> {
        let key = Key { spelling: text.into(), name: text.into(), text: text.into(), line: 0 };
        self.fill_key(&key, &tidy)
            .map(|filled| filled.0)
            .map_err(|error| SheetError { line: None, ..error })
    }

    /// A key's text, filled in; and, if it starts with a field, the folder that goes with that.
    pub(crate) fn fill_key(
        &self,
        key: &Key,
        tidy: &dyn Fn(&str) -> String,
    ) -> Result<(String, Option<&Path>), SheetError> {
        let (mut text, mut start) = (String::new(), None);
        for piece in pieces(key)? {
            match piece {
                Piece::Plain(plain) => text += plain,
                Piece::Field(name) => {
                    let Some(Field { value: Some(value), folder, .. }) = self.field(&name) else {
                        let others = self
                            .0
                            .iter()
                            .filter(|field| field.value.is_some())
                            .map(|field| field.name.as_str());
                        let advice = crate::error::meant(&name, others)
                            .map_or(String::new(), |other| format!(": did you mean {{{other}}}?"));
                        return Err(SheetError::at(
                            key.line,
                            format!("{}: the field {{{name}}} has no value{advice}", key.name),
                        ));
                    };
                    start = start.or(text.is_empty().then_some(folder.as_path()));
                    text += &tidy(value);
                }
            }
            if text.len() > 4 * MOST_CHARACTERS || text.chars().count() > MOST_CHARACTERS {
                return Err(SheetError::at(
                    key.line,
                    format!("{} is over the limit of {MOST_CHARACTERS} characters", key.name),
                ));
            }
        }
        Ok((text, start))
    }
}
