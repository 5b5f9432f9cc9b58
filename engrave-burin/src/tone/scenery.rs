//! What an engraver does to the lightness of a landscape.

use engrave_analysis::{Material, MaterialMap};
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::leaves;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::material::ToneRule;
use crate::motif::{Motif, share_of};
use crate::regions::{Region, Regions};
use crate::survey::Survey;

/// A material's masses are this many pitches wide.
pub(super) const MASSES: f32 = 28.0;
/// A mass that has under this share of its usual lightness is dark on purpose.
const NIGHT: [f32; 2] = [0.05, 0.35];
/// The bend of one material's tone runs into the next one's over this many pitches, unless the picture changes by this much.
const BEND_REACH: f32 = 14.0;
const BEND_EDGE: f32 = 0.15;

/// The shapes in a blur lie between these sizes, in pitches, and keep this share of their contrast.
const SHAPES_IN_BLUR: [f32; 2] = [2.2, 22.0];
const BLUR_CONTRAST: f32 = 0.75;

/// A skyline is this many pitches deep, and is given this much contrast with the sky.
const SKYLINE: f32 = 2.0;
const SKYLINE_CONTRAST: f32 = 0.25;
/// The picture must change by this much across it, or it may be only the edge of a wrong region.
const SEEN_SKYLINE: [f32; 2] = [0.04, 0.1];

/// Far woods are brought this share of the way to white.
const HAZE: f32 = 0.16;
/// A clump of foliage is this many pitches wide. Its top is lit by this share of its slope, and by no more than this much.
const CLUMP: f32 = 2.5;
const TOP_LIGHT: f32 = 0.3;
const MOST_TOP_LIGHT: f32 = 0.1;
/// Speckle of under this many pitches loses this share of its contrast.
const SPECKLE: f32 = 3.5;
const CALMING: f32 = 0.42;
/// A spray of leaves is this many pitches wide. It is stressed by up to this much lightness, and by half of that if it stands
/// out by `HALF_SPRAY`.
const SPRAY: f32 = 1.2;
const SPRAY_STRESS: f32 = 0.08;
const HALF_SPRAY: f32 = 0.06;

/// A flower whose blue or red is over its luminance by more than `DULL` is lightened this many times as strongly.
const DULL: f32 = 0.1;
const GLOW: f32 = 4.0;
/// The tips of a tussock are this much lighter than its middle, and all blades are this much lighter than the ground.
const TUSSOCK_LIGHT: f32 = 0.24;
const SUNLIT_GRASS: f32 = 0.02;

/// How much lighter the cell so many pitches below each is than the cell as far above it. It is positive on the top of a
/// light mass.
pub(super) fn lit_from_above(plane: &Coarse, pitches: f32) -> Coarse {
    let step = Point::new(0.0, pitches * plane.grids().pitch);
    Coarse::from_fn(plane.grids(), &|at| plane.at(at + step) - plane.at(at - step))
}

/// Bends the lightness of each material, so that its masses come some of the way to their usual lightness. Black and white
/// stay. The bend changes suddenly only at the picture's own edges, so a wrong region leaves no step in the tone.
pub(super) fn even_out(regions: &Regions, lightness: &mut Fine) {
    let survey = &regions.survey;
    let scene = &survey.scene;
    let evened = || regions.list.iter().filter(|region| region.material.tone.evening > 0.0);
    let is_still_life = scene.motif == Some(Motif::Thing);
    if scene.is_in_colour()
        || is_still_life
        || scene.settings.levels.is_some()
        || evened().next().is_none()
    {
        return;
    }
    let mut bend = Coarse::zero(scene.grids);
    for Region { material, share, .. } in evened() {
        let ToneRule { usual, evening, .. } = material.tone;
        let masses = survey.lightness.blur_within(MASSES, share, usual);
        bend = bend.plus(&masses.zip(share, |mass, share| {
            let now = mass.clamped(0.1, 0.85);
            // A night stays dark.
            let wanted = now.lerp(usual, evening * soft_step(NIGHT, mass / usual));
            share * (wanted - now) / (wanted + now - 2.0 * wanted * now)
        }));
    }
    let bend = survey.grain.smooth(bend, BEND_REACH, BEND_EDGE);
    *lightness = mix!(scene.grids, [lightness, &bend], |light, bend| {
        let held = light.clamped(0.0, 1.0);
        light + bend * (held - held * held) * 2.0 / (bend * (held * 2.0 - 1.0) + 1.0)
    });
}

