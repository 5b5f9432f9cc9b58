//! The key `when`, which leaves an item out.

use engrave_core::options::{choose, number};

use super::ItemJob;
use crate::fields::mentioned;
use crate::syntax::Key;
use crate::{Sheet, SheetError};

/// What a column of ticks may hold, besides a number.
const ANSWERS: [(&str, bool); 11] = [
    ("", false),
    ("false", false),
    ("no", false),
    ("n", false),
    ("off", false),
    ("true", true),
    ("yes", true),
    ("y", true),
    ("on", true),
    ("x", true),
    ("✓", true),
];
/// The only words that leave an item out, if it waits on some wording. An initial such as `N` is wording.
const NO_WORDING: [&str; 4] = ["", "false", "no", "0"];

fn answer(text: &str) -> Option<bool> {
    choose(text, &ANSWERS).or_else(|| number(text).map(|number| number != 0.0))
}

/// Whether an item is on its copy.
pub(super) fn is_shown(job: &ItemJob<'_>) -> Result<bool, SheetError> {
    let Some(key) = job.settings.key("when") else { return Ok(true) };
    let text = key.text.trim();
    if job.entry.waits_on_wording {
        return Ok(!NO_WORDING.iter().any(|word| text.eq_ignore_ascii_case(word)));
    }
    answer(text).ok_or_else(|| {
        let cause =
            format!("{text:?} is neither yes nor no: write one of those, or leave it empty");
        job.settings.fault("when", cause)
    })
}

/// Decides whether each item's `when` is a yes or no, or asks whether there is any wording, as `when = "{name}"` does.
/// It asks for wording if it has several fields. It also does if the sheet uses its one field elsewhere, or gives that
/// field a default that is neither yes nor no.
pub(crate) fn classify(sheet: &mut Sheet) {
    let is_when = |key: &&Key| key.name == "when";
    let mut wording: Vec<_> =
        sheet.keys().filter(|key| !is_when(key)).flat_map(mentioned).collect();
    wording.extend(
        sheet.defaults.iter().filter(|key| answer(&key.text).is_none()).map(|key| key.name.clone()),
    );
    wording.sort();
    for entry in &mut sheet.entries {
        let fields: Vec<_> = entry.keys.iter().filter(is_when).flat_map(mentioned).collect();
        entry.waits_on_wording =
            fields.len() > 1 || fields.iter().any(|field| wording.binary_search(field).is_ok());
    }
}
