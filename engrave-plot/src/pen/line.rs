//! A line as the pen plans it: in short steps, and whole where it had been broken into flicks.

use alloc::vec::Vec;

use engrave_ribbon::{Point, Rect, StrokePoint, Vertex};

use super::OVERLAP;

/// The most steps that one segment is cut into, however fine the nib.
const MOST_STEPS: f32 = 65_536.0;
/// The fewest samples in a pitch.
const STEPS_PER_PITCH: f32 = 3.0;
/// A pass is drawn only where it adds this much, in nibs.
const WORTHWHILE: f32 = 0.15;
/// The longest gap between two flicks of one line, in pitches.
const LONGEST_GAP: f32 = 5.0;
/// The cosine of the sharpest turn from a flick into the gap that follows it.
const STRAIGHT: f32 = 0.9;

/// The rounds of smoothing that steady a line.
const STEADYING: usize = 12;

/// A place along a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub(super) at: Point,
    /// The width that the line asks for.
    pub(super) width: f32,
    /// The length of line that it stands for: half the way to each neighbour.
    pub(super) length: f32,
    pub(super) is_drawn: bool,
}

impl Sample {
    /// How many passes its width takes.
    pub(super) fn passes(&self, nib: f32) -> usize {
        match self.width / nib - 1.0 {
            spare if spare > WORTHWHILE => 2 + ((spare - (1.0 - OVERLAP)) / OVERLAP) as usize,
            _ => 1,
        }
    }
}

/// The place on a lane beside one of some samples. Lanes 0 and 1 follow the edges, and the others fill in
/// from the left.
pub(super) fn on_lane(samples: &[Sample], index: usize, lane: usize, nib: f32) -> Point {
    let sample = samples[index];
    let spare = if sample.passes(nib) > 1 { sample.width - nib } else { 0.0 };
    let from_left = match lane {
        0 => 0.0,
        1 => spare,
        _ => (lane - 1) as f32 * (OVERLAP * nib).min(spare / lane as f32),
    };
    let ahead =
        samples[(index + 1).min(samples.len() - 1)].at - samples[index.saturating_sub(1)].at;
    sample.at + ahead.unit().left() * (0.5 * spare - from_left)
}

/// Two samples or more.
#[derive(Debug, Default)]
pub(super) struct SampledLine {
    pub(super) samples: Vec<Sample>,
}

impl SampledLine {
    /// The stretches of a stroke that are finite and within `bounds`, in steps that suit the pitch.
    pub(super) fn sample(points: &[StrokePoint], pitch: f32, bounds: Rect) -> Vec<Self> {
        let mut lines = alloc::vec![Self::default()];
        for pair in points.windows(2) {
            let piece = clip(pair[0], pair[1], bounds);
            let is_apart = |line: &Self| {
                line.samples
                    .last()
                    .is_some_and(|last| piece.is_none_or(|[from, _]| from.at != last.at))
            };
            if lines.last().is_some_and(is_apart) {
                lines.push(Self::default());
            }
            if let Some(([from, to], line)) = piece.zip(lines.last_mut()) {
                if line.samples.is_empty() {
                    line.push(from);
                }
                line.run(from, to, pitch);
            }
        }
        lines.retain(|line| line.samples.len() > 1);
        lines
    }

    fn push(&mut self, StrokePoint { at, width }: StrokePoint) {
        let mut length = 0.0;
        if let Some(last) = self.samples.last_mut() {
            length = 0.5 * (at - last.at).length();
            last.length += length;
        }
        self.samples.push(Sample { at, width: width.max(0.0), length, is_drawn: true });
    }

    /// Goes on from its last sample, which is at `from`.
    fn run(&mut self, from: StrokePoint, to: StrokePoint, pitch: f32) {
        let count =
            ((to.at - from.at).length() * STEPS_PER_PITCH / pitch).min(MOST_STEPS) as u32 + 1;
        (1..count).for_each(|i| self.push(from.blend(to, i as f32 / count as f32)));
        if to.at != from.at {
            self.push(to);
        }
    }

    /// Whether `next` is the next flick of the same line: both taper to the gap, and point across it.
    fn leads_to(&self, next: &Self, nib: f32, pitch: f32) -> bool {
        let ([.., before, last], [first, after, ..]) = (&self.samples[..], &next.samples[..])
        else {
            return false;
        };
        let gap = first.at - last.at;
        let is_ahead = |way: Point| gap.length() < nib || way.unit().dot(gap.unit()) > STRAIGHT;
        last.width.max(first.width) < 0.1 * nib
            && gap.length() < LONGEST_GAP * pitch
            && is_ahead(last.at - before.at)
            && is_ahead(after.at - first.at)
    }

    /// Adds it to some lines: to the last of them, if it is that line's next flick.
    pub(super) fn add_to(self, lines: &mut Vec<Self>, nib: f32, pitch: f32) {
        match lines.last_mut() {
            Some(last) if last.leads_to(&self, nib, pitch) => last.join(self, pitch),
            _ => lines.push(self),
        }
    }

    /// Adds `next`, after a stretch of no width.
    fn join(&mut self, next: Self, pitch: f32) {
        let bare = |sample: &Sample| StrokePoint { at: sample.at, width: 0.0 };
        self.run(bare(&self.samples[self.samples.len() - 1]), bare(&next.samples[0]), pitch);
        next.samples[1..]
            .iter()
            .for_each(|sample| self.push(StrokePoint { at: sample.at, width: sample.width }));
    }

    /// Smooths out the small swerves of its thin stretches. A hairline leans toward the darker side, which a
    /// full nib would show as a tremor.
    pub(super) fn steady(&mut self, nib: f32) {
        let before = self.places();
        for _ in 0..STEADYING {
            let mut last = before[0];
            for (index, &own) in before.iter().enumerate().take(before.len() - 1).skip(1) {
                let Sample { at, width, .. } = self.samples[index];
                let next = self.samples[index + 1].at;
                let aside = (next - last).unit().left();
                let shift = at - own + aside * (0.5 * aside.dot(last - at));
                let most = (nib - 0.7 * width).clamp(0.0, 0.6 * nib);
                last = at;
                self.samples[index].at = own + shift.unit() * shift.length().min(most);
            }
        }
    }

    /// The stretches that are drawn.
    pub(super) fn runs(&self) -> impl Iterator<Item = &[Sample]> {
        self.samples.split(|sample| !sample.is_drawn).filter(|run| run.len() > 1)
    }

    pub(super) fn places(&self) -> Vec<Point> {
        self.samples.iter().map(|sample| sample.at).collect()
    }
}

/// The part of a segment that is within `bounds`, by the method of Liang and Barsky.
fn clip(from: StrokePoint, to: StrokePoint, bounds: Rect) -> Option<[StrokePoint; 2]> {
    let step = to.at - from.at;
    let Rect { min, max } = bounds;
    if !(step.dot(step) + from.width + to.width).is_finite() {
        return None;
    }
    if bounds.contains(from.at) && bounds.contains(to.at) {
        return Some([from, to]);
    }
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for (start, step, low, high) in
        [(from.at.x, step.x, min.x, max.x), (from.at.y, step.y, min.y, max.y)]
    {
        let (a, b) = ((low - start) / step, (high - start) / step);
        (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
    }
    let at = |t: f32| if t == 1.0 { to } else { from.blend(to, t) };
    (enters < leaves).then(|| [at(enters), at(leaves)])
}