/// Takes the blotches out of scenery that is out of focus, and leaves its broad shapes. A still life keeps them.
pub(super) fn calm_blur(survey: &Survey, lightness: &mut Fine) {
    let Some(blurred) =
        survey.land.blurred.as_ref().filter(|_| survey.scene.has_figure_in_scenery())
    else {
        return;
    };
    let behind = survey.scene.figure().reduce().complement();
    let light = lightness.reduce();
    let [shapes, broad] = SHAPES_IN_BLUR.map(|pitches| light.blur_within(pitches, &behind, 0.5));
    let calm = shapes.zip(&broad, |shape, broad| broad.lerp(shape, BLUR_CONTRAST));
    let blurred = blurred.blur(2.0).max(blurred);
    let scene = &survey.scene;
    *lightness = mix!(
        scene.grids,
        [lightness, &calm, &blurred, scene.figure()],
        |old, calm, blurred, figure| { old.lerp(calm, blurred - blurred * figure) }
    );
}

/// Darkens the top of a sea or a roof, where its colour parts it from the sky and its lightness does not.
pub(super) fn mark_skyline(survey: &Survey, lightness: &mut Fine) {
    let scene = &survey.scene;
    let Some(sky) = survey.materials.of(Material::Sky).filter(|_| !scene.is_in_colour()) else {
        return;
    };
    let Some(solid) = survey.materials.of_any(&[Material::Water, Material::Building]) else {
        return;
    };
    let step = Point::new(0.0, SKYLINE * scene.grids.pitch);
    let rim = solid.times(&sky.blur(SKYLINE).soft_step([0.02, 0.4]));
    let shade = Coarse::within(&rim, &|at| {
        let change = |plane: &Coarse| (plane.at(at + step) - plane.at(at - step)).abs();
        let light = change(&survey.lightness);
        let is_edge = soft_step(
            SEEN_SKYLINE,
            light + 2.0 * (change(&scene.colour[0]) + change(&scene.colour[1])),
        );
        is_edge * Lanes::max(SKYLINE_CONTRAST - light, 0.0)
    });
    *lightness = mix!(scene.grids, [lightness, &shade.times(&rim)], |old, shade| old - shade);
}

/// Gathers all foliage into clumps that are lit from above, calms its speckle, stresses its leaves, and lightens it in the distance.
pub(crate) fn foliage(survey: &Survey, _: &Coarse, lightness: &mut Fine) {
    let (Some(foliage), Some(share)) =
        (&survey.land.foliage, survey.materials.of(Material::Foliage))
    else {
        return;
    };
    let calm = foliage.speckled.times(share).map(|speckled| CALMING * speckled);
    let masses = lightness.reduce().blur_within(SPECKLE, share, 0.5);
    *lightness = mix!(survey.scene.grids, [lightness, &masses, &calm], |old, mass, calm| old
        .lerp(mass, calm));
    let light = lightness.reduce();
    let lit = lit_from_above(&light.blur_within(CLUMP, share, 0.5), 0.6 * CLUMP)
        .map(|lit| (TOP_LIGHT * lit).clamped(-MOST_TOP_LIGHT, MOST_TOP_LIGHT));
    let sprays = light
        .minus(&light.blur(SPRAY))
        .map(|spray| SPRAY_STRESS * spray / (spray.abs() + HALF_SPRAY));
    let near = foliage.distance.complement();
    let haze = foliage.haze.zip(&light, |far, light| HAZE * far * (1.0 - light));
    let change = lit.plus(&sprays).times(&near).plus(&haze).times(share).plus(&foliage.clumps);
    *lightness = mix!(survey.scene.grids, [lightness, &change], |old, change| old + change);
    leaves::cut(&share.times(&foliage.shaded_leaves), lightness);
}

/// Lightens flowers of a strong colour, whose luminance is no more than that of their leaves.
pub(super) fn petals(survey: &Survey, lightness: &mut Fine) {
    let scene = &survey.scene;
    let has_petals = |map: &&MaterialMap| {
        map.cells().contains(&Material::Petals)
            && !scene.is_in_colour()
            && scene.settings.levels.is_none()
    };
    let Some(map) = scene.materials.as_ref().filter(has_petals) else { return };
    let near = share_of(scene.grids, map, |material| material == Material::Petals)
        .blur(MASSES)
        .soft_step([0.0, 0.03]);
    let glow = scene.colour[0]
        .max(&scene.colour[1])
        .map(|colour| (GLOW * (colour - DULL)).clamped(0.0, 1.0))
        .times(&near);
    *lightness = mix!(scene.grids, [lightness, &glow], |old, glow| old
        + glow * old * (old.all(1.0) - old).clamped(0.0, 1.0));
}

/// Gathers grass into tussocks with light tips and dark roots, which grow toward the viewer.
pub(crate) fn grass(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let Some(tussocks) = &survey.land.tussocks else { return };
    let change = tussocks.light.map(|light| SUNLIT_GRASS + TUSSOCK_LIGHT * light).times(share);
    *lightness = mix!(survey.scene.grids, [lightness, &change], |old, change| old + change);
}
