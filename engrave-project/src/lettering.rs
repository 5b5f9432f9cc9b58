//! The parts of a workshop that set text. They are most of a program's size, and a light workshop has none of them.

use std::io::Write;

use engrave_io::{Font, read_logo};
use engrave_wordmark::Shape;

use crate::open_photo::Files;
use crate::sheet::SheetJob;
use crate::workshop::{Lines, asset};
use crate::{Job, JobError, Written};

/// Writes all of a template's pages, and tells how much is done.
type PdfWriter = fn(&SheetJob<'_>, &mut dyn Write, &dyn Fn(f32)) -> Result<Written, JobError>;

/// All that needs fonts. A program that never names [`LETTERING`] links none of it.
#[derive(Debug)]
pub(crate) struct Lettering {
    /// Gives a wordmark's shape.
    pub(crate) shape: fn(&Job, &Files) -> Result<Shape, JobError>,
    /// Cuts the page of a template that has one of its table's rows, counted from 0.
    pub(crate) cut: fn(&SheetJob<'_>, usize) -> Result<Lines, JobError>,
    pub(crate) write_pdf: PdfWriter,
}

pub(crate) static LETTERING: Lettering = Lettering {
    shape,
    cut: |sheet, row| sheet.cut(row),
    write_pdf: |sheet, out, progress| sheet.write_pdf(out, progress),
};

/// A wordmark's logo, or else its word.
fn shape(job: &Job, files: &Files) -> Result<Shape, JobError> {
    if let Some(logo) = asset(job, files, "shape", |bytes| read_logo(bytes))? {
        return Ok(logo);
    }
    let font = asset(job, files, "font", |bytes| Font::read(bytes))?;
    Ok(font.unwrap_or(Font::ARCHIVO).shape(job.option("text"))?)
}
