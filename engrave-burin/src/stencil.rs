//! Polygons, as a share of each place.

use engrave_core::Plane;
use engrave_hatch::{Field, Point, Rect};
use engrave_ribbon::{OutlineSink, Rasteriser};

use crate::grids::Grids;

/// How much of each place some polygons cover. It is as fine as the fine grid, and no larger than they need.
pub(crate) struct Stencil {
    /// Outside this, nothing is covered.
    pub(crate) bounds: Rect,
    field: Field,
}

impl Stencil {
    /// Polygons that run either way round, blurred by so many pitches.
    pub(crate) fn new(grids: &Grids, polygons: &[&[Point]], pitches: f32) -> Self {
        let (scale, margin) =
            (grids.fine[0] as f32 / grids.size.x, (3.0 * pitches + 1.0) * grids.pitch);

        let bounds = around(polygons).inflate(margin).intersection(Rect::of_size(grids.size));
        let size = [bounds.size().x, bounds.size().y].map(|side| (side * scale) as usize + 1);
        let mut rasteriser = Rasteriser::default();
        rasteriser.start(size, scale, bounds.min);
        for polygon in polygons {
            let area: f32 = polygon
                .windows(2)
                .map(|pair| (pair[0] - polygon[0]).cross(pair[1] - polygon[0]))
                .sum();
            for index in 0..polygon.len() {
                let Ok(()) = rasteriser
                    .corner(polygon[if area > 0.0 { index } else { polygon.len() - 1 - index }]);
            }
            let Ok(()) = rasteriser.close();
        }
        let plane = covered(&rasteriser, size).blurred(pitches * grids.pitch * scale);
        Self { bounds, field: Field::new(plane, size.map(|side| side as f32 / scale)) }
    }

    pub(crate) fn at(&self, at: Point) -> f32 {
        self.field.at(at - self.bounds.min)
    }

    /// Changes each cell that it may cover, of a plane on either grid, given the cell's value and its share.
    pub(crate) fn apply(&self, grids: &Grids, plane: &mut Plane, change: &dyn Fn(f32, f32) -> f32) {
        grids.visit(plane, self.bounds, &mut |at, value| *value = change(*value, self.at(at)));
    }
}

/// The box round some polygons.
pub(crate) fn around(polygons: &[&[Point]]) -> Rect {
    polygons
        .iter()
        .fold(Rect::EMPTY, |bounds, polygon| bounds.union(Rect::around(polygon.iter().copied())))
}

/// A rasteriser's pixels, of which it has so many across and down.
pub(crate) fn covered(rasteriser: &Rasteriser, [width, height]: [usize; 2]) -> Plane {
    let mut plane = Plane::new(width, height);
    for y in 0..height {
        plane.row_mut(y).iter_mut().zip(rasteriser.row(y)).for_each(|(cell, share)| *cell = share);
    }
    plane
}
