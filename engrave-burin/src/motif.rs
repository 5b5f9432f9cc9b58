//! What a picture is of, and whether what lies behind that is worth drawing.

use engrave_analysis::{Material, MaterialMap};
use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::cuts::DrawnCut;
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

/// A person whose face is under this share of that height is seen from afar, and is a part of the place.
const FROM_AFAR: f32 = 0.12;
/// A figure that takes up under this share of the page would be lost on an empty ground.
const SMALL_FIGURE: f32 = 0.36;
/// In a bolder cut than the burin, scenery would vie with a figure that takes up more than this share.
const TINY_FIGURE: f32 = 0.14;
/// No figure is small whose face is over the first of these shares of the page's height, or whose head is over the second if it is an animal.
const LARGE_HEAD: [f32; 2] = [0.28, 0.55];
/// The place is plain to see if this share of it is near a crisp edge.
const FURNISHED: f32 = 0.13;
/// It works at something if this share of the ground beside it is a thing. That is within about this share of the page's longer side.
const AT_WORK: f32 = 0.12;
const BESIDE: f32 = 0.05;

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

    /// Whether [`GroundStyle::Scene`](crate::GroundStyle::Scene) suits it. It does if the subject is a place or a thing, if it
    /// is out of doors before a ground that is in focus, and if it is a small figure whose pose needs its setting. What
    /// an animal stands on is taken to be in focus with it. In a cut other than the burin, a figure must be
    /// tiny to have any. This needs a matte and materials.
    pub fn has_scenery(&self) -> bool {
        let (Some((matte, _)), Some(map)) = (&self.matte, &self.materials) else { return false };
        let grids = self.grids;
        let subject = Coarse::stretched(grids, matte.resized(grids.coarse()));
        let motif = Motif::of(self, &subject);
        if motif == Motif::Place {
            return true;
        }
        let size = subject.mean_within(&Coarse::filled(grids, 1.0), 0.0);
        if motif == Motif::Figure && self.settings.cut != DrawnCut::Burin && size > TINY_FIGURE {
            return false;
        }
        let faces = self.faces.iter().filter(|_| motif == Motif::Figure);
        let face = faces.map(|seen| seen.face.height / grids.size.y).reduce(Lanes::max);
        let has_room = Lanes::max(grids.size.x, grids.size.y) >= FEWEST_LINES * grids.pitch;
        if face.is_some_and(|height| height > CLOSE_UP) || !has_room || self.own_ground.is_some() {
            return false;
        }
        if motif == Motif::Thing || face.is_some_and(|height| height < FROM_AFAR) {
            return true;
        }
        let ground = subject.complement();
        let luminance = Fine::stretched(grids, self.luminance.clone());
        let surroundings =
            Surroundings { map, luminance, footing: underfoot(&subject), subject, ground };
        let has_large_head = face.is_some_and(|height| height > LARGE_HEAD[0])
            || self
                .animals
                .iter()
                .any(|animal| animal.head.size().y > LARGE_HEAD[1] * grids.size.y);
        face.is_none() && surroundings.is_land_underfoot()
            || surroundings.is_landscape_in_focus()
            || !has_large_head && surroundings.explain_pose(face.is_some())
    }
}

/// What lies round a figure.
struct Surroundings<'a> {
    map: &'a MaterialMap,
    luminance: Fine,
    /// How much of each cell is the figure, how much is not, and how much lies just under it.
    subject: Coarse,
    ground: Coarse,
    footing: Coarse,
}

impl Surroundings<'_> {
    fn share(&self, is_of_kind: fn(Material) -> bool) -> Coarse {
        share_of(self.ground.grids(), self.map, is_of_kind)
    }

    fn is_land_underfoot(&self) -> bool {
        let land = self.share(|material| matches!(material, Material::Grass | Material::Ground));
        land.mean_within(&self.footing, 0.0) > ON_LAND
            && self.footing.mean_within(&self.ground, 0.0) > LEAST_FOOTING
    }

    fn is_landscape_in_focus(&self) -> bool {
        let solid = self.share(|material| !matches!(material, Material::Sky | Material::Water));
        let sharp = focus::of(&self.luminance, &self.ground);
        let is_in_focus = solid.mean_within(&self.ground, 0.0) < OPEN
            || sharp.mean_within(&solid.times(&self.ground), 0.0) > IN_FOCUS;
        is_in_focus
            && self.share(Material::is_scenery).mean_within(&self.ground, 0.0) > OUT_OF_DOORS
    }

    /// Whether the figure is small, and is in a place that is plain to see, or is a person who ends behind a part of it, or is at work.
    fn explain_pose(&self, is_person: bool) -> bool {
        let grids = self.ground.grids();
        if self.subject.mean_within(&Coarse::filled(grids, 1.0), 0.0) > SMALL_FIGURE {
            return false;
        }
        let is_furnished = focus::near_edges(&self.luminance, &self.ground)
            .mean_within(&self.ground, 0.0)
            > FURNISHED;
        let ends_on_page =
            self.subject.row(self.subject.height() - 1).iter().all(|&share| share < 0.5);
        let is_behind_scenery = is_person
            && ends_on_page
            && self.share(Material::is_scenery).mean_within(&self.footing, 0.0) > ON_LAND;
        let beside =
            self.subject.blur(grids.pitches_in(BESIDE)).soft_step([0.0, 0.2]).times(&self.ground);
        let is_at_work =
            self.share(|material| material == Material::Thing).mean_within(&beside, 0.0) > AT_WORK;
        is_furnished || is_behind_scenery || is_at_work
    }
}
