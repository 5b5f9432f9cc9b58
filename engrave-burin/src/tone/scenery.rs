//! What an engraver does to the lightness of a sky, of water, of foliage and of the land.
//!
//! Each function takes the survey, its material's share of each cell, and the lightness that it changes.

use engrave_analysis::Material;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::directions::undulation;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::material::ToneRule;
use crate::regions::{Region, Regions};
use crate::survey::Survey;

/// A material's masses are this many pitches wide.
const MASSES: f32 = 28.0;
/// A mass that has under this share of its usual lightness is dark on purpose.
const NIGHT: [f32; 2] = [0.05, 0.35];
/// The bend of one material's tone runs into the next one's over this many pitches, unless the picture changes by this much.
const BEND_REACH: f32 = 14.0;
const BEND_EDGE: f32 = 0.15;

/// Far woods are brought this share of the way to white.
const HAZE: f32 = 0.16;
/// The share of their contrast that the shapes in a blur keep.
const SHAPES_IN_BLUR: f32 = 0.55;

/// The lightness that a sky loses for each unit of blue over red, when its clouds are told from it.
const BLUE: f32 = 0.15;
/// The shade of a cloud is deepened by this many times itself, and by no more than this much lightness.
const CLOUD_GAIN: f32 = 1.2;
const MOST_SHADE: f32 = 0.1;
/// The lightness that the underside of a cloud loses at the most.
const UNDERSIDE: f32 = 0.25;
/// A sky is modelled from about this many pitches within its edge.
const OPEN_SKY: f32 = 4.0;
/// In a sky, fine detail over the first of these is a thing, and under the second it is noise.
const BLEMISH: [f32; 2] = [0.1, 0.03];

/// How much lighter the cell so many pitches below each is than the cell as far above it. It is positive on the top of a
/// light mass.
fn lit_from_above(plane: &Coarse, pitches: f32) -> Coarse {
    let step = Point::new(0.0, pitches * plane.grids().pitch);
    Coarse::from_fn(plane.grids(), &|at| plane.at(at + step) - plane.at(at - step))
}

/// Bends the lightness of each material, so that its masses come some of the way to their usual lightness. Black and white
/// stay. The bend changes suddenly only at the picture's own edges, so a wrong region leaves no step in the tone.
pub(super) fn even_out(regions: &Regions, lightness: &mut Fine) {
    let survey = &regions.survey;
    let scene = &survey.scene;
    let evened = || regions.list.iter().filter(|region| region.material.tone.evening > 0.0);
    if scene.is_in_colour() || scene.settings.levels.is_some() || evened().next().is_none() {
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

/// Takes the blotches out of scenery that is out of focus, and leaves its broad shapes.
pub(super) fn calm_blur(survey: &Survey, lightness: &mut Fine) {
    let Some(blurred) = &survey.land.blurred else { return };
    let behind = survey.scene.figure().reduce().complement();
    let light = lightness.reduce();
    let [shapes, broad] = [3.0, 22.0].map(|pitches| light.blur_within(pitches, &behind, 0.5));
    let calm = shapes.zip(&broad, |shape, broad| broad + SHAPES_IN_BLUR * (shape - broad));
    let change = calm.minus(&light.blur_within(0.8, &behind, 0.5));
    let change = change.times(&blurred.blur(2.0).max(blurred));
    let scene = &survey.scene;
    *lightness = mix!(scene.grids, [lightness, &change, scene.figure()], |old, change, figure| old
        + change
        - change * figure);
}

/// Smooths a sky's noise away, darkens its blue, and shades the undersides of its clouds.
pub(crate) fn sky(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let scene = &survey.scene;
    let core = share.blur_cells(1.0).soft_step([0.7, 1.0]).map(|core| core + 1e-3);
    let light = lightness.reduce();
    let [blue, red] = &scene.colour;
    let own = light.zip(&blue.minus(red), |light, blueness| light - BLUE * blueness);
    let clouds = own.blur_within(2.0, &core, 0.5);
    let broad = own.blur_within(MASSES, &core, 0.5);
    let modelling = clouds.zip(&broad, |cloud, broad| {
        let shade = Lanes::min(cloud - broad, 0.0);
        CLOUD_GAIN * shade / (1.0 - CLOUD_GAIN * shade / MOST_SHADE)
    });
    let modelling = modelling.zip(&lit_from_above(&clouds, 2.0), |own, lit| own + 0.15 * lit);
    let cloudiness = clouds.minus(&broad).soft_step([0.03, 0.15]);
    let undersides = lit_from_above(&cloudiness.blur(3.0), 4.0)
        .zip(&cloudiness, |lit, cloud| UNDERSIDE * cloud * Lanes::min(lit - 0.1, 0.0));
    let modelling = modelling.plus(&undersides);
    // Toward the land it is left as it is, which hides where the one ends and the other begins.
    let open = share.blur(OPEN_SKY).soft_step([0.55, 1.0]);
    let change =
        if scene.is_in_colour() { Coarse::zero(scene.grids) } else { modelling.times(&open) };
    let near = light.blur_cells(0.7);
    *lightness =
        mix!(scene.grids, [lightness, &change, &near, share], |old, change, near, share| {
            // What stands out from the sky, as a wire or a twig does, is kept.
            let noise = (old - near) * soft_step(BLEMISH, (old - near).abs());
            old - (noise + Lanes::max(old - 1.0, old.all(0.0))) * share + change
        });
}

/// Gathers foliage into clumps that are lit from above, and stresses its leaves.
pub(crate) fn foliage(survey: &Survey, _: &Coarse, lightness: &mut Fine) {
    let (Some(foliage), Some(share)) =
        (&survey.land.foliage, survey.materials.of(Material::Foliage))
    else {
        return;
    };
    let light = lightness.reduce();
    let lit = lit_from_above(&light.blur_within(2.5, share, 0.5), 1.5)
        .map(|lit| (0.3 * lit).clamped(-0.1, 0.1));
    let leaves = light.minus(&light.blur(1.2)).map(|leaf| 0.08 * leaf / (leaf.abs() + 0.06));
    let near = foliage.distance.complement();
    let haze = foliage.distance.zip(&light, |far, light| HAZE * far * (1.0 - light));
    let change = lit.plus(&leaves).times(&near).plus(&haze).times(share).plus(&foliage.clumps);
    *lightness = mix!(survey.scene.grids, [lightness, &change], |old, change| old + change);
}

/// Gathers grass into tussocks with light tips and dark roots, which grow toward the viewer.
pub(crate) fn grass(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let mut change = share.clone();
    change.update(share.grids().page(), &mut |at, share| {
        if share <= 0.0 {
            return 0.0;
        }
        let near = survey.land.perspective.nearness(at);
        let [small, large] = [[9.0, 2.6], [15.0, 6.5]].map(|size| undulation(survey, at, size));
        share * (0.06 + 0.4 * small.lerp(large, near) * (0.4 + 0.6 * near))
    });
    *lightness = mix!(survey.scene.grids, [lightness, &change], |old, change| old + change);
}
