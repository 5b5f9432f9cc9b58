//! Measuring where a drawing's lines lay their ink.

use alloc::vec::Vec;

use engrave_plot::InkMap;
use engrave_ribbon::{
    Error, FillSink, Ink, Point, Polygons, Rect, StrokePoint, StrokeSink, Vertex,
};

/// The most steps that one segment is measured in.
const MOST_STEPS: f32 = 16_384.0;

/// A sink that adds the area of each stroke to a map, and keeps the shapes.
pub(crate) struct Density {
    pub(crate) map: InkMap,
    pub(crate) shapes: Polygons,
    cell: f32,
    bounds: Rect,
    closed: bool,
    points: Vec<StrokePoint>,
}

impl Density {
    pub(crate) fn new(bounds: Rect, cell: f32) -> Self {
        Self {
            map: InkMap::new(bounds, cell),
            shapes: Vec::new(),
            cell,
            bounds,
            closed: false,
            points: Vec::new(),
        }
    }
}

impl StrokeSink for Density {
    type Error = Error;

    fn begin(&mut self, _: Ink, closed: bool) -> Result<(), Error> {
        self.closed = closed;
        self.points.clear();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.points.push(StrokePoint { at, width: width.max(0.0) });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        self.points.extend(self.points.first().copied().filter(|_| self.closed));
        if let [dot] = self.points[..]
            && self.bounds.contains(dot.at)
            && dot.width.is_finite()
        {
            self.map.add(dot.at, core::f32::consts::FRAC_PI_4 * dot.width * dot.width);
        }
        for pair in self.points.windows(2) {
            let length = (pair[1].at - pair[0].at).length();
            let steps = (2.0 * length / self.cell).min(MOST_STEPS) as u32 + 1;
            let middles =
                (0..steps).map(|step| pair[0].blend(pair[1], (step as f32 + 0.5) / steps as f32));
            for StrokePoint { at, width } in
                middles.filter(|point| self.bounds.contains(point.at) && point.width.is_finite())
            {
                self.map.add(at, width * length / steps as f32);
            }
        }
        Ok(())
    }
}

impl FillSink for Density {
    fn fill(&mut self, _: Ink, shape: &Polygons) -> Result<(), Error> {
        self.shapes.extend_from_slice(shape);
        Ok(())
    }
}
