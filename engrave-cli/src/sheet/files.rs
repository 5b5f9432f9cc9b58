//! The files that an edition is written to.

use std::cell::Cell;
use std::collections::HashSet;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use engrave_io::{FileKind, Ink, NamedInk, Note};
use engrave_sheet::{Edition, EditionError, SheetNote};

use super::blame;
use super::copies::Rows;
use crate::notes::{note, worded};
use crate::output::{Output, blame_flag, describe};
use crate::picture::PictureFlags;
use crate::progress::{self, Progress};
use crate::write::{self, Staged};
use crate::{Usage, is_stream};

/// The most characters of a field that go into a file's name.
const LONGEST_PART: usize = 50;

pub(super) struct Run<'a> {
    pub(super) edition: Edition<'a>,
    /// Whether a file can hold several pages.
    pub(super) holds_pages: bool,
    pub(super) picture: &'a PictureFlags,
    pub(super) inputs: &'a [PathBuf],
    /// What messages call the sheet.
    pub(super) sheet: &'a str,
    pub(super) inks: &'a [NamedInk],
    pub(super) rows: Option<Rows>,
}

/// A file that is to be written.
struct PlannedFile {
    path: PathBuf,
    pages: Range<usize>,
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
    /// Writes a file for each leaf, which is a front with its back; or one for all, if that is a PDF whose name has no field and
    /// `is_folder` is not set. In a format that holds one page, each back has a file of its own.
    ///
    /// No file is put in place until all are whole. If a row of a table fails, the rows after it are tried too, so that
    /// all the bad ones are listed.
    pub(super) fn write(mut self, path: &Path, is_folder: bool) -> Result<()> {
        let pages = self.edition.pages();
        let is_one_pdf = self.holds_pages && !is_folder && !has_fields(path);
        let files = if is_one_pdf {
            vec![PlannedFile { path: path.to_owned(), pages: 0..pages }]
        } else {
            self.files(path)?
        };

        let pages_done = Cell::new(0);
        let mut outcome = Ok(());
        if self.rows.as_ref().is_none_or(|rows| rows.bad.is_empty()) {
            let output =
                Output { flags: self.picture, path, inputs: self.inputs, progress: Progress::OWN };
            let mut staged = Staged::default();
            let reports =
                self.stage(output, &files, is_folder || has_fields(path), &mut staged, &pages_done);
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

    /// How many fronts the copies fill.
    fn leaves(&self) -> usize {
        self.edition.pages() / self.edition.sides()
    }

    /// Fills each file, and returns the lines that say what each plot will cost.
    fn stage(
        &mut self,
        output: Output<'_>,
        files: &[PlannedFile],
        makes_folders: bool,
        staged: &mut Staged,
        pages_done: &Cell<usize>,
    ) -> Result<Vec<String>> {
        let bar = (files.len() > 1).then(|| progress::count(files.len()));
        let progress = if bar.is_some() { Progress::SILENT } else { Progress::OWN };
        // A lone page is written as any picture is, with its progress.
        let is_lone = self.edition.pages() == 1 && self.edition.fields(0).len() == 1;
        let mut reports = Vec::new();
        for PlannedFile { path, pages } in files {
            let output = Output { path, progress, ..output };
            progress.cutting(self.edition.target());
            if let Some(folder) = path.parent().filter(|_| makes_folders) {
                staged.make_folder(folder)?;
            }
            let is_document = self.holds_pages && !is_lone;
            if is_document {
                reports.extend(self.stage_pdf(output, pages.clone(), staged, pages_done)?);
            }
            let has_preview = pages.start == 0 && self.picture.preview.is_some();
            if has_preview || !is_document {
                let (target, drawing) = self
                    .edition
                    .fitted(pages.start)
                    .map_err(|error| explained(self.sheet, error))?;
                self.tell_notes();
                if !is_document {
                    reports.extend(output.stage(&target, &drawing, staged)?);
                }
                if has_preview {
                    output.stage_preview(&target, &drawing, staged)?;
                }
            }
            pages_done.set(pages.end);
            bar.inspect(|bar| bar.inc(1));
        }
        Ok(reports)
    }

    /// Fills one PDF of some pages, or one for each ink, and returns the lines that say what each plot will cost.
    fn stage_pdf(
        &mut self,
        output: Output<'_>,
        pages: Range<usize>,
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
            pages_done.set(pages.start);
            staged.add(&path, |file| {
                let plots = self
                    .edition
                    .write_pdf_of(pages.clone(), ink, file, &tell)
                    .map_err(|error| explained(self.sheet, error))?;
                let name = |number: usize| match pages.len() {
                    1 => path.clone(),
                    _ => format!("{}, page {number}", path.display()).into(),
                };
                reports
                    .extend((1..).zip(plots).map(|(number, plot)| describe(&name(number), plot)));
                Ok(())
            })?;
            self.tell_notes();
        }
        Ok(reports)
    }

    /// Does all that could fail for the rows of one page, writes nothing, and adds those that fail to the bad ones.
    fn try_page(&mut self, page: usize, rows: &mut Rows) -> Result<()> {
        let target = self.edition.target();
        let is_plot = target.medium().nib.is_some() || target.format.kind == FileKind::Gcode;
        let lines = &rows.lines;
        if is_plot || target.plot_time.is_some() {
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

    /// The files of all the pages.
    fn files(&mut self, path: &Path) -> Result<Vec<PlannedFile>> {
        let sides = self.edition.sides();
        let mut files = Vec::new();
        for (first, path) in self.paths(path)? {
            if self.holds_pages {
                files.push(PlannedFile { path, pages: first..first + sides });
                continue;
            }
            let written = if is_stream(&path) { 1 } else { sides };
            if written < sides {
                note(&worded(&Note::PagesLeftOut, None));
            }
            files.extend((0..written).map(|side| PlannedFile {
                path: path_of_side(&path, side, sides),
                pages: first + side..first + side + 1,
            }));
        }
        Ok(files)
    }

    /// The first page of each leaf, with its file. A row whose file cannot be written is added to the bad ones.
    fn paths(&mut self, path: &Path) -> Result<Vec<(usize, PathBuf)>> {
        ensure!(
            self.leaves() == 1 || !is_stream(path),
            Usage("several pages need a file's name, a folder or a PDF as the --output".into())
        );
        let mut taken = HashSet::new();
        let mut paths = Vec::new();
        for page in (0..self.edition.pages()).step_by(self.edition.sides()) {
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
                (Ok(own), _) => paths.push((page, own)),
                (Err(fault), Some(rows)) => {
                    rows.bad.add(rows.lines[self.edition.copies_on(page).start], &fault.into());
                }
                (Err(fault), None) => return Err(fault.into()),
            }
        }
        Ok(paths)
    }

    /// The file of the leaf that starts at a page: with its fields filled in, or else with its number.
    fn path_of(&self, page: usize, path: &Path) -> Result<PathBuf, Usage> {
        if has_fields(path) {
            let filled = self.edition.fields(page)[0].fill(&path.to_string_lossy(), file_name);
            return filled.map(Into::into).map_err(|error| Usage(format!("--output {error}")));
        }
        let leaves = self.leaves();
        if leaves == 1 {
            return Ok(path.to_owned());
        }
        let number = page / self.edition.sides() + 1;
        Ok(with_suffix(path, &format!("{number:00$}", leaves.ilog10() as usize + 1)))
    }
}

/// The file of one of a leaf's sides, counted from 0. The front has the leaf's own.
fn path_of_side(path: &Path, side: usize, sides: usize) -> PathBuf {
    match (side, sides) {
        (0, _) => path.to_owned(),
        (_, 2) => with_suffix(path, "back"),
        _ => with_suffix(path, &format!("page{}", side + 1)),
    }
}

/// A file's name with a hyphen and some more before its extension.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{suffix}."));
    name.push(path.extension().unwrap_or_default());
    path.with_file_name(name)
}
