//! The share that each material has of each cell, with its edges moved to the picture's own.

use alloc::vec::Vec;

use engrave_analysis::{Material, MaterialMap};
use engrave_core::simd::Lanes;

use super::grain::Grain;
use super::palette::{CHANNELS, Palette};

use crate::gridded::GriddedScene;
use crate::grids::Coarse;
use crate::motif::share_of;
use crate::steps::pause;

/// The materials that have marks of their own. All others are cut by their grain.
const DRAWN: [Material; 9] = [
    Material::Sky,
    Material::Water,
    Material::Foliage,
    Material::Grass,
    Material::Ground,
    Material::Rock,
    Material::Building,
    Material::Fur,
    Material::Feathers,
];
/// Of those, the ones that a figure may be made of. Any other that the map has on a figure is a slip.
const ON_FIGURE: [Material; 2] = [Material::Fur, Material::Feathers];
/// A material's edge may move by a few times this share of the page's longer side.
const DOUBT: f32 = 0.018;
/// Where the map says nothing nearby, what it says four times as far away counts by this weight.
const FAR: f32 = 0.002;
/// Its colour is learnt from the cells that have this much of it within that distance.
const CORE: [f32; 2] = [0.45, 0.95];
/// The chances are smoothed over this many pitches, or until the picture has changed by about this much.
const SMOOTHING: f32 = 3.0;
const EDGE: f32 = 0.15;
/// A material shares a cell with the likeliest one if it has this share of that one's chance.
const CLOSE: f32 = 0.7;
/// The sky takes back what lies within about this share of the page's longer side, and differs from it by no more than this much
/// lightness, blue and red.
const SKY_REACH: f32 = 0.05;
const SKY_TOLERANCE: [f32; 3] = [0.1, 0.03, 0.03];
/// Those differences are multiplied by these for a gap in foliage, and for what is joined to the sky.
const LIKE_GAP: [f32; 2] = [1.2, 0.8];
const LIKE_JOINED: [f32; 2] = [2.6, 2.0];
/// It spreads until the picture has changed by about this much. A cell is joined to it if this share of its spread arrives there.
const SKY_EDGE: f32 = 0.05;
const JOINED: [f32; 2] = [0.04, 0.12];
/// With less scenery than this share of what is cut, a picture is of a figure or a room, whose plants have broad leaves.
const LEAST_SCENERY: f32 = 0.25;
/// A material that has less than this share of what is cut is taken for a slip of the model's.
const LEAST_AREA: f32 = 0.004;

/// The shares of the materials that a scene has. Together they take up no more than all of a cell.
#[derive(Debug, Default)]
pub(crate) struct MaterialShares(Vec<(Material, Coarse)>);

/// What tells one material from the next.
struct Picture<'a> {
    channels: [&'a Coarse; CHANNELS],
    grain: &'a Grain,
}

impl MaterialShares {
    /// Divides what is neither skin nor hair, which `other` gives, by the scene's map. Shares carry on past the matte.
    pub(super) async fn new(
        scene: &GriddedScene,
        grain: &Grain,
        lightness: &Coarse,
        other: &Coarse,
    ) -> Self {
        let Some(map) = &scene.materials else { return Self::default() };
        let roughness = lightness.distance(&lightness.blur_cells(1.0)).blur_cells(0.7);
        let picture = Picture {
            channels: [lightness, &scene.colour[0], &scene.colour[1], &roughness],
            grain,
        };
        let mut shares = Self::default();
        let mut add = |materials: &[Material], within: &Coarse, paper: &Coarse| {
            for (material, share) in divide(map, materials, within, &picture) {
                let share = share.times(paper);
                match shares.0.iter_mut().find(|(own, _)| *own == material) {
                    Some((_, own)) => *own = own.plus(&share),
                    None => shares.0.push((material, share)),
                }
            }
        };
        let subject = &scene.coarse_subject;
        if scene.has_figure_in_scenery() {
            let figure = scene.figure().reduce();
            let behind = figure.complement();
            add(&ON_FIGURE, &figure, &other.without(&behind));
            pause().await;
            // The map spills a little past a figure.
            let spill = share_of(scene.grids, map, |material| !material.is_scenery())
                .times(&figure.blur(scene.grids.pitches_in(2.0 * DOUBT)).soft_step([0.005, 0.03]));
            add(&DRAWN, &behind.without(&spill), &behind);
        } else if share_of(scene.grids, map, Material::is_scenery).mean_within(subject, 0.0)
            < LEAST_SCENERY
        {
            add(&ON_FIGURE, subject, other);
        } else {
            add(&DRAWN, subject, other);
        }
        shares
    }

