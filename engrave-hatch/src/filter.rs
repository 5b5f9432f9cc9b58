//! The exact filter: the share of a square pixel that lies on straight lines.
//!
//! Projected onto the direction of the phase, a square pixel is a trapezoid: the convolution of two
//! boxes, as wide as the phase changes across the pixel and down it. Coverage is the area of that
//! trapezoid which lies between the edges of a line.

use engrave_core::simd::{Lanes, ROUNDER, dispatch};
use engrave_ribbon::Point;
use fearless_simd::{f32x4, i16x8, prelude::*};

use crate::fixed::{CHUNKS, EIGHT, load, low_bits, store, times, unrolled};
use crate::{Block, Span};

/// Rows that share one measurement of the phase's gradient.
pub(crate) const GROUP: usize = Span::GROUP;
/// Half a line, in a span's phase. With more than that to a pixel, pixels cannot show the lines,
/// only a moiré of them, and coverage fades to the mean ink by nine tenths of a line.
const UNRESOLVED: i16 = 16_383;
/// With this many lines to a pixel in a span's middle, its wrapped phase cannot be trusted.
const WRAPPED: f32 = 0.75;
/// A footprint whose sides slope by less than its width shifted right this far is a box, to
/// within one step of a byte.
const UPRIGHT: u32 = 5;
/// A pixel that is all ink, within the filter.
const FULL: i16 = 4096;

/// Filters a filled span into `ink`, laid over what is there if `over`. `slope` is the phase's
/// gradient in the span's middle, in lines to a pixel.
pub(crate) fn filter(span: &Span, slope: Point, ink: &mut Block, over: bool) {
    let least = if slope.x.abs() > WRAPPED || slope.y.abs() > WRAPPED { i16::MAX } else { 1 };
    dispatch!(span.level, simd => for group in span.rows().start / GROUP..span.rows().end / GROUP {
        let (phase, width) = (&span.phase.as_chunks::<GROUP>().0[group], &span.width.as_chunks::<GROUP>().0[group]);
        let ink = &mut ink.as_chunks_mut::<GROUP>().0[group];
        for x in 0..CHUNKS {
            // The last chunk has no column after it, so its differences are with the column before.
            let from = &phase[1][x * EIGHT - usize::from(x == CHUNKS - 1)..][..=EIGHT];
            let across = (i16x8::from_slice(simd, &from[1..]) - i16x8::from_slice(simd, &from[..EIGHT])).saturating_abs();
            let down = (load(simd, &phase[2], x) - load(simd, &phase[1], x)).saturating_abs();
            let pixel = Footprint::new(across.max(down).max(least), across.min(down));
            // Most of a picture in rows needs none of the cases below.
            if !over && pixel.sides.is_none() && pixel.fade.is_none() {
                let pixel = Footprint { sides: None, fade: None, ..pixel };
                unrolled!(row in [0, 1, 2, 3] {
                    store(pixel.coverage(load(simd, &phase[row], x), load(simd, &width[row], x)), &mut ink[row], x);
                });
                continue;
            }
            for row in 0..GROUP {
                let mut covered = pixel.coverage(load(simd, &phase[row], x), load(simd, &width[row], x));
                if over {
                    covered += times(load(simd, &ink[row], x), covered ^ i16::MAX);
                }
                store(covered, &mut ink[row], x);
            }
        }
    });
}

/// A multiplier that may be far over or under 1.
struct Gain<S: Simd> {
    whole: i16x8<S>,
    fraction: i16x8<S>,
}

impl<S: Simd> Gain<S> {
    #[inline(always)]
    fn new(numerator: i16, denominator: i16x8<S>) -> Self {
        let (low, high) = denominator.widen();
        let top = f32x4::splat(low.simd, f32::from(numerator));
        let (low, high): (f32x4<S>, f32x4<S>) = (low.to_float(), high.to_float());
        let (low, high) = (top / low, top / high);
        // The whole part is the nearest, so the fraction has a sign.
        let rest = [
            (low - low.nearest()) * 32_768.0 + ROUNDER,
            (high - high.nearest()) * 32_768.0 + ROUNDER,
        ];
        Self { whole: low_bits([low + ROUNDER, high + ROUNDER]), fraction: low_bits(rest) }
    }

    #[inline(always)]
    fn of(&self, value: i16x8<S>) -> i16x8<S> {
        value * self.whole + times(value, self.fraction)
    }
}

/// The trapezoid. Its lengths are in 65,536ths of a line.
struct Footprint<S: Simd> {
    /// Half of its base.
    reach: i16x8<S>,
    /// From a length under it to coverage.
    height: Gain<S>,
    /// Half of its top, and a half over the run of a side; unless it is a box in every lane.
    sides: Option<(i16x8<S>, Gain<S>)>,
    /// How far to fade to the mean ink, unless that is not at all in every lane.
    fade: Option<i16x8<S>>,
}

impl<S: Simd> Footprint<S> {
    #[inline(always)]
    fn new(lines: i16x8<S>, short: i16x8<S>) -> Self {
        let long = lines.min(UNRESOLVED);
        let zero = i16x8::splat(lines.simd, 0);
        let slopes = short.simd_gt(long >> UPRIGHT);
        let short = slopes.select(short.min(long), zero);
        let sides = if slopes.any_true() {
            Some((long - short, Gain::new(8192, short.max(1))))
        } else {
            None
        };
        let past = lines - long;
        let fade = if past.simd_gt(zero).any_true() {
            Some(past.saturating_add(past).saturating_add(past >> 1))
        } else {
            None
        };
        Self { reach: long + short, height: Gain::new(FULL / 2, long), sides, fade }
    }

    #[inline(always)]
    fn coverage(&self, phase: i16x8<S>, width: i16x8<S>) -> i16x8<S> {
        // Doubled, the phase wraps at every line; these are then the offsets of the nearest edges.
        let phase = phase + phase;
        let (entered, left) = (phase + width, phase - width);
        let whole = entered
            .simd_lt(left)
            .select(i16x8::splat(phase.simd, FULL), i16x8::splat(phase.simd, 0));
        let part = self.height.of(self.under(entered) - self.under(left));
        let covered = (whole + part).max(0).min(FULL - 1) << 3;
        match self.fade {
            Some(fade) => covered + times(width - covered, fade),
            None => covered,
        }
    }

    /// The trapezoid's area from its middle to an edge, over its height.
    #[inline(always)]
    fn under(&self, edge: i16x8<S>) -> i16x8<S> {
        let edge = edge.max(-self.reach).min(self.reach);
        let Some((flat, curve)) = &self.sides else { return edge };
        let past = edge - edge.max(-*flat).min(*flat);
        edge - times(past, curve.of(past.abs()))
    }
}
