//! Doing a job.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Write;

use engrave_analysis::{Analysis, Pixels};
use engrave_io::{AsciiDocument, Image, Machine, OutputOptions, decode_text, read_tones};
use engrave_picture::Picture;
use engrave_portrait::{PortraitBuilder, PortraitOptions};
use engrave_sheet::PlacedPortrait;
use engrave_terrain::{Mountains, MountainsOptions, Peaks, SeaOptions};
use engrave_wordmark::Shape;

use crate::job::options;
use crate::lettering::{LETTERING, Lettering};
use crate::open_photo::{Analyser, Decoder, Files, OpenPhoto, file};
use crate::sheet::SheetJob;
use crate::{
    Characters, Destination, Engine, Fitted, Job, JobError, TableSummary, TextFormat, Written,
};

/// Does jobs from a set of files. It keeps the latest photo decoded, with its corrections, and the latest word's shape.
#[derive(Debug)]
pub struct Workshop {
    /// The bytes of each file that a job may name. A name's bytes must never change.
    pub files: Files,
    decoder: Decoder,
    lettering: Option<&'static Lettering>,
    models: Option<Analyser>,
    open_photo: Option<OpenPhoto>,
    /// The shape, and the text and the files that it was made from.
    shape: Option<(String, Shape)>,
}

/// A picture in lines, with what a proof tells of it.
pub(crate) struct Lines {
    pub(crate) fitted: Fitted,
    /// How a template's photo was cut.
    pub(crate) portrait: Option<PlacedPortrait>,
    pub(crate) table: Option<TableSummary>,
}

impl Default for Workshop {
    fn default() -> Self {
        let decoder: Decoder = |bytes| Some(Image::read(bytes));
        Self::with_tools(decoder, Some(&LETTERING))
    }
}

impl Workshop {
    /// A workshop with no files, for a program that must be small. It has no fonts, and reads only JPEG, PNG and WebP.
    /// It answers a template, a wordmark and any other photo with [`JobError::NeedsWholeWorkshop`].
    pub fn light() -> Self {
        Self::with_tools(Image::read_web_format, None)
    }

    fn with_tools(decoder: Decoder, lettering: Option<&'static Lettering>) -> Self {
        Self {
            files: Files::new(),
            decoder,
            lettering,
            models: None,
            open_photo: None,
            shape: None,
        }
    }

