//! The types of item, and what they all have: a box, a turn, a clip, an ink and a clearance.

mod artwork;
mod fonts;
mod lettering;
mod photo;
mod pictures;
mod placing;
mod qr;
mod rule;
mod text;
pub(crate) mod when;

use std::collections::HashMap;
use std::fmt::Display;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use engrave_core::NamedInk;
use engrave_core::options::{LENGTH, Options, Spec};
use engrave_drawing::{Drawing, Item, Medium, Note, Words};
use engrave_io::Font;
use engrave_picture::CutError;
use engrave_ribbon::{Affine, Error, Ink, Point, Polygons, Rect, boolean};

use self::placing::Placing;
use crate::piece::{Piece, PlacedPortrait};
use crate::settings::ItemSettings;
use crate::sheet::Entry;
use crate::{Analysis, MM, Resources, Sheet, SheetError, SheetNote};

/// Every type of item.
pub(crate) const TYPES: [ItemType; 11] = [
    pictures::PORTRAIT,
    pictures::PLATE,
    pictures::MOUNTAINS,
    pictures::SEA,
    pictures::WORDMARK,
    pictures::ORNAMENT,
    rule::TYPE,
    artwork::LOGO,
    artwork::SVG,
    qr::TYPE,
    text::TYPE,
];

/// The least pitch of a sheet that adapts, in widths of the thinnest mark.
const ADAPTED_PITCH: f32 = 3.0;

/// Straight lines cost this share of what a picture's do, since they have few corners.
const RULED_COST: f32 = 0.125;

/// One type of item.
#[derive(Debug)]
pub(crate) struct ItemType {
    pub(crate) name: &'static str,
    /// Its engine's options.
    table: &'static [Spec],
    /// Its keys that are neither options nor files.
    others: &'static [&'static str],
    /// Its keys that name files.
    pub(crate) files: &'static [&'static str],
    /// Finds what is wrong with an item in a box of this size without cutting it, and gives its [cost](Needs::cost).
    check: fn(&ItemJob<'_>, Point) -> Result<f32, SheetError>,
    /// Cuts an item in a box of this size, whose top left corner is the origin.
    cut: fn(&ItemJob<'_>, Point) -> Result<ItemMarks, SheetError>,
    /// Whether an item whose box reaches the page's edge is drawn on into the bleed.
    bleeds: fn(&ItemJob<'_>) -> bool,
    /// Whether an item keeps its tone when a plot is lightened to save time.
    keeps_tone: bool,
}

impl ItemType {
    /// Every key that it takes.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &'static str> + Clone {
        let tables = Placing::TABLE.iter().chain(self.table).map(|spec| spec.name);
        let own = self.others.iter().chain(self.files).copied();
        ["type", "page", "ink"].into_iter().chain(when::KEYS).chain(tables).chain(own)
    }
}

/// The marks of an item, in its box.
struct ItemMarks {
    marks: Item,
    /// The area that it covers, which its clearance is measured from.
    footprint: Polygons,
    /// What its letters spell.
    words: Vec<Words>,
    portrait: Option<PlacedPortrait>,
}

impl ItemMarks {
    fn new(marks: Item, footprint: Polygons) -> Self {
        Self { marks, footprint, words: Vec::new(), portrait: None }
    }
}

engrave_core::options! {
    /// The pitch of any type of item.
    pub struct Pitched;

    /// The distance from one line to the next.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts LENGTH, or "auto";
}

/// The font files that have been read.
pub(crate) type Fonts = Mutex<HashMap<PathBuf, Font>>;

/// What the models last found for each portrait, by the line of its item, with the photo that they found it in.
pub(crate) type Analyses = Mutex<HashMap<usize, (PathBuf, Arc<Analysis>)>>;

/// What cutting an item will take.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    /// The files that it reads.
    pub(crate) files: Vec<PathBuf>,
    /// The squares of its pitch that it covers, or as many as would take the same memory.
    pub(crate) cost: f32,
}

/// One item of one copy, and all that it is cut with.
pub(crate) struct ItemJob<'a> {
    pub(crate) sheet: &'a Sheet,
    pub(crate) entry: &'a Entry,
    pub(crate) settings: &'a ItemSettings,
    pub(crate) medium: Medium,
    /// How many times its own size the sheet is printed.
    pub(crate) scale: f32,
    /// How far ink runs on past the sheet's edge.
    pub(crate) bleed: f32,
    pub(crate) resources: &'a dyn Resources,
    pub(crate) fonts: &'a Fonts,
    pub(crate) analyses: &'a Analyses,
    /// What the engines have said so far, of every item.
    pub(crate) notes: &'a Mutex<Vec<SheetNote>>,
}

