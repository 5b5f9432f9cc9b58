//! One square of a page's outlines.

use alloc::vec::Vec;
use core::ops::Range;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::flat::buffer::FlatContoursBuffer;

use super::{GridPoint, MOST_CORNERS};

/// The most bytes that the move to a polygon's start takes in path data, with the polygon's end.
const MOVE_BYTES: usize = 16;
/// The most filled shapes that are merged in one step. The edges of a pile of shapes cross as the square of their
/// number, and merging a few at a time buries most of those edges before they meet.
const MOST_SHAPES: usize = 16;

/// The polygons of one ink, within one square of the page.
#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// One polygon after another.
    corners: Vec<GridPoint>,
    /// Where each polygon ends in `corners`.
    ends: Vec<u32>,
    /// The first polygon of each filled shape, with the shape's number. A shape's holes must be merged along with it.
    shapes: Vec<(usize, u32)>,
    /// The box that its polygons are to be cut out of as they are merged, if any.
    pub(super) ground: Option<[GridPoint; 4]>,
    /// What is known of it once it is merged.
    merged: Option<Measures>,
}

#[derive(Clone, Copy, Debug)]
struct Measures {
    bounds: [GridPoint; 2],
    /// The most that it adds to path data.
    bytes: usize,
}

impl Tile {
    /// Merges its polygons, unless that has been done.
    pub fn merge(&mut self) {
        if self.merged.is_none() {
            if self.shapes.len() > MOST_SHAPES {
                *self = Self {
                    ground: self.ground,
                    ..self.merged_halves(0..self.ends.len(), &self.shapes)
                };
            }
            *self = match self.ground {
                Some(ground) => self.overlay(&ground, OverlayRule::InverseDifference),
                None => self.overlay(&[], OverlayRule::Subject),
            };
        }
    }

    /// The polygons in a range, which hold these `shapes`, once each half of them has been merged by itself.
    fn merged_halves(&self, range: Range<usize>, shapes: &[(usize, u32)]) -> Self {
        let mut tile = Self::default();
        if shapes.len() <= MOST_SHAPES {
            self.polygons().take(range.end).skip(range.start).for_each(|polygon| tile.add(polygon));
            return tile;
        }
        let (before, after) = shapes.split_at(shapes.len() / 2);
        let middle = after[0].0;
        for (range, shapes) in [(range.start..middle, before), (middle..range.end, after)] {
            let half = self.merged_halves(range, shapes).overlay(&[], OverlayRule::Subject);
            half.polygons().for_each(|polygon| tile.add(polygon));
        }
        tile
    }

    /// Notes that the next polygon is a part of the filled shape with this number.
    pub(super) fn enter_shape(&mut self, number: u32) {
        if self.shapes.last().is_none_or(|last| last.1 != number) {
            self.shapes.push((self.ends.len(), number));
        }
    }

    pub(super) fn add(&mut self, polygon: &[GridPoint]) {
        self.corners.extend_from_slice(polygon);
        self.ends.push(self.corners.len() as u32);
        self.merged = None;
    }

