//! Polygons, as a share of each place.

use alloc::vec::Vec;

use engrave_core::Plane;
use engrave_hatch::{Field, Point, Rect, StrokePoint};
use engrave_ribbon::{OutlineSink, Rasteriser, signed_area};

use crate::grids::{GridPlane, Grids};

/// How much of each place some polygons cover. It is as fine as the fine grid, and no larger than they need.
pub(crate) struct PolygonMask {
    /// Outside this, nothing is covered.
    pub(crate) bounds: Rect,
    field: Field,
}

impl PolygonMask {
    /// The mask of polygons that run either way round, blurred by so many pitches.
    pub(crate) fn new(grids: Grids, polygons: &[&[Point]], pitches: f32) -> Self {
        let scale = grids.fine()[0] as f32 / grids.size.x;
        let margin = (3.0 * pitches + 1.0) * grids.pitch;
        let bounds = bounds_of(polygons).inflate(margin).intersection(grids.page());
        let size = [bounds.size().x, bounds.size().y].map(|side| (side * scale) as usize + 1);
        let mut rasteriser = Rasteriser::default();
        rasteriser.start(size, scale, bounds.min);
        for polygon in polygons {
            let is_clockwise = signed_area(polygon) > 0.0;
            for index in 0..polygon.len() {
                let index = if is_clockwise { index } else { polygon.len() - 1 - index };
                let Ok(()) = rasteriser.corner(polygon[index]);
            }
            let Ok(()) = rasteriser.close();
        }
        let mut plane = Plane::new(size[0], size[1]);
        for y in 0..size[1] {
            plane
                .row_mut(y)
                .iter_mut()
                .zip(rasteriser.row(y))
                .for_each(|(cell, share)| *cell = share);
        }
        let plane = plane.blurred(pitches * grids.pitch * scale);
        Self { bounds, field: Field::new(plane, size.map(|side| side as f32 / scale)) }
    }

    /// The mask of a stroke that turns gently.
    pub(crate) fn of_stroke(grids: Grids, stroke: &[StrokePoint]) -> Self {
        let side = |index: usize, sense: f32| {
            let chord =
                stroke[(index + 1).min(stroke.len() - 1)].at - stroke[index.saturating_sub(1)].at;
            stroke[index].at + chord.unit().left() * (sense * 0.5 * stroke[index].width)
        };
        let left = (0..stroke.len()).map(|index| side(index, 1.0));
        let outline: Vec<Point> =
            left.chain((0..stroke.len()).rev().map(|index| side(index, -1.0))).collect();
        Self::new(grids, &[&outline], 0.0)
    }

    pub(crate) fn at(&self, at: Point) -> f32 {
        self.field.at(at - self.bounds.min)
    }

    /// Changes each cell of a plane that the mask may cover, given the cell's value and the share that is covered.
    pub(crate) fn apply<const N: usize>(
        &self,
        plane: &mut GridPlane<N>,
        change: &dyn Fn(f32, f32) -> f32,
    ) {
        plane.update(self.bounds, &mut |at, value| change(value, self.at(at)));
    }
}

/// The box round some polygons.
pub(crate) fn bounds_of(polygons: &[&[Point]]) -> Rect {
    Rect::around(polygons.iter().flat_map(|polygon| polygon.iter().copied()))
}
