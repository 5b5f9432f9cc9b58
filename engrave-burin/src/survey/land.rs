//! What has been read of a landscape.

use engrave_analysis::Material;
use engrave_core::simd::Lanes;

use super::foliage::Foliage;
use super::grain::Grain;
use super::perspective::Perspective;
use super::segments::Segments;
use super::shares::MaterialShares;
use super::tussocks::Tussocks;
use crate::focus;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::motif::{Motif, share_of};
use crate::steps::pause;

/// Scenery is out of focus if less than this share of it is sharp, within `BLUR_REACH` pitches.
const BLURRED: [f32; 2] = [0.35, 0.1];
const BLUR_REACH: f32 = 16.0;

/// A thing within about this share of the page's longer side from a figure is always drawn.
const PROP_REACH: f32 = 0.2;
/// What lies within about this many pitches of a figure says nothing of the focus.
const WISPS: f32 = 5.0;
/// Foliage within about this share of the page's longer side from a figure is cut as if it were far.
const BESIDE_FIGURE: f32 = 0.06;

/// A figure stands on the land that is within this share of the page's height above its foot.
const UNDERFOOT: [f32; 2] = [0.3, 0.2];

/// Foliage stands in front of a figure if it is within this share of that height above its foot.
const IN_FRONT: [f32; 2] = [0.16, 0.06];
/// Grass is judged over this many pitches. It shows its blades if its edges run upright by this share.
const SWARD: f32 = 15.0;
const UPRIGHT_BLADES: [f32; 2] = [-0.3, 0.1];

/// Grass that shows no blades in the picture counts as having this share of its nearness.
const LAWN: f32 = 0.3;
/// Grass behind a figure counts as having this share of its nearness, so that its blades do not vie with the figure's own strokes.
/// That sets in over these shares of the page's height above the figure's foot.
const BEHIND_FIGURE: f32 = 0.55;
const ABOVE_FOOT: [f32; 2] = [0.0, 0.4];

/// Round a figure, no grass is less near than this, since it is seen from above.
const NEAREST_HORIZON: f32 = 0.3;
/// Sky or water that is under this share of the page is a slip of the map's, if all round it is blurred.
const LEAST_OPEN: f32 = 0.03;

/// The sky spreads this many times, since a map may take a great deal of it round a lone tower.
const SKY_ROUNDS: usize = 2;
/// Grass has blades only where it takes up this share of all within `SWARD` pitches. A smaller patch is a far meadow or a verge.
const WIDE_SWARD: [f32; 2] = [0.35, 0.7];

/// The lie of the land, and what stands on it.
#[derive(Debug)]
pub(crate) struct Land {
    pub(crate) perspective: Perspective,
    /// The parts of one colour, if there are walls.
    pub(crate) segments: Option<Segments>,
    pub(crate) foliage: Option<Foliage>,
    pub(crate) tussocks: Option<Tussocks>,
    /// In the scenery behind a figure, how much of each cell is out of focus.
    pub(crate) blurred: Option<Coarse>,
    /// How much of each cell is so, and is only a tint. Sky, water and the land that the figure stands on keep their marks.
    pub(crate) backdrop: Option<Coarse>,
}

impl Land {
    /// Reads the land, and gives the sky the gaps in its skyline.
    pub(super) async fn new(
        scene: &GriddedScene,
        grain: &Grain,
        lightness: &Coarse,
        materials: &mut MaterialShares,
    ) -> Self {
        let grids = scene.grids;
        for _ in 0..SKY_ROUNDS {
            materials.widen_sky(grain, [lightness, &scene.colour[0], &scene.colour[1]]);
            pause().await;
        }
        let segments =
            materials.of(Material::Building).map(|_| Segments::new(lightness, &scene.colour));
        // An unsure matte tells no motif, but what is blurred round a face is no landscape either.
        let is_in_front = scene
            .motif
            .map_or(scene.materials.is_some() && !scene.is_of_thing, |motif| motif != Motif::Place);
        let figure = scene.hint.as_ref().filter(|_| is_in_front).map(Fine::reduce);
        let perspective = Perspective::new(grids, materials, figure.is_some());
        let blurred = figure.as_ref().map(|figure| blurred(scene, materials, figure));
        let foot = figure.as_ref().and_then(foot);
        let backdrop =
            blurred.as_ref().zip(foot).map(|(blurred, foot)| backdrop(materials, blurred, foot));
        // Leaves would vie with the figure's own strokes.
        let unseen = figure.as_ref().zip(blurred.as_ref()).map(|(figure, blurred)| {
            figure.blur(grids.pitches_in(BESIDE_FIGURE)).soft_step([0.0, 0.25]).max(blurred)
        });
        pause().await;
        let foliage = materials
            .of(Material::Foliage)
            .map(|share| Foliage::new(share, grain, lightness, &perspective, unseen.as_ref()));
        let tussocks = materials
            .of(Material::Grass)
            .map(|grass| Tussocks::new(grass, nearness_of_grass(grass, grain, &perspective, foot)));
        Self { perspective, segments, foliage, tussocks, blurred, backdrop }
    }
}

