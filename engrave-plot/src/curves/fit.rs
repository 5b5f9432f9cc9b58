//! Choosing where the nodes of a curve go.
//!
//! Every corner is a node. Between two corners, each segment reaches as far as the tolerance lets it.

use alloc::{vec, vec::Vec};

use kurbo::Point;

use super::span::{Span, rounded};
use super::{Curve, STEP, Segment, corners, tangents};
use crate::GridPoint;

/// The most edges that one segment stands for. This bounds the search, and so keeps the time linear.
const MOST_EDGES: usize = 512;
/// In a span of up to this many edges, every vertex is tried as the next node.
const FEW_EDGES: usize = 32;
/// A join that turns by less than this many radians looks smooth: 3°.
const SMOOTH_JOIN: f64 = 0.05;
/// An edge that is shorter than two pitches may be part of a curve, whatever its neighbours are.
const SHORTEST_STRAIGHT: f64 = 120.0 * STEP;
/// A longer edge is straight if it is this many times as long as each of its neighbours.
const STRAIGHT_PROMINENCE: f64 = 6.0;
/// A line is chosen if it reaches this share of the way that a cubic does.
const LINE_PREFERENCE: f64 = 0.9;

/// How far a curve may stray from its polygon.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// The most distance between the two.
    pub(super) tolerance: f64,
    /// The most area between the two, from the start of a cubic to any place along it.
    pub(super) drift: f64,
}

/// The curve that follows a polygon of at least one vertex.
pub(super) fn fit(polygon: &[GridPoint], is_closed: bool, limits: Limits) -> Curve {
    let mut points = corners::spaced(polygon, is_closed);
    if points.len() < 3 {
        let start = rounded(points[0]);
        let mut segments = vec![Segment::Line(rounded(points[points.len() - 1]))];
        segments.extend(is_closed.then_some(Segment::Line(start)));
        return Curve { start, segments, is_closed };
    }
    let mut is_corner = corners::find(&points, is_closed, limits.tolerance);
    let first_corner = is_corner.iter().position(|&is_corner| is_corner);
    if is_closed {
        let first = first_corner.unwrap_or(0);
        points.rotate_left(first);
        points.push(points[0]);
        is_corner.rotate_left(first);
        is_corner.push(true);
    }
    let mut segments = Vec::new();
    let mut start = 0;
    for end in (1..points.len()).filter(|&index| is_corner[index]) {
        fit_run(&points[start..=end], first_corner.is_none(), limits, &mut segments);
        start = end;
    }
    Curve { start: rounded(points[0]), segments, is_closed }
}

/// Adds the segments of a run from one corner to the next, or of a loop that has no corner.
fn fit_run(points: &[Point], is_loop: bool, limits: Limits, segments: &mut Vec<Segment>) {
    let tolerance = limits.tolerance;
    let tangents = tangents::of_run(points, is_loop, tolerance);
    let mut distances = vec![0.0];
    for edge in points.windows(2) {
        distances.push(distances[distances.len() - 1] + edge[0].distance(edge[1]));
    }
    let run = Span {
        points,
        tangents: &tangents,
        distances: &distances,
        directions: [tangents[0], tangents[points.len() - 1]],
        is_free: [!is_loop; 2],
        most_drift: limits.drift,
    };
    let mut start = 0;
    // Where the last segment started if it is a cubic, and which way it runs if it is a line.
    let mut cubic_start = None;
    let mut line_direction = None;
    while start < run.edges() {
        let limit = run.edges().min(start + MOST_EDGES);
        let straight = (start..limit).find(|&edge| is_straight_edge(&distances, edge));
        let mut ahead = run.between(start, limit);
        // A curve that follows a line meets it at an angle anyway, unless the line is its tangent.
        if let Some(direction) = line_direction {
            ahead.is_free[0] = corners::angle_between([direction, tangents[start]]) > SMOOTH_JOIN;
        }
        let (edges, segment) = longest_segment(ahead, straight.unwrap_or(limit) - start, tolerance);
        let end = start + edges;
        let is_last = end == straight.unwrap_or(run.edges());
        let last_two = cubic_start.filter(|_| is_last).map(|first| run.between(first, end));
        if let Some(even) = last_two.and_then(|span| halves(span, tolerance)) {
            segments.pop();
            segments.extend(even);
        } else {
            segments.push(segment);
        }
        let is_line = matches!(segment, Segment::Line(_));
        cubic_start = (!is_line).then_some(start);
        line_direction = is_line.then(|| points[end] - points[start]);
        start = end;
    }
}

/// Whether an edge of a run is so much longer than its neighbours that it must stay a line.
fn is_straight_edge(distances: &[f64], edge: usize) -> bool {
    let length = |edge: usize| distances.get(edge + 1).map_or(0.0, |end| end - distances[edge]);
    let beside = length(edge + 1).max(edge.checked_sub(1).map_or(0.0, length));
    length(edge) > SHORTEST_STRAIGHT.max(STRAIGHT_PROMINENCE * beside)
}

/// The segment that reaches farthest from a span's start, and the number of edges that it stands for. A cubic keeps
/// to the first edges, which are `curved`.
fn longest_segment(span: Span<'_>, curved: usize, tolerance: f64) -> (usize, Segment) {
    let first_edge = (1, Segment::Line(rounded(span.points[1])));
    let line = farthest(span, first_edge, |span| span.line(tolerance));
    let cubic = farthest(span.between(0, curved), line, |span| span.cubic(tolerance));
    let reach = |edges: usize| span.distances[edges] - span.distances[0];
    let is_line_enough = cubic.0 < curved && reach(line.0) >= LINE_PREFERENCE * reach(cubic.0);
    if is_line_enough { line } else { cubic }
}

/// The longest start of a span that `fit` accepts, if that has more edges than the `best` so far.
///
/// A short stretch may fail where a longer one fits, so it tries each length of a short span. It halves a long span
/// until one fits, and then bisects.
fn farthest(
    span: Span<'_>,
    mut best: (usize, Segment),
    fit: impl Fn(Span<'_>) -> Option<Segment>,
) -> (usize, Segment) {
    if span.edges() <= FEW_EDGES {
        let mut lengths = (best.0 + 1..=span.edges()).rev();
        return lengths
            .find_map(|edges| Some((edges, fit(span.between(0, edges))?)))
            .unwrap_or(best);
    }
    let mut too_many = span.edges() + 1;
    let mut edges = span.edges();
    while edges > best.0 {
        match fit(span.between(0, edges)) {
            Some(segment) => best = (edges, segment),
            None => too_many = edges,
        }
        edges = best.0.midpoint(too_many);
    }
    best
}

/// Two cubics of about equal length, in place of a curve's last two segments, of which the second is often a stub.
fn halves(span: Span<'_>, tolerance: f64) -> Option<[Segment; 2]> {
    let half = span.distances[0].midpoint(span.distances[span.edges()]);
    let middle = span.distances.partition_point(|&distance| distance < half);
    if middle == span.edges() {
        return None;
    }
    let first = span.between(0, middle).cubic(tolerance)?;
    Some([first, span.between(middle, span.edges()).cubic(tolerance)?])
}
