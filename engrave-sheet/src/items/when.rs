//! The keys `when`, `needs`, `unless` and `for-edge`, which leave an item out.

use engrave_core::options::{choose, number};
use engrave_drawing::Edge;

use crate::fields::mentioned;
use crate::sheet::Entry;
use crate::syntax::Key;
use crate::{Sheet, SheetError};

/// The keys that decide whether an item is shown. All but the last take a yes or a no.
pub(crate) const KEYS: [&str; 4] = ["when", "needs", "unless", "for-edge"];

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
/// The only words that count as a no, if a key waits on some wording. An initial such as `N` is wording.
const NO_WORDING: [&str; 4] = ["", "false", "no", "0"];

fn answer(text: &str) -> Option<bool> {
    choose(text, &ANSWERS).or_else(|| number(text).map(|number| number != 0.0))
}

/// Whether one of an item's keys, with its fields filled in, lets it be shown on a page that has some edge.
pub(crate) fn allows(entry: &Entry, key: &Key, edge: Edge) -> Result<bool, SheetError> {
    let text = key.text.trim();
    if key.name == "for-edge" {
        return Ok((Sheet::edge_of(key)? == Edge::Box) == (edge == Edge::Box));
    }
    let is_yes = if entry.waiting_on_wording.contains(&key.name) {
        !NO_WORDING.iter().any(|word| text.eq_ignore_ascii_case(word))
    } else {
        let advice = "write one of those, or leave it empty";
        answer(text).ok_or_else(|| {
            key.error(format!("{}: {text:?} is neither yes nor no: {advice}", key.name))
        })?
    };
    Ok(is_yes == (key.name != "unless"))
}

/// Decides whether each `when`, `needs` and `unless` is a yes or no, or asks whether there is any wording, as `when = "{name}"` does.
/// It asks for wording if it has several fields. It also does if the sheet uses its one field elsewhere, or gives that
/// field a default that is neither yes nor no.
pub(crate) fn classify(sheet: &mut Sheet) {
    let is_question = |key: &&Key| KEYS[..3].contains(&key.name.as_str());
    let mut wording: Vec<_> =
        sheet.keys().filter(|key| !is_question(key)).flat_map(mentioned).collect();
    wording.extend(
        sheet.defaults.iter().filter(|key| answer(&key.text).is_none()).map(|key| key.name.clone()),
    );
    wording.sort();
    let waits_on_wording = |key: &&Key| {
        let fields: Vec<_> = mentioned(key).collect();
        fields.len() > 1 || fields.iter().any(|field| wording.binary_search(field).is_ok())
    };
    for entry in &mut sheet.entries {
        let waiting = entry.keys.iter().filter(is_question).filter(waits_on_wording);
        entry.waiting_on_wording = waiting.map(|key| key.name.clone()).collect();
    }
}
