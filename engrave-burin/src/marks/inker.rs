//! Giving the lines of a pass their widths, and breaking them into flicks and dots.

use alloc::vec::Vec;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Random, wave};
use engrave_hatch::{Point, StrokePoint};

use super::lines::InkedLines;
use super::split::{LayerCoverage, THINNEST};
use super::{Nib, fade};
use crate::grids::{Fine, soft_step};

use crate::passes::{Pass, Track, TrackPoint};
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
const TOLERANCE: f32 = 0.014;
/// The most points in a row that are left out, so that those errors cannot add up.
const MOST_SKIPPED: u8 = 4;

/// What sets the seed of a line's rank apart from that of its flicks.
const NIB_SEED: u32 = 0x5bd1_e995;

/// Cuts every line of a pass, so that together they carry their region's share of a coverage.
pub(super) fn ink(regions: &Regions, pass: &Pass, coverage: &LayerCoverage) -> InkedLines {
    let region = &regions.list[pass.region];
    let mask = regions.mask(region);
    let inker = Inker { survey: &regions.survey, pass, coverage, region, mask };
    let mut lines = InkedLines::default();
    let mut track = Track::default();
    let mut line = LineBuffers::default();
    let scene = &regions.survey.scene;
    let nib = scene.nib().map(|nib| nib.on(region.material.family));
    let is_plain_ruling = scene.settings.has_pen && scene.is_soft(&region.material);
    let nib = if is_plain_ruling { nib.map(Nib::in_one_pass) } else { nib };
    let mut seed = pass.seed;
    for (index, centreline) in pass.lines.iter().enumerate() {
        track.start(centreline);
        for number in 0..pass.lines.abreast {
            // Each line has its own seed, so a change of tone in one place moves no flick in another.
            seed = seed.wrapping_add(1);
            track.aside = pass.lines.aside(number);
            let mut random = Random::new(seed);
            let weight = pass.lines.weights.get(index);
            match weight {
                Some(&weight) => {
                    inker.sample_stroke(&track, weight, &mut line.samples);
                    inker.read_tones(&mut line);
                    if !scene.is_in_colour() {
                        line.thin_out(pass.style.flicks_below, random.unit());
                    }
                }
                None => {
                    inker.choose_samples(&track, &mut random, &mut line.samples);
                    inker.read_tones(&mut line);
                }
            }
            line.give_widths(pass.style.overlap);
            if let Some(mask) = &scene.fade {
                let end = if weight.is_some() { fade::end_stroke } else { fade::end_line };
                end(&mut line.points, mask, Random::new(!seed).unit());
            }
            match nib {
                Some(nib) if !line.points.is_empty() => {
                    let rank = pass.lines.rank(index, number, Random::new(seed ^ NIB_SEED).unit());
                    nib.hatch(&line.points, rank, random.unit(), &mut |run| lines.add(run));
                }
                _ => lines.add(line.simplified()),
            }
        }
    }
    lines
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
    /// Goes along one line a period at a time, and chooses the places where its width is read.
    fn choose_samples(&self, track: &Track, random: &mut Random, samples: &mut Vec<WidthSample>) {
        let style = &self.pass.style;
        let density = self.pass.lines.density;
        let phase = random.unit();
        let waver_rate = random.between(WAVER_RATE[0], WAVER_RATE[1]) / density;
        let break_rate = random.between(BREAK_RATE[0], BREAK_RATE[1]) / density;
        let mut end = -density * style.period * random.unit();
        samples.clear();
        while end < track.length() {
            // The same numbers are drawn at any tone.
            let period =
                density * style.period * random.between(1.0 - PERIOD_JITTER, 1.0 + PERIOD_JITTER);
            let luck = random.unit();
            let middle = end + 0.5 * period;
            end += period;
            let centre = track.at(middle);
            if self.coverage.any.at(centre.at) <= 0.0 {
                samples.push(WidthSample {
                    point: centre,
                    is_interior: true,
                    wander: 0.0,
                    gain: 0.0,
                    widest: 0.0,
                });
                continue;
            }
            let is_interior = self.region.near.at(centre.at) > INTERIOR;
            let broken = (style.broken)(self.survey, centre.at);
            let tone_at = |share: f32| {
                let at = track.at(middle + share * period).at;
                let whole = self.coverage.fine.at(at);
                if is_interior {
                    whole
                } else {
                    part(whole, self.mask.at(at) * self.region.share.at(at))
                }
            };
            let shape = PeriodShape::new(style.flicks_below, &tone_at, luck);
            let widest = style.widest.lerp(2.0 * FLICK_WIDTH, shape.pinch);
            for (offset, gain) in shape.profile() {
                let distance = middle + offset * period;
                let wander = if style.waver + broken > 0.0 {
                    style.waver * wave(phase + waver_rate * distance)
                        + broken * wave(phase + break_rate * distance)
                } else {
                    0.0
                };
                if distance <= 0.0 {
                    samples.clear();
                }
                samples.push(WidthSample {
                    point: track.at(distance),
                    is_interior,
                    wander,
                    gain,
                    widest,
                });
                if distance >= track.length() {
                    return;
                }
            }
        }
    }

    /// Chooses each point of a separate stroke as a place where its width is read.
    fn sample_stroke(&self, track: &Track, weight: f32, samples: &mut Vec<WidthSample>) {
        let is_interior =
            track.points.iter().step_by(2).all(|point| self.region.near.at(point.at) > INTERIOR);
        let widest = self.pass.style.widest;
        samples.clear();
        samples.extend(track.points.iter().map(|&point| WidthSample {
            point,
            is_interior,
            wander: weight,
            gain: 1.0,
            widest,
        }));
    }

    /// Reads the tone a quarter of a spacing to the left and to the right of each sample.
    fn read_tones(&self, line: &mut LineBuffers) {
        line.sides.clear();
        line.sides.extend(line.samples.iter().map(|sample| {
            let TrackPoint { at, left, .. } = sample.point;
            [at + left * 0.25, at - left * 0.25]
        }));
        line.tones.resize(line.samples.len(), [0.0; 2]);
        self.coverage.fine.field.sample(line.sides.as_flattened(), line.tones.as_flattened_mut());
        // Near the region's edge, these lines have only their part of the coverage.
        let mut samples = line.samples.iter();
        line.sides.retain(|_| samples.next().is_some_and(|sample| !sample.is_interior));
        for (plane, values) in
            [&self.mask.field, &self.region.share.field].into_iter().zip(&mut line.masks)
        {
            values.resize(line.sides.len(), [0.0; 2]);
            plane.sample(line.sides.as_flattened(), values.as_flattened_mut());
        }
        let near_edge =
            line.samples.iter().zip(&mut line.tones).filter(|(sample, _)| !sample.is_interior);
        for ((_, tones), (mask, share)) in near_edge.zip(line.masks[0].iter().zip(&line.masks[1])) {
            *tones = [part(tones[0], mask[0] * share[0]), part(tones[1], mask[1] * share[1])];
        }
    }
}

