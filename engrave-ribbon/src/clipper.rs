//! Finding where a line is inside a region.

use alloc::vec::Vec;

use crate::region::RegionEdge;
use crate::{Point, Rect, Region};

/// How many segments of the line share one bounding box.
const RUN: usize = 8;
/// A piece of a line that is shorter than this is rounding error.
const SHORTEST: f32 = 1e-4;
/// A line that passes this near the end of an edge crosses it, so that none slips between two edges.
/// It is a distance times the edge's length.
const OVERHANG: f32 = 1e-3;

/// One side of a [`Region`]'s edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Within the region.
    Inside,
    /// Outside the region.
    Outside,
}

/// A piece of a line, between two distances along it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lesser distance.
    pub start: f32,
    /// The greater distance.
    pub end: f32,
}

/// Finds the pieces of a polyline that lie on one side of a [`Region`]. It keeps its scratch from
/// line to line.
///
/// The middle of each piece between two crossings is tested by itself, so a touch at a corner or
/// along an edge cannot put the rest of the line on the wrong side.
///
/// ```
/// use engrave_ribbon::{Clipper, Interval, Point, Rect, Region, Side};
///
/// let square = Region::new(&[Rect::new([2.0, -1.0], [4.0, 1.0]).corners()]);
/// let mut clipper = Clipper::default();
/// let mut inside = Vec::new();
/// clipper.start([(Point::ZERO, 0.0), (Point::new(8.0, 0.0), 8.0)]);
/// clipper.find(&square, Side::Inside, &mut inside);
/// assert_eq!(inside, [Interval { start: 2.0, end: 4.0 }]);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Clipper {
    /// The line's points, each with its distance along the line.
    line: Vec<(Point, f32)>,
    /// The box round each run of segments.
    runs: Vec<Rect>,
    /// The distance of each crossing, and the segment that it is on.
    crossings: Vec<(f32, usize)>,
}

impl Clipper {
    /// Takes up a line: its points, each with its distance from the first or any measure that rises so.
    pub fn start(&mut self, line: impl IntoIterator<Item = (Point, f32)>) {
        self.line.clear();
        self.line.extend(line);
        self.runs.clear();
        for first in (0..self.line.len().saturating_sub(1)).step_by(RUN) {
            let points = &self.line[first..self.line.len().min(first + RUN + 1)];
            self.runs.push(Rect::around(points.iter().map(|&(at, _)| at)));
        }
    }

    /// Adds the pieces of the line that are on `side` to `found`, which stays in the order of their
    /// starts. Pieces from several regions may overlap.
    pub fn find(&mut self, region: &Region, side: Side, found: &mut Vec<Interval>) {
        let Self { line, runs, crossings } = self;
        crossings.clear();
        // The points from the first run that comes near the region to the last.
        let (mut first, mut last) = (usize::MAX, 0);
        for (number, &run) in
            runs.iter().enumerate().filter(|(_, run)| run.intersects(region.bounds()))
        {
            let start = RUN * number;
            (first, last) = (first.min(start), (start + RUN).min(line.len() - 1));
            let points = &line[start..=last];
            region.edges_near(run, &mut |edge| add_crossings(edge, points, start, crossings));
        }
        if side == Side::Outside {
            (first, last) = (0, line.len().saturating_sub(1));
        }
        if first >= last {
            return;
        }
        let mut start = line[first].1;
        let mut segment = first;
        crossings.push((line[last].1, 0));
        for &(end, next) in crossings.iter() {
            let is_on_side =
                |middle| region.contains(place(&line[segment..], middle)) == (side == Side::Inside);
            if end > start + SHORTEST && is_on_side(0.5 * (start + end)) {
                insert_sorted(found, Interval { start, end }, |piece| piece.start);
            }
            start = end;
            segment = next;
        }
    }
}

/// Adds each place where the line through `points`, whose first segment is number `first`, crosses an edge.
#[inline]
fn add_crossings(
    edge: &RegionEdge,
    points: &[(Point, f32)],
    first: usize,
    crossings: &mut Vec<(f32, usize)>,
) {
    let along = edge.to - edge.from;
    let mut before = along.cross(points[0].0 - edge.from);
    for (segment, pair) in (first..).zip(points.windows(2)) {
        let (from, start) = pair[0];
        let (to, end) = pair[1];
        let after = along.cross(to - edge.from);
        if (before < 0.0) != (after < 0.0) {
            let t = before / (before - after);
            let on_edge = along.dot(from.lerp(to, t) - edge.from);
            if on_edge >= -OVERHANG && on_edge <= along.dot(along) + OVERHANG {
                insert_sorted(crossings, (start + (end - start) * t, segment), |crossing| {
                    crossing.0
                });
            }
        }
        before = after;
    }
}

/// The point at a distance along a line that is not empty.
fn place(line: &[(Point, f32)], distance: f32) -> Point {
    let Some(pair) = line.windows(2).find(|pair| distance < pair[1].1) else {
        return line[line.len() - 1].0;
    };
    let (from, start) = pair[0];
    let (to, end) = pair[1];
    from.lerp(to, (distance - start) / (end - start))
}

/// One step of an insertion sort. Items come nearly in order, so it is short.
#[inline]
fn insert_sorted<T: Copy>(list: &mut Vec<T>, item: T, key: impl Fn(&T) -> f32) {
    let mut index = list.len();
    list.push(item);
    while index > 0 && key(&list[index - 1]) > key(&item) {
        list[index] = list[index - 1];
        index -= 1;
    }
    list[index] = item;
}
