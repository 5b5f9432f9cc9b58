//! One family of a portrait.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use super::course::Course;
use crate::combine::combine;
use crate::{Family, Field, Sample, Span};

/// Between these coverages a line pinches, until it breaks into lozenges.
const LOZENGES: [f32; 2] = [0.16, 0.12];
/// From one lozenge to the next along a line, in pitches.
const LOZENGE_PERIOD: f32 = 1.8;
/// The share of that which a lozenge takes.
const LOZENGE_LENGTH: f32 = 0.9;

/// What a family does in a portrait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Carries the tone in unbroken lines.
    Lines,
    /// Carries the tone, and breaks into lozenges in the light.
    Lozenges,
    /// Deepens the shade.
    Crosshatch,
}

/// One family of a [`Portrait`](super::Portrait).
#[derive(Debug)]
pub struct PortraitLines {
    pub(super) role: Role,
    pub(super) course: Course,
    /// The width, before any breaking into lozenges.
    pub(super) width: Field,
}

impl PortraitLines {
    /// The spacing of its lines where they are not bent.
    pub fn pitch(&self) -> f32 {
        self.course.pitch
    }

    /// Pinches a thin line into lozenges of the same mean ink, staggered from line to line.
    #[inline(always)]
    fn broken<L: Lanes>(&self, width: L, phase: L, x: L, y: f32) -> L {
        let along = self.course.direction * (1.0 / (LOZENGE_PERIOD * self.course.pitch));
        let turns = x * along.x + y * along.y + phase.nearest() * 0.5;
        let from_middle = (turns - turns.nearest()).magnitude() * (2.0 / LOZENGE_LENGTH);
        let lozenge = (x.all(1.0) - from_middle).greater(x.all(0.0)) * (2.0 / LOZENGE_LENGTH);
        width * x.all(1.0).toward(lozenge, ramp(LOZENGES[0], LOZENGES[1], width))
    }
}

impl Family for PortraitLines {
    #[inline(always)]
    fn sample(&self, at: Point) -> Sample {
        let (phase, gradient) = self.course.sample(at);
        let mut width = self.width.at(at);
        if self.role == Role::Lozenges && width < LOZENGES[0] {
            width = self.broken(width, phase, at.x, at.y);
        }
        Sample { phase, gradient, width }
    }

    #[inline(never)]
    fn span(&self, span: &mut Span) -> bool {
        let [least, most] = self.width.range(span);
        if most <= 0.0 {
            return false;
        }
        self.width.fill_width(span);
        self.course.fill(span);
        if self.role == Role::Lozenges && least < LOZENGES[0] {
            for row in span.rows() {
                let (level, y) = (span.level(), span.ys[row]);
                combine!(
                    level,
                    &mut span.width[row],
                    [span.phase[row], span.xs],
                    |width, [phase, x]| { self.broken(width, phase, x, y) }
                );
            }
        }
        true
    }
}

impl Family for &PortraitLines {
    fn sample(&self, at: Point) -> Sample {
        PortraitLines::sample(self, at)
    }

    fn span(&self, span: &mut Span) -> bool {
        PortraitLines::span(self, span)
    }
}
