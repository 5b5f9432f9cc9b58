//! A portrait's families: where their lines lie, and how each shares in the ink.

use alloc::boxed::Box;
use core::fmt;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::combine::combine;
use crate::trace::THINNEST;
use crate::{Family, Field, Sample, Span};

/// Level rows are shifted by up to half this share of the pitch either way. Renderers place
/// the edges of an SVG on quarters of a pixel, and would band rows that all sat alike.
const STAGGER: f32 = 1.0 / 12.0;
/// Each row's shift is this much on from the last, round the range: no two near rows are alike.
const GOLDEN: f32 = 0.618;
/// The first family carries all of the coverage up to here.
const CROSSHATCH_FROM: f32 = 0.45;
/// The share of the rest that the first family leaves to the second.
const CROSSHATCH_SHARE: f32 = 0.4;
/// Between these coverages, a line pinches until it breaks into lozenges.
const LOZENGES: [f32; 2] = [0.17, 0.13];
/// From one lozenge to the next along a line, in pitches.
const LOZENGE_PERIOD: f32 = 3.0;
/// The share of that which a lozenge takes.
const LOZENGE_LENGTH: f32 = 0.8;

/// A phase field from the caller.
pub(super) type Phase = Box<dyn Fn(Point) -> f32 + Send + Sync>;

/// Where a family's lines lie.
pub(super) struct Course {
    pub(super) pitch: f32,
    /// The way that the lines run, before they are bent.
    pub(super) direction: Point,
    /// How far the lines are pushed back against their normal, in units of the page.
    pub(super) push: Option<Field>,
    pub(super) staggered: bool,
    /// Replaces all of the above but the pitch.
    pub(super) custom: Option<Phase>,
}

impl fmt::Debug for Course {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Course").field("pitch", &self.pitch).finish_non_exhaustive()
    }
}

impl Course {
    /// The phase at a point, and its rate of change with the distance across straight lines.
    #[inline(always)]
    fn phase<L: Lanes>(&self, push: L, x: L, y: f32) -> (L, L) {
        let per_pitch = 1.0 / self.pitch;
        let phase = (push - x * self.direction.y + y * self.direction.x) * per_pitch - 0.5;
        if !self.staggered {
            return (phase, phase.all(per_pitch));
        }
        // The shift runs evenly from row to row, so that gaps stay in proportion.
        let row = (phase - 0.5).nearest();
        let (here, next) = (row * GOLDEN - 0.5, (row + 1.0) * GOLDEN - 0.5);
        let (here, next) = ((here - here.nearest()) * STAGGER, (next - next.nearest()) * STAGGER);
        (phase - here.toward(next, phase - row), (here - next + 1.0) * per_pitch)
    }

    #[inline(always)]
    fn sample(&self, at: Point) -> (f32, Point) {
        if let Some(phase) = &self.custom {
            let step = self.pitch / 8.0;
            let slope = |step: Point| phase(at + step) - phase(at - step);
            let gradient = Point::new(slope(Point::new(step, 0.0)), slope(Point::new(0.0, step)));
            return (phase(at), gradient * (0.5 / step));
        }
        let (push, slope) =
            self.push.as_ref().map_or((0.0, Point::ZERO), |push| push.with_gradient(at));
        let (phase, rate) = self.phase(push, at.x, at.y);
        (phase, (slope - self.direction.left()) * rate)
    }

    fn fill(&self, span: &mut Span) {
        if let Some(push) = &self.push {
            push.fill_phase(span);
        }
        for row in span.rows() {
            let (level, y, phases) = (span.level(), span.ys[row], &mut span.phase[row]);
            if let Some(phase) = &self.custom {
                phases.iter_mut().zip(span.xs).for_each(|(out, x)| *out = phase(Point::new(x, y)));
                continue;
            }
            if self.push.is_none() {
                phases.fill(0.0);
            }
            combine!(level, phases, [span.xs], |push, [x]| self.phase(push, x, y).0);
        }
    }
}

