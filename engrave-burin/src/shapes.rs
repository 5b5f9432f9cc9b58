//! The outlines of the parts of a plane that are over a level.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::Point;
use engrave_ribbon::{Contour, Contours, Polygons, signed_area};

use crate::grids::Fine;

/// The polygons round all that is over a level between 0 and 1, clockwise, and round its holes. A polygon is left out if it
/// has less area than a function gives for its place, in square pitches.
pub(crate) fn outlines(plane: &Fine, level: f32, least_area: &dyn Fn(Point) -> f32) -> Polygons {
    let grids = plane.grids();
    let [columns, rows] = plane.size();
    // A border of nothing closes every polygon, just past the page.
    let mut values = alloc::vec![0.0; (columns + 2) * (rows + 2)];
    for (y, row) in values.chunks_mut(columns + 2).skip(1).take(rows).enumerate() {
        row[1..]
            .iter_mut()
            .zip(plane.row(y))
            .for_each(|(value, own)| *value = own.clamped(0.0, 1.0));
    }
    let cell = Point::new(grids.size.x / columns as f32, grids.size.y / rows as f32);
    let on_page = |at: &Point| {
        let past = |place: f32, cells: usize| {
            if place < 1.0 {
                -1.0
            } else if place > cells as f32 {
                cells as f32 + 1.0
            } else {
                place - 0.5
            }
        };
        Point::new(past(at.x, columns) * cell.x, past(at.y, rows) * cell.y)
    };
    let mut polygons = Vec::new();
    let mut contour = Contour::default();
    let Ok(mut contours) = Contours::new(&values, columns + 2, level) else { return polygons };
    while contours.find_next(&mut contour) {
        let polygon: Vec<Point> = contour.points.iter().map(on_page).collect();
        if signed_area(&polygon).abs() >= least_area(polygon[0]) * grids.pitch * grids.pitch {
            polygons.push(polygon);
        }
    }
    polygons
}
