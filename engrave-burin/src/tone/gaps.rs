//! Letting the ground show through the gaps in hair, which a found matte takes in.

use engrave_core::simd::Lanes;

use crate::gridded::GriddedScene;
use crate::grids::{Fine, mix, soft_step};
use crate::scene::MatteTrust;

/// Gaps lie within about this many pitches of the matte's edge.
const REACH: f32 = 4.0;
/// They can be told from the hair if its luminance and that of the picture's own ground differ by this much.
const TOLD_APART: [f32; 2] = [0.2, 0.35];
/// A cell is a gap if its luminance is this share of the way from the one to the other.
const GAP: [f32; 2] = [0.25, 0.9];

/// The `subject`'s coverage, with that of the `ground` in the gaps of its hair.
pub(super) fn fill(scene: &GriddedScene, subject: Fine, ground: &Fine) -> Fine {
    if scene.matte != Some(MatteTrust::Found) || !scene.has_face() {
        return subject;
    }
    let light = scene.luminance.reduce();
    let outside = scene.coarse_subject.soft_step([0.2, 0.0]);
    let hair = light.blur_within(2.0 * REACH, &scene.hair.times(&scene.coarse_subject), 0.5);
    let span = light.blur_within(REACH, &outside, 0.5).minus(&hair);
    let rim = scene.hair.times(&outside.blur(REACH).soft_step([0.02, 0.12]));
    let rim = rim.times(&span.map(f32::abs).soft_step(TOLD_APART));
    mix!(
        scene.grids,
        [&subject, ground, &scene.luminance, &hair, &span, &rim],
        |own, ground, light, hair, span, rim| {
            own.lerp(ground, soft_step(GAP, (light - hair) * span / (span * span + 1e-3)) * rim)
        }
    )
}
