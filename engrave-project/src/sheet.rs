//! A job whose engine is a template.

use std::io::{self, Read, Write};
use std::path::Path;

use engrave_analysis::{Analysis, Pixels};
use engrave_io::{Font, Image, Note, PlotReport};
use engrave_sheet::{Edition, EditionError, Fields, Resources, Sheet, Template};

use crate::open_photo::{Files, OpenPhoto, file};
use crate::table::JobTable;
use crate::workshop::Lines;
use crate::{Destination, Fitted, Job, JobError, Written};

/// The field that takes the job's photo.
const PHOTO: &str = "photo";
/// The role of the table.
const DATA: &str = "data";
/// The role of a file that is a font for letters which the template's fonts lack. Others have a number after it, as `font-2` has.
const FONT: &str = "font";

/// A template with all that fills it in. The path of each file is the name of its field.
pub(crate) struct SheetJob<'a> {
    pub(crate) job: &'a Job,
    /// Which of the job's photos it shows, counted from 0.
    pub(crate) number: usize,
    pub(crate) files: &'a Files,
    pub(crate) photo: Option<&'a OpenPhoto>,
    pub(crate) destination: &'a Destination,
}

impl SheetJob<'_> {
    /// The page that has the front of one row, counted from 0. Past the last row, it is that of the last.
    pub(crate) fn cut(&self, row: usize) -> Result<Lines, JobError> {
        let sheet = self.sheet()?;
        let (mut edition, table) = self.edition(&sheet)?;
        let copy = row.min(table.as_ref().map_or(0, |table| table.copies().count() - 1));
        let (target, mut drawing) = edition
            .fitted(edition.page_of(copy))
            .map_err(|error| self.blame(table.as_ref(), error))?;
        let portrait = edition.portrait(copy)?;
        drawing.notes.extend(edition.take_notes().into_iter().map(|placed| placed.note));
        let has_others = edition.pages() > 1 && !self.destination.holds_pages();
        drawing.notes.extend(has_others.then_some(Note::PagesLeftOut));
        let table = table.map(|table| table.summary);
        Ok(Lines { fitted: Fitted { target, drawing }, portrait, table })
    }

    /// Writes all its pages as a PDF. For a pen, the report is that of the first.
    pub(crate) fn write_pdf(
        &self,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Written, JobError> {
        let sheet = self.sheet()?;
        let (mut edition, table) = self.edition(&sheet)?;
        let reports =
            edition.write_pdf(out, progress).map_err(|error| self.blame(table.as_ref(), error))?;
        let report = reports.first().copied();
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

    /// The fields that every copy starts from.
    fn fields(&self, sheet: &Sheet) -> Result<Fields, JobError> {
        let mut fields = sheet.fields();
        if self.photo.is_none() && fields.get(PHOTO).is_none() {
            return Err(JobError::NoPhoto);
        }
        let has_table = self.job.assets.contains_key(DATA);
        let set = if has_table { Fields::set_pattern } else { Fields::set };
        let framing = self.job.framing(self.number).filter(|_| self.photo.is_some());
        for (name, value) in self.job.fields.iter().chain(framing) {
            set(&mut fields, name, value)?;
        }
        for name in sheet.file_fields() {
            let is_given = if name == PHOTO {
                self.photo.is_some()
            } else {
                self.job.assets.contains_key(&name)
            };
            fields.set(&name, if is_given { &name } else { "" })?;
        }
        Ok(fields)
    }

    fn table(&self, sheet: &Sheet, fields: &Fields) -> Result<Option<JobTable<'_>>, JobError> {
        let Some(asset) = self.job.assets.get(DATA) else { return Ok(None) };
        let mut table = JobTable::read(asset, self.files, fields)?;
        if let Some(name) =
            sheet.file_fields().iter().find(|name| table.summary.filled.contains(name))
        {
            let cause = format!(
                "its column {name} names a file for each row, which only the command can open: remove that column"
            );
            return Err(JobError::unreadable(&asset.name, cause));
        }
        if let Ok(row) = self.job.option("only-row").trim().parse() {
            table.keep_only(row)?;
        }
        Ok(Some(table))
    }

    fn edition<'s>(
        &'s self,
        sheet: &'s Sheet,
    ) -> Result<(Edition<'s>, Option<JobTable<'s>>), JobError> {
        let fields = self.fields(sheet)?;
        let table = self.table(sheet, &fields)?;
        let copies =
            table.as_ref().map_or_else(|| vec![fields], |table| table.copies().cloned().collect());
        let Destination { options, equipment, format, .. } = self.destination;
        let target = sheet.target(options, equipment, *format, copies.len())?;
        let edition = Edition::new(sheet, copies, self, &target)
            .map_err(|fault| self.blame(table.as_ref(), fault.into()))?;
        Ok((edition, table))
    }

    /// An edition's error, with the name of the file that has the fault, or the line of the table's row.
    fn blame(&self, table: Option<&JobTable<'_>>, error: EditionError) -> JobError {
        let EditionError::Sheet(mut fault) = error else { return error.into() };
        // The item's key means nothing to someone who has not seen the template's file.
        let cause = ["file: ", "text: "].iter().find_map(|key| fault.cause.strip_prefix(key));
        fault.cause = cause.unwrap_or(&fault.cause).into();
        let of_file = fault.cause.split_once(": ");
        if let Some((asset, cause)) =
            of_file.and_then(|(role, cause)| Some((self.job.assets.get(role)?, cause)))
        {
            return JobError::unreadable(&asset.name, cause);
        }
        match table {
            Some(table) => table.blame(fault),
            None => fault.into(),
        }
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
