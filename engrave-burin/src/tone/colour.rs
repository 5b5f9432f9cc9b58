//! The colour that a print in several inks aims at.

use engrave_core::Plane;
use engrave_core::simd::Lanes;

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix};
use crate::scene::GroundStyle;

/// The least and the most that colour is strengthened by, where exposure has changed the lightness.
const SATURATION: [f32; 2] = [0.8, 1.5];
/// Added to two lightnesses before they are divided, so that the noise in a black changes no colour.
const NOISE: f32 = 0.05;
/// How much more colour skin gets. Among dark lines, its own would look sallow.
const WARMTH: f32 = 1.3;

/// The red, green and blue of each cell: the picture's own colour, at the lightness that some coverage stands for.
/// `chroma` is the picture's red, green and blue, each less its luminance.
pub(crate) fn aimed(scene: &GriddedScene, coverage: Fine, chroma: &[Plane; 3]) -> [Plane; 3] {
    let grids = scene.grids;
    let lightness = if scene.settings.light_ink { coverage } else { coverage.complement() };
    let gain = lightness.soften().zip(&scene.luminance.soften(), |now, before| {
        let ratio = Lanes::max(now + NOISE, 0.0) / (before.abs() + NOISE);
        Lanes::sqrt(ratio).clamped(SATURATION[0], SATURATION[1])
    });
    let gain = gain.zip(&scene.skin, |gain, skin| gain * 1.0.lerp(WARMTH, skin));
    let ground_gain = match scene.ground {
        GroundStyle::Own(strength) | GroundStyle::Soft(strength) => strength,
        GroundStyle::Bare | GroundStyle::Ruled | GroundStyle::Scene => 0.0,
    };
    // Where the ground is an even ruling, it has no colour of the picture's.
    let ground_gain = Fine::filled(grids, ground_gain).masked(scene.own_ground.as_ref());
    chroma.clone().map(|part| {
        let part = Coarse::stretched(grids, part);
        let colour = mix!(
            grids,
            [&lightness, &part, &gain, &ground_gain, &scene.subject],
            |light, part, gain, ground, subject| light + part * ground.lerp(gain, subject)
        );
        colour.into_plane()
    })
}
