//! Choosing the stretches of each line that a pen draws.
//!
//! This is halftoning by lines. It minimises the squared error of the blurred tone, plus a price for each lift.
//! One line at a time is chosen afresh, by Viterbi's algorithm, against the error that all the others leave.

use alloc::vec::Vec;

use engrave_ribbon::{Point, Rect};

use super::line::{Sample, SampledLine};
use crate::InkMap;

/// The sizes that the error is blurred to, in pitches, and the weight of each.
const SCALES: [(f32, f32); 3] = [(0.6, 1.0), (1.5, 1.7), (4.5, 3.5)];
/// The price of a lift, in square nibs.
const LIFT: f32 = 0.3;
/// How often each line is chosen. After the first round, a line sees those that come after it too.
const ROUNDS: usize = 3;

/// The ink that has been laid, less the ink that was asked for, at each of the scales.
struct Excess([InkMap; SCALES.len()]);

impl Excess {
    fn add(&mut self, at: Point, area: f32) {
        if area != 0.0 {
            self.0.iter_mut().for_each(|map| map.add(at, area));
        }
    }

    /// Half of what the squared error gains for each unit of ink that is laid at a place.
    fn at(&self, at: Point) -> f32 {
        self.0.iter().zip(SCALES).map(|(map, (_, weight))| weight * map.at(at)).sum()
    }
}

/// Steadies some lines, and sets whether each of their samples is drawn.
pub(super) fn choose(lines: &mut [SampledLine], nib: f32, pitch: f32) {
    lines.iter_mut().for_each(|line| line.steady(nib));
    let bounds = Rect::around(lines.iter().flat_map(|line| &line.samples).map(|sample| sample.at));
    let mut excess = Excess(SCALES.map(|(size, _)| InkMap::new(bounds, size * pitch)));
    let laid = |sample: &Sample| sample.width.max(nib) * sample.length;
    let mut costs = Vec::new();
    let mut choices = Vec::new();
    for round in 0..ROUNDS {
        for SampledLine { samples } in lines.iter_mut() {
            // With half of the line's ink laid, the slope of the error is its mean between none and all.
            for sample in samples.iter() {
                let before = match (round, sample.is_drawn) {
                    (0, _) => sample.width * sample.length,
                    (_, is_drawn) => f32::from(is_drawn) * laid(sample),
                };
                excess.add(sample.at, 0.5 * laid(sample) - before);
            }
            costs.clear();
            costs.extend(
                samples.iter().map(|sample| [0.0, 2.0 * laid(sample) * excess.at(sample.at)]),
            );
            cheapest_states(&costs, 0.5 * LIFT * nib * nib, &mut choices);
            for (sample, &is_drawn) in samples.iter_mut().zip(&choices) {
                sample.is_drawn = is_drawn;
                excess.add(sample.at, (f32::from(is_drawn) - 0.5) * laid(sample));
            }
        }
    }
}

/// Finds the cheapest row of states, off or on, given what each costs at each step and the price of a change.
/// It is off before the first step and after the last.
pub(super) fn cheapest_states(costs: &[[f32; 2]], change: f32, states: &mut Vec<bool>) {
    // How much dearer the best way that ends on is, than the best that ends off.
    let mut leads = Vec::with_capacity(costs.len());
    let mut lead = change;
    for [off, on] in costs {
        lead = lead.min(change).max(-change) + on - off;
        leads.push(lead);
    }
    states.clear();
    let mut is_on = false;
    for &lead in leads.iter().rev() {
        is_on = lead < if is_on { change } else { -change };
        states.push(is_on);
    }
    states.reverse();
}
