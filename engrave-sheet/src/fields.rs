//! The values that fill a sheet in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::SheetError;
use crate::error::{closest_match, hint};
use crate::language::{self, Language};
use crate::photo_options;
use crate::serial::Counter;
use crate::syntax::{Key, plain_name};

/// The field that counts up from one copy to the next.
pub(crate) const SERIAL: &str = "serial";
/// The most characters in one value.
const MOST_CHARACTERS: usize = 2000;
/// The fields that name a person, alone or with `-name` after them.
const PERSONS: [&str; 14] = [
    "name",
    "surname",
    "forename",
    "nickname",
    "firstname",
    "lastname",
    "fullname",
    "person",
    "recipient",
    "guest",
    "student",
    "pupil",
    "participant",
    "winner",
];
/// The words that make a field a part of a person's name, when `-name` follows them.
const NAME_PARTS: [&str; 5] = ["full", "first", "last", "given", "family"];

/// A stretch of a key's text.
pub(crate) enum Segment<'a> {
    Plain(&'a str),
    Field(String),
}

/// Splits a key's text at each `{field}`. A doubled brace stands for itself.
pub(crate) fn segments(key: &Key) -> Result<Vec<Segment<'_>>, SheetError> {
    let mut rest = key.text.as_str();
    let mut segments = Vec::new();
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        let name = after
            .split_once('}')
            .filter(|(name, _)| brace == "{" && !name.trim().is_empty() && !name.contains('{'));
        segments.push(Segment::Plain(&rest[..at]));
        let (segment, left) = match (after.strip_prefix(brace), name) {
            (Some(left), _) => (Segment::Plain(brace), left),
            (_, Some((name, left))) => (Segment::Field(plain_name(name)), left),
            _ => {
                let advice = format!("write {brace}{brace} for the brace itself");
                return Err(key.error(format!("{}: a {brace} has no partner: {advice}", key.name)));
            }
        };
        segments.push(segment);
        rest = left;
    }
    segments.push(Segment::Plain(rest));
    Ok(segments)
}

/// The names of the fields in a key's text.
pub(crate) fn mentioned(key: &Key) -> impl Iterator<Item = String> {
    segments(key).unwrap_or_default().into_iter().filter_map(|segment| match segment {
        Segment::Field(name) => Some(name),
        Segment::Plain(_) => None,
    })
}

/// Some text that is no part of the sheet file, as a key.
fn loose_key(text: &str) -> Key {
    Key { spelling: text.into(), name: text.into(), text: text.into(), line: 0 }
}

fn too_long(name: &str) -> String {
    format!("{name} is over the limit of {MOST_CHARACTERS} characters")
}

fn names_a_person(field: &str) -> bool {
    match field.strip_suffix("-name") {
        Some(whose) => PERSONS.contains(&whose) || NAME_PARTS.contains(&whose),
        None => PERSONS.contains(&field),
    }
}

/// Where a field's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// The sheet's default, if it gives one.
    Sheet,
    /// A sample of a person's name, which the sheet gives and each row of a table must replace.
    Sample,
    /// The user.
    Given,
    /// A column that a table must have, since the sheet has no such field.
    Column,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Field {
    name: String,
    value: Option<String>,
    origin: Origin,
    /// Where the value starts from, if it is a path.
    folder: PathBuf,
    /// Whether it sets one of the photo's options or the language, and is not the sheet's own.
    is_option: bool,
}

/// The fields of one copy of a sheet. Names match in any case, and with spaces, hyphens or underscores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields {
    all: Vec<Field>,
    /// The fields that each row of a table makes from others, each with its pattern, in the order that they are made.
    patterns: Vec<(String, Key)>,
}

