//! Merged polygons, sorted into connected shapes that each hold their own holes.

use alloc::{vec, vec::Vec};

use engrave_ribbon::Ink;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::{GridPoint, MOST_CORNERS, Merged, tile};

/// The most corners in a shape with all its holes. Its path is then well within what librsvg and Inkscape open.
const MOST_REGION_CORNERS: usize = 150_000;
/// How far each half of a divided shape reaches into the other, in steps of the grid, so that no seam shows.
const OVERLAP: i32 = 64;

/// The outside of a connected shape, and then its holes.
type Region = Vec<Vec<GridPoint>>;

impl Merged {
    /// The connected shapes of an ink. One that has too many corners is divided into pieces that overlap a little.
    pub(crate) fn regions(&self, ink: Ink) -> Vec<Region> {
        let mut overlay = Overlay::new(self.corners(ink));
        let Ok(()) = self.polygons(ink, |polygon| {
            add(&mut overlay, polygon, ShapeType::Subject);
            Ok::<_, core::convert::Infallible>(())
        });
        let mut regions = Vec::new();
        for mut region in extract(overlay, OverlayRule::Subject) {
            region.iter_mut().for_each(|polygon| straighten(polygon, self.side));
            divide(region, &mut regions);
        }
        regions
    }
}

fn add(overlay: &mut Overlay<i32>, polygon: &[GridPoint], role: ShapeType) {
    overlay.add_path_iter(polygon.iter().map(|&[x, y]| IntPoint::new(x, y)), role);
}

fn extract(mut overlay: Overlay<i32>, rule: OverlayRule) -> impl Iterator<Item = Region> {
    let corners = |polygon: Vec<IntPoint<i32>>| polygon.iter().map(|at| [at.x, at.y]).collect();
    let shapes = overlay.overlay(rule, FillRule::NonZero);
    shapes.into_iter().map(move |shape| shape.into_iter().map(corners).collect())
}

/// Removes the corners that mark only where an edge crossed the side of a tile.
fn straighten(polygon: &mut Vec<GridPoint>, side: i32) {
    let is_on_side = |at: &GridPoint| at.iter().any(|value| value & (side - 1) == 0);
    // The first corner is always kept, so it should be a true one.
    let first = polygon.iter().position(|at| !is_on_side(at)).unwrap_or(0);
    polygon.rotate_left(first);
    let mut kept = vec![polygon[0]];
    for (index, &at) in polygon.iter().enumerate().skip(1) {
        let next = polygon[(index + 1) % polygon.len()];
        if !(is_on_side(&at) && is_between(at, kept[kept.len() - 1], next)) {
            kept.push(at);
        }
    }
    *polygon = kept;
}

/// Whether a corner is within a step of the grid of the edge between two others.
fn is_between(at: GridPoint, from: GridPoint, to: GridPoint) -> bool {
    let [edge, offset] =
        [to, at].map(|end| [0, 1].map(|axis| f64::from(end[axis]) - f64::from(from[axis])));
    let square = edge[0] * edge[0] + edge[1] * edge[1];
    let along = edge[0] * offset[0] + edge[1] * offset[1];
    let aside = edge[0] * offset[1] - edge[1] * offset[0];
    along > 0.0 && along < square && aside * aside <= square
}

/// Adds a region to `out`: whole, or else cut in halves until each piece is small enough.
fn divide(region: Region, out: &mut Vec<Region>) {
    let corners = region.iter().map(Vec::len).sum::<usize>();
    let [min, max] = tile::bounds(&region[0]);
    let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
    let is_small = corners <= MOST_REGION_CORNERS
        && region.iter().all(|polygon| polygon.len() <= MOST_CORNERS);
    if is_small || max[axis] - min[axis] < 4 * OVERLAP {
        return out.push(region);
    }
    for (far, mut near, reach) in [(min, max, OVERLAP), (max, min, -OVERLAP)] {
        near[axis] = min[axis].midpoint(max[axis]) + reach;
        let mut overlay = Overlay::new(corners);
        region.iter().for_each(|polygon| add(&mut overlay, polygon, ShapeType::Subject));
        add(&mut overlay, &[near, [near[0], far[1]], far, [far[0], near[1]]], ShapeType::Clip);
        extract(overlay, OverlayRule::Intersect).for_each(|half| divide(half, out));
    }
}
