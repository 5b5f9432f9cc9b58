//! SVG files.

use std::{fmt, io};

use engrave_plot::write_curves_svg;

use super::{Export, svg_copies};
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
    if let Some(pictures) = svg_copies::pictures(export) {
        let written = svg_copies::write(export, &pictures, &mut text);
        text.status?;
        return written;
    }
    let page = export.page();
    let finish = export.target.process.finish;
    let written = match &export.plot {
        _ if export.target.is_editable => write_curves_svg(&mut text, page, &export.curves()?),
        Some(plot) => plot.write_svg(&mut text, page),
        None if page.physical || export.keeps_strokes() => {
            export.merged(export.keeps_strokes())?.write_svg(&mut text, page)
        }
        None => finish.write_svg(&mut text, page, &|sink| export.trace(sink, 0.0..1.0)).map(drop),
    };
    text.status?;
    Ok(written?)
}
