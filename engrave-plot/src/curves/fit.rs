//! Choosing where the nodes of a curve go.
//!
//! Every corner is a node. Between two corners, each segment reaches as far as the tolerance lets it.

use alloc::{vec, vec::Vec};

use kurbo::Point;

use super::span::{Span, rounded};
use super::{Curve, Segment, corners, tangents};
use crate::GridPoint;

/// The most edges that one segment stands for. This bounds the search, and so keeps the time linear.
const MOST_EDGES: usize = 512;
/// A line is chosen if it reaches this share of the way that a cubic does.
const LINE_PREFERENCE: f64 = 0.9;

/// The curve that follows a polygon of at least one vertex.
pub(super) fn fit(polygon: &[GridPoint], is_closed: bool, tolerance: f64) -> Curve {
    let mut points = corners::spaced(polygon, is_closed);
    if points.len() < 3 {
        let start = rounded(points[0]);
        let mut segments = vec![Segment::Line(rounded(points[points.len() - 1]))];
        segments.extend(is_closed.then_some(Segment::Line(start)));
        return Curve { start, segments, is_closed };
    }
    let mut is_corner = corners::find(&points, is_closed, tolerance);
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
        fit_run(&points[start..=end], first_corner.is_none(), tolerance, &mut segments);
        start = end;
    }
    Curve { start: rounded(points[0]), segments, is_closed }
}

/// Adds the segments of a run from one corner to the next, or of a loop that has no corner.
fn fit_run(points: &[Point], is_loop: bool, tolerance: f64, segments: &mut Vec<Segment>) {
    let tangents = tangents::of_run(points, is_loop, tolerance);
    let mut distances = vec![0.0];
    for edge in points.windows(2) {
        distances.push(distances[distances.len() - 1] + edge[0].distance(edge[1]));
    }
    let run = Span { points, tangents: &tangents, distances: &distances };
    let mut start = 0;
    let mut previous = None;
    while start < run.edges() {
        let ahead = run.between(start, run.edges().min(start + MOST_EDGES));
        let (edges, segment) = longest_segment(ahead, tolerance);
        let is_last = start + edges == run.edges();
        let last_two = previous.filter(|_| is_last).map(|first| run.between(first, run.edges()));
        if let Some(even) = last_two.and_then(|span| halves(span, tolerance)) {
            segments.pop();
            segments.extend(even);
        } else {
            segments.push(segment);
        }
        previous = matches!(segment, Segment::Cubic(_)).then_some(start);
        start += edges;
    }
}

/// The segment that reaches farthest from a span's start, and the number of edges that it stands for.
fn longest_segment(span: Span<'_>, tolerance: f64) -> (usize, Segment) {
    let first_edge = (1, Segment::Line(rounded(span.points[1])));
    let line = farthest(span, first_edge, |span| span.line(tolerance));
    let cubic = farthest(span, line, |span| span.cubic(tolerance));
    let reach = |edges: usize| span.distances[edges] - span.distances[0];
    let is_line_enough =
        cubic.0 < span.edges() && reach(line.0) >= LINE_PREFERENCE * reach(cubic.0);
    if is_line_enough { line } else { cubic }
}

/// The longest start of a span that `fit` accepts, if that has more edges than the `best` so far.
///
/// A short stretch may fail where a longer one fits, so it halves the whole span until one fits, and then bisects.
fn farthest(
    span: Span<'_>,
    mut best: (usize, Segment),
    fit: impl Fn(Span<'_>) -> Option<Segment>,
) -> (usize, Segment) {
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

/// Two cubics of about equal length, in place of a run's last two segments, of which the second is often a stub.
fn halves(span: Span<'_>, tolerance: f64) -> Option<[Segment; 2]> {
    let half = span.distances[0].midpoint(span.distances[span.edges()]);
    let middle = span.distances.partition_point(|&distance| distance < half);
    if middle == span.edges() {
        return None;
    }
    let first = span.between(0, middle).cubic(tolerance)?;
    Some([first, span.between(middle, span.edges()).cubic(tolerance)?])
}
