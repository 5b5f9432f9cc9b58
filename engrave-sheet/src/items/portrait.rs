//! A photo.

use std::io::Read;
use std::sync::{Arc, PoisonError};

use engrave_core::options::Options;
use engrave_io::{Image, Note};
use engrave_picture::Picture;
use engrave_portrait::{Analysis, Background, Photo, Pixels, PortraitOptions};
use engrave_ribbon::Point;

use super::{Cut, ItemType, Job};
use crate::SheetError;
use crate::medium::FINEST_PITCH;

/// A sheet's portrait is small, so a pen draws it with its lines as close as so many nibs.
const PEN_PITCH: f32 = 2.3;

pub(super) const TYPE: ItemType = ItemType {
    name: "portrait",
    table: PortraitOptions::TABLE,
    others: &[],
    files: &["photo", "analysis", "guide", "depth"],
    check: |job, size| {
        job.settings.options::<PortraitOptions>()?;
        job.needs_file("photo")?;
        job.squares(size)
    },
    cut,
    bleeds: |job| {
        job.settings.options().is_ok_and(|options: PortraitOptions| options.fills_its_box())
    },
};

fn image(job: &Job<'_>, name: &str) -> Result<Option<Image>, SheetError> {
    let read = |path: std::path::PathBuf| {
        job.resources
            .image(&path)
            .map_err(|error| job.settings.fault(name, format!("{}: {error}", path.display())))
    };
    job.settings.path(name).map(read).transpose()
}

/// What the models find in an item's photo. They run once, however often a plot's time has it cut again.
fn analysed(job: &Job<'_>, photo: Pixels<'_>) -> Arc<Analysis> {
    let analyses = || job.analyses.lock().unwrap_or_else(PoisonError::into_inner);
    let path = job.settings.path("photo").unwrap_or_default();
    let last =
        analyses().get(&job.entry.line).filter(|last| last.0 == path).map(|last| last.1.clone());
    last.unwrap_or_else(|| {
        let found = Arc::new(job.resources.analyse(photo));
        analyses().insert(job.entry.line, (path, found.clone()));
        found
    })
}

fn cut(job: &Job<'_>, size: Point) -> Result<Cut, SheetError> {
    let mut options: PortraitOptions = job.settings.options()?;
    options.pitch = job.adapted(options.pitch);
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
    let analysis = match stored {
        Some(stored) => Arc::new(stored),
        None if options.needs_models(Some(photo)) => analysed(job, photo.pixels),
        None => Arc::new(Analysis::new(photo.pixels)),
    };
    let photo = photo.with_analysis(Some(&analysis)).with_damage(image.is_damaged());
    let is_unsure = photo.found_subject(&options).is_some_and(|subject| !subject.is_sure);
    // A template's ruled ground is not the user's choice, so it must not erase what an unsure matte has lost.
    if job.sheet.adapts && options.background == Background::Ruled && is_unsure {
        options.background = Background::Auto;
        job.tell(Note::BackgroundKept);
    }
    let mut medium = job.medium_for(size)?;
    if let Some(nib) = medium.nib {
        medium.close_pitch = Some(medium.finest_pitch().min(PEN_PITCH * nib).max(FINEST_PITCH));
    }
    let drawing = job.drawing(Picture::Portrait(photo, options), &medium)?;
    let footprint = job.geometry(drawing.outline(drawing.edge, 0.0))?;
    Ok(Cut { marks: job.marks(drawing)?, footprint })
}
