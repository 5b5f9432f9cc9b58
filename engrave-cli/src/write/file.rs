//! Writing files, whole or not at all.

use std::io::{BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::Usage;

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

/// Fills a file beside `path`, and renames it into place only once it is whole. `-` is standard output.
pub(crate) fn atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let write = || {
        if crate::is_stream(path) {
            let mut bytes = Vec::new();
            fill(&mut bytes)?;
            let mut out = std::io::stdout().lock();
            ensure!(
                !out.is_terminal() || str::from_utf8(&bytes).is_ok(),
                "it is a terminal, and the picture is not text"
            );
            return match out.write_all(&bytes).and_then(|()| out.flush()) {
                // Whatever reads it has all that it wants.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written?),
            };
        }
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
