//! SVG files.

use std::{fmt, io};

use anyhow::Result;

/// Passes text on as bytes, and keeps the cause of a failure, which `fmt::Error` cannot carry.
struct Text<'a> {
    out: &'a mut dyn io::Write,
    status: io::Result<()>,
}

impl fmt::Write for Text<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.status = self.out.write_all(text.as_bytes());
        if self.status.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Runs `write` on a file as text.
pub(super) fn as_text<T>(
    out: &mut dyn io::Write,
    write: impl FnOnce(&mut dyn fmt::Write) -> Result<T>,
) -> Result<T> {
    let mut text = Text { out, status: Ok(()) };
    let written = write(&mut text);
    text.status?;
    written
}