    pub(super) fn polygons(&self) -> impl Iterator<Item = &[GridPoint]> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        starts.zip(&self.ends).map(|(start, &end)| &self.corners[start as usize..end as usize])
    }

    pub(super) fn corners(&self) -> usize {
        self.corners.len()
    }

    pub(super) fn bounds(&self) -> [GridPoint; 2] {
        self.merged.map_or_else(|| bounds(&self.corners), |measures| measures.bounds)
    }

    pub(super) fn bytes(&self) -> usize {
        self.merged.map_or(0, |measures| measures.bytes)
    }

    /// What a rule makes of its polygons and of another.
    pub(super) fn overlay(&self, other: &[GridPoint], rule: OverlayRule) -> Self {
        let mut overlay =
            Overlay::new_custom(self.corners.len() + other.len(), Default::default(), Solver::LIST);
        let subjects = self.polygons().map(|polygon| (polygon, ShapeType::Subject));
        for (polygon, role) in subjects.chain([(other, ShapeType::Clip)]) {
            overlay.add_path_iter(polygon.iter().map(|&[x, y]| IntPoint::new(x, y)), role);
        }
        let mut flat = FlatContoursBuffer::default();
        overlay.overlay_into(rule, FillRule::NonZero, &mut flat);
        let mut tile = Self {
            corners: flat.points.iter().map(|at| [at.x, at.y]).collect(),
            ends: flat.ranges.iter().map(|range| range.end as u32).collect(),
            ..Self::default()
        };
        if tile.polygons().any(|polygon| polygon.len() > MOST_CORNERS) {
            tile = tile.in_halves();
        }
        tile.merged = Some(tile.measure());
        tile
    }

    /// Its area, as polygons that keep to one half of it or the other.
    fn in_halves(&self) -> Self {
        let [min, max] = self.bounds();
        let axis = usize::from(max[1] - min[1] > max[0] - min[0]);
        let mut halves = Self::default();
        for (far, mut near) in [(min, max), (max, min)] {
            near[axis] = min[axis].midpoint(max[axis]);
            let half = self.overlay(
                &[near, [near[0], far[1]], far, [far[0], near[1]]],
                OverlayRule::Intersect,
            );
            half.polygons().for_each(|polygon| halves.add(polygon));
        }
        halves
    }

    fn measure(&self) -> Measures {
        let bounds @ [min, max] = bounds(&self.corners);
        let digits = |step: i32| 2 + step.unsigned_abs().checked_ilog10().unwrap_or(0) as usize;
        let step =
            |from: GridPoint, to: GridPoint| digits(to[0] - from[0]) + digits(to[1] - from[1]);
        let mut bytes = MOVE_BYTES;
        let mut pen = min;
        for polygon in self.polygons() {
            bytes += 1
                + step(pen, polygon[0])
                + polygon.windows(2).map(|edge| step(edge[0], edge[1])).sum::<usize>();
            pen = polygon[0];
        }
        // Stitching may start a polygon at any pair of edges on a border, which have four corners between them.
        let is_on_border =
            |at: &&GridPoint| (0..2).any(|axis| at[axis] == min[axis] || at[axis] == max[axis]);
        Measures {
            bounds,
            bytes: bytes + self.corners.iter().filter(is_on_border).count() * MOVE_BYTES / 4,
        }
    }
}

/// The least and the greatest coordinates of some corners.
pub(super) fn bounds(corners: &[GridPoint]) -> [GridPoint; 2] {
    let first = corners.first().copied().unwrap_or_default();
    corners.iter().fold([first; 2], |[min, max], at| {
        [[min[0].min(at[0]), min[1].min(at[1])], [max[0].max(at[0]), max[1].max(at[1])]]
    })
}

/// Cuts a polygon along the sides of the tiles, and gives `take` each piece with its tile's column and row.
pub(super) fn share_out(
    polygon: &[GridPoint],
    side: i32,
    take: &mut dyn FnMut([i32; 2], &[GridPoint]),
) {
    let [min, max] = bounds(polygon);
    if min[0] == max[0] || min[1] == max[1] {
        return;
    }
    let [first, last] =
        [min, max.map(|far| far - 1)].map(|corner| corner.map(|value| value.div_euclid(side)));
    if first == last {
        return take(first, polygon);
    }
    let axis = usize::from(last[1] - first[1] > last[0] - first[0]);
    for half in
        halves(polygon, axis, (first[axis].midpoint(last[axis]).min(last[axis] - 1) + 1) * side)
    {
        share_out(&half, side, take);
    }
}

/// The parts of a polygon to either side of a line, by the method of Sutherland and Hodgman. They meet at the
/// same points.
fn halves(polygon: &[GridPoint], axis: usize, line: i32) -> [Vec<GridPoint>; 2] {
    let [mut low, mut high] = [(); 2].map(|()| Vec::with_capacity(polygon.len() + 4));
    let mut from = polygon[polygon.len() - 1];
    for &to in polygon {
        if (from[axis] - line).signum() * (to[axis] - line).signum() < 0 {
            // An edge is cut at the same point whichever way it runs.
            let (a, b) = (from.min(to), from.max(to));
            let t = f64::from(line - a[axis]) / f64::from(b[axis] - a[axis]);
            let mut crossing = [line; 2];
            crossing[1 - axis] =
                a[1 - axis] + libm::round(t * f64::from(b[1 - axis] - a[1 - axis])) as i32;
            low.push(crossing);
            high.push(crossing);
        }
        if to[axis] <= line {
            low.push(to);
        }
        if to[axis] >= line {
            high.push(to);
        }
        from = to;
    }
    [low, high]
}
