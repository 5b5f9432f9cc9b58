//! Gathering marks into the figures that will be fitted.

use alloc::vec::Vec;

use engrave_ribbon::{Error, FillSink, Ink, Polygons, Rect, StrokePoint, StrokeSink};

use super::{Curve, Figure, PathStyle};
use crate::buffer::{StrokeBuffer, buffer_strokes};
use crate::merge::EvenStrokes;
use crate::{Merger, Page};

/// A [`FillSink`] that turns the marks of one group into [`Figure`]s. All the marks should have one ink.
///
/// ```
/// use engrave_plot::{Ink, Outliner, Page, StrokePoint, StrokeSink};
///
/// let lens: Vec<_> = (0..=100_u8)
///     .map(f32::from)
///     .map(|x| StrokePoint::new((x, 10.0), x * (100.0 - x) / 500.0))
///     .collect();
/// let mut outliner = Outliner::new(Page::new([100.0, 20.0], 0.05));
/// outliner.stroke(Ink::MAIN, false, &lens)?;
/// // Each side is one curve, from tip to tip.
/// assert_eq!(outliner.finish()[0].fit().curves[0].segments.len(), 2);
/// # Ok::<(), engrave_plot::Error>(())
/// ```
#[derive(Debug)]
pub struct Outliner {
    merger: Merger,
    grid: f32,
    bounds: Rect,
    /// The lines that stay strokes, if any may.
    strokes: Option<Vec<Figure>>,
    buffer: StrokeBuffer,
}

impl Outliner {
    /// No marks yet, for this page.
    pub fn new(page: Page<'_>) -> Self {
        Self {
            merger: Merger::new(Page { grid: page.grid / Curve::SUBSTEPS as f32, ..page }),
            grid: page.grid,
            bounds: page.bounds(),
            strokes: None,
            buffer: StrokeBuffer::default(),
        }
    }

    /// Leaves each line of even width as a stroke, as [`Merger::keeping_strokes`] does.
    #[must_use]
    pub fn keeping_strokes(self) -> Self {
        Self { strokes: Some(Vec::new()), ..self }
    }

    /// The merger of its shapes, whose [tiles](Merger::tiles) threads can share.
    pub fn merger(&mut self) -> &mut Merger {
        &mut self.merger
    }

    /// Each connected shape, and then each line that stayed a stroke. Specks that are too small to see are left out.
    pub fn finish(self) -> Vec<Figure> {
        let merged = self.merger.finish();
        let regions = merged.inks().flat_map(|ink| merged.regions(ink));
        regions.filter_map(Figure::shape).chain(self.strokes.into_iter().flatten()).collect()
    }
}

impl StrokeSink for Outliner {
    type Error = Error;

    buffer_strokes!();

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        match &mut self.strokes {
            Some(strokes) if EvenStrokes::suits(points, self.bounds, self.grid) => {
                let style = PathStyle::Stroke(points[0].width / self.grid);
                let line = points.iter().map(|point| point.at);
                strokes.push(Figure::line(line, closed, style, self.grid)?);
                Ok(())
            }
            _ => self.merger.stroke(ink, closed, points),
        }
    }
}

impl FillSink for Outliner {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.merger.fill(ink, shape)
    }
}