impl Fields {
    /// The fields that have `defaults`, then the serial number, and then any other field that the `keys` use.
    pub(crate) fn new<'a>(
        defaults: &[Key],
        keys: impl Iterator<Item = &'a Key>,
        folder: &Path,
    ) -> Self {
        let used: Vec<_> = keys.flat_map(mentioned).collect();
        let field = |name: &str, value: Option<&str>| {
            let is_sample = names_a_person(name)
                && value.is_some_and(|value| !value.trim().is_empty())
                && used.iter().any(|own| own == name);
            let origin = if is_sample { Origin::Sample } else { Origin::Sheet };
            Field {
                name: name.into(),
                value: value.map(Into::into),
                origin,
                folder: folder.into(),
                is_option: false,
            }
        };
        let mut names = BTreeSet::new();
        let all = defaults
            .iter()
            .map(|key| field(&key.name, Some(&key.text)))
            .chain([field(SERIAL, Some("000001"))])
            .chain(used.iter().map(|name| field(name, None)))
            .filter(|field| names.insert(field.name.clone()));
        Self { all: all.collect(), patterns: Vec::new() }
    }

    /// Adds a field for the language and for each of the photo's options, unless the sheet has its own field of that name.
    pub(crate) fn with_options(mut self, options: &[(&str, String)]) -> Self {
        let of_photo = options.iter().map(|option| photo_options::field_of(option.0));
        for name in of_photo.chain([language::FIELD.into()]) {
            if !self.has(&name) {
                let folder = PathBuf::new();
                self.all.push(Field {
                    name,
                    value: None,
                    origin: Origin::Sheet,
                    folder,
                    is_option: true,
                });
            }
        }
        self
    }

    /// The value that one of the photo's options has been given, if any.
    pub(crate) fn photo_option(&self, option: &str) -> Option<&str> {
        let field = self.field(&photo_options::field_of(option)).filter(|field| field.is_option)?;
        field.value.as_deref().filter(|value| !value.trim().is_empty())
    }

    /// The field that a [plain](plain_name) name stands for. The name of an option, such as `zoom` or `language`, stands for its
    /// field, unless the sheet has a field of that very name.
    pub(crate) fn resolve(&self, name: &str) -> Option<&str> {
        let in_full =
            if name == "language" { language::FIELD.into() } else { photo_options::field_of(name) };
        let of_option = || {
            self.field(&in_full).filter(|field| field.is_option || field.name == language::FIELD)
        };
        self.field(name).or_else(of_option).map(|field| field.name.as_str())
    }

    /// The name of each field, but for the language and [the photo's options](crate::PHOTO_OPTIONS).
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.all.iter().filter(|field| !field.is_option).map(|field| field.name.as_str())
    }

    /// The value of a field, if it has any.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.field(&plain_name(name))?.value.as_deref()
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.all.iter().find(|field| field.name == name)
    }

    /// Gives a field a value. If the value is a path, it starts from the current folder.
    ///
    /// Each of [the photo's options](crate::PHOTO_OPTIONS) is a field too, as `zoom` or as `photo-zoom`. So is
    /// the language of the text, as `language` or as `text-language`.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SheetError> {
        self.set_from(Path::new(""), name, value)
    }

    fn set_from(&mut self, folder: &Path, name: &str, value: &str) -> Result<(), SheetError> {
        let index = self.index_of(name)?;
        let field = &mut self.all[index];
        if value.chars().count() > MOST_CHARACTERS {
            return Err(SheetError::new(too_long(&field.name)));
        }
        if field.name == language::FIELD {
            Language::parse(value)?;
        } else if field.is_option {
            photo_options::check(&field.name, value)?;
        }
        field.value = Some(value.replace("\r\n", "\n"));
        field.origin = Origin::Given;
        field.folder = folder.into();
        Ok(())
    }

    fn index_of(&self, name: &str) -> Result<usize, SheetError> {
        let name = plain_name(name);
        let resolved = self.resolve(&name);
        self.all.iter().position(|field| Some(field.name.as_str()) == resolved).ok_or_else(|| {
            let hint = hint(&name, self.names());
            SheetError::new(format!("the sheet has no field {name:?}: {hint}"))
        })
    }

    /// Gives a field a pattern for the rows of a [`Table`](crate::Table). The pattern may name columns and other fields,
    /// as `{First name} {Last name}` does, and each row fills it in. A pattern that names none is simply [`set`](Self::set).
    pub fn set_pattern(&mut self, name: &str, pattern: &str) -> Result<(), SheetError> {
        let name = self.all[self.index_of(name)?].name.clone();
        let key = loose_key(pattern);
        self.want_columns(pattern)?;
        if mentioned(&key).next().is_none() {
            return self.set(&name, &self.fill(pattern, str::to_owned)?);
        }
        self.patterns.push((name, key));
        Ok(())
    }

    /// Makes a field of each `{column}` in some text, such as a file's name, so that a [`Table`](crate::Table) fills it.
    pub fn want_columns(&mut self, text: &str) -> Result<(), SheetError> {
        let key = loose_key(text);
        segments(&key).map_err(|error| SheetError::new(error.cause))?;
        for name in mentioned(&key) {
            if !self.has(&name) {
                let value = Some(String::new());
                let folder = PathBuf::new();
                self.all.push(Field {
                    name,
                    value,
                    origin: Origin::Column,
                    folder,
                    is_option: false,
                });
            }
        }
        Ok(())
    }

    /// Whether there is a field of this name, which is [plain](plain_name).
    pub(crate) fn has(&self, name: &str) -> bool {
        self.field(name).is_some()
    }

    pub(crate) fn has_pattern(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.0 == name)
    }

    /// The columns that a table must have.
    pub(crate) fn wanted_columns(&self) -> impl Iterator<Item = &str> {
        let columns = self.all.iter().filter(|field| field.origin == Origin::Column);
        columns.map(|field| field.name.as_str())
    }

    /// Each field that still has the sheet's sample of a person's name, with that sample.
    pub(crate) fn samples(&self) -> impl Iterator<Item = (&str, &str)> {
        let samples = self.all.iter().filter(|field| field.origin == Origin::Sample);
        samples.filter_map(|field| Some((field.name.as_str(), field.value.as_deref()?)))
    }

    /// The fields of a table's row, which is so many `copies` after the first. Each of its `cells` is a field's name
    /// and its value. A value that is a path starts from `folder`.
    pub(crate) fn for_row<'a>(
        &self,
        copies: usize,
        cells: impl Iterator<Item = (&'a str, &'a str)> + Clone,
        folder: &Path,
    ) -> Result<Self, SheetError> {
        if !self.has_pattern(SERIAL) && cells.clone().all(|(name, _)| name != SERIAL) {
            self.check_serial(copies + 1)?;
        }
        let mut row = self.later(copies);
        for (name, value) in cells {
            row.set_from(folder, name, value)?;
        }
        for (name, pattern) in std::mem::take(&mut row.patterns) {
            row.apply_pattern(&name, &pattern)?;
        }
        if let Some((name, sample)) = row.samples().next() {
            let cause =
                format!("{name} is empty, so its sheet would be for {sample:?}: fill it in");
            let setting = Some(format!("{name}=…"));
            return Err(SheetError { setting, ..SheetError::new(cause) });
        }
        Ok(row)
    }

    /// Gives a field its pattern's value. If every field in the pattern is empty, it acts as an empty cell does.
    fn apply_pattern(&mut self, name: &str, pattern: &Key) -> Result<(), SheetError> {
        let mut known = self.clone();
        let is_unset = |field: &&mut Field| field.value.is_none() || field.origin == Origin::Sample;
        for field in known.all.iter_mut().filter(is_unset) {
            field.value = Some(String::new());
        }
        if mentioned(pattern).all(|name| known.get(&name).is_none_or(str::is_empty)) {
            return Ok(());
        }
        let (text, folder) = known.fill_key(pattern, &str::to_owned)?;
        // A middle name that is missing leaves no gap.
        let words: Vec<_> = text.split(' ').filter(|word| !word.is_empty()).collect();
        self.set_from(folder.unwrap_or(Path::new("")), name, &words.join(" "))
    }

    /// The fields of so many copies, each with the next serial number. Fails if the serial has no number to count
    /// with, or would pass the size of the edition that it states.
    pub fn copies(&self, count: usize) -> Result<Vec<Self>, SheetError> {
        self.check_serial(count)?;
        Ok((0..count).map(|copy| self.later(copy)).collect())
    }

    fn check_serial(&self, count: usize) -> Result<(), SheetError> {
        let serial = self.get(SERIAL).unwrap_or_default();
        if count < 2 || serial.trim().is_empty() {
            return Ok(());
        }
        let fault = match Counter::find(serial) {
            None => "has no number to count up: give it one, or leave it empty",
            Some(counter) if !counter.reaches(count - 1) => {
                "would count past the size of its edition"
            }
            Some(_) => return Ok(()),
        };
        Err(SheetError::new(format!("the serial {serial:?} {fault}")))
    }

    /// These fields, so many copies later. The last number in `serial` counts up, and keeps its leading zeros. In
    /// `007/100` or `7 of 100`, the last is the size of the edition, and the one before it counts.
    #[must_use]
    pub fn later(&self, copies: usize) -> Self {
        let mut later = self.clone();
        let field = later.all.iter_mut().find(|field| field.name == SERIAL);
        if let Some(serial) = field.and_then(|field| field.value.as_mut())
            && let Some(counter) = Counter::find(serial)
        {
            *serial = counter.advance(serial, copies);
        }
        later
    }

    /// Some text with each `{field}` filled in, with each value passed through `tidy` first.
    pub fn fill(&self, text: &str, tidy: impl Fn(&str) -> String) -> Result<String, SheetError> {
        self.fill_key(&loose_key(text), &tidy)
            .map(|filled| filled.0)
            .map_err(|error| SheetError { line: None, ..error })
    }

    /// A key's text with its fields filled in, and with any `{serial}` in their values. If the text starts with a field, it also gives that field's folder.
    pub(crate) fn fill_key(
        &self,
        key: &Key,
        tidy: &dyn Fn(&str) -> String,
    ) -> Result<(String, Option<&Path>), SheetError> {
        let mut text = String::new();
        let mut start = None;
        for segment in segments(key)? {
            match segment {
                Segment::Plain(plain) => text += plain,
                Segment::Field(name) => {
                    let Some(Field { value: Some(value), folder, .. }) = self.field(&name) else {
                        return Err(self.unset_error(key, &name));
                    };
                    start = start.or(text.is_empty().then_some(folder.as_path()));
                    let serial = self.get(SERIAL).filter(|_| name != SERIAL);
                    text += &tidy(
                        &serial.map_or(value.clone(), |serial| value.replace("{serial}", serial)),
                    );
                }
            }
            if text.len() > 4 * MOST_CHARACTERS || text.chars().count() > MOST_CHARACTERS {
                return Err(key.error(too_long(&key.name)));
            }
        }
        Ok((text, start))
    }

    /// The error for a key that uses a field with no value.
    fn unset_error(&self, key: &Key, name: &str) -> SheetError {
        let others = self.names().filter(|other| self.get(other).is_some());
        let advice =
            closest_match(name, others).map(|other| format!(": did you mean {{{other}}}?"));
        let advice = advice.unwrap_or_default();
        key.error(format!("{}: the field {{{name}}} has no value{advice}", key.name))
    }
}
