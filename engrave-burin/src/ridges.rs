//! Single lines along thin dark marks: a lash, a rim, a seam or a twig.

use alloc::{vec, vec::Vec};

use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Field, Point, StrokePoint};

use crate::grids::{self, Grids};
use crate::layer::Layer;

/// How far to each side of a ridge its surroundings are read, in pitches.
const REACH: f32 = 0.75;

/// From one point of a line to the next, in pitches.
const STEP: f32 = 0.5;

/// The fewest points in a line.
const FEWEST: usize = 8;

/// The most points to each side of its seed.
const MOST: usize = 400;

/// A line goes on while its ridge has this share of the height that it needed to start.
const HYSTERESIS: f32 = 0.4;

/// It stops at a turn whose cosine is under this.
const SHARPEST: f32 = 0.8;

/// Its ends taper over this many points.
const TAPER: f32 = 4.0;

/// The width of a line, in pitches, from how far its ridge stands over its surroundings and how high those are.
pub(crate) type Width = fn(f32, f32) -> f32;

/// A cross-section of a ridge.
#[derive(Clone, Copy)]
struct Section {
    /// Its crest.
    at: Point,
    /// How far that stands over its surroundings.
    height: f32,
    /// How high those are.
    beside: f32,
}

struct Follower<'a> {
    aim: &'a Field,
    least: &'a Field,
    width: Width,
    grids: &'a Grids,
    /// Whether a line has passed through each cell of a grid that is half as fine as the aim's.
    taken: Vec<bool>,
}

/// Adds a line along each ridge of `aim` that is higher than `least`, the highest first.
/// `soft` is the same on the coarse grid, blurred.
pub(crate) fn draw(
    grids: &Grids,
    aim: &Field,
    soft: &Plane,
    least: &Field,
    width: Width,
    layer: &mut Layer,
) {
    // Each coarse cell's highest fine cell is a seed. They are sorted into a few bands of height, which is order enough.
    let mut seeds = [const { Vec::new() }; 4];
    let cell = Point::new(grids.size.x / grids.fine[0] as f32, grids.size.y / grids.fine[1] as f32);
    for y in 0..grids.coarse[1] {
        let rows = [0, 1, 2]
            .map(|row| aim.plane().row(grids::STEP * y + row).as_chunks::<{ grids::STEP }>().0);
        for (x, (&soft, &least)) in soft.row(y).iter().zip(least.plane().row(y)).enumerate() {
            let (mut top, mut place) = (soft + 0.3 * least, None);
            for (down, row) in rows.iter().enumerate() {
                for (across, &value) in row[x].iter().enumerate() {
                    if value > top {
                        (top, place) =
                            (value, Some([grids::STEP * x + across, grids::STEP * y + down]));
                    }
                }
            }
            if let (Some([x, y]), Some(band)) =
                (place, seeds.get_mut((2.4 * least / (top - soft)) as usize))
            {
                band.push(Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y));
            }
        }
    }
    let cells = grids.fine[0].div_ceil(2) * grids.fine[1].div_ceil(2);
    let mut follower = Follower { aim, least, width, grids, taken: vec![false; cells] };
    for &seed in seeds.iter().flatten() {
        follower.follow(seed).into_iter().for_each(|line| layer.add(&line));
    }
}

impl Follower<'_> {
    fn cell(&self, at: Point) -> usize {
        let Grids { size, fine: [columns, rows], .. } = *self.grids;
        let along = |place: f32, side: f32, cells: usize| {
            ((place / side * cells as f32) as usize).min(cells - 1) / 2
        };
        along(at.y, size.y, rows) * columns.div_ceil(2) + along(at.x, size.x, columns)
    }

    /// The way that the aim curves least, from its second derivatives.
    fn direction(&self, at: Point) -> Direction {
        let reach = REACH * self.grids.pitch;
        let pair = |x: f32, y: f32| {
            self.aim.at(at + Point::new(x, y) * reach) + self.aim.at(at - Point::new(x, y) * reach)
        };
        let slant = core::f32::consts::FRAC_1_SQRT_2;
        Direction::from_doubled(Point::new(
            pair(1.0, 0.0) - pair(0.0, 1.0),
            pair(slant, slant) - pair(slant, -slant),
        ))
    }

    fn section(&self, near: Point, heading: Point) -> Section {
        let across = heading.left() * (REACH * self.grids.pitch);
        let [left, middle, right] = [0.5, 0.0, -0.5].map(|by| self.aim.at(near + across * by));
        // The top of the parabola through the three.
        let at = near
            + across
                * (0.25 * (left - right) / Lanes::max(2.0 * middle - left - right, 0.02))
                    .clamped(-0.25, 0.25);
        let [left, crest, right] = [1.0, 0.0, -1.0].map(|by| self.aim.at(at + across * by));
        // An edge, which is low on one side only, counts for a little.
        let beside = Lanes::max(left, right).lerp(Lanes::min(left, right), 0.25);
        Section { at, height: crest - beside, beside }
    }

    /// The line through a seed, if there is one that is long enough.
    fn follow(&mut self, seed: Point) -> Option<Vec<StrokePoint>> {
        if self.taken[self.cell(seed)] {
            return None;
        }
        let start = self.direction(seed).vector();
        let first = Some(self.section(seed, start)).filter(|first| {
            first.height > self.least.at(seed) && !self.taken[self.cell(first.at)]
        })?;
        let mut sections = vec![first];
        for sense in [1.0, -1.0] {
            let (mut at, mut heading) = (first.at, start * sense);
            for _ in 0..MOST {
                let next = self.section(at + heading * (STEP * self.grids.pitch), heading);
                let turned = self.direction(next.at).nearest_to(heading);
                let is_ring = sections.len() > FEWEST
                    && (next.at - sections[0].at).length() < STEP * self.grids.pitch;
                let is_low = next.height < HYSTERESIS * self.least.at(next.at);
                if is_ring
                    || is_low
                    || turned.dot(heading) < SHARPEST
                    || self.taken[self.cell(next.at)]
                {
                    break;
                }
                (at, heading) = (next.at, (heading + turned * 2.0).unit());
                sections.push(next);
            }
            sections.reverse();
        }
        let reach = if sections.len() < FEWEST { 0.0 } else { 0.4 * self.grids.pitch };
        for offset in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
            for section in &sections {
                let cell = self.cell(section.at + Point::from(offset) * reach);
                self.taken[cell] = true;
            }
        }
        let last = sections.len() - 1;
        let point = |(index, section): (usize, &Section)| {
            let taper = smoothstep(-1.0, TAPER, index.min(last - index) as f32);
            StrokePoint {
                at: section.at,
                width: self.grids.pitch * (self.width)(section.height, section.beside) * taper,
            }
        };
        (sections.len() >= FEWEST)
            .then(|| smoothed(sections.iter().enumerate().map(point).collect(), 3))
    }
}

/// Averages each point but the two ends with its neighbours, so many times.
fn smoothed(mut line: Vec<StrokePoint>, passes: usize) -> Vec<StrokePoint> {
    use engrave_ribbon::Vertex;
    for _ in 0..passes {
        let mut before = line.first().copied().unwrap_or_default();
        for index in 1..line.len().saturating_sub(1) {
            let mean = core::mem::replace(&mut before, line[index]).blend(line[index + 1], 0.5);
            line[index] = line[index].blend(mean, 0.5);
        }
    }
    line
}
