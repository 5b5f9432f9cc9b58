//! Bringing out the folds of clothes that are too evenly lit to show them.

use crate::grids::{Coarse, Fine};
use crate::survey::Survey;

/// Folds are what is between these sizes, in pitches. Their contrast is judged over the third.
const FOLD: [f32; 3] = [1.3, 8.0, 14.0];
/// Folds that differ by this much lightness are left as they are. Fainter ones are brought toward that.
const WELL_LIT: f32 = 0.05;
/// The most that a fold is stressed by, as a multiple of itself, and in lightness toward black and toward white.
const MOST_GAIN: f32 = 1.6;
const LIMITS: [f32; 2] = [-0.16, 0.08];

/// Stresses the folds of the cloth that has some share of each cell, as far as they are faint.
pub(crate) fn folds(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let scene = &survey.scene;
    if scene.is_in_colour() {
        return;
    }
    let core = share.times(&scene.figure().reduce()).blur_cells(1.0).soft_step([0.8, 1.0]);
    let [near, broad] =
        [FOLD[0], FOLD[1]].map(|size| survey.lightness.blur_within(size, &core, 0.5));
    let folds = near.minus(&broad);
    let contrast = folds.map(f32::abs).blur_within(FOLD[2], &core, WELL_LIT);
    let stress = folds.zip(&contrast, |fold, contrast| {
        let gain = (WELL_LIT / (contrast.abs() + 1e-3) - 1.0).clamp(0.0, MOST_GAIN);
        (fold * gain).clamp(LIMITS[0], LIMITS[1])
    });
    *lightness = scene.grids.mix([lightness, &stress.times(&core)], |[old, stress]| old + stress);
}
