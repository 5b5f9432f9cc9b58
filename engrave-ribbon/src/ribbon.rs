//! From a centreline with widths to a filled outline.
//!
//! The outline is the sum of a four-sided piece for each segment and a wedge for each sharp
//! turn. All of those wind the same way, so under the nonzero rule they can only add ink.

use crate::{Buffer, Error, Ink, OutlineSink, Point, StrokePoint, StrokeSink};

/// Coordinates and widths past this would overflow when squared.
const LARGEST: f32 = 1e15;
/// Points closer than this are one point.
const COINCIDENT: f32 = 1e-6;
/// The cosine of half the sharpest turn (28°) that is taken without a round join.
const GENTLE: f32 = 0.97;
/// A round join is halved at most this often: 128 sides.
const ARC_DEPTH: u32 = 6;

/// Outlines a centreline, clockwise on the page whichever way it runs.
///
/// Where the width is zero or less the ribbon splits into runs, each tapering to that point.
/// Other ends are cut square, and sharp turns are rounded to within `tolerance`. A point that is
/// not finite is left out, and breaks the line. The cost is linear, with no scratch.
pub fn ribbon<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    tolerance: f32,
    sink: &mut S,
) -> Result<(), S::Error> {
    let mut edge = OffsetCurve { tolerance, sink };
    if !closed {
        return runs(points).try_for_each(|run| edge.open(run.iter()));
    }
    let Some(first_gap) = points.iter().position(|point| !is_inked(point)) else {
        return edge.ring(points);
    };
    // The run that passes the join is the one after the last gap and the one before the first.
    let last_gap = points.iter().rposition(|point| !is_inked(point)).unwrap_or(first_gap);
    let seam = points[last_gap..].iter().chain(&points[..=first_gap]);
    if seam.clone().any(is_inked) {
        edge.open(seam.filter(|point| is_finite(point)))?;
    }
    runs(&points[first_gap..=last_gap]).try_for_each(|run| edge.open(run.iter()))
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

/// A step from one point of the centreline to the next that is not the same.
#[derive(Clone, Copy)]
struct Segment {
    from: StrokePoint,
    to: StrokePoint,
    direction: Point,
    length: f32,
}

fn segments<'a>(
    mut points: impl Iterator<Item = &'a StrokePoint>,
) -> impl Iterator<Item = Segment> {
    let mut last = points.next().copied().unwrap_or_default();
    points.filter_map(move |&to| {
        let step = to.at - last.at;
        let length = step.length();
        let from = core::mem::replace(&mut last, to);
        (length > COINCIDENT).then(|| Segment {
            from,
            to,
            direction: step * (1.0 / length),
            length,
        })
    })
}

/// Writes the left edge of a centreline. The right edge is the left of the same line reversed.
struct OffsetCurve<'s, S> {
    tolerance: f32,
    sink: &'s mut S,
}

