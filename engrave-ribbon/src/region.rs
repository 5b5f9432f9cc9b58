//! Polygons with an index of their edges, for clipping lines.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{Point, Rect};

/// How many edges, or smaller boxes, one box of the hierarchy holds.
const BRANCHES: usize = 8;

/// A side of a polygon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RegionEdge {
    pub(crate) bounds: Rect,
    pub(crate) from: Point,
    pub(crate) to: Point,
}

/// The area inside some closed polygons, by the nonzero rule.
///
/// Its edges are kept in a hierarchy of bounding boxes, so finding those near a place takes time
/// that grows with the logarithm of their number.
#[derive(Clone, Debug)]
pub struct Region {
    bounds: Rect,
    edges: Vec<RegionEdge>,
    /// The boxes round each run of edges, then the boxes round each run of boxes, and so on.
    levels: Vec<Vec<Rect>>,
}

impl Region {
    /// Indexes some polygons, in time that is linear in their corners.
    pub fn new<P: AsRef<[Point]>>(polygons: &[P]) -> Self {
        let mut edges =
            Vec::with_capacity(polygons.iter().map(|corners| corners.as_ref().len()).sum());
        for corners in polygons.iter().map(P::as_ref) {
            let mut from = corners.last().copied().unwrap_or_default();
            for &to in corners {
                edges.push(RegionEdge { bounds: Rect::around([from, to]), from, to });
                from = to;
            }
        }
        let round_edges =
            |run: &[RegionEdge]| run.iter().fold(Rect::EMPTY, |all, edge| all.union(edge.bounds));
        let round_boxes = |run: &[Rect]| run.iter().copied().fold(Rect::EMPTY, Rect::union);
        let mut levels = vec![edges.chunks(BRANCHES).map(round_edges).collect::<Vec<_>>()];
        while let Some(top) = levels.last().filter(|top| top.len() > 2 * BRANCHES) {
            levels.push(top.chunks(BRANCHES).map(round_boxes).collect());
        }
        Self { bounds: round_boxes(&levels[levels.len() - 1]), edges, levels }
    }

    /// The least rectangle round it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The corners of each polygon in turn.
    pub fn corners(&self) -> impl Iterator<Item = Point> {
        self.edges.iter().map(|edge| edge.to)
    }

    /// Whether a point is inside. One that is exactly on an edge may count either way.
    pub fn contains(&self, at: Point) -> bool {
        let mut winding = 0;
        if self.bounds.contains(at) {
            let ray = Rect::new(at, Point::new(f32::INFINITY, at.y));
            self.edges_near(ray, &mut |&RegionEdge { from, to, .. }| {
                let is_down = to.y > at.y;
                if (from.y > at.y) != is_down && ((to - from).cross(at - from) > 0.0) == is_down {
                    winding += if is_down { 1 } else { -1 };
                }
            });
        }
        winding != 0
    }

    /// Whether all of a rectangle is inside, or all of it is outside; or `None`, if an edge comes near it.
    pub fn holds(&self, bounds: Rect) -> Option<bool> {
        let mut is_crossed = false;
        self.edges_near(bounds, &mut |_| is_crossed = true);
        (!is_crossed).then(|| self.contains(bounds.min))
    }

    /// Visits each edge whose bounding box meets `bounds`.
    pub(crate) fn edges_near(&self, bounds: Rect, visit: &mut impl FnMut(&RegionEdge)) {
        let top = self.levels.len() - 1;
        self.descend(top, 0..self.levels[top].len(), bounds, visit);
    }

    fn descend(
        &self,
        level: usize,
        run: Range<usize>,
        bounds: Rect,
        visit: &mut impl FnMut(&RegionEdge),
    ) {
        for (index, _) in
            run.clone().zip(&self.levels[level][run]).filter(|(_, round)| round.intersects(bounds))
        {
            let children = |count: usize| BRANCHES * index..count.min(BRANCHES * (index + 1));
            if level > 0 {
                self.descend(level - 1, children(self.levels[level - 1].len()), bounds, visit);
                continue;
            }
            for edge in &self.edges[children(self.edges.len())] {
                if edge.bounds.intersects(bounds) {
                    visit(edge);
                }
            }
        }
    }
}
