//! The lie of leaves, grass, water and the ground.

use alloc::boxed::Box;

use engrave_analysis::Material;
use engrave_core::noise;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::grids::{Coarse, soft_step};
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;

/// Smooth noise whose features are so many pitches wide and high.
pub(crate) fn undulation(survey: &Survey, at: Point, [wide, high]: [f32; 2]) -> f32 {
    let pitches = at / survey.scene.grids.pitch;
    noise(pitches.x / wide + 0.37, pitches.y / high + 0.61)[0]
}

/// Leaves that hang in sprays, along whatever grain the foliage has.
pub(crate) fn in_sprays(survey: &Survey) -> Directions<'_> {
    Box::new(|at, layer| {
        let grain =
            survey.land.foliage.as_ref().map_or(Direction::NONE, |foliage| foliage.grain.at(at));
        let spray = Direction::degrees(110.0 + 170.0 * undulation(survey, at, [3.0, 2.5]));
        in_layer(straightened(&survey.scene.settings, grain + spray * 0.4), layer)
    })
}

/// Short, plump, bowed strokes.
pub(crate) fn leaves(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 1.6, slant: 0.2, bow: 0.25, unevenness: 0.15 }
}

/// Slanting lines for the shade of foliage and for far woods, which stand upright on trunks.
pub(crate) fn through_woods(survey: &Survey) -> Directions<'_> {
    Box::new(|at, layer| {
        let Some(foliage) = &survey.land.foliage else { return Direction::NONE };
        let near = 1.0 - foliage.distance.at(at);
        let slant =
            Direction::degrees(48.0 + (12.0 + 40.0 * near) * undulation(survey, at, [11.0, 9.0]));
        let along = slant.lerp(Direction::degrees(90.0), foliage.trunks.at(at))
            + foliage.grain.at(at) * (0.15 + 0.6 * near);
        in_layer(straightened(&survey.scene.settings, along), layer)
    })
}

/// Short strokes, which draw out into long ones on trunks.
pub(crate) fn twigs(survey: &Survey, at: Point) -> StrokeShape {
    const SHADE: StrokeShape = StrokeShape { length: 5.0, slant: 0.05, bow: 0.1, unevenness: 0.3 };
    const BARK: StrokeShape = StrokeShape { length: 12.0, ..SHADE };
    SHADE.lerp(BARK, survey.land.foliage.as_ref().map_or(0.0, |foliage| foliage.trunks.at(at)))
}

/// How near the foliage at a point is, from 0 in far woods to 1.
pub(crate) fn nearness_of_leaves(survey: &Survey, at: Point) -> f32 {
    1.0 - survey.land.foliage.as_ref().map_or(0.0, |foliage| foliage.distance.at(at))
}

/// Blades that stand up, and lean in tufts.
pub(crate) fn in_tufts(survey: &Survey) -> Directions<'_> {
    Box::new(move |at, layer| {
        let lean =
            60.0 * undulation(survey, at, [3.5, 5.0]) + 25.0 * undulation(survey, at, [23.0, 11.0]);
        in_layer(straightened(&survey.scene.settings, Direction::degrees(80.0 + lean)), layer)
    })
}

pub(crate) fn blades(survey: &Survey, at: Point) -> StrokeShape {
    let near = survey.land.perspective.nearness(at);
    StrokeShape {
        length: 2.4.lerp(10.0, near * near.sqrt()),
        slant: 0.4 + 1.6 * near,
        bow: 0.15 + 0.5 * near,
        unevenness: 0.5,
    }
}

/// How far ripples lift the lines of water, in pitches. They grow toward the viewer.
pub(crate) fn ripples(survey: &Survey) -> Coarse {
    Coarse::from_fn(survey.scene.grids, &|at| {
        let near = survey.land.perspective.nearness(at);
        near * undulation(survey, at, [22.0, 3.5])
    })
}

/// How far the lines of the ground are lifted, in pitches: over its light, and a little at random.
pub(crate) fn unevenness(survey: &Survey) -> Coarse {
    let Some(land) = survey.materials.of_any(&[Material::Grass, Material::Ground]) else {
        return Coarse::zero(survey.scene.grids);
    };
    let light = survey.lightness.blur_within(2.5, &land, 0.5);
    Coarse::from_fn(survey.scene.grids, &|at| {
        let near = 0.25 + survey.land.perspective.nearness(at);
        3.0 * light.at(at)
            + near
                * (3.0 * undulation(survey, at, [45.0, 14.0])
                    + 0.4 * undulation(survey, at, [9.0, 4.0]))
    })
}

/// How far clouds lift the lines of the sky, in pitches.
pub(crate) fn billows(survey: &Survey) -> Coarse {
    let Some(sky) = survey.materials.of(Material::Sky) else {
        return Coarse::zero(survey.scene.grids);
    };
    let light = survey.lightness.blur_within(1.5, sky, 0.5);
    light.zip(&survey.lightness.blur_within(10.0, sky, 0.5), |near, broad| 5.0 * (near - broad))
}

pub(crate) fn wavelets(survey: &Survey, at: Point) -> StrokeShape {
    let near = survey.land.perspective.nearness(at);
    StrokeShape { length: 28.0, slant: 0.15 * near, bow: 0.1 * near, unevenness: 0.2 + 0.6 * near }
}

pub(crate) fn furrows(survey: &Survey, at: Point) -> StrokeShape {
    let near = survey.land.perspective.nearness(at);
    StrokeShape {
        length: 11.0,
        slant: 0.25 * near,
        bow: 0.25 * near,
        unevenness: 0.15 + 0.55 * near,
    }
}

/// How much of each cell of a lawn or a meadow stands in tufts. They are few in the distance, and close up toward the viewer.
pub(crate) fn tufts(survey: &Survey) -> Coarse {
    Coarse::from_fn(survey.scene.grids, &|at| {
        let near = survey.land.perspective.nearness(at);
        // Behind a figure they would vie with its own strokes.
        let behind = survey
            .land
            .figure_foot
            .map_or(0.0, |foot| soft_step([0.1, 0.3], (foot - at.y) / survey.scene.grids.size.y));
        soft_step([0.1, 0.3], near * (1.0 - behind) + 0.3 * undulation(survey, at, [6.0, 1.8]))
    })
}
