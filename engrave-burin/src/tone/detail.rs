//! Adding contrast at the sizes that each material has, and smoothing the skin.

use engrave_core::combine;
use engrave_core::easing::ramp;
use engrave_core::simd::{self, Lanes};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::motif::Motif;
use crate::regions::Regions;

/// The blur that parts detail of the middle sizes from broad light, in pitches. Fine detail is under one pitch.
const BROAD: f32 = 6.0;
/// What fine detail is multiplied by.
const FINE_GAIN: f32 = 1.68;
/// The most lightness that is taken and added for fine detail, and for detail of the middle sizes. With more, every
/// strong edge would have a halo.
const FINE_LIMITS: [f32; 2] = [-0.15, 0.1];
const MIDDLE_LIMITS: [f32; 2] = [-0.1, 0.09];
/// Detail of the middle sizes takes a cell no more than this share of the way to white.
const MOST_WHITENING: f32 = 0.3;
/// Fine detail over the first of these is a feature. Under the second it is pores and small creases, which
/// a material may smooth away.
const BLEMISH: [f32; 2] = [0.045, 0.004];
/// The lightest tone of a smoothed material, which still has a few dots.
const PALEST_SMOOTHED: f32 = 0.955;

/// Away from skin, broad black is lifted to this lightness, so that what is in it shows, and a black coat cannot
/// outweigh the face. The lift starts at the lightness `SHADE`.
const DEEPEST: f32 = 0.11;
const SHADE: f32 = 0.55;
/// Within a matte, broad white is held down to this lightness, so that a white shirt keeps its form. That starts at the
/// lightness `LIGHT`.
const PALEST: f32 = 0.9;
const LIGHT: f32 = 0.7;

/// In a picture with no face, masses of light and shade are pushed apart by this share, within these limits.
const MASS_GAIN: f32 = 0.5;
const MASS_LIMITS: [f32; 2] = [-0.06, 0.1];
/// The size of those masses, in pitches.
const MASS_SIZE: f32 = 30.0;

/// With no matte, lightness that is all but the paper's own is pushed past that, noise and all. These are the ranges
/// over which that sets in and the pushes, for light paper and for dark.
const NEAR_WHITE: [f32; 2] = [0.93, 0.985];
const PAST_WHITE: f32 = 0.06;
const NEAR_BLACK: [f32; 2] = [0.07, 0.015];
const PAST_BLACK: f32 = -0.04;

/// The share of its own tone that the edge of a subject keeps: usually, and where it is loose, as hair is.
const OWN_EDGE: f32 = 0.15;
const OWN_LOOSE_EDGE: f32 = 0.45;

/// The lightness of each cell, with its detail as an engraver would stress it.
pub(super) fn model(regions: &Regions, lightness: Fine) -> Fine {
    let scene = &regions.survey.scene;
    let lightness =
        if scene.has_sure_matte() { without_rim(regions, &lightness) } else { lightness };
    let near = lightness.soften();
    let broad = broad_light(scene, &near);
    let middle = near.minus(&broad);
    let stress = middle.zip(&regions.blend(|rule| rule.detail_gain), |middle, gain| {
        ((gain - 1.0) * middle).clamped(MIDDLE_LIMITS[0], MIDDLE_LIMITS[1])
    });
    let stress = stress.zip(&near, |stress, near| {
        Lanes::min(stress, MOST_WHITENING * Lanes::max(1.0 - near, 0.0))
    });
    let is_massed = !scene.has_face()
        && !scene.is_in_colour()
        && matches!(scene.motif, None | Some(Motif::Place));
    let broad = if is_massed { with_masses(scene, &broad) } else { broad };
    let base = broad.plus(&middle).plus(&stress).plus(&lift(scene, &broad, &near));

    let smoothing = regions.blend(|rule| rule.smoothing);
    let level = simd::detect();
    let planes = [&*lightness, &near, &base, &smoothing, &regions.survey.feature_mask];
    scene.grids.mix_rows(&planes, &|rows, out| {
        combine!(
            level,
            out,
            [rows[0], rows[1], rows[2], rows[3], rows[4]],
            |_old, light, near, base, smoothing, feature| {
                let smoothing = smoothing - smoothing * feature;
                let fine = light - near;
                let fine = fine - fine * smoothing * soft_step(BLEMISH, fine.abs());
                let stress = (fine * (FINE_GAIN - 1.0)).clamped(FINE_LIMITS[0], FINE_LIMITS[1]);
                // Without smoothing, the ceiling is well past white.
                Lanes::min(base + fine + stress, smoothing * (PALEST_SMOOTHED - 1.2) + 1.2)
            }
        );
    })
}

