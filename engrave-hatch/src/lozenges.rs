//! Breaking thin lines into lozenges.

use engrave_core::easing::ramp;
use engrave_core::simd::{Lanes, dispatch};
use engrave_ribbon::Point;
use fearless_simd::{f32x16, i16x8, prelude::*};

use crate::fixed::{CHUNKS, load, store, times};
use crate::upsample::ramps;
use crate::{Batch, Span};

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

/// Breaks the thin lines of a [`Family`](crate::Family) into lozenges, as a banknote's do in the light.
#[derive(Clone, Copy, Debug)]
pub struct Lozenges {
    /// Lozenges to a unit of the page, along the lines.
    rate: Point,
}

impl Lozenges {
    /// For lines that lie `pitch` apart, and run along the unit vector `direction`.
    #[inline]
    pub fn new(direction: Point, pitch: f32) -> Self {
        Self { rate: direction * (1.0 / (LOZENGE_PERIOD * pitch)) }
    }

    /// Pinches a thin line into lozenges of the same mean ink, staggered from line to line.
    #[inline(always)]
    fn broken<L: Lanes>(&self, width: L, phase: L, [x, y]: [L; 2]) -> L {
        let rate = self.rate;
        let one = width.all(1.0);
        let turns = x * rate.x + y * rate.y + phase.nearest() * 0.5;
        let from_middle = (turns - turns.nearest()).abs() * PEAK;
        let lozenge = (one - from_middle).max(width.all(0.0)) * PEAK;
        width * one.lerp(lozenge, ramp(PINCHED, BROKEN, width))
    }

    /// The width that a line has at a point, given its phase there and its width before it is broken.
    #[inline(always)]
    pub fn width(&self, width: f32, phase: f32, at: Point) -> f32 {
        if width < PINCHED { self.broken(width, phase, [at.x, at.y]) } else { width }
    }

    /// Breaks the lines of a batch whose phase and width are filled.
    pub fn break_batch(&self, batch: &mut Batch) {
        dispatch!(batch.level, simd => {
            let at = [f32x16::load_array(simd, batch.at[0]), f32x16::load_array(simd, batch.at[1])];
            let width = f32x16::load_array(simd, batch.width);
            let phase = f32x16::load_array(simd, batch.phase);
            batch.width = self.broken(width, phase, at).to_array();
        });
    }

    /// Breaks the lines of a span whose phase and width are filled. None of its widths is under `least_width`.
    pub fn break_span(&self, span: &mut Span, least_width: f32) {
        if least_width >= PINCHED {
            return;
        }
        const fn fixed(value: f32) -> i16 {
            (value * 32_768.0 + 0.5) as i16
        }
        const PINCH: i16 = ((PINCHED - BROKEN) * 32_767.0) as i16;
        let [across, down] = ramps(span, self.rate * 2.0);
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
