//! Filled shapes, and the sinks that take them besides strokes.

use alloc::vec::Vec;

use crate::{Affine, Error, Ink, OutlineSink, Point, StrokeSink, Transformed};

/// Closed polygons that are filled together, by the nonzero rule.
pub type Polygons = Vec<Vec<Point>>;

/// Takes filled shapes as well as strokes.
pub trait FillSink: StrokeSink<Error = Error> {
    /// Takes a shape, between strokes. Its outlines run clockwise on the page, as those of ribbons
    /// do, and its holes the other way, so that it can only add ink.
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error>;
}

/// Any [`FillSink`].
pub type AnySink<'a> = &'a mut dyn FillSink;

impl<S: FillSink + ?Sized> FillSink for &mut S {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        S::fill(self, ink, shape)
    }
}

impl Affine {
    /// Where it takes some polygons. Each still runs the same way round, even if it is mirrored.
    pub fn apply_to_polygons(&self, polygons: &Polygons) -> Polygons {
        let moved = |polygon: &Vec<Point>| {
            let mut corners: Vec<_> = polygon.iter().map(|&at| self.apply(at)).collect();
            if self.determinant() < 0.0 {
                corners.reverse();
            }
            corners
        };
        polygons.iter().map(moved).collect()
    }
}

impl<S: FillSink> FillSink for Transformed<S> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.sink.fill(ink, &self.affine.apply_to_polygons(shape))
    }
}

/// An [`OutlineSink`] that keeps each polygon of three corners or more.
#[derive(Clone, Debug, Default)]
pub struct PolygonBuilder {
    /// The polygons that have been closed.
    pub polygons: Polygons,
    /// The corners of the polygon that is open.
    pub(crate) open: Vec<Point>,
}

impl OutlineSink for PolygonBuilder {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        self.open.push(at);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.polygons.extend(Some(core::mem::take(&mut self.open)).filter(|open| open.len() > 2));
        Ok(())
    }
}
