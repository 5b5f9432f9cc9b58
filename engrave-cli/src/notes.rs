//! What the command tells the user on its way, when it is not an error.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Mutex;

use engrave_io::Note;

/// Prints a note on standard error: only once, however many photos of a batch it is true of.
pub(crate) fn note(text: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if SAID.lock().is_ok_and(|mut said| said.insert(text.to_owned())) {
        crate::progress::say(&format!("note: {text}"));
    }
}

/// A library's note in the command's own words, with the flag that may help. `photo` is the one that was cut, if any.
pub(crate) fn worded(note: &Note, photo: Option<&Path>) -> String {
    let name =
        photo.filter(|_| note.is_about_photo()).map(|photo| format!("{}: ", photo.display()));
    let advice = match note {
        Note::DarkPaperAssumed => ": --paper says which",
        Note::FaintInk => ": --ink and --paper choose others",
        Note::PaperIsStock => ": --print-paper paints it",
        Note::PagesLeftOut => ", and --only-page chooses one",
        Note::NoSubject => ": --guide can mark one",
        Note::UnsureSubject => ": `engrave analyse` shows it, and --background soft erases nothing",
        _ => "",
    };
    format!("{}{}{advice}", name.unwrap_or_default(), note.message("--"))
}

/// The flags that were typed, as opposed to those that have their defaults.
#[derive(Debug)]
pub(crate) struct Given(Vec<String>);

impl Given {
    pub(crate) fn new(matches: &clap::ArgMatches) -> Self {
        let is_typed =
            |id: &&str| matches.value_source(id) == Some(clap::parser::ValueSource::CommandLine);
        let ids = matches.ids().map(clap::Id::as_str);
        Self(ids.filter(is_typed).map(|id| id.replace('_', "-")).collect())
    }

    pub(crate) fn has(&self, flag: &str) -> bool {
        self.0.iter().any(|given| given == flag)
    }

    /// Prints those of a library's notes that matter to the flags that were typed.
    pub(crate) fn tell(&self, notes: &[Note], photo: Option<&Path>) {
        for own in notes.iter().filter(|note| note.matters(|flag| self.has(flag))) {
            note(&worded(own, photo));
        }
    }

    /// Tells the user of each of `flags` that was typed, that it has no effect in this case.
    pub(crate) fn ignore(&self, flags: &[&str], case: &str) {
        for flag in flags.iter().filter(|flag| self.has(flag)) {
            note(&format!("--{flag} has no effect {case}"));
        }
    }
}
