//! An SVG document of pictures that stand side by side, many of which may be alike.

use alloc::string::String;
use core::fmt::{self, Write};

use engrave_ribbon::{Error, Ink, Point};

use super::Merged;
use crate::Page;

/// Copies are written out in full if they take fewer bytes than this, since some programs cannot follow a `<use>`.
const MOST_REPEATED_BYTES: usize = 16 << 20;

/// Writes a page of pictures that do not overlap, one after another, so that only one is held at a time.
///
/// Add all the pictures of one ink before any of the next.
pub struct SvgCopies<'a> {
    out: &'a mut dyn Write,
    page: Page<'a>,
    may_refer: bool,
    /// The ink of the layer that is open.
    ink: Option<Ink>,
    /// How many pictures have been referred to.
    referred: usize,
}

impl fmt::Debug for SvgCopies<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SvgCopies").field("page", &self.page).finish_non_exhaustive()
    }
}

impl<'a> SvgCopies<'a> {
    /// Starts a document. If it `may_refer`, copies that would take over 16 MB in an ink are `<use>` elements that
    /// refer to the first. Otherwise every copy has its own paths, as a laser's program needs.
    pub fn new(out: &'a mut dyn Write, page: Page<'a>, may_refer: bool) -> Result<Self, Error> {
        page.open(out)?;
        Ok(Self { out, page, may_refer, ink: None, referred: 0 })
    }

    /// Adds one ink of a picture, with its top left at each of the `corners`. It was merged on the page's grid.
    pub fn add(&mut self, mut picture: Merged, ink: Ink, corners: &[Point]) -> Result<(), Error> {
        let Some((&first, others)) = corners.split_first() else { return Ok(()) };
        let mut paths = String::new();
        picture.write_ink(&mut paths, self.page, ink)?;
        if paths.is_empty() {
            return Ok(());
        }
        if self.ink != Some(ink) {
            self.close_layer()?;
            self.page.open_ink(self.out, ink, None)?;
            self.ink = Some(ink);
        }
        let grid = self.page.grid;
        let steps =
            |corner: Point| [corner.x, corner.y].map(|side| libm::roundf(side / grid) as i32);
        if !self.may_refer || paths.len().saturating_mul(others.len()) < MOST_REPEATED_BYTES {
            for [x, y] in corners.iter().copied().map(steps) {
                write!(self.out, "<g transform=\"translate({x} {y})\">\n{paths}</g>\n")?;
            }
            return Ok(());
        }
        self.referred += 1;
        let id = self.referred;
        let [left, top] = steps(first);
        writeln!(
            self.out,
            r#"<g transform="translate({left} {top})" xmlns:xlink="http://www.w3.org/1999/xlink">"#
        )?;
        write!(self.out, "<g id=\"copy{id}\">\n{paths}</g>\n")?;
        for [x, y] in others.iter().copied().map(steps) {
            writeln!(
                self.out,
                r##"<use xlink:href="#copy{id}" transform="translate({} {})"/>"##,
                x - left,
                y - top
            )?;
        }
        Ok(self.out.write_str("</g>\n")?)
    }

    fn close_layer(&mut self) -> fmt::Result {
        self.ink.take().map_or(Ok(()), |_| self.out.write_str("</g>\n"))
    }

    /// Writes the page's guides, and ends the document.
    pub fn finish(mut self) -> Result<(), Error> {
        self.close_layer()?;
        self.page.close(self.out)
    }
}
