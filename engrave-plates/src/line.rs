//! One line of a plate, and its exact cutting against shapes.
//!
//! A line carries tone, not width, until it is printed: so a shadow can still darken it, and light
//! ink can turn it round.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::maths::{mix, overlap, union};
use crate::shape::Shape;

/// The length of the point on a line that stops short of another part, in plate units.
const POINT: f32 = 1.2;
/// Pieces shorter than this, in plate units, would print as dirt.
const SHORTEST: f32 = 0.3;
/// How far tone may stray from a straight ramp between the samples that are kept.
const TONE_TOLERANCE: f32 = 0.035;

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

    pub(crate) fn toward(&self, other: &Self, t: f32) -> Self {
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
    pub(crate) bounds: Rect,
    pub(crate) kind: Kind,
    /// The burin lifts where the tone asks for less than this share of a hairline.
    pub(crate) lift: f32,
}

/// From one distance along a line to a greater one.
pub(crate) type Span = [f32; 2];

impl Line {
    /// Keeps only the samples that the line needs to stay within `tolerance` of them all.
    pub(crate) fn new(samples: &mut [Sample], tolerance: f32, kind: Kind, lift: f32) -> Self {
        for i in 1..samples.len() {
            samples[i].far = samples[i - 1].far + (samples[i].at - samples[i - 1].at).length();
        }
        let mut kept = Vec::new();
        kept.extend(samples.first());
        thin(samples, 1.0 / tolerance, kind, &mut kept);
        Self::of(kept, kind, lift)
    }

    fn of(samples: Vec<Sample>, kind: Kind, lift: f32) -> Self {
        let at = samples.first().map_or(Point::ZERO, |first| first.at);
        let mut bounds = Rect { min: at, max: at };
        for sample in &samples {
            bounds = union(bounds, Rect { min: sample.at, max: sample.at });
        }
        Self { samples, bounds, kind, lift }
    }

    fn span(&self) -> Span {
        [self.samples.first(), self.samples.last()].map(|end| end.map_or(0.0, |end| end.far))
    }

    fn sample(&self, far: f32) -> Sample {
        for pair in self.samples.windows(2) {
            if far < pair[1].far {
                return pair[0].toward(&pair[1], (far - pair[0].far) / (pair[1].far - pair[0].far));
            }
        }
        self.samples.last().copied().unwrap_or_default()
    }

    /// Adds the samples of a span, with one at each end.
    fn copy(&self, [from, to]: Span, out: &mut Vec<Sample>) {
        out.push(self.sample(from));
        for sample in &self.samples {
            if sample.far > from && sample.far < to {
                out.push(*sample);
            }
        }
        out.push(self.sample(to));
    }

    /// Adds the spans that lie inside `shape`, or else outside it, to those in `spans`, in order.
    ///
    /// Each stretch between crossings is tested at its middle, so a touch at a corner or along an
    /// edge cannot put the rest of the line on the wrong side.
    pub(crate) fn find(&self, shape: &Shape, inside: bool, cuts: &mut Vec<f32>, spans: &mut Vec<Span>) {
        cuts.clear();
        let mut from = shape.0.last().copied().unwrap_or_default();
        for &to in &shape.0 {
            let edge = to - from;
            if overlap(&union(Rect { min: from, max: from }, Rect { min: to, max: to }), &self.bounds) {
                let mut before = edge.cross(self.samples[0].at - from);
                for pair in self.samples.windows(2) {
                    let after = edge.cross(pair[1].at - from);
                    if (before < 0.0) != (after < 0.0) {
                        let t = before / (before - after);
                        let along = edge.dot(pair[0].at.toward(pair[1].at, t) - from);
                        if along >= -1e-3 && along <= edge.dot(edge) + 1e-3 {
                            let far = mix(pair[0].far, pair[1].far, t);
                            cuts.insert(cuts.iter().take_while(|&&cut| cut < far).count(), far);
                        }
                    }
                    before = after;
                }
            }
            from = to;
        }
        let [mut start, end] = self.span();
        cuts.push(end);
        for &cut in cuts.iter() {
            if cut > start && shape.contains(self.sample(0.5 * (start + cut)).at) == inside {
                spans.insert(spans.iter().take_while(|span| span[0] < start).count(), [start, cut]);
            }
            start = cut;
        }
    }

    /// Changes the tone within spans that do not overlap.
    pub(crate) fn tint(&mut self, spans: &[Span], tone: &dyn Fn(&Sample) -> f32) {
        let ([mut done, end], mut all) = (self.span(), Vec::new());
        for &span in spans {
            if span[0] > done {
                self.copy([done, span[0]], &mut all);
            }
            let first = all.len();
            self.copy(span, &mut all);
            for sample in &mut all[first..] {
                sample.tone = tone(sample);
            }
            done = span[1];
        }
        if end > done {
            self.copy([done, end], &mut all);
        }
        self.samples = all;
    }

    /// Passes on what is left without the `hidden` spans. With a `gap`, it stops that far short
    /// of them, in a point.
    pub(crate) fn without(&self, hidden: &[Span], gap: f32, keep: &mut dyn FnMut(Self)) {
        if hidden.is_empty() {
            return keep(self.clone());
        }
        let [start, end] = self.span();
        let mut from = start;
        for index in 0..hidden.len() + 1 {
            let [to, next] = hidden.get(index).map_or([end; 2], |span| [span[0] - gap, span[1] + gap]);
            if to - from > SHORTEST + gap {
                let point = if gap > 0.0 { POINT.lesser(0.4 * (to - from)) } else { 0.0 };
                let tip = |far| Sample { room: 0.0, ..self.sample(far) };
                let [head, tail] = [from > start, to < end].map(|is_cut| is_cut && gap > 0.0);
                let mut samples = Vec::new();
                if head {
                    samples.push(tip(from));
                }
                self.copy([if head { from + point } else { from }, if tail { to - point } else { to }], &mut samples);
                if tail {
                    samples.push(tip(to));
                }
                keep(Self::of(samples, self.kind, self.lift));
            }
            from = from.greater(next);
        }
    }
}

/// Douglas and Peucker's rule, over place, tone and room. It adds all that it keeps but the first.
fn thin(samples: &[Sample], strictness: f32, kind: Kind, kept: &mut Vec<Sample>) {
    let [first, between @ .., last] = samples else { return };
    let (chord, per_far) = (last.at - first.at, 1.0 / (last.far - first.far));
    // A chord that is much shorter than its line, as a ring's is, says nothing of direction.
    let is_direct = chord.length() * per_far > 0.7;
    let (normal, room_weight) = (chord.unit(), if kind == Kind::Drawn { 0.8 } else { 0.25 });
    let (mut worst, mut split) = (1.0, 0);
    for (i, sample) in between.iter().enumerate() {
        let (t, step) = ((sample.far - first.far) * per_far, sample.at - first.at);
        let aside = if is_direct { normal.cross(step).abs() } else { step.length() };
        let room = (sample.room - mix(first.room, last.room, t)).abs() * room_weight;
        let tone = (sample.tone - mix(first.tone, last.tone, t)).abs() * (1.0 / TONE_TOLERANCE);
        let error = (aside.greater(room) * strictness).greater(tone);
        if error > worst {
            (worst, split) = (error, i + 1);
        }
    }
    if split == 0 {
        return kept.push(*last);
    }
    thin(&samples[..split + 1], strictness, kind, kept);
    thin(&samples[split..], strictness, kind, kept);
}
