//! Setting a figure off from a soft ground or from scenery.

use engrave_analysis::Material;
use engrave_core::simd::Lanes;

use super::ground::DEEPEST;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::motif::Motif;
use crate::survey::Survey;

/// A figure's edge, where it is compared with the ground, is this many pitches wide.
const EDGE: f32 = 5.0;
/// At the foot of the page that edge counts this much less than at the top, since it matters most that a head stands out.
const FOOT_DISCOUNT: f32 = 0.8;
/// Beside a figure, a ground's coverage differs from that of the figure's edge by at least this much.
const CONTRAST: f32 = 0.3;
/// The least coverage that a ground is taken down to for that, and the most that it is taken up to.
const FAINTEST: f32 = 0.15;
const HEAVIEST: f32 = 0.66;
/// A ground is the heavier of the two unless it has less coverage than the edge, by `LEANING` for each unit that the edge
/// has under a pivot. That is `MIDDLE` for a soft ground, and `PALE_FIGURE` for scenery, which is quieter when it is light.
/// It is `SITTER` behind a person on paper, whose face is then the chief light.
pub(super) const MIDDLE: f32 = 0.4;
pub(super) const SITTER: f32 = 0.53;
const PALE_FIGURE: f32 = 0.27;
const LEANING: f32 = 3.0;
/// Behind a side of the figure that is lighter than the rest, the ground is darker by this share of their difference.
const BEHIND_LIT_SIDE: f32 = 0.6;
/// A side is about this share of the page's longer side long.
const SIDE: f32 = 0.14;
/// A ground is set off from a figure over this share of the page's longer side.
const REACH: f32 = 0.12;

/// In light ink a ground that is kept whole is dimmed to about this coverage, so that the face is the lightest thing, unless the
/// figure's edge has less than `DARK_FIGURE`. Its strength stays within `LIGHT_INK_STRENGTH`.
const DIM: f32 = 0.27;
const DARK_FIGURE: [f32; 2] = [0.45, 0.35];
const LIGHT_INK_STRENGTH: [f32; 2] = [0.33, 0.8];

/// The share of its coverage that scenery keeps behind a figure, and far from a building or a thing.
const BEHIND_FIGURE: f32 = 0.88;
const ROUND_PLACE: f32 = 0.9;
/// Far from a figure, scenery is set off from it by this share.
const FAR_FROM_FIGURE: f32 = 0.45;
/// Round a thing, detail of the land that is under this many pitches wide loses this share of its contrast.
const GRAVEL: f32 = 2.5;
const CALMING: f32 = 0.6;
/// The masses of scenery are this many pitches wide.
const MASSES: f32 = 10.0;
/// The share of its contrast that the detail of scenery keeps beside a figure, and far from it.
const DETAIL: [f32; 2] = [0.32, 0.62];
/// Beside a figure is within about this share of the page's longer side.
const BESIDE: f32 = 0.04;
/// No place keeps under this share of its coverage, which would leave a hole in a pale sky.
const LEAST_KEPT: f32 = 0.4;
/// The most coverage that is added to foliage and grass.
const MOST_ADDED: f32 = 0.22;
/// The share of what it would lose that black scenery keeps near a figure, so that the figure stands in its own shadow.
const SHADOWS_KEPT: f32 = 0.75;

/// A ground's coverage, moved away from that of a figure's edge, and made heavier behind the figure's bare side.
pub(super) fn set_off(matte: &Coarse, figure: &Coarse, ground: &Coarse, pivot: f32) -> Coarse {
    let grids = matte.grids();
    let mut rim = matte.without(&matte.blur(EDGE));
    rim.update(grids.page(), &mut |at, rim| rim * (1.0 - FOOT_DISCOUNT * at.y / grids.size.y));
    let inside = figure.mean_within(&rim, MIDDLE);
    // A pale coat stays pale, however its edge is shaded.
    let overall = Lanes::min(inside, 0.5 * (inside + figure.mean_within(matte, MIDDLE)));
    let is_heavier = ground.mean_within(&rim, MIDDLE) - overall > LEANING * (overall - pivot);
    let apart = |own: f32| {
        if is_heavier {
            Lanes::max(own, Lanes::min(inside + CONTRAST, HEAVIEST))
        } else {
            Lanes::min(own, Lanes::max(inside - CONTRAST, FAINTEST))
        }
    };
    let side = figure.blur_within(grids.pitches_in(SIDE), &rim, inside);
    ground.zip(&side, |own, side| {
        Lanes::max(apart(own) + BEHIND_LIT_SIDE * (inside - side), Lanes::min(own, FAINTEST))
    })
}

