//! Dividing the page into regions, and its ink between the lines that cross.

use engrave_core::simd::{self, Lanes};
use engrave_core::{Crosshatch, Plane, combine};
use engrave_hatch::{Field, Point, Rect};
use engrave_ribbon::Rasteriser;

use crate::grids::{Grids, less, times};
use crate::inking::THINNEST;
use crate::layer::Layer;
use crate::scene::Scene;
use crate::stencil::covered;

/// Skin is crossed from this tone on, and all else from this.
const CROSSED_ON_SKIN: f32 = 0.2;
const CROSSED_ELSEWHERE: f32 = 0.42;
/// The share of the shade past that which the crossing lines carry, at `crosshatch` 1.
const CROSSED_SHARE: f32 = 0.42;
/// Crossing lines stop at a glint: they are never wider than the aim less this.
const GLINT: f32 = 0.14;

/// A mask whose edge must be crisp, as the subject's is.
pub(crate) struct Mask {
    fine: Field,
    pub(crate) coarse: Plane,
}

impl Mask {
    pub(crate) fn new(grids: &Grids, fine: Plane) -> Self {
        Self { coarse: grids.reduce(&fine), fine: grids.field(fine) }
    }

    /// The part of it that a coarse plane gives.
    pub(crate) fn part(&self, grids: &Grids, share: &Plane) -> Region<'_> {
        let coarse = times(&self.coarse, share);
        Region {
            mask: &self.fine,
            share: grids.field(share.clone()),
            near: grids.field(coarse.blurred(1.0)),
        }
    }

    /// All of it.
    pub(crate) fn whole(&self, grids: &Grids) -> Region<'_> {
        self.part(grids, &self.coarse.map(|_| 1.0))
    }

    /// How much of each coarse cell it has, of what a coarse plane gives.
    pub(crate) fn times(&self, share: &Plane) -> Plane {
        times(&self.coarse, share)
    }
}

/// The paper that one kind of line has. All the regions of a page add up to 1.
pub(crate) struct Region<'a> {
    mask: &'a Field,
    share: Field,
    /// How much it has of the coarse cells within two of each.
    pub(crate) near: Field,
}

impl Region<'_> {
    /// How much of a point it has.
    pub(crate) fn at(&self, at: Point) -> f32 {
        (self.mask.at(at) * self.share.at(at)).clamped(0.0, 1.0)
    }
}

/// The shares of the subject, besides its features, that each material has in each coarse cell. They add up to 1.
pub(crate) struct Materials {
    /// The skin of a head.
    pub(crate) head: Plane,
    /// The skin of a neck or a limb.
    pub(crate) body: Plane,
    pub(crate) hair: Plane,
    /// Clothes, fur and things.
    pub(crate) stuff: Plane,
}

impl Materials {
    pub(crate) fn new(scene: &Scene, heads: &Plane) -> Self {
        let (head, rest) = (times(&scene.skin, heads), scene.skin.map(|skin| 1.0 - skin));
        let hair = scene.hair.zip(&rest, Lanes::min);
        Self { body: less(&scene.skin, &head), head, stuff: less(&rest, &hair), hair }
    }
}

/// The ink that one set of lines carries in each fine cell, and whether it has any near each coarse cell.
pub(crate) struct Share {
    pub(crate) ink: Field,
    pub(crate) near: Plane,
    /// How far its lines are turned from the way that they are combed, in degrees.
    pub(crate) turn: f32,
}

/// The ink of the main lines, and of those that cross them.
pub(crate) struct Shares {
    pub(crate) main: Share,
    pub(crate) crossing: Share,
}

impl Shares {
    /// `laid` is the ink of the single lines, and `crossed` how much of each coarse cell has its shade crossed.
    pub(crate) fn new(scene: &Scene, aim: &Plane, laid: &Plane, crossed: &Plane) -> Self {
        let (grids, share, level) =
            (&scene.grids, CROSSED_SHARE * scene.options.crosshatch, simd::detect());
        let mut left = aim.clone();
        combine!(level, left.values_mut(), [laid.values()], |aim, laid| (aim - laid)
            .clamped(0.0, 1.0)
            / (-laid + 1.0));
        let shade = grids.soften(&left);
        let second = shade.zip(&times(&scene.skin, &scene.coarse_engraved), |shade, skin| {
            let taken =
                Lanes::max(shade - CROSSED_ELSEWHERE.lerp(CROSSED_ON_SKIN, skin), 0.0) * share;
            taken / (taken - shade + 1.05)
        });
        let crossing = grids.mix_rows(&[&second, &left], &|rows, out| {
            combine!(level, out, [rows[0], rows[1]], |_old, second, left| {
                let second = Lanes::min(second, left - GLINT);
                second.if_below(second.all(THINNEST), second.all(0.0), second)
            });
        });
        let main = grids.mix_rows(&[&left, &crossing, crossed], &|rows, out| {
            combine!(level, out, [rows[0], rows[1], rows[2]], |_old, left, second, crossed| {
                Crosshatch::remainder(left, second * crossed)
            });
        });
        let near = |plane: &Plane, least: f32| plane.map(|ink| f32::from(ink > least)).blurred(1.0);
        Self {
            main: Share { ink: grids.field(main), near: near(&shade, 0.1 * THINNEST), turn: 0.0 },
            crossing: Share {
                ink: grids.field(crossing),
                near: near(&second, 0.5 * THINNEST),
                turn: crate::stuff::CROSSED_AT,
            },
        }
    }
}

/// The ink that the single lines have laid round each fine cell. It is always under 1.
pub(crate) fn laid(grids: &Grids, drawn: &Layer) -> Plane {
    let (mut rasteriser, scale) = (Rasteriser::default(), grids.fine[0] as f32 / grids.size.x);
    // The cells are square only to within rounding, so the rows are found by their own scale.
    let rows = ((grids.size.y * scale + 0.5) as usize).max(1);
    rasteriser.start([grids.fine[0], rows], scale, Point::ZERO);
    drawn.rasterise(Rect::of_size(grids.size), &|_, _| true, &mut rasteriser);
    let (square, mut laid) =
        (covered(&rasteriser, [grids.fine[0], rows]), Plane::new(grids.fine[0], grids.fine[1]));
    for y in 0..grids.fine[1] {
        let row = square.row((2 * y + 1) * rows / (2 * grids.fine[1]));
        combine!(simd::detect(), laid.row_mut(y), [row], |_old, share| share * 0.92);
    }
    grids.blur(&laid, 0.3)
}
