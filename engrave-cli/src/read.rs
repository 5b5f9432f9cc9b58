//! Reading the files that the command line names. Each error names its file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use engrave_io::Image;

use crate::is_stream;

/// Runs `read` on a file, or on standard input for `-`.
pub(crate) fn file<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> Result<T>) -> Result<T> {
    let open =
        || if is_stream(path) { read(&mut io::stdin()) } else { read(&mut File::open(path)?) };
    open().with_context(|| path.display().to_string())
}

pub(crate) fn image(path: &Path) -> Result<Image> {
    if is_stream(path) { Image::read(io::stdin()) } else { Image::open(path) }
        .with_context(|| path.display().to_string())
}

/// A text file of at most so many bytes, in UTF-8 or as its byte order mark says.
pub(crate) fn text(path: &Path, most: u64) -> Result<String> {
    file(path, |file| Ok(encoding_rs::UTF_8.decode(&at_most(file, most)?).0.into_owned()))
}

/// The same, for a file whose words are engraved. In another encoding, its letters could only be guessed at.
pub(crate) fn words(path: &Path, most: usize) -> Result<String> {
    let text = text(path, most as u64)?;
    let line = text.lines().position(|line| line.contains(['\u{fffd}', '\0']));
    ensure!(
        line.is_none(),
        "{}: line {}: it is not in UTF-8: save it as UTF-8 text, or as \"CSV UTF-8\"",
        path.display(),
        line.unwrap_or(0) + 1
    );
    Ok(text)
}

/// All the bytes of a file that has at most so many.
pub(crate) fn at_most(file: &mut dyn Read, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= most, "the file is over the limit of {} kB", most >> 10);
    Ok(bytes)
}
