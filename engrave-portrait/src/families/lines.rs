//! One family of a portrait.

use alloc::boxed::Box;
use core::fmt;

use dyn_clone::DynClone;
use engrave_hatch::{Batch, Family, Field, Lozenges, Sample, Span, Tracer};
use engrave_ribbon::{Point, Rect, StrokeSink, TraceError};

use super::phase::Phase;

/// What a family does in a portrait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Carries the tone in unbroken lines.
    Lines,
    /// Carries the tone, and breaks into lozenges in the light.
    Lozenges,
    /// Deepens the shade.
    Crosshatch,
    /// Carries the tone in one line, which winds out from this point.
    Spiral(Point),
}

/// A phase that the caller gives.
pub(super) trait CustomPhase: Fn(Point) -> f32 + DynClone + Send + Sync {}

impl<F: Fn(Point) -> f32 + Clone + Send + Sync> CustomPhase for F {}

dyn_clone::clone_trait_object!(CustomPhase);

/// One family of a [`Portrait`](crate::Portrait). A spiral's phase jumps once in each turn, so leave its tracing to
/// the portrait.
#[derive(Clone)]
pub struct PortraitLines {
    pub(super) role: Role,
    pub(super) phase: Phase,
    /// The width, before any breaking into lozenges.
    pub(super) width: Field,
    /// The caller's own phase, which replaces the field of `phase`.
    pub(super) custom: Option<Box<dyn CustomPhase>>,
}

impl fmt::Debug for PortraitLines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PortraitLines")
            .field("role", &self.role)
            .field("pitch", &self.pitch())
            .finish_non_exhaustive()
    }
}

impl PortraitLines {
    /// The least and the most that a family's lines lie apart, in its own pitches.
    pub const SPACING: [f32; 2] = [0.6, 1.75];

    /// The spacing of its lines where they are not bent.
    pub fn pitch(&self) -> f32 {
        self.phase.pitch
    }

    /// Emits its lines on a page of this size.
    pub(super) fn trace<S: StrokeSink>(
        &self,
        size: Point,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        match self.role {
            Role::Spiral(_) => self.trace_spiral(size, 0.0, sink).map_err(TraceError::Sink),
            _ => Tracer::new(Rect::of_size(size), self.pitch()).trace(self, sink),
        }
    }

    /// Whether its phase is a field alone, which can be read in SIMD.
    fn is_sampled(&self) -> bool {
        self.custom.is_none() && !matches!(self.role, Role::Spiral(_))
    }

    /// The phase at a point, and its gradient.
    #[inline(always)]
    fn phase_at(&self, at: Point) -> (f32, Point) {
        if let Role::Spiral(middle) = self.role {
            return self.spiral_phase(middle, at);
        }
        let Some(phase) = &self.custom else { return self.phase.field.with_gradient(at) };
        let step = self.pitch() / 8.0;
        let slope = |step: Point| phase(at + step) - phase(at - step);
        let gradient = Point::new(slope(Point::new(step, 0.0)), slope(Point::new(0.0, step)));
        (phase(at), gradient * (0.5 / step))
    }

    #[inline(always)]
    fn lozenges(&self) -> Lozenges {
        Lozenges::new(self.phase.direction, self.phase.pitch)
    }
}

impl Family for PortraitLines {
    #[inline(always)]
    fn sample(&self, at: Point) -> Sample {
        let (phase, gradient) = self.phase_at(at);
        let mut width = self.width.at(at);
        if self.role == Role::Lozenges {
            width = self.lozenges().width(width, phase, at);
        }
        Sample { phase, gradient, width }
    }

    fn batch(&self, batch: &mut Batch) {
        if !self.is_sampled() {
            return batch.fill(|at| self.sample(at));
        }
        self.phase.field.fill_batch(&self.width, batch);
        if self.role == Role::Lozenges {
            self.lozenges().break_batch(batch);
        }
    }

    fn span(&self, span: &mut Span) -> bool {
        let Some(least) = self.width.fill_width(span) else { return false };
        match (&self.custom, self.role) {
            (_, Role::Spiral(middle)) => {
                span.phase = span.per_pixel(&|at| Span::wrapped(self.spiral_phase(middle, at).0));
                Self::unwrap_spiral(span);
            }
            (Some(phase), _) => span.phase = span.per_pixel(&|at| Span::wrapped(phase(at))),
            (None, _) => self.phase.field.fill_phase(span),
        }
        if self.role == Role::Lozenges {
            self.lozenges().break_span(span, least);
        }
        true
    }
}

impl Family for &PortraitLines {
    fn sample(&self, at: Point) -> Sample {
        (**self).sample(at)
    }

    fn batch(&self, batch: &mut Batch) {
        (**self).batch(batch);
    }

    fn span(&self, span: &mut Span) -> bool {
        (**self).span(span)
    }
}
