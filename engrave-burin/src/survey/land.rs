//! What has been read of a landscape.

use engrave_analysis::Material;

use super::foliage::Foliage;
use super::grain::Grain;
use super::perspective::Perspective;
use super::segments::Segments;
use super::shares::MaterialShares;
use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::motif::Motif;
use crate::steps::pause;

/// Scenery is out of focus if less than this share of it is sharp, within `BLUR_REACH` pitches.
const BLURRED: [f32; 2] = [0.35, 0.1];
const BLUR_REACH: f32 = 16.0;

/// Foliage within about this share of the page's longer side from a figure is cut as if it were far.
const BESIDE_FIGURE: f32 = 0.06;

/// A figure stands on the land that is within this share of the page's height above its foot.
const UNDERFOOT: [f32; 2] = [0.3, 0.2];

/// Grass is judged over this many pitches. It shows its blades if its edges run upright by this share.
const SWARD: f32 = 15.0;
const UPRIGHT_BLADES: [f32; 2] = [-0.3, 0.1];

/// The lie of the land, and what stands on it.
#[derive(Debug)]
pub(crate) struct Land {
    pub(crate) perspective: Perspective,
    /// The parts of one colour, if there are walls or rocks.
    pub(crate) segments: Option<Segments>,
    pub(crate) foliage: Option<Foliage>,
    /// How far the grass round each cell shows upright blades, from 0 for a lawn that is seen from afar to 1.
    pub(crate) tall_grass: Option<Coarse>,
    /// In the scenery behind a figure, how much of each cell is out of focus.
    pub(crate) blurred: Option<Coarse>,
    /// How much of each cell is so, and is only ruled. Sky, water and the land that the figure stands on keep their marks.
    pub(crate) backdrop: Option<Coarse>,
    /// The height on the page of the lowest part of the figure that stands in it, if one does.
    pub(crate) figure_foot: Option<f32>,
}

impl Land {
    /// Reads the land, and gives the sky the gaps in its skyline.
    pub(super) async fn new(
        scene: &GriddedScene,
        grain: &Grain,
        lightness: &Coarse,
        materials: &mut MaterialShares,
    ) -> Self {
        let has_facets =
            materials.of(Material::Building).or(materials.of(Material::Rock)).is_some();
        let segments = has_facets.then(|| Segments::new(lightness, &scene.colour));
        if let Some(segments) = &segments {
            materials.widen_sky(segments);
            pause().await;
        }
        let figure = scene
            .hint
            .as_ref()
            .filter(|_| matches!(scene.motif, Some(Motif::Figure | Motif::Thing)))
            .map(Fine::reduce);
        let perspective = Perspective::new(scene.grids, materials, figure.is_some());
        let blurred = figure.as_ref().map(|figure| {
            let behind = figure.complement();
            let open = materials.of_any(&[Material::Sky, Material::Water]);
            let solid = open.iter().fold(behind.clone(), |solid, open| solid.without(open));
            let sharp = focus::of(&scene.luminance, &behind).blur_within(BLUR_REACH, &solid, 1.0);
            behind.times(&sharp.soft_step(BLURRED))
        });
        // Leaves would vie with the figure's own strokes.
        let unseen = figure.as_ref().zip(blurred.as_ref()).map(|(figure, blurred)| {
            figure.blur(scene.grids.pitches_in(BESIDE_FIGURE)).soft_step([0.0, 0.25]).max(blurred)
        });
        let figure_foot = figure.and_then(|figure| {
            let last =
                (0..figure.height()).rfind(|&y| figure.row(y).iter().any(|&share| share > 0.5))?;
            Some(last as f32 / figure.height() as f32 * scene.grids.size.y)
        });
        let backdrop = blurred.as_ref().zip(figure_foot).map(|(blurred, foot)| {
            let mut drawn = materials
                .of_any(&[Material::Grass, Material::Ground])
                .unwrap_or(Coarse::zero(scene.grids));
            drawn.update(scene.grids.page(), &mut |at, land| {
                land * soft_step(UNDERFOOT, (foot - at.y) / scene.grids.size.y)
            });
            let open = materials.of_any(&[Material::Sky, Material::Water]);
            open.iter().fold(blurred.soft_step([0.35, 0.65]).without(&drawn), |backdrop, open| {
                backdrop.without(open)
            })
        });
        let foliage = materials
            .of(Material::Foliage)
            .map(|share| Foliage::new(share, grain, lightness, &perspective, unseen.as_ref()));
        let tall_grass = materials.of(Material::Grass).map(|grass| {
            let (edges, density) = grain.blurred(1.0);
            let [levelness, density] =
                [&edges.0[0], &density].map(|part| part.blur_within(SWARD, grass, 0.0));
            levelness.zip(&density, |levelness, density| {
                soft_step(UPRIGHT_BLADES, -levelness / (density + 0.02))
            })
        });
        Self { tall_grass, perspective, segments, foliage, blurred, backdrop, figure_foot }
    }
}
