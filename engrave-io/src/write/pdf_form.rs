//! Marks that are worked out once, for any number of pages and of PDF files.

use std::collections::BTreeMap;
use std::sync::Arc;

use engrave_drawing::Drawing;
use engrave_ribbon::{Ink, Point, Polygons};

use super::Export;
use super::pdf_content::Streams;
use crate::layout::Layout;
use crate::{Target, WriteError};

/// A drawing's marks, as a PDF stores them. A page that shows them must have the same inks, and a pen does not draw them.
#[derive(Debug)]
pub struct PdfForm {
    pub(super) size: Point,
    pub(super) grid: f32,
    /// A compressed stream for each ink. It takes its colour from the page.
    pub(super) inks: BTreeMap<Ink, Vec<u8>>,
}

impl PdfForm {
    /// Works out a drawing's marks for a target's process.
    pub fn new(drawing: &Drawing, target: &Target) -> Result<Self, WriteError> {
        let target = Target { layout: Layout::default(), ..target.clone() };
        let export = Export::new(drawing, &target, &|_| {})?;
        let merged = export.merged(export.keeps_strokes())?;
        let mut inks: Vec<_> = merged.inks().map(|ink| (ink, Ok(Vec::new()))).collect();
        engrave_core::parallel::for_each(&mut inks, |(ink, stream)| {
            let mut streams = Streams::for_form(drawing.grid);
            *stream = streams.ink(&merged, *ink, &|_| {}).map(|()| streams.finish().concat());
        });
        let inks = inks
            .into_iter()
            .map(|(ink, stream)| Ok((ink, stream?)))
            .collect::<Result<_, WriteError>>()?;
        Ok(Self { size: drawing.size, grid: drawing.grid, inks })
    }
}

/// A form on a page. Lengths are in the units of the page's drawing.
#[derive(Clone, Debug)]
pub struct PlacedForm {
    /// The form. A document stores it once, however often it is placed.
    pub form: Arc<PdfForm>,
    /// Where its top left corner lies.
    pub corner: Point,
    /// Where it does not show. These polygons must not overlap.
    pub hidden: Polygons,
}
