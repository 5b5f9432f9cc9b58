//! Where a family's lines lie.

use alloc::boxed::Box;
use core::fmt;

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use super::frame::Frame;
use crate::combine::combine;
use crate::{Field, Span};

/// Level rows are shifted by up to half this share of the pitch either way. Renderers place
/// the edges of an SVG on quarters of a pixel, and would band rows that all sat alike.
const STAGGER: f32 = 1.0 / 12.0;
/// Each row's shift is this much on from the last, round the range: no two near rows are alike.
const GOLDEN: f32 = 0.618;

/// The unit vector that rises to the right at this many degrees.
pub(super) fn direction(degrees: f32) -> Point {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    Point::new(cosine, -sine)
}

/// A family's phase: straight lines, pushed aside by a field.
pub(super) struct Course {
    pub(super) pitch: f32,
    /// The way that the lines run, before they are pushed.
    pub(super) direction: Point,
    /// How far the lines are pushed toward the earlier ones, in units of the page.
    push: Option<Field>,
    staggered: bool,
    /// The caller's own phase, which replaces all of the above but the pitch.
    custom: Option<Box<dyn Fn(Point) -> f32 + Send + Sync>>,
}

impl fmt::Debug for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Course").field("pitch", &self.pitch).finish_non_exhaustive()
    }
}

impl Course {
    pub(super) fn straight(pitch: f32, degrees: f32) -> Self {
        let direction = direction(degrees);
        let staggered = direction.x.abs().lesser(direction.y.abs()) < 0.01;
        Self { pitch, direction, push: None, staggered, custom: None }
    }

    pub(super) fn pushed(self, frame: &Frame, push: Plane) -> Self {
        Self { push: Some(Field::new(push, frame.size)), ..self }
    }

    pub(super) fn replace(&mut self, phase: Box<dyn Fn(Point) -> f32 + Send + Sync>) {
        (self.push, self.custom) = (None, Some(phase));
    }

    #[inline(always)]
    fn even<L: Lanes>(&self, push: L, x: L, y: f32) -> L {
        (push - x * self.direction.y + y * self.direction.x) * (1.0 / self.pitch) - 0.5
    }

    /// The phase at a point, and its gradient.
    #[inline(always)]
    pub(super) fn sample(&self, at: Point) -> (f32, Point) {
        if let Some(phase) = &self.custom {
            let step = self.pitch / 8.0;
            let slope = |step: Point| phase(at + step) - phase(at - step);
            let gradient = Point::new(slope(Point::new(step, 0.0)), slope(Point::new(0.0, step)));
            return (phase(at), gradient * (0.5 / step));
        }
        let (push, slope) =
            self.push.as_ref().map_or((0.0, Point::ZERO), |push| push.with_gradient(at));
        let even = self.even(push, at.x, at.y);
        let (phase, rate) = if self.staggered { stagger(even) } else { (even, 1.0) };
        (phase, (slope - self.direction.left()) * (rate / self.pitch))
    }

    /// Fills a span's phase.
    pub(super) fn fill(&self, span: &mut Span) {
        let (level, rows) = (span.level(), span.rows());
        if let Some(phase) = &self.custom {
            for row in rows {
                for (out, &x) in span.phase[row].iter_mut().zip(&span.xs) {
                    *out = phase(Point::new(x, span.ys[row]));
                }
            }
            return;
        }
        match &self.push {
            Some(push) => push.fill_phase(span),
            None => span.phase.as_flattened_mut().fill(0.0),
        }
        for row in rows.clone() {
            let y = span.ys[row];
            combine!(level, &mut span.phase[row], [span.xs], |push, [x]| self.even(push, x, y));
        }
        if self.staggered {
            combine!(level, span.phase[rows].as_flattened_mut(), [], |phase, []| stagger(phase).0);
        }
    }
}

/// Shifts each row, and says how much that stretches the phase. The shift runs evenly from one
/// row to the next, so that every gap stays in proportion.
#[inline(always)]
fn stagger<L: Lanes>(phase: L) -> (L, L) {
    let row = (phase - 0.5).nearest();
    let (here, next) = (row * GOLDEN - 0.5, (row + 1.0) * GOLDEN - 0.5);
    let (here, next) = ((here - here.nearest()) * STAGGER, (next - next.nearest()) * STAGGER);
    (phase - here.toward(next, phase - row), here - next + 1.0)
}
