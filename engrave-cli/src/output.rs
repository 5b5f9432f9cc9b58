//! Cutting a picture, and writing the files that its flags ask for.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use engrave_core::Unit;
use engrave_io::{Drawing, FileFormat, Ink, PlotReport, Target, WriteError};
use engrave_project::{Fitted, JobError, Picture};
use engrave_ribbon::Error;

use crate::notes::{Given, note, worded};
use crate::picture::PictureFlags;
use crate::progress::{self, Progress};
use crate::write::Staged;
use crate::{Usage, write};

/// Where one picture goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Output<'a> {
    pub(crate) flags: &'a PictureFlags,
    pub(crate) path: &'a Path,
    /// The files that are read, besides those that the flags name. None of them is written.
    pub(crate) inputs: &'a [PathBuf],
    pub(crate) progress: Progress,
}

impl<'a> Output<'a> {
    /// The command's one output.
    pub(crate) fn new(flags: &'a PictureFlags, inputs: &'a [PathBuf]) -> Self {
        Self { flags, path: &flags.output, inputs, progress: Progress::OWN }
    }

    /// Prints the lines that say what each plot will cost.
    pub(crate) fn print(reports: Vec<String>) {
        reports.iter().for_each(|report| progress::say(report));
    }

    /// Cuts a picture for a file in this format, so that it is plotted in time, and tells the user its notes.
    /// `photo` is the picture's file, if it has one.
    pub(crate) fn cut(
        self,
        format: FileFormat,
        picture: Picture<'_>,
        given: &Given,
        photo: Option<&Path>,
    ) -> Result<Fitted> {
        let target = self.flags.destination(format)?.target(&picture).map_err(Usage::from)?;
        let target = self.flags.reviewed(target, given)?;
        self.progress.cutting(&target);
        let fitted =
            Fitted::new(picture, target, &mut Default::default()).map_err(|error| {
                match (error, photo) {
                    (JobError::Cut(error), Some(photo)) if error.options().is_empty() => {
                        anyhow!("{}: {error}", photo.display())
                    }
                    (JobError::Cut(error), _) => Usage(error.message("--")).into(),
                    (JobError::Write(error), _) => blame_flag(error.into()),
                    (error, _) => error.into(),
                }
            })?;
        given.tell(&fitted.drawing.notes, photo);
        Ok(fitted)
    }

    /// Writes a picture's files. It returns a line for each plot, that says what that will cost.
    pub(crate) fn write(self, target: &Target, drawing: &Drawing) -> Result<Vec<String>> {
        let mut staged = Staged::default();
        let reports = self.stage(target, drawing, &mut staged)?;
        self.stage_preview(target, drawing, &mut staged)?;
        staged.commit().map(|()| reports)
    }

    /// Fills the files that [`write`](Self::write) would, but for the preview, and leaves it to the caller to put them in place.
    pub(crate) fn stage(
        self,
        target: &Target,
        drawing: &Drawing,
        staged: &mut Staged,
    ) -> Result<Vec<String>> {
        let mut files = vec![(self.path.to_owned(), target.clone())];
        if self.flags.split {
            let own = |(number, ink)| (self.path_for(number, ink), target.only(Ink(number)));
            files = (0..=u8::MAX).zip(drawing.inks.iter().map(|ink| ink.name())).map(own).collect();
        }
        for (path, _) in &files {
            write::check_is_not_input(path, self.inputs.iter().chain(&self.flags.inputs()))?;
        }
        let mut reports = Vec::new();
        for (path, target) in &files {
            reports.extend(
                self.write_file(path, target, drawing, staged)?
                    .map(|report| describe(path, report)),
            );
        }
        Ok(reports)
    }

    /// Fills the preview's file, if one is wanted.
    pub(crate) fn stage_preview(
        self,
        target: &Target,
        drawing: &Drawing,
        staged: &mut Staged,
    ) -> Result<()> {
        let Some(path) = &self.flags.preview else { return Ok(()) };
        write::check_is_not_input(path, self.inputs.iter().chain(&self.flags.inputs()))?;
        self.write_file(path, &target.preview(), drawing, staged).map(drop)
    }

    /// The file for one ink alone: `plot.gcode` gives `plot-2-navy.gcode`.
    pub(crate) fn path_for(self, number: u8, ink: &str) -> PathBuf {
        let words: Vec<_> = ink
            .split(|character: char| !character.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{}-{}.", u16::from(number) + 1, words.join("-")));
        name.push(self.path.extension().unwrap_or_default());
        self.path.with_file_name(name)
    }

    fn write_file(
        self,
        path: &Path,
        target: &Target,
        drawing: &Drawing,
        staged: &mut Staged,
    ) -> Result<Option<PlotReport>> {
        let tell = self.progress.measured("writing");
        let mut report = None;
        let written = staged.add(path, |file| {
            report = target.write_with_progress(drawing, file, &tell)?;
            Ok(())
        });
        written.map_err(blame_flag).map(|()| report)
    }
}

impl PictureFlags {
    /// Cuts the one output, writes it, and tells what a plot will cost. A `title` replaces the picture's own.
    pub(crate) fn write(
        &self,
        picture: Picture<'_>,
        inputs: &[PathBuf],
        given: &Given,
        title: Option<&str>,
    ) -> Result<()> {
        let output = Output::new(self, inputs);
        let Fitted { target, mut drawing, .. } =
            output.cut(self.format()?, picture, given, None)?;
        drawing.title = title.map(Into::into).or(drawing.title);
        output.write(&target, &drawing).map(Output::print)
    }
}

/// Makes a failure the command line's fault, if a flag is its cause.
pub(crate) fn blame_flag(error: anyhow::Error) -> anyhow::Error {
    let message = match error.downcast_ref() {
        Some(WriteError::Drawing(cause @ Error::TooManyPasses)) => {
            format!("--pen: {cause}; use a wider one, or a finer --pitch")
        }
        Some(cause @ WriteError::TooSlow { .. }) => format!("--plot-time: {cause}"),
        Some(cause @ WriteError::OffBed { .. }) => {
            format!("--machine: {cause}: make the picture smaller, or give the bed in a profile")
        }
        _ => return error,
    };
    Usage(message).into()
}

/// Tells the user a plot's notes, and returns a line that says what it will cost.
pub(crate) fn describe(path: &Path, report: PlotReport) -> String {
    report.notes().iter().for_each(|own| note(&worded(own, None)));
    let PlotReport { ink, travel, lifts, time, is_burn, .. } = report;
    let [ink, travel] =
        [ink, travel].map(|pixels| pixels / f64::from(1000.0 * Unit::Millimetre.pixels()));
    match is_burn {
        false => format!(
            "{}: {ink:.2} m of ink, {travel:.2} m of travel, {lifts} pen lifts, about {time}",
            path.display()
        ),
        true => {
            format!("{}: {ink:.2} m of burn, {travel:.2} m of travel, about {time}", path.display())
        }
    }
}
