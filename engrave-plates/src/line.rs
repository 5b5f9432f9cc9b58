//! One line of a plate, and its exact cutting against shapes.
//!
//! A line carries tone, not width, until it is printed: so a shadow can still darken it, and light
//! ink can turn it round.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::mask::Bounds;
use crate::maths::mix;

/// The length of the point on a line that stops short of another part, in plate units.
const POINT: f32 = 1.2;
/// The length over which a line enters a shadow, in plate units.
const PENUMBRA: f32 = 0.5;
/// Pieces shorter than this, in plate units, would print as dirt.
const SHORTEST: f32 = 0.3;
/// How far tone may stray from a straight ramp between the samples that are kept, for each plate
/// unit that the line may stray from its course.
const TONE_TOLERANCE: f32 = 0.4;

/// A place on a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) at: Point,
    /// From 0, lit, to 1.
    pub(crate) tone: f32,
    /// The distance to the next line of the family, or a drawn line's own width. 0 is a tip.
    pub(crate) room: f32,
    /// The distance along the line.
    pub(crate) far: f32,
}

impl Sample {
    #[inline(always)]
    pub(crate) fn new(at: Point, tone: f32, room: f32) -> Self {
        Self { at, tone, room, far: 0.0 }
    }

    #[inline(always)]
    fn toward(&self, other: &Self, t: f32) -> Self {
        Self {
            at: self.at.toward(other.at, t),
            tone: mix(self.tone, other.tone, t),
            room: mix(self.room, other.room, t),
            far: mix(self.far, other.far, t),
        }
    }
}

/// How a line's width follows from its samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// It has a width of its own.
    Drawn,
    /// Its family carries all the tone.
    Alone,
    /// Its family is crossed by another in the deep shade.
    Under,
    /// It is of that other family.
    Across,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) samples: Vec<Sample>,
    pub(crate) bounds: Bounds,
    pub(crate) kind: Kind,
    /// The burin lifts where the tone asks for less than this share of a hairline.
    pub(crate) lift: f32,
}

/// From one distance along a line to a greater one.
pub(crate) type Span = [f32; 2];

impl Line {
    /// Keeps only the samples that the line needs to stay within `tolerance` of them all.
    pub(crate) fn new(samples: &mut [Sample], tolerance: f32, kind: Kind, lift: f32) -> Self {
        Self::of(thin(samples, tolerance, kind), kind, lift)
    }

    pub(crate) fn of(samples: Vec<Sample>, kind: Kind, lift: f32) -> Self {
        let mut bounds = Bounds::EMPTY;
        for sample in &samples {
            bounds = bounds.union(Bounds::at(sample.at));
        }
        Self { samples, bounds, kind, lift }
    }

    #[inline(always)]
    pub(crate) fn span(&self) -> Span {
        let [first, .., last] = &self.samples[..] else { return [0.0; 2] };
        [first.far, last.far]
    }

    /// The sample at a distance. The search begins at `step`, and leaves it where it ended.
    #[inline(always)]
    pub(crate) fn sample(&self, far: f32, step: &mut usize) -> Sample {
        while let Some([from, to, ..]) = self.samples.get(*step..) {
            if far < to.far {
                return from.toward(to, (far - from.far) / (to.far - from.far).greater(1e-9));
            }
            *step += 1;
        }
        self.samples.last().copied().unwrap_or_default()
    }

    /// Adds the samples of a span, with one at each end.
    fn copy(&self, [from, to]: Span, step: &mut usize, out: &mut Vec<Sample>) {
        let first = self.sample(from, step);
        let after = *step + 1;
        let last = self.sample(to, step);
        let between = self.samples.get(after..*step + 1).unwrap_or_default();
        out.reserve(between.len() + 3);
        out.push(first);
        out.extend_from_slice(between);
        if between.last().is_none_or(|sample| sample.far < to) {
            out.push(last);
        }
    }

    pub(crate) fn piece(&self, span: Span) -> Self {
        let mut samples = Vec::new();
        self.copy(span, &mut 0, &mut samples);
        Self::of(samples, self.kind, self.lift)
    }

