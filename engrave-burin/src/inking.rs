//! Giving a line its widths, and breaking it into flicks and dots.

use alloc::vec::Vec;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Random, wave};
use engrave_hatch::{Point, StreamPoint, StrokePoint};

use crate::layer::Layer;
use crate::plan::{Region, Share};

/// A line that would be thinner than this share of its paper is not cut.
pub(crate) const THINNEST: f32 = 0.03;

/// The width of a flick or a dot, as a share of its paper. Lighter tones shorten it, and leave it as wide.
const FLICK_WIDTH: f32 = 0.27;

/// The least and the most of its period that a flick takes up. At the least it is a dot.
const DUTY: [f32; 2] = [0.3, 0.75];

/// How far a line's edge may move when a point is left out, as a share of its paper.
const TOLERANCE: f32 = 0.008;
/// The most points in a row that are left out, so that those errors cannot add up.
const MOST_SKIPPED: u8 = 3;
/// The length of a short stroke of hair, in pitches.
const CURL: f32 = 4.5;

/// How a hand cuts one kind of line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hand {
    /// Under this tone a line is all flicks, and by one and a half times this it is whole.
    pub(crate) flicks: f32,
    /// From one flick to the next, in pitches. A line's width is read four times in that.
    pub(crate) period: f32,
    /// How much a line's weight wanders, as a share of itself.
    pub(crate) waver: f32,
    /// The most of its paper that a line takes.
    pub(crate) most: f32,
}

/// The ink that some lines carry.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    pub(crate) share: &'a Share,
    /// How much of each place is these lines' own.
    pub(crate) region: &'a Region<'a>,
    /// How far lines break into short, pointed strokes whatever their tone. At 1 their light parts do.
    pub(crate) broken: &'a (dyn Fn(Point) -> f32 + Sync),
}

impl Load<'_> {
    /// The tone for these lines, such that where regions overlap they lay the aim between them. Away from the
    /// region's edge, that region need not be read.
    #[inline]
    fn at(&self, at: Point, is_inner: bool) -> f32 {
        let aim = self.share.ink.at(at).clamped(0.0, 1.0);
        if is_inner {
            return aim;
        }
        // Within 0.03 of 1 − (1 − aim) to the power of `own`.
        let own = self.region.at(at);
        aim * own / (1.0 - 0.68 * aim * (1.0 - own))
    }
}

/// Inks lines, and adds them to a layer.
pub(crate) struct Inker<'a> {
    load: Load<'a>,
    hand: Hand,
    /// The points of a line to a pitch.
    density: f32,
    random: Random,
    layer: &'a mut Layer,
    /// For each point of the line in hand, the way to the left edge of its paper, twice over.
    lefts: Vec<Point>,
    inked: Vec<StrokePoint>,
}

impl<'a> Inker<'a> {
    pub(crate) fn new(load: Load<'a>, hand: Hand, density: f32, layer: &'a mut Layer) -> Self {
        Self {
            load,
            hand,
            density,
            random: Random::new(layer.len() as u32),
            layer,
            lefts: Vec::new(),
            inked: Vec::new(),
        }
    }

