//! Reading what a scene is made of.

pub(crate) mod coat;
pub(crate) mod facets;
pub(crate) mod features;
mod foliage;
pub(crate) mod grain;
mod hair;
mod missed;
pub(crate) mod muzzle;
mod palette;
pub(crate) mod perspective;
mod segments;
mod shares;
mod sky;
mod texture;
mod tufts;

use alloc::vec::Vec;

use engrave_analysis::{Material, Mesh};
use engrave_core::parallel;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::polygon_mask::PolygonMask;
use crate::scenery::Motif;
use crate::steps::{both, pause};
use coat::Coat;
use features::Features;
use foliage::Foliage;
use grain::Grain;
use muzzle::AnimalFeatures;
use perspective::Perspective;
use segments::Segments;
use shares::MaterialShares;

/// Without an outline, a head is all that lies within this distance of the eyes, in heights of the face.
const HEAD_REACH: [f32; 2] = [1.0, 0.95];
/// With an outline, the head is what that holds, and all that is within reach and above this depth below the eyes.
const ABOVE_MOUTH: [f32; 2] = [0.32, 0.28];

/// An ear lies within this distance of the side of a face, across and down, in heights of the face.
const EAR: Point = Point::new(0.3, 0.25);
/// Scenery is out of focus if less than this share of it is sharp, within `BLUR_REACH` pitches.
const BLURRED: [f32; 2] = [0.35, 0.1];
const BLUR_REACH: f32 = 16.0;

/// A scene, and all that has been read in it. The [materials](crate::materials) find their regions here.
///
/// Nothing in it depends on the levels, the contrast or the brightness.
#[derive(Debug)]
pub(crate) struct Survey {
    /// The scene, with its skin and hair mended. Together they take up no more than all of a cell.
    pub(crate) scene: GriddedScene,
    /// The lightness of each cell from 0 to 1, as it is exposed automatically.
    pub(crate) lightness: Coarse,
    pub(crate) grain: Grain,
    /// The features of each face that shows any, and the mask of them all.
    pub(crate) features: Vec<Features>,
    pub(crate) feature_mask: Fine,
    pub(crate) animal_features: AnimalFeatures,
    /// How much of each cell is the skin of a head, and not of a neck or a limb.
    pub(crate) head: Coarse,
    /// How much of each cell is an ear, if there is a face.
    pub(crate) ears: Option<Coarse>,
    /// How much of each cell is cropped hair or a stubbly beard.
    pub(crate) short_hair: Coarse,
    /// How far the hair round each cell flows in strands, from 0 to 1.
    pub(crate) flowing_hair: Coarse,
    /// How far it is tightly curled, from 0 to 1.
    pub(crate) curly_hair: Coarse,
    /// How much of each cell is neither skin nor hair.
    pub(crate) other: Coarse,
    /// How much of each cell is neither skin, hair nor flat, and has a grain, as fur and folds do.
    pub(crate) grained: Coarse,
    /// How much of each cell is sky. It is looked for only where there is no matte.
    pub(crate) sky: Coarse,
    /// How much of each cell is flat: sky, and what is blurred. It is looked for only where there is no matte.
    pub(crate) flat: Coarse,
    /// The parts of one colour, if there are walls or rocks.
    pub(crate) segments: Option<Segments>,
    /// The shares of the materials that have marks of their own. They are a part of `other`.
    pub(crate) materials: MaterialShares,
    pub(crate) perspective: Perspective,
    /// In the scenery behind a figure, how much of each cell is out of focus.
    pub(crate) blurred: Option<Coarse>,
    /// On a soft ground, how much of each cell may be a part of the subject that the matte has missed.
    pub(crate) maybe_missed: Option<Coarse>,
    pub(crate) coat: Option<Coat>,
    pub(crate) foliage: Option<Foliage>,
}

