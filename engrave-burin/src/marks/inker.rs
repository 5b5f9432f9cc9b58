//! Giving the lines of a pass their widths, and breaking them into flicks and dots.

use alloc::vec::Vec;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Random, wave};
use engrave_hatch::{Point, StreamPoint, StrokePoint};

use super::lines::InkedLines;
use super::split::{LayerCoverage, THINNEST};
use crate::grids::Fine;
use crate::passes::Pass;
use crate::regions::{Region, Regions};
use crate::survey::Survey;

/// The width of a flick or a dot, as a share of its spacing. A lighter tone shortens it, and leaves it as wide.
const FLICK_WIDTH: f32 = 0.27;
/// The least and the most of its period that a flick takes up. At the least it is a dot.
const DUTY: [f32; 2] = [0.3, 0.75];
/// Flicks have joined into a whole line at this multiple of the coverage under which a line is all flicks.
const WHOLE_FROM: f32 = 1.5;
/// Each period is longer or shorter than the style's by up to this share.
const PERIOD_JITTER: f32 = 0.12;
/// The least and the most waves to a pitch in which a line's weight wanders.
const WAVER_RATE: [f32; 2] = [0.04, 0.1];
/// The least and the most strokes to a pitch of a line that is broken, as short hair is.
const BREAK_RATE: [f32; 2] = [0.167, 0.278];
/// A line leans to its darker side by up to this share of its spacing, so that an edge along it is placed more finely
/// than the pitch.
const LEAN: f32 = 0.4;
/// Where a region has more than this share of its surroundings, it counts as having all the paper.
const INTERIOR: f32 = 0.995;
/// How far a line's edge may move when a point is left out, as a share of its spacing.
const TOLERANCE: f32 = 0.008;
/// The most points in a row that are left out, so that those errors cannot add up.
const MOST_SKIPPED: u8 = 3;

/// Cuts every line of a pass, so that together they carry their region's share of a coverage.
pub(super) fn ink(regions: &Regions, pass: &Pass, coverage: &LayerCoverage) -> InkedLines {
    let region = &regions.list[pass.region];
    let mask = regions.mask(region.material.zone);
    let inker = Inker { survey: &regions.survey, pass, coverage, region, mask };
    let mut lines = InkedLines::default();
    let mut track = Track::default();
    let mut stroke = SparseStroke::default();
    let mut seed = pass.seed;
    for centreline in pass.lines.iter() {
        track.start(centreline);
        for number in 0..pass.lines.abreast {
            // Each line has its own seed, so a change of tone in one place moves no flick in another.
            seed = seed.wrapping_add(1);
            track.aside = f32::from(number) - 0.5 * f32::from(pass.lines.abreast - 1);
            inker.ink_line(&track, Random::new(seed), &mut stroke);
            lines.add(&stroke.points);
        }
    }
    lines
}

/// The path of one line: a centreline, and a distance to its left.
#[derive(Default)]
struct Track {
    stations: Vec<Station>,
    /// The distance to the left of the centreline, in spacings.
    aside: f32,
}

/// A point of a [`Track`].
#[derive(Clone, Copy)]
struct Station {
    at: Point,
    /// The distance from this line to the next.
    spacing: f32,
    /// The vector to the left that is as long as the spacing.
    left: Point,
}

impl Track {
    /// Takes a centreline of at least two points.
    fn start(&mut self, line: &[StreamPoint]) {
        self.stations.clear();
        self.stations.extend(line.iter().enumerate().map(|(index, point)| {
            let chord = line[(index + 1).min(line.len() - 1)].at - line[index.saturating_sub(1)].at;
            Station { at: point.at, spacing: point.paper, left: chord.unit().left() * point.paper }
        }));
    }

    /// The distance from the first station to the last. Distances along a track are counted in stations.
    fn length(&self) -> f32 {
        (self.stations.len() - 1) as f32
    }

    #[inline]
    fn at(&self, distance: f32) -> Station {
        let distance = distance.clamped(0.0, self.length());
        let index = (distance as u32 as usize).min(self.stations.len() - 2);
        let (from, to) = (self.stations[index], self.stations[index + 1]);
        let t = distance - index as f32;
        let left = from.left.lerp(to.left, t);
        let at = from.at.lerp(to.at, t) + left * self.aside;
        Station { at, spacing: from.spacing.lerp(to.spacing, t), left }
    }
}

/// All that gives the lines of one pass their widths.
struct Inker<'a> {
    survey: &'a Survey,
    pass: &'a Pass,
    coverage: &'a LayerCoverage,
    region: &'a Region,
    /// The mask of the region's zone.
    mask: &'a Fine,
}

