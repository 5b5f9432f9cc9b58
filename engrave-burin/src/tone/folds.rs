//! Bringing out the folds of clothes and the locks of a coat, where they are too evenly lit to show.

use engrave_core::simd::Lanes;

use crate::grids::{Coarse, Fine, mix};
use crate::survey::Survey;

/// Detail of one size that is stressed where it is faint.
struct Relief {
    /// It is what lies between these sizes, in pitches.
    sizes: [f32; 2],
    /// If it differs by this much lightness, it is left as it is. Fainter detail is brought toward that.
    well_lit: f32,
    /// The most that it is stressed by, as a multiple of itself.
    most_gain: f32,
}

const FOLDS: Relief = Relief { sizes: [1.3, 8.0], well_lit: 0.05, most_gain: 1.6 };
const LOCKS: Relief = Relief { sizes: [0.7, 4.0], well_lit: 0.04, most_gain: 1.2 };
/// Its contrast is judged over this many pitches.
const REACH: f32 = 14.0;
/// The most lightness that is taken and added.
const LIMITS: [f32; 2] = [-0.16, 0.08];
/// A coat under this lightness is not stressed, since its faint detail is mostly noise.
const DARK_COAT: [f32; 2] = [0.3, 0.6];

/// Stresses the folds of the cloth that has some share of each cell.
pub(crate) fn cloth(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    FOLDS.stress(survey, share, lightness);
}

/// Stresses the locks of a pale coat that has some share of each cell.
pub(crate) fn locks(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    LOCKS.stress(
        survey,
        &share.times(&survey.lightness.blur(LOCKS.sizes[1]).soft_step(DARK_COAT)),
        lightness,
    );
}

impl Relief {
    fn stress(&self, survey: &Survey, share: &Coarse, lightness: &mut Fine) {
        let scene = &survey.scene;
        if scene.is_in_colour() {
            return;
        }
        let core = share.times(&scene.figure().reduce()).blur_cells(1.0).soft_step([0.8, 1.0]);
        let [near, broad] = self.sizes.map(|size| survey.lightness.blur_within(size, &core, 0.5));
        let detail = near.minus(&broad);
        let contrast = detail.map(f32::abs).blur_within(REACH, &core, self.well_lit);
        let stress = detail.zip(&contrast, |detail, contrast| {
            let gain = (self.well_lit / (contrast.abs() + 1e-3) - 1.0).clamped(0.0, self.most_gain);
            (detail * gain).clamped(LIMITS[0], LIMITS[1])
        });
        *lightness =
            mix!(scene.grids, [lightness, &stress.times(&core)], |old, stress| old + stress);
    }
}
