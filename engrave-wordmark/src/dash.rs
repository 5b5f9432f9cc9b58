//! Lines, and the dashes that they are cut into.

use engrave_ribbon::{Point, Rect};

use crate::mask::Zone;

/// A dash's length in pixels: short enough to follow a bevel.
pub(crate) const DASH: f32 = 7.0;
/// A dash's greatest length in pitches, so that fine work for print follows a bevel as closely.
pub(crate) const DASH_PITCHES: f32 = 3.4;

/// Which lines a dash belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pass {
    /// The first pass, at 45 degrees.
    Rising,
    /// The second pass, across the first.
    Falling,
    /// The third pass, and the shadow.
    Level,
    Outline,
}

impl Pass {
    /// The heaviest of the six widths, from 1, that it takes.
    #[inline(always)]
    pub(crate) const fn heaviest(self) -> u8 {
        match self {
            Self::Rising => 6,
            Self::Falling => 4,
            Self::Level => 2,
            Self::Outline => 5,
        }
    }
}

/// The unit of shading: a short, straight piece of a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dash {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// The way that its surface faces: across, down and out of the page.
    pub(crate) normal: [f32; 3],
    /// Its own seeded number from 0 to 1.
    pub(crate) chance: f32,
    pub(crate) pass: Pass,
    pub(crate) on: Zone,
}

impl Dash {
    #[inline(always)]
    pub(crate) fn middle(&self) -> Point {
        Point::new(0.5 * (self.from.x + self.to.x), 0.5 * (self.from.y + self.to.y))
    }

    /// Whether `next` carries the same line on.
    #[inline(always)]
    pub(crate) fn leads_to(&self, next: &Self) -> bool {
        self.to == next.from && self.pass == next.pass
    }
}

/// Parallel lines across a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scanlines {
    /// How far a line falls for each pixel to the right: −1, 0 or 1.
    pub(crate) slope: f32,
    /// How far each line is below the last.
    pub(crate) spacing: f32,
    /// How often a line is probed, across the page.
    pub(crate) step: f32,
}

impl Scanlines {
    /// Lines lie this far off the pixel grid, which keeps level ones sharp at ratios 1 and 2.
    const OFFSET: f32 = 0.25;

    /// Hands `keep` each run of a line over which `probe` gives one zone.
    pub(crate) fn runs(
        self,
        area: Rect,
        probe: &dyn Fn(Point) -> Option<Zone>,
        keep: &mut dyn FnMut(Point, Point, Zone),
    ) {
        let Self { slope, spacing, step } = self;
        let falls = [area.min.x * slope, area.max.x * slope];
        let first = (area.min.y - falls[0].max(falls[1])) / spacing;
        let last = (area.max.y - falls[0].min(falls[1])) / spacing;
        for line in first as i32..=last as i32 {
            let y = line as f32 * spacing + Self::OFFSET;
            let (mut left, mut right) = (area.min.x, area.max.x);
            if slope != 0.0 {
                let ends = [(area.min.y - y) * slope, (area.max.y - y) * slope];
                left = left.max(ends[0].min(ends[1]));
                right = right.min(ends[0].max(ends[1]));
            } else if y < area.min.y || y > area.max.y {
                continue;
            }
            let place = |i: f32| Point::new(left + i * step, y + (left + i * step) * slope);
            let probes = ((right - left) / step) as u32;
            let mut start = 0;
            let mut on = None;
            for i in 0..=probes {
                let here = if i < probes { probe(place(i as f32 + 0.5)) } else { None };
                if here != on {
                    if let Some(zone) = on {
                        keep(place(start as f32), place(i as f32), zone);
                    }
                    start = i;
                    on = here;
                }
            }
        }
    }
}

/// Cuts a run into dashes of `length`.
///
/// They are measured from both ends, and the odd piece falls in the middle. So their joints lie
/// parallel to each edge of a letter, and a bevel has a clean shoulder.
pub(crate) fn divide(from: Point, to: Point, length: f32, keep: &mut dyn FnMut(Point, Point)) {
    let dashes = (to - from).length() / length;
    let count = dashes as u32 + 1;
    let mut last = from;
    for joint in 1..=count {
        let next = match (2 * joint).cmp(&count) {
            core::cmp::Ordering::Less => from.lerp(to, joint as f32 / dashes),
            core::cmp::Ordering::Equal => from.lerp(to, 0.5),
            core::cmp::Ordering::Greater if joint == count => to,
            core::cmp::Ordering::Greater => to.lerp(from, (count - joint) as f32 / dashes),
        };
        if next != last {
            keep(last, next);
        }
        last = next;
    }
}