impl Inker<'_> {
    /// Cuts one line, a period at a time.
    fn ink_line(&self, track: &Track, mut random: Random, stroke: &mut SparseStroke) {
        let style = &self.pass.style;
        let density = self.pass.lines.density;
        let phase = random.unit();
        let waver_rate = random.between(WAVER_RATE[0], WAVER_RATE[1]) / density;
        let break_rate = random.between(BREAK_RATE[0], BREAK_RATE[1]) / density;
        let mut end = -density * style.period * random.unit();
        stroke.points.clear();
        while end < track.length() {
            // The same numbers are drawn at any tone.
            let period =
                density * style.period * random.between(1.0 - PERIOD_JITTER, 1.0 + PERIOD_JITTER);
            let luck = random.unit();
            let middle = end + 0.5 * period;
            end += period;
            let centre = track.at(middle);
            if self.coverage.any.at(centre.at) <= 0.0 {
                stroke.push(StrokePoint { at: centre.at, width: 0.0 }, centre.spacing);
                continue;
            }
            let is_interior = self.region.near.at(centre.at) > INTERIOR;
            let broken = (style.broken)(self.survey, centre.at);
            let tone_at = |distance: f32| self.tone(track.at(distance).at, is_interior);
            let flick =
                Flick::new(style.flicks_below, &|share| tone_at(middle + share * period), luck);
            for (offset, gain) in flick.profile() {
                let distance = middle + offset * period;
                let station = track.at(distance);
                let wander = if style.waver + broken > 0.0 {
                    style.waver * wave(phase + waver_rate * distance)
                        + broken * wave(phase + break_rate * distance)
                } else {
                    0.0
                };
                let widest = style.widest.lerp(2.0 * FLICK_WIDTH, flick.pinch);
                if distance <= 0.0 {
                    stroke.points.clear();
                }
                stroke
                    .push(self.point(station, is_interior, wander, gain, widest), station.spacing);
                if distance >= track.length() {
                    return;
                }
            }
        }
    }

    /// A point of the line. Its width is the tone there, made to `wander` and then multiplied by `gain`.
    #[inline]
    fn point(
        &self,
        station: Station,
        is_interior: bool,
        wander: f32,
        gain: f32,
        widest: f32,
    ) -> StrokePoint {
        let Station { at, spacing, left } = station;
        if gain <= 0.0 {
            return StrokePoint { at, width: 0.0 };
        }
        let on_left = self.tone(at + left * 0.25, is_interior);
        let on_right = self.tone(at - left * 0.25, is_interior);
        let tone = 0.5 * (on_left + on_right);
        let share = Lanes::min(tone * (1.0 + (1.0 - tone) * wander) * gain, widest);
        let lean = LEAN * (on_left - on_right) / (on_left + on_right + 0.07);
        let room = 0.5 * Lanes::max(1.0 - share, 0.0);
        let width = if share < THINNEST { 0.0 } else { share * spacing };
        StrokePoint { at: at + left * lean.clamped(-room, room), width }
    }

    /// The coverage for these lines, such that where regions overlap they make up the layer's between them.
    #[inline]
    fn tone(&self, at: Point, is_interior: bool) -> f32 {
        let whole = self.coverage.fine.at(at).clamped(0.0, 1.0);
        if is_interior {
            return whole;
        }
        let own = (self.mask.at(at) * self.region.share.at(at)).clamped(0.0, 1.0);
        // This is within 0.03 of 1 − (1 − whole) to the power of `own`.
        whole * own / (1.0 - 0.68 * whole * (1.0 - own))
    }
}

/// The shape of one period of a line.
#[derive(Clone, Copy)]
struct Flick {
    /// How far its ends are pinched in, from 0 to 1.
    pinch: f32,
    /// The share of the period that it takes up.
    duty: f32,
    /// What the width of its middle is multiplied by.
    swell: f32,
}

impl Flick {
    const WHOLE: Self = Self { pinch: 0.0, duty: DUTY[1], swell: 1.0 };

    /// The shape that keeps a period's ink. `tone_at` gives the tone at a share of the period from its middle. Dots that
    /// would be too small to cut are thinned out instead, by `luck`, which is a random number from 0 to 1.
    #[inline]
    fn new(flicks_below: f32, tone_at: &impl Fn(f32) -> f32, luck: f32) -> Self {
        let tone = if flicks_below > 0.0 { tone_at(0.0) } else { 1.0 };
        if tone >= WHOLE_FROM * flicks_below {
            return Self::WHOLE;
        }
        // A flick would swell into a blot at a dark mark, so the line stays whole there.
        let darkest = Lanes::max(tone, 0.7 * Lanes::max(tone_at(-0.35), tone_at(0.35)));
        let pinch = ramp(WHOLE_FROM * flicks_below, flicks_below, darkest);
        let shortened = (1.5 * tone / FLICK_WIDTH).clamped(DUTY[0], DUTY[1]);
        let duty = DUTY[1].lerp(shortened, ramp(0.8, 1.0, pinch));
        let mut swell = 1.0 - pinch + 1.5 * pinch / duty;
        let chance = tone * swell / (0.6 * FLICK_WIDTH);
        if pinch == 1.0 && chance < 1.0 {
            swell = if luck < chance && tone > 0.3 * THINNEST { swell / chance } else { 0.0 };
        }
        Self { pinch, duty, swell }
    }

    /// Its four points: the share of the period from the middle to each, and what the width there is multiplied by.
    fn profile(self) -> [(f32, f32); 4] {
        let end = 1.0 - self.pinch;
        let reach = 0.5 * self.duty;
        [(-reach, end), (-reach / 3.0, self.swell), (reach / 3.0, self.swell), (reach, end)]
    }
}

/// A stroke that leaves out each point that lies where its neighbours would put it.
#[derive(Default)]
struct SparseStroke {
    points: Vec<StrokePoint>,
    /// How many points in a row have just been left out.
    skipped: u8,
}

impl SparseStroke {
    #[inline]
    fn push(&mut self, point: StrokePoint, spacing: f32) {
        if let [.., before, last] = &mut self.points[..]
            && self.skipped < MOST_SKIPPED
            && is_between(*before, *last, point, TOLERANCE * spacing)
        {
            *last = point;
            self.skipped += 1;
        } else {
            self.points.push(point);
            self.skipped = 0;
        }
    }
}

/// Whether a stroke from one point to another passes through a third, to within a tolerance.
#[inline]
fn is_between(from: StrokePoint, middle: StrokePoint, to: StrokePoint, tolerance: f32) -> bool {
    let chord = to.at - from.at;
    let offset = middle.at - from.at;
    let along = offset.dot(chord) / chord.dot(chord);
    let aside = offset - chord * along;
    let swell = 0.5 * (middle.width - from.width.lerp(to.width, along));
    aside.dot(aside) + swell * swell < tolerance * tolerance
}
