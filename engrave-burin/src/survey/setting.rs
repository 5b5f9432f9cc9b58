//! Finding what a soft ground must not erase: what the subject rests on, and what its matte may have missed.

use engrave_analysis::{Material, MaterialMap};

use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, soft_step};
use crate::motif::{share_of, underfoot};
use crate::scene::{GroundStyle, MatteTrust};

/// A ground is neither blurred nor plain if this share of it is near a crisp edge.
const FURNISHED: f32 = 0.05;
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

/// What keeps its detail on a soft ground.
#[derive(Debug)]
pub(crate) enum Setting {
    /// All of the picture's own ground does.
    Whole,
    /// This share of each cell does, and the rest has only the broad light.
    Part(Coarse),
}

impl Setting {
    /// The setting of a scene's subject, if the ground is soft.
    ///
    /// Behind an unsure matte it is whole. A thing's matte is often bitten, and one that was found with no materials may miss
    /// anything, so their settings are whole too unless they are blurred or plain. A person or an animal keeps what it
    /// rests on, and a person also what may be held or worn.
    pub(super) fn of(scene: &GriddedScene) -> Option<Self> {
        if !matches!(scene.ground, GroundStyle::Soft(_)) {
            return None;
        }
        let subject = &scene.coarse_subject;
        let is_found = scene.matte == Some(MatteTrust::Found);
        let is_doubtful = is_found && (scene.materials.is_none() || scene.is_of_thing);
        let has_edges = || {
            let ground = subject.complement();
            focus::near_edges(&scene.luminance, &ground).mean_within(&ground, 0.0) > FURNISHED
        };
        if scene.matte == Some(MatteTrust::Unsure) || is_doubtful && has_edges() {
            return Some(Self::Whole);
        }
        Some(Self::Part(match scene.materials.as_ref().filter(|_| is_found) {
            Some(_) if scene.is_of_thing => {
                subject.blur(scene.grids.pitches_in(ROUND_THING)).soft_step(WITHIN_REACH)
            }
            Some(map) if scene.is_of_person => held(scene, map).max(&support(subject)),
            _ => support(subject),
        }))
    }

    /// The share of each cell that is kept, unless all is.
    pub(crate) fn part(&self) -> Option<&Coarse> {
        match self {
            Self::Whole => None,
            Self::Part(share) => Some(share),
        }
    }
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
        .blur(2.0 * SPILL)
        .soft_step([0.3, 0.5])
        .times(&subject.blur(HELD).soft_step(WITHIN_REACH));
    if !portable.has_any() {
        return portable;
    }
    portable.times(&focus::near_edges(&scene.luminance, &subject.complement()))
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
