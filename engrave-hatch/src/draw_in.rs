//! A family part-way through being cut.

use engrave_core::easing::quartic_out;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::combine::combine;
use crate::{Family, Sample, Span};

/// Lines start one after another over this share of the time.
const STARTS: f32 = 0.55;
/// The length of the point that a line tapers to at the burin, as a share of its sweep.
const TIP: f32 = 0.06;

/// A family being cut. Its lines start in order over the first 55% of the time, and each sweeps
/// across the page on a quartic ease-out, ending in a point.
#[derive(Clone, Copy, Debug)]
pub struct DrawIn<F> {
    family: F,
    progress: f32,
    /// The first line, and 1 / the number that follow.
    lines: [f32; 2],
    /// Dotted with a point and less `start`, this gives 0 to 1 along the sweep.
    sweep: Point,
    start: f32,
}

impl<F: Family> DrawIn<F> {
    /// The family at `progress`, from 0 (bare) to 1 (whole), when cut across `page` in
    /// `direction`. The first and last lines are taken to be at corners of the page.
    pub fn new(family: F, page: Rect, direction: Point, progress: f32) -> Self {
        let Rect { min, max } = page;
        let (mut lines, mut along) = ([f32::MAX, f32::MIN], [f32::MAX, f32::MIN]);
        for corner in [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)] {
            let widen =
                |[low, high]: [f32; 2], value: f32| [value.lesser(low), value.greater(high)];
            lines = widen(lines, family.sample(corner).phase);
            along = widen(along, corner.dot(direction));
        }
        let per_unit = 1.0 / (along[1] - along[0]);
        let lines = [lines[0], 1.0 / (lines[1] - lines[0])];
        Self { family, progress, lines, sweep: direction * per_unit, start: along[0] * per_unit }
    }

    /// The share of its width that a line has so far at a point.
    #[inline(always)]
    fn cut<L: Lanes>(&self, phase: L, x: L, y: f32) -> L {
        let order = ((phase.nearest() - self.lines[0]) * self.lines[1]).within(0.0, 1.0);
        let burin = quartic_out((order * -STARTS + self.progress) * (1.0 / (1.0 - STARTS)));
        let along = x * self.sweep.x + (y * self.sweep.y - self.start);
        ((burin * (1.0 + TIP) - along) * (1.0 / TIP)).within(0.0, 1.0)
    }
}

impl<F: Family> Family for DrawIn<F> {
    fn sample(&self, at: Point) -> Sample {
        let sample = self.family.sample(at);
        let share = if self.progress < 1.0 { self.cut(sample.phase, at.x, at.y) } else { 1.0 };
        Sample { width: sample.width * share, ..sample }
    }

    fn span(&self, span: &mut Span) -> bool {
        let inked = self.progress > 0.0 && self.family.span(span);
        if inked && self.progress < 1.0 {
            for row in span.rows() {
                let (level, y) = (span.level(), span.ys[row]);
                combine!(
                    level,
                    &mut span.width[row],
                    [span.phase[row], span.xs],
                    |width, [phase, x]| { width * self.cut(phase, x, y) }
                );
            }
        }
        inked
    }
}