/// The strength, from `least` upward, at which a ground that is kept whole sets a figure off, given the coverage of both.
pub(super) fn whole_strength(
    scene: &GriddedScene,
    figure: &Coarse,
    ground: &Coarse,
    least: f32,
) -> f32 {
    let rim = scene.coarse_subject.minus(&scene.coarse_subject.blur(1.6 * EDGE));
    let inside = figure.mean_within(&rim.map(|rim| Lanes::max(rim, 0.0)), 0.0);
    let outside = ground.mean_within(&rim.map(|rim| Lanes::max(-rim, 0.0)), 0.0);
    let strength_for = |coverage: f32| coverage / (DEEPEST * outside + 1e-3);
    let stays_heavier = soft_step([0.0, 0.1], outside - inside) * strength_for(inside + CONTRAST);
    if !scene.settings.light_ink {
        return stays_heavier.clamped(least, 1.0);
    }
    let strength = Lanes::max(strength_for(DIM), stays_heavier * soft_step(DARK_FIGURE, inside));
    strength.clamped(LIGHT_INK_STRENGTH[0], LIGHT_INK_STRENGTH[1])
}

/// How near each cell is to a figure, from 0 to 1.
pub(super) fn nearness_to(matte: &Coarse) -> Coarse {
    matte.blur(matte.grids().pitches_in(REACH)).soft_step([-0.05, 0.35])
}

/// A coverage with less of the fine detail of the land, which would vie with the thing that a `matte` marks.
fn without_gravel(survey: &Survey, coverage: &Fine, matte: &Fine) -> Fine {
    let grids = survey.scene.grids;
    let land = survey
        .materials
        .of_any(&[Material::Ground, Material::Grass])
        .unwrap_or(Coarse::zero(grids));
    let calm = coverage.reduce().blur_within(GRAVEL, &matte.reduce().complement(), MIDDLE);
    mix!(grids, [coverage, &calm, &land, matte], |own, calm, land, thing| own
        .lerp(calm, (land - land * thing) * CALMING))
}

/// Makes the scenery round a motif quieter than that.
pub(super) fn quieten(survey: &Survey, coverage: Fine) -> Fine {
    let scene = &survey.scene;
    let (Some(motif), Some(fine_matte)) = (scene.motif, &scene.hint) else { return coverage };
    let grids = scene.grids;
    let matte = fine_matte.reduce();
    let near = nearness_to(&matte);
    let coverage = if motif == Motif::Thing {
        without_gravel(survey, &coverage, fine_matte)
    } else {
        coverage
    };
    if motif != Motif::Figure {
        return mix!(grids, [&coverage, &near], |own, near| own
            * (near * (1.0 - ROUND_PLACE) + ROUND_PLACE));
    }
    let coarse = coverage.reduce();
    let masses = coarse.blur_within(MASSES, &matte.complement(), MIDDLE);
    let quiet = masses.map(|mass| mass * BEHIND_FIGURE);
    let change = set_off(&matte, &coarse, &quiet, PALE_FIGURE).minus(&quiet);
    let base = quiet.plus(&change.times(&near.map(|near| FAR_FROM_FIGURE.lerp(1.0, near))));

    let beside = matte.blur(grids.pitches_in(BESIDE)).soft_step([0.0, 0.3]);
    // Added ink would look like soot, except among leaves and grass that are in focus.
    let dense = survey
        .materials
        .of_any(&[Material::Foliage, Material::Grass])
        .unwrap_or(Coarse::zero(grids));
    let dense = survey.land.blurred.iter().fold(dense, |dense, blurred| dense.without(blurred));
    let most = masses.zip(&dense.blur(EDGE), |mass, dense| mass + MOST_ADDED * dense);
    let base = base.zip(&most, Lanes::min);
    let detail = beside.map(|beside| DETAIL[1].lerp(DETAIL[0], beside));
    mix!(
        grids,
        [&coverage, &masses, &base, &detail, &near, fine_matte],
        |own, mass, base, detail, near, figure| {
            let scenery = Lanes::max(base + (own - mass) * detail, own * LEAST_KEPT);
            scenery.lerp(own, Lanes::max(figure, own * own * own * own * near * SHADOWS_KEPT))
        },
    )
}
