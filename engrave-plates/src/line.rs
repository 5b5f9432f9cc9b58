//! One line of a plate: taking pieces out of it, and changing the tone of others.

use alloc::vec::Vec;

use engrave_ribbon::{Interval, Rect};

use crate::line_point::{LineKind, LinePoint};
use crate::simplify::simplify;

/// The length of the point on a line that stops short of another part, in plate units.
const TIP_LENGTH: f32 = 1.2;
/// The length over which a line enters a shadow, in plate units.
const PENUMBRA: f32 = 0.5;
/// Pieces shorter than this, in plate units, would print as dirt.
const SHORTEST: f32 = 0.3;
#[derive(Clone, Debug)]
pub(crate) struct ToneLine {
    pub(crate) samples: Vec<LinePoint>,
    pub(crate) bounds: Rect,
    pub(crate) kind: LineKind,
    /// The line breaks where the tone asks for less than this share of a hairline.
    pub(crate) lift: f32,
}

impl ToneLine {
    /// Keeps only the samples that the line needs to stay within `tolerance` of them all.
    pub(crate) fn new(
        samples: &mut [LinePoint],
        tolerance: f32,
        kind: LineKind,
        lift: f32,
    ) -> Self {
        Self::of(simplify(samples, tolerance, kind), kind, lift)
    }

    pub(crate) fn of(samples: Vec<LinePoint>, kind: LineKind, lift: f32) -> Self {
        let bounds = Rect::around(samples.iter().map(|sample| sample.at));
        Self { samples, bounds, kind, lift }
    }

    #[inline(always)]
    pub(crate) fn whole(&self) -> Interval {
        match &self.samples[..] {
            [first, .., last] => Interval { start: first.distance, end: last.distance },
            _ => Interval { start: 0.0, end: 0.0 },
        }
    }

    /// The sample at a distance. The search begins at `step`, and leaves it where it ended.
    #[inline(always)]
    pub(crate) fn sample(&self, distance: f32, step: &mut usize) -> LinePoint {
        while let Some([from, to, ..]) = self.samples.get(*step..) {
            if distance < to.distance {
                let share = (distance - from.distance) / (to.distance - from.distance).max(1e-9);
                return from.lerp(to, share);
            }
            *step += 1;
        }
        self.samples.last().copied().unwrap_or_default()
    }

    /// Adds the samples between two distances, with one at each end.
    fn copy(&self, [from, to]: [f32; 2], step: &mut usize, out: &mut Vec<LinePoint>) {
        let first = self.sample(from, step);
        let after = *step + 1;
        let last = self.sample(to, step);
        let between = self.samples.get(after..*step + 1).unwrap_or_default();
        out.reserve(between.len() + 3);
        out.push(first);
        out.extend_from_slice(between);
        if between.last().is_none_or(|sample| sample.distance < to) {
            out.push(last);
        }
    }

    pub(crate) fn piece(&self, Interval { start, end }: Interval) -> Self {
        let mut samples = Vec::new();
        self.copy([start, end], &mut 0, &mut samples);
        Self::of(samples, self.kind, self.lift)
    }

    /// Changes the tone within intervals that do not overlap.
    pub(crate) fn tint(&mut self, intervals: &[Interval], tone: &dyn Fn(&LinePoint) -> f32) {
        let Interval { start, end } = self.whole();
        let mut all = Vec::new();
        let mut done = start;
        let step = &mut 0;
        for piece in intervals {
            if piece.end - piece.start <= 2.0 * PENUMBRA {
                continue;
            }
            if piece.start > done {
                self.copy([done, piece.start], step, &mut all);
            }
            let first = all.len();
            // A ribbon has one width at each place, so a step in tone needs some length.
            let [head, tail] = [piece.start > start, piece.end < end]
                .map(|is_edge| if is_edge { PENUMBRA } else { 0.0 });
            self.copy([piece.start + head, piece.end - tail], step, &mut all);
            for sample in &mut all[first..] {
                sample.tone = tone(sample);
            }
            done = piece.end;
        }
        if end > done {
            self.copy([done, end], step, &mut all);
        }
        self.samples = all;
    }

    /// Passes on what is left without the `hidden` intervals. With a `gap`, it stops that far short
    /// of them, in a point.
    pub(crate) fn without(self, hidden: &[Interval], gap: f32, keep: &mut dyn FnMut(Self)) {
        if hidden.is_empty() {
            return keep(self);
        }
        let Interval { start, end } = self.whole();
        let mut from = start;
        let step = &mut 0;
        for index in 0..hidden.len() + 1 {
            let [to, next] =
                hidden.get(index).map_or([end; 2], |piece| [piece.start - gap, piece.end + gap]);
            if to - from > SHORTEST + gap.abs() {
                let point = if gap > 0.0 { TIP_LENGTH.min(0.4 * (to - from)) } else { 0.0 };
                let tip = |distance, step: &mut usize| LinePoint {
                    room: 0.0,
                    ..self.sample(distance, step)
                };
                let (head, tail) = (from > start && gap > 0.0, to < end && gap > 0.0);
                let mut samples = Vec::new();
                if head {
                    samples.push(tip(from, step));
                }
                let first = if head { from + point } else { from };
                let last = if tail { to - point } else { to };
                self.copy([first, last], step, &mut samples);
                if tail {
                    samples.push(tip(to, step));
                }
                keep(Self::of(samples, self.kind, self.lift));
            }
            from = from.max(next);
        }
    }
}
