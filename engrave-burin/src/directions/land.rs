//! The lines of sky, water, earth, rock and grass. Those of the ground grow bolder and freer toward the viewer.

use alloc::boxed::Box;

use engrave_analysis::Material;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::grids::Coarse;
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;
use crate::survey::grain::GrainScale;
use crate::undulation::Undulation;

/// A cloud lifts the lines of the sky by this many pitches for each unit of lightness. It lies between the sizes `CLOUD`,
/// in pitches.
const CLOUD_LIFT: f32 = 5.0;
const CLOUD: [f32; 2] = [1.5, 10.0];

/// A light shape in a blur lifts its lines by this many pitches for each unit of lightness. It lies between the sizes `DRIFT`, in pitches.
const DRIFT_LIFT: f32 = 14.0;
const DRIFT: [f32; 2] = [6.0, 40.0];
/// How far those lines sway besides, in pitches.
const LONG_SWELLS: Undulation = Undulation::new(4.5, [70.0, 28.0]);

/// How far ripples lift the lines of the nearest water, in pitches.
const RIPPLES: Undulation = Undulation::new(1.0, [22.0, 3.5]);
const FAR_WATER: StrokeShape = StrokeShape { length: 28.0, slant: 0.0, bow: 0.0, unevenness: 0.2 };
const NEAR_WATER: StrokeShape =
    StrokeShape { length: 28.0, slant: 0.15, bow: 0.1, unevenness: 0.8 };

/// The light on the ground lifts its lines by this many pitches for each unit of lightness, once it is blurred by
/// `LIGHT_REACH` pitches.
const LIGHT_LIFT: f32 = 3.0;
const LIGHT_REACH: f32 = 2.5;
/// How far swells and clods lift the lines of the nearest ground, in pitches; and the share of that at the horizon.
const SWELLS: Undulation = Undulation::new(3.75, [45.0, 14.0]);
const CLODS: Undulation = Undulation::new(0.5, [9.0, 4.0]);
const AT_HORIZON: f32 = 0.2;
const FAR_EARTH: StrokeShape = StrokeShape { length: 11.0, slant: 0.0, bow: 0.0, unevenness: 0.15 };
const NEAR_EARTH: StrokeShape =
    StrokeShape { length: 11.0, slant: 0.25, bow: 0.25, unevenness: 0.7 };

/// How far the wind bends all blades of grass to the right, for each unit that they rise; and how far its gusts do.
const WIND: f32 = 0.2;
const GUSTS: Undulation = Undulation::new(0.6, [30.0, 14.0]);
const FAR_GRASS: StrokeShape = StrokeShape { length: 2.6, slant: 0.3, bow: 0.2, unevenness: 0.5 };
const NEAR_GRASS: StrokeShape =
    StrokeShape { length: 13.0, slant: 1.0, bow: 0.65, unevenness: 0.5 };

/// The sizes of a rock's grain that its lines follow, and the pitches over which their flow is smoothed.
const STRATA: [GrainScale; 2] =
    [GrainScale { pitches: 2.5, weight: 0.8 }, GrainScale { pitches: 7.0, weight: 1.2 }];
const STRATA_SMOOTHING: f32 = 4.0;
/// Where a rock has no grain, its lines fall at this angle. That has the first weight of `FALL` against the grain of a near
/// rock, and the second against that of a hazy one, whose lines would otherwise close into whorls.
const FALL_ANGLE: f32 = 50.0;
const FALL: [f32; 2] = [0.08, 0.6];
/// A rock is hazy if its detail differs by less than this much lightness.
const HAZY_ROCK: [f32; 2] = [0.045, 0.015];
const CHIP: StrokeShape = StrokeShape { length: 5.0, slant: 0.05, bow: 0.1, unevenness: 0.3 };

/// How far clouds lift the lines of the sky, which has some share of each cell. All such lifts are in pitches.
pub(crate) fn billows(survey: &Survey, sky: &Coarse) -> Coarse {
    let [near, broad] = CLOUD.map(|size| survey.lightness.blur_within(size, sky, 0.5));
    near.zip(&broad, |near, broad| CLOUD_LIFT * (near - broad))
}

