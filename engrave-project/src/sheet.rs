//! A job whose engine is a template.

use std::io::{self, Read, Write};
use std::path::Path;

use engrave_analysis::{Analysis, Pixels};
use engrave_io::{Font, Image, Note, PlotReport};
use engrave_sheet::{Edition, Resources, Sheet, Template};

use crate::open_photo::{Files, OpenPhoto, file};
use crate::{Destination, Fitted, Job, JobError, Written};

/// The field that takes the job's photo.
const PHOTO: &str = "photo";
/// The role of a file that is a font for letters which the template's fonts lack. Others have a number after it, as `font-2` has.
const FONT: &str = "font";

/// A template with all that fills it in. The path of each file is the name of its field.
pub(crate) struct SheetJob<'a> {
    pub(crate) job: &'a Job,
    pub(crate) files: &'a Files,
    pub(crate) photo: Option<&'a OpenPhoto>,
    pub(crate) destination: &'a Destination,
}

impl SheetJob<'_> {
    /// Its first page.
    pub(crate) fn cut(&self) -> Result<Fitted, JobError> {
        let sheet = self.sheet()?;
        let mut edition = self.edition(&sheet)?;
        let (target, mut drawing) = edition.fitted(0)?;
        drawing.notes.extend(edition.take_notes().into_iter().map(|placed| placed.note));
        let has_others = edition.sides() > 1 && !self.destination.holds_pages();
        drawing.notes.extend(has_others.then_some(Note::PagesLeftOut));
        Ok(Fitted { target, drawing })
    }

    /// Writes all its pages as a PDF. For a pen, the report is that of the first.
    pub(crate) fn write_pdf(
        &self,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Written, JobError> {
        let sheet = self.sheet()?;
        let mut edition = self.edition(&sheet)?;
        let report = edition.write_pdf(out, progress)?.first().copied();
        let mut notes = edition.target().notes.clone();
        notes.extend(edition.take_notes().into_iter().map(|placed| placed.note));
        notes.extend(report.iter().flat_map(PlotReport::notes));
        Ok(Written {
            report,
            notes: crate::destination::that_matter(&notes, |name| self.job.is_set(name)),
        })
    }

    fn sheet(&self) -> Result<Sheet, JobError> {
        let template = Template::named(self.job.option("template"))
            .ok_or_else(|| JobError::unreadable("template", "there is none of that name"))?;
        let fonts = self.job.assets.iter().filter(|(role, _)| role.split('-').next() == Some(FONT));
        let read = |(_, asset): (&String, &crate::Asset)| {
            let font = Font::read(file(self.files, &asset.file)?)
                .and_then(|font| font.check().map(|()| font));
            font.map_err(|cause| JobError::unreadable(&asset.name, cause))
        };
        let sheet =
            Sheet::parse(template.text)?.with_fonts(fonts.map(read).collect::<Result<_, _>>()?);
        let sheet = match self.job.option("only-page").trim().parse() {
            Ok(page) => sheet.only_page(page)?,
            Err(_) => sheet,
        };
        Ok(self.destination.suited(sheet, self.job.output.contains_key("ink"))?)
    }

    fn edition<'s>(&'s self, sheet: &'s Sheet) -> Result<Edition<'s>, JobError> {
        let mut fields = sheet.fields();
        self.job.fields.iter().try_for_each(|(name, value)| fields.set(name, value))?;
        for name in sheet.file_fields() {
            let is_given = if name == PHOTO {
                self.photo.is_some()
            } else {
                self.job.assets.contains_key(&name)
            };
            fields.set(&name, if is_given { &name } else { "" })?;
        }
        let Destination { options, equipment, format, .. } = self.destination;
        Ok(Edition::new(sheet, vec![fields], self, &sheet.target(options, equipment, *format, 1)?)?)
    }

    fn photo_at(&self, path: &Path) -> Option<&OpenPhoto> {
        self.photo.filter(|_| path == Path::new(PHOTO))
    }
}

impl Resources for SheetJob<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        if self.photo_at(path).is_some() {
            return Ok(Box::new(io::empty()));
        }
        let asset = path
            .to_str()
            .and_then(|role| self.job.assets.get(role))
            .ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(file(self.files, &asset.file).map_err(io::Error::other)?))
    }

    fn image(&self, path: &Path) -> io::Result<Image> {
        match self.photo_at(path) {
            Some(photo) => Ok(photo.image.clone()),
            None => Image::read(self.open(path)?).map_err(io::Error::other),
        }
    }

    fn analyse(&self, pixels: Pixels<'_>) -> Analysis {
        let own =
            self.photo.map(OpenPhoto::analysis).filter(|analysis| analysis.check(pixels).is_ok());
        own.cloned().unwrap_or_else(|| Analysis::new(pixels))
    }
}
