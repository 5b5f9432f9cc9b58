//! One family of a portrait.

use alloc::boxed::Box;
use core::fmt;

use dyn_clone::DynClone;
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect, StrokeSink, TraceError};
use fearless_simd::{dispatch, f32x16, i16x8, prelude::*};

use super::phase::Phase;
use crate::field::per_pixel;
use crate::fixed::{CHUNKS, load, store, times};
use crate::upsample::ramps;
use crate::{Batch, Family, Field, Sample, Span, Tracer};

/// A line that is thinner than this share of its spacing begins to pinch.
const PINCHED: f32 = 0.16;
/// One that is thinner than this has broken into lozenges.
const BROKEN: f32 = 0.12;
/// From one lozenge to the next along a line, in pitches.
const LOZENGE_PERIOD: f32 = 1.8;
/// The share of that which a lozenge takes.
const LOZENGE_LENGTH: f32 = 0.9;

/// How much wider than the line a lozenge is in its middle, so that it has the same ink.
const PEAK: f32 = 2.0 / LOZENGE_LENGTH;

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

/// One family of a [`Portrait`](super::Portrait). A spiral's phase jumps once in each turn, so leave its tracing to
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

    /// Lozenges to a unit of the page, along the lines.
    fn lozenges(&self) -> Point {
        self.phase.direction * (1.0 / (LOZENGE_PERIOD * self.phase.pitch))
    }

    /// Pinches a thin line into lozenges of the same mean ink, staggered from line to line.
    #[inline(always)]
    fn broken<L: Lanes>(&self, width: L, phase: L, [x, y]: [L; 2]) -> L {
        let (rate, one) = (self.lozenges(), width.all(1.0));
        let turns = x * rate.x + y * rate.y + phase.nearest() * 0.5;
        let from_middle = (turns - turns.nearest()).abs() * PEAK;
        let lozenge = (one - from_middle).max(width.all(0.0)) * PEAK;
        width * one.lerp(lozenge, ramp(PINCHED, BROKEN, width))
    }

    /// The same for a whole span, in its sixteen bits.
    fn break_span(&self, span: &mut Span) {
        const fn fixed(value: f32) -> i16 {
            (value * 32_768.0 + 0.5) as i16
        }
        const PINCH: i16 = ((PINCHED - BROKEN) * 32_767.0) as i16;
        let [across, down] = ramps(span, self.lozenges() * 2.0);
        dispatch!(span.level(), simd => for row in span.rows() {
            let all = |value: i16| i16x8::splat(simd, value);
            for x in 0..CHUNKS {
                let width = load(simd, &span.width[row], x);
                let odd = (load(simd, &span.phase[row], x) + 0x4000) & i16::MIN;
                let from_middle = (load(simd, &across, x) + down[row] + odd).saturating_abs();
                // A quarter of the share that the width gains or loses.
                let inside = (all(fixed(LOZENGE_LENGTH)) - from_middle).max(0);
                let change = times(inside, all(fixed(PEAK * PEAK / 8.0))) - fixed(0.25);
                let pinch = (all(fixed(PINCHED)) - width).max(0).min(PINCH) * (i16::MAX / PINCH);
                let broken = width + times(times(width.min(fixed(PINCHED)) * 4, pinch), change);
                store(broken.max(0), &mut span.width[row], x);
            }
        });
    }
}

impl Family for PortraitLines {
    #[inline(always)]
    fn sample(&self, at: Point) -> Sample {
        let (phase, gradient) = self.phase_at(at);
        let mut width = self.width.at(at);
        if self.role == Role::Lozenges && width < PINCHED {
            width = self.broken(width, phase, [at.x, at.y]);
        }
        Sample { phase, gradient, width }
    }

    fn batch(&self, batch: &mut Batch) {
        if !self.is_sampled() {
            return batch.fill(|at| self.sample(at));
        }
        self.phase.field.fill_batch(&self.width, batch);
        if self.role == Role::Lozenges {
            dispatch!(batch.level, simd => {
                let at = [f32x16::load_array(simd, batch.at[0]), f32x16::load_array(simd, batch.at[1])];
                let (width, phase) = (f32x16::load_array(simd, batch.width), f32x16::load_array(simd, batch.phase));
                batch.width = self.broken(width, phase, at).to_array();
            });
        }
    }

    fn span(&self, span: &mut Span) -> bool {
        let Some(least) = self.width.fill_width(span) else { return false };
        match (&self.custom, self.role) {
            (_, Role::Spiral(middle)) => {
                span.phase = per_pixel(span, &|at| Span::wrapped(self.spiral_phase(middle, at).0));
                Self::unwrap_spiral(span);
            }
            (Some(phase), _) => span.phase = per_pixel(span, &|at| Span::wrapped(phase(at))),
            (None, _) => self.phase.field.fill_phase(span),
        }
        if self.role == Role::Lozenges && least < PINCHED {
            self.break_span(span);
        }
        true
    }
}

crate::family::forward_family! {
    impl for &PortraitLines;
}