impl Survey {
    /// Reads a scene whose [automatic exposure](crate::exposure::automatic) is `exposed`.
    pub(crate) async fn new(mut scene: GriddedScene, exposed: &mut Fine) -> Self {
        let grids = scene.grids;
        let features: Vec<Features> = scene.faces.iter().filter_map(Features::of).collect();
        let (grain, (lightness, feature_mask)) = parallel::join(
            || Grain::new(&scene, exposed),
            || (exposed.reduce(), features::mask(grids, &features)),
        );
        pause().await;
        if scene.has_face() {
            hair::confirm(&mut scene, &grain, &lightness);
            pause().await;
        }
        scene.hair = scene.hair.zip(&scene.skin.complement(), Lanes::min);
        let other = scene.skin.complement().without(&scene.hair);
        let other_subject = other.times(&scene.coarse_subject);

        let mut materials = MaterialShares::new(&scene, &grain, &lightness, &other);
        pause().await;
        let has_facets =
            materials.of(Material::Building).or(materials.of(Material::Rock)).is_some();
        let segments = has_facets.then(|| Segments::new(&lightness, &scene.colour));
        segments.iter().for_each(|segments| materials.widen_sky(segments));
        let perspective = Perspective::new(grids, &materials);
        let blurred = (scene.motif == Some(Motif::Figure)).then(|| {
            let behind = scene.figure().reduce().complement();
            let land = materials
                .of_any(&[Material::Sky, Material::Water])
                .map_or(behind.clone(), |open| behind.without(&open));
            let sharp = focus::of(&scene.luminance, &behind).blur_within(BLUR_REACH, &land, 1.0);
            behind.times(&sharp.soft_step(BLURRED))
        });
        let foliage = materials
            .of(Material::Foliage)
            .map(|share| Foliage::new(share, &grain, &lightness, &perspective, blurred.as_ref()));
        let coat = materials
            .of_any(&[Material::Fur, Material::Feathers])
            .map(|share| Coat::new(&scene, share.times(&scene.coarse_subject), &grain, exposed));
        if let Some(coat) = &coat {
            tufts::add(&mut scene, coat, exposed);
        }
        pause().await;

        let maybe_missed = missed::find(&scene);
        let animal_features = AnimalFeatures::new(&scene, exposed);
        let of_people = async {
            if !scene.has_face() {
                return ([(); 4].map(|()| Coarse::zero(grids)), None);
            }
            let outlined = outlines(&scene);
            let head = scene.skin.times(&outlined.max(&above_mouths(&scene)));
            let ears = beside_faces(&scene)
                .times(&scene.skin)
                .without(&outlined.blur(1.0).soft_step([0.0, 0.5]));
            let [short, flowing, curly] = hair::kinds(&scene, &grain, &lightness, &outlined);
            ([head, short, flowing, curly], Some(ears))
        };
        let of_places = async {
            if scene.matte.is_some() {
                return [(); 2].map(|()| Coarse::zero(grids));
            }
            let sky = match scene.materials {
                Some(_) => materials.of(Material::Sky).cloned().unwrap_or(Coarse::zero(grids)),
                None => sky::find(&lightness, &scene.colour),
            };
            pause().await;
            let flat = other.times(&texture::flat(&grain, &other_subject).max(&sky));
            // A plain coat is flat too, but it is cut as cloth.
            [sky, scene.hint.iter().fold(flat, |flat, subject| flat.without(&subject.reduce()))]
        };
        let of_things = async { texture::grained(&grain, &other_subject) };
        let (([head, short_hair, flowing_hair, curly_hair], ears), ([sky, flat], grained)) =
            both(of_people, both(of_places, of_things)).await;
        let grained = other.without(&flat).times(&grained);
        Self {
            scene,
            lightness,
            grain,
            features,
            feature_mask,
            head,
            ears,
            short_hair,
            flowing_hair,
            curly_hair,
            other,
            grained,
            sky,
            flat,
            segments,
            materials,
            perspective,
            maybe_missed,
            blurred,
            animal_features,
            coat,
            foliage,
        }
    }

    /// The features of the face that a point is nearest to.
    pub(crate) fn nearest_features(&self, at: Point) -> Option<&Features> {
        let distance = |face: &Features| (at - face.bounds.min.lerp(face.bounds.max, 0.5)).length();
        self.features.iter().reduce(|a, b| if distance(b) < distance(a) { b } else { a })
    }
}

/// How much of each cell is within the outline of a face that has a mesh.
fn outlines(scene: &GriddedScene) -> Coarse {
    let mut within = Coarse::zero(scene.grids);
    for mesh in scene.plain_faces().filter_map(|face| face.mesh.as_ref()) {
        PolygonMask::new(scene.grids, &[&mesh.outline()], 0.3).apply(&mut within, &Lanes::max);
    }
    within
}

/// How much of each cell is where an ear would be, beside a face that has a mesh.
fn beside_faces(scene: &GriddedScene) -> Coarse {
    scene.by_nearest_face(&|at, face| {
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
    scene.by_nearest_face(&|at, face| {
        let place = face.locate(at);
        let is_above = if face.mesh.is_some() { soft_step(ABOVE_MOUTH, place.y) } else { 1.0 };
        is_above * soft_step(HEAD_REACH, place.length())
    })
}
