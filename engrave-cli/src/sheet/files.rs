//! The files that an edition is written to.

use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use engrave_io::{FileKind, Ink, NamedInk, Target};
use engrave_sheet::{Edition, EditionError, SheetNote};

use super::blame;
use super::copies::Rows;
use crate::notes::note;
use crate::output::{Output, blame_flag, describe};
use crate::picture::PictureFlags;
use crate::progress::{self, Progress};
use crate::write::{self, Staged};
use crate::{Usage, is_stream};

/// The most characters of a field that go into a file's name.
const LONGEST_PART: usize = 50;

pub(super) struct Run<'a> {
    pub(super) edition: Edition<'a>,
    pub(super) target: Target,
    pub(super) picture: &'a PictureFlags,
    pub(super) inputs: &'a [PathBuf],
    /// What messages call the sheet.
    pub(super) sheet: &'a str,
    pub(super) inks: &'a [NamedInk],
    pub(super) rows: Option<Rows>,
}

/// Whether a file's name is to be filled in.
pub(super) fn has_fields(path: &Path) -> bool {
    path.to_string_lossy().contains('{')
}

/// An edition's error in the command's words.
fn explained(sheet: &str, error: EditionError) -> anyhow::Error {
    match error {
        EditionError::Sheet(error) => blame(sheet, &error),
        EditionError::Write(error) => blame_flag(error.into()),
        error => error.into(),
    }
}

/// A field's value, with nothing in it that could lead to another folder or that a disk would refuse.
pub(crate) fn file_name(value: &str) -> String {
    let is_plain = |character: char| !character.is_control() && !r#"/\:*?"<>|"#.contains(character);
    let name: String = value
        .chars()
        .take(LONGEST_PART)
        .map(|character| if is_plain(character) { character } else { '-' })
        .collect();
    Some(name.trim_matches([' ', '.'])).filter(|name| !name.is_empty()).unwrap_or("-").into()
}