/// The height on the page of the lowest part of a figure, if any of it is on the page.
fn foot(figure: &Coarse) -> Option<f32> {
    let last = (0..figure.height()).rfind(|&y| figure.row(y).iter().any(|&share| share > 0.5))?;
    Some(last as f32 / figure.height() as f32 * figure.grids().size.y)
}

/// How much of each cell is behind a figure, and is too far out of focus to be drawn.
fn blurred(scene: &GriddedScene, materials: &MaterialShares, figure: &Coarse) -> Coarse {
    let behind = figure.complement();
    let open = materials.of_any(&[Material::Sky, Material::Water]);
    let voters = open
        .iter()
        .fold(figure.blur(WISPS).soft_step([0.05, 0.0]), |voters, open| voters.without(open));
    // Lights among leaves have crisp edges, however blurred they are.
    let plants = materials.of_any(&[Material::Foliage, Material::Grass]);
    let legible = plants
        .iter()
        .fold(focus::legible(&scene.luminance, &behind), |legible, plants| legible.without(plants));
    let sharp =
        focus::of(&scene.luminance, &behind).max(&legible).blur_within(BLUR_REACH, &voters, 1.0);
    let mut blurred = behind.times(&sharp.soft_step(BLURRED)).without(&props(scene, figure));
    // Leaves that hide the lower part of a figure are drawn, or it would end in mid-air.
    let leaves = materials.of(Material::Foliage).filter(|_| !scene.is_of_thing);
    if let Some((leaves, foot)) = leaves.zip(foot(figure)) {
        let height = scene.grids.size.y;
        if foot < (1.0 - IN_FRONT[1]) * height {
            blurred.update(scene.grids.page(), &mut |at, own| {
                own * (1.0 - leaves.at(at) * soft_step(IN_FRONT, (foot - at.y) / height))
            });
        }
    }
    blurred
}

/// How much of each cell is a thing near a figure. One that is plain, such as a desk, would otherwise pass for a blur.
fn props(scene: &GriddedScene, figure: &Coarse) -> Coarse {
    let Some(map) = &scene.materials else { return Coarse::zero(scene.grids) };
    let things = share_of(scene.grids, map, |material| material == Material::Thing);
    let is_large = things.blur(0.5 * BLUR_REACH).soft_step([0.2, 0.35]);
    let near = figure.blur(scene.grids.pitches_in(PROP_REACH)).soft_step([0.0, 0.02]);
    things.blur(1.0).times(&is_large).times(&near)
}

/// What is `blurred`, less the sky, the water and the land round the `foot` of a figure.
fn backdrop(materials: &MaterialShares, blurred: &Coarse, foot: f32) -> Coarse {
    let grids = blurred.grids();
    let mut underfoot =
        materials.of_any(&[Material::Grass, Material::Ground]).unwrap_or(Coarse::zero(grids));
    underfoot.update(grids.page(), &mut |at, land| {
        land * soft_step(UNDERFOOT, (foot - at.y) / grids.size.y)
    });
    let page = Coarse::filled(grids, 1.0);
    let open = materials
        .of_any(&[Material::Sky, Material::Water])
        .filter(|open| open.mean_within(&page, 0.0) > LEAST_OPEN);
    open.iter().fold(blurred.soft_step([0.35, 0.65]).without(&underfoot), |backdrop, open| {
        backdrop.without(open)
    })
}

/// How near the grass of each cell looks, from 0 to 1, given the `foot` of any figure that stands in it.
fn nearness_of_grass(
    grass: &Coarse,
    grain: &Grain,
    perspective: &Perspective,
    foot: Option<f32>,
) -> Coarse {
    let grids = grass.grids();
    let (edges, density) = grain.blurred(1.0);
    let [levelness, density] =
        [&edges.0[0], &density].map(|part| part.blur_within(SWARD, grass, 0.0));
    let mut nearness = levelness.zip(&density, |levelness, density| {
        LAWN.lerp(1.0, soft_step(UPRIGHT_BLADES, -levelness / (density + 0.02)))
    });
    let sward = grass.blur(SWARD);
    nearness.update(grids.page(), &mut |at, tall| {
        let near = perspective.nearness(at);
        let Some(foot) = foot else { return tall * near * soft_step(WIDE_SWARD, sward.at(at)) };
        let behind = soft_step(ABOVE_FOOT, (foot - at.y) / grids.size.y);
        tall * Lanes::max(near, NEAREST_HORIZON) * 1.0.lerp(BEHIND_FIGURE, behind)
    });
    nearness
}
