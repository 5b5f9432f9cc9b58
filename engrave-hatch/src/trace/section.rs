//! A cut across one line, to find its two edges.

use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, StrokePoint};

use crate::Family;

/// Samples across a line to each spacing.
const PROBES: f32 = 6.0;
/// Where a line has no ink at its centre, this many probes to each side look for a sliver of it.
const SEARCH: u8 = 2;
/// The probes to each side that reach past the middle of the gap.
const FARTHEST: u8 = 4;
/// Where the phase is level, as at a summit, no spacing counts as more than this many pitches.
const WIDEST_SPACING: f32 = 4.0;

/// The family at some distance along the cut. There is ink where both clearances are positive.
#[derive(Clone, Copy)]
struct Probe {
    distance: f32,
    /// How far inside the line's two edges it is, in phase.
    clearance: [f32; 2],
}

impl Probe {
    fn is_inked(self) -> bool {
        self.clearance[0] > 0.0 && self.clearance[1] > 0.0
    }

    /// The length of ink from here to `next`, and the distance of its middle, taking the phase
    /// and the width to change evenly between them.
    #[inline]
    fn ink_until(self, next: Self) -> (f32, f32) {
        let (mut from, mut to) = (0.0, 1.0);
        for (here, there) in self.clearance.into_iter().zip(next.clearance) {
            match (here > 0.0, there > 0.0) {
                (true, true) => {}
                (true, false) => to = (here / (here - there)).lesser(to),
                (false, true) => from = (here / (here - there)).greater(from),
                (false, false) => return (0.0, 0.0),
            }
        }
        let length = (to - from).greater(0.0) * (next.distance - self.distance).abs();
        (length, self.distance.toward(next.distance, 0.5 * (from + to)))
    }
}

/// The middle and the width of the ink of the line whose centre has `phase`, close to `near`.
#[inline]
pub(super) fn across(family: &impl Family, phase: f32, near: Point, pitch: f32) -> StrokePoint {
    let here = family.sample(near);
    let density = here.gradient.length();
    if !density.is_normal() {
        return StrokePoint { at: near, width: 0.0 };
    }
    let normal = here.gradient * (1.0 / density);
    let spacing = (1.0 / density).lesser(WIDEST_SPACING * pitch);
    // One step of Newton's method, from the lattice's chord onto the line.
    let centre = near + normal * ((phase - here.phase) * spacing).within(-pitch, pitch);
    let probe = |distance: f32| {
        let sample = family.sample(centre + normal * distance);
        let (offset, half) = (sample.phase - phase, 0.5 * sample.width.within(0.0, 1.0));
        Probe { distance, clearance: [half + offset, half - offset] }
    };

    let middle = probe(0.0);
    let (mut width, mut moment) = (0.0, 0.0);
    for step in [-spacing / PROBES, spacing / PROBES] {
        let mut last = middle;
        for count in 1..=FARTHEST {
            let next = probe(f32::from(count) * step);
            let (length, distance) = last.ink_until(next);
            width += length;
            moment += length * distance;
            if !next.is_inked() && (middle.is_inked() || count >= SEARCH) {
                break;
            }
            last = next;
        }
    }
    StrokePoint { at: if width > 0.0 { centre + normal * (moment / width) } else { centre }, width }
}