/// How far the lines of a blurred distance that has some share of each cell are lifted: over its light, and in long swells.
pub(crate) fn drifts(survey: &Survey, blur: &Coarse) -> Coarse {
    let grids = &survey.scene.grids;
    let [near, broad] = DRIFT.map(|size| survey.lightness.blur_within(size, blur, 0.5));
    Coarse::from_fn(*grids, &|at| {
        DRIFT_LIFT * (near.at(at) - broad.at(at)) + LONG_SWELLS.at(grids, at)
    })
}

/// How far ripples lift the lines of the water that has some share of each cell.
pub(crate) fn ripples(survey: &Survey, water: &Coarse) -> Coarse {
    let grids = &survey.scene.grids;
    Coarse::within(&water.blur_cells(3.0), &|at| {
        survey.land.perspective.nearness(at) * RIPPLES.at(grids, at)
    })
}

/// Long strokes, whose weight differs more toward the viewer.
pub(crate) fn wavelets(survey: &Survey, at: Point) -> StrokeShape {
    FAR_WATER.lerp(NEAR_WATER, survey.land.perspective.nearness(at))
}

/// How far the lines of the ground that has some share of each cell are lifted: over its light, and a little at random.
pub(crate) fn unevenness(survey: &Survey, ground: &Coarse) -> Coarse {
    let grids = &survey.scene.grids;
    let light = survey.lightness.blur_within(LIGHT_REACH, ground, 0.5);
    Coarse::within(&ground.blur_cells(3.0), &|at| {
        let size = AT_HORIZON.lerp(1.0, survey.land.perspective.nearness(at));
        LIGHT_LIFT * light.at(at) + size * (SWELLS.at(grids, at) + CLODS.at(grids, at))
    })
}

/// The broken lines of earth, sand, paving and far fields.
pub(crate) fn furrows(survey: &Survey, at: Point) -> StrokeShape {
    FAR_EARTH.lerp(NEAR_EARTH, survey.land.perspective.nearness(at))
}

/// Blades that stand up, and fan out from the root of each tussock.
pub(crate) fn in_tufts(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let own = survey.land.tussocks.as_ref().map_or(0.0, |tussocks| tussocks.lean.at(at));
        let lean = own + WIND + GUSTS.at(&scene.grids, at);
        in_layer(straightened(&scene.settings, Direction::along([lean, -1.0])), layer)
    })
}

/// How near the grass at a point looks, from 0 to 1.
pub(crate) fn nearness_of_grass(survey: &Survey, at: Point) -> f32 {
    survey.land.tussocks.as_ref().map_or(0.0, |tussocks| tussocks.nearness.at(at))
}

/// Blades, which are long only in the foreground.
pub(crate) fn blades(survey: &Survey, at: Point) -> StrokeShape {
    let near = nearness_of_grass(survey, at);
    FAR_GRASS.lerp(NEAR_GRASS, near * Lanes::sqrt(near))
}

/// How much of each cell is grass that is near enough to show its blades, if there is any grass.
pub(crate) fn near_grass(survey: &Survey) -> Option<Coarse> {
    Some(survey.materials.of(Material::Grass)?.times(&survey.land.tussocks.as_ref()?.cover))
}

/// Lines that follow the strata and the fall of the rock.
pub(crate) fn over_rock(survey: &Survey) -> Directions<'_> {
    let nowhere = Coarse::zero(survey.scene.grids);
    let rock = survey.materials.of(Material::Rock).unwrap_or(&nowhere);
    let flow = survey.grain.smooth_flow(survey.grain.flow(rock, &STRATA), STRATA_SMOOTHING);
    let fall = Direction::degrees(FALL_ANGLE);
    let haze = survey
        .lightness
        .distance(&survey.lightness.blur(2.0))
        .blur_within(STRATA[1].pitches, rock, 0.0)
        .soft_step(HAZY_ROCK);
    Box::new(move |at, layer| {
        in_layer(flow.at(at) + fall * FALL[0].lerp(FALL[1], haze.at(at)), layer)
    })
}

/// Short strokes, each a little bowed.
pub(crate) fn chips(_: &Survey, _: Point) -> StrokeShape {
    CHIP
}
