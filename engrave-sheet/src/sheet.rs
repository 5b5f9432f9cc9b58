//! The sheet file.

use std::path::PathBuf;

use engrave_core::options::{number, switch, whole};
use engrave_core::{Colour, Inks, Length, NamedInk, Unit};
use engrave_io::{
    Contents, Edge, Equipment, FileFormat, Font, OutputError, OutputOptions, PageSize, Point,
    Target,
};
use toml::de::DeValue;

use crate::error::hint;
use crate::fields::{self, Fields};
use crate::inks::Palette;
use crate::items::{self, ItemType};
use crate::syntax::{Key, TomlFile, plain_name, repaired, with_text};
use crate::{MM, SheetError};

/// The least and the greatest side of a page, in millimetres.
const SIDES: [f32; 2] = [5.0, 2000.0];

/// A page is stretched to be no more than this many times as long as it is wide.
const MOST_STRETCHED: f32 = 4.0;

/// What a page's size must be.
const ACCEPTS_SIZE: &str =
    "a name such as \"A4 landscape\", or sides from 5 to 2000 mm such as \"150x70mm\"";

/// One item, as the file has it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) kind: &'static ItemType,
    pub(crate) line: usize,
    pub(crate) keys: Vec<Key>,
    /// The page that it is on, counted from 1.
    pub(crate) page: u32,
    /// Those of its keys that ask if there is some wording, and are not an answer of yes or no.
    pub(crate) waiting_on_wording: Vec<String>,
}

/// A page, some named inks, and items from the back to the front, with fields to fill in.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The page's width and height, in CSS pixels.
    pub(crate) size: Point,
    edge: Option<Key>,
    /// Whether the page may be given another shape.
    stretches: bool,
    paper: Option<Colour>,
    pub(crate) title: Option<Key>,
    /// Whether its items' pitches and solid grounds give way to a pen or a laser.
    pub(crate) adapts: bool,
    pub(crate) palette: Palette,
    /// The fonts that stand in for an item's own, before any other does.
    pub(crate) fonts: Vec<Font>,
    /// The one page that is wanted, if not all are.
    pub(crate) only_page: Option<u32>,
    pub(crate) defaults: Vec<Key>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) folder: PathBuf,
}

