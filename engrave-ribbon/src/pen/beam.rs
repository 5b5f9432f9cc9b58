//! Passes for a laser, which can stop and start at no cost.

use alloc::vec::Vec;

use super::ROUND_ENDS;
use super::line::{Line, on_lane};
use crate::Point;
use crate::dash::Dasher;

/// Gives `add` each pass: dashes where a line is thinner than the spot, and passes side by side where it is wider.
pub(super) fn burn(lines: &[Line], spot: f32, add: &mut dyn FnMut(&[Point])) {
    let mut dasher = Dasher::new(spot, ROUND_ENDS * spot * spot);
    for Line { samples } in lines {
        let mut counts: Vec<usize> = Vec::with_capacity(samples.len());
        for sample in samples {
            let is_on = dasher.step(sample.length, sample.width);
            // A dash begins where its step does.
            if let (true, Some(last @ 0)) = (is_on, counts.last_mut()) {
                *last = 1;
            }
            counts.push(if is_on { sample.passes(spot) } else { 0 });
        }
        dasher.lift();
        for lane in 0..counts.iter().copied().max().unwrap_or(0) {
            let place = |index: usize| (counts[index] > lane).then(|| on_lane(samples, index, lane, spot));
            let places: Vec<_> = (0..samples.len()).map(place).collect();
            for run in places.split(Option::is_none).filter(|run| run.len() > 1) {
                add(&run.iter().flatten().copied().collect::<Vec<_>>());
            }
        }
    }
}
