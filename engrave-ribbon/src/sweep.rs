//! The shape that a round nib sweeps as it moves and changes its size.
//!
//! From one point to the next, that is the convex hull of two discs. The line is divided into runs in
//! which no edge turns by as much as half a turn, and each run is outlined with round caps, so that
//! the runs overlap in whole discs.

use crate::offset::{OffsetCurve, Segment, segments};
use crate::{OutlineSink, Point, StrokePoint, runs};

/// The square of the length of a step that is no step at all.
const NO_STEP: f32 = 1e-24;

/// Outlines the sweep. The style of `edge` must be round.
pub(crate) fn sweep<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    runs(points).try_for_each(|line| sweep_line(line, edge))?;
    match *points {
        [first, .., last] if closed => {
            runs(&[last, first]).try_for_each(|line| sweep_line(line, edge))
        }
        _ => Ok(()),
    }
}

/// Outlines a line of one point or more, all of them finite.
fn sweep_line<S: OutlineSink>(
    line: &[StrokePoint],
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    // Where the run begins, its latest step, and whether its first disc lies in some other run.
    let mut start = 0;
    let mut heading = Point::ZERO;
    let mut is_covered = false;
    for (index, pair) in line.windows(2).enumerate() {
        let step = pair[1].at - pair[0].at;
        let growth = pair[1].radius() - pair[0].radius();
        let square = step.dot(step);
        // The edges then lie within 45° of the step.
        let is_steady = square > 2.0 * growth * growth + NO_STEP;
        if is_steady && heading.dot(step) >= 0.0 {
            heading = step;
            continue;
        }
        if square == 0.0 && growth == 0.0 {
            continue;
        }
        let is_nested = square <= growth * growth + NO_STEP;
        outline(&line[start..=index], is_covered || !is_nested || growth > 0.0, edge)?;
        if !is_nested && !is_steady {
            outline(pair, true, edge)?;
        }
        (start, heading) = if is_steady { (index, step) } else { (index + 1, Point::ZERO) };
        is_covered = !is_nested || growth <= 0.0;
    }
    outline(&line[start..], is_covered, edge)
}

/// Outlines a run. One that has no length is a dot, unless its disc is covered already.
fn outline<S: OutlineSink>(
    run: &[StrokePoint],
    is_covered: bool,
    edge: &mut OffsetCurve<'_, S>,
) -> Result<(), S::Error> {
    if edge.side(segments(run.iter(), Segment::tangent))? {
        edge.side(segments(run.iter().rev(), Segment::tangent))?;
        return edge.sink.close();
    }
    if is_covered { Ok(()) } else { edge.dot(run[0]) }
}
