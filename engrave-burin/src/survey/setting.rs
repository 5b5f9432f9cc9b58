//! Finding what a soft ground must not erase: what the subject rests on, and what its matte may have missed.

use engrave_analysis::{Material, MaterialMap};

use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, soft_step};
use crate::motif::{share_of, underfoot};
use crate::scene::{GroundStyle, MatteTrust};

/// What a person holds or wears may reach about this many pitches past the matte.
const HELD: f32 = 10.0;
/// The map of materials spills about this many pitches past a subject.
const SPILL: f32 = 5.0;
/// A thing's setting reaches about this share of the page's longer side from it, and what a figure rests on this share.
const ROUND_THING: f32 = 0.08;
const SUPPORT: f32 = 0.045;
/// A place is within some reach of the subject if this share of all within that reach is the subject.
const WITHIN_REACH: [f32; 2] = [0.01, 0.17];
/// A figure rests on nothing that shows if the foot of the page cuts it over this share of its width.
const RUNS_OFF: [f32; 2] = [0.35, 0.2];
/// It rests on what is under its lowest part, between these shares of its height from its foot.
const FOOT: [f32; 2] = [0.5, 0.3];

/// How much of each cell keeps its detail, if the ground is soft.
///
/// Behind an unsure matte that is everything. With no materials to go by, it is all that is in focus. A thing's matte is
/// often bitten, so all that is near a thing or in focus is kept. A person or an animal keeps what it rests on, and a person also what
/// may be held or worn.
pub(super) fn find(scene: &GriddedScene) -> Option<Coarse> {
    if !matches!(scene.ground, GroundStyle::Soft(_)) {
        return None;
    }
    let grids = scene.grids;
    let subject = &scene.coarse_subject;
    let in_focus = || sharp(scene).blur(4.0).soft_step([0.05, 0.4]);
    Some(match (scene.matte, &scene.materials) {
        (Some(MatteTrust::Unsure), _) => Coarse::filled(grids, 1.0),
        (Some(MatteTrust::Found), None) => in_focus().max(&support(subject)),
        (Some(MatteTrust::Found), Some(map)) if scene.is_of_person() => {
            held(scene, map).max(&support(subject))
        }
        (Some(MatteTrust::Found), _) if scene.is_of_thing() => {
            subject.blur(grids.pitches_in(ROUND_THING)).soft_step(WITHIN_REACH).max(&in_focus())
        }
        _ => support(subject),
    })
}

/// How sharp the ground is.
fn sharp(scene: &GriddedScene) -> Coarse {
    focus::of(&scene.luminance, &scene.coarse_subject.complement())
}

/// How much of each cell is in focus, is beside the subject and could be held or worn.
fn held(scene: &GriddedScene, map: &MaterialMap) -> Coarse {
    let subject = &scene.coarse_subject;
    let is_portable = |material: Material| {
        matches!(material, Material::Thing | Material::Cloth | Material::Petals | Material::Skin)
    };
    let beyond_spill = subject.blur(SPILL).soft_step([0.15, 0.05]);
    let portable = share_of(scene.grids, map, is_portable).times(&beyond_spill);
    let portable = portable
        .blur(SPILL)
        .soft_step([0.2, 0.5])
        .times(&subject.blur(HELD).soft_step(WITHIN_REACH));
    if portable.values().iter().all(|&share| share == 0.0) {
        return portable;
    }
    portable.times(&sharp(scene).blur(2.0).soft_step([0.1, 0.5]))
}

/// How much of each cell is the floor, the table or the perch that a figure rests on.
fn support(subject: &Coarse) -> Coarse {
    let grids = subject.grids();
    let width_at = |y: usize| subject.row(y).iter().sum::<f32>();
    let widest = (0..subject.height()).map(width_at).fold(1.0, f32::max);
    let weight = soft_step(RUNS_OFF, width_at(subject.height() - 1) / widest);
    let height_of = |y: usize| y as f32 / subject.height() as f32 * grids.size.y;
    let mut heights = (0..subject.height()).filter(|&y| width_at(y) > 1.0).map(height_of);
    let (Some(top), Some(foot)) = (heights.next(), heights.next_back().filter(|_| weight > 0.0))
    else {
        return Coarse::zero(grids);
    };
    let mut under = underfoot(subject);
    under.update(grids.page(), &mut |at, under| {
        under * soft_step(FOOT, (foot - at.y) / (foot - top))
    });
    // It is three times as wide as it is deep.
    let squeezed = under.resized([under.width().div_ceil(3), under.height()]);
    let spread = Coarse::stretched(grids, squeezed.blurred(under.cells(grids.pitches_in(SUPPORT))));
    spread.map(|near| weight * soft_step([0.01, 0.1], near))
}
