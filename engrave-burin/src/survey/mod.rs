//! Reading what a scene is made of.

pub(crate) mod coat;
pub(crate) mod facets;
pub(crate) mod features;
mod foliage;
pub(crate) mod grain;
mod hair;
mod land;
pub(crate) mod muzzle;
mod palette;
mod people;
mod perspective;
mod relief;
mod segments;
pub(crate) mod setting;
mod shares;
mod sky;
mod texture;
mod tufts;
mod tussocks;

use alloc::vec::Vec;

use engrave_analysis::Material;
use engrave_core::parallel;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine};
use crate::steps::{both, pause};
use coat::Coat;
use features::Features;
use grain::Grain;
use land::Land;
use muzzle::AnimalFeatures;
use people::People;
use setting::Setting;
use shares::MaterialShares;

/// What is cut by its grain is left out if it is under this share of the page.
const NEGLIGIBLE: f32 = 0.002;

/// A scene, and all that has been read in it. The [materials](crate::materials) find their regions here.
///
/// Nothing in it depends on the levels, the contrast or the brightness.
#[derive(Debug)]
pub(crate) struct Survey {
    /// The scene, with its skin and hair mended, and tufts added to its matte. Skin and hair take up no more than all of a cell.
    pub(crate) scene: GriddedScene,
    /// The lightness of each cell from 0 to 1, as it is exposed automatically.
    pub(crate) lightness: Coarse,
    pub(crate) grain: Grain,
    /// The features of each face that shows any, and the mask of them all.
    pub(crate) features: Vec<Features>,
    pub(crate) feature_mask: Fine,
    pub(crate) people: Option<People>,
    /// How far each cell comes toward the viewer in units of the page, if any is skin.
    pub(crate) skin_relief: Option<Coarse>,
    pub(crate) coat: Option<Coat>,
    pub(crate) animal_features: AnimalFeatures,
    pub(crate) land: Land,
    /// How much of each cell is neither skin nor hair.
    pub(crate) other: Coarse,
    /// The shares of the materials that have marks of their own. They are a part of `other`.
    pub(crate) materials: MaterialShares,
    /// How much of each cell is none of those, is not flat, and has a grain, as boards and petals do. It is looked for only
    /// where there is no face.
    pub(crate) grained: Option<Coarse>,
    /// How much of each cell is sky, if there is no matte.
    pub(crate) sky: Option<Coarse>,
    /// How much of each cell is flat, as sky and blur are, if there is no matte.
    pub(crate) flat: Option<Coarse>,
    pub(crate) setting: Option<Setting>,
}

impl Survey {
    /// Reads a scene whose [automatic exposure](crate::exposure::automatic) is `exposed`. That gets the tufts too.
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

        let of_people = async {
            let people = scene.has_face().then(|| People::new(&scene, &grain, &lightness));
            pause().await;
            (people, scene.skin.has_any().then(|| relief::of_skin(&scene)), Setting::of(&scene))
        };
        let of_places = async {
            let mut materials = MaterialShares::new(&scene, &grain, &lightness, &other).await;
            let land = Land::new(&scene, &grain, &lightness, &mut materials).await;
            (materials, land)
        };
        let ((people, skin_relief, setting), (materials, land)) = both(of_people, of_places).await;
        pause().await;

        let of_animals = async {
            let share = materials.of_any(&[Material::Fur, Material::Feathers]);
            share
                .map(|share| Coat::new(&scene, share.times(&scene.coarse_subject), &grain, exposed))
        };
        let of_things = async {
            let sky = match (scene.matte, &scene.materials) {
                (Some(_), _) => None,
                (None, Some(_)) => materials.of(Material::Sky).cloned(),
                (None, None) => Some(sky::find(&lightness, &scene.colour)),
            };
            let rest = materials
                .of_any(&Material::ALL)
                .iter()
                .fold(other.clone(), |rest, drawn| rest.without(drawn));
            if rest.mean_within(&scene.coarse_subject, 0.0) < NEGLIGIBLE {
                return (sky, None, None);
            }
            pause().await;
            let region = other.times(&scene.coarse_subject);
            let flat = scene.matte.is_none().then(|| {
                let flat =
                    sky.iter().fold(texture::flat(&grain, &region), |flat, sky| flat.max(sky));
                // A plain coat is flat too, but it is cut as cloth.
                scene
                    .hint
                    .iter()
                    .fold(rest.times(&flat), |flat, subject| flat.without(&subject.reduce()))
            });
            let grained = (!scene.has_face()).then(|| {
                flat.iter()
                    .fold(rest, |rest, flat| rest.without(flat))
                    .times(&texture::grained(&grain, &region))
            });
            (sky, flat, grained)
        };
        let (coat, (sky, flat, grained)) = both(of_animals, of_things).await;
        pause().await;
        tufts::add(&mut scene, &grain, coat.as_ref(), people.as_ref(), exposed);
        let animal_features = AnimalFeatures::new(&scene);

        Self {
            scene,
            lightness,
            grain,
            features,
            feature_mask,
            people,
            skin_relief,
            coat,
            animal_features,
            land,
            other,
            materials,
            grained,
            sky,
            flat,
            setting,
        }
    }

    /// How much of each cell keeps its detail, if the ground is soft and the rest has only its broad light.
    pub(crate) fn kept_ground(&self) -> Option<&Coarse> {
        self.setting.as_ref()?.part()
    }

    /// The features of the face that a point is nearest to, and their number.
    pub(crate) fn nearest_features(&self, at: Point) -> Option<(usize, &Features)> {
        let distance = |face: &Features| (at - face.bounds.min.lerp(face.bounds.max, 0.5)).length();
        self.features
            .iter()
            .enumerate()
            .reduce(|a, b| if distance(b.1) < distance(a.1) { b } else { a })
    }
}
