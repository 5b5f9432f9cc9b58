//! SVG files.

use std::{fmt, io};

use super::Export;
use crate::WriteError;

/// Passes text on as bytes, and keeps the cause of a failure, which `fmt::Error` cannot carry.
struct TextAdapter<'a> {
    out: &'a mut dyn io::Write,
    status: io::Result<()>,
}

impl fmt::Write for TextAdapter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.status = self.out.write_all(text.as_bytes());
        if self.status.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn io::Write) -> Result<(), WriteError> {
    let mut text = TextAdapter { out, status: Ok(()) };
    let written = match &export.plot {
        Some(plot) => plot.write_svg(&mut text, export.page),
        None => export
            .target
            .finish
            .write_svg(&mut text, export.page, &|sink| export.trace(sink))
            .map(drop),
    };
    text.status?;
    Ok(written?)
}
