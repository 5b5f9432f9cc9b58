//! Following the crests of a plane of heights, such as a lash, a rim, a seam or a twig makes.

use alloc::{vec, vec::Vec};
use core::f32::consts::FRAC_1_SQRT_2;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, StrokePoint};
use engrave_ribbon::Vertex;

use crate::grids::{Coarse, Fine, soft_step};
use crate::thirds::SUBDIVISION;

/// How far to each side of a ridge its surroundings are read, in pitches.
const REACH: f32 = 0.75;
/// The distance from one point of a line to the next, in pitches.
const STEP: f32 = 0.5;
/// The fewest points in a line.
const FEWEST: usize = 8;
/// A line goes on while its ridge has this share of the height that it needed to start.
const HYSTERESIS: f32 = 0.4;
/// A line stops at a turn whose cosine is under this.
const SHARPEST: f32 = 0.8;
/// No other line starts or runs within this many pitches of a line.
const CLEARANCE: f32 = 0.4;

/// How the line along a ridge is drawn.
#[derive(Clone, Copy)]
pub(crate) struct RidgeStyle {
    /// Its width in pitches, from how far the ridge stands over its surroundings and how high those are.
    pub(crate) width: fn(f32, f32) -> f32,
    /// The most points to each side of its seed.
    pub(crate) longest: usize,
    /// Its ends taper over this many points.
    pub(crate) taper: f32,
    /// How often each point is averaged with its neighbours.
    pub(crate) smoothing: usize,
}

/// A cross-section of a ridge.
#[derive(Clone, Copy)]
struct CrossSection {
    /// The place of its crest.
    at: Point,
    /// How far the crest stands over its surroundings.
    height: f32,
    /// How high the surroundings are.
    beside: f32,
}

struct RidgeFollower<'a> {
    heights: &'a Fine,
    least: &'a Coarse,
    pitch: f32,
    longest: usize,
    /// Whether a line has passed through each square of two fine cells by two.
    taken: Vec<bool>,
}

/// A line along each ridge of `heights` that is higher than `least`, the highest first. `soft` is the heights blurred.
pub(crate) fn trace(
    heights: &Fine,
    soft: &Coarse,
    least: &Coarse,
    style: RidgeStyle,
) -> Vec<Vec<StrokePoint>> {
    let taken = vec![false; heights.width().div_ceil(2) * heights.height().div_ceil(2)];
    let pitch = heights.grids().pitch;
    let mut follower = RidgeFollower { heights, least, pitch, longest: style.longest, taken };
    let mut lines = Vec::new();
    for seed in seeds(heights, soft, least).into_iter().flatten() {
        let Some(sections) = follower.follow(seed) else { continue };
        let last = sections.len() - 1;
        let point = |(index, section): (usize, &CrossSection)| {
            let taper = soft_step([-1.0, style.taper], index.min(last - index) as f32);
            StrokePoint {
                at: section.at,
                width: pitch * (style.width)(section.height, section.beside) * taper,
            }
        };
        let mut line: Vec<StrokePoint> = sections.iter().enumerate().map(point).collect();
        smooth(&mut line, style.smoothing);
        lines.push(line);
    }
    lines
}

/// The highest fine cell of each coarse cell that stands out. They are sorted into a few bands of height, the highest
/// first, which is order enough.
fn seeds(heights: &Fine, soft: &Coarse, least: &Coarse) -> [Vec<Point>; 4] {
    let page = heights.grids().size;
    let cell = Point::new(page.x / heights.width() as f32, page.y / heights.height() as f32);
    let mut bands = [const { Vec::new() }; 4];
    for y in 0..soft.height() {
        let rows =
            [0, 1, 2].map(|down| heights.row(SUBDIVISION * y + down).as_chunks::<SUBDIVISION>().0);
        for (x, (&soft, &least)) in soft.row(y).iter().zip(least.row(y)).enumerate() {
            let mut highest = soft + 0.3 * least;
            let mut place = None;
            for (down, row) in rows.iter().enumerate() {
                for (across, &height) in row[x].iter().enumerate() {
                    if height > highest {
                        highest = height;
                        place = Some([SUBDIVISION * x + across, SUBDIVISION * y + down]);
                    }
                }
            }
            let Some([x, y]) = place else { continue };
            if let Some(band) = bands.get_mut((2.4 * least / (highest - soft)) as usize) {
                band.push(Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y));
            }
        }
    }
    bands
}

