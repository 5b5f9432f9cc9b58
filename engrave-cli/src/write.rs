//! Writing files, whole or not at all.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use crate::{Usage, is_stream, pending, progress};

/// Refuses an output that is one of the inputs, by any name or link.
pub(crate) fn check_is_not_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<(), Usage> {
    // Only plain files are compared, since opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(written) = handle(output).filter(|_| !is_stream(output)) else { return Ok(()) };
    let is_output = |input: &&PathBuf| {
        let read = if is_stream(input) { Handle::stdin().ok() } else { handle(input) };
        read.is_some_and(|read| read == written)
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
        if is_stream(path) {
            let mut bytes = Vec::new();
            fill(&mut bytes)?;
            let mut out = io::stdout().lock();
            ensure!(
                !out.is_terminal() || str::from_utf8(&bytes).is_ok(),
                "it is a terminal, and the picture is not text"
            );
            return match progress::aside(|| out.write_all(&bytes).and_then(|()| out.flush())) {
                // Whatever reads it has all that it wants.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                written => Ok(written?),
            };
        }
        let path = follow_links(path)?;
        let folder = path.parent().unwrap_or(&path);
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut file = pending::create_in(folder)?;
        if let Ok(old) = path.metadata() {
            ensure!(old.is_file(), "it is not a plain file");
            ensure!(!old.permissions().readonly(), "the file is read-only");
            file.as_file().set_permissions(old.permissions())?;
        }
        let mut buffered = BufWriter::new(file.as_file_mut());
        fill(&mut buffered)?;
        let synced = buffered.into_inner().map_err(|error| error.into_error())?.sync_data();
        synced.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })?;
        file.persist(&path).map_err(|error| error.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The file that a path leads to, whether or not that exists yet. Writing there keeps a link a link.
fn follow_links(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(&path).join(target);
    }
    bail!("its links lead round in a circle")
}

/// Whether an error only says that a disk cannot be told to flush, as a network share may not.
fn is_unsupported(error: &io::Error) -> bool {
    /// `ENOTTY` and `ENOTSUP` on macOS, to which the standard library gives no kind.
    const MACOS_CODES: [Option<i32>; 2] = [Some(25), Some(45)];
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_os = "macos") && MACOS_CODES.contains(&error.raw_os_error())
}

#[test]
fn a_disk_that_cannot_flush_is_not_a_disk_that_has_failed() {
    assert!(is_unsupported(&ErrorKind::Unsupported.into()));
    assert!(!is_unsupported(&ErrorKind::StorageFull.into()));
}
