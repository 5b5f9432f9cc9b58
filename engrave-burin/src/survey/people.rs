//! The parts of people that are cut in lines of their own.

use engrave_analysis::Mesh;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::grain::Grain;
use super::hair::HairKinds;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, soft_step};
use crate::polygon_mask::PolygonMask;

/// Without an outline, a head is all that lies within this distance of the eyes, in heights of the face.
const HEAD_REACH: [f32; 2] = [1.0, 0.95];
/// With an outline, the head is what that holds, and all that is within reach and above this depth below the eyes.
const ABOVE_MOUTH: [f32; 2] = [0.32, 0.28];
/// An ear lies within this distance of the side of a face, across and down, in heights of the face.
const EAR: Point = Point::new(0.3, 0.25);

/// What has been read of the people in a scene that has a face.
#[derive(Debug)]
pub(crate) struct People {
    /// How much of each cell is the skin of a head, and not of a neck or a limb.
    pub(crate) head: Coarse,
    /// How much of each cell is an ear.
    pub(crate) ears: Coarse,
    pub(crate) hair: HairKinds,
}

impl People {
    pub(super) fn new(scene: &GriddedScene, grain: &Grain, lightness: &Coarse) -> Self {
        let outlined = outlines(scene);
        Self {
            head: scene.skin.times(&outlined.max(&above_mouths(scene))),
            ears: beside_faces(scene)
                .times(&scene.skin)
                .without(&outlined.blur(1.0).soft_step([0.0, 0.5])),
            hair: HairKinds::new(scene, grain, lightness, &outlined),
        }
    }
}

/// How much of each cell is within the outline of a face that has a mesh.
pub(super) fn outlines(scene: &GriddedScene) -> Coarse {
    let mut within = Coarse::zero(scene.grids);
    for mesh in scene.plain_faces().filter_map(|face| face.mesh.as_ref()) {
        PolygonMask::new(scene.grids, &[&mesh.outline()], 0.3).apply(&mut within, &Lanes::max);
    }
    within
}

/// How much of each cell is where an ear would be, beside a face that has a mesh.
fn beside_faces(scene: &GriddedScene) -> Coarse {
    scene.near_faces(1.0, &|at, face| {
        let Some(mesh) = &face.mesh else { return 0.0 };
        let near = |side: usize| {
            let offset = face.locate(at) - face.locate(mesh.landmarks[side].at);
            soft_step([1.0, 0.85], Point::new(offset.x / EAR.x, offset.y / EAR.y).length())
        };
        Mesh::SIDES.map(near).into_iter().fold(0.0, Lanes::max)
    })
}

/// How much of each cell is near a face and above its mouth, or anywhere near a face that has no outline.
fn above_mouths(scene: &GriddedScene) -> Coarse {
    scene.near_faces(HEAD_REACH[0], &|at, face| {
        let place = face.locate(at);
        let is_above = if face.mesh.is_some() { soft_step(ABOVE_MOUTH, place.y) } else { 1.0 };
        is_above * soft_step(HEAD_REACH, place.length())
    })
}
