//! The outlines of the parts of a plane that are over a level.

use engrave_hatch::Point;
use engrave_ribbon::{Polygons, signed_area};

use crate::grids::Fine;

/// The polygons round all that is over a level between 0 and 1, clockwise, and round its holes. A polygon is left out if it
/// has less area than a function gives for its place, in square pitches.
pub(crate) fn outlines(plane: &Fine, level: f32, least_area: &dyn Fn(Point) -> f32) -> Polygons {
    let grids = plane.grids();
    let [columns, rows] = plane.size();
    let cell = Point::new(grids.size.x / columns as f32, grids.size.y / rows as f32);
    // A polygon that reaches a side closes just past the page.
    let past = |place: f32, cells: usize| match place {
        _ if place < 0.5 => -1.0,
        _ if place > cells as f32 - 0.5 => cells as f32 + 1.0,
        _ => place,
    };
    let mut polygons = engrave_ribbon::outlines(plane.values(), columns, level);
    for at in polygons.iter_mut().flatten() {
        *at = Point::new(past(at.x, columns) * cell.x, past(at.y, rows) * cell.y);
    }
    polygons.retain(|polygon| {
        signed_area(polygon).abs() >= least_area(polygon[0]) * grids.pitch * grids.pitch
    });
    polygons
}
