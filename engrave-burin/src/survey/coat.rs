//! An animal's coat: whether it is sleek, shaggy or curly, and the way that it lies.

use engrave_analysis::Animal;
use engrave_core::noise;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::grain::{Grain, GrainScale, along_edge, harmonic_mean};
use crate::focus::fine_detail;
use crate::gridded::{Flow, GriddedScene};
use crate::grids::{Coarse, Fine, soft_step};

/// A coat is judged over this many pitches.
const REACH: f32 = 18.0;
/// Differences of lightness are multiplied by this before they are judged.
const GAIN: f32 = 10.0;
/// A coat is shaggy if its single hairs differ by this much, nearly everywhere.
const SHAGGY: [f32; 2] = [0.22, 0.38];
/// Its hairs must also gather in locks that differ by this much, since a sharp picture shows those of a sleek coat too.
const IN_LOCKS: [f32; 2] = [0.17, 0.32];
/// A coat is curly if its locks differ by this much nearly everywhere, and the directions of their edges agree only this
/// well over the larger of the distances `CURL`, in pitches, beside how well they do over the smaller.
const LUMPY: [f32; 2] = [0.36, 0.48];
const TANGLED: [f32; 2] = [0.54, 0.42];
const CURL: [f32; 2] = [1.5, 6.0];

/// The scales of grain that steer a shaggy coat, and those that steer any.
const LOCKS: [GrainScale; 2] =
    [GrainScale { pitches: 1.6, weight: 1.0 }, GrainScale { pitches: 4.0, weight: 1.2 }];
const NAP: [GrainScale; 2] =
    [GrainScale { pitches: 5.0, weight: 0.6 }, GrainScale { pitches: 11.0, weight: 1.1 }];
/// How strongly fur runs back from the nose on the head, and on the body; and how strongly it follows the body's edge.
const ON_HEAD: f32 = 0.26;
const ON_BODY: f32 = 0.15;
const ALONG_EDGE: f32 = 0.1;
/// A sleek coat runs back this many times as strongly.
const SLEEK_LIE: f32 = 1.7;
/// How strongly a sleek and a shaggy coat follow their own locks.
const LOCK_WEIGHT: [f32; 2] = [0.15, 1.35];
/// The head's lie gives way to the body's between these distances from the nose, in sizes of the head.
const HEAD_REACH: [f32; 2] = [0.9, 0.45];
/// On the body, fur falls by this much for each unit that it runs back.
const FALL: f32 = 0.8;
/// How far locks stray from the lie of a sleek, a shaggy and a curly coat, in degrees; and how wide they are, in pitches.
const TOUSLE: [f32; 3] = [3.0, 16.0, 110.0];
const LOCK_WIDTH: f32 = 5.0;

/// An animal is far away if its head is fewer pitches across than this.
const FULL_HEAD: f32 = 130.0;

/// The coat of all the animals on a page. What is neither shaggy nor curly is sleek.
#[derive(Debug)]
pub(crate) struct Coat {
    /// How much of each cell it covers.
    pub(crate) area: Coarse,
    /// How far it hangs in locks, straight or curled, from 0 to 1.
    pub(crate) shagginess: Coarse,
    /// How far those locks are curls, from 0 to 1.
    pub(crate) curliness: Coarse,
    /// The way that it lies: along its own grain, or where that is faint, back from the nose and down the body.
    pub(crate) lie: Flow,
    /// The share of their usual size that its strokes and tufts have. They are smaller on an animal that is far away.
    pub(crate) scale: f32,
}

impl Coat {
    /// Judges the coat that has some share of each cell.
    pub(super) fn new(scene: &GriddedScene, area: Coarse, grain: &Grain, lightness: &Fine) -> Self {
        let core = area.blur_cells(3.0).soft_step([0.85, 1.0]);
        let light = lightness.reduce();
        let hairs = fine_detail(lightness, &light).map(|detail| GAIN * detail);
        let shagginess =
            harmonic_mean(&hairs.blur(1.0), 3.0).blur_within(REACH, &core, 0.0).soft_step(SHAGGY);
        let locks = light.blur(0.8).zip(&light.blur(3.0), |lock, mass| GAIN * (lock - mass).abs());
        let locks = harmonic_mean(&locks.blur(1.5), 4.0).blur_within(REACH, &core, 0.0);
        let lumpy = locks.soft_step(LUMPY);
        let [near, far] =
            grain.agreement(&area, CURL).map(|strength| strength.blur_within(REACH, &core, 0.0));
        let curliness =
            far.zip(&near, |far, near| soft_step(TANGLED, far / (near + 1e-3))).times(&lumpy);
        let shagginess = shagginess.times(&locks.soft_step(IN_LOCKS)).max(&curliness);

        let [locks, nap] = [&LOCKS, &NAP].map(|scales| grain.flow(&area, scales));
        let edge = along_edge(&area);
        let lie = Flow::from_fn(&area.blur_cells(3.0), &|at, index| {
            let away = from_muzzle(&scene.animals, at).unwrap_or(Point::new(0.0, HEAD_REACH[0]));
            let on_head = soft_step(HEAD_REACH, away.length());
            let falling = away.unit() + Point::new(0.0, FALL * (1.0 - on_head));
            let [shaggy, curly] = [&shagginess, &curliness].map(|share| share.values()[index]);
            let flow = Direction::along(falling)
                * (ON_BODY.lerp(ON_HEAD, on_head) * SLEEK_LIE.lerp(1.0, shaggy))
                + edge.of_cell(index).normalised() * (ALONG_EDGE * (1.0 - on_head))
                + nap.of_cell(index)
                + locks.of_cell(index) * LOCK_WEIGHT[0].lerp(LOCK_WEIGHT[1], shaggy);
            let lock = at / (LOCK_WIDTH * scene.grids.pitch);
            let tousle = TOUSLE[0].lerp(TOUSLE[1], shaggy).lerp(TOUSLE[2], curly);
            flow.turned(tousle * noise(lock.x, lock.y)[0])
        });
        let head =
            scene.animals.first().map(|animal| animal.head.size().length() / scene.grids.pitch);
        let scale = head.map_or(1.0, |head| Lanes::min(head / FULL_HEAD, 1.0));
        Self { area, shagginess, curliness, lie, scale }
    }
}

/// The way from the nearest animal's nose to a point, in sizes of its head. With no nose, it is from the lower part of the head.
pub(crate) fn from_muzzle(animals: &[Animal], at: Point) -> Option<Point> {
    let offset = |animal: &Animal| {
        let size = animal.head.size();
        let chin = animal.head.min + Point::new(0.5 * size.x, 0.7 * size.y);
        (at - animal.nose.map_or(chin, |nose| nose.centre)) / Lanes::max(size.x, size.y)
    };
    animals.iter().map(offset).reduce(|a, b| if b.dot(b) < a.dot(a) { b } else { a })
}
