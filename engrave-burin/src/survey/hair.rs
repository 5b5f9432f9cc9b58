//! Telling hair from skin and from hats, and cropped hair from long.
//!
//! Places on a face are in its heights, across from the eyes and down from them.

use alloc::vec::Vec;

use engrave_analysis::Face;
use engrave_core::parallel;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::grain::Grain;
use super::people::outlines;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, soft_step};

/// Cropped hair lies within the first of these distances of the middle of the head, and has ended by the second.
const SKULL: [f32; 2] = [0.78, 0.86];

/// Where a forehead starts above the eyes, and where the temples start to their sides and above the cheeks.
const FOREHEAD: [f32; 2] = [-0.15, -0.21];
const TEMPLE_ASIDE: [f32; 2] = [0.33, 0.4];
const TEMPLE_ABOVE: [f32; 2] = [0.1, 0.0];
/// A fringe has edges at least this dense, and this many times as dense as the smoother cheek has.
const FRINGE_DENSITY: [f32; 2] = [0.17, 0.21];
const FRINGE_OVER_CHEEK: [f32; 2] = [1.8, 2.1];
/// No cheek counts as having edges less dense than this.
const SMOOTHEST_CHEEK: f32 = 0.08;
/// Edges that run more level than this are wrinkles, and no fringe.
const NOT_LEVEL: [f32; 2] = [0.1, 0.06];
/// A fringe is judged over this many pitches.
const FRINGE_REACH: f32 = 8.0;

/// What a model calls hair is hair if this share of it has strands, or if its contrast is this share of its lightness,
/// as in curls, or if no more than this share of it lies beyond the skull.
const STRANDED: [f32; 2] = [0.25, 0.35];
const CURLY: [f32; 2] = [0.06, 0.075];
const ON_SKULL: [f32; 2] = [0.35, 0.25];
/// Whether something is hair is judged over this many pitches.
const HAIR_REACH: f32 = 10.0;

/// Hair is cropped if it has less than this share of strands, less than this spread of lightness between locks, and less than
/// this share beyond the skull.
const NO_STRANDS: [f32; 2] = [0.2, 0.12];
const NO_LOCKS: [f32; 2] = [0.071, 0.064];
const CLOSE_TO_SKULL: [f32; 2] = [0.19, 0.13];
/// Whether hair is cropped is judged over this many pitches, and its reach beyond the skull over twice as many.
const CROP_REACH: f32 = 25.0;

/// Hair flows if this share of it has strands.
const FLOWING: [f32; 2] = [0.1, 0.45];
/// It is tightly curled if under this share has strands, and its contrast from one pitch to the next is this share of its lightness.
const TANGLED: [f32; 2] = [0.3, 0.15];
const FRIZZY: [f32; 2] = [0.015, 0.03];

/// Round a face that is fewer pitches tall than these, straight hair shows no strands either, so none is taken for curls.
const CURLS_SHOW: [f32; 2] = [34.0, 46.0];

/// Where a beard starts below the eyes, and how far to the side it reaches under the jaw.
const BEARD_TOP: [f32; 2] = [0.22, 0.28];
const UNDER_CHIN: [f32; 2] = [0.3, 0.22];
/// A chin is sampled these shares of the way down from the eyes, and this far to each side.
const CHIN: [f32; 4] = [0.82, 0.86, 0.9, 0.94];
const BESIDE_CHIN: f32 = 0.04;
/// A face has a beard if this share of each side of its chin is hair.
const HAIRY_CHIN: [f32; 2] = [0.1, 0.25];
/// A moustache starts this far below the eyes, and has under this share of the lightness of the darker cheek.
const MOUSTACHE_TOP: [f32; 2] = [0.31, 0.35];
const DARK_BEARD: [f32; 2] = [0.85, 0.7];
/// A beard with this share of strands is long, and runs in locks.
const LONG_BEARD: [f32; 2] = [0.55, 0.8];

/// Mends the scene's skin and hair by the picture's grain, which is finer than a model sees. Strands over a
/// forehead or a temple are hair. Away from the skull, what has neither strands nor curls is not.
pub(crate) fn confirm(scene: &mut GriddedScene, grain: &Grain, lightness: &Coarse) {
    let (fringe, is_hair) = parallel::join(
        || fringe(scene, grain).without(&scene.painted),
        // What knows the materials has told hats from hair already.
        || scene.materials.is_none().then(|| is_hair(scene, grain, lightness)),
    );
    let fringe = fringe.max(&moustache(scene, lightness).without(&scene.painted));
    scene.hair = scene.hair.clone().masked(is_hair.as_ref()).plus(&fringe);
    scene.skin = scene.skin.without(&fringe);
}