    /// Inks the line that runs so many widths of its paper to the left of some points.
    pub(crate) fn ink(&mut self, line: &[StreamPoint], aside: f32) {
        let Self { load, hand, density, ref mut random, ref mut lefts, ref mut inked, .. } = *self;
        let Some(last) = line.len().checked_sub(1).filter(|&last| last > 0) else { return };
        inked.clear();
        lefts.clear();
        lefts.extend((0..=last).map(|index| {
            (line[last.min(index + 1)].at - line[index.saturating_sub(1)].at).unit().left()
                * line[index].paper
        }));
        // The place, the paper and the way across that, at a distance along the line that is counted in its points.
        let along = |place: f32| {
            let place = place.clamped(0.0, last as f32);
            let index = (place as u32 as usize).min(last - 1);
            let (from, to, t) = (line[index], line[index + 1], place - index as f32);
            let left = lefts[index].lerp(lefts[index + 1], t);
            (from.at.lerp(to.at, t) + left * aside, from.paper.lerp(to.paper, t), left)
        };
        let (phase, rate, curl) = (
            random.unit(),
            random.between(0.04, 0.1) / density,
            random.between(0.75, 1.25) / (CURL * density),
        );
        let mut start = -density * hand.period * random.unit();
        let mut skipped = 0;
        'line: while start < last as f32 {
            let period = density * hand.period * random.between(0.88, 1.12);
            let (middle, ..) = along(start + 0.5 * period);
            let (is_inner, broken) = (load.region.near.at(middle) > 0.995, (load.broken)(middle));
            let mut flick = Flick::WHOLE;
            let tone = if hand.flicks > 0.0 { load.at(middle, is_inner) } else { 1.0 };
            if tone < 1.5 * hand.flicks {
                // A flick would swell into a blot at a dark mark, so the line stays whole there.
                let [first, second] =
                    [0.15, 0.85].map(|by| load.at(along(start + by * period).0, is_inner));
                flick = Flick::new(
                    tone,
                    ramp(
                        1.5 * hand.flicks,
                        hand.flicks,
                        Lanes::max(tone, 0.7 * Lanes::max(first, second)),
                    ),
                    random,
                );
            }
            for (offset, factor) in [
                (-0.5, 1.0 - flick.pinch),
                (-1.0 / 6.0, flick.swell),
                (1.0 / 6.0, flick.swell),
                (0.5, 1.0 - flick.pinch),
            ] {
                let place = start + period * (0.5 + offset * flick.duty);
                let (at, paper, left) = along(place);
                let mut point = StrokePoint { at, width: 0.0 };
                if factor > 0.0 {
                    let (to_left, to_right) =
                        (load.at(at + left * 0.25, is_inner), load.at(at - left * 0.25, is_inner));
                    let mut tone = 0.5 * (to_left + to_right);
                    if hand.waver + broken > 0.0 {
                        tone *= 1.0
                            + (1.0 - tone)
                                * (hand.waver * wave(phase + rate * place)
                                    + broken * wave(phase + curl * place));
                    }
                    let share =
                        Lanes::min(tone * factor, hand.most.lerp(2.0 * FLICK_WIDTH, flick.pinch));
                    // The line leans to the darker side, so that an edge along it is placed more finely than the pitch.
                    let (lean, room) = (
                        0.4 * (to_left - to_right) / (to_left + to_right + 0.07),
                        0.5 * Lanes::max(1.0 - share, 0.0),
                    );
                    point = StrokePoint {
                        at: at + left * lean.clamped(-room, room),
                        width: if share < THINNEST { 0.0 } else { share * paper },
                    };
                }
                if place <= 0.0 {
                    inked.clear();
                }
                // A point that lies where its neighbours would put it is left out.
                match &mut inked[..] {
                    [.., before, last]
                        if skipped < MOST_SKIPPED
                            && is_between(*before, *last, point, TOLERANCE * paper) =>
                    {
                        (*last, skipped) = (point, skipped + 1);
                    }
                    _ => {
                        inked.push(point);
                        skipped = 0;
                    }
                }
                if place >= last as f32 {
                    break 'line;
                }
            }
            start += period;
        }
        self.layer.add(&self.inked);
    }
}

/// Whether a stroke from one point to another passes through a third, to within a tolerance.
#[inline]
fn is_between(from: StrokePoint, middle: StrokePoint, to: StrokePoint, tolerance: f32) -> bool {
    let (chord, offset) = (to.at - from.at, middle.at - from.at);
    let along = offset.dot(chord) / chord.dot(chord);
    let (aside, swell) =
        (offset - chord * along, 0.5 * (middle.width - from.width.lerp(to.width, along)));
    aside.dot(aside) + swell * swell < tolerance * tolerance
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

    /// A pinched period keeps its ink. Dots that would be too small to cut are thinned out instead.
    fn new(tone: f32, pinch: f32, random: &mut Random) -> Self {
        let duty = DUTY[1]
            .lerp((1.5 * tone / FLICK_WIDTH).clamped(DUTY[0], DUTY[1]), ramp(0.8, 1.0, pinch));
        let mut swell = 1.0 - pinch + 1.5 * pinch / duty;
        let chance = tone * swell / (0.6 * FLICK_WIDTH);
        if pinch == 1.0 && chance < 1.0 {
            swell =
                if random.unit() < chance && tone > 0.3 * THINNEST { swell / chance } else { 0.0 };
        }
        Self { pinch, duty, swell }
    }
}
