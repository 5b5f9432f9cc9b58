//! The pages of an edition in one PDF.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use engrave_io::{PdfDocument, PdfForm, PlacedForm, PlotReport, Target, WriteError};
use engrave_ribbon::{Affine, Ink, Point, Polygons, boolean};

use super::Edition;
use super::pages::Side;
use crate::EditionError;

/// What a form holds: some items of one of the sheet's pages, in all their inks or in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FormKey {
    side: usize,
    first_item: usize,
    ink: Option<Ink>,
}

impl Edition<'_> {
    /// Writes all the pages as one PDF, and tells `progress` what share of them is done. What every copy shares
    /// stands in the file once, if the target [allows that](Target::can_share_marks).
    ///
    /// For a pen, each page is [fitted](Self::fitted) to the time, and it returns what each will cost.
    pub fn write_pdf(
        &mut self,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<PlotReport>, EditionError> {
        self.write_pdf_of(0..self.pages(), None, out, progress)
    }

    /// Writes a PDF as [`write_pdf`](Self::write_pdf) does, of some `pages`, and with only one of its inks if `ink` names one. What every
    /// copy shares is worked out for the first such file, and is kept for the others.
    pub fn write_pdf_of(
        &mut self,
        pages: Range<usize>,
        ink: Option<Ink>,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<PlotReport>, EditionError> {
        let narrowed = |target: &Target| ink.map_or_else(|| target.clone(), |ink| target.only(ink));
        let target = narrowed(&self.target);
        let mut document = PdfDocument::new(&target);
        let mut reports = Vec::new();
        for (done, page) in pages.clone().enumerate() {
            if self.copies.len() > 1 && target.can_share_marks() {
                let (mut drawing, sides) = self.page(page)?;
                let mut placed = Vec::new();
                for side in &sides {
                    for run in runs(&side.is_shared) {
                        let key =
                            FormKey { side: page % self.sides.len(), first_item: run.start, ink };
                        placed.push(self.place_form(key, side, run, &target)?);
                    }
                    let own = self.group(&side.pieces, |index| !side.is_shared[index], |_| true);
                    drawing.items.push(own.with_transform(side.place));
                }
                document.add_page(&target, &drawing, &placed)?;
            } else {
                let (fitted, drawing) = self.fitted(page)?;
                reports.extend(document.add_page(&narrowed(&fitted), &drawing, &[])?);
            }
            progress((done + 1) as f32 / pages.len() as f32);
        }
        document.finish(out)?;
        Ok(reports)
    }

    /// The form of a `run` of shared items, in its place, and hidden wherever the copy's own items clear it.
    fn place_form(
        &mut self,
        key: FormKey,
        side: &Side,
        run: Range<usize>,
        target: &Target,
    ) -> Result<PlacedForm, WriteError> {
        let Side { pieces, is_shared, place } = side;
        let bleed = Point::new(self.bleed(), self.bleed());
        if !self.forms.contains_key(&key) {
            let group = self
                .group(pieces, |index| run.contains(&index), |index| is_shared[index])
                .with_transform(Affine::translate(bleed).then(Affine::scale(self.scale())));
            // A form has the size of the sheet with its bleed.
            let drawing =
                self.blank((self.sheet.size + bleed * 2.0) * self.scale()).with_item(group);
            self.forms.insert(key, Arc::new(PdfForm::new(&drawing, target)?));
        }
        let cleared: Polygons = (run.end..pieces.len())
            .filter(|&index| !is_shared[index])
            .filter_map(|index| pieces[index].cleared())
            .flat_map(|cleared| place.apply_to_polygons(cleared))
            .collect();
        Ok(PlacedForm {
            form: self.forms[&key].clone(),
            corner: place.apply(-bleed),
            hidden: boolean::union(&cleared)?,
        })
    }
}

/// Each stretch of items that are all shared.
fn runs(is_shared: &[bool]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    is_shared.chunk_by(PartialEq::eq).filter_map(move |run| {
        start += run.len();
        run[0].then_some(start - run.len()..start)
    })
}
