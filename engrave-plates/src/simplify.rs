//! Dropping the samples that a line does not need, by the swinging-door algorithm.
//!
//! It takes one pass. Unlike the simplifier for outlines in `engrave-ribbon`, it keeps the tone
//! and the spacing within their tolerances, as well as the place.

use alloc::vec::Vec;

use crate::line_point::{LineKind, LinePoint};

/// How far tone may stray from a straight ramp between the samples that are kept, for each plate
/// unit that the line may stray sideways.
const TONE_TOLERANCE: f32 = 0.4;

/// The rates of change at which a chord from the last sample kept passes close to all those since.
#[derive(Clone, Copy)]
struct SlopeRange {
    least: f32,
    most: f32,
}

impl SlopeRange {
    const ANY: Self = Self { least: f32::MIN, most: f32::MAX };

    /// Narrows it to within `slack` of a rate, and returns whether that rate was within it.
    #[inline(always)]
    fn narrow(&mut self, rate: f32, slack: f32) -> bool {
        let is_within = (rate >= self.least) & (rate <= self.most);
        *self = Self { least: self.least.max(rate - slack), most: self.most.min(rate + slack) };
        is_within
    }
}

/// Measures the samples' distances, and keeps those that place, tone and room need, in one pass.
pub(crate) fn simplify(
    samples: &mut [LinePoint],
    tolerance: f32,
    kind: LineKind,
) -> Vec<LinePoint> {
    let mut kept = Vec::with_capacity(2 + samples.len() / 4);
    let [first, rest @ ..] = samples else { return kept };
    let mut anchor = *first;
    let mut before = *first;
    let [mut x, mut y, mut tone, mut room] = [SlopeRange::ANY; 4];
    let room_tolerance = if kind == LineKind::Drawn { 1.0 } else { 4.0 };
    kept.push(anchor);
    for sample in rest {
        sample.distance = before.distance + (sample.at - before.at).length();
        loop {
            let per_distance = 1.0 / (sample.distance - anchor.distance).max(1e-4);
            let rate = (sample.at - anchor.at) * per_distance;
            let slack = tolerance * per_distance;
            let fits = x.narrow(rate.x, slack)
                & y.narrow(rate.y, slack)
                & tone.narrow((sample.tone - anchor.tone) * per_distance, TONE_TOLERANCE * slack)
                & room.narrow((sample.room - anchor.room) * per_distance, room_tolerance * slack);
            if fits || anchor.distance >= before.distance || before.distance.is_nan() {
                break;
            }
            anchor = before;
            [x, y, tone, room] = [SlopeRange::ANY; 4];
            kept.push(anchor);
        }
        before = *sample;
    }
    kept.push(before);
    kept
}
