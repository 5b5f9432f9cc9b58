//! Guilloche.

use engrave_core::options::Options;
use engrave_ornament::{Kind, Ornament, OrnamentOptions};
use engrave_ribbon::Point;

use super::{Cut, ItemType, Job};
use crate::SheetError;

pub(super) const TYPE: ItemType = ItemType {
    name: "ornament",
    table: OrnamentOptions::TABLE,
    others: &["accent"],
    files: &[],
    check: |job| job.settings.options::<OrnamentOptions>().map(drop),
    cut,
    bleeds: |job| {
        job.settings.options().is_ok_and(|options: OrnamentOptions| options.kind == Kind::Ground)
    },
};

fn cut(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let (options, [ink, accent]): (OrnamentOptions, _) = (job.settings.options()?, job.inks()?);
    // A pen would take long over solid ink, and could not taper a line.
    let options =
        if job.medium.nib.is_some() { options.with_dark(false).with_swell(0.0) } else { options };
    let ornament = Ornament::with_thinnest(size, &options, job.medium.thinnest_line)
        .map_err(|error| job.settings.fault("pitch", error))?;
    let mut drawing = job.geometry(ornament.to_drawing(ink, accent))?;
    drawing.edge = engrave_io::Edge::Box;
    Ok(Cut { footprint: ornament.footprint().clone(), ..job.placed(drawing, size)? })
}