    fn lettering(&self) -> Result<&'static Lettering, JobError> {
        self.lettering.ok_or(JobError::NeedsWholeWorkshop)
    }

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

    /// A copy of one of a job's [photos](Self::photo) in RGBA, of up to 1,600 pixels along its longer side.
    pub fn reduced_photo(&mut self, job: &Job, number: usize) -> Result<Pixels<'_>, JobError> {
        self.open(job, number).map(OpenPhoto::reduced)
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
                let lettering = self.lettering()?;
                return (lettering.write_pdf)(
                    &self.sheet(job, number, &destination)?,
                    out,
                    progress,
                );
            }
        }
        if job.engine != Engine::Ascii {
            let lines = self.lines(job, number, 0, &mut PortraitBuilder::default())?;
            return lines.fitted.write(|name| job.is_set(name), out, progress);
        }
        let characters = self.characters(job, number)?;
        characters.write(AsciiDocument::USUAL_LABEL, out)?;
        Ok(Written { report: None, notes: characters.notes })
    }

    pub(crate) fn open(&mut self, job: &Job, number: usize) -> Result<&OpenPhoto, JobError> {
        let photo = job.photos.get(number).ok_or(JobError::NoPhoto)?;
        let kept = self.open_photo.take().filter(|open| open.file == photo.file);
        let open = self
            .open_photo
            .insert(kept.map_or_else(|| OpenPhoto::new(photo, &self.files, self.decoder), Ok)?);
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

    pub(crate) fn destination(&self, job: &Job) -> Result<Destination, JobError> {
        let mut destination = Destination::new(job.extension(), options(&job.output)?)?;
        let profile =
            asset(job, &self.files, "machine", |bytes| Machine::parse(&decode_text(bytes)))?;
        destination.equipment.machine =
            profile.or_else(|| Machine::named(job.output.get("machine")?));
        destination.equipment.curve =
            asset(job, &self.files, "curve", |bytes| read_tones(&decode_text(bytes)))?;
        Ok(destination)
    }

    pub(crate) fn characters(&mut self, job: &Job, number: usize) -> Result<Characters, JobError> {
        let format = TextFormat::named(job.extension()).ok_or(JobError::TextFormat)?;
        let output: OutputOptions = options(&job.output)?;
        let colours = [Some(output.ink.colour), output.paper];
        let crop = job.framing(number).filter(|(name, _)| *name == "crop");
        let options = options(job.options.iter().chain(crop))?;
        Characters::new(self.open(job, number)?.photo(), options, format, colours, None)
    }

    /// Cuts a picture of any engine that has lines. A template gives the page that has one `row` of its table, and a portrait
    /// uses the stages that `builder` has kept.
    pub(crate) fn lines(
        &mut self,
        job: &Job,
        number: usize,
        row: usize,
        builder: &mut PortraitBuilder,
    ) -> Result<Lines, JobError> {
        let destination = self.destination(job)?;
        if job.engine == Engine::Sheet {
            let lettering = self.lettering()?;
            return (lettering.cut)(&self.sheet(job, number, &destination)?, row);
        }
        let fit =
            |picture: Picture<'_>| Fitted::new(picture, destination.target(&picture)?, builder);
        let mut fitted = self.with_picture(job, number, fit)?;
        if job.engine == Engine::Wordmark && !job.assets.contains_key("shape") {
            fitted.drawing.title = Some(job.option("text").into());
        }
        Ok(Lines { fitted, portrait: None, table: None })
    }

    /// Does something with the picture of a job that is neither a template nor in characters.
    pub(crate) fn with_picture<T>(
        &mut self,
        job: &Job,
        number: usize,
        task: impl FnOnce(Picture<'_>) -> Result<T, JobError>,
    ) -> Result<T, JobError> {
        let given_pitch = |pitch| job.options.contains_key("pitch").then_some(pitch);
        let mountains;
        let picture = match job.engine {
            Engine::Portrait => {
                Picture::Portrait(self.open(job, number)?.photo(), job.portrait_options(number)?)
            }
            Engine::Plate => Picture::Plate(options(&job.options)?),
            Engine::Mountains => {
                let range: MountainsOptions = options(&job.options)?;
                let peaks =
                    asset(job, &self.files, "peaks", |bytes| Peaks::parse(&decode_text(bytes)))?;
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
            Engine::Sheet | Engine::Ascii => return Err(JobError::TextFormat),
        };
        task(picture)
    }

    fn sheet<'a>(
        &'a mut self,
        job: &'a Job,
        number: usize,
        destination: &'a Destination,
    ) -> Result<SheetJob<'a>, JobError> {
        let has_photo = job.uses_photos() && !job.photos.is_empty();
        if has_photo {
            self.open(job, number)?;
        }
        Ok(SheetJob {
            job,
            number,
            files: &self.files,
            photo: self.open_photo.as_ref().filter(|_| has_photo),
            destination,
        })
    }

    fn shape(&mut self, job: &Job) -> Result<&Shape, JobError> {
        let key = format!("{:?}", (job.option("text"), &job.assets));
        let shape = match self.shape.take().filter(|(kept, _)| *kept == key) {
            Some((_, shape)) => shape,
            None => (self.lettering()?.shape)(job, &self.files)?,
        };
        Ok(&self.shape.insert((key, shape)).1)
    }
}

/// Reads one of a job's other files, if it has that.
pub(crate) fn asset<T, E: Error + Send + Sync + 'static>(
    job: &Job,
    files: &Files,
    role: &str,
    read: impl FnOnce(&[u8]) -> Result<T, E>,
) -> Result<Option<T>, JobError> {
    let Some(asset) = job.assets.get(role) else { return Ok(None) };
    read(file(files, &asset.file)?)
        .map(Some)
        .map_err(|cause| JobError::unreadable(&asset.name, cause))
}
