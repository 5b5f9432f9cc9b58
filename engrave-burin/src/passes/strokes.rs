//! Short, pointed strokes: cut from long lines, or scattered.
//!
//! A stroke's paper swells from nothing at its ends, so that an even tone gives it the shape of a lens.

use engrave_core::Random;
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point, StreamPoint};

use super::centrelines::Centrelines;
use super::track::Track;
use crate::material::StrokeShape;
use crate::regions::{LEAST_SHARE, Region};

/// Each stroke is longer or shorter than the usual one by up to this share.
const LENGTH_JITTER: f32 = 0.45;
/// Each end of a stroke tapers over this share of its length, and lies beside the end of the next.
const TAPER: f32 = 0.34;
/// The distance from one point of a stroke to the next, in pitches.
const STEP: f32 = 0.7;
/// The fewest steps in a stroke.
const FEWEST_STEPS: usize = 3;
/// A scattered mark lies up to this share of the way to its neighbours from its own place.
const SCATTER: f32 = 0.3;

/// The shape of the strokes at a point.
pub(super) type Shapes<'a> = &'a dyn Fn(Point) -> StrokeShape;

/// One stroke's own departures from the usual shape.
struct Stroke {
    length: f32,
    slant: f32,
    bow: f32,
    weight: f32,
}

impl Stroke {
    /// A stroke of about some shape. Its length is in pitches.
    fn new(shape: StrokeShape, random: &mut Random) -> Self {
        let mut either_way = |most: f32| random.between(-most, most);
        Self {
            length: shape.length * (1.0 + either_way(LENGTH_JITTER)),
            slant: either_way(shape.slant),
            bow: either_way(shape.bow),
            weight: either_way(shape.unevenness),
        }
    }

    /// For each of its points: the share of its length from its start, and the spacings to the left of its line.
    fn path(&self) -> impl Iterator<Item = [f32; 2]> {
        let steps = ((self.length / STEP) as usize).max(FEWEST_STEPS);
        (0..=steps).map(move |step| {
            let along = step as f32 / steps as f32;
            let from_middle = 2.0 * along - 1.0;
            [along, self.slant * from_middle + self.bow * (0.5 - 1.5 * from_middle * from_middle)]
        })
    }
}

/// Where one stroke hands a line over to the next. Their paper is parted there by a slanting cut, so that their tips lie side by
/// side and no ink is lost.
#[derive(Clone, Copy)]
struct Joint {
    /// The distances along the line at which the later stroke starts, and at which the earlier one ends.
    span: [f32; 2],
    /// The side of the line that the later stroke starts on: 1 for the left, and −1 for the right.
    side: f32,
}

impl Joint {
    fn new(middle: f32, length: f32, random: &mut Random) -> Self {
        let side = if random.unit() < 0.5 { 1.0 } else { -1.0 };
        Self { span: [middle - 0.5 * length, middle + 0.5 * length], side }
    }

    /// The share of the line's paper that the later stroke has, at a distance along it.
    fn share(&self, distance: f32) -> f32 {
        ramp(self.span[0], self.span[1], distance)
    }
}

/// Cuts each line into strokes.
pub(super) fn cut(lines: &Centrelines, shapes: Shapes<'_>, seed: u32) -> Centrelines {
    let mut strokes = Centrelines::of_strokes();
    let mut track = Track::default();
    let mut random = Random::new(seed);
    for line in lines.iter() {
        track.start(line);
        for number in 0..lines.abreast {
            track.aside = lines.aside(number);
            let mut stroke = Stroke::new(shapes(line[0].at), &mut random);
            let first = stroke.length * lines.density;
            let mut middle = -random.between(0.5 * TAPER, 1.0 - TAPER) * first;
            let mut head = Joint::new(middle, TAPER * first, &mut random);
            while head.span[0] < track.length() {
                middle += (1.0 - TAPER) * stroke.length * lines.density;
                let next = Stroke::new(shapes(track.at(middle).at), &mut random);
                let overlap = TAPER * Lanes::min(stroke.length, next.length) * lines.density;
                let tail = Joint::new(middle, overlap, &mut random);
                add_between(&mut strokes, &track, &stroke, [head, tail]);
                (stroke, head) = (next, tail);
            }
        }
    }
    strokes
}

/// Adds as much of a stroke as lies on its track.
fn add_between(
    strokes: &mut Centrelines,
    track: &Track,
    stroke: &Stroke,
    [head, tail]: [Joint; 2],
) {
    let mut last = f32::MIN;
    for [along, aside] in stroke.path() {
        let distance = head.span[0].lerp(tail.span[1], along).clamped(0.0, track.length());
        if core::mem::replace(&mut last, distance) < distance {
            let before = 1.0 - head.share(distance);
            let after = tail.share(distance);
            let point = track.at(distance);
            let aside = aside + 0.5 * (head.side * before - tail.side * after);
            strokes.push(StreamPoint {
                at: point.at + point.left * aside,
                paper: point.spacing * Lanes::max(1.0 - before - after, 0.0),
            });
        }
    }
    strokes.end_stroke(stroke.weight);
}

/// Strokes that lie about a pitch apart, each along the direction at its middle.
pub(super) fn scatter(
    region: &Region,
    direction: &dyn Fn(Point) -> Direction,
    pitch: &dyn Fn(Point) -> f32,
    shapes: Shapes<'_>,
    seed: u32,
) -> Centrelines {
    let mut strokes = Centrelines::of_strokes();
    let Some(bounds) = region.bounds else { return strokes };
    let mut random = Random::new(seed);
    let mut place = bounds.min;
    let mut is_staggered = false;
    while place.y < bounds.max.y + pitch(place) {
        let spacing = pitch(place);
        // Each mark has the paper of a line as long as its untapered length.
        let side = spacing * Lanes::sqrt(shapes(place).length * (1.0 - TAPER));
        place.x = bounds.min.x - if is_staggered { 0.5 * side } else { 0.0 };
        while place.x < bounds.max.x + side {
            let at = place
                + Point::new(random.between(-SCATTER, SCATTER), random.between(-SCATTER, SCATTER))
                    * side;
            place.x += side;
            if region.near.at(at) <= LEAST_SHARE {
                continue;
            }
            let stroke = Stroke::new(shapes(at), &mut random);
            let heading = direction(at).vector();
            let paper = side * side / (spacing * stroke.length * (1.0 - TAPER));
            for [along, aside] in stroke.path() {
                let width = Lanes::min(Lanes::min(along, 1.0 - along) / TAPER, 1.0);
                let offset = heading * ((along - 0.5) * stroke.length) + heading.left() * aside;
                strokes.push(StreamPoint { at: at + offset * spacing, paper: paper * width });
            }
            strokes.end_stroke(stroke.weight);
        }
        place.y += side;
        is_staggered = !is_staggered;
    }
    strokes
}
