//! Polygons and polylines, and the ways to make them.

use alloc::vec::Vec;

use engrave_core::options::{number, words};
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect, catmull_rom, chaikin};

use crate::maths::{grain, p, spin, turn};

/// Points to each span of a curve: enough for a span of 40 units to look smooth at any size.
const CURVE_STEPS: u16 = 7;
/// The most points that one call makes, so that no argument can exhaust the memory.
const MOST_POINTS: usize = 4096;

/// A chain of points: closed when it is a part's shape, and open when it is a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape(pub Vec<Point>);

/// Reads a shape from pairs of numbers. The line turns a corner at each point, except that it
/// curves through one marked `~`, on a Catmull-Rom spline.
///
/// ```
/// let arch = engrave_plates::shape("0,40 0,10 ~10,0 20,10 20,40");
/// assert!(arch.0.len() > 5);
/// ```
///
/// A word that is not a number becomes NaN, which fails the plate with
/// [`PlateError::NotFinite`](crate::PlateError::NotFinite).
pub fn shape(text: &str) -> Shape {
    let mut all = Vec::new();
    for piece in pieces(text) {
        all.pop();
        all.extend_from_slice(&piece.0);
    }
    Shape(all)
}

/// The stretches of a [`shape`] from each corner to the next.
pub(crate) fn pieces(text: &str) -> Vec<Shape> {
    let mut all = Vec::new();
    let mut controls = Vec::new();
    let mut words = words(text).peekable();
    while let Some(word) = words.next() {
        let smooth = word.strip_prefix('~');
        let [x, y] = [smooth.unwrap_or(word), words.next().unwrap_or("")].map(number);
        let at = p(x.unwrap_or(f32::NAN), y.unwrap_or(f32::NAN));
        controls.push(at);
        if controls.len() > 1 && (smooth.is_none() || words.peek().is_none()) {
            all.push(Shape::curve(&controls));
            controls.clear();
            controls.push(at);
        }
    }
    all
}

/// An upright rectangle, from its two `x` and its two `y`.
#[inline(never)]
pub fn rect([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> Shape {
    Shape::of(&[p(left, top), p(right, top), p(right, bottom), p(left, bottom)])
}

/// An upright ellipse with these two radii.
#[inline(never)]
pub fn ellipse(centre: Point, across: f32, down: f32) -> Shape {
    let sides = 12 + (8.0 * across.abs().max(down.abs()).min(1e3).sqrt()) as usize;
    Shape::traced(sides, &|t| centre + p(across * turn(t).x, down * turn(t).y))
}

/// A circle.
pub fn circle(centre: Point, radius: f32) -> Shape {
    ellipse(centre, radius, radius)
}

impl Shape {
    /// A shape that runs straight from each point to the next.
    pub fn of(points: &[Point]) -> Self {
        Self(points.to_vec())
    }

    /// A Catmull-Rom spline through the points.
    pub fn curve(points: &[Point]) -> Self {
        let steps = if points.len() > 2 { CURVE_STEPS } else { 1 };
        Self(catmull_rom(points, false, steps).collect())
    }

    /// Where `place` goes from 0 to 1, in this many steps (from 1 to 4096).
    #[inline(never)]
    pub fn traced(steps: usize, place: &dyn Fn(f32) -> Point) -> Self {
        let steps = steps.clamp(1, MOST_POINTS);
        Self((0..steps + 1).map(|i| place(i as f32 / steps as f32)).collect())
    }

    /// A copy with every point moved by `place`.
    #[must_use]
    #[inline(never)]
    pub fn mapped(&self, place: &dyn Fn(Point) -> Point) -> Self {
        Self(self.0.iter().map(|&at| place(at)).collect())
    }

    /// A copy that is turned and scaled as [`spin`] does, and then moved so that its origin is `at`.
    #[must_use]
    #[inline(never)]
    pub fn placed(&self, at: Point, by: Point) -> Self {
        self.mapped(&|point| at + spin(point, by))
    }

    /// A copy that is moved across and down.
    #[must_use]
    pub fn moved(&self, across: f32, down: f32) -> Self {
        self.placed(p(across, down), p(1.0, 0.0))
    }

    /// Appends another shape's points.
    #[must_use]
    pub fn then(mut self, more: &Self) -> Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    /// A closed copy, with its corners cut twice by Chaikin's rule.
    #[must_use]
    pub fn rounded(&self) -> Self {
        Self(chaikin(&self.0, true, 2).collect())
    }

    /// A copy in steps of about `step`, each shaken by up to about one step. The shaking depends
    /// only on the place, so two shapes that share an edge keep sharing it.
    #[must_use]
    pub fn rough(&self, step: f32) -> Self {
        let mut all = Self::of(self.0.get(..1).unwrap_or_default());
        for pair in self.0.windows(2) {
            let steps = ((pair[1] - pair[0]).length() / step) as usize;
            all.0.pop();
            all = all.then(&Self::traced(steps, &|t| pair[0].lerp(pair[1], t)));
        }
        let scale = 0.47 / step;
        all.mapped(&|at| {
            let Point { x, y } = at * scale;
            at + p(grain(x, y), grain(y + 31.7, x)) * (0.8 * step)
        })
    }

    /// The place a fraction `t` of the way through its points.
    pub fn at(&self, t: f32) -> Point {
        let far = t * (self.0.len() as f32 - 1.0);
        let index = (far as usize).min(self.0.len().saturating_sub(2));
        match self.0[index..] {
            [from, to, ..] => from.lerp(to, far - index as f32),
            [only] => only,
            [] => Point::ZERO,
        }
    }

    /// The least rectangle round it.
    pub fn bounds(&self) -> Rect {
        if self.0.is_empty() { Rect::default() } else { Rect::around(self.0.iter().copied()) }
    }

    /// The least and the greatest `x` of the edges that enter a band of `y`.
    pub(crate) fn extent(&self, [top, bottom]: [f32; 2]) -> [f32; 2] {
        let mut ends = [1e9, -1e9];
        let mut from = self.0.last().copied().unwrap_or_default();
        for &to in &self.0 {
            if from.y.min(to.y) <= bottom && from.y.max(to.y) >= top {
                ends = [from.x.min(to.x).min(ends[0]), from.x.max(to.x).max(ends[1])];
            }
            from = to;
        }
        ends
    }

    /// Its area: positive if it runs clockwise on the page.
    pub(crate) fn area(&self) -> f32 {
        let mut twice = 0.0;
        let mut from = self.0.last().copied().unwrap_or_default();
        for &to in &self.0 {
            twice += core::mem::replace(&mut from, to).cross(to);
        }
        0.5 * twice
    }

    /// The least convex shape round it.
    #[must_use]
    pub fn hull(&self) -> Self {
        let mut hull = Vec::new();
        let Some(start) = self.0.iter().copied().reduce(|a, b| if b.x < a.x { b } else { a })
        else {
            return Self(hull);
        };
        let mut at = start;
        while hull.is_empty() || (at != start && hull.len() < self.0.len()) {
            hull.push(at);
            let mut next = at;
            for &other in &self.0 {
                let best = next - at;
                let to = other - at;
                if best.cross(to) < 0.0 || (best.cross(to) == 0.0 && to.dot(to) > best.dot(best)) {
                    next = other;
                }
            }
            at = next;
        }
        Self(hull)
    }
}
