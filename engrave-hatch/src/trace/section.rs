//! Cross-sections of one line, which find its two edges. A whole batch is taken at once.

use engrave_core::simd::Lanes;
use fearless_simd::{f32x16, prelude::*};

use crate::{Batch, Family};

/// Samples across a line to each spacing.
const PROBES: f32 = 6.0;
/// Where a line has no ink at its centre, this many probes to each side look for a sliver of it.
const SEARCH: u8 = 2;
/// The probes to each side that reach past the middle of the gap.
const FARTHEST: u8 = 4;
/// Where the phase is level, as at a summit, no spacing counts as more than this many pitches.
const WIDEST_SPACING: f32 = 4.0;

/// The family at some distance along a cross-section. There is ink where both clearances are positive.
#[derive(Clone, Copy)]
struct Probe<L> {
    distance: L,
    /// How far inside the line's two edges it is, in phase.
    clearance: [L; 2],
}

/// 1 where `value` is positive, and 0 elsewhere.
#[inline(always)]
fn is_positive<L: Lanes>(value: L) -> L {
    value.all(0.0).if_below(value, value.all(1.0), value.all(0.0))
}

impl<L: Lanes> Probe<L> {
    #[inline(always)]
    fn is_inked(self) -> L {
        is_positive(self.clearance[0]) * is_positive(self.clearance[1])
    }

    /// The length of ink from here to `next`, and the distance of its middle, taking the phase
    /// and the width to change evenly between them.
    #[inline(always)]
    fn ink_until(self, next: Self) -> (L, L) {
        let zero = self.distance.all(0.0);
        let (mut from, mut to) = (zero, zero.all(1.0));
        for side in 0..2 {
            let (here, there) = (self.clearance[side], next.clearance[side]);
            let edge = (here / (here - there)).clamped(0.0, 1.0);
            from = zero.if_below(here, from, edge.max(from));
            to = zero.if_below(there, to, zero.if_below(here, edge.min(to), zero));
        }
        let length = (to - from).max(zero) * (next.distance - self.distance).abs();
        (length, self.distance.lerp(next.distance, (from + to) * 0.5))
    }
}

/// Moves each place of `batch` to the middle of the ink of the line whose centre has `phase`, and
/// leaves the width of that ink with it.
#[inline(always)]
pub(super) fn across<S: Simd>(
    simd: S,
    family: &dyn Family,
    phase: f32,
    pitch: f32,
    batch: &mut Batch,
) {
    let load = {
        #[inline(always)]
        |values| f32x16::load_array(simd, values)
    };
    family.batch(batch);
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    let gradient = [load(batch.gradient[0]), load(batch.gradient[1])];
    let near = [load(batch.at[0]), load(batch.at[1])];
    let starts_bare = !load(batch.width).simd_gt(zero).any_true();
    let apart = one / Lanes::sqrt(gradient[0] * gradient[0] + gradient[1] * gradient[1]);
    // Where there is no gradient, or it is not a number, the section has no length and finds no ink.
    let spacing = apart.if_below(
        zero.all(f32::INFINITY),
        Lanes::min(apart, zero.all(WIDEST_SPACING * pitch)),
        zero,
    );
    let normal = [
        zero.if_below(spacing, gradient[0] * apart, zero),
        zero.if_below(spacing, gradient[1] * apart, zero),
    ];
    // One step of Newton's method, from the contour's chord onto the line.
    let shift = ((zero.all(phase) - load(batch.phase)) * spacing).clamped(-pitch, pitch);
    let centre = [near[0] + normal[0] * shift, near[1] + normal[1] * shift];
    let along = {
        #[inline(always)]
        |distance: f32x16<S>| {
            [
                (centre[0] + normal[0] * distance).to_array(),
                (centre[1] + normal[1] * distance).to_array(),
            ]
        }
    };
    let mut probe = {
        #[inline(always)]
        |distance: f32x16<S>| {
            batch.at = along(distance);
            family.batch(batch);
            let offset = load(batch.phase) - phase;
            let half = load(batch.width).clamped(0.0, 1.0) * 0.5;
            Probe { distance, clearance: [half + offset, half - offset] }
        }
    };

    // Most of a crosshatch is bare, and the ends of the search say so sooner than all of it.
    let reach = spacing * (f32::from(SEARCH) / PROBES);
    let mut is_bare = {
        #[inline(always)]
        |distance| {
            let Probe { clearance: [before, after], .. } = probe(distance);
            !(before + after).simd_gt(zero).any_true()
        }
    };
    if starts_bare && is_bare(reach) && is_bare(-reach) {
        (batch.at, batch.width) = (along(zero), zero.to_array());
        return;
    }
    let middle = probe(zero);
    let mut width = zero;
    let mut moment = zero;
    for sense in [-1.0 / PROBES, 1.0 / PROBES] {
        let mut last = middle;
        let mut is_going = one;
        for count in 1..=FARTHEST {
            let next = probe(spacing * (f32::from(count) * sense));
            let (length, distance) = last.ink_until(next);
            width += length * is_going;
            moment += length * is_going * distance;
            let is_searching = if count < SEARCH { one - middle.is_inked() } else { zero };
            (last, is_going) = (next, is_going * Lanes::max(next.is_inked(), is_searching));
            if !is_going.simd_gt(zero).any_true() {
                break;
            }
        }
    }
    (batch.at, batch.width) = (along(zero.if_below(width, moment / width, zero)), width.to_array());
}
