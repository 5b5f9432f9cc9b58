//! Giving a line its widths, and breaking it into flicks and dots.

use alloc::vec::Vec;

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Random, wave};
use engrave_hatch::{Field, Point, StreamPoint, StrokePoint};

/// A line that would be thinner than this share of its paper is not cut.
pub(crate) const THINNEST: f32 = 0.03;

/// The width of a flick or a dot, as a share of its paper. Lighter tones shorten it, and leave it as wide.
const FLICK_WIDTH: f32 = 0.27;

/// The least and the most of its period that a flick takes up. At the least it is a dot.
const DUTY: [f32; 2] = [0.3, 0.75];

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
    /// The share of the paper that is inked.
    pub(crate) aim: &'a Field,
    /// How much of each place is these lines' own.
    pub(crate) region: &'a Field,
    /// How far lines break into short, pointed strokes whatever their tone. At 1 their light parts do.
    pub(crate) broken: &'a dyn Fn(Point) -> f32,
}

impl Load<'_> {
    /// The tone for these lines, such that where regions overlap they lay the aim between them.
    #[inline]
    fn at(&self, at: Point, own: f32) -> f32 {
        // Within 0.03 of 1 − (1 − aim) to the power of `own`.
        let aim = self.aim.at(at).within(0.0, 1.0);
        aim * own / (1.0 - 0.68 * aim * (1.0 - own))
    }

    /// The tone across a line's paper, and how far to the left of its middle the ink lies, as a share of the paper.
    #[inline]
    fn across(&self, at: Point, left: Point) -> (f32, f32) {
        let (own, slope) = self.region.with_gradient(at);
        if own <= 0.0 {
            return (0.0, 0.0);
        }
        let [left, middle, right] = [0.33, 0.0, -0.33]
            .map(|by| self.at(at + left * by, (own + slope.dot(left) * by).within(0.0, 1.0)));
        let sum = left + middle + right;
        (sum / 3.0, 0.5 * (left - right) / (sum + 0.1))
    }
}

/// Fills `inked` with a line's points and widths. The line's own points lie half a pitch apart.
pub(crate) fn ink(
    line: &[StreamPoint],
    load: Load<'_>,
    hand: Hand,
    random: &mut Random,
    inked: &mut Vec<StrokePoint>,
) {
    inked.clear();
    let last = line.len() - 1;
    // The place, the paper and the unit normal, at a distance along the line that is counted in its points.
    let along = |place: f32| {
        let index = (place as usize).min(last - 1);
        let (from, to, t) = (line[index], line[index + 1], place - index as f32);
        (from.at.toward(to.at, t), from.paper.toward(to.paper, t), (to.at - from.at).unit().left())
    };
    let (phase, rate, curl) =
        (random.unit(), random.between(0.02, 0.05), random.between(0.75, 1.25) * 0.5 / CURL);
    let mut start = -2.0 * hand.period * random.unit();
    while start < last as f32 {
        let period = 2.0 * hand.period * random.between(0.88, 1.12);
        let (middle, ..) = along((start + 0.5 * period).within(0.0, last as f32));
        let own = load.region.at(middle);
        let tone = load.at(middle, own);
        // A flick would swell into a blot at a dark mark, so the line stays whole there.
        let darkest = || {
            [0.0, 0.3, 0.7, 1.0].iter().fold(tone, |most, by| {
                Lanes::max(
                    most,
                    0.7 * load.aim.at(along((start + by * period).within(0.0, last as f32)).0)
                        * own,
                )
            })
        };
        let pinch = if tone < 1.5 * hand.flicks {
            ramp(1.5 * hand.flicks, hand.flicks, darkest())
        } else {
            0.0
        };
        let broken = (load.broken)(middle);
        let duty = DUTY[1]
            .toward((1.5 * tone / FLICK_WIDTH).within(DUTY[0], DUTY[1]), ramp(0.8, 1.0, pinch));
        // Each pinched period keeps its ink. Dots that would be too small to cut are thinned out instead.
        let (ends, mut swell) = (1.0 - pinch, 1.0 - pinch + 1.5 * pinch / duty);
        let chance = tone * swell / (0.6 * FLICK_WIDTH);
        if pinch == 1.0 && chance < 1.0 {
            swell =
                if random.unit() < chance && tone > 0.3 * THINNEST { swell / chance } else { 0.0 };
        }
        for (offset, factor) in [(-0.5, ends), (-1.0 / 6.0, swell), (1.0 / 6.0, swell), (0.5, ends)]
        {
            let place = start + period * (0.5 + offset * duty);
            let (at, paper, normal) = along(place.within(0.0, last as f32));
            let (tone, lean) = load.across(at, normal * paper);
            let swing =
                hand.waver * wave(phase + rate * place) + broken * wave(phase + curl * place);
            let tone = tone * (1.0 + (1.0 - tone) * swing);
            let share = Lanes::min(tone * factor, hand.most.toward(2.0 * FLICK_WIDTH, pinch));
            // The line leans to the darker side, so that an edge along it is placed more finely than the pitch.
            let room = 0.5 * Lanes::max(1.0 - share, 0.0);
            let at = at + normal * (paper * lean.within(-room, room));
            let point =
                StrokePoint { at, width: if share < THINNEST { 0.0 } else { share * paper } };
            if place <= 0.0 {
                inked.clear();
            }
            inked.push(point);
            if place >= last as f32 {
                return;
            }
        }
        start += period;
    }
}
