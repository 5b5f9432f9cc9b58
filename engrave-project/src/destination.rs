//! Where a picture goes, and cutting it to suit that.

use std::io::Write;

use engrave_io::{
    Contents, Drawing, Equipment, FileFormat, Note, OutputError, OutputOptions, PlotReport, Target,
};
use engrave_picture::Picture;
use engrave_portrait::PortraitBuilder;
use engrave_sheet::{Sheet, SheetError};

use crate::JobError;

/// The file that is wanted, and the process that it is for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Destination {
    /// The file's format.
    pub format: FileFormat,
    /// Its size, its colours, its page and its process.
    pub options: OutputOptions,
    /// The machine, and the tones that were measured on it.
    pub equipment: Equipment,
    /// Whether each ink goes to a file of its own.
    pub is_split: bool,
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

impl Destination {
    /// One file in the format that has this extension, with no equipment.
    pub fn new(extension: &str, options: OutputOptions) -> Result<Self, JobError> {
        let format = FileFormat::named(extension)
            .ok_or_else(|| JobError::Format { extension: extension.into() })?;
        Ok(Self { format, options, equipment: Equipment::default(), is_split: false })
    }

    /// The target that suits a picture.
    pub fn target(&self, picture: &Picture<'_>) -> Result<Target, OutputError> {
        let mut contents = Contents::new(picture.aspect_ratio());
        contents.fills_its_box = picture.fills_its_box();
        contents.is_split = self.is_split;
        self.options.target_for(&self.equipment, self.format, &contents)
    }

    /// Whether its file can hold several pages.
    pub fn holds_pages(&self) -> bool {
        self.format.extension == "pdf"
    }

    /// A sheet in the shape and the inks that it gets here. It keeps its own inks, unless the options name several, the process has only
    /// one, or `is_ink_given`.
    pub fn suited(&self, sheet: Sheet, is_ink_given: bool) -> Result<Sheet, SheetError> {
        let sheet = sheet.stretched_to(&self.options);
        let has_one_ink =
            is_ink_given || self.options.has_one_ink(&self.equipment) && !self.is_split;
        match &self.options.inks {
            Some(inks) => sheet.in_inks(inks),
            None if has_one_ink => Ok(sheet.in_one_ink(self.options.ink)),
            None => Ok(sheet),
        }
    }
}

/// Each of some notes that matters to a user who set the options that `is_set` tells of, once.
pub(crate) fn that_matter<'a>(
    notes: impl IntoIterator<Item = &'a Note>,
    is_set: impl Fn(&str) -> bool,
) -> Vec<Note> {
    let mut kept = Vec::new();
    for note in notes {
        if note.matters(&is_set) && !kept.contains(note) {
            kept.push(*note);
        }
    }
    kept
}

/// A picture in lines, and the target that it was cut for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Fitted {
    /// The target, whose weight of line may have changed to fit a plot's time.
    pub target: Target,
    /// The picture.
    pub drawing: Drawing,
}

impl Fitted {
    /// Cuts a picture so that it is plotted in time. A portrait uses the stages that `builder` has kept.
    pub fn new(
        picture: Picture<'_>,
        mut target: Target,
        builder: &mut PortraitBuilder,
    ) -> Result<Self, JobError> {
        let medium = target.medium();
        let cut = |coarsening| {
            picture.cut_with(&medium.coarsened(coarsening), builder).map_err(JobError::Cut)
        };
        let drawing = target.fit(cut)?;
        Ok(Self { target, drawing })
    }

    /// What was assumed, changed or left out, as far as it matters to a user who set the options that `is_set` tells of.
    pub(crate) fn notes(&self, is_set: impl Fn(&str) -> bool) -> Vec<Note> {
        that_matter(self.target.notes.iter().chain(&self.drawing.notes), is_set)
    }

    /// Writes its file, and tells `progress` roughly how much is done.
    pub(crate) fn write(
        &self,
        is_set: impl Fn(&str) -> bool,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Written, JobError> {
        let report = self.target.write_with_progress(&self.drawing, out, progress)?;
        let mut notes = self.notes(is_set);
        notes.extend(report.iter().flat_map(PlotReport::notes));
        Ok(Written { report, notes })
    }
}
