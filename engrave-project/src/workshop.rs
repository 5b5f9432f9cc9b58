//! Doing a job.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engrave_analysis::{Analysis, Pixels};
use engrave_ascii::{Ascii, AsciiOptions};
use engrave_io::{
    AsciiDocument, Contents, Drawing, Equipment, FileFormat, Font, Image, Machine, Note,
    OutputOptions, PlotReport, Target, decode_text, read_logo, read_tones,
};
use engrave_portrait::Photo;
use engrave_sheet::{Edition, Resources, Sheet, Template};
use engrave_terrain::{Mountains, MountainsOptions, Peaks, SeaOptions};
use engrave_wordmark::Shape;

use crate::job::options;
use crate::sitting::{Files, Sitting, file};
use crate::{CharacterColours, Engine, Job, JobError, PLAIN_CELL, Picture, in_characters};

/// Does jobs from a set of files. It keeps the latest photo decoded, with its corrections, and the latest word's shape.
#[derive(Debug, Default)]
pub struct Workshop {
    /// The bytes of each file that a job may name. A name's bytes must never change.
    pub files: Files,
    find: Option<fn(Pixels<'_>) -> Analysis>,
    pub(crate) sitting: Option<Sitting>,
    shape: Option<(String, Shape)>,
}

/// A picture that is ready to be written.
#[derive(Debug)]
#[non_exhaustive]
pub enum Finished {
    /// Lines, and the target that they were cut for.
    Lines(Box<Target>, Drawing),
    /// Characters, with their ink and their paper.
    Characters(Box<Ascii>, CharacterColours),
}

impl Finished {
    /// What was assumed, changed or left out, as far as it matters to the job's own settings.
    pub fn notes(&self, job: &Job) -> Vec<Note> {
        let all: Vec<_> = match self {
            Self::Lines(target, drawing) => {
                target.notes.iter().chain(&drawing.notes).copied().collect()
            }
            Self::Characters(_, colours) => colours.note.into_iter().collect(),
        };
        let is_set = |name: &str| {
            let of_photos = job.photos.iter().map(|photo| &photo.options);
            [&job.options, &job.output]
                .into_iter()
                .chain(of_photos)
                .any(|settings| settings.contains_key(name))
        };
        let mut notes = Vec::new();
        for note in all {
            if note.matters(is_set) && !notes.contains(&note) {
                notes.push(note);
            }
        }
        notes
    }
}

/// What there is to tell of a file that has been written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Written {
    /// What a pen's or a laser's passes will cost.
    pub report: Option<PlotReport>,
    /// What was assumed, changed or left out.
    pub notes: Vec<Note>,
}

/// A template's one photo, whatever its name.
impl Resources for Sitting {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(io::empty()))
    }

    fn image(&self, _: &Path) -> io::Result<Image> {
        Ok(self.image.clone())
    }

    fn analyse(&self, _: Pixels<'_>) -> Analysis {
        self.analysis().clone()
    }
}

impl Workshop {
    /// Starts with these files.
    pub fn new(files: BTreeMap<String, Vec<u8>>) -> Self {
        Self { files, ..Self::default() }
    }

