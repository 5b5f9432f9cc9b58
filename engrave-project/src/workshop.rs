//! Doing a job.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;

use engrave_analysis::{Analysis, Pixels};
use engrave_io::{AsciiDocument, Font, Machine, OutputOptions, decode_text, read_logo, read_tones};
use engrave_picture::Picture;
use engrave_portrait::{PortraitBuilder, PortraitOptions};
use engrave_terrain::{Mountains, MountainsOptions, Peaks, SeaOptions};
use engrave_wordmark::Shape;

use crate::job::options;
use crate::open_photo::{Analyser, Files, OpenPhoto, file};
use crate::sheet::SheetJob;
use crate::{Characters, Destination, Engine, Fitted, Job, JobError, TextFormat, Written};

/// Does jobs from a set of files. It keeps the latest photo decoded, with its corrections, and the latest word's shape.
#[derive(Debug, Default)]
pub struct Workshop {
    /// The bytes of each file that a job may name. A name's bytes must never change.
    pub files: Files,
    models: Option<Analyser>,
    open_photo: Option<OpenPhoto>,
    /// The shape, and the text and the files that it was made from.
    shape: Option<(String, Shape)>,
}

impl Workshop {
    /// Starts with these files.
    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Sets what analyses a photo that has no analysis yet, such as this crate's `analyse`, or a closure that
    /// calls `Models::analyse`. Left alone, nothing is found in such a photo.
    #[must_use]
    pub fn with_models(
        self,
        models: impl Fn(Pixels<'_>) -> Analysis + Send + Sync + 'static,
    ) -> Self {
        Self { models: Some(Analyser(Box::new(models))), ..self }
    }

    /// The pixels of one of a job's photos, counted from 0, and its analysis with its corrections.
    pub fn photo(&mut self, job: &Job, number: usize) -> Result<(Pixels<'_>, &Analysis), JobError> {
        self.open(job, number).map(|open| (open.photo().pixels, open.analysis()))
    }

    /// Writes one of a job's pictures, counted from 0, and tells `progress` roughly how much is done.
    pub fn write(
        &mut self,
        job: &Job,
        number: usize,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Written, JobError> {
        if job.engine == Engine::Sheet {
            let destination = self.destination(job)?;
            if destination.holds_pages() {
                return self.sheet(job, number, &destination)?.write_pdf(out, progress);
            }
        }
        if job.engine != Engine::Ascii {
            let fitted = self.lines(job, number, &mut PortraitBuilder::default())?;
            return fitted.write(|name| job.is_set(name), out, progress);
        }
        let characters = self.characters(job, number)?;
        characters.write(AsciiDocument::USUAL_LABEL, out)?;
        Ok(Written { report: None, notes: characters.notes })
    }

    fn open(&mut self, job: &Job, number: usize) -> Result<&OpenPhoto, JobError> {
        let photo = job.photos.get(number).ok_or(JobError::NoPhoto)?;
        let kept = self.open_photo.take().filter(|open| open.file == photo.file);
        let open =
            self.open_photo.insert(kept.map_or_else(|| OpenPhoto::new(photo, &self.files), Ok)?);
        // A cut-out's transparency may be all that a portrait needs, and the models may cost a download.
        let can_do_without = |options: PortraitOptions| !options.needs_models(Some(open.photo()));
        let is_enough = job.engine == Engine::Portrait
            && photo.strokes.is_empty()
            && job.portrait_options(number).is_ok_and(can_do_without);
        let models = self.models.as_ref().filter(|_| job.needs_models() && !is_enough);
        open.update(photo, &self.files, models)?;
        Ok(open)
    }

    /// The photo that was last opened.
    pub(crate) fn last_photo(&self) -> Option<&OpenPhoto> {
        self.open_photo.as_ref()
    }

    /// Reads one of a job's other files, if it has that.
    fn asset<T, E: Error + Send + Sync + 'static>(
        &self,
        job: &Job,
        role: &str,
        read: impl FnOnce(&[u8]) -> Result<T, E>,
    ) -> Result<Option<T>, JobError> {
        let Some(asset) = job.assets.get(role) else { return Ok(None) };
        read(file(&self.files, &asset.file)?)
            .map(Some)
            .map_err(|cause| JobError::unreadable(&asset.name, cause))
    }

    pub(crate) fn destination(&self, job: &Job) -> Result<Destination, JobError> {
        let mut destination = Destination::new(job.extension(), options(&job.output)?)?;
        let profile = self.asset(job, "machine", |bytes| Machine::parse(&decode_text(bytes)))?;
        destination.equipment.machine =
            profile.or_else(|| Machine::named(job.output.get("machine")?));
        destination.equipment.curve =
            self.asset(job, "curve", |bytes| read_tones(&decode_text(bytes)))?;
        Ok(destination)
    }

    pub(crate) fn characters(&mut self, job: &Job, number: usize) -> Result<Characters, JobError> {
        let format = TextFormat::named(job.extension()).ok_or(JobError::TextFormat)?;
        let output: OutputOptions = options(&job.output)?;
        let colours = [Some(output.ink.colour), output.paper];
        Characters::new(
            self.open(job, number)?.photo(),
            options(&job.options)?,
            format,
            colours,
            None,
        )
    }

    /// Cuts a picture of any engine that has lines. A portrait uses the stages that `builder` has kept.
    pub(crate) fn lines(
        &mut self,
        job: &Job,
        number: usize,
        builder: &mut PortraitBuilder,
    ) -> Result<Fitted, JobError> {
        let destination = self.destination(job)?;
        let given_pitch = |pitch| job.options.contains_key("pitch").then_some(pitch);
        let mountains;
        let picture = match job.engine {
            Engine::Portrait => {
                Picture::Portrait(self.open(job, number)?.photo(), job.portrait_options(number)?)
            }
            Engine::Plate => Picture::Plate(options(&job.options)?),
            Engine::Mountains => {
                let range: MountainsOptions = options(&job.options)?;
                let peaks = self.asset(job, "peaks", |bytes| Peaks::parse(&decode_text(bytes)))?;
                mountains = Mountains::new(peaks.unwrap_or_else(|| Peaks::compose(range.seed)));
                Picture::Mountains(&mountains, given_pitch(range.pitch), range.time)
            }
            Engine::Sea => {
                let sea: SeaOptions = options(&job.options)?;
                let accent = job
                    .option("accent")
                    .parse()
                    .map_err(|cause| JobError::unreadable("accent", cause))?;
                Picture::Sea(accent, given_pitch(sea.pitch), sea.time)
            }
            Engine::Ornament => {
                Picture::Ornament(options(&job.options)?, job.option("accent").parse().ok())
            }
            Engine::Wordmark => Picture::Wordmark(self.shape(job)?, options(&job.options)?),
            Engine::Sheet => return self.sheet(job, number, &destination)?.cut(),
            Engine::Ascii => return Err(JobError::TextFormat),
        };
        let mut fitted = Fitted::new(picture, destination.target(&picture)?, builder)?;
        if job.engine == Engine::Wordmark && !job.assets.contains_key("shape") {
            fitted.drawing.title = Some(job.option("text").into());
        }
        Ok(fitted)
    }

    fn sheet<'a>(
        &'a mut self,
        job: &'a Job,
        number: usize,
        destination: &'a Destination,
    ) -> Result<SheetJob<'a>, JobError> {
        let has_photo = job.needs_photo() || !job.photos.is_empty();
        if has_photo {
            self.open(job, number)?;
        }
        Ok(SheetJob {
            job,
            files: &self.files,
            photo: self.open_photo.as_ref().filter(|_| has_photo),
            destination,
        })
    }

    fn shape(&mut self, job: &Job) -> Result<&Shape, JobError> {
        let key = format!("{:?}", (job.option("text"), &job.assets));
        let shape = match self.shape.take().filter(|(kept, _)| *kept == key) {
            Some((_, shape)) => shape,
            None => match self.asset(job, "shape", |bytes| read_logo(bytes))? {
                Some(logo) => logo,
                None => {
                    let font = self.asset(job, "font", |bytes| Font::read(bytes))?;
                    font.unwrap_or(Font::ARCHIVO).shape(job.option("text"))?
                }
            },
        };
        Ok(&self.shape.insert((key, shape)).1)
    }
}
