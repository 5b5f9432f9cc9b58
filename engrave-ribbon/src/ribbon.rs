//! Ribbons: outlines whose widths are measured square to the centreline.

use crate::offset::{OffsetCurve, Segment, segments};
use crate::{OutlineSink, StrokePoint, StrokeStyle};

/// Coordinates and widths past this would overflow when squared.
const LARGEST: f32 = 1e15;

/// Outlines an engraved line, clockwise on the page whichever way it runs.
///
/// Where the width is zero or less the ribbon splits into runs, each tapering to that point.
/// Other ends are cut square, and sharp turns are rounded to within `tolerance`. A point that is
/// not finite is left out, and breaks the line. An open line of one point is a round dot. The cost is linear, with no scratch.
///
/// Its area is its length times its mean width, which is what tone needs. For the mark of a pen, or
/// for other caps and joins, use [`stroke`](crate::stroke).
pub fn ribbon<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    tolerance: f32,
    sink: &mut S,
) -> Result<(), S::Error> {
    let is_dot = points.len() == 1 && !closed;
    let style = if is_dot { StrokeStyle::DEFAULT } else { StrokeStyle::RIBBON };
    styled_ribbon(points, closed, &mut OffsetCurve { style, tolerance, sink })
}

/// A ribbon with the caps and joins of `edge`.
pub(crate) fn styled_ribbon<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    if !closed {
        return runs(points).try_for_each(|run| open(run.iter(), edge));
    }
    let Some(first_gap) = points.iter().position(|point| !is_inked(point)) else {
        return ring(points, edge);
    };
    // The run that passes the join is the one after the last gap and the one before the first.
    let last_gap = points.iter().rposition(|point| !is_inked(point)).unwrap_or(first_gap);
    let seam = points[last_gap..].iter().chain(&points[..=first_gap]);
    if seam.clone().any(is_inked) {
        open(seam.filter(|point| is_finite(point)), edge)?;
    }
    runs(&points[first_gap..=last_gap]).try_for_each(|run| open(run.iter(), edge))
}

fn open<'a, S: OutlineSink>(
    run: impl DoubleEndedIterator<Item = &'a StrokePoint> + Clone,
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    if !edge.side(segments(run.clone(), Segment::square))? {
        return dot(run, edge);
    }
    edge.side(segments(run.rev(), Segment::square))?;
    edge.sink.close()
}

fn ring<S: OutlineSink>(
    points: &[StrokePoint],
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    let round = points.iter().chain(points.first());
    if !edge.closed_side(segments(round.clone(), Segment::square))? {
        return dot(round, edge);
    }
    edge.closed_side(segments(round.rev(), Segment::square)).map(drop)
}

/// Draws points that all coincide, at their greatest width.
fn dot<'a, S: OutlineSink>(
    points: impl Iterator<Item = &'a StrokePoint>,
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    points.max_by(|a, b| a.width.total_cmp(&b.width)).map_or(Ok(()), |&widest| edge.dot(widest))
}

fn is_finite(point: &StrokePoint) -> bool {
    point.at.x.abs() < LARGEST && point.at.y.abs() < LARGEST && point.width.abs() < LARGEST
}

fn is_inked(point: &StrokePoint) -> bool {
    point.width > 0.0 && is_finite(point)
}

/// The runs of an open line: each stretch of positive width, with the point of no width to
/// either side of it.
pub fn runs(points: &[StrokePoint]) -> impl Iterator<Item = &[StrokePoint]> {
    let mut next = 0;
    core::iter::from_fn(move || {
        let start = next + points[next..].iter().position(is_inked)?;
        next = start + points[start..].iter().take_while(|point| is_inked(point)).count();
        let before = points[..start].last().is_some_and(is_finite);
        let after = points.get(next).is_some_and(is_finite);
        Some(&points[start - usize::from(before)..next + usize::from(after)])
    })
}
