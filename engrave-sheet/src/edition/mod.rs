//! Copies of a sheet, on the pages of a target.

mod check;
mod pages;
mod pdf;

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use engrave_drawing::{Drawing, Medium};
use engrave_io::{PdfForm, Target};
use engrave_ribbon::{Affine, Rect};

use self::pdf::FormKey;
use crate::items::{Analyses, Fonts, ItemJob};
use crate::piece::Piece;
use crate::settings::ItemSettings;
use crate::{
    EditionError, Fields, PlacedPortrait, Resources, Sheet, SheetError, SheetNote, medium,
};

/// One copy of a sheet or many, for one target.
///
/// An item is cut again only where its fields differ from those of the copy before.
pub struct Edition<'a> {
    sheet: &'a Sheet,
    copies: Vec<Fields>,
    resources: &'a dyn Resources,
    target: Target,
    medium: Medium,
    /// From the sheet to each of its places on a page.
    places: Vec<Affine>,
    /// The sheet's pages that have anything on them, each counted from 1. There is at least one.
    sides: Vec<u32>,
    forms: HashMap<FormKey, Arc<PdfForm>>,
    fonts: Fonts,
    analyses: Analyses,
    notes: Mutex<Vec<SheetNote>>,
    files: Vec<PathBuf>,
    /// For each item, whether it is the same in every copy.
    is_shared: Vec<bool>,
    /// For each item, its last cut and the settings that it was cut with.
    cuts: Vec<Option<(ItemSettings, Arc<Piece>)>>,
}

impl std::fmt::Debug for Edition<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Edition").field("copies", &self.copies.len()).finish_non_exhaustive()
    }
}

impl<'a> Edition<'a> {
    /// The most copies.
    pub const MOST_COPIES: usize = 10_000;

    /// Checks every copy's options, text, files and cost, and cuts nothing yet. The target is the [sheet's](Sheet::target).
    pub fn new(
        sheet: &'a Sheet,
        copies: Vec<Fields>,
        resources: &'a dyn Resources,
        target: &Target,
    ) -> Result<Self, SheetError> {
        let mut edition = Self::unchecked(sheet, copies, resources, target)?;
        edition.check(1).pop().map_or(Ok(edition), Err)
    }

    /// Checks as [`new`](Self::new) does, but gives the first fault of every copy instead of stopping at one. A fault that
    /// belongs to no single [copy](SheetError::copy) is returned alone.
    pub fn faults(
        sheet: &'a Sheet,
        copies: Vec<Fields>,
        resources: &'a dyn Resources,
        target: &Target,
    ) -> Vec<SheetError> {
        match Self::unchecked(sheet, copies, resources, target) {
            Ok(mut edition) => edition.check(usize::MAX),
            Err(fault) => vec![fault],
        }
    }

    fn unchecked(
        sheet: &'a Sheet,
        copies: Vec<Fields>,
        resources: &'a dyn Resources,
        target: &Target,
    ) -> Result<Self, SheetError> {
        if !(1..=Self::MOST_COPIES).contains(&copies.len()) {
            let cause = format!("there must be from 1 to {} copies", Self::MOST_COPIES);
            return Err(SheetError::new(cause));
        }
        let place = |cell: Rect| {
            let scale = (cell.size().x / sheet.size.x).min(cell.size().y / sheet.size.y);
            Affine::scale(scale)
                .then(Affine::translate(cell.min + (cell.size() - sheet.size * scale) * 0.5))
        };
        let places: Vec<_> = target.places().into_iter().map(place).collect();
        let count = sheet.entries.len();
        let medium = medium::of_sheet(target, sheet.size, places[0].x.x);
        Ok(Self {
            sheet,
            copies,
            resources,
            target: target.clone(),
            medium,
            places,
            sides: Vec::new(),
            forms: HashMap::new(),
            fonts: Fonts::default(),
            analyses: Analyses::default(),
            notes: Mutex::default(),
            files: Vec::new(),
            is_shared: vec![true; count],
            cuts: vec![None; count],
        })
    }

    /// The target that it is cut for.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// The files that it reads.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What the engines have assumed, changed or left out in the items that were cut since this was last called.
    pub fn take_notes(&mut self) -> Vec<SheetNote> {
        let mut notes = self.notes.get_mut().map(std::mem::take).unwrap_or_default();
        // Items are cut on several threads, in any order.
        notes.sort_by(|a, b| (&a.photo, a.line).cmp(&(&b.photo, b.line)));
        notes
    }

    /// How far ink runs on past the sheet's edge, in the sheet's own lengths.
    fn bleed(&self) -> f32 {
        self.target.overhang() / self.scale()
    }

    /// How many times its own size the sheet is printed.
    fn scale(&self) -> f32 {
        self.places[0].x.x
    }

    /// How many pages each copy has. They follow one another: all the fronts that share a page, and then their backs.
    pub fn sides(&self) -> usize {
        self.sides.len()
    }

    /// The numbers of the items on one of the sheet's own pages.
    fn items_on(&self, side: u32) -> impl Iterator<Item = usize> {
        let entries = self.sheet.entries.iter().enumerate();
        entries.filter(move |(_, entry)| entry.page == side).map(|(index, _)| index)
    }

    /// How many pages the copies fill.
    pub fn pages(&self) -> usize {
        self.copies.len().div_ceil(self.places.len()) * self.sides()
    }

