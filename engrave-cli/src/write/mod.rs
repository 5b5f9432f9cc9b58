//! Writing pictures, whole or not at all.

mod fill;
mod png;
mod svg;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::Usage;
use crate::artwork::Artwork;
use crate::picture::{Format, Sheet};

/// Writes a picture in the sheet's format.
pub(crate) fn picture(path: &Path, sheet: &Sheet, artwork: &Artwork<'_>) -> Result<()> {
    atomically(path, |file| match (sheet.format, artwork.print) {
        (Format::Svg, _) => svg::svg(file, sheet, artwork),
        (Format::Png, Some(print)) => png::png(file, sheet, print),
        (Format::Png, None) => png::png(file, sheet, fill::filled(sheet, artwork)?),
    })
}

/// Refuses an output that is one of the inputs, by any name or link.
pub(crate) fn check_is_not_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Usage> {
    // Only plain files are compared, since opening a pipe would wait for its other end.
    let is_output = |input: &&PathBuf| {
        input.is_file()
            && output.is_file()
            && same_file::is_same_file(input, output).unwrap_or(false)
    };
    match inputs.into_iter().find(is_output) {
        Some(input) => Err(Usage(format!(
            "--output {} would overwrite the input {}",
            output.display(),
            input.display()
        ))),
        None => Ok(()),
    }
}

/// Fills a file beside `path`, and renames it into place only once it is whole.
pub(crate) fn atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || {
        // A link stays a link, and the file that it leads to is replaced.
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(".engrave-").tempfile_in(folder)?;
        if let Ok(old) = path.metadata() {
            ensure!(old.is_file(), "it is not a plain file");
            ensure!(!old.permissions().readonly(), "the file is read-only");
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut buffered = BufWriter::new(file.as_file_mut());
        fill(&mut buffered)?;
        buffered.into_inner().map_err(|error| error.into_error())?.sync_data()?;
        file.persist(&path).map_err(|error| error.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
