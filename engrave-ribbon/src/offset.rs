//! The edges of a stroke: offset curves, with their joins and caps.
//!
//! An outline is the sum of a four-sided piece to each side of each segment, and a wedge for each
//! sharp turn and each cap. All of those wind the same way, so under the nonzero rule they can only
//! add ink.

use crate::point::sqrt;
use crate::{Cap, Join, OutlineSink, Point, StrokePoint, StrokeStyle};

/// Points closer than this are one point.
const COINCIDENT: f32 = 1e-6;

/// The cosine of half the sharpest turn (28°) that is taken without a join.
const GENTLE: f32 = 0.97;

/// A quarter of a circle is halved at most this often, which brings its sides within a millionth of
/// its diameter.
const ARC_DEPTH: u32 = 9;

/// The left edge of a step from one point of the centreline to the next.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    from: StrokePoint,
    to: StrokePoint,
    /// The edge lies half a width from each point, square to this unit vector.
    direction: Point,
    /// How far the step goes in that direction.
    length: f32,
}

impl Segment {
    /// The edge when widths are measured square to the centreline. `None` if the points coincide.
    #[inline(always)]
    pub(crate) fn square(from: StrokePoint, to: StrokePoint) -> Option<Self> {
        let step = to.at - from.at;
        let length = step.length();
        (length > COINCIDENT).then(|| Self { from, to, direction: step * (1.0 / length), length })
    }

    /// The common tangent of the two points' discs. `None` if one disc holds the other.
    #[inline(always)]
    pub(crate) fn tangent(from: StrokePoint, to: StrokePoint) -> Option<Self> {
        let step = to.at - from.at;
        let growth = to.radius() - from.radius();
        let square = step.dot(step);
        let spare = step.dot(step) - growth * growth;
        (spare > f32::MIN_POSITIVE).then(|| {
            let length = sqrt(spare);
            let direction = (step * length + step.left() * growth) * (1.0 / square);
            Self { from, to, direction, length }
        })
    }
}

/// The edge of each step between `points` that has one.
#[inline(always)]
pub(crate) fn segments<'a>(
    mut points: impl Iterator<Item = &'a StrokePoint>,
    edge: impl Fn(StrokePoint, StrokePoint) -> Option<Segment>,
) -> impl Iterator<Item = Segment> {
    let mut last = points.next().copied().unwrap_or_default();
    points.filter_map(move |&to| edge(core::mem::replace(&mut last, to), to))
}

/// Writes the left edge of a centreline. The right edge is the left of the same line reversed.
pub(crate) struct OffsetCurve<'s, S> {
    pub(crate) style: StrokeStyle,
    pub(crate) tolerance: f32,
    pub(crate) sink: &'s mut S,
}

impl<S: OutlineSink> OffsetCurve<'_, S> {
    /// One edge from end to end, and the cap at its far end. Returns whether it has any length.
    pub(crate) fn side(
        &mut self,
        mut segments: impl Iterator<Item = Segment>,
    ) -> Result<bool, S::Error> {
        let Some(first) = segments.next() else { return Ok(false) };
        self.offset(first.from, first.direction.left())?;
        let last = self.joins(first, segments)?;
        // A tip of no width is written once, as the start of the other edge.
        if last.to.width > 0.0 {
            self.offset(last.to, last.direction.left())?;
            self.cap(&last)?;
        }
        Ok(true)
    }

    /// One edge of a ring, as a polygon. Returns whether it has any length.
    pub(crate) fn closed_side(
        &mut self,
        mut segments: impl Iterator<Item = Segment>,
    ) -> Result<bool, S::Error> {
        let Some(first) = segments.next() else { return Ok(false) };
        self.joins(first, segments.chain([first]))?;
        self.sink.close().map(|()| true)
    }

    /// The mark of a stroke that has no length: its two caps, back to back.
    pub(crate) fn dot(&mut self, at: StrokePoint) -> Result<(), S::Error> {
        let up = Point::new(0.0, -1.0);
        let quarters = [up, -up.left(), -up, up.left(), up];
        match self.style.cap {
            Cap::Butt => return Ok(()),
            Cap::Round => {
                (0..4).try_for_each(|i| self.arc(at, quarters[i], quarters[i + 1], ARC_DEPTH))?;
            }
            Cap::Square => {
                (0..4).try_for_each(|i| self.offset(at, quarters[i] + quarters[i + 1]))?;
            }
        }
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
        self.turn(at, before.direction.left(), after.direction.left())
    }

    /// A join too sharp for one normal: in the style on the outside, and through the centre on the inside.
    fn turn(&mut self, at: StrokePoint, from: Point, to: Point) -> Result<(), S::Error> {
        self.offset(at, from)?;
        if from.cross(to) < 0.0 {
            self.sink.corner(at.at)?;
            return self.offset(at, to);
        }
        // Twice the square of the cosine of half the turn.
        let spread = 1.0 + from.dot(to);
        match self.style.join {
            Join::Round => return self.wide_arc(at, from, to),
            Join::Mitre
                if spread > 1e-6
                    && spread * self.style.mitre_limit * self.style.mitre_limit >= 2.0 =>
            {
                self.offset(at, (from + to) * (1.0 / spread))?;
            }
            Join::Mitre | Join::Bevel => {}
        }
        self.offset(at, to)
    }

    /// The way from the end of the left edge round to the right one.
    fn cap(&mut self, last: &Segment) -> Result<(), S::Error> {
        let at = last.to;
        let left = last.direction.left();
        match self.style.cap {
            Cap::Butt => Ok(()),
            Cap::Square => [left, -left]
                .into_iter()
                .try_for_each(|side| self.offset(at, side + last.direction)),
            Cap::Round => {
                let ahead = (at.at - last.from.at).unit();
                let right = ahead * (2.0 * left.dot(ahead)) - left;
                self.wide_arc(at, left, ahead)?;
                self.wide_arc(at, ahead, right)
            }
        }
    }

    /// The clockwise arc of up to half a turn between two unit vectors, without its first point.
    fn wide_arc(&mut self, centre: StrokePoint, from: Point, to: Point) -> Result<(), S::Error> {
        // The sum vanishes at half a turn and the difference at none, so the middle takes both.
        let middle = (from + to + (to - from).left()).unit();
        self.arc(centre, from, middle, ARC_DEPTH)?;
        self.arc(centre, middle, to, ARC_DEPTH)
    }

    /// The clockwise arc of up to a quarter of a turn, without its first point.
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
        self.sink.corner(point.at + normal * point.radius())
    }
}
