//! All the pages of an edition in one PDF.

use std::io::Write;
use std::ops::Range;

use engrave_io::{PdfDocument, PlacedForm, PlotReport, Target, WriteError};
use engrave_ribbon::{Affine, Ink, Point, Polygons, boolean};

use super::Edition;
use crate::EditionError;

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
        self.write_pdf_of(None, out, progress)
    }

    /// Writes the PDF that [`write_pdf`](Self::write_pdf) does, with only one of its inks if `ink` names one.
    pub fn write_pdf_of(
        &mut self,
        ink: Option<Ink>,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Vec<PlotReport>, EditionError> {
        let narrowed = |target: &Target| ink.map_or_else(|| target.clone(), |ink| target.only(ink));
        let target = narrowed(&self.target);
        let mut document = PdfDocument::new(&target);
        let mut forms = Vec::new();
        let mut reports = Vec::new();
        for page in 0..self.pages() {
            if self.copies.len() > 1 && target.can_share_marks() {
                self.add_page_with_forms(page, &target, &mut document, &mut forms)?;
            } else {
                let (fitted, drawing) = self.fitted(page)?;
                reports.extend(document.add_page(&narrowed(&fitted), &drawing, &[])?);
            }
            progress((page + 1) as f32 / self.pages() as f32);
        }
        document.finish(out)?;
        Ok(reports)
    }

    /// Adds a page on which each run of shared items is a form. `forms` holds the document's forms so far.
    fn add_page_with_forms(
        &mut self,
        page: usize,
        target: &Target,
        document: &mut PdfDocument<'_>,
        forms: &mut Vec<usize>,
    ) -> Result<(), EditionError> {
        let scale = self.places[0].x.x;
        let bleed = Point::new(self.bleed(), self.bleed());
        let mut drawing = self.page(page)?;
        let mut placed = Vec::new();
        for (place, copy) in self.copies_on(page).enumerate() {
            let pieces = self.pieces(copy)?;
            let place = self.places[place];
            let is_shared = &self.is_shared;
            for (number, run) in runs(is_shared).enumerate() {
                if number == forms.len() {
                    let group = self
                        .group(&pieces, |index| run.contains(&index), |index| is_shared[index])
                        .with_transform(Affine::translate(bleed).then(Affine::scale(scale)));
                    // A form has the size of the sheet with its bleed.
                    let form = self.blank((self.sheet.size + bleed * 2.0) * scale).with_item(group);
                    forms.push(document.add_form(&form)?);
                }
                let cleared: Polygons = (run.end..pieces.len())
                    .filter(|&index| !is_shared[index])
                    .filter_map(|index| pieces[index].cleared())
                    .flat_map(|cleared| place.apply_to_polygons(cleared))
                    .collect();
                placed.push(PlacedForm {
                    form: forms[number],
                    corner: place.apply(-bleed),
                    hidden: boolean::union(&cleared).map_err(WriteError::from)?,
                });
            }
            let own = self.group(&pieces, |index| !is_shared[index], |_| true);
            drawing.items.push(own.with_transform(place));
        }
        document.add_page(target, &drawing, &placed)?;
        Ok(())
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