/// How much of each cell is a moustache or a beard that was taken for skin, on a face that has hair on its chin. It is far
/// from the lightness of the cheeks.
fn moustache(scene: &GriddedScene, lightness: &Coarse) -> Coarse {
    let light = lightness.blur(1.0);
    let bearded = scene.near_faces(1.0, &|at, face| {
        let place = face.locate(at);
        let within = soft_step(MOUSTACHE_TOP, place.y - 0.4 * place.x.abs())
            * soft_step([0.85, 0.75], place.y)
            * soft_step([0.45, 0.38], place.x.abs());
        if within == 0.0 {
            return 0.0;
        }
        let down = (face.chin - face.eyes).unit() * face.height;
        let cheek = |aside: f32| light.at(face.eyes + down * 0.18 + down.left() * aside);
        let shade = light.at(at) / Lanes::min(cheek(-0.2), cheek(0.2)).max(0.05);
        within * has_beard(scene, face) * soft_step(DARK_BEARD, shade)
    });
    scene.skin.times(&bearded)
}

/// How surely a face has hair on its chin. Long hair that hangs beside or behind the chin does not count.
fn has_beard(scene: &GriddedScene, face: &Face) -> f32 {
    let aside = (face.chin - face.eyes).unit().left() * (BESIDE_CHIN * face.height);
    let column = |side: f32| {
        CHIN.map(|down| scene.hair.at(face.eyes.lerp(face.chin, down) + aside * side))
            .iter()
            .sum::<f32>()
    };
    soft_step(HAIRY_CHIN, Lanes::min(column(-1.0), column(1.0)) / CHIN.len() as f32)
}

/// How surely each cell of what a model calls hair is hair, and no hat.
fn is_hair(scene: &GriddedScene, grain: &Grain, lightness: &Coarse) -> Coarse {
    let core = scene.hair.times(&scene.coarse_subject).blur_cells(1.5).soft_step([0.8, 1.0]);
    let contrast = lightness.zip(&lightness.blur_within(2.0, &core, 0.5), |light, mean| {
        (light - mean).abs() / (mean.abs() + 0.3)
    });
    let strands = grain.strands(&scene.coarse_subject).blur_within(HAIR_REACH, &core, 1.0);
    let curls = contrast.blur_within(HAIR_REACH, &core, 1.0);
    let beyond = beyond_skull(scene).blur_within(HAIR_REACH, &core, 0.0);
    let is_hair = strands.soft_step(STRANDED).max(&curls.soft_step(CURLY));
    is_hair.max(&beyond.soft_step(ON_SKULL)).max(&scene.painted)
}

/// How much of each cell is a fringe that was taken for skin. It is far rougher than a cheek.
fn fringe(scene: &GriddedScene, grain: &Grain) -> Coarse {
    // No hair lies over the features, whose own edges and creases would pass for it.
    let upper_rim = scene.near_faces(1.5, &|at, face| {
        let place = face.locate(at);
        let aside = (place.x - face.locate(face.head).x * 0.5).abs();
        let temple = soft_step(TEMPLE_ASIDE, aside) * soft_step(TEMPLE_ABOVE, place.y);
        Lanes::max(soft_step(FOREHEAD, place.y), temple)
    });
    // What knows the materials has found the hair on a face already, but may take white hair for a bare scalp.
    let upper_rim = if scene.materials.is_some() {
        upper_rim.without(&outlines(scene).blur(2.0).soft_step([0.0, 0.3]))
    } else {
        upper_rim
    };
    let inner_skin = scene.skin.times(&scene.coarse_subject).blur_cells(1.5).soft_step([0.9, 1.0]);
    let judged = inner_skin.times(&upper_rim);
    let tensor = grain.inside(&scene.coarse_subject);
    let levelness = tensor.direction[0].blur_within(FRINGE_REACH, &judged, 0.0);
    let density = tensor.density.blur_within(FRINGE_REACH, &judged, 0.0);
    let rough = density.zip(&smoother_cheeks(scene, &tensor.density), |density, cheek| {
        soft_step(FRINGE_DENSITY, density) * soft_step(FRINGE_OVER_CHEEK, density / cheek)
    });
    scene.skin.times(&upper_rim).times(&rough).times(&levelness.soft_step(NOT_LEVEL))
}

