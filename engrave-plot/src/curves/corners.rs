//! Telling a polygon's true corners from the vertices that only follow a curve.

use alloc::vec::Vec;

use kurbo::{Point, Vec2};

use super::STEP;
use crate::GridPoint;

/// An edge that is shorter than this has no direction that can be trusted.
const SHORTEST_EDGE: f64 = 0.3 * STEP;
/// A turn of this many radians is always a corner: 55°.
const SHARP_TURN: f64 = 0.96;
/// A turn of this many radians is a corner if it stands out from its neighbours: 25°.
const BLUNT_TURN: f64 = 0.44;
/// A blunt turn stands out if it is this many times the turn to either side.
const PROMINENCE: f64 = 3.0;
/// A blunt turn must also carry the shorter of its edges this far aside, which rounding cannot do.
const LEAST_SWING: f64 = STEP;

/// Any turn is a corner if it carries that edge so many tolerances aside. An arc would bow an eighth as far from the edge.
const COARSE_SWING: f64 = 5.0;

/// The vertices of a polygon, less those that crowd the one before. An open line keeps both its ends.
pub(super) fn spaced(polygon: &[GridPoint], is_closed: bool) -> Vec<Point> {
    let is_near = |a: Point, b: Point| a.distance_squared(b) < SHORTEST_EDGE * SHORTEST_EDGE;
    let all = polygon.iter().map(|&[x, y]| Point::new(x.into(), y.into()));
    let mut points: Vec<_> = all.clone().collect();
    points.dedup_by(|next, kept| is_near(*next, *kept));
    let end = if is_closed { all.clone().next() } else { all.clone().next_back() };
    if let Some(end) = end {
        while points.len() > 1 && is_near(points[points.len() - 1], end) {
            points.pop();
        }
        points.extend((!is_closed).then_some(end));
    }
    points
}

/// Whether each vertex is a corner. The ends of an open line are corners.
pub(super) fn find(points: &[Point], is_closed: bool, tolerance: f64) -> Vec<bool> {
    let count = points.len();
    let before = |index: usize| (index + count - 1) % count;
    let after = |index: usize| (index + 1) % count;
    let is_end = |index: usize| !is_closed && (index == 0 || index == count - 1);
    let edges = |index: usize| {
        [points[index] - points[before(index)], points[after(index)] - points[index]]
    };
    let turn = |index| if is_end(index) { 0.0 } else { angle_between(edges(index)) };
    let turns: Vec<f64> = (0..count).map(turn).collect();
    let is_corner = |index: usize| {
        let turn = turns[index];
        let [arriving, leaving] = edges(index);
        let swing = turn * arriving.hypot().min(leaving.hypot());
        // A sharp neighbour is a corner itself, and tells nothing of the curve between the two.
        let beside = [before(index), after(index)].map(|other| turns[other]);
        let stands_out =
            beside.iter().all(|&other| other >= SHARP_TURN || turn > PROMINENCE * other);
        let is_too_coarse = swing > COARSE_SWING * tolerance;
        is_end(index)
            || turn >= SHARP_TURN
            || is_too_coarse
            || (turn >= BLUNT_TURN && swing >= LEAST_SWING && stands_out)
    };
    let mut corners: Vec<bool> = (0..count).map(is_corner).collect();
    // Two corners within the tolerance of each other are one blunt tip, and need only one node.
    for index in 0..count {
        let next = after(index);
        let is_tip = points[index].distance(points[next]) < tolerance;
        if is_tip && corners[index] && corners[next] && !is_end(index) && !is_end(next) {
            corners[if turns[index] < turns[next] { index } else { next }] = false;
        }
    }
    corners
}

/// The angle between two directions, from 0 to π.
pub(super) fn angle_between([from, to]: [Vec2; 2]) -> f64 {
    libm::atan2(from.cross(to).abs(), from.dot(to))
}
