//! One item's keys, once its fields are filled in.

use std::fmt::Display;
use std::path::PathBuf;

use engrave_core::options::{OptionError, Options, ValueKind, number};

use crate::error::closest_match;
use crate::items::when;
use crate::sheet::Entry;
use crate::syntax::Key;
use crate::{Fields, PHOTO_OPTIONS, Sheet, SheetError, language};

/// One item's keys, with their fields filled in. Two copies whose settings for an item are equal share that item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ItemSettings {
    line: usize,
    /// Each key, with the folder that its value starts from if that is a path.
    keys: Vec<(Key, PathBuf)>,
    /// The photo's options that fields have set, in place of the sheet's own keys.
    overridden: Vec<&'static str>,
    /// Whether the item is on its copy. If not, it has no keys.
    pub(crate) is_shown: bool,
}

impl ItemSettings {
    pub(crate) fn new(sheet: &Sheet, entry: &Entry, fields: &Fields) -> Result<Self, SheetError> {
        let filled = |key: &Key| {
            let (text, folder) = fields.fill_key(key, &str::to_owned)?;
            Ok((Key { text, ..key.clone() }, folder.unwrap_or(&sheet.folder).to_owned()))
        };
        let mut keys: Vec<_> = entry.keys.iter().map(filled).collect::<Result<_, SheetError>>()?;
        let edge = sheet.edge(fields)?;
        let mut is_shown = true;
        for (key, _) in keys.extract_if(.., |(key, _)| when::KEYS.contains(&key.name.as_str())) {
            is_shown &= when::allows(entry, &key, edge)?;
        }
        let mut overridden = Vec::new();
        if !is_shown {
            return Ok(Self { line: entry.line, keys: Vec::new(), overridden, is_shown });
        }
        let added = |name: &str, text: &str| {
            (
                Key {
                    spelling: name.into(),
                    name: name.into(),
                    text: text.into(),
                    line: entry.line,
                },
                PathBuf::new(),
            )
        };
        let has_language = keys.iter().any(|(key, _)| key.name == "language");
        if !has_language && entry.kind.keys().any(|name| name == "language") {
            keys.extend(fields.get(language::FIELD).map(|tag| added("language", tag)));
        }
        for name in PHOTO_OPTIONS {
            if let Some(text) = fields.photo_option(name).filter(|_| entry.shows_photo()) {
                keys.retain(|(own, _)| own.name != name);
                keys.push(added(name, text));
                overridden.push(name);
            }
        }
        Ok(Self { line: entry.line, keys, overridden, is_shown })
    }

    /// Whether a field has set one of the photo's options, in place of the sheet's own key.
    pub(crate) fn is_overridden(&self, option: &str) -> bool {
        self.overridden.contains(&option)
    }

    /// The item's line in the sheet's file.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().map(|(key, _)| key).find(|key| key.name == name)
    }

    /// A key that the item cannot do without.
    pub(crate) fn needed(&self, name: &str) -> Result<&Key, SheetError> {
        self.key(name)
            .ok_or_else(|| SheetError::at(self.line, format!("the item needs the key {name:?}")))
    }

    /// The file that a key names, unless it is missing or empty.
    pub(crate) fn path(&self, name: &str) -> Option<PathBuf> {
        let (key, folder) =
            self.keys.iter().find(|(key, _)| key.name == name && !key.text.trim().is_empty())?;
        Some(folder.join(key.text.trim().replace('\\', "/")))
    }

    /// An error at a key's line; or at the item's, if that key is left alone.
    pub(crate) fn fault(&self, name: &str, cause: impl Display) -> SheetError {
        SheetError::at(self.key(name).map_or(self.line, |key| key.line), format!("{name}: {cause}"))
    }

    /// Parses the keys that belong to one table of options.
    pub(crate) fn options<T: Options>(&self) -> Result<T, SheetError> {
        let mut options = T::default();
        for (Key { name, text, line, .. }, _) in &self.keys {
            // In a sheet, a length's bare number is millimetres.
            let is_length = T::TABLE
                .iter()
                .any(|spec| spec.name == name && spec.accepts.kind == ValueKind::Length);
            let unit = if is_length && number(text).is_some() { "mm" } else { "" };
            if let Err(error @ OptionError::Invalid(spec)) =
                options.set(name, &format!("{text}{unit}"))
            {
                let words = spec.accepts.all_words();
                let advice = closest_match(text, words)
                    .map_or(String::new(), |word| format!(": did you mean {word:?}?"));
                return Err(SheetError::at(*line, format!("{error}, and not {text:?}{advice}")));
            }
        }
        Ok(options)
    }
}
