//! Dropping the corners that an outline does not need.

use crate::{OutlineSink, Point};

/// How far a long chord may lie to one side of its corners on average, in tolerances. Without
/// this, both edges of a slowly swelling line sag the same way, and its tone is visibly off.
const MEAN_SAG: f32 = 0.2;
/// The area, in square tolerances, that any chord may cut off. Short chords err to both sides.
const FREE_AREA: f32 = 150.0;

/// An [`OutlineSink`] that passes on only some corners.
///
/// Every corner dropped lies within `tolerance` of the edge that replaces it, and long edges
/// keep the area too. It works in one pass with no buffer, by narrowing the cone of directions
/// in which a line from the last corner kept passes all those since.
#[derive(Debug)]
pub struct Simplify<S> {
    sink: S,
    tolerance: f32,
    longest: f32,
    first: Point,
    chord: Option<Chord>,
}

#[derive(Clone, Copy, Debug)]
struct Chord {
    anchor: Point,
    end: Point,
    /// The cone's two sides, anticlockwise first. Zero until a corner leaves the anchor's reach.
    cone: [Point; 2],
    /// The square of the farthest distance from the anchor that narrowed the cone.
    reach: f32,
    /// Twice the signed area between the corners and the chord.
    area: f32,
}

impl Chord {
    fn at(anchor: Point) -> Self {
        Self { anchor, end: anchor, cone: [Point::ZERO; 2], reach: 0.0, area: 0.0 }
    }

    /// Starts afresh from its end, toward `next`.
    fn restart(&mut self, next: Point, tolerance: f32, longest: f32) {
        *self = Self::at(self.end);
        self.extend(next, tolerance, longest);
    }

    /// Moves the end on to `next`, if that still stands for every corner so far.
    #[inline(always)]
    fn extend(&mut self, next: Point, tolerance: f32, longest: f32) -> bool {
        let to = next - self.anchor;
        let slack = tolerance * tolerance;
        let distance = to.dot(to);
        let area = self.area + (self.end - self.anchor).cross(to);
        let [low, high] = self.cone;
        let excess = 0.5 * area.abs() - FREE_AREA * slack;
        let sags = (excess > 0.0) & (excess * excess > MEAN_SAG * MEAN_SAG * slack * distance);
        let strays = (low.cross(to) < 0.0) | (to.cross(high) < 0.0) | ((low + high).dot(to) < 0.0);
        let is_long = self.reach > 0.0 && area != 0.0 && distance > longest * longest;
        if strays || sags || is_long || distance < self.reach {
            return false;
        }
        if distance > slack {
            // The tangents from the anchor to the circle of tolerance round the new corner.
            let (along, aside) = (to * crate::point::sqrt(distance - slack), to.left() * tolerance);
            let left = along + aside;
            let right = along - aside;
            let is_first = self.reach == 0.0;
            self.cone = [
                core::hint::select_unpredictable(is_first | (low.cross(left) > 0.0), left, low),
                core::hint::select_unpredictable(is_first | (right.cross(high) > 0.0), right, high),
            ];
            self.reach = distance;
        }
        self.end = next;
        self.area = area;
        true
    }
}

impl<S> Simplify<S> {
    /// Simplifies into `sink`. Half the finest detail that matters is a good tolerance.
    pub fn new(sink: S, tolerance: f32) -> Self {
        Self {
            sink,
            tolerance: tolerance.max(0.0),
            longest: f32::INFINITY,
            first: Point::ZERO,
            chord: None,
        }
    }

    /// Keeps a corner of a curve at least this often. What is truly straight stays one edge.
    #[must_use]
    pub fn with_longest(self, longest: f32) -> Self {
        Self { longest, ..self }
    }
}

impl<S: OutlineSink> OutlineSink for Simplify<S> {
    type Error = S::Error;

    #[inline]
    fn corner(&mut self, at: Point) -> Result<(), S::Error> {
        let Some(chord) = &mut self.chord else {
            self.first = at;
            self.chord = Some(Chord::at(at));
            return self.sink.corner(at);
        };
        if !chord.extend(at, self.tolerance, self.longest) {
            chord.restart(at, self.tolerance, self.longest);
            self.sink.corner(chord.anchor)?;
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), S::Error> {
        if self.chord.is_some() {
            self.corner(self.first)?;
            self.chord = None;
        }
        self.sink.close()
    }
}

/// The points that an open line needs to stay within `tolerance` of itself, as [`Simplify`] chooses
/// them. Both ends are kept.
#[cfg(feature = "alloc")]
pub fn simplify_polyline(
    points: impl IntoIterator<Item = Point>,
    tolerance: f32,
) -> alloc::vec::Vec<Point> {
    let mut kept = crate::PolygonBuilder::default();
    let mut simplify = Simplify::new(&mut kept, tolerance);
    // Keeping a corner cannot fail.
    let last = points.into_iter().inspect(|&at| _ = simplify.corner(at)).last();
    kept.open.extend(last);
    kept.open
}
