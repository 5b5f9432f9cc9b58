//! The lie of an animal's coat, and the strokes that suit it.

use alloc::boxed::Box;

use engrave_analysis::Animal;
use engrave_core::noise;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::hair::along_edge;
use super::slices::{in_layer, straightened};
use crate::grids::soft_step;
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;
use crate::survey::grain::GrainScale;

/// The scales of grain that steer a shaggy coat, and a sleek one.
const LOCKS: [GrainScale; 2] =
    [GrainScale { pitches: 1.6, weight: 1.0 }, GrainScale { pitches: 4.0, weight: 1.0 }];
const NAP: [GrainScale; 2] =
    [GrainScale { pitches: 4.0, weight: 0.7 }, GrainScale { pitches: 10.0, weight: 1.0 }];
/// How strongly fur runs back from the nose on the head, and on the body; and how strongly it follows the body's edge.
const ON_HEAD: f32 = 0.4;
const ON_BODY: f32 = 0.12;
const ALONG_EDGE: f32 = 0.08;
/// The head's lie gives way to the body's between these distances from the nose, in sizes of the head.
const HEAD_REACH: [f32; 2] = [0.9, 0.45];
/// How far locks stray from the lie of the coat, in degrees, and how wide they are, in pitches.
const TOUSLE: f32 = 22.0;
const CURL: f32 = 70.0;
const LOCK_WIDTH: f32 = 6.0;

const SLEEK: StrokeShape = StrokeShape { length: 7.0, slant: 0.45, bow: 0.1, unevenness: 0.35 };
const SHAGGY: StrokeShape = StrokeShape { length: 11.0, slant: 0.9, bow: 0.4, unevenness: 0.7 };
const CURLY: StrokeShape = StrokeShape { length: 5.0, slant: 0.5, bow: 0.6, unevenness: 0.6 };
/// On the muzzle, strokes have this share of their length and their slant.
const ON_MUZZLE: f32 = 0.45;

/// Where a coat runs back from: the nose, or else the lower part of the head.
fn muzzle(animal: &Animal) -> Point {
    let chin = animal.head.min + Point::new(0.5 * animal.head.size().x, 0.7 * animal.head.size().y);
    animal.nose.map_or(chin, |nose| nose.centre)
}

/// The way from the nearest animal's muzzle to a point, in sizes of its head.
fn from_muzzle(survey: &Survey, at: Point) -> Option<Point> {
    let offset = |animal: &Animal| {
        let size = animal.head.size();
        (at - muzzle(animal)) / Lanes::max(size.x, size.y)
    };
    survey.scene.animals.iter().map(offset).reduce(|a, b| if b.dot(b) < a.dot(a) { b } else { a })
}

/// Lines along the coat's own grain. Where that is faint they run back from the nose, and down the body.
pub(crate) fn along_coat(survey: &Survey) -> Directions<'_> {
    let Survey { scene, grain, .. } = survey;
    let Some((area, coat)) = &survey.coat else { return Box::new(|_, _| Direction::NONE) };
    let [locks, nap] = [&LOCKS, &NAP].map(|scales| grain.flow(area, scales));
    let edge = along_edge(area);
    Box::new(move |at, layer| {
        let away = from_muzzle(survey, at).unwrap_or(Point::new(0.0, 9.0));
        let on_head = soft_step(HEAD_REACH, away.length());
        let falling = away.unit() + Point::new(0.0, 0.8 * (1.0 - on_head));
        let lie = Direction::along(falling) * ON_BODY.lerp(ON_HEAD, on_head)
            + edge.at(at).normalised() * (ALONG_EDGE * (1.0 - on_head));
        let shagginess = coat.shagginess.at(at);
        let flow = nap.at(at) + locks.at(at) * (0.15 + shagginess) + lie;
        let cell = at / (LOCK_WIDTH * scene.grids.pitch);
        let tousle = TOUSLE * (0.3 + 0.7 * shagginess) + CURL * coat.curliness.at(at);
        in_layer(straightened(&scene.settings, flow.turned(tousle * noise(cell.x, cell.y)[0])), layer)
    })
}

/// Strokes that are short and close on a sleek coat and on the muzzle, long and loose on a shaggy coat, and bowed on a
/// curly one.
pub(crate) fn coat_strokes(survey: &Survey, at: Point) -> StrokeShape {
    let Some((_, coat)) = &survey.coat else { return SLEEK };
    let shape = SLEEK.lerp(SHAGGY, coat.shagginess.at(at)).lerp(CURLY, coat.curliness.at(at));
    let distance = from_muzzle(survey, at).map_or(1.0, Point::length);
    let size = ON_MUZZLE.lerp(1.0, soft_step([0.15, 0.7], distance));
    StrokeShape { length: shape.length * size, slant: shape.slant * size, bow: shape.bow * size, ..shape }
}

/// Arcs over the ball of each eye, and over each nose.
pub(crate) fn over_eyes_and_noses(survey: &Survey) -> Directions<'_> {
    /// The slope of an arc at the rim of its feature.
    const ARCH: f32 = 0.8;
    Box::new(|at, layer| {
        let slope = survey.animal_features.nearest(at).map_or(0.0, |spot| {
            let offset = (at - spot.centre) / spot.radius;
            ARCH * offset.x * (0.35 - offset.y)
        });
        in_layer(straightened(&survey.scene.settings, Direction::along([1.0, slope])), layer)
    })
}