impl ItemJob<'_> {
    /// Finds what is wrong with its keys, and what cutting it will take.
    pub(crate) fn check(&self) -> Result<Needs, SheetError> {
        if !self.settings.is_shown {
            return Ok(Needs::default());
        }
        let bounds = self.bounds(&self.settings.options()?)?;
        self.inks()?;
        let cost = (self.entry.kind.check)(self, bounds.size())?;
        self.pitch(self.settings.options::<Pitched>()?.pitch)?;
        for name in self.entry.kind.files {
            self.read(name, |_| Ok::<_, std::convert::Infallible>(()))?;
        }
        let names = self.entry.kind.files.iter().chain(&["font"]);
        Ok(Needs { files: names.filter_map(|name| self.settings.path(name)).collect(), cost })
    }

    /// The squares of its pitch in a box of this size.
    fn squares(&self, size: Point) -> Result<f32, SheetError> {
        let pitch = self.pitch(self.settings.options::<Pitched>()?.pitch)?;
        Ok(size.x * size.y / (pitch * pitch))
    }

    pub(crate) fn cut(&self) -> Result<Piece, SheetError> {
        if !self.settings.is_shown {
            return Ok(Piece::new(Item::group(Vec::new()), Vec::new(), Rect::around([])));
        }
        let placing: Placing = self.settings.options()?;
        let bounds = self.bounds(&placing)?;
        let own = Rect::of_size(bounds.size());
        let middle = bounds.size() * 0.5;
        let ItemMarks { marks, mut footprint, words, portrait } =
            (self.entry.kind.cut)(self, own.size())?;
        let place = Affine::translate(-middle)
            .then(Affine::rotate(placing.turn))
            .then(Affine::translate(bounds.min + middle));
        let mut item = Item::group(vec![marks])
            .with_name(self.entry.kind.name)
            .with_ink(self.ink_number(self.inks()?[0]))
            .with_transform(place);
        item.clip = placing.clip.map(|shape| vec![shape.polygon(own, None)]);
        let reach = Rect::around(footprint.iter().flatten().copied().chain(own.corners()))
            .inflate(placing.clearance.unwrap_or(0.0) + MM);
        if let Some(clip) = &item.clip {
            footprint = self.geometry(boolean::intersection(&footprint, clip))?;
        }
        let cleared = placing.clearance.map(|clearance| {
            boolean::offset(&footprint, clearance + 0.5 * self.medium.thinnest_mark)
        });
        let cleared =
            place.apply_to_polygons(&self.geometry(cleared.transpose())?.unwrap_or_default());
        let mut piece =
            Piece::new(item, cleared, Rect::around(reach.corners().map(|at| place.apply(at))));
        piece.words = words.iter().map(|words| words.transformed(place)).collect();
        piece.portrait = portrait.filter(|_| self.entry.shows_photo()).map(|own| own.moved(place));
        if self.entry.kind.keeps_tone {
            piece.likeness = place.apply_to_polygons(&footprint);
        }
        Ok(piece)
    }

    /// Its box on the sheet, with any bleed.
    fn bounds(&self, placing: &Placing) -> Result<Rect, SheetError> {
        let page = Rect::of_size(self.sheet.size);
        let mut bounds = placing.on(self.sheet.size);
        let size = bounds.size();
        // A rule may be a line, whose box has only one side.
        let side =
            if self.entry.kind.name == "rule" { size.x.max(size.y) } else { size.x.min(size.y) };
        if side < 0.2 * MM {
            let cause = "it has no width or no height: give its left, top, width and height";
            return Err(self.settings.fault("box", cause));
        }
        if placing.turn == 0.0 && !bounds.intersects(page) {
            return Err(self.settings.fault("box", "it lies wholly off the page"));
        }
        if (self.entry.kind.bleeds)(self) && placing.turn == 0.0 && placing.clip.is_none() {
            let far = page.inflate(self.bleed);
            let Rect { min, max } = bounds;
            let before = |side: f32, far: f32| if side < 0.01 { side.min(far) } else { side };
            let after = |side: f32, edge: f32, far: f32| {
                if side > edge - 0.01 { side.max(far) } else { side }
            };
            bounds = Rect::new(
                [before(min.x, far.min.x), before(min.y, far.min.y)],
                [after(max.x, page.max.x, far.max.x), after(max.y, page.max.y, far.max.y)],
            );
        }
        Ok(bounds)
    }

    /// Its ink, and its accent.
    fn inks(&self) -> Result<[NamedInk; 2], SheetError> {
        let named = |name, usual| {
            self.settings.key(name).map_or(Ok(usual), |key| self.sheet.palette.named_by(key))
        };
        let ink = named("ink", self.sheet.inks()[0])?;
        Ok([ink, named("accent", ink)?])
    }

    /// Whether its ink is lighter than what it lies on.
    fn is_ink_light(&self) -> Result<bool, SheetError> {
        Ok(self.medium.for_part(self.medium.size, self.inks()?[0]).has_light_ink())
    }

    fn ink_number(&self, ink: NamedInk) -> Ink {
        Ink(self.sheet.inks().iter().position(|own| *own == ink).unwrap_or(0) as u8)
    }

    /// Reads the file that a key names, if it names one.
    fn read<T, E: Display>(
        &self,
        name: &str,
        read: impl FnOnce(&mut dyn Read) -> Result<T, E>,
    ) -> Result<Option<T>, SheetError> {
        let Some(path) = self.settings.path(name) else { return Ok(None) };
        let fault =
            |cause: &dyn Display| self.settings.fault(name, format!("{}: {cause}", path.display()));
        let mut file = self.resources.open(&path).map_err(|error| fault(&error))?;
        read(&mut file).map(Some).map_err(|error| fault(&error))
    }

    /// Refuses the item unless this key names a file.
    fn needs_file(&self, name: &str) -> Result<(), SheetError> {
        self.settings.needed(name)?;
        let path = self.settings.path(name);
        path.map(drop).ok_or_else(|| self.settings.fault(name, "it names no file"))
    }

    /// Blames the box for shapes that could not be worked out.
    fn geometry<T>(&self, result: Result<T, Error>) -> Result<T, SheetError> {
        result.map_err(|error| self.settings.fault("box", error))
    }

    /// A pitch that the item gives. In a sheet that adapts, it widens to suit a pen or a laser.
    fn adapted(&self, given: Option<f32>) -> Option<f32> {
        let Medium { thinnest_mark, coarsening, .. } = self.medium;
        let widened = |pitch: f32| pitch.max(ADAPTED_PITCH * thinnest_mark) * coarsening;
        if self.sheet.adapts { given.map(widened) } else { given }
    }

    /// The pitch that is `given`, if the process can hold it; or else the usual one.
    fn pitch(&self, given: Option<f32>) -> Result<f32, SheetError> {
        self.medium.pitch(self.adapted(given), 0.0).map_err(|error| self.blame(error.into()))
    }

    /// Says which key is at fault, if an engine could not cut the item.
    fn blame(&self, error: CutError) -> SheetError {
        match error {
            CutError::ClosedGaps(error) => self.settings.fault(
                "pitch",
                format!("{error}; widen it, or write adapt = true at the top of the sheet"),
            ),
            _ => match error.options() {
                [] => self.settings.fault("photo", error),
                ["pitch"] => self.settings.fault("pitch", error.cause()),
                _ => self.settings.fault("box", error.cause()),
            },
        }
    }

    /// Keeps a note about this item.
    fn add_note(&self, note: Note) {
        let file = self.settings.path("photo").or(self.settings.path("file"));
        let photo = file.filter(|_| note.is_about_photo() || note == Note::LogoEngraved);
        if let Ok(mut notes) = self.notes.lock() {
            notes.push(SheetNote { note, line: self.settings.line(), photo });
        }
    }

    /// The marks of a drawing, in the sheet's inks.
    fn marks(&self, drawing: Drawing) -> Result<Item, SheetError> {
        let mut holder = Drawing::new(drawing.size, drawing.grid, self.sheet.inks()[0]);
        holder.inks = self.sheet.inks().to_vec();
        self.geometry(holder.place(drawing, Affine::IDENTITY))?;
        Ok(Item::group(holder.items))
    }
}