/// The coverage for a region that has some share of the paper. Where regions overlap, their parts make up the whole.
#[inline]
fn part(whole: f32, share: f32) -> f32 {
    // The share is steepened, so that the band where two meshes cross is narrow. The result is within 0.03 of
    // 1 − (1 − whole) to the power of that share.
    let share = soft_step([0.0, 1.0], share);
    whole * share / (1.0 - 0.68 * whole * (1.0 - share))
}

/// A place on a line where its width is read.
#[derive(Clone, Copy)]
struct WidthSample {
    point: TrackPoint,
    /// Whether the line's region has all the paper round it.
    is_interior: bool,
    /// The share by which a light tone is made heavier here, or lighter.
    wander: f32,
    /// What the tone is then multiplied by.
    gain: f32,
    /// The greatest width, as a share of the spacing.
    widest: f32,
}

impl WidthSample {
    /// The line's point here, given the tone on its left and on its right.
    #[inline]
    fn stroke_point(&self, [on_left, on_right]: [f32; 2], overlap: f32) -> StrokePoint {
        let TrackPoint { at, spacing, left } = self.point;
        let tone = 0.5 * (on_left + on_right);
        let gain = (1.0 + (1.0 - tone) * self.wander + overlap * tone * tone * tone) * self.gain;
        let share = Lanes::min(tone * gain, self.widest);
        let lean = LEAN * (on_left - on_right) / (on_left + on_right + 0.07);
        // The pinched end of a flick does not lean.
        let room = self.gain.if_below(f32::MIN_POSITIVE, 0.0, 0.5 * Lanes::max(1.0 - share, 0.0));
        let width = share.if_below(THINNEST, 0.0, share * spacing);
        StrokePoint { at: at + left * lean.clamped(-room, room), width }
    }
}

/// The buffers of the line that is being cut. Each is filled by a loop of its own,
/// which is far quicker than doing all for one sample before the next.
#[derive(Default)]
struct LineBuffers {
    samples: Vec<WidthSample>,
    /// The places to the left and to the right of each sample, and the tones there.
    sides: Vec<[Point; 2]>,
    tones: Vec<[f32; 2]>,
    /// The zone's mask and the region's share, on each side of each sample that is near the region's edge.
    masks: [Vec<[f32; 2]>; 2],
    points: Vec<StrokePoint>,
}

impl LineBuffers {
    /// Leaves out a stroke that is lighter than `least`, or else makes it that heavy, by `luck`, which is a random number from 0 to 1.
    fn thin_out(&mut self, least: f32, luck: f32) {
        let tones = self.tones.as_flattened();
        let darkest = tones.iter().copied().fold(0.0, Lanes::max);
        let chance = darkest / least;
        if chance < 1.0 {
            let gain = if luck < chance { 1.0 / chance } else { 0.0 };
            self.samples.iter_mut().for_each(|sample| sample.gain = gain);
        }
    }

    /// Makes a point of each sample.
    fn give_widths(&mut self, overlap: f32) {
        self.points.clear();
        self.points.extend(
            self.samples
                .iter()
                .zip(&self.tones)
                .map(|(sample, &tones)| sample.stroke_point(tones, overlap)),
        );
    }

    /// The line's points, less each that lies where its neighbours would put it.
    fn simplified(&mut self) -> &[StrokePoint] {
        let points = &mut self.points[..];
        let mut last = 1;
        let mut skipped = 0;
        for (index, sample) in self.samples.iter().enumerate().skip(2) {
            let tolerance = TOLERANCE * sample.point.spacing;
            if skipped < MOST_SKIPPED
                && is_between(points[last - 1], points[last], points[index], tolerance)
            {
                skipped += 1;
            } else {
                skipped = 0;
                last += 1;
            }
            points[last] = points[index];
        }
        &points[..points.len().min(last + 1)]
    }
}

/// The shape of one period of a line.
#[derive(Clone, Copy)]
struct PeriodShape {
    /// How far its ends are pinched in, from 0 to 1.
    pinch: f32,
    /// The share of the period that it takes up.
    duty: f32,
    /// What the width of its middle is multiplied by.
    swell: f32,
}

impl PeriodShape {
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
