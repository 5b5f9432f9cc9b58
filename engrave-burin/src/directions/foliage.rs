//! The strokes of trees and bushes: leaves in the light, and hatching in the shade and in the distance.

use alloc::boxed::Box;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;
use crate::undulation::Undulation;

/// How steeply leaves hang, and how far each spray turns from that, in degrees.
const HANG: f32 = 110.0;
const SPRAYS: Undulation = Undulation::new(170.0, [3.0, 2.5]);
/// The weight of a spray's direction beside that of the picture's grain.
const SPRAY_WEIGHT: f32 = 0.4;
/// How steeply the hatching rises, and how far it turns from that in the nearest foliage, in degrees.
const SLANT: f32 = 48.0;
const BOUGHS: Undulation = Undulation::new(52.0, [11.0, 9.0]);
/// In the farthest woods, the hatching turns and follows the grain by this share of what it does in the nearest.
const IN_DISTANCE: f32 = 0.22;
/// The weight of the picture's grain beside that of the hatching's slant.
const GRAIN_WEIGHT: f32 = 0.75;

const LEAF: StrokeShape = StrokeShape { length: 1.6, slant: 0.2, bow: 0.25, unevenness: 0.15 };
const SHADE: StrokeShape = StrokeShape { length: 5.0, slant: 0.05, bow: 0.1, unevenness: 0.3 };
const BARK: StrokeShape = StrokeShape { length: 12.0, ..SHADE };

/// Leaves that hang in sprays, along whatever grain the foliage has.
pub(crate) fn in_sprays(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let Some(foliage) = &survey.land.foliage else { return Direction::NONE };
        let spray = Direction::degrees(HANG + SPRAYS.at(&scene.grids, at));
        in_layer(straightened(&scene.settings, foliage.grain.at(at) + spray * SPRAY_WEIGHT), layer)
    })
}

/// Short, plump, bowed strokes.
pub(crate) fn leaves(_: &Survey, _: Point) -> StrokeShape {
    LEAF
}

/// Slanting lines for the shade of foliage and for far woods, which stand upright on trunks.
pub(crate) fn through_woods(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let Some(foliage) = &survey.land.foliage else { return Direction::NONE };
        let freedom = 1.0.lerp(IN_DISTANCE, foliage.distance.at(at));
        let slant = Direction::degrees(SLANT + freedom * BOUGHS.at(&scene.grids, at));
        let plain = slant.lerp(Direction::degrees(90.0), foliage.trunks.at(at));
        in_layer(
            straightened(&scene.settings, plain + foliage.grain.at(at) * (freedom * GRAIN_WEIGHT)),
            layer,
        )
    })
}

/// Short strokes, which draw out into long ones on trunks.
pub(crate) fn twigs(survey: &Survey, at: Point) -> StrokeShape {
    SHADE.lerp(BARK, survey.land.foliage.as_ref().map_or(0.0, |foliage| foliage.trunks.at(at)))
}

/// How near the foliage at a point is, from 0 in far woods to 1.
pub(crate) fn nearness_of_foliage(survey: &Survey, at: Point) -> f32 {
    1.0 - survey.land.foliage.as_ref().map_or(0.0, |foliage| foliage.distance.at(at))
}