    /// The fields of each copy on a page.
    pub fn fields(&self, page: usize) -> &[Fields] {
        &self.copies[self.copies_on(page)]
    }

    /// The copies on a page, counted from 0.
    pub fn copies_on(&self, page: usize) -> Range<usize> {
        let leaf = page / self.sides();
        let [first, end] = [leaf, leaf.saturating_add(1)]
            .map(|leaf| leaf.saturating_mul(self.places.len()).min(self.copies.len()));
        first..end
    }

    /// Multiplies the pitches that are left alone, as [`Target::fit`] asks. If that changes them, everything is cut anew.
    pub fn coarsen(&mut self, factor: f32) {
        if factor != self.medium.coarsening {
            self.medium = self.medium.coarsened(factor);
            self.cuts.fill(None);
        }
    }

    /// One page, cut so that a pen draws it within the target's [time](Target::plot_time), and the target to write it with.
    pub fn fitted(&mut self, page: usize) -> Result<(Target, Drawing), EditionError> {
        let mut target = self.target.clone();
        let drawing = target.fit(|coarsening| {
            self.coarsen(coarsening);
            self.drawing(page).map_err(EditionError::from)
        })?;
        Ok((target, drawing))
    }

    /// The portrait of the field `photo` in one copy, on the page that has the copy's front; or `None`, if it has none there.
    pub fn portrait(&mut self, copy: usize) -> Result<Option<PlacedPortrait>, SheetError> {
        let pieces = self.pieces(copy.min(self.copies.len() - 1), self.sides[0])?;
        let place = self.places[copy % self.places.len()];
        Ok(pieces.iter().find_map(|piece| piece.portrait).map(|own| own.moved(place)))
    }

    /// The page that has a copy's front. Both are counted from 0.
    pub fn page_of(&self, copy: usize) -> usize {
        copy / self.places.len() * self.sides()
    }

    /// Cuts one copy, to find the faults that only cutting shows, such as a photo that is no picture.
    pub fn try_copy(&mut self, copy: usize) -> Result<(), SheetError> {
        let sides = if copy < self.copies.len() { self.sides.clone() } else { Vec::new() };
        sides.into_iter().try_for_each(|side| self.pieces(copy, side).map(drop))
    }

    fn title(&self, copy: usize) -> Result<Option<String>, SheetError> {
        let Some((title, fields)) = self.sheet.title.as_ref().zip(self.copies.get(copy)) else {
            return Ok(None);
        };
        let filled = fields.fill_key(title, &str::to_owned);
        Ok(Some(filled.map_err(|error| SheetError { copy: Some(copy), ..error })?.0))
    }

    fn settings(&self, copy: usize) -> Result<Vec<ItemSettings>, SheetError> {
        let of = |(index, entry)| {
            ItemSettings::new(self.sheet, entry, &self.copies[copy])
                .map_err(|error| self.blame(copy, index, error))
        };
        self.sheet.entries.iter().enumerate().map(of).collect()
    }

    /// Adds the copy to an error, if the item at fault has a field.
    fn blame(&self, copy: usize, index: usize, error: SheetError) -> SheetError {
        let keys = &self.sheet.entries[index].keys;
        let is_of_page = keys.iter().all(|key| Some(key.line) != error.line)
            && error.line != Some(self.sheet.entries[index].line);
        let has_field = is_of_page || keys.iter().any(|key| key.text.contains('{'));
        SheetError { copy: has_field.then_some(copy), ..error }
    }

    fn job<'s>(&'s self, index: usize, settings: &'s ItemSettings) -> ItemJob<'s> {
        ItemJob {
            sheet: self.sheet,
            entry: &self.sheet.entries[index],
            settings,
            medium: self.medium,
            scale: self.scale(),
            bleed: self.bleed(),
            resources: self.resources,
            fonts: &self.fonts,
            analyses: &self.analyses,
            notes: &self.notes,
        }
    }

    /// Every item on one of a copy's pages. Items that have changed are cut again, on all cores.
    fn pieces(&mut self, copy: usize, side: u32) -> Result<Vec<Arc<Piece>>, SheetError> {
        let is_new = |(index, settings): &(usize, ItemSettings)| {
            self.sheet.entries[*index].page == side
                && self.cuts[*index].as_ref().is_none_or(|cut| cut.0 != *settings)
        };
        let mut jobs: Vec<_> = self
            .settings(copy)?
            .into_iter()
            .enumerate()
            .filter(is_new)
            .map(|(index, settings)| (index, settings, None))
            .collect();
        // A portrait takes the longest, and so is begun first.
        jobs.sort_by_key(|job| self.sheet.entries[job.0].kind.name != "portrait");
        engrave_core::parallel::for_each(&mut jobs, |(index, settings, piece)| {
            *piece = Some(self.job(*index, settings).cut());
        });
        let mut fault = None;
        for (index, settings, piece) in jobs {
            match piece.transpose() {
                Ok(piece) => self.cuts[index] = piece.map(|piece| (settings, Arc::new(piece))),
                // An item that several copies have alike is not the fault of any one.
                Err(error) if self.is_shared[index] && self.copies.len() > 1 => return Err(error),
                Err(error) => fault = fault.or(Some(self.blame(copy, index, error))),
            }
        }
        let cuts = self.items_on(side).filter_map(|index| self.cuts[index].as_ref());
        fault.map_or_else(|| Ok(cuts.map(|cut| cut.1.clone()).collect()), Err)
    }
}
