//! Reading a portrait's photo, the pictures that go with it, and its analysis.

use std::io::Read;
use std::sync::{Arc, PoisonError};

use engrave_io::Image;
use engrave_portrait::{Analysis, Photo, Pixels, PortraitOptions};

use super::ItemJob;
use crate::SheetError;

/// An item's photo, and all that goes with it.
pub(super) struct PhotoFiles {
    image: Image,
    guide: Option<Image>,
    depth: Option<Image>,
    analysis: Option<Arc<Analysis>>,
}

impl PhotoFiles {
    pub(super) fn read(job: &ItemJob<'_>, options: &PortraitOptions) -> Result<Self, SheetError> {
        let guide = image(job, "guide")?;
        let depth = image(job, "depth")?;
        let image =
            image(job, "photo")?.ok_or_else(|| job.settings.fault("photo", "it names no file"))?;
        let files = Self { image, guide, depth, analysis: None };
        let photo = files.photo();
        let stored = job.read("analysis", |file| -> Result<_, Box<dyn std::error::Error>> {
            let mut bytes = Vec::new();
            file.take(Analysis::MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            let analysis = Analysis::from_bytes(&bytes)?;
            analysis.check(photo.pixels)?;
            Ok(analysis)
        })?;
        let analysis = match stored {
            Some(stored) => Arc::new(stored),
            None if options.needs_models(Some(photo)) => analysed(job, "photo", photo.pixels),
            None => Arc::new(Analysis::new(photo.pixels)),
        };
        Ok(Self { analysis: Some(analysis), ..files })
    }

    pub(super) fn photo(&self) -> Photo<'_> {
        Photo::new(self.image.pixels())
            .with_damage(self.image.is_damaged())
            .with_guide(self.guide.as_ref().map(Image::pixels))
            .with_depth(self.depth.as_ref().map(Image::pixels))
            .with_analysis(self.analysis.as_deref())
    }
}

pub(super) fn image(job: &ItemJob<'_>, name: &str) -> Result<Option<Image>, SheetError> {
    let read = |path: std::path::PathBuf| {
        job.resources
            .image(&path)
            .map_err(|error| job.settings.fault(name, format!("{}: {error}", path.display())))
    };
    job.settings.path(name).map(read).transpose()
}

/// What the models find in the photo that one of an item's keys names. They run once, however often a plot's time has it cut again.
pub(super) fn analysed(job: &ItemJob<'_>, key: &str, photo: Pixels<'_>) -> Arc<Analysis> {
    let analyses = || job.analyses.lock().unwrap_or_else(PoisonError::into_inner);
    let path = job.settings.path(key).unwrap_or_default();
    let last =
        analyses().get(&job.entry.line).filter(|last| last.0 == path).map(|last| last.1.clone());
    last.unwrap_or_else(|| {
        let found = Arc::new(job.resources.analyse(photo));
        analyses().insert(job.entry.line, (path, found.clone()));
        found
    })
}
