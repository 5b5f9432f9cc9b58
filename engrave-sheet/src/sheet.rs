//! The sheet file.

use std::path::PathBuf;

use engrave_core::options::{number, switch};
use engrave_core::{Colour, Length, NamedInk, Unit};
use engrave_io::{
    Contents, Edge, Equipment, FileFormat, OutputError, OutputOptions, PageSize, Point, Target,
    check_ink_shows,
};
use toml::de::DeValue;

use crate::error::hint;
use crate::fields::{self, Fields};
use crate::items::{self, ItemType};
use crate::syntax::{Key, TomlFile, plain_name, repaired, with_text};
use crate::{MM, SheetError};

/// The least and the greatest side of a page, in millimetres.
const SIDES: [f32; 2] = [5.0, 2000.0];

/// What a page's size must be.
const ACCEPTS_SIZE: &str =
    "a name such as \"A4 landscape\", or sides from 5 to 2000 mm such as \"150x70mm\"";

/// One item, as the file has it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: &'static ItemType,
    pub(crate) line: usize,
    pub(crate) keys: Vec<Key>,
    /// Whether its `when` asks if there is some wording, and is not an answer of yes or no.
    pub(crate) waits_on_wording: bool,
}

/// A page, some named inks, and items from the back to the front, with fields to fill in.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The page's width and height, in CSS pixels.
    pub(crate) size: Point,
    pub(crate) edge: Edge,
    paper: Option<Colour>,
    pub(crate) title: Option<Key>,
    /// Whether its items' pitches and solid grounds give way to a pen or a laser.
    pub(crate) adapts: bool,
    pub(crate) inks: Vec<NamedInk>,
    /// Whether every item is in the first ink, whichever it names.
    pub(crate) sole_ink: Option<NamedInk>,
    pub(crate) defaults: Vec<Key>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) folder: PathBuf,
}

impl Sheet {
    /// The most bytes in a sheet file.
    pub const MOST_BYTES: usize = 1 << 20;
    /// The most items in a sheet.
    pub const MOST_ITEMS: usize = 500;
    /// The most inks in a sheet.
    pub const MOST_INKS: usize = 16;

    /// Reads a sheet file, which is of version 1 unless it says otherwise.
    pub fn parse(text: &str) -> Result<Self, SheetError> {
        if text.len() > Self::MOST_BYTES {
            return Err(SheetError::new("the sheet is over the limit of 1 MB"));
        }
        let text = repaired(text);
        let source = TomlFile::new(&text);
        let table = source.parse()?;
        let mut sheet = Self {
            size: Point::ZERO,
            edge: Edge::Box,
            paper: None,
            title: None,
            adapts: false,
            inks: Vec::new(),
            sole_ink: None,
            defaults: Vec::new(),
            entries: Vec::new(),
            folder: PathBuf::new(),
        };
        let mut entries = source.entries(&table)?;
        // A later version may have other keys, and the inks are checked against the page's paper.
        entries.sort_by_key(|(key, _)| (key.name != "version", key.name != "page"));
        for (key, value) in entries {
            key.check("a sheet", ["version", "title", "adapt", "page", "inks", "fields", "item"])?;
            match (key.name.as_str(), value.get_ref()) {
                ("version", value) => check_version(&with_text(key, value)?)?,
                ("title", value) => sheet.title = Some(with_text(key, value)?),
                ("adapt", value) => {
                    let key = with_text(key, value)?;
                    sheet.adapts =
                        switch(&key.text).ok_or(key.error("adapt must be true or false"))?;
                }
                ("page", _) => {
                    source.keys("[page]", value)?.iter().try_for_each(|key| sheet.set_page(key))?;
                }
                ("inks", _) => {
                    source.keys("[inks]", value)?.iter().try_for_each(|key| sheet.add_ink(key))?;
                }
                ("fields", _) => sheet.defaults = source.keys("[fields]", value)?,
                (_, DeValue::Array(items)) if items.len() > Self::MOST_ITEMS => {
                    let cause =
                        format!("the sheet has over the limit of {} items", Self::MOST_ITEMS);
                    return Err(SheetError::new(cause));
                }
                (_, DeValue::Array(items)) => {
                    let entry =
                        |item| Entry::new(source.line(item), source.keys("[[item]]", item)?);
                    sheet.entries = items.iter().map(entry).collect::<Result<_, _>>()?;
                }
                _ => {
                    return Err(key.error("each item has the heading [[item]], in double brackets"));
                }
            }
        }
        if sheet.size == Point::ZERO {
            let cause = "the sheet needs a size under [page], such as size = \"150x70mm\"";
            return Err(SheetError::new(cause));
        }
        if sheet.entries.is_empty() {
            return Err(SheetError::new("the sheet has no [[item]]"));
        }
        if sheet.inks.is_empty() {
            sheet.inks.push(NamedInk::BLACK);
        }
        sheet.keys().try_for_each(|key| fields::segments(key).map(drop))?;
        items::when::classify(&mut sheet);
        Ok(sheet)
    }