    /// Changes the tone within spans that do not overlap.
    pub(crate) fn tint(&mut self, spans: &[Span], tone: &dyn Fn(&Sample) -> f32) {
        let ([start, end], mut all) = (self.span(), Vec::new());
        let (mut done, step) = (start, &mut 0);
        for &span in spans {
            if span[1] - span[0] <= 2.0 * PENUMBRA {
                continue;
            }
            if span[0] > done {
                self.copy([done, span[0]], step, &mut all);
            }
            let first = all.len();
            // A ribbon has one width at each place, so a step in tone needs some length.
            let [head, tail] = [span[0] > start, span[1] < end]
                .map(|is_edge| if is_edge { PENUMBRA } else { 0.0 });
            self.copy([span[0] + head, span[1] - tail], step, &mut all);
            for sample in &mut all[first..] {
                sample.tone = tone(sample);
            }
            done = span[1];
        }
        if end > done {
            self.copy([done, end], step, &mut all);
        }
        self.samples = all;
    }

    /// Passes on what is left without the `hidden` spans. With a `gap`, it stops that far short
    /// of them, in a point.
    pub(crate) fn without(self, hidden: &[Span], gap: f32, keep: &mut dyn FnMut(Self)) {
        if hidden.is_empty() {
            return keep(self);
        }
        let [start, end] = self.span();
        let (mut from, step) = (start, &mut 0);
        for index in 0..hidden.len() + 1 {
            let [to, next] =
                hidden.get(index).map_or([end; 2], |span| [span[0] - gap, span[1] + gap]);
            if to - from > SHORTEST + gap.abs() {
                let point = if gap > 0.0 { POINT.lesser(0.4 * (to - from)) } else { 0.0 };
                let tip = |far, step: &mut usize| Sample { room: 0.0, ..self.sample(far, step) };
                let (head, tail) = (from > start && gap > 0.0, to < end && gap > 0.0);
                let mut samples = Vec::new();
                if head {
                    samples.push(tip(from, step));
                }
                self.copy(
                    [if head { from + point } else { from }, if tail { to - point } else { to }],
                    step,
                    &mut samples,
                );
                if tail {
                    samples.push(tip(to, step));
                }
                keep(Self::of(samples, self.kind, self.lift));
            }
            from = from.greater(next);
        }
    }
}

/// The rates of change at which a chord from the last sample kept passes close to all those since.
#[derive(Clone, Copy)]
struct Door {
    least: f32,
    most: f32,
}

impl Door {
    const OPEN: Self = Self { least: f32::MIN, most: f32::MAX };

    /// Narrows it to within `slack` of a rate, and returns whether it let that rate through.
    #[inline(always)]
    fn pass(&mut self, rate: f32, slack: f32) -> bool {
        let is_open = (rate >= self.least) & (rate <= self.most);
        *self =
            Self { least: self.least.greater(rate - slack), most: self.most.lesser(rate + slack) };
        is_open
    }
}

/// Measures the samples' distances, and keeps those that place, tone and room need, in one pass.
fn thin(samples: &mut [Sample], tolerance: f32, kind: Kind) -> Vec<Sample> {
    let mut kept = Vec::with_capacity(2 + samples.len() / 4);
    let [first, rest @ ..] = samples else { return kept };
    let (mut anchor, mut before) = (*first, *first);
    let [mut x, mut y, mut tone, mut room] = [Door::OPEN; 4];
    let room_tolerance = if kind == Kind::Drawn { 1.0 } else { 4.0 };
    kept.push(anchor);
    for sample in rest {
        sample.far = before.far + (sample.at - before.at).length();
        loop {
            let per_far = 1.0 / (sample.far - anchor.far).greater(1e-4);
            let (rate, slack) = ((sample.at - anchor.at) * per_far, tolerance * per_far);
            let fits = x.pass(rate.x, slack)
                & y.pass(rate.y, slack)
                & tone.pass((sample.tone - anchor.tone) * per_far, TONE_TOLERANCE * slack)
                & room.pass((sample.room - anchor.room) * per_far, room_tolerance * slack);
            if fits || anchor.far >= before.far || before.far.is_nan() {
                break;
            }
            anchor = before;
            [x, y, tone, room] = [Door::OPEN; 4];
            kept.push(anchor);
        }
        before = *sample;
    }
    kept.push(before);
    kept
}
