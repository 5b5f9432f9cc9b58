//! A photo.

use std::io::Read;

use engrave_burin::{Analysis, Photo, PortraitError, PortraitOptions, Request};
use engrave_core::options::Options;
use engrave_io::Image;
use engrave_ribbon::Point;

use super::{Cut, ItemType, Job};
use crate::SheetError;

/// The finest pitch that the burin cut chooses, in CSS pixels. A sheet's is finer, so its portraits are cut large
/// and then reduced.
const BURIN_FINEST: f32 = 1.5;

/// A sheet's portrait is small, so a pen draws it with its lines as close as so many nibs.
const PEN_PITCH: f32 = 2.3;

pub(super) const TYPE: ItemType = ItemType {
    name: "portrait",
    table: PortraitOptions::TABLE,
    others: &[],
    files: &["photo", "analysis", "guide", "depth"],
    check: |job| job.settings.options::<PortraitOptions>().and_then(|_| job.needs_file("photo")),
    cut,
    bleeds: |_| true,
};

fn image(job: &Job<'_>, name: &str) -> Result<Option<Image>, SheetError> {
    let read = |path: std::path::PathBuf| {
        job.resources
            .image(&path)
            .map_err(|error| job.settings.fault(name, format!("{}: {error}", path.display())))
    };
    job.settings.path(name).map(read).transpose()
}

fn cut(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let (mut options, medium, [ink, _]): (PortraitOptions, _, _) =
        (job.settings.options()?, job.medium, job.inks()?);
    let (guide, depth) = (image(job, "guide")?, image(job, "depth")?);
    let image =
        image(job, "photo")?.ok_or_else(|| job.settings.fault("photo", "it names no file"))?;
    let photo = Photo::new(image.pixels())
        .with_guide(guide.as_ref().map(Image::pixels))
        .with_depth(depth.as_ref().map(Image::pixels));
    let stored = job.read("analysis", |file| -> Result<_, Box<dyn std::error::Error>> {
        let mut bytes = Vec::new();
        file.take(Analysis::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        let analysis = Analysis::from_bytes(&bytes)?;
        analysis.check(photo.pixels)?;
        Ok(analysis)
    })?;
    let found = || {
        if Request::needs_analysis(photo, &options) {
            job.resources.analyse(photo.pixels)
        } else {
            Analysis::new(photo.pixels)
        }
    };
    let finest = medium.nib.map_or(medium.finest_pitch, |nib| {
        medium
            .finest_pitch
            .min(PEN_PITCH * nib * medium.coarsening)
            .max(crate::medium::FINEST_PITCH)
    });
    let (analysis, zoom) = (stored.unwrap_or_else(found), (BURIN_FINEST / finest).max(1.0));
    options.pitch = options.pitch.map(|pitch| job.pitch(Some(pitch)) * zoom);
    let request = Request::new(Some(&analysis), &options)
        .with_usual_pitch(medium.pitch * zoom)
        .with_finest_pitch(finest * zoom)
        .with_nib(medium.nib.map(|nib| nib * zoom));
    let drawing =
        request.to_drawing(photo.with_light_ink(medium.is_light(ink.colour)), size * zoom, ink);
    job.placed(
        drawing.map_err(|error| {
            job.settings
                .fault(if error == PortraitError::TooFine { "pitch" } else { "photo" }, error)
        })?,
        size,
    )
}
