//! SVG files.

use std::{fmt, io};

use anyhow::Result;
use engrave_ribbon::{Page, Svg};

use crate::artwork::Artwork;
use crate::picture::Sheet;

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

pub(super) fn svg(out: &mut dyn io::Write, sheet: &Sheet, artwork: &Artwork<'_>) -> Result<()> {
    let inks = [sheet.ink.0];
    let mut page = Page::new(sheet.size, artwork.grid)
        .with_inks(&inks)
        .with_paper(sheet.paper.0)
        .with_physical(sheet.physical);
    page.title = artwork.title;
    let mut text = Text { out, status: Ok(()) };
    let write = |text| -> Result<()> {
        let mut svg = Svg::new(text, page)?;
        (artwork.trace)(&mut svg)?;
        svg.finish()?;
        Ok(())
    };
    let written = write(&mut text);
    text.status?;
    written
}
