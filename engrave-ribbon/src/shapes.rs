//! Outlines kept in memory, for formats that need them whole.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use crate::svg::outline;
use crate::{Error, Ink, OutlineSink, Page, Point, Rect, StrokePoint, StrokeSink};

/// Closed polygons that are filled together.
pub type Shape = Vec<Vec<Point>>;

/// A [`StrokeSink`] that keeps each stroke's ribbon, cut off and simplified as in an [`Svg`](crate::Svg).
#[derive(Clone, Debug, PartialEq)]
pub struct Shapes {
    /// The shapes of each ink.
    pub layers: BTreeMap<Ink, Vec<Shape>>,
    pub(crate) grid: f32,
    bounds: Rect,
    stroke: (Ink, bool, Vec<StrokePoint>),
}

impl Shapes {
    /// No shapes yet, for this page.
    pub fn new(page: Page<'_>) -> Self {
        Self {
            layers: BTreeMap::new(),
            grid: page.grid,
            bounds: page.bounds(),
            stroke: Default::default(),
        }
    }
}

impl StrokeSink for Shapes {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.stroke = (ink, closed, Vec::new());
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.stroke.2.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        let ((ink, closed, points), mut shape) = (&self.stroke, Polygons(vec![Vec::new()]));
        outline(points, *closed, self.grid, self.bounds, &mut shape)?;
        shape.0.retain(|polygon| polygon.len() > 2);
        self.layers
            .entry(*ink)
            .or_default()
            .extend(Some(shape.0).filter(|shape| !shape.is_empty()));
        Ok(())
    }
}

/// Finished polygons, and then the one being made.
pub(crate) struct Polygons(pub(crate) Shape);

impl OutlineSink for Polygons {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        self.0.last_mut().into_iter().for_each(|polygon| polygon.push(at));
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.0.push(Vec::new());
        Ok(())
    }
}