impl Run<'_> {
    /// Writes a file for each page; or one for all, if that is a PDF whose name has no field and `is_folder` is not set.
    ///
    /// No file is put in place until all are whole. If a row of a table fails, the rows after it are tried too, so that
    /// all the bad ones are listed.
    pub(super) fn write(mut self, path: &Path, is_folder: bool) -> Result<()> {
        let pages = self.edition.pages();
        ensure!(
            pages == 1 || self.picture.preview.is_none(),
            Usage("--preview is one file, and so is for one page".into())
        );
        let is_one_pdf = self.target.format.extension == "pdf"
            && !is_folder
            && !has_fields(path)
            && (pages > 1 || self.edition.fields(0).len() > 1)
            && self.picture.preview.is_none();
        let paths = if is_one_pdf { Vec::new() } else { self.paths(path)? };

        let pages_done = Cell::new(0);
        let mut outcome = Ok(());
        if self.rows.as_ref().is_none_or(|rows| rows.bad.is_empty()) {
            let output =
                Output { flags: self.picture, path, inputs: self.inputs, progress: Progress::OWN };
            let mut staged = Staged::default();
            let reports = if is_one_pdf {
                self.stage_pdf(output, &mut staged, &pages_done)
            } else {
                self.stage_pages(
                    output,
                    &paths,
                    is_folder || has_fields(path),
                    &mut staged,
                    &pages_done,
                )
            };
            match reports {
                Ok(reports) => return staged.commit().map(|()| Output::print(reports)),
                Err(error) => outcome = Err(error),
            }
        }
        let Some(mut rows) = self.rows.take() else { return outcome };
        let mut untried = pages_done.get()..pages;
        if rows.bad.is_empty() {
            untried.next().map_or(Ok(()), |page| self.try_page(page, &mut rows))?;
        }
        // If the rows of the page that failed are sound, the fault lies with the disk.
        if rows.bad.is_empty() {
            return outcome;
        }
        // The other rows may take long, so what is known is told now.
        rows.bad.print();
        let tell = Progress::OWN.measured("trying the other rows");
        for page in untried {
            self.try_page(page, &mut rows)?;
            tell((page + 1) as f32 / pages as f32);
        }
        Err(rows.bad.finish())
    }

    /// Fills the file of each page, and returns the lines that say what each plot will cost.
    fn stage_pages(
        &mut self,
        output: Output<'_>,
        paths: &[PathBuf],
        makes_folders: bool,
        staged: &mut Staged,
        pages_done: &Cell<usize>,
    ) -> Result<Vec<String>> {
        let bar = (paths.len() > 1).then(|| progress::count(paths.len()));
        let progress = if bar.is_some() { Progress::SILENT } else { Progress::OWN };
        let mut reports = Vec::new();
        for (page, path) in paths.iter().enumerate() {
            progress.cutting(&self.target);
            let (target, drawing) =
                self.edition.fitted(page).map_err(|error| explained(self.sheet, error))?;
            self.tell_notes();
            if let Some(folder) = path.parent().filter(|_| makes_folders) {
                staged.make_folder(folder)?;
            }
            reports.extend(Output { path, progress, ..output }.stage(&target, &drawing, staged)?);
            pages_done.set(page + 1);
            bar.inspect(|bar| bar.inc(1));
        }
        Ok(reports)
    }

    /// Fills one PDF of all the pages, or one for each ink, and returns the lines that say what each plot will cost.
    fn stage_pdf(
        &mut self,
        output: Output<'_>,
        staged: &mut Staged,
        pages_done: &Cell<usize>,
    ) -> Result<Vec<String>> {
        let mut files = vec![(output.path.to_owned(), None)];
        if self.picture.split {
            let own = |(number, ink): (u8, &NamedInk)| {
                (output.path_for(number, ink.name()), Some(Ink(number)))
            };
            files = (0..).zip(self.inks).map(own).collect();
        }
        let inputs: Vec<_> = self.inputs.iter().cloned().chain(self.picture.inputs()).collect();
        files.iter().try_for_each(|(path, _)| write::check_is_not_input(path, &inputs))?;
        let mut reports = Vec::new();
        for (path, ink) in files {
            let show = output.progress.measured("writing");
            let tell = |share| {
                show(share);
                pages_done.set(pages_done.get() + 1);
            };
            pages_done.set(0);
            staged.add(&path, |file| {
                let plots = self
                    .edition
                    .write_pdf_of(ink, file, &tell)
                    .map_err(|error| explained(self.sheet, error))?;
                let page_name = |number: usize| format!("{}, page {number}", path.display());
                reports.extend(
                    (1..)
                        .zip(plots)
                        .map(|(number, plot)| describe(page_name(number).as_ref(), plot)),
                );
                Ok(())
            })?;
            self.tell_notes();
        }
        Ok(reports)
    }

    /// Does all that could fail for the rows of one page, writes nothing, and adds those that fail to the bad ones.
    fn try_page(&mut self, page: usize, rows: &mut Rows) -> Result<()> {
        let is_plot =
            self.target.medium().nib.is_some() || self.target.format.kind == FileKind::Gcode;
        let lines = &rows.lines;
        if is_plot || self.target.plot_time.is_some() {
            let plotted = self
                .edition
                .fitted(page)
                .and_then(|(target, drawing)| Ok(target.write(&drawing, &mut io::sink())?));
            match plotted {
                Ok(_) => return Ok(()),
                Err(EditionError::Sheet(_)) => {}
                Err(error) => {
                    let fault = explained(self.sheet, error);
                    self.edition.copies_on(page).for_each(|copy| rows.bad.add(lines[copy], &fault));
                    return Ok(());
                }
            }
        }
        for copy in self.edition.copies_on(page) {
            match self.edition.try_copy(copy) {
                Ok(()) => {}
                Err(fault) if fault.copy.is_some() => {
                    rows.bad.add(lines[copy], &blame(self.sheet, &fault));
                }
                Err(fault) => return Err(blame(self.sheet, &fault)),
            }
        }
        Ok(())
    }

    /// Prints the notes of the items that have been cut.
    fn tell_notes(&mut self) {
        for SheetNote { note: own, line, photo, .. } in self.edition.take_notes() {
            match photo {
                Some(photo) => note(&format!("{}: {own}", photo.display())),
                None => note(&format!("{}: line {line}: {own}", self.sheet)),
            }
        }
    }

    /// The file of each page. A row whose file cannot be written is added to the bad ones.
    fn paths(&mut self, path: &Path) -> Result<Vec<PathBuf>> {
        let pages = self.edition.pages();
        ensure!(
            pages == 1 || !is_stream(path),
            Usage("several pages need a file's name, a folder or a PDF as the --output".into())
        );
        let mut taken = HashSet::new();
        let mut paths = Vec::new();
        for page in 0..pages {
            let claimed = self.path_of(page, path).and_then(|own| {
                // Many disks take names that differ only in case for the same.
                if !taken.insert(own.to_string_lossy().to_lowercase()) {
                    let clash = format!(
                        "--output: two sheets would both be {}: add {{serial}} to the name",
                        own.display()
                    );
                    return Err(Usage(clash));
                }
                write::check_is_not_input(&own, self.inputs).map(|()| own)
            });
            match (claimed, self.rows.as_mut().filter(|_| has_fields(path))) {
                (Ok(own), _) => paths.push(own),
                (Err(fault), Some(rows)) => rows.bad.add(rows.lines[page], &fault.into()),
                (Err(fault), None) => return Err(fault.into()),
            }
        }
        Ok(paths)
    }

    /// The file of one page: with its fields filled in, or else with its number.
    fn path_of(&self, page: usize, path: &Path) -> Result<PathBuf, Usage> {
        let pages = self.edition.pages();
        if has_fields(path) {
            let filled = self.edition.fields(page)[0].fill(&path.to_string_lossy(), file_name);
            return filled.map(Into::into).map_err(|error| Usage(format!("--output {error}")));
        }
        if pages == 1 {
            return Ok(path.to_owned());
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{:01$}.", page + 1, pages.ilog10() as usize + 1));
        name.push(path.extension().unwrap_or_default());
        Ok(path.with_file_name(name))
    }
}
