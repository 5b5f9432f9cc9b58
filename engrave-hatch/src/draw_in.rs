//! A family part-way through its draw-in.

use engrave_core::easing::quartic_out;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::fixed::wrap;
use crate::{Family, Sample, Span};

/// Lines start one after another over this share of the time.
const STARTS: f32 = 0.55;
/// The length of the point that a line tapers to, as a share of its sweep.
const TIP: f32 = 0.06;

/// The side of the squares of pixels within which lines count as straight.
const PATCH: usize = 16;

/// A family that is being drawn in. Its lines start in order over the first 55% of the time, and each sweeps
/// across the page on a quartic ease-out, ending in a point.
#[derive(Clone, Copy, Debug)]
pub struct DrawIn<F> {
    family: F,
    progress: f32,
    /// The phase of the first line.
    first_line: f32,
    /// One over the number of lines that follow it.
    per_line: f32,
    /// Dotted with a point and less `start`, this gives 0 to 1 along the sweep.
    sweep: Point,
    start: f32,
}

impl<F: Family> DrawIn<F> {
    /// The family at `progress`, from 0 (bare) to 1 (whole), when drawn across `page` in
    /// `direction`. The first and last lines are taken to be at corners of the page.
    pub fn new(family: F, page: Rect, direction: Point, progress: f32) -> Self {
        let Rect { min, max } = page;
        let mut lines = [f32::MAX, f32::MIN];
        let mut along = [f32::MAX, f32::MIN];
        for corner in [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)] {
            let widen = |[low, high]: [f32; 2], value: f32| [value.min(low), value.max(high)];
            lines = widen(lines, family.sample(corner).phase);
            along = widen(along, corner.dot(direction));
        }
        let per_unit = 1.0 / (along[1] - along[0]);
        let first_line = lines[0];
        let per_line = 1.0 / (lines[1] - lines[0]);
        Self {
            family,
            progress,
            first_line,
            per_line,
            sweep: direction * per_unit,
            start: along[0] * per_unit,
        }
    }

    /// The share of its width that a line has so far at a point.
    #[inline]
    fn share_drawn(&self, line: f32, at: Point) -> f32 {
        let order = ((line - self.first_line) * self.per_line).clamped(0.0, 1.0);
        let tip = quartic_out((self.progress - order * STARTS) * (1.0 / (1.0 - STARTS)));
        ((tip * (1.0 + TIP) - (at.dot(self.sweep) - self.start)) * (1.0 / TIP)).clamped(0.0, 1.0)
    }

    /// Thins one square of a filled span, pixel by pixel only if a line's tip is in it.
    fn thin_patch(&self, span: &mut Span, top: usize, left: usize) {
        let middle = span.centre(top + PATCH / 2, left + PATCH / 2);
        let Sample { phase, gradient, .. } = self.family.sample(middle);
        let half = span.xs[PATCH / 2] - span.xs[0];
        let spread = |rate: Point| half * (rate.x.abs() + rate.y.abs());
        let lines = spread(gradient) + 1.0;
        let aside = self.sweep * (spread(self.sweep) / self.sweep.dot(self.sweep));
        if self.share_drawn(phase + lines, middle + aside) == 1.0 {
            return;
        }
        let is_bare = self.share_drawn(phase - lines, middle - aside) == 0.0;
        for row in top..top + PATCH {
            for column in left..left + PATCH {
                let at = span.centre(row, column);
                let (row, column) = (row % Span::ROWS, column % Span::COLUMNS);
                let width = &mut span.width[row][column];
                // The span knows the phase within two lines, and the gradient which two.
                let wrapped = f32::from(span.phase[row][column]) / 32_768.0;
                *width = if is_bare {
                    0
                } else {
                    let pairs = ((phase + gradient.dot(at - middle) - wrapped) * 0.5).nearest();
                    wrap(f32::from(*width) * self.share_drawn(2.0 * pairs + wrapped.nearest(), at))
                };
            }
        }
    }
}

impl<F: Family> Family for DrawIn<F> {
    fn sample(&self, at: Point) -> Sample {
        let sample = self.family.sample(at);
        let share =
            if self.progress < 1.0 { self.share_drawn(sample.phase.nearest(), at) } else { 1.0 };
        Sample { width: sample.width * share, ..sample }
    }

    fn span(&self, span: &mut Span) -> bool {
        let inked = self.progress > 0.0 && self.family.span(span);
        if inked && self.progress < 1.0 {
            for patch in 0..Span::ROWS * Span::COLUMNS / (PATCH * PATCH) {
                self.thin_patch(
                    span,
                    patch * PATCH / Span::COLUMNS * PATCH,
                    patch * PATCH % Span::COLUMNS,
                );
            }
        }
        inked
    }
}

crate::family::forward_family! {
    impl<F> for &DrawIn<F>;
}
