//! Files that are still being written, which an interrupt must not leave behind.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::NamedTempFile;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn paths() -> MutexGuard<'static, Vec<PathBuf>> {
    PATHS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes a hidden file in `folder`. It is removed when it is dropped, or when the command is
/// interrupted, unless it has been renamed by then.
pub(crate) fn create_in(folder: &Path) -> io::Result<NamedTempFile> {
    static WATCH: Once = Once::new();
    // Without a watcher, the file is still written.
    WATCH.call_once(|| drop(watch()));
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut paths = paths();
    let file = builder.prefix(".engrave-").tempfile_in(folder)?;
    paths.push(file.path().to_owned());
    Ok(file)
}

/// Removes every such file and calls `end`, before another can be made.
fn abandon_all(end: impl FnOnce()) {
    let paths = paths();
    for path in paths.iter() {
        // Those that were finished are no longer there.
        std::fs::remove_file(path).ok();
    }
    end();
}

/// The process then dies of the signal itself, so that a shell's loop round it stops too.
#[cfg(unix)]
fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            abandon_all(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
        }
    });
    Ok(())
}

#[cfg(windows)]
fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| abandon_all(|| std::process::exit(130)))
}
