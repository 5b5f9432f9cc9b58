//! What can be wrong with a sheet, and the name that was meant.

use std::fmt;

use engrave_io::WriteError;

/// A fault in a sheet, in its table, or in a file that the sheet or the table names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetError {
    /// The line at fault, counted from 1, if any one is.
    pub line: Option<usize>,
    /// The copy at fault, counted from 0, unless the fault is in every copy.
    pub copy: Option<usize>,
    /// What is wrong, with the name of the key or the field.
    pub cause: String,
    /// A field that could be set to mend the fault, as `name=value`.
    pub setting: Option<String>,
}

impl SheetError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { line: None, copy: None, cause: cause.to_string(), setting: None }
    }

    pub(crate) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }
}

impl fmt::Display for SheetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for SheetError {}

/// Why an edition could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EditionError {
    /// A copy could not be cut.
    #[error(transparent)]
    Sheet(#[from] SheetError),
    /// The file could not be written.
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// The known name that `typed` is most likely a slip for, if any is near enough.
pub(crate) fn closest_match<'a>(
    typed: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let slips = known
        .into_iter()
        .map(|name| (strsim::damerau_levenshtein(&typed, &name.to_lowercase()), name));
    slips
        .filter(|(slips, name)| *slips <= (name.len().max(typed.len()) / 3).clamp(1, 3))
        .min()
        .map(|(_, name)| name)
}

/// The end of a message about an unknown name: the one that was meant, or else all that there are.
pub(crate) fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    match (closest_match(typed, known.clone()), known.into_iter().collect::<Vec<_>>().join(", ")) {
        (Some(name), _) => format!("did you mean {name:?}?"),
        (None, all) if all.is_empty() => "there are none".into(),
        (None, all) => format!("there are {all}"),
    }
}