/// How a family's width follows from the coverage aimed at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    /// Whether this is the second family.
    crossing: bool,
    lozenges: bool,
    /// The share of the coverage past the threshold that the first family leaves.
    left: f32,
    /// The coverage at which the second family is first thick enough to cut.
    onset: f32,
}

impl Share {
    /// The only family, in unbroken lines.
    pub(super) const ALL: Self =
        Self { crossing: false, lozenges: false, left: 0.0, onset: f32::MAX };

    /// The first and the second family of a banknote, for the `crosshatch` option.
    pub(super) fn banknote(crosshatch: f32) -> [Self; 2] {
        let left = CROSSHATCH_SHARE * crosshatch;
        let onset =
            CROSSHATCH_FROM + THINNEST * (1.0 - CROSSHATCH_FROM) / (left + THINNEST * (1.0 - left));
        let first = Self { crossing: false, lozenges: true, left, onset };
        [first, Self { crossing: true, lozenges: false, ..first }]
    }

    pub(super) fn unbroken(self) -> Self {
        Self { lozenges: false, ..self }
    }

    /// The least coverage at which this family is cut.
    fn least(self) -> f32 {
        if self.crossing { self.onset } else { THINNEST }
    }

    /// The width, such that `1 − (1 − first)(1 − second)` is `aim`.
    #[inline(always)]
    fn width<L: Lanes>(self, aim: L) -> L {
        let zero = aim.all(0.0);
        let left = aim.if_below(aim.all(self.onset), zero, (aim - CROSSHATCH_FROM) * self.left);
        if self.crossing {
            left / (left - aim + 1.0)
        } else {
            aim.if_below(aim.all(THINNEST), zero, aim - left)
        }
    }
}

/// One family of a [`Portrait`](super::Portrait).
#[derive(Clone, Copy, Debug)]
pub struct PortraitLines<'a> {
    pub(super) course: &'a Course,
    pub(super) aim: &'a Field,
    pub(super) share: Share,
}

impl PortraitLines<'_> {
    /// The spacing of its lines where they are not bent.
    pub fn pitch(&self) -> f32 {
        self.course.pitch
    }

    /// Pinches a thin line into lozenges of the same mean ink, staggered from line to line.
    #[inline(always)]
    fn broken<L: Lanes>(&self, width: L, phase: L, x: L, y: f32) -> L {
        let Course { direction, pitch, .. } = *self.course;
        let along = direction * (1.0 / (LOZENGE_PERIOD * pitch));
        let turns = x * along.x + y * along.y + phase.nearest() * 0.5;
        let from_middle = (turns - turns.nearest()).magnitude() * (2.0 / LOZENGE_LENGTH);
        let lozenge = (x.all(1.0) - from_middle).greater(x.all(0.0)) * (2.0 / LOZENGE_LENGTH);
        width * x.all(1.0).toward(lozenge, ramp(LOZENGES[0], LOZENGES[1], width))
    }
}

impl Family for PortraitLines<'_> {
    #[inline(always)]
    fn sample(&self, at: Point) -> Sample {
        let (phase, gradient) = self.course.sample(at);
        let mut width = self.share.width(self.aim.at(at));
        if self.share.lozenges && width < LOZENGES[0] {
            width = self.broken(width, phase, at.x, at.y);
        }
        Sample { phase, gradient, width }
    }

    #[inline(never)]
    fn span(&self, span: &mut Span) -> bool {
        if !self.aim.exceeds(span, self.share.least()) {
            return false;
        }
        self.aim.fill_width(span);
        self.course.fill(span);
        let (level, rows) = (span.level(), span.rows());
        combine!(level, span.width[rows.clone()].as_flattened_mut(), [], |aim, []| self
            .share
            .width(aim));
        for row in rows.filter(|_| self.share.lozenges) {
            let y = span.ys[row];
            combine!(
                level,
                &mut span.width[row],
                [span.phase[row], span.xs],
                |width, [phase, x]| { self.broken(width, phase, x, y) }
            );
        }
        true
    }
}
