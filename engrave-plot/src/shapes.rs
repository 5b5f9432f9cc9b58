//! Outlines kept in memory, to be filled.

use alloc::{collections::BTreeMap, vec::Vec};

use engrave_ribbon::{
    Error, FillSink, Ink, OutlineSink, Point, PolygonBuilder, Polygons, Rect, Stroke, StrokePoint,
    StrokeSink,
};

use crate::Page;
use crate::svg::{on_page, outline};

/// A [`FillSink`] that keeps each shape and each stroke's ribbon, cut off and simplified as in an [`Svg`](crate::Svg).
#[derive(Clone, Debug, PartialEq)]
pub struct Shapes {
    /// The shapes of each ink.
    pub layers: BTreeMap<Ink, Vec<Polygons>>,
    grid: f32,
    bounds: Rect,
    stroke: Stroke,
}

impl Shapes {
    /// No shapes yet, for this page.
    pub fn new(page: Page<'_>) -> Self {
        Self {
            layers: BTreeMap::new(),
            grid: page.grid,
            bounds: page.bounds(),
            stroke: Stroke::default(),
        }
    }

    fn keep(&mut self, ink: Ink, shape: PolygonBuilder) {
        let shapes = self.layers.entry(ink).or_default();
        shapes.extend(Some(shape.polygons).filter(|shape| !shape.is_empty()));
    }
}

impl StrokeSink for Shapes {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.stroke = Stroke { ink, closed, points: Vec::new() };
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.stroke.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        let mut shape = PolygonBuilder::default();
        outline(&self.stroke.points, self.stroke.closed, self.grid, self.bounds, &mut shape)?;
        self.keep(self.stroke.ink, shape);
        Ok(())
    }
}

impl FillSink for Shapes {
    fn fill(&mut self, ink: Ink, polygons: &Polygons) -> Result<(), Error> {
        let mut shape = PolygonBuilder::default();
        on_page(self.grid, self.bounds, &mut shape).polygons(polygons)?;
        self.keep(ink, shape);
        Ok(())
    }
}
