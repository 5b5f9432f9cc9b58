//! What an engraver does to the lightness of a sky, of water, of foliage and of the land.
//!
//! Each function takes the survey, its material's share of each cell, and the lightness that it changes.

use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::grids::{Coarse, Fine, soft_step};
use crate::survey::Survey;

/// How much lighter the cell so many pitches below each is than the cell as far above it. It is positive on the top of a
/// light mass.
fn lit_from_above(plane: &Coarse, pitches: f32) -> Coarse {
    let step = Point::new(0.0, pitches * plane.grids().pitch);
    Coarse::from_fn(plane.grids(), &|at| plane.at(at + step) - plane.at(at - step))
}

/// Bends a material's lightness so that its masses come some share of the way to a `usual` lightness. Black and white stay.
fn even_out(survey: &Survey, share: &Coarse, lightness: &mut Fine, usual: f32, pull: f32) {
    if survey.scene.is_in_colour() || survey.scene.settings.levels.is_some() {
        return;
    }
    let masses = survey.lightness.blur_within(30.0, share, usual);
    let odds = masses.zip(share, |mass, share| {
        let now = mass.clamped(0.08, 0.92);
        let wanted = now.lerp(usual, pull * share);
        now * (1.0 - wanted) / (wanted * (1.0 - now))
    });
    *lightness = survey.scene.grids.mix([lightness, &odds], |[light, odds]| {
        let held = light.clamped(0.0, 1.0);
        held / (held + odds * (1.0 - held)) + light - held
    });
}

/// Keeps only the broad light.
pub(crate) fn blur(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let broad = lightness.reduce().blur_within(7.0, share, 0.5);
    *lightness = survey.scene.grids.mix([lightness, &broad, share], |[old, broad, share]| old.lerp(broad, share));
}

pub(crate) fn sky(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let scene = &survey.scene;
    let core = share.blur_cells(1.0).soft_step([0.7, 1.0]).map(|core| core + 1e-3);
    let [blue, red] = &scene.colour;
    let blueness = blue.minus(red);
    let own = survey.lightness.zip(&blueness, |light, blue| light - 0.15 * blue).blur_within(0.5, &core, 0.5);
    let broad = own.blur_within(25.0, &core, 0.5);
    let lit = lit_from_above(&own.blur_within(2.0, &core, 0.5), 2.0);
    let base = broad.map(|broad| broad + (0.76 - broad) * 0.55 * soft_step([0.12, 0.35], broad));
    let new = base.plus(&own.zip(&broad, |own, broad| 1.2 * (own - broad))).zip(&lit, |own, lit| own + 0.2 * lit);
    let near = lightness.reduce().blur_within(0.5, &core, 0.5);
    *lightness = scene.grids.mix([lightness, &new, &near, share], |[old, new, near, share]| {
        // What stands out from the sky, as a wire or a twig does, is kept.
        let kept = soft_step([0.03, 0.12], (old - near).abs());
        old.lerp(new + kept * (old - near), share)
    });
}

pub(crate) fn water(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    even_out(survey, share, lightness, 0.58, 0.35);
}

pub(crate) fn walls(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    even_out(survey, share, lightness, 0.62, 0.35);
}

pub(crate) fn rock(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    even_out(survey, share, lightness, 0.6, 0.35);
}

pub(crate) fn foliage(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let light = lightness.reduce();
    let lit = lit_from_above(&light.blur_within(2.5, share, 0.5), 1.5);
    let change = lit.zip(share, |lit, share| share * (0.35 * lit).clamped(-0.1, 0.1));
    *lightness = survey.scene.grids.mix([lightness, &change], |[old, change]| old + change);
    even_out(survey, share, lightness, 0.48, 0.45);
}

pub(crate) fn grass(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    even_out(survey, share, lightness, 0.64, 0.4);
}

pub(crate) fn earth(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    even_out(survey, share, lightness, 0.72, 0.35);
}