impl<S: OutlineSink> OffsetCurve<'_, S> {
    fn open<'a>(
        &mut self,
        run: impl DoubleEndedIterator<Item = &'a StrokePoint> + Clone,
    ) -> Result<(), S::Error> {
        if self.side(segments(run.clone()))? && self.side(segments(run.rev()))? {
            self.sink.close()?;
        }
        Ok(())
    }

    /// One edge from end to end, if the run has any length. The other edge starts on a far tip.
    fn side(&mut self, mut segments: impl Iterator<Item = Segment>) -> Result<bool, S::Error> {
        let Some(first) = segments.next() else { return Ok(false) };
        self.offset(first.from, first.direction.left())?;
        let last = self.joins(first, segments)?;
        if last.to.width > 0.0 {
            self.offset(last.to, last.direction.left())?;
        }
        Ok(true)
    }

    fn ring(&mut self, points: &[StrokePoint]) -> Result<(), S::Error> {
        let round = points.iter().chain(points.first());
        self.closed_side(segments(round.clone()))?;
        self.closed_side(segments(round.rev()))
    }

    fn closed_side(&mut self, mut segments: impl Iterator<Item = Segment>) -> Result<(), S::Error> {
        let Some(first) = segments.next() else { return Ok(()) };
        self.joins(first, segments.chain([first]))?;
        self.sink.close()
    }

    /// Joins each segment to the one before, and returns the last.
    fn joins(
        &mut self,
        first: Segment,
        mut rest: impl Iterator<Item = Segment>,
    ) -> Result<Segment, S::Error> {
        rest.try_fold(first, |before, after| self.join(&before, &after).map(|()| after))
    }

    #[inline(always)]
    fn join(&mut self, before: &Segment, after: &Segment) -> Result<(), S::Error> {
        let at = StrokePoint { at: before.to.at, width: before.to.width.max(after.from.width) };
        let half = 0.5 * at.width;
        let sum = before.direction + after.direction;
        let cosine = 0.5 * sum.length();
        let turn = before.direction.cross(after.direction);
        // A shared normal must not pinch the line, nor lean so far that it crosses the next one.
        let leans = half * turn.abs() > cosine * before.length.min(after.length);
        if cosine >= GENTLE && half * (1.0 - cosine) <= self.tolerance && !leans {
            return self.offset(at, sum.left() * (0.5 / cosine));
        }
        self.turn(at, before.direction, after.direction)
    }

    /// A join too sharp for one normal: round on the outside, and through the centre on the inside.
    fn turn(&mut self, at: StrokePoint, before: Point, after: Point) -> Result<(), S::Error> {
        let (from, to) = (before.left(), after.left());
        self.offset(at, from)?;
        if before.cross(after) >= 0.0 {
            let tip = (from + to + before - after).unit();
            self.arc(at, from, tip, ARC_DEPTH)?;
            self.arc(at, tip, to, ARC_DEPTH)
        } else {
            self.sink.corner(at.at)?;
            self.offset(at, to)
        }
    }

    /// The arc round `centre` between two unit vectors, without its first point.
    fn arc(
        &mut self,
        centre: StrokePoint,
        from: Point,
        to: Point,
        depth: u32,
    ) -> Result<(), S::Error> {
        let sag = 0.5 * centre.width * (1.0 - 0.5 * (from + to).length());
        if depth == 0 || sag <= self.tolerance {
            return self.offset(centre, to);
        }
        let middle = (from + to).unit();
        self.arc(centre, from, middle, depth - 1)?;
        self.arc(centre, middle, to, depth - 1)
    }

    #[inline]
    fn offset(&mut self, point: StrokePoint, normal: Point) -> Result<(), S::Error> {
        self.sink.corner(point.at + normal * (0.5 * point.width.max(0.0)))
    }
}

/// A [`StrokeSink`] that outlines each stroke with [`ribbon`], whatever its ink.
///
/// It holds one stroke at a time in `buffer`, and fails with [`Error::Full`] on a longer one.
#[derive(Debug)]
pub struct Ribbons<'b, B: ?Sized, S> {
    buffer: &'b mut B,
    sink: S,
    tolerance: f32,
    closed: bool,
}

impl<'b, B: Buffer + ?Sized, S> Ribbons<'b, B, S> {
    /// Outlines into `sink`, with joins rounded to within `tolerance`.
    pub fn new(sink: S, buffer: &'b mut B, tolerance: f32) -> Self {
        Self { buffer, sink, tolerance, closed: false }
    }
}

impl<B: Buffer + ?Sized, S: OutlineSink<Error: From<Error>>> StrokeSink for Ribbons<'_, B, S> {
    type Error = S::Error;

    fn begin(&mut self, _: Ink, closed: bool) -> Result<(), S::Error> {
        self.closed = closed;
        self.buffer.reset();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        Ok(self.buffer.add(StrokePoint { at, width })?)
    }

    fn end(&mut self) -> Result<(), S::Error> {
        ribbon(self.buffer, self.closed, self.tolerance, &mut self.sink)
    }
}
