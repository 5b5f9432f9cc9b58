//! Smooth curves from a few control points.

use crate::{Point, StrokePoint};

/// What a curve is made of: a [`Point`], or a [`StrokePoint`], whose width is smoothed with it.
pub trait Vertex: Copy {
    /// Where it is.
    fn position(self) -> Point;

    /// The vertex a fraction `t` of the way to `other`.
    #[must_use]
    fn blend(self, other: Self, t: f32) -> Self;

    /// Its width, if it has one.
    fn width(self) -> f32 {
        0.0
    }

    /// This vertex with another width, if it has one.
    #[must_use]
    fn with_width(self, _width: f32) -> Self {
        self
    }
}

impl Vertex for Point {
    fn position(self) -> Point {
        self
    }

    fn blend(self, other: Self, t: f32) -> Self {
        self.lerp(other, t)
    }
}

impl Vertex for StrokePoint {
    fn position(self) -> Point {
        self.at
    }

    fn blend(self, other: Self, t: f32) -> Self {
        Self { at: self.at.lerp(other.at, t), width: self.width + (other.width - self.width) * t }
    }

    fn width(self) -> f32 {
        self.width
    }

    fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }
}

/// A Catmull-Rom spline through every control point, with `steps` points (at least one) to a span.
///
/// It is the centripetal kind, which makes no loop or cusp however unevenly the controls lie.
/// An open curve ends on the last control; a closed one stops a step short of the first.
///
/// Widths follow a monotone cubic, so each lies between those of the controls to either side. A control
/// that repeats the place of the last changes only the width there.
pub fn catmull_rom<V: Vertex>(
    controls: &[V],
    closed: bool,
    steps: u16,
) -> impl Iterator<Item = V> + Clone {
    let n = controls.len();
    let steps = steps.max(1);
    let spans = if closed { n } else { n.saturating_sub(1) };
    let span = move |i: usize| {
        let b = controls[i];
        let c = controls[(i + 1) % n];
        let is_repeat = b.position() == c.position();
        // The nearest of `count` controls that lies elsewhere than `end`, in the direction `sense`.
        let beyond = |end: usize, sense: isize, count: usize| {
            (1..=if is_repeat {
                0
            } else if closed {
                n
            } else {
                count
            })
                .map(|k| controls[(n + end).wrapping_add_signed(sense * k as isize) % n])
                .find(|other| other.position() != controls[end].position())
        };
        // An open end carries straight on.
        let a = beyond(i, -1, i).unwrap_or(c.blend(b, 2.0));
        let d = beyond((i + 1) % n, 1, n.saturating_sub(i + 2)).unwrap_or(b.blend(c, 2.0));
        let knots @ [ab, bc, cd] =
            [(a, b), (b, c), (c, d)].map(|(from, to)| knot_interval(from, to));
        (0..steps).map(move |step| {
            if step == 0 {
                return b;
            }
            // The pyramid of Barry and Goldman, with time counted from b.
            let t = bc * f32::from(step) / f32::from(steps);
            let middle = b.blend(c, t / bc);
            let early = b.blend(a, -t / ab).blend(middle, (t + ab) / (ab + bc));
            let late = middle.blend(c.blend(d, (t - bc) / cd), t / (bc + cd));
            early.blend(late, t / bc).with_width(monotone_cubic(
                [a, b, c, d].map(V::width),
                knots,
                t / bc,
            ))
        })
    };
    (0..spans).flat_map(span).chain(controls.last().copied().filter(|_| !closed))
}

/// The value a fraction `t` of the way from `b` to `c`, on the cubic of Fritsch and Butland.
fn monotone_cubic([a, b, c, d]: [f32; 4], [ab, bc, cd]: [f32; 3], t: f32) -> f32 {
    let rise = c - b;
    // The harmonic mean of this span's slope and the next one's, as a multiple of this span's.
    let slope = |next: f32| if next * rise > 0.0 { 2.0 * next / (next + rise) } else { 0.0 };
    let leaving = slope((b - a) * bc / ab);
    let arriving = slope((d - c) * bc / cd);
    let share = t * t * (3.0 - 2.0 * t) + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
    (b + rise * share).max(b.min(c)).min(b.max(c))
}

fn knot_interval<V: Vertex>(from: V, to: V) -> f32 {
    /// The least interval between knots, so that repeated control points cause no division by zero.
    const LEAST: f32 = 1e-3;
    crate::point::sqrt((to.position() - from.position()).length()).max(LEAST)
}

/// Chaikin's corner cutting: each round replaces every corner with the two points a quarter of
/// the way along its sides. An open line keeps its two ends.
///
/// Each round doubles the points, so rounds past 16 are not run.
pub fn chaikin<V: Vertex>(
    corners: &[V],
    closed: bool,
    rounds: u32,
) -> impl Iterator<Item = V> + Clone {
    let n = corners.len();
    let rounds = if n < 3 { 0 } else { rounds.min(16) };
    let count = match (rounds, closed) {
        (0, _) => n as u64,
        (_, true) => (n as u64) << rounds,
        (_, false) => ((n as u64 - 2) << rounds) + 2,
    };
    // Any three points in a row of one round come from three in a row of the round before.
    let point = move |index: u64| {
        let first = (index >> rounds) as usize;
        let mut three = [0, 1, 2].map(|k| corners[(first + k) % n]);
        for round in (0..rounds).rev() {
            let [a, b, c] = three;
            three = if index >> round & 1 == 0 {
                [a.blend(b, 0.25), a.blend(b, 0.75), b.blend(c, 0.25)]
            } else {
                [a.blend(b, 0.75), b.blend(c, 0.25), b.blend(c, 0.75)]
            };
        }
        three[0]
    };
    let end = |corner: Option<&V>| corner.copied().filter(|_| !closed && rounds > 0);
    end(corners.first()).into_iter().chain((0..count).map(point)).chain(end(corners.last()))
}
