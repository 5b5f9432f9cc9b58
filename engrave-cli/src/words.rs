//! The command line as people type it, put into the form that the parser takes.

use std::ffi::OsString;
use std::path::Path;

use clap::{Arg, Command};
use engrave_core::Length;
use engrave_core::options::{fraction, number, switch};
use engrave_io::{Options, OutputOptions};

use crate::Usage;

/// The units that a flag's value may end in, besides those of a length.
const OTHER_UNITS: [&str; 8] = ["deg", "dpi", "%", "min", "h", "s", "mm/min", "mm/s"];

/// Gives a flag whose value is optional none, unless the next word looks like one, so that
/// `--vignette me.jpg` leaves the photo alone. Refuses a unit that a space has parted from its number.
pub(crate) fn tidy(command: &Command, mut words: Vec<OsString>) -> Result<Vec<OsString>, Usage> {
    let Some(command) = words.get(1).and_then(|name| command.find_subcommand(name)) else {
        return Ok(words);
    };
    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
    for i in 2..end {
        let text = |i: usize| words[..end].get(i).map(|word| word.to_string_lossy().into_owned());
        let word = text(i).unwrap_or_default();
        let Some(flag) = word.strip_prefix("--") else { continue };
        let (name, value, next) = match flag.split_once('=') {
            Some((name, value)) => (name, Some(value.to_owned()), text(i + 1)),
            None => (flag, text(i + 1), text(i + 2)),
        };
        let Some(argument) =
            command.get_arguments().find(|argument| argument.get_long() == Some(name))
        else {
            continue;
        };
        let Some(value) = value.filter(|_| argument.get_action().takes_values()) else { continue };
        if let Some(unit) = next.filter(|next| number(&value).is_some() && is_stray_unit(next)) {
            return Err(Usage(format!(
                "--{name} {value} {unit}: leave out the space, as in --{name} {value}{unit}"
            )));
        }
        if name == flag
            && has_optional_value(argument)
            && fraction(&value).is_none()
            && switch(&value).is_none()
            && !(name == "outline" && OutputOptions::default().set(name, &value).is_ok())
            && !(name == "pdf-x" && is_plain_word(&value))
        {
            words[i].push("=");
        }
    }
    Ok(words)
}

/// Whether a word is neither a flag nor a file's name.
fn is_plain_word(word: &str) -> bool {
    !word.starts_with('-') && !word.contains(['.', '/', '\\'])
}

fn has_optional_value(argument: &Arg) -> bool {
    argument.get_num_args().is_some_and(|values| values.min_values() == 0)
}

/// Whether a word is a unit alone, and not the name of a file.
fn is_stray_unit(word: &str) -> bool {
    let ends_a_length = !word.trim().is_empty() && Length::parse(&format!("1 {word}")).is_some();
    (ends_a_length || OTHER_UNITS.contains(&word)) && !Path::new(word).exists()
}
