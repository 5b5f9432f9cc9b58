//! Finding what a matte may have missed, which a soft ground must not erase.

use engrave_analysis::Material;

use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::Coarse;
use crate::scene::{GroundStyle, MatteTrust};
use crate::scenery::share_of;

/// What touches the subject may be a part of it for about this many pitches.
const REACH: f32 = 10.0;
/// The map of materials spills about this many pitches past a subject.
const SPILL: f32 = 5.0;
/// A place touches the subject if this share of all within that reach is the subject.
const TOUCHING: [f32; 2] = [0.01, 0.15];

/// How much of each cell may be a part of the subject, if the ground is soft.
///
/// Behind an unsure matte that is everything. With no materials to go by, it is all that is in focus. Otherwise it is what
/// is in focus, touches the subject and could be held or worn.
pub(super) fn find(scene: &GriddedScene) -> Option<Coarse> {
    if !matches!(scene.ground, GroundStyle::Soft(_)) {
        return None;
    }
    let grids = scene.grids;
    let subject = &scene.coarse_subject;
    let sharp = || focus::of(&scene.luminance, &subject.complement());
    Some(match (scene.matte, &scene.materials) {
        (Some(MatteTrust::Unsure), _) => Coarse::filled(grids, 1.0),
        (Some(MatteTrust::Found), None) => sharp().blur(3.0).soft_step([0.05, 0.4]),
        // The blanket or the car beside a pet is no part of it.
        (Some(MatteTrust::Found), Some(map)) if scene.animals.is_empty() || scene.has_face() => {
            let is_portable = |material: Material| {
                matches!(
                    material,
                    Material::Thing | Material::Cloth | Material::Petals | Material::Skin
                )
            };
            let beyond_spill = subject.blur(SPILL).soft_step([0.15, 0.05]);
            let portable = share_of(grids, map, is_portable)
                .times(&beyond_spill)
                .blur(SPILL)
                .soft_step([0.2, 0.5]);
            let touching = subject.blur(REACH).soft_step(TOUCHING);
            sharp().blur(2.0).soft_step([0.1, 0.5]).times(&portable).times(&touching)
        }
        _ => Coarse::zero(grids),
    })
}
