//! Faults in the text files that users write: profiles, tables of tones, and the TOML of sheets.

use std::{error, fmt};

/// The quotes that a word processor or a phone puts in place of straight ones.
pub(crate) const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

/// Why a machine's profile or a table of tones could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProfileError {
    /// The line at fault, counted from 1, if any one is.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl ProfileError {
    /// A fault that is on no line, or whose line is not known yet.
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    /// Sets the line.
    pub(crate) fn on(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl error::Error for ProfileError {}

/// A TOML parser's `message` about a `line`, with the line's key and advice on the usual slips.
///
/// ```
/// let message = engrave_io::explain_toml_error("base = “grbl-z”", "must be quoted");
/// assert_eq!(message, "base: must be quoted: use straight quotes");
/// ```
pub fn explain_toml_error(line: &str, message: &str) -> String {
    let (key, value) = match line.split_once('=') {
        Some((key, value)) => (format!("{}: ", key.trim()), value.trim()),
        None => (String::new(), line.trim()),
    };
    let parts = value.trim_matches(['[', ']', ',', ' ']);
    let has_curly_quotes = parts.starts_with(CURLY_QUOTES) || parts.ends_with(CURLY_QUOTES);
    let advice = match value.chars().next() {
        _ if has_curly_quotes => ": use straight quotes",
        Some('"') if value.contains('\\') => ": write a path with / or in 'single quotes'",
        Some('#' | '{' | '0'..='9') if !key.is_empty() => {
            ": put a colour, a field, or a number with a unit in quotes"
        }
        _ => "",
    };
    format!("{key}{message}{advice}")
}