    /// Sets what analyses a photo that has no analysis yet. Left alone, nothing is found in such a photo.
    #[must_use]
    pub fn with_models(self, find: fn(Pixels<'_>) -> Analysis) -> Self {
        Self { find: Some(find), ..self }
    }

    /// The pixels of one of a job's photos, counted from 0, and its analysis with its corrections.
    pub fn photo(&mut self, job: &Job, number: usize) -> Result<(Pixels<'_>, &Analysis), JobError> {
        self.sit(job, number)
            .map(|sitting| (sitting.image.pixels(), sitting.analysis()))
            .map_err(JobError)
    }

    fn sit(&mut self, job: &Job, number: usize) -> Result<&Sitting> {
        let photo = job.photos.get(number).context("there is no photo")?;
        let sitting = self
            .sitting
            .take()
            .filter(|sitting| sitting.file == photo.file)
            .map_or_else(|| Sitting::new(photo, &self.files), Ok)?;
        let sitting = self.sitting.insert(sitting);
        sitting.update(photo, &self.files, self.find)?;
        Ok(sitting)
    }

    /// Cuts one of a job's pictures, counted from 0.
    pub fn cut(&mut self, job: &Job, number: usize) -> Result<Finished, JobError> {
        if job.engine == Engine::Ascii {
            self.characters(job, number)
        } else {
            self.lines(job, number)
        }
        .map_err(JobError)
    }

    /// Writes one, and tells `progress` roughly how much is done.
    pub fn write(
        &mut self,
        job: &Job,
        number: usize,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Written, JobError> {
        let finished = self.cut(job, number)?;
        let mut notes = finished.notes(job);
        let report = match finished {
            Finished::Lines(target, drawing) => target
                .write_with_progress(&drawing, out, progress)
                .map_err(|error| JobError(error.into()))?,
            Finished::Characters(ascii, CharacterColours { ink, paper, .. }) => {
                let document =
                    AsciiDocument { ascii: &ascii, ink, paper, label: AsciiDocument::USUAL_LABEL };
                let written = match job.format.as_deref() {
                    Some("txt") => write!(out, "{ascii}"),
                    Some("html") => document.write_html(out),
                    _ => document.write_svg(out),
                };
                written.map_err(|error| JobError(error.into()))?;
                None
            }
        };
        notes.extend(report.iter().flat_map(PlotReport::notes));
        Ok(Written { report, notes })
    }

    /// Reads one of a job's other files, if it has that.
    fn asset<T>(
        &self,
        job: &Job,
        role: &str,
        read: impl FnOnce(&[u8]) -> Result<T>,
    ) -> Result<Option<T>> {
        job.assets
            .get(role)
            .map(|asset| read(file(&self.files, &asset.file)?).context(asset.name.clone()))
            .transpose()
    }

    fn characters(&mut self, job: &Job, number: usize) -> Result<Finished> {
        let (mut own, output): (AsciiOptions, OutputOptions) =
            (options(&job.options)?, options(&job.output)?);
        let format = job.format.as_deref().unwrap_or("svg");
        ensure!(
            ["txt", "html", "svg"].contains(&format),
            "a picture in characters is written as .txt, .html or .svg"
        );
        own.cell = own.cell.or((format == "txt").then_some(PLAIN_CELL));
        let colours =
            CharacterColours::new(Some(output.ink.colour), output.paper, None, format != "svg");
        colours.check()?;
        let sitting = self.sit(job, number)?;
        let ascii =
            in_characters(sitting.image.pixels(), sitting.analysis(), colours.is_dark, own)?;
        Ok(Finished::Characters(ascii.into(), colours))
    }

    fn lines(&mut self, job: &Job, number: usize) -> Result<Finished> {
        let extension = job.format.as_deref().unwrap_or("svg");
        let (format, output): (_, OutputOptions) = (
            FileFormat::named(extension)
                .with_context(|| format!("lines cannot be written as .{extension}"))?,
            options(&job.output)?,
        );
        let profile =
            self.asset(job, "machine", |bytes| Ok(Machine::parse(&decode_text(bytes))?))?;
        let equipment = Equipment {
            machine: profile.or_else(|| Machine::named(job.output.get("machine")?)),
            curve: self.asset(job, "curve", |bytes| Ok(read_tones(&decode_text(bytes))?))?,
        };
        ensure!(
            output.inks.is_none() || job.engine != Engine::Sheet,
            crate::CutError::InksNeedPortrait
        );
        let (range, pitch) = (
            options::<MountainsOptions>(
                job.options.iter().filter(|_| job.engine == Engine::Mountains),
            )?,
            |own| job.options.get("pitch").map(|_| own),
        );
        let (mountains, mut title) = (
            Mountains::new(
                self.asset(job, "peaks", |bytes| Ok(Peaks::parse(&decode_text(bytes))?))?
                    .unwrap_or_else(|| Peaks::compose(range.seed)),
            ),
            None,
        );
        let picture = match job.engine {
            Engine::Sheet => {
                return sheet(job, self.sit(job, number)?, &output, &equipment, format);
            }
            Engine::Portrait => {
                let (photo, options) = sitter(job, number, self.sit(job, number)?)?;
                Picture::Portrait(photo, options)
            }
            Engine::Plate => Picture::Plate(options(&job.options)?),
            Engine::Mountains => Picture::Mountains(&mountains, pitch(range.pitch), range.time),
            Engine::Sea => options(&job.options).and_then(|sea: SeaOptions| {
                Ok(Picture::Sea(job.option("accent").parse()?, pitch(sea.pitch), sea.time))
            })?,
            Engine::Ornament => {
                Picture::Ornament(options(&job.options)?, job.option("accent").parse().ok())
            }
            Engine::Wordmark => {
                title = Some(job.option("text")).filter(|_| !job.assets.contains_key("shape"));
                Picture::Wordmark(self.shape(job)?, options(&job.options)?)
            }
            Engine::Ascii => bail!("a picture in characters has no lines"),
        };
        let mut contents = Contents::new(picture.aspect_ratio());
        contents.fills_its_box = picture.fills_its_box();
        let mut target = output.target_for(&equipment, format, &contents)?;
        let medium = target.medium();
        let mut drawing =
            target.fit(|coarsening| anyhow::Ok(picture.cut(&medium.coarsened(coarsening))?))?;
        drawing.title = title.map(Into::into).or(drawing.title);
        Ok(Finished::Lines(target.into(), drawing))
    }

    fn shape(&mut self, job: &Job) -> Result<&Shape> {
        let key = format!("{:?}", (job.option("text"), &job.assets));
        let shape = match self.shape.take().filter(|shape| shape.0 == key) {
            Some((_, shape)) => shape,
            None => match self.asset(job, "shape", |bytes| Ok(read_logo(bytes)?))? {
                Some(logo) => logo,
                None => self
                    .asset(job, "font", |bytes| Ok(Font::read(bytes)?))?
                    .unwrap_or(Font::ARCHIVO)
                    .shape(job.option("text"))?,
            },
        };
        Ok(&self.shape.insert((key, shape)).1)
    }
}

pub(crate) fn sitter<'a>(
    job: &Job,
    number: usize,
    sitting: &'a Sitting,
) -> Result<(Photo<'a>, engrave_portrait::PortraitOptions)> {
    let own = job.photos.get(number).into_iter().flat_map(|photo| &photo.options);
    let photo = Photo::new(sitting.image.pixels()).with_damage(sitting.image.is_damaged());
    Ok((photo.with_analysis(Some(sitting.analysis())), options(job.options.iter().chain(own))?))
}

fn sheet(
    job: &Job,
    sitting: &Sitting,
    output: &OutputOptions,
    equipment: &Equipment,
    format: FileFormat,
) -> Result<Finished> {
    let mut sheet = Sheet::parse(
        Template::named(job.option("template")).context("there is no such template")?.text,
    )?;
    if job.output.contains_key("ink") || output.has_one_ink(equipment) {
        sheet = sheet.in_one_ink(output.ink);
    }
    let mut fields = sheet.fields();
    job.fields.iter().try_for_each(|(name, value)| fields.set(name, value))?;
    fields.set("photo", "photo").and_then(|()| fields.set("analysis", ""))?;
    let mut target = sheet.target(output, equipment, format, 1)?;
    // The lines of a template mean nothing to someone who has not seen its file.
    let unlined = |error: engrave_sheet::SheetError| anyhow::anyhow!(error.cause);
    let mut edition = Edition::new(&sheet, vec![fields], sitting, &target).map_err(unlined)?;
    let mut drawing = target.fit(|coarsening| {
        edition.coarsen(coarsening);
        edition.drawing(0).map_err(unlined)
    })?;
    drawing.notes.extend(edition.take_notes().into_iter().map(|placed| placed.note));
    Ok(Finished::Lines(target.into(), drawing))
}
