//! Sharing the paper out among the lines.
//!
//! Each line has the paper up to halfway to the next on either side. Near an end it is only partly
//! present, and its neighbours look through it to the line beyond. Each share is then the mean over a line's
//! being there or not, so the shares still tile the paper, and no width jumps.

use alloc::{vec, vec::Vec};

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;

use super::grow::{End, Growth, Line, Node, STEP};
use super::{StreamPoint, Streamlines};

/// How far to the side the next line is looked for, in pitches.
const PROBES: [f32; 4] = [0.55, 1.05, 1.55, 2.05];

/// The gap, in pitches, where there is paper but no line within that reach.
const WIDEST_GAP: f32 = 2.2;

/// A node that is less than this far to the side, in pitches, belongs to the same stretch of line.
const NARROWEST_GAP: f32 = 0.25;

/// How many partly present lines are looked through.
const DEPTH: usize = 3;

/// A line that has tapered to less than this comes to a point, whatever its neighbours do.
const FAINTEST: f32 = 0.25;

/// Lines whose directions have a cosine under this cross rather than run side by side.
const PARALLEL: f32 = 0.7;

/// How often the gaps are averaged along a line.
const SMOOTHING_PASSES: usize = 3;

/// The next line to one side of a node.
#[derive(Clone, Copy)]
struct Neighbour {
    gap: f32,
    /// Twice the number of its nearest node, and 1 more if its far side is its right. `u32::MAX` for none.
    far_side: u32,
}

impl Neighbour {
    /// The number of its nearest node; or a number past them all, if there is no line.
    fn node(self) -> usize {
        self.far_side as usize / 2
    }
}

/// Moves each node to the middle of its share of the paper, and gives it that width.
pub(super) fn share(growth: &Growth<'_>) -> Streamlines {
    let neighbours: Vec<_> = growth
        .nodes
        .iter()
        .map(|node| [1.0, -1.0].map(|side| neighbour(growth, node, side)))
        .collect();
    let presence = presence(growth, &neighbours);
    let sides = neighbours.as_flattened();
    // The mean distance to the first line that is there.
    let gap_beyond = |mut next: Neighbour| {
        let mut gap = next.gap;
        let mut absence = 1.0;
        for _ in 0..DEPTH {
            let Some(&present) = presence.get(next.node()).filter(|&&present| present < 1.0) else {
                break;
            };
            (next, absence) = (sides[next.far_side as usize], absence * (1.0 - present));
            gap += absence * next.gap;
        }
        gap
    };
    let mut lines = Streamlines::with_capacity(growth.nodes.len());
    let mut gaps = Vec::new();
    for line in &growth.lines {
        gaps.clear();
        gaps.extend(line.nodes().map(|number| neighbours[number].map(gap_beyond)));
        let closed = line.ends[0] == End::Ring;
        (0..SMOOTHING_PASSES).for_each(|_| smooth(&mut gaps, closed));
        let points = line.nodes().zip(&gaps).map(|(number, [left, right])| {
            let Node { at, heading, .. } = growth.nodes[number];
            let present = presence[number];
            let shift = 0.25 * (left - right) * (2.0 - present);
            StreamPoint { at: at + heading.left() * shift, paper: 0.5 * (left + right) * present }
        });
        lines.push(points, closed);
    }
    lines
}

/// For each node, its taper over that of the fuller of its neighbours. Where many lines end together there
/// is none to take their paper, so they keep it.
fn presence(growth: &Growth<'_>, neighbours: &[[Neighbour; 2]]) -> Vec<f32> {
    let tapers = tapers(growth);
    let relative = |(&own, sides): (&f32, &[Neighbour; 2])| {
        let beside = sides.iter().filter_map(|side| tapers.get(side.node()));
        if own < 1.0 {
            own / beside.fold(own.max(FAINTEST), |fullest, &other| fullest.max(other))
        } else {
            own
        }
    };
    tapers.iter().zip(neighbours).map(relative).collect()
}

/// For each node, 0 at an end that lies among other lines, rising to 1 along the taper.
fn tapers(growth: &Growth<'_>) -> Vec<f32> {
    let mut tapers = vec![1.0; growth.nodes.len()];
    for line @ Line { ends, .. } in &growth.lines {
        let last = line.len() - 1;
        let steps = (growth.rules.taper / STEP).min(0.5 * last as f32);
        for (index, number) in line.nodes().enumerate() {
            for (end, from_end) in ends.iter().zip([index, last - index]) {
                if *end == End::Inside && (from_end as f32) < steps {
                    let share = from_end as f32 / steps;
                    tapers[number] *= share.lerp(smoothstep(0.0, 1.0, share), 0.5);
                }
            }
        }
    }
    tapers
}

/// Looks to a node's left (1) or right (−1).
#[inline]
fn neighbour(growth: &Growth<'_>, node: &Node, side: f32) -> Neighbour {
    let normal = node.heading.left() * side;
    let across_to = |number: usize| {
        let other = &growth.nodes[number];
        let offset = other.at - node.at;
        let cosine = normal.cross(other.heading);
        // Round a tight bend, the nodes of its own line lie to the side too, but farther ahead or behind.
        (offset.dot(normal)
            > Lanes::max(NARROWEST_GAP * node.pitch, 0.6 * offset.dot(node.heading).abs())
            && !growth.barriers.separate(node.at, other.at))
        .then(|| {
            let gap = if cosine.abs() > PARALLEL {
                offset.cross(other.heading) / cosine
            } else {
                offset.dot(normal)
            };
            Neighbour {
                gap: gap.clamped(NARROWEST_GAP * node.pitch, WIDEST_GAP * node.pitch),
                far_side: 2 * number as u32 + u32::from(cosine < 0.0),
            }
        })
    };
    for probe in PROBES {
        let found =
            growth.map.around(node.at + normal * (probe * node.pitch)).filter_map(across_to);
        if let Some(nearest) = found.reduce(|a, b| if b.gap < a.gap { b } else { a }) {
            return nearest;
        }
    }
    // Along the mask's edge or an occlusion, a line keeps its usual width.
    let gap =
        if growth.can_reach(node.at, node.at + normal * node.pitch) { WIDEST_GAP } else { 1.0 };
    Neighbour { gap: gap * node.pitch, far_side: u32::MAX }
}

/// One pass of the binomial filter 1, 2, 1, which keeps the sum.
fn smooth(gaps: &mut [[f32; 2]], closed: bool) {
    let (first, last) = (gaps[0], gaps[gaps.len() - 1]);
    let (mut before, past_end) = if closed { (last, first) } else { (first, last) };
    for index in 0..gaps.len() {
        let here = gaps[index];
        let after = *gaps.get(index + 1).unwrap_or(&past_end);
        gaps[index] = [0, 1].map(|side| 0.25 * (before[side] + after[side]) + 0.5 * here[side]);
        before = here;
    }
}
