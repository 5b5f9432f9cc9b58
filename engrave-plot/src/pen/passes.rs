//! Drawing one stretch of a line that swells, with as few lifts as pay.
//!
//! A pen that does not lift crosses each place an odd number of times, so passes come in pairs: out and back.
//! Where an even number would do for a long way, one pass is drawn by itself. This is the route inspection
//! problem, on a path.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_ribbon::Point;

use super::dropping::cheapest_states;
use super::line::{Sample, on_lane};

/// A lift is worth so many nibs of drawing.
const LIFT: f32 = 120.0;
/// Two stretches that need a further pass are drawn as one if they are closer than this, in nibs.
const NEAR: f32 = 5.0;
/// A further pair of passes must add this much ink, in square nibs.
const LEAST_INK: f32 = 0.8;

struct Route<'a> {
    samples: &'a [Sample],
    nib: f32,
    /// Whether each sample has a pass by itself, along its right edge.
    is_even: Vec<bool>,
    places: Vec<Point>,
}

/// Gives `add` the passes of some samples.
pub(super) fn draw(samples: &[Sample], nib: f32, add: &mut dyn FnMut(&[Point])) {
    let mut route = Route { samples, nib, is_even: parities(samples, nib), places: Vec::new() };
    let singles = ranges(0..samples.len(), |index| route.is_even[index]);
    let on_right =
        |range: &Range<usize>| range.clone().rev().map(|index| on_lane(samples, index, 1, nib));

    let mut singles = singles.iter().filter(|range| range.len() > 1).peekable();
    if let Some(first) = singles.next_if(|range| range.start == 0) {
        route.places.extend(on_right(first));
    }
    route.sweep(0..samples.len(), 0);
    for single in singles {
        if single.end == samples.len() {
            route.places.extend(on_right(single));
        } else {
            add(&on_right(single).collect::<Vec<_>>());
        }
    }
    add(&route.places);
}

/// Whether each sample is to be crossed an even number of times, for the least drawing and lifting.
fn parities(samples: &[Sample], nib: f32) -> Vec<bool> {
    // A sample is crossed once more than it needs, if its count has the wrong parity.
    let waste = |sample: &Sample| {
        if sample.passes(nib).is_multiple_of(2) {
            [sample.length, 0.0]
        } else {
            [0.0, sample.length]
        }
    };
    let wastes: Vec<_> = samples.iter().map(waste).collect();
    let lift = LIFT * nib;
    let last = samples.len() - 1;
    // A single pass that reaches an end joins the others there, and needs no lift.
    let joined_at = |ends: &[usize]| {
        let mut costs = wastes.clone();
        let mut is_even = Vec::new();
        ends.iter().for_each(|&end| costs[end][1] -= 0.999 * lift);
        cheapest_states(&costs, 0.5 * lift, &mut is_even);
        let apart = ranges(0..samples.len(), |index| is_even[index])
            .into_iter()
            .filter(|run| run.start > 0 && run.end <= last);
        let wasted: f32 =
            wastes.iter().zip(&is_even).map(|(waste, &is_even)| waste[usize::from(is_even)]).sum();
        (wasted + lift * apart.count() as f32, is_even)
    };
    // One that reaches both saves only one lift, which the search for both cannot know.
    let plans = [&[0][..], &[last], &[0, last]].map(joined_at);
    plans.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// Gives `add` the passes of some samples for a laser: each lane by itself, and only where it is needed.
pub(super) fn burn(samples: &[Sample], spot: f32, add: &mut dyn FnMut(&[Point])) {
    for lane in 0..samples.iter().map(|sample| sample.passes(spot)).max().unwrap_or(0) {
        for range in ranges(0..samples.len(), |index| samples[index].passes(spot) > lane)
            .into_iter()
            .filter(|range| range.len() > 1)
        {
            add(&range.map(|index| on_lane(samples, index, lane, spot)).collect::<Vec<_>>());
        }
    }
}

impl Route<'_> {
    /// Goes forward along some samples as pass number `pass`, and makes a loop wherever they need more.
    fn sweep(&mut self, range: Range<usize>, pass: usize) {
        let mut next = range.start;
        for wide in self.wanting(range.clone(), pass + 1) {
            (next..=wide.start).for_each(|index| self.visit(index, pass));
            self.sweep(wide.clone(), pass + 2);
            wide.clone().rev().for_each(|index| self.visit(index, pass + 1));
            next = wide.start;
        }
        (next..range.end).for_each(|index| self.visit(index, pass));
    }

    fn visit(&mut self, index: usize, pass: usize) {
        let lane = pass + usize::from(pass > 0 && self.is_even[index]);
        self.places.push(on_lane(self.samples, index, lane, self.nib));
    }

    /// The stretches that are worth more passes than so many, besides a single one.
    fn wanting(&self, range: Range<usize>, drawn: usize) -> Vec<Range<usize>> {
        let Self { samples, nib, .. } = *self;
        let drawn = |index: usize| drawn + usize::from(self.is_even[index]);
        let mut stretches: Vec<Range<usize>> = Vec::new();
        for wide in ranges(range, |index| samples[index].passes(nib) > drawn(index)) {
            let gap = |last: &Range<usize>| {
                samples[last.end..wide.start].iter().map(|sample| sample.length).sum::<f32>()
            };
            match stretches.last_mut() {
                Some(last) if gap(last) < NEAR * nib => last.end = wide.end,
                _ => stretches.push(wide),
            }
        }
        let missing = |index: usize| {
            let covered = nib * (1.0 + super::OVERLAP * (drawn(index) - 1) as f32);
            (samples[index].width - covered).max(0.0) * samples[index].length
        };
        stretches.retain(|wide| {
            wide.len() > 1 && wide.clone().map(missing).sum::<f32>() > LEAST_INK * nib * nib
        });
        stretches
    }
}

/// The runs within a range for which `holds` is true.
fn ranges(range: Range<usize>, holds: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in range.filter(|&index| holds(index)) {
        match runs.last_mut() {
            Some(run) if run.end == index => run.end += 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}
