//! A whole SVG document of ribbons.

use core::fmt::Write;

use engrave_ribbon::{
    Clip, Error, FillSink, Ink, OutlineSink, Polygons, Rect, Simplify, StrokePoint, StrokeSink,
    ribbon,
};

use crate::Page;
use crate::buffer::{StrokeBuffer, buffer_strokes};
use crate::markup::{PATH_LIMIT, PathWriter};

/// In steps of the grid. The ends of a chord are rounded, and along a longer one that error would
/// show as a band of tone.
const LONGEST_CHORD: f32 = 400.0;

/// A [`StrokeSink`] that writes an SVG document: strokes become ribbons, cut off at the page's
/// edge and gathered into a few paths of under 64 kB each.
///
/// ```
/// use engrave_plot::{Page, Svg};
/// use engrave_ribbon::{Ink, StrokePoint, StrokeSink};
///
/// let mut svg = Svg::new(String::new(), Page::new([40.0, 20.0], 0.05))?;
/// svg.stroke(Ink::MAIN, false, &[((0.0, 9.0), 1.0), ((40.0, 9.0), 6.0)].map(StrokePoint::from))?;
/// assert!(svg.finish()?.contains(r#"<path d="m0 170 800-50 0 120-800-50z"/>"#));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Debug)]
pub struct Svg<'a, W> {
    out: W,
    page: Page<'a>,
    bounds: Rect,
    path: PathWriter,
    /// The ink of the group that is open.
    ink: Option<Ink>,
    buffer: StrokeBuffer,
}

impl<'a, W: Write> Svg<'a, W> {
    /// Starts a document. Fails if the page is not a positive, finite number of steps.
    pub fn new(mut out: W, page: Page<'a>) -> Result<Self, Error> {
        page.open(&mut out)?;
        let bounds = page.bounds();
        let path = PathWriter::new(page.grid);
        Ok(Self { out, page, bounds, path, ink: None, buffer: StrokeBuffer::default() })
    }

    /// Ends the document, and gives the writer back.
    pub fn finish(mut self) -> Result<W, Error> {
        self.end_group()?;
        self.page.close(&mut self.out)?;
        Ok(self.out)
    }

    fn end_group(&mut self) -> Result<(), Error> {
        self.path.end_path(&mut self.out)?;
        if self.ink.take().is_some() {
            self.out.write_str("</g>\n")?;
        }
        Ok(())
    }

    /// Opens the group of an ink, unless that is open already.
    fn change_ink(&mut self, ink: Ink) -> Result<(), Error> {
        if self.ink != Some(ink) {
            self.end_group()?;
            self.page.open_ink(&mut self.out, ink, None)?;
            self.ink = Some(ink);
        }
        Ok(())
    }

    /// Adds a ribbon to this path, or else to a new one, or else in halves.
    fn add(&mut self, points: &[StrokePoint], closed: bool) -> Result<(), Error> {
        let grid = self.page.grid;
        let before = self.path.len();
        outline(points, closed, grid, self.bounds, &mut self.path.encoder)?;
        if self.path.len() <= PATH_LIMIT {
            return Ok(());
        }
        self.path.encoder.writer().truncate(before);
        self.path.end_path(&mut self.out)?;
        if before > 0 {
            return self.add(points, closed);
        }
        // The pieces share a segment, so that no renderer shows a seam.
        let n = points.len();
        let middle = points.len() / 2;
        self.add(&points[..=middle + 1], false)?;
        self.add(&points[middle..], false)?;
        if closed {
            self.add(&[points[n - 2], points[n - 1], points[0], points[1]], false)?;
        }
        Ok(())
    }
}

impl<W: Write> StrokeSink for Svg<'_, W> {
    type Error = Error;

    buffer_strokes!(change_ink);

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        self.change_ink(ink)?;
        self.add(points, closed)
    }
}

/// A shape has a path of its own, however long that is.
impl<W: Write> FillSink for Svg<'_, W> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.begin(ink, true)?;
        self.path.end_path(&mut self.out)?;
        on_page(self.page.grid, self.bounds, &mut self.path.encoder).polygons(shape)?;
        self.path.end_path(&mut self.out)
    }
}

/// Takes outlines as a document has them: cut off at the page's edge, and simplified to the grid.
pub(crate) fn on_page<S: OutlineSink>(grid: f32, bounds: Rect, sink: S) -> Clip<Simplify<S>> {
    Clip::new(Simplify::new(sink, grid).with_longest(LONGEST_CHORD * grid), bounds)
}

/// A stroke's ribbon, as a document has it.
pub(crate) fn outline<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    grid: f32,
    bounds: Rect,
    sink: S,
) -> Result<(), S::Error> {
    ribbon(points, closed, grid, &mut on_page(grid, bounds, sink))
}