/// Takes the tone at the subject's edge from just inside it, so that the background leaves no rim there.
fn without_rim(regions: &Regions, lightness: &Fine) -> Fine {
    let scene = &regions.survey.scene;
    let core = scene.coarse_subject.blur(0.6).soft_step([0.7, 0.97]);
    let inner = lightness.reduce().blur_within(1.0, &core.map(|core| core * core + 0.01), 0.5);
    let own = core.zip(&regions.blend(|rule| rule.looseness), |core, looseness| {
        Lanes::max(core, OWN_LOOSE_EDGE * looseness).clamped(OWN_EDGE, 1.0)
    });
    mix!(scene.grids, [lightness, &inner, &own], |light, inner, own| inner.lerp(light, own))
}

/// The subject's lightness without its detail.
fn broad_light(scene: &GriddedScene, near: &Coarse) -> Coarse {
    let broad = near.blur_within(BROAD, &scene.coarse_subject, 0.5);
    if scene.has_figure_in_scenery() {
        // Neither a figure nor its scenery gets a halo from the other.
        let figure = scene.figure().reduce();
        let [inside, outside] =
            [&figure, &figure.complement()].map(|side| near.blur_within(BROAD, side, 0.5));
        return outside.plus(&inside.minus(&outside).times(&figure));
    }
    if !scene.has_face() {
        return broad;
    }
    // A face would otherwise look pale against dark hair or a dark background, and the more so at a coarse pitch.
    let on_skin = near.blur_within(BROAD, &scene.skin, 0.5);
    broad.plus(&on_skin.minus(&broad).times(&scene.skin))
}

/// Tells light from shade over wide reaches, as a picture with no face to expose for needs.
fn with_masses(scene: &GriddedScene, broad: &Coarse) -> Coarse {
    broad.zip(&broad.blur_within(MASS_SIZE, &scene.coarse_subject, 0.5), |broad, wide| {
        let push = (MASS_GAIN * (broad - wide)).clamped(MASS_LIMITS[0], MASS_LIMITS[1]);
        broad + push * ramp(1.0, LIGHT, broad)
    })
}

/// What is added to keep broad black and white from the ends of the scale, or to leave bare paper bare.
fn lift(scene: &GriddedScene, broad: &Coarse, near: &Coarse) -> Coarse {
    let figure = match (scene.matte, scene.motif) {
        (Some(_), _) => Coarse::filled(scene.grids, 1.0),
        (None, Some(Motif::Figure | Motif::Thing)) => scene
            .hint
            .as_ref()
            .unwrap_or(&scene.subject)
            .reduce()
            .blur_cells(1.0)
            .soft_step([0.0, 0.5]),
        (None, _) => Coarse::zero(scene.grids),
    };
    let strength = f32::from(!scene.keeps_lightness());
    // Skin is exposed with its face, and what covers a face keeps its own tone.
    let lift = broad.zip(&figure, |broad, figure| {
        DEEPEST * ramp(SHADE, 0.0, broad) - figure * (1.0 - PALEST) * ramp(LIGHT, 1.0, broad)
    });
    let lift = lift.zip(&scene.skin.plus(&scene.covered), |lift, exempt| {
        strength * Lanes::max(1.0 - exempt, 0.0) * lift
    });
    let past_paper = if scene.settings.light_ink {
        lift.zip(near, |lift, near| (PAST_BLACK - lift) * ramp(NEAR_BLACK[0], NEAR_BLACK[1], near))
    } else {
        near.map(|near| PAST_WHITE * ramp(NEAR_WHITE[0], NEAR_WHITE[1], near))
    };
    lift.plus(&past_paper.times(&figure.complement()))
}
