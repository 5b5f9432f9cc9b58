//! Where a family's lines lie.

use alloc::boxed::Box;
use core::fmt;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Plane, combine};
use engrave_ribbon::Point;

use super::frame::Frame;
use crate::field::by_pixels;
use crate::{Field, Span};

/// Level rows are shifted by up to half this share of the pitch either way. Renderers place
/// the edges of an SVG on quarters of a pixel, and would band rows that all sat alike.
const STAGGER: f32 = 1.0 / 12.0;
/// Each row's shift is this much on from the last, round the range: no two near rows are alike.
const GOLDEN: f32 = 0.618;
/// Lines that climb less than this count as level, and likewise as upright.
const LEVEL: f32 = 0.01;

/// A family's phase: straight lines, pushed aside by a field.
pub(super) struct Course {
    pub(super) pitch: f32,
    /// The way that the lines run, before they are pushed.
    pub(super) direction: Point,
    pub(super) phase: Field,
    /// The caller's own phase, which replaces the field.
    pub(super) custom: Option<Box<dyn Fn(Point) -> f32 + Send + Sync>>,
}

impl fmt::Debug for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Course").field("pitch", &self.pitch).finish_non_exhaustive()
    }
}

impl Course {
    /// `push` is how far the lines move toward the earlier ones, in units of the page, on the
    /// middle grid.
    #[inline(never)]
    pub(super) fn new(frame: &Frame, pitch: f32, direction: Point, mut push: Plane) -> Self {
        let tilt = -direction.left() * (1.0 / pitch);
        combine!(frame.level, push.values_mut(), [], |push| push * (1.0 / pitch) - 0.5);
        if direction.x.abs().lesser(direction.y.abs()) < LEVEL {
            // The shift changes from line to line, so it needs the fine grid across them.
            let (mut grid, axis) = (frame.middle, usize::from(direction.y.abs() < LEVEL));
            grid[axis] = frame.fine[axis];
            push = frame.regrid(&push, grid);
            let centre =
                |i: usize, axis: usize, side: f32| (i as f32 + 0.5) * side / grid[axis] as f32;
            let across = Plane::from_fn(grid[0], 1, |x, _| centre(x, 0, frame.size.x) * tilt.x);
            for y in 0..grid[1] {
                let down = centre(y, 1, frame.size.y) * tilt.y;
                combine!(frame.level, push.row_mut(y), [across.values()], |push, across| push
                    - shift(push + across + down));
            }
        }
        Self { pitch, direction, phase: Field::new(push, frame.size).with_tilt(tilt), custom: None }
    }

    /// The phase at a point, and its gradient.
    #[inline(always)]
    pub(super) fn sample(&self, at: Point) -> (f32, Point) {
        let Some(phase) = &self.custom else { return self.phase.with_gradient(at) };
        let step = self.pitch / 8.0;
        let slope = |step: Point| phase(at + step) - phase(at - step);
        let gradient = Point::new(slope(Point::new(step, 0.0)), slope(Point::new(0.0, step)));
        (phase(at), gradient * (0.5 / step))
    }

    /// Fills a span's phase.
    pub(super) fn fill(&self, span: &mut Span) {
        match &self.custom {
            Some(phase) => span.phase = by_pixels(span, &|at| Span::wrapped(phase(at))),
            None => self.phase.fill_phase(span),
        }
    }
}

/// How far the rows at a phase are shifted. Each moves whole, and the gap takes up the change.
#[inline(always)]
fn shift<L: Lanes>(phase: L) -> L {
    let row = (phase - 0.5).nearest();
    let (here, next) = (row * GOLDEN - 0.5, (row + 1.0) * GOLDEN - 0.5);
    (here - here.nearest()).toward(next - next.nearest(), ramp(0.25, 0.75, phase - row)) * STAGGER
}
