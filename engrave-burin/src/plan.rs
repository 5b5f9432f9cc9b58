//! Dividing the page into regions, and its ink between the lines that cross.

use engrave_core::simd::Lanes;
use engrave_core::{Crosshatch, Plane};
use engrave_hatch::{Field, Rect};

use crate::grids::{less, times};
use crate::inking::THINNEST;
use crate::layer::Layer;
use crate::scene::Scene;

/// Skin is crossed from this tone on, cloth from this, and a ground from this.
const CROSSED_ON_SKIN: f32 = 0.2;
const CROSSED_ON_CLOTH: f32 = 0.42;
const CROSSED_ON_GROUND: f32 = 0.42;
/// The share of the shade past that which the crossing lines carry, at `crosshatch` 1.
const CROSSED_SHARE: f32 = 0.42;
/// Crossing lines stop at a glint: they are never wider than the aim less this.
const GLINT: f32 = 0.14;

/// How much of each fine cell is of each kind. With the ground, they add up to 1.
#[derive(Debug)]
pub(crate) struct Regions {
    /// Eyes, brows and lips.
    pub(crate) features: Field,
    /// The skin of a head.
    pub(crate) head: Field,
    /// The skin of a neck or a limb.
    pub(crate) body: Field,
    pub(crate) hair: Field,
    /// Clothes, fur and things.
    pub(crate) stuff: Field,
}

impl Regions {
    /// `features` is on the fine grid, and `heads` on the coarse one.
    pub(crate) fn new(scene: &Scene, features: &Plane, heads: &Plane) -> Self {
        let (grids, subject) = (&scene.grids, scene.engraved());
        let features = times(&subject, features);
        let rest = less(&subject, &features);
        let skin = times(&rest, &grids.to_fine(&scene.skin));
        let head = times(&skin, &grids.to_fine(heads));
        let hair = times(&rest, &grids.to_fine(&scene.hair)).zip(&less(&rest, &skin), Lanes::min);
        let stuff =
            less(&less(&rest, &skin), &hair).map(|share| if share > 0.01 { share } else { 0.0 });
        let [features, body, head, hair, stuff] =
            [features, less(&skin, &head), head, hair, stuff].map(|plane| grids.field(plane));
        Self { features, head, body, hair, stuff }
    }
}

/// The ink that the main lines carry in each fine cell, and the ink of those that cross them.
#[derive(Debug)]
pub(crate) struct Shares {
    pub(crate) main: Field,
    pub(crate) crossing: Field,
}

impl Shares {
    /// Those of the subject. `laid` is the ink of the single lines, and `stuff` is all besides skin that is crossed.
    pub(crate) fn of_subject(
        scene: &Scene,
        aim: &Plane,
        laid: &Plane,
        regions: &Regions,
        stuff: &Plane,
    ) -> Self {
        let skin = regions.head.plane().zip(regions.body.plane(), |a, b| a + b);
        let from = skin.zip(stuff, |skin, stuff| {
            (CROSSED_ON_SKIN * skin + CROSSED_ON_CLOTH * stuff + 1e-3) / (skin + stuff + 1e-3)
        });
        Self::new(scene, aim, laid, &from, &skin.zip(stuff, |skin, stuff| skin + stuff))
    }

    /// Those of the ground.
    pub(crate) fn of_ground(scene: &Scene, aim: &Plane, laid: &Plane) -> Self {
        Self::new(scene, aim, laid, &aim.map(|_| CROSSED_ON_GROUND), &aim.map(|_| 1.0))
    }

    /// Crossing starts at the tone `from`, as far as a cell is `crossed`.
    fn new(scene: &Scene, aim: &Plane, laid: &Plane, from: &Plane, crossed: &Plane) -> Self {
        let (grids, share) = (&scene.grids, CROSSED_SHARE * scene.options.crosshatch);
        let left = aim.zip(laid, |aim, laid| Lanes::max(aim - laid, 0.0) / (1.0 - laid));
        let crossing = grids.blur(&left, 0.9).zip(from, |shade, from| {
            let taken = Lanes::max(shade - from, 0.0) * share;
            taken / (taken - shade + 1.05)
        });
        let crossing = crossing.zip(&left, |second, aim| {
            Some(Lanes::min(second, aim - GLINT)).filter(|&second| second > THINNEST).unwrap_or(0.0)
        });
        Self {
            main: grids.field(left.zip(&times(&crossing, crossed), Crosshatch::remainder)),
            crossing: grids.field(crossing),
        }
    }
}

/// The ink that the single lines have laid round each fine cell. It is always under 1.
pub(crate) fn laid(scene: &Scene, drawn: &Layer) -> Plane {
    let (grids, page) = (&scene.grids, Rect::of_size(scene.grids.size));
    let covered = grids
        .rasterise(&mut |out| _ = drawn.rasterise(page, grids.pitch / 60.0, &|_, _| true, out));
    grids.blur(&covered, 0.3).map(|share| 0.9 * share)
}