impl Sheet {
    /// The most bytes in a sheet file.
    pub const MOST_BYTES: usize = 1 << 20;
    /// The most items in a sheet.
    pub const MOST_ITEMS: usize = 500;
    /// The most pages in one copy of a sheet.
    pub const MOST_PAGES: u32 = 32;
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
            edge: None,
            stretches: false,
            paper: None,
            title: None,
            adapts: false,
            palette: Palette::default(),
            fonts: Vec::new(),
            only_page: None,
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
                    source
                        .keys("[inks]", value)?
                        .iter()
                        .try_for_each(|key| sheet.palette.add(key, sheet.paper))?;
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
        if sheet.inks().is_empty() {
            sheet.palette.push(NamedInk::BLACK);
        }
        sheet.keys().try_for_each(|key| fields::segments(key).map(drop))?;
        items::when::classify(&mut sheet);
        Ok(sheet)
    }

    fn set_page(&mut self, key: &Key) -> Result<(), SheetError> {
        key.check("[page]", ["size", "paper", "edge", "stretch"])?;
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
            "stretch" => self.stretches = switch(&key.text).ok_or_else(|| must("true or false"))?,
            _ => {
                if fields::mentioned(key).next().is_none() {
                    Self::edge_of(key)?;
                }
                self.edge = Some(key.clone());
            }
        }
        Ok(())
    }

    /// Sets the folder that its paths start from.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Puts every item in one ink and drops the sheet's own paper, as a laser or a single pen needs.
    #[must_use]
    pub fn in_one_ink(mut self, ink: NamedInk) -> Self {
        self.palette.replace(&[ink]);
        Self { paper: None, ..self }
    }

    /// Puts other inks in the places of its own, in their order, and drops its own paper. If there are fewer, the last stands for all
    /// the rest. More than it has names for are an error.
    pub fn in_inks(mut self, inks: &Inks) -> Result<Self, SheetError> {
        let room = self.palette.room();
        if inks.len() > room {
            return Err(SheetError::new(format!(
                "{} inks were given, and the sheet has a use for only {room}",
                inks.len()
            )));
        }
        self.palette.replace(inks);
        Ok(Self { paper: None, ..self })
    }

    /// Sets the fonts that are tried first for a letter that an item's own font lacks.
    #[must_use]
    pub fn with_fonts(self, fonts: Vec<Font>) -> Self {
        Self { fonts, ..self }
    }

    /// Gives its page the shape that some options ask for, if they give both sides and the sheet says that it may `stretch`. Its area stays
    /// the same, so that its lengths keep their proportion to it.
    #[must_use]
    pub fn stretched_to(mut self, options: &OutputOptions) -> Self {
        if let Some((width, height)) = options.width.zip(options.height).filter(|_| self.stretches)
        {
            let aspect_ratio =
                (width.pixels() / height.pixels()).clamp(MOST_STRETCHED.recip(), MOST_STRETCHED);
            let height = (self.size.x * self.size.y / aspect_ratio).sqrt();
            self.size = Point::new(aspect_ratio * height, height);
        }
        self
    }

    /// How many pages each copy has, if none is left out.
    pub fn pages(&self) -> u32 {
        self.entries.iter().map(|entry| entry.page).max().unwrap_or(1)
    }

    /// One of its pages, counted from 1, as a sheet that has no others.
    pub fn only_page(mut self, page: u32) -> Result<Self, SheetError> {
        if !self.entries.iter().any(|entry| entry.page == page) {
            return Err(SheetError::new(format!("the sheet has nothing on page {page}")));
        }
        self.only_page = Some(page);
        Ok(self)
    }

    /// Its width and height, in CSS pixels.
    pub fn size(&self) -> Point {
        self.size
    }

    /// Its inks, in the order that they are printed.
    pub fn inks(&self) -> &[NamedInk] {
        self.palette.inks()
    }

    /// Where the page of one copy ends.
    pub(crate) fn edge(&self, fields: &Fields) -> Result<Edge, SheetError> {
        let Some(key) = &self.edge else { return Ok(Edge::Box) };
        let edge =
            Self::edge_of(&Key { text: fields.fill_key(key, &str::to_owned)?.0, ..key.clone() })?;
        // The items of a page that stretches fill all of it.
        if edge == Edge::Circle && self.stretches && (self.size.x / self.size.y - 1.0).abs() > 0.01
        {
            return Err(key.error(
                "a circle needs a page that is as wide as it is high: make it so, or write oval",
            ));
        }
        Ok(edge)
    }

    /// The edge that a key names.
    pub(crate) fn edge_of(key: &Key) -> Result<Edge, SheetError> {
        let edge = key.text.trim().parse().ok().filter(|edge: &Edge| !edge.is_free());
        edge.ok_or_else(|| {
            key.error(format!("{} must be box, oval or circle, and not {:?}", key.name, key.text))
        })
    }

    /// Every key that may hold a field.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.title.iter().chain(&self.edge).chain(self.entries.iter().flat_map(|entry| &entry.keys))
    }

    /// The names of the fields that stand for a photo, a logo or another such file, in the order that they are first used.
    pub fn file_fields(&self) -> Vec<String> {
        let mut names = Vec::new();
        for entry in &self.entries {
            let keys =
                entry.keys.iter().filter(|key| entry.kind.files.contains(&key.name.as_str()));
            for name in keys.flat_map(fields::mentioned) {
                if !names.contains(&name) {
                    names.push(name);
                }
            }
        }
        names
    }

    /// Its fields, with the values that it gives them itself.
    pub fn fields(&self) -> Fields {
        Fields::new(&self.defaults, self.keys(), &self.folder).with_options(&self.photo_options())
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
        let page_of = |key: &Key| {
            let page = whole(&key.text).filter(|page| (1..=Sheet::MOST_PAGES).contains(page));
            page.ok_or_else(|| {
                key.error(format!("page must be a number from 1 to {}", Sheet::MOST_PAGES))
            })
        };
        let page = keys.iter().find(|key| key.name == "page").map_or(Ok(1), page_of)?;
        Ok(Self { kind, line, keys, page, waiting_on_wording: Vec::new() })
    }
}
