//! The options of a sheet's photo, which every sheet that has one takes as fields.

use engrave_core::options::Options;
use engrave_portrait::PortraitOptions;

use crate::fields::mentioned;
use crate::sheet::Entry;
use crate::{Sheet, SheetError};

/// The portrait's options that fields may set: the cut, its pitch, the framing, the background, the edge and the tone.
pub const PHOTO_OPTIONS: [&str; 13] = [
    "cut",
    "pitch",
    "frame",
    "face",
    "zoom",
    "rotate",
    "position",
    "crop",
    "background",
    "fade",
    "contrast",
    "brightness",
    "levels",
];

/// Comes before an option's name in the name of its field, so that a sheet's own fields keep theirs.
const PREFIX: &str = "photo-";

/// The name of the field that sets an option.
pub(crate) fn field_of(option: &str) -> String {
    format!("{PREFIX}{option}")
}

/// Checks the value of an option's field. An empty one leaves the option as the sheet has it.
pub(crate) fn check(field: &str, value: &str) -> Result<(), SheetError> {
    if value.trim().is_empty() {
        return Ok(());
    }
    PortraitOptions::default()
        .set(field.trim_start_matches(PREFIX), value)
        .map_err(|error| SheetError::new(format!("{error}, and not {value:?}")))
}

impl Entry {
    /// Whether it is a portrait of the field `photo`.
    pub(crate) fn shows_photo(&self) -> bool {
        self.keys
            .iter()
            .any(|key| key.name == "photo" && mentioned(key).any(|field| field == "photo"))
    }
}

impl Sheet {
    /// Each of the [`PHOTO_OPTIONS`], with the value that the sheet's photo has unless a field sets another. There are
    /// none if no portrait shows the field `photo`.
    pub fn photo_options(&self) -> Vec<(&'static str, String)> {
        let Some(entry) = self.entries.iter().find(|entry| entry.shows_photo()) else {
            return Vec::new();
        };
        let specs = PortraitOptions::TABLE.iter().filter(|spec| PHOTO_OPTIONS.contains(&spec.name));
        specs
            .map(|spec| {
                let key = entry.keys.iter().find(|key| key.name == spec.name);
                (spec.name, key.map_or(spec.default, |key| &key.text).to_owned())
            })
            .collect()
    }
}
