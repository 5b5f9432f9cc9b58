//! Guilloche.

use engrave_core::options::Options;
use engrave_ornament::{Ornament, OrnamentOptions};
use engrave_picture::Picture;
use engrave_ribbon::{Point, signed_area};

use super::{Cut, ItemType, Job};
use crate::SheetError;

pub(super) const TYPE: ItemType = ItemType {
    name: "ornament",
    table: OrnamentOptions::TABLE,
    others: &["accent"],
    files: &[],
    check,
    cut,
    bleeds: |job| {
        job.settings.options().is_ok_and(|options| Picture::Ornament(options, None).fills_its_box())
    },
};

/// An ornament chooses its own pitch, and a frame covers little of its box. Composing one draws no lines.
fn check(job: &Job<'_>, size: Point) -> Result<f32, SheetError> {
    let mut options: OrnamentOptions = job.settings.options()?;
    options.pitch = job.adapted(options.pitch);
    // If it cannot be composed, cutting it says why, at no more cost.
    let Ok(ornament) = Ornament::with_thinnest(size, &options, job.medium.thinnest_line) else {
        return Ok(0.0);
    };
    let area = ornament.footprint().iter().map(|polygon| signed_area(polygon)).sum::<f32>().abs();
    Ok(area / (ornament.pitch() * ornament.pitch()))
}

fn cut(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let mut options: OrnamentOptions = job.settings.options()?;
    options.pitch = job.adapted(options.pitch);
    if job.sheet.adapts && job.medium.nib.is_some() {
        // Left alone, these are as a pen needs them.
        (options.dark, options.swell) = (None, OrnamentOptions::DEFAULT.swell);
    }
    let [_, accent] = job.inks()?;
    let drawing = job.drawing(Picture::Ornament(options, Some(accent)), &job.medium_for(size)?)?;
    Ok(Cut { footprint: drawing.subject.clone(), marks: job.marks(drawing)? })
}
