//! Straight lines across a shape, by scan conversion.

use alloc::vec::Vec;

use engrave_ribbon::{Error, Ink, Point, Rect, StrokePoint, StrokeSink, TraceError, runs};

use super::Area;
use crate::Tracer;

/// How often the tone is read along a line, to each pitch.
const SAMPLES_PER_PITCH: f32 = 3.0;

/// Past this many pitches from the origin, an `f32` cannot place the lines evenly.
const FARTHEST_ROW: f32 = 1e6;

/// Parallel lines. The origin lies midway between two of them, so the lines of shapes that touch meet.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    /// The unit vector along the lines.
    pub(super) along: Point,
    pub(super) pitch: f32,
    pub(super) ink: Ink,
}

impl Ruling {
    /// Emits each piece of a line that is inside `area`. `width` gives a share of the pitch.
    pub(super) fn trace<S: StrokeSink>(
        self,
        area: &Area,
        width: &dyn Fn(Point) -> f32,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        let mut line = Vec::new();
        // The outlines do not cross, so each line enters and leaves by turns.
        for &[(row, start), (_, end)] in
            self.crossings(area).map_err(TraceError::Source)?.as_chunks().0
        {
            if end <= start {
                continue;
            }
            let steps = libm::ceilf((end - start) * SAMPLES_PER_PITCH);
            line.clear();
            for step in 0..=steps as u32 {
                let at = self
                    .place(Point::new(start + (end - start) * (step as f32 / steps), row as f32));
                let next = StrokePoint { at, width: self.pitch * width(at) };
                if matches!(line[..], [.., StrokePoint { width: a, .. }, StrokePoint { width: b, .. }] if a == b && b == next.width)
                {
                    line.pop();
                }
                line.push(next);
            }
            runs(&line)
                .try_for_each(|run| sink.stroke(self.ink, false, run))
                .map_err(TraceError::Sink)?;
        }
        Ok(())
    }

    /// A point's distance along the lines and across them, in pitches. The second is whole on a line.
    fn measure(self, at: Point) -> Point {
        Point::new(self.along.dot(at) / self.pitch, self.along.cross(at) / self.pitch - 0.5)
    }

    /// The inverse of [`measure`](Self::measure).
    fn place(self, measured: Point) -> Point {
        (self.along * measured.x - self.along.left() * (measured.y + 0.5)) * self.pitch
    }

    /// Each line that crosses an edge, and how far along it does, in order.
    fn crossings(self, area: &Area) -> Result<Vec<(i32, f32)>, Error> {
        let bounds = Rect::around(area.region.corners().map(|at| self.measure(at))).inflate(1.0);
        let size = bounds.size();
        let is_near = bounds.corners().iter().all(|corner| corner.length() < FARTHEST_ROW);
        if !(is_near && size.x * size.y <= Tracer::MOST_CELLS as f32) {
            return Err(Error::Bounds);
        }
        let mut crossings = Vec::new();
        for polygon in area.polygons() {
            for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                let (from, to) = (self.measure(from), self.measure(to));
                // An edge owns its top end and not its bottom one, so a line through a corner counts once.
                let [first, end] =
                    [from.y.min(to.y), from.y.max(to.y)].map(|y| libm::ceilf(y) as i32);
                let crossing =
                    |row: i32| (row, from.lerp(to, (row as f32 - from.y) / (to.y - from.y)).x);
                crossings.extend((first..end).map(crossing));
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(crossings)
    }
}
