//! What a picture is of, and whether what lies behind that is worth drawing.

use engrave_analysis::{Material, MaterialMap};
use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::focus;
use crate::grids::{Coarse, Fine, Grids};
use crate::scene::Scene;

/// A ground is out of doors if this share of it is scenery.
const OUT_OF_DOORS: f32 = 0.6;
/// It is in focus if this share of it is, apart from sky and water, which may be plain.
const IN_FOCUS: f32 = 0.15;
/// It is sky and water alone, and so needs no focus, if all else is under this share of it.
const OPEN: f32 = 0.1;
/// What a subject stands on is looked for this share of the page's longer side under it.
const UNDERFOOT: f32 = 0.04;
/// The subject stands on land if this share of that is grass or ground, and takes up this share of the whole ground.
const ON_LAND: f32 = 0.5;
const LEAST_FOOTING: f32 = 0.01;
/// A page with fewer pitches than this along its longer side has no room for scenery behind a figure.
const FEWEST_LINES: f32 = 200.0;
/// A figure whose face is over this share of the page's height is a portrait, which scenery would only disturb.
const CLOSE_UP: f32 = 0.3;

/// What a scene is drawn round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// A person or an animal, which stands before the scenery and is exposed for itself.
    Figure,
    /// A thing, which stands before the scenery but shares its exposure, so that a white flower in the shade stays white.
    Thing,
    /// A building or a tree, which is one with the scenery.
    Place,
}

impl Motif {
    /// The motif that a scene's `matte` marks.
    pub(crate) fn of(scene: &Scene, matte: &Coarse) -> Self {
        let is_scenery =
            |map| share_of(matte.grids(), map, Material::is_scenery).mean_within(matte, 0.0) > 0.5;
        if scene.materials.as_ref().is_some_and(is_scenery) {
            Self::Place
        } else if scene.is_of_thing() {
            Self::Thing
        } else {
            Self::Figure
        }
    }
}

/// How much of each cell is of some kind of material.
pub(crate) fn share_of(
    grids: Grids,
    map: &MaterialMap,
    is_of_kind: fn(Material) -> bool,
) -> Coarse {
    let [columns, rows] = map.size();
    let is_it = |x: usize, y: usize| f32::from(is_of_kind(map.cells()[y * columns + x]));
    Coarse::stretched(grids, Plane::from_fn(columns, rows, is_it))
}

/// How much of each cell is ground that lies just under a subject.
pub(crate) fn underfoot(subject: &Coarse) -> Coarse {
    let grids = subject.grids();
    let step = Point::new(0.0, grids.pitches_in(UNDERFOOT) * grids.pitch);
    Coarse::from_fn(grids, &|at| {
        subject.at(at - step) * (1.0 - subject.at(at)) * (1.0 - subject.at(at + step * 0.5))
    })
}

impl Scene {
    /// Whether it has a face that is surely one: it has a mesh, or the materials do not deny that there is skin.
    pub(crate) fn is_of_person(&self) -> bool {
        let has_skin =
            self.materials.as_ref().is_none_or(|map| map.cells().contains(&Material::Skin));
        self.faces.iter().any(|seen| seen.face.mesh.is_some() || has_skin)
    }

    /// Whether it is known to be of neither a person nor an animal.
    pub(crate) fn is_of_thing(&self) -> bool {
        self.materials.is_some() && self.animals.is_empty() && !self.is_of_person()
    }

    /// Whether [`GroundStyle::Scene`](crate::GroundStyle::Scene) suits it: the subject is a place or a thing, or it is out of
    /// doors before a ground that is in focus. What an animal stands on is taken to be in focus with it. This
    /// needs a matte and materials.
    pub fn has_scenery(&self) -> bool {
        let (Some((matte, _)), Some(map)) = (&self.matte, &self.materials) else { return false };
        let grids = self.grids;
        let subject = Coarse::stretched(grids, matte.resized(grids.coarse()));
        let motif = Motif::of(self, &subject);
        if motif == Motif::Place {
            return true;
        }
        let is_close_up = motif == Motif::Figure
            && self.faces.iter().any(|seen| seen.face.height > CLOSE_UP * grids.size.y);
        let has_room = Lanes::max(grids.size.x, grids.size.y) >= FEWEST_LINES * grids.pitch;
        if is_close_up || !has_room || self.own_ground.is_some() {
            return false;
        }
        if motif == Motif::Thing {
            return true;
        }
        let ground = subject.complement();
        let share = |is_of_kind| share_of(grids, map, is_of_kind);
        let stands_on_land = || {
            let footing = underfoot(&subject);
            let land = share(|material| matches!(material, Material::Grass | Material::Ground));
            land.mean_within(&footing, 0.0) > ON_LAND
                && footing.mean_within(&ground, 0.0) > LEAST_FOOTING
        };
        let is_in_focus = || {
            let solid = share(|material| !matches!(material, Material::Sky | Material::Water));
            let sharp = focus::of(&Fine::stretched(grids, self.luminance.clone()), &ground);
            solid.mean_within(&ground, 0.0) < OPEN
                || sharp.mean_within(&solid.times(&ground), 0.0) > IN_FOCUS
        };
        let is_out_of_doors = share(Material::is_scenery).mean_within(&ground, 0.0) > OUT_OF_DOORS;
        self.faces.is_empty() && stands_on_land() || is_out_of_doors && is_in_focus()
    }
}