/// For each cell, the density of edges on the smoother cheek of the nearest face.
fn smoother_cheeks(scene: &GriddedScene, density: &Coarse) -> Coarse {
    let density = density.blur(3.0);
    let smoother = |face: &Face| {
        let down = (face.chin - face.eyes).unit() * face.height;
        let cheek = |aside: f32| density.at(face.eyes + down * 0.2 + down.left() * aside);
        cheek(-0.22).min(cheek(0.22)).max(SMOOTHEST_CHEEK)
    };
    let cheeks: Vec<f32> = scene.plain_faces().map(smoother).collect();
    let at_cell = |at| scene.nearest_face(at).map_or(1.0, |(number, _)| cheeks[number]);
    Coarse::from_fn(scene.grids, &at_cell)
}

/// How much of each cell is too far from a head to be cropped hair.
fn beyond_skull(scene: &GriddedScene) -> Coarse {
    let on_skull =
        |at: Point, face: &Face| 1.0 - soft_step(SKULL, (at - face.head).length() / face.height);
    scene.near_faces(1.4, &on_skull).complement()
}

/// What kind of hair each cell has.
#[derive(Debug)]
pub(crate) struct HairKinds {
    /// How much of each cell is a crop or a stubbly beard.
    pub(crate) short: Coarse,
    /// How far the hair round each cell flows in strands, from 0 to 1.
    pub(crate) flowing: Coarse,
    /// How far it is tightly curled, from 0 to 1.
    pub(crate) curly: Coarse,
}

impl HairKinds {
    /// `outlined` is the mask of the faces' outlines.
    pub(super) fn new(
        scene: &GriddedScene,
        grain: &Grain,
        lightness: &Coarse,
        outlined: &Coarse,
    ) -> Self {
        let region = scene.hair.times(&scene.coarse_subject);
        let strands = grain.strands(&region);
        let contrast = lightness.distance(&lightness.blur_within(3.0, &region, 0.0));
        let core = region.blur_cells(2.5).soft_step([0.85, 1.0]);
        let no_strands = strands.blur_within(CROP_REACH, &core, 1.0).soft_step(NO_STRANDS);
        let no_locks = contrast.blur_within(CROP_REACH, &core, 1.0).soft_step(NO_LOCKS);
        let beyond = beyond_skull(scene).blur_within(2.0 * CROP_REACH, &core, 1.0);
        let cropped = no_strands.times(&no_locks).times(&beyond.soft_step(CLOSE_TO_SKULL));
        let stubble = beard(scene, outlined).without(&strands.blur(3.0).soft_step(LONG_BEARD));
        let flowing = strands.blur_within(HAIR_REACH, &core, 0.0).soft_step(FLOWING);
        let roughness = lightness
            .zip(&lightness.blur(1.2), |own, mean| (own - mean).abs() / (mean.abs() + 0.25));
        let tangled = strands.blur_within(CROP_REACH, &core, 1.0).soft_step(TANGLED);
        let curly = roughness.blur_within(CROP_REACH, &core, 0.0).soft_step(FRIZZY).times(&tangled);
        let face = scene.plain_faces().next().map_or(0.0, |face| face.height / scene.grids.pitch);
        let curly = curly.map(|curly| curly * soft_step(CURLS_SHOW, face));
        Self { short: scene.hair.times(&cropped.max(&stubble)), flowing, curly }
    }
}

/// How much of each cell is on the lower half of a face, or just under its jaw, if that face has hair on its chin.
fn beard(scene: &GriddedScene, outlined: &Coarse) -> Coarse {
    scene.near_faces(1.1, &|at, face| {
        let place = face.locate(at);
        let on_face = soft_step([0.3, 0.7], outlined.at(at));
        let just_above = at + (face.eyes - face.chin) * 0.1;
        let under_chin = outlined.at(just_above) * soft_step(UNDER_CHIN, place.x.abs());

        soft_step(BEARD_TOP, place.y) * Lanes::max(on_face, under_chin) * has_beard(scene, face)
    })
}