    fn set_page(&mut self, key: &Key) -> Result<(), SheetError> {
        key.check("[page]", ["size", "paper", "edge"])?;
        let must = |what: &str| key.error(format!("{} must be {what}", key.name));
        match key.name.as_str() {
            "size" => {
                let text = match key.text.split_once(' ') {
                    Some((width, height)) if number(width).and(number(height)).is_some() => {
                        format!("{width}x{height}")
                    }
                    _ => key.text.clone(),
                };
                let page = PageSize::parse(&text).or(PageSize::parse(&format!("{text}mm")));
                let fits = |side: f32| (SIDES[0] * MM..=SIDES[1] * MM).contains(&side);
                let size = page
                    .map(|page| page.turned_for(1.0))
                    .filter(|size| fits(size.x) && fits(size.y));
                self.size = size.ok_or_else(|| must(ACCEPTS_SIZE))?;
            }
            "paper" => {
                self.paper =
                    Some(key.text.parse().map_err(|_| must("a CSS colour, such as \"ivory\""))?);
            }
            _ => {
                let edge = key.text.parse().ok().filter(|edge: &Edge| !edge.is_free());
                self.edge = edge.ok_or_else(|| must("box, oval or circle"))?;
            }
        }
        Ok(())
    }

    fn add_ink(&mut self, key: &Key) -> Result<(), SheetError> {
        let refuse = |cause: &str| key.error(format!("the ink {} {cause}", key.spelling));
        key.text
            .parse::<NamedInk>()
            .map_err(|_| refuse("must be a CSS colour, or cmyk(0, 100, 80, 0)"))?;
        let ink: NamedInk = format!("{}={}", key.spelling, key.text)
            .parse()
            .map_err(|_| refuse("needs another name: up to 40 letters, figures and spaces"))?;
        check_ink_shows(ink.colour, self.paper.unwrap_or(Colour::CLEAR))
            .map_err(|_| refuse("would not show on the paper"))?;
        self.inks.push(ink);
        if self.inks.len() > Self::MOST_INKS {
            Err(refuse(&format!("is over the limit of {} inks", Self::MOST_INKS)))
        } else {
            Ok(())
        }
    }

    /// Sets the folder that its paths start from.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Puts every item in one ink and drops the sheet's own paper, as a laser or a single pen needs.
    #[must_use]
    pub fn in_one_ink(self, ink: NamedInk) -> Self {
        Self { sole_ink: Some(ink), paper: None, ..self }
    }

    /// Its width and height, in CSS pixels.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Its inks, in the order that they are printed.
    pub fn inks(&self) -> &[NamedInk] {
        self.sole_ink.as_ref().map_or(&self.inks, core::slice::from_ref)
    }

    /// The ink that a key names.
    pub(crate) fn ink(&self, key: &Key) -> Result<NamedInk, SheetError> {
        let found = self.inks.iter().find(|ink| plain_name(ink.name()) == plain_name(&key.text));
        let unknown = || {
            let hint = hint(&key.text, self.inks.iter().map(NamedInk::name));
            key.error(format!("{}: there is no {:?} under [inks]: {hint}", key.name, key.text))
        };
        found.map(|&ink| self.sole_ink.unwrap_or(ink)).ok_or_else(unknown)
    }

    /// Every key that may hold a field.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.title.iter().chain(self.entries.iter().flat_map(|entry| &entry.keys))
    }

    /// Its fields, with the values that it gives them itself.
    pub fn fields(&self) -> Fields {
        Fields::new(&self.defaults, self.keys(), &self.folder)
            .with_photo_options(&self.photo_options())
    }

    /// The target for a number of copies. The sheet's size, paper and inks fill in what the options leave unset. If the
    /// options name a `page`, each page holds as many copies as fit.
    pub fn target(
        &self,
        options: &OutputOptions,
        equipment: &Equipment,
        format: FileFormat,
        copies: usize,
    ) -> Result<Target, OutputError> {
        let mut options = options.with_inks(None).with_paper(options.paper.or(self.paper));
        if options.width.or(options.height).is_none() {
            [options.width, options.height] = [self.size.x, self.size.y]
                .map(|side| Some(Length::new(side / MM, Unit::Millimetre)));
        }
        let mut contents = Contents::new(self.size.x / self.size.y);
        contents.inks = self.inks();
        contents.copies = Some(copies);
        options.target_for(equipment, format, &contents)
    }
}

fn check_version(key: &Key) -> Result<(), SheetError> {
    match number(&key.text) {
        Some(1.0) => Ok(()),
        _ => {
            Err(key.error(format!("this program reads version 1 of a sheet, and not {}", key.text)))
        }
    }
}

impl Entry {
    fn new(line: usize, keys: Vec<Key>) -> Result<Self, SheetError> {
        let names = items::TYPES.iter().map(|kind| kind.name);
        let Some(key) = keys.iter().find(|key| key.name == "type") else {
            let cause = format!("the item needs a type: {}", hint("", names));
            return Err(SheetError::at(line, cause));
        };
        let kind = items::TYPES.iter().find(|kind| kind.name == plain_name(&key.text));
        let kind = kind.ok_or_else(|| {
            key.error(format!("type: there is no {:?}: {}", key.text, hint(&key.text, names)))
        })?;
        let part = format!("an item of type {}", kind.name);
        keys.iter().try_for_each(|key| key.check(&part, kind.keys()))?;
        Ok(Self { kind, line, keys, waits_on_wording: false })
    }
}
