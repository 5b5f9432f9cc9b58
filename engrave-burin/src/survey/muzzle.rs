//! Where exactly an animal's eyes and nose are. A model gives only a generous disc round each.

use alloc::vec::Vec;

use engrave_analysis::{Animal, Spot};
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};

/// The radii of an eye and of a nose, as shares of their discs'.
const EYE: f32 = 0.54;
const NOSE: f32 = 0.64;
/// A pupil is looked for at this scale, and this far from the middle of its disc, in radii of that.
const PUPIL: f32 = 0.17;
const SEARCH: f32 = 0.45;
/// How much lightness a place at the rim of the disc is marked down by, in that search.
const OFF_CENTRE: f32 = 0.8;
/// A coat is black if its luminance round an eye is under this.
const BLACK_COAT: f32 = 0.24;
/// A feature with a radius of under this many pitches is left to the coat's own strokes.
const SMALLEST: f32 = 1.0;
/// A small eye is enlarged to a radius of this many pitches, or to this many times that of its disc.
const SMALLEST_EYE: f32 = 1.2;
const MOST_ENLARGED: f32 = 1.1;

/// The eyes and the noses on a page, in its units.
#[derive(Debug, Default)]
pub(crate) struct AnimalFeatures {
    pub(crate) eyes: Vec<Spot>,
    pub(crate) noses: Vec<Spot>,
}

impl AnimalFeatures {
    pub(super) fn new(scene: &GriddedScene) -> Self {
        let is_drawn = |spot: &Spot| {
            spot.radius > SMALLEST * scene.grids.pitch && scene.grids.page().contains(spot.centre)
        };
        let eyes = scene.animals.iter().flat_map(|animal| &animal.eyes);
        let eye = |disc: &Spot| Spot {
            centre: pupil(&scene.luminance, *disc),
            radius: (SMALLEST_EYE * scene.grids.pitch)
                .clamped(EYE * disc.radius, MOST_ENLARGED * disc.radius),
        };
        let nose =
            |animal: &Animal| animal.nose.map(|disc| Spot { radius: NOSE * disc.radius, ..disc });
        Self {
            eyes: eyes.map(eye).filter(is_drawn).collect(),
            noses: scene.animals.iter().filter_map(nose).filter(is_drawn).collect(),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Spot> {
        self.eyes.iter().chain(&self.noses)
    }

    /// The feature that a point is nearest to.
    pub(crate) fn nearest(&self, at: Point) -> Option<&Spot> {
        let distance = |spot: &Spot| (at - spot.centre).length() / spot.radius;
        self.all().reduce(|a, b| if distance(b) < distance(a) { b } else { a })
    }
}

/// How much of each cell is one of some features, if there are any. Light fur at the rim of one is not.
pub(crate) fn share(spots: &[Spot], luminance: &Fine) -> Option<Coarse> {
    spots.first()?;
    let lightness = luminance.reduce();
    let mut share = Coarse::zero(lightness.grids());
    for spot in spots {
        let rim = mean_round(&|at| lightness.at(at), spot.centre, 1.3 * spot.radius);
        let middle = mean_round(&|at| lightness.at(at), spot.centre, 0.5 * spot.radius);
        share.update(bounds(spot), &mut |at, before| {
            let is_fur = soft_step([0.08, 0.18], rim - middle)
                * soft_step([middle, rim + 1e-3], lightness.at(at));
            let distance = (at - spot.centre).length() / spot.radius;
            Lanes::max(before, soft_step([1.15, 0.9], distance + 0.5 * is_fur))
        });
    }
    Some(share)
}

/// The box round a feature and its margin.
pub(crate) fn bounds(spot: &Spot) -> Rect {
    Rect::new(spot.centre, spot.centre).inflate(1.6 * spot.radius)
}

/// The mean of a function at some points round a circle.
pub(crate) fn mean_round(value: &dyn Fn(Point) -> f32, centre: Point, radius: f32) -> f32 {
    const POINTS: u8 = 12;
    let point = |number: u8| {
        centre + Point::heading(360.0 * f32::from(number) / f32::from(POINTS)) * radius
    };
    (0..POINTS).map(|number| value(point(number))).sum::<f32>() / f32::from(POINTS)
}

/// The darkest round patch near the middle of a disc; or on a black coat, the patch that is lightest within dark lids.
fn pupil(luminance: &Fine, Spot { centre, radius }: Spot) -> Point {
    const STEPS: i8 = 8;
    let light = |at: Point| luminance.at(at);
    let is_on_black = mean_round(&light, centre, 0.8 * radius) < BLACK_COAT;
    let mean = |at: Point, size: f32| mean_round(&light, at, size * PUPIL * radius);
    // A glint or a tan brow counts for no more than an iris does.
    let dim = |at: Point, size: f32| {
        mean_round(&|at| Lanes::min(light(at), BLACK_COAT), at, size * PUPIL * radius)
    };
    let cost = |offset: Point| {
        let at = centre + offset * radius;
        let own = if is_on_black {
            2.0 * dim(at, 2.4) - dim(at, 0.6) - dim(at, 1.2)
        } else {
            (mean(at, 0.5) + mean(at, 1.0) + mean(at, 2.0)) / 3.0
        };
        own + OFF_CENTRE * offset.dot(offset)
    };
    let steps = || (-STEPS..=STEPS).map(|step| SEARCH * f32::from(step) / f32::from(STEPS));
    let costs = steps()
        .flat_map(|y| steps().map(move |x| Point::new(x, y)))
        .map(|offset| (offset, cost(offset)));
    let best = costs.reduce(|a, b| if b.1 < a.1 { b } else { a });
    centre + best.map_or(Point::ZERO, |(offset, _)| offset) * radius
}