    /// Gives the sky what a map has taken from it between spires and boughs: what has the colour of the sky nearby, and is
    /// either foliage or joined to the sky with no edge between. `channels` are the lightness and the two differences of colour.
    pub(super) fn widen_sky(&mut self, grain: &Grain, channels: [&Coarse; 3]) {
        let Some(sky) = self.of(Material::Sky) else { return };
        let grids = sky.grids();
        let core = sky.blur(2.0).soft_step([0.8, 1.0]);
        let reach = grids.pitches_in(SKY_REACH);
        let mut unlikeness = Coarse::zero(grids);
        for (channel, tolerance) in channels.into_iter().zip(SKY_TOLERANCE) {
            let distance = channel.distance(&channel.blur_within(reach, &core, 9.0));
            unlikeness =
                unlikeness.zip(&distance, |most, distance| Lanes::max(most, distance / tolerance));
        }
        let joined = grain.smooth(core.clone(), 3.0 * reach, SKY_EDGE).soft_step(JOINED);
        let gaps = self
            .of(Material::Foliage)
            .map(|foliage| foliage.times(&core.blur(reach).soft_step([0.02, 0.06])));
        let joined = joined.times(&unlikeness.soft_step(LIKE_JOINED));
        let taken = gaps
            .iter()
            .fold(joined, |joined, gaps| joined.max(&gaps.times(&unlikeness.soft_step(LIKE_GAP))));
        let mut gained = Coarse::zero(sky.grids());
        for (_, share) in self.0.iter_mut().filter(|(material, _)| *material != Material::Sky) {
            let lost = share.times(&taken);
            *share = share.without(&lost);
            gained = gained.plus(&lost);
        }
        for (_, share) in self.0.iter_mut().filter(|(material, _)| *material == Material::Sky) {
            *share = share.plus(&gained);
        }
    }

    /// One material's share of each cell, if the scene has any of it.
    pub(crate) fn of(&self, material: Material) -> Option<&Coarse> {
        self.0.iter().find(|(own, _)| *own == material).map(|(_, share)| share)
    }

    /// The share that some materials have together, if the scene has any of them.
    pub(crate) fn of_any(&self, materials: &[Material]) -> Option<Coarse> {
        let shares = materials.iter().filter_map(|&material| self.of(material));
        shares.cloned().reduce(|sum, share| sum.plus(&share))
    }
}

/// The share of each cell that those of some materials have which lie `within` a region. Shares carry on past that.
///
/// The map says roughly where each lies. Near its edges, a cell goes to the material whose colour thereabouts it fits best.
fn divide(
    map: &MaterialMap,
    materials: &[Material],
    within: &Coarse,
    picture: &Picture<'_>,
) -> Vec<(Material, Coarse)> {
    let grids = within.grids();
    let mut rest = Coarse::filled(grids, 1.0);
    let mut found = Vec::new();
    let mut shares = Vec::new();
    for &material in materials.iter().filter(|material| map.cells().contains(material)) {
        let share = Coarse::stretched(grids, map.share(material, grids.coarse()));
        if share.mean_within(within, 0.0) > LEAST_AREA {
            rest = rest.without(&share);
            found.push(material);
            shares.push(share);
        }
    }
    if found.is_empty() {
        return Vec::new();
    }
    // On a figure, what the map calls scenery is a slip, and has no say.
    let mut within = within.clone();
    if materials == ON_FIGURE {
        let slips = share_of(grids, map, Material::is_scenery);
        within = within.without(&slips);
    }
    if rest.mean_within(&within, 0.0) > LEAST_AREA {
        shares.push(rest);
    }
    if shares.len() == 1 {
        return alloc::vec![(found[0], Coarse::filled(grids, 1.0))];
    }
    let votes = |share: &Coarse| {
        let [near, far] = [1.0, 4.0].map(|times| share.blur(grids.pitches_in(times * DOUBT)));
        near.zip(&far, |near, far| near + FAR * far)
    };
    let voters = votes(&within);
    let chance = |share: &Coarse| {
        let own = share.times(&within);
        let prior = votes(&own).zip(&voters, |votes, all| votes / (all + 1e-9));
        let core = own.times(&prior.soft_step(CORE));
        let prior = prior.map(|prior| prior * Lanes::sqrt(prior.abs()) + 1e-12);
        Palette::new(picture.channels, &core).times_likelihood(prior)
    };
    let chances: Vec<Coarse> = shares.iter().map(chance).collect();
    let smoothed =
        normalised(chances).into_iter().map(|chance| picture.grain.smooth(chance, SMOOTHING, EDGE));
    let chances: Vec<Coarse> = smoothed.collect();
    let most = chances.iter().fold(Coarse::filled(grids, 1e-9), |most, chance| most.max(chance));
    let lead =
        |chance: &Coarse| chance.zip(&most, |chance, most| Lanes::max(chance / most - CLOSE, 0.0));
    found.into_iter().zip(normalised(chances.iter().map(lead).collect())).collect()
}

/// Scales some planes, of which there is at least one, so that they add up to 1 in each cell.
fn normalised(planes: Vec<Coarse>) -> Vec<Coarse> {
    let total = planes
        .iter()
        .fold(Coarse::filled(planes[0].grids(), 1e-30), |total, plane| total.plus(plane));
    planes.into_iter().map(|plane| plane.zip(&total, |own, total| own / total)).collect()
}
