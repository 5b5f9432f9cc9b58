//! Whether what lies behind a subject is worth drawing.

use engrave_analysis::{Material, MaterialMap};
use engrave_core::simd::Lanes;

use engrave_hatch::Point;

use crate::focus;
use crate::grids::{Coarse, Fine, Grids};
use crate::scene::Scene;

/// A ground is out of doors if this share of it is scenery.
const OUT_OF_DOORS: f32 = 0.6;
/// It is in focus if this share of it is, apart from sky and water, which may be plain.
const IN_FOCUS: f32 = 0.15;
/// What a subject stands on is in focus with it. It is looked for this share of the page's longer side under the subject,
/// and counts if this share of it is grass or ground.
const UNDERFOOT: f32 = 0.04;
const ON_LAND: f32 = 0.5;
/// It is sky and water alone, and so needs no focus, if all else is under this share of it.
const OPEN: f32 = 0.1;
/// A page with fewer pitches than this along its longer side has no room for scenery behind a figure.
const FEWEST_LINES: f32 = 200.0;
/// A figure whose face is over this share of the page's height is a portrait, which scenery would only disturb.
const CLOSE_UP: f32 = 0.3;

/// What a scene is drawn round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// A person, an animal or a thing, which stands before the scenery and is exposed for itself.
    Figure,
    /// A building or a tree, which is one with the scenery.
    Place,
}

impl Motif {
    /// The motif that a matte marks.
    pub(crate) fn of(matte: &Coarse, materials: Option<&MaterialMap>) -> Self {
        let is_scenery =
            |map| share_of(matte.grids(), map, Material::is_scenery).mean_within(matte, 0.0) > 0.5;
        if materials.is_some_and(is_scenery) { Self::Place } else { Self::Figure }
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
    Coarse::stretched(grids, engrave_core::Plane::from_fn(columns, rows, is_it))
}

impl Scene {
    /// Whether [`GroundStyle::Scene`](crate::GroundStyle::Scene) suits it: the subject is itself a place, or it stands out of
    /// doors before a ground that is in focus. That needs a matte and materials.
    pub fn has_scenery(&self) -> bool {
        let (Some((matte, _)), Some(map)) = (&self.matte, &self.materials) else { return false };
        let grids = self.grids;
        let subject = Coarse::stretched(grids, matte.clone());
        if Motif::of(&subject, Some(map)) == Motif::Place {
            return true;
        }
        let is_close_up = self.faces.iter().any(|seen| seen.face.height > CLOSE_UP * grids.size.y);
        let has_room = Lanes::max(grids.size.x, grids.size.y) >= FEWEST_LINES * grids.pitch;
        let ground = subject.complement();
        let outdoors = share_of(grids, map, Material::is_scenery).mean_within(&ground, 0.0);
        if is_close_up || !has_room || self.own_ground.is_some() {
            return false;
        }
        let is_level =
            share_of(grids, map, |material| matches!(material, Material::Grass | Material::Ground));
        let below = Point::new(0.0, grids.pitches_in(UNDERFOOT) * grids.pitch);
        let underfoot = Coarse::from_fn(grids, &|at| {
            subject.at(at - below) * ground.at(at + below * 0.5) * ground.at(at)
        });
        if !self.faces.is_empty() && outdoors < OUT_OF_DOORS {
            return false;
        }
        if self.faces.is_empty()
            && is_level.mean_within(&underfoot, 0.0) > ON_LAND
            && underfoot.mean_within(&ground, 0.0) > 0.01
        {
            return true;
        }
        if outdoors < OUT_OF_DOORS {
            return false;
        }
        let is_land =
            share_of(grids, map, |material| !matches!(material, Material::Sky | Material::Water));
        let sharp = focus::of(&Fine::stretched(grids, self.luminance.clone()), &ground);
        is_land.mean_within(&ground, 0.0) < OPEN
            || sharp.mean_within(&is_land.times(&ground), 0.0) > IN_FOCUS
    }
}
