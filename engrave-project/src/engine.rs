//! The engines, and the settings that each takes.

use std::num::NonZeroUsize;

use engrave_ascii::AsciiOptions;
use engrave_core::NamedInk;
use engrave_core::options::{Accepts, Options, Spec, ValueKind, is};
use engrave_io::{Machine, OutputOptions};
use engrave_ornament::OrnamentOptions;
use engrave_plates::PlateOptions;
use engrave_portrait::PortraitOptions;
use engrave_sheet::{Sheet, Template};
use engrave_terrain::{MountainsOptions, SeaOptions};
use engrave_wordmark::WordmarkOptions;
use serde::{Deserialize, Serialize};

use crate::SettingError;

/// What a job draws. Each has the name of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// A photo, in lines.
    Portrait,
    /// A template, with a photo.
    Sheet,
    /// A word or a logo.
    Wordmark,
    /// Guilloche.
    Ornament,
    /// One of the plates.
    Plate,
    /// A range.
    Mountains,
    /// The sea.
    Sea,
    /// A photo, in characters.
    Ascii,
}

/// One thing that can be set, as text.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The name of the option and of its flag.
    pub name: &'static str,
    /// Its value when it is left alone.
    pub default: &'static str,
    /// The kind of its values, with their range and their words.
    pub accepts: Accepts,
    /// What it does.
    pub help: &'static str,
    takes: fn(&str, &str) -> bool,
}

const fn accent(default: &'static str, help: &'static str) -> Setting {
    Setting {
        name: "accent",
        default,
        accepts: NamedInk::ACCEPTS,
        help,
        takes: |_, text| text.parse::<NamedInk>().is_ok(),
    }
}

const TEXT: Setting = Setting {
    name: "text",
    default: "Engrave",
    accepts: Accepts::new(ValueKind::Text, "one line of up to 200 characters"),
    help: "The word, unless a logo is given.",
    takes: |_, text| text.chars().count() <= 200,
};

const TEMPLATE_NAMES: [&str; Template::ALL.len()] = {
    let mut names = [""; _];
    let mut index = 0;
    while index < names.len() {
        names[index] = Template::ALL[index].name;
        index += 1;
    }
    names
};

const PAGE: Setting = Setting {
    name: "only-page",
    default: "auto",
    accepts: Accepts::choice(&["1", "2"]).with_unset("auto"),
    help: "Makes only this page: 2 is the back. Left alone, a PDF holds them all, and any other file the front.",
    takes: |_, text| matches!(text.trim(), "auto" | "1" | "2"),
};

const ROW: Setting = Setting {
    name: "only-row",
    default: "auto",
    accepts: Accepts::new(ValueKind::Whole, "a row's number, from 1").with_unset("auto"),
    help: "Makes only this row of the table. Left alone, a PDF holds them all, and any other file the first page.",
    takes: |_, text| text.trim() == "auto" || text.trim().parse::<NonZeroUsize>().is_ok(),
};

const TEMPLATE: Setting = Setting {
    name: "template",
    default: "note",
    accepts: Accepts::choice(&TEMPLATE_NAMES),
    help: "Which sheet it is.",
    takes: |_, text| TEMPLATE_NAMES.iter().any(|name| is(text, name)),
};

const MACHINE: Setting = Setting {
    name: "machine",
    default: "none",
    accepts: Accepts::choice(&Machine::NAMES).with_unset("none"),
    help: "The plotter or the laser, unless a profile is given.",
    takes: |_, text| text == "none" || Machine::NAMES.iter().any(|name| is(text, name)),
};

fn rows<T: Options>() -> impl Iterator<Item = Setting> {
    let row = |(&Spec { name, default, accepts, .. }, &help)| Setting {
        name,
        default,
        accepts,
        help,
        takes: |name, text| T::default().set(name, text).is_ok(),
    };
    T::TABLE.iter().zip(T::HELP).map(row)
}

impl Setting {
    /// The settings of the output: its size, its colours, its page and its process.
    pub fn of_output() -> Vec<Self> {
        rows::<OutputOptions>().chain([MACHINE]).collect()
    }

    /// Checks that one of some settings has this name, and takes this text.
    pub fn check(among: &[Self], name: &str, text: &str) -> Result<(), SettingError> {
        match among.iter().find(|setting| setting.name == name) {
            Some(setting) if (setting.takes)(name, text) => Ok(()),
            Some(setting) => {
                Err(SettingError::Invalid { name: setting.name, accepts: setting.accepts })
            }
            None => Err(SettingError::Unknown { name: name.into() }),
        }
    }
}

impl Engine {
    /// Every engine.
    pub const ALL: [Self; 8] = [
        Self::Portrait,
        Self::Sheet,
        Self::Wordmark,
        Self::Ornament,
        Self::Plate,
        Self::Mountains,
        Self::Sea,
        Self::Ascii,
    ];

    /// Its table of options, and whatever else its command takes as text.
    pub fn settings(self) -> Vec<Setting> {
        match self {
            Self::Portrait => rows::<PortraitOptions>().collect(),
            Self::Sheet => vec![TEMPLATE, PAGE, ROW],
            Self::Wordmark => [TEXT].into_iter().chain(rows::<WordmarkOptions>()).collect(),
            Self::Ornament => rows::<OrnamentOptions>()
                .chain([accent("", "The ink of its lace. Left alone, it is the same.")])
                .collect(),
            Self::Plate => rows::<PlateOptions>().collect(),
            Self::Mountains => rows::<MountainsOptions>().collect(),
            Self::Sea => rows::<SeaOptions>()
                .chain([accent("#e34234", "The ink of the sun and its reflection.")])
                .collect(),
            Self::Ascii => rows::<AsciiOptions>().collect(),
        }
    }

    /// Whether it takes a photo.
    pub fn takes_photo(self) -> bool {
        matches!(self, Self::Portrait | Self::Sheet | Self::Ascii)
    }

    /// Whether a template can make nothing without a photo.
    pub fn needs_photo(template: Template) -> bool {
        Sheet::parse(template.text).is_ok_and(|sheet| sheet.fields().get("photo").is_none())
    }

    /// The fields of a template that stand for a logo or a signature. A job gives each a file in the role of that name.
    pub fn files(template: Template) -> Vec<String> {
        let mut names = Sheet::parse(template.text).map_or(Vec::new(), |sheet| sheet.file_fields());
        names.retain(|name| !["photo", "analysis"].contains(&name.as_str()));
        names
    }

    /// The fields of a template that a job may fill, each with its own value. The options of its photo come last.
    pub fn fields(template: Template) -> Vec<(String, String)> {
        let Ok(sheet) = Sheet::parse(template.text) else { return Vec::new() };
        let fields = sheet.fields();
        let files = sheet.file_fields();
        let named =
            fields.names().filter_map(|name| Some((name.to_owned(), fields.get(name)?.to_owned())));
        named
            .filter(|(name, _)| {
                template.text.contains(&format!("{{{name}}}")) && !files.contains(name)
            })
            .chain([("language".to_owned(), String::new())])
            .chain(sheet.photo_options().into_iter().map(|(name, value)| (name.to_owned(), value)))
            .collect()
    }
}