impl RidgeFollower<'_> {
    /// The index in `taken` of a point's square.
    fn square(&self, at: Point) -> usize {
        let page = self.heights.grids().size;
        let [columns, rows] = self.heights.size();
        let along = |share: f32, cells: usize| ((share * cells as f32) as usize).min(cells - 1) / 2;
        along(at.y / page.y, rows) * columns.div_ceil(2) + along(at.x / page.x, columns)
    }

    fn is_taken(&self, at: Point) -> bool {
        self.taken[self.square(at)]
    }

    /// The way that the heights curve least, from their second derivatives.
    fn direction(&self, at: Point) -> Direction {
        let pair = |x: f32, y: f32| {
            let step = Point::new(x, y) * (REACH * self.pitch);
            self.heights.at(at + step) + self.heights.at(at - step)
        };
        let slanting = pair(FRAC_1_SQRT_2, FRAC_1_SQRT_2) - pair(FRAC_1_SQRT_2, -FRAC_1_SQRT_2);
        Direction::from_doubled(Point::new(pair(1.0, 0.0) - pair(0.0, 1.0), slanting))
    }

    fn section(&self, near: Point, heading: Point) -> CrossSection {
        let across = heading.left() * (REACH * self.pitch);
        // The crest is at the top of the parabola through three heights.
        let [left, middle, right] = [0.5, 0.0, -0.5].map(|by| self.heights.at(near + across * by));
        let shift = 0.25 * (left - right) / Lanes::max(2.0 * middle - left - right, 0.02);
        let at = near + across * shift.clamped(-0.25, 0.25);
        let [left, crest, right] = [1.0, 0.0, -1.0].map(|by| self.heights.at(at + across * by));
        // An edge, which is low on one side only, counts for a little.
        let beside = Lanes::max(left, right).lerp(Lanes::min(left, right), 0.25);
        CrossSection { at, height: crest - beside, beside }
    }

    /// The ridge through a seed, if there is one that is long enough.
    fn follow(&mut self, seed: Point) -> Option<Vec<CrossSection>> {
        if self.is_taken(seed) {
            return None;
        }
        let start = self.direction(seed).vector();
        let first = Some(self.section(seed, start))
            .filter(|first| first.height > self.least.at(seed) && !self.is_taken(first.at))?;
        let mut sections = vec![first];
        for heading in [start, -start] {
            self.extend(&mut sections, first.at, heading);
            sections.reverse();
        }
        let is_kept = sections.len() >= FEWEST;
        let clearance = if is_kept { CLEARANCE * self.pitch } else { 0.0 };
        for offset in [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
            for section in &sections {
                let square = self.square(section.at + Point::from(offset) * clearance);
                self.taken[square] = true;
            }
        }
        is_kept.then_some(sections)
    }

    /// Follows a ridge one way, until it fades, turns sharply, closes or meets another line.
    fn extend(&self, sections: &mut Vec<CrossSection>, mut at: Point, mut heading: Point) {
        let step = STEP * self.pitch;
        for _ in 0..self.longest {
            let next = self.section(at + heading * step, heading);
            let turned = self.direction(next.at).nearest_to(heading);
            let is_ring = sections.len() > FEWEST && (next.at - sections[0].at).length() < step;
            let is_low = next.height < HYSTERESIS * self.least.at(next.at);
            if is_ring || is_low || turned.dot(heading) < SHARPEST || self.is_taken(next.at) {
                break;
            }
            at = next.at;
            heading = (heading + turned * 2.0).unit();
            sections.push(next);
        }
    }
}

/// Averages each point of a line, but the two ends, with its neighbours, so many times.
fn smooth(line: &mut [StrokePoint], passes: usize) {
    for _ in 0..passes {
        let mut before = line[0];
        for index in 1..line.len() - 1 {
            let mean = core::mem::replace(&mut before, line[index]).blend(line[index + 1], 0.5);
            line[index] = line[index].blend(mean, 0.5);
        }
    }
}
