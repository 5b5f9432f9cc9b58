//! The lie of an animal's coat, and the strokes that suit it.

use alloc::boxed::Box;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::grids::soft_step;
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;
use crate::survey::coat::from_muzzle;

const SLEEK: StrokeShape = StrokeShape { length: 12.0, slant: 0.0, bow: 0.05, unevenness: 0.18 };
const SHAGGY: StrokeShape = StrokeShape { length: 12.0, slant: 0.65, bow: 0.3, unevenness: 0.65 };
const CURLY: StrokeShape = StrokeShape { length: 7.0, slant: 0.15, bow: 0.3, unevenness: 0.55 };
/// On the muzzle, strokes have this share of their size. They have all of it beyond `MUZZLE`, in sizes of the head.
const ON_MUZZLE: f32 = 0.5;
const MUZZLE: [f32; 2] = [0.15, 0.75];

/// Under these lightnesses, strokes stray by only this share of what they usually do.
const BLACK: [f32; 2] = [0.15, 0.5];
const IN_BLACK: f32 = 0.4;

/// Lines along the lie of the coat.
pub(crate) fn along_coat(survey: &Survey) -> Directions<'_> {
    Box::new(|at, layer| {
        let lie = survey.coat.as_ref().map_or(Direction::NONE, |coat| coat.lie.at(at));
        in_layer(straightened(&survey.scene.settings, lie), layer)
    })
}

/// How far a point is from being on a muzzle, from 0 to 1.
fn off_muzzle(survey: &Survey, at: Point) -> f32 {
    from_muzzle(&survey.scene.animals, at).map_or(1.0, |away| soft_step(MUZZLE, away.length()))
}

/// How coarse a coat is at a point, from 0 where it is sleek and on the muzzle to 1 where it is shaggy.
pub(crate) fn coat_coarseness(survey: &Survey, at: Point) -> f32 {
    let Some(coat) = &survey.coat else { return 0.0 };
    (0.3 + 0.7 * coat.shagginess.at(at)) * coat.scale * coat.scale * off_muzzle(survey, at)
}

/// Strokes that lie close on a sleek coat, loose on a shaggy one and bowed on a curly one, and are short on the muzzle.
pub(crate) fn coat_strokes(survey: &Survey, at: Point) -> StrokeShape {
    let Some(coat) = &survey.coat else { return SLEEK };
    let shape = SLEEK.lerp(SHAGGY, coat.shagginess.at(at)).lerp(CURLY, coat.curliness.at(at));
    let size = ON_MUZZLE.lerp(1.0, off_muzzle(survey, at));
    // Loose strokes would leave gaps in a black coat, which look grizzled.
    let freedom = IN_BLACK.lerp(1.0, soft_step(BLACK, survey.lightness.at(at)));
    shape.varied(size * Lanes::sqrt(coat.scale), size * freedom)
}

/// The close, even strokes of a feather's vane.
pub(crate) fn barbs(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 8.0, slant: 0.0, bow: 0.05, unevenness: 0.15 }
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

/// The tiny strokes of a nose's leather.
pub(crate) fn pebbles(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 2.6, slant: 0.0, bow: 0.0, unevenness: 0.4 }
}
