//! The coverage behind the subject.

use engrave_core::easing::ramp;
use engrave_core::simd::{self, Lanes};
use engrave_core::{DomainTransform, combine};

use engrave_hatch::Point;

use super::curve::CoverageCurve;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::scene::{GroundStyle, MatteTrust};
use crate::scenery::Motif;
use crate::survey::Survey;

/// The coverage of a ruled ground.
const RULED: f32 = 0.35;
/// Beside the subject, a ruled ground goes the other way by this share of their difference, which counts up to
/// `MOST_DIFFERENCE`. That reaches `COUNTERCHANGE_REACH` pitches from the subject.
const COUNTERCHANGE: f32 = 0.3;
const MOST_DIFFERENCE: f32 = 0.3;
const COUNTERCHANGE_REACH: f32 = 16.0;

/// The most coverage that the picture's own ground has, at full strength.
const DEEPEST: f32 = 0.84;
/// Detail finer than this many pitches keeps its contrast, so that what the matte has lost can still be seen.
const DETAIL: f32 = 3.5;
/// The most coverage that is added or taken for that detail. More would put a halo round every edge.
const MOST_DETAIL: f32 = 0.11;

/// The broad light of a soft ground is blurred over this share of the page's longer side.
const BROAD: f32 = 0.11;
/// A soft ground's coverage where the picture is bare and where it is all ink, at a strength of 1.
const SOFT: [f32; 2] = [0.25, 1.3];
/// It goes from the one to the other as the picture's own goes through these, so that it is seldom a dull middle grey.
const DECIDED: [f32; 2] = [0.25, 1.0];
/// In light ink, a soft ground has this share of that coverage, so that the subject is the lightest thing.
const SOFT_IN_LIGHT_INK: f32 = 0.55;
/// The subject's edge, where it is compared with the ground, is this many pitches wide.
const EDGE: f32 = 5.0;
/// Beside the subject, a soft ground's coverage differs from that of the subject's edge by at least this much.
const CONTRAST: f32 = 0.28;
/// The least coverage that a ground is taken down to for that.
const FAINTEST: f32 = 0.13;
/// A ground is the heavier of the two unless it has less coverage than the edge, by this much for each unit that the edge
/// has under `MIDDLE`.
const MIDDLE: f32 = 0.4;
const LEANING: f32 = 3.0;
/// Behind a side of the subject that is lighter than the rest, the ground is darker by this share of their difference.
const BEHIND_LIT_SIDE: f32 = 0.6;
/// The ground is set off from the subject over this share of the page's longer side.
const CONTRAST_REACH: f32 = 0.12;
/// Far from the subject, a soft ground has this share of its coverage.
const AFAR: f32 = 0.55;

/// Loose hairs stray about this many pitches from a matte that was found, and keep their detail.
const STRAY: f32 = 1.0;
/// The shadow that a subject stands in takes a soft ground this share of the way to black. It spreads over this share of
/// the page's longer side, and is this many times as wide as it is high.
const SHADOW: f32 = 0.55;
const SHADOW_REACH: f32 = 0.012;
const SHADOW_FLATNESS: usize = 9;
/// It lies under the lowest part of the subject, between these shares of the subject's height from its foot.
const FOOT: [f32; 2] = [0.22, 0.08];

/// The share of its coverage that scenery keeps behind a figure, and far from a building.
const BEHIND_FIGURE: f32 = 0.8;
const ROUND_PLACE: f32 = 0.88;
/// The share of what it would lose that black scenery keeps.
const SHADOWS_KEPT: f32 = 0.7;

/// A coarse tool gives a faint tone by cutting only some of its lines. Where that would be under the first of these
/// shares of them, a soft ground is left bare and not strewn with dashes. It has all its tone from the second.
const SPARSEST: [f32; 2] = [0.3, 0.36];

/// The tones to either side of a found matte's edge are evened out over this many pitches, or until the picture has
/// changed by `FEATHER_EDGE`. A change under `FEATHER_NOISE` does not count.
const FEATHER: f32 = 14.0;
const FEATHER_EDGE: f32 = 0.07;
const FEATHER_NOISE: f32 = 0.012;

/// How much of each cell has the subject's tone and not the ground's, if that differs from the subject's mask. A matte
/// that was found is feathered wherever the picture has no edge under it.
pub(super) fn feathered_subject(survey: &Survey) -> Option<Fine> {
    let scene = &survey.scene;
    let is_found = matches!(scene.matte, Some(MatteTrust::Found | MatteTrust::Unsure));
    if !is_found || matches!(scene.ground, GroundStyle::Bare | GroundStyle::Ruled) {
        return None;
    }
    let [blue, red] = &scene.colour;
    let edges = DomainTransform::new(&[&scene.luminance.reduce(), blue, red], FEATHER_NOISE);
    let mut feathered = scene.coarse_subject.clone();
    edges.apply(feathered.cells(FEATHER), FEATHER_EDGE, &mut feathered);
    let spilt = feathered.minus(&scene.coarse_subject).masked(survey.maybe_missed.as_ref());
    let subject =
        scene.grids.mix([&spilt, &scene.subject], |[spilt, own]| (own + spilt).clamped(0.0, 1.0));
    Some(scene.extent.iter().fold(subject, |subject, extent| subject.zip(extent, Lanes::min)))
}

/// The ground's coverage in each cell, given the subject's; or `None`, if the ground is bare.
pub(super) fn coverage(survey: &Survey, curve: CoverageCurve, subject: &Fine) -> Option<Fine> {
    let scene = &survey.scene;
    let strength = match scene.ground {
        GroundStyle::Bare | GroundStyle::Scene => return None,
        GroundStyle::Ruled => {
            return Some(scene.grids.mix([&ruled(scene, &subject.reduce())], |[ruled]| ruled));
        }
        GroundStyle::Own(strength) | GroundStyle::Soft(strength) => strength,
    };
    let subject = subject.reduce();
    let own = own(scene, curve, &subject);
    let coarse = own.reduce();
    let behind = scene.coarse_subject.map(|share| 1.01 - share);
    let near = coarse.blur_within(DETAIL, &behind, RULED);
    let level = simd::detect();
    let detail_gain = 2.0 * DEEPEST * strength * Lanes::max(1.2 - strength, 0.0);
    let detailed = |base: &Coarse, kept: &Coarse| {
        scene.grids.mix_rows(&[&own, &near, base, kept], &|rows, out| {
            combine!(
                level,
                out,
                [rows[0], rows[1], rows[2], rows[3]],
                |_old, sharp, near, base, kept| {
                    let fine = sharp - near;
                    let detail = fine * (DEEPEST * strength)
                        + (fine * detail_gain).clamped(-MOST_DETAIL, MOST_DETAIL);
                    (base + detail * kept).clamped(0.0, 1.0)
                }
            );
        })
    };
    let Some(kept) = &survey.maybe_missed else {
        return Some(detailed(
            &near.map(|near| near * DEEPEST * strength),
            &Coarse::filled(scene.grids, 1.0),
        ));
    };
    let broad = coarse.blur_within(scene.grids.pitches_in(BROAD), &behind, RULED);
    let gain = strength * if scene.settings.light_ink { SOFT_IN_LIGHT_INK } else { 1.0 };
    let quiet = broad.map(|broad| gain * SOFT[0].lerp(SOFT[1], soft_step(DECIDED, broad)));
    let base = set_off(scene, &scene.coarse_subject, &subject, &quiet);
    let base = base.zip(&nearness_to(&scene.coarse_subject), |base, near| {
        base * AFAR.lerp(1.0, Lanes::max(near, base))
    });
    let base = base.zip(&footing(scene), |base, shadow| {
        base.lerp(if scene.settings.light_ink { 0.0 } else { 1.0 }, SHADOW * shadow)
    });
    let base = base.plus(&near.map(|near| near * DEEPEST * strength).minus(&base).times(kept));
    let stray = scene.coarse_subject.blur(STRAY).soft_step([0.0, 0.3]).times(&loose_edges(survey));
    let ground = detailed(&base, &kept.max(&stray));
    Some(match scene.coarse_mark() {
        Some(mark) => ground.map(|own| own * soft_step(SPARSEST.map(|share| share * mark), own)),
        None => ground,
    })
}

/// How much of each cell is beside hair or fur, if the matte was found.
fn loose_edges(survey: &Survey) -> Coarse {
    let scene = &survey.scene;
    if scene.matte == Some(MatteTrust::Exact) {
        return Coarse::zero(scene.grids);
    }
    survey.coat.iter().fold(scene.hair.clone(), |hair, coat| {
        hair.max(&coat.area.blur(STRAY).soft_step([0.0, 0.1]))
    })
}

/// How much of each cell is in the shadow that the subject stands or lies in. A bust that runs off the page has none.
fn footing(scene: &GriddedScene) -> Coarse {
    let grids = scene.grids;
    let subject = &scene.coarse_subject;
    let has_subject = |y: &usize| subject.row(*y).iter().any(|&share| share > 0.5);
    let mut rows = (0..subject.height())
        .filter(has_subject)
        .map(|y| y as f32 / subject.height() as f32 * grids.size.y);
    let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) else {
        return Coarse::zero(grids);
    };
    if scene.has_face() && bottom > 0.97 * grids.size.y || scene.extent.is_some() {
        return Coarse::zero(grids);
    }
    let reach = grids.pitches_in(SHADOW_REACH);
    let fall = Point::new(0.0, reach * grids.pitch);
    let under = Coarse::from_fn(grids, &|at| {
        Lanes::max(subject.at(at - fall) - subject.at(at + fall), 0.0)
            * soft_step(FOOT, (bottom - at.y) / (bottom - top))
    });
    let squeezed = under.resized([under.width().div_ceil(SHADOW_FLATNESS), under.height()]);
    Coarse::stretched(grids, squeezed.blurred(0.6 * under.cells(reach)))
        .soft_step([-0.1, 0.6])
        .map(|shadow| Lanes::max(shadow - 0.06, 0.0))
}

/// The coverage that the picture itself has behind the subject, given the subject's.
fn own(scene: &GriddedScene, curve: CoverageCurve, subject: &Coarse) -> Fine {
    let mut ground = curve.apply(&scene.luminance);
    // Behind a cut-out there is no picture to give a tone.
    if let Some(opacity) = &scene.opacity {
        let planes = [&*ruled(scene, subject), &ground, opacity];
        ground =
            scene.grids.mix(planes, |[ruled, own, opacity]| (ruled / DEEPEST).lerp(own, opacity));
    }
    if let Some(own) = &scene.own_ground {
        let weights = scene.subject.zip(own, |subject, own| (1.0 - subject) * ramp(0.9, 1.0, own));
        let mean = ground.mean_within(&weights, RULED / DEEPEST);
        ground = ground.zip(own, |ground, own| mean.lerp(ground, own));
    }
    ground
}

/// Makes the scenery round a motif quieter than that.
pub(super) fn quieten(scene: &GriddedScene, coverage: Fine) -> Fine {
    let (Some(motif), Some(matte)) = (scene.motif, &scene.hint) else { return coverage };
    let coarse_matte = matte.reduce();
    if motif == Motif::Place {
        let near = coarse_matte.blur(scene.grids.pitches_in(CONTRAST_REACH));
        let gain = near.map(|near| ROUND_PLACE.lerp(1.0, soft_step([0.0, 0.5], near)));
        return scene.grids.mix([&coverage, &gain], |[own, gain]| own * gain);
    }
    let coarse = coverage.reduce();
    let behind = coarse
        .blur_within(2.0 * EDGE, &coarse_matte.complement(), RULED)
        .map(|own| own * BEHIND_FIGURE);
    let change = set_off(scene, &coarse_matte, &coarse, &behind)
        .minus(&behind)
        .times(&nearness_to(&coarse_matte));
    let gain = change
        .zip(&behind, |change, behind| BEHIND_FIGURE * (1.0 + 0.65 * change / (behind + 0.15)));
    scene.grids.mix([&coverage, &gain, matte], |[own, gain, figure]| {
        // The deepest shadows stay, so that the figure stands in its own.
        let kept = Lanes::max(figure, SHADOWS_KEPT * own * own * own);
        Lanes::min(own * gain.lerp(1.0, kept), 1.0)
    })
}

/// A ground's coverage, moved away from that of a figure's edge, and made heavier behind the figure's bare side.
fn set_off(scene: &GriddedScene, matte: &Coarse, figure: &Coarse, ground: &Coarse) -> Coarse {
    let reach = scene.grids.pitches_in(CONTRAST_REACH);
    let mut rim = matte.without(&matte.blur(EDGE));
    // It matters most that the head stands out.
    rim.update(scene.grids.page(), &mut |at, rim| rim * (1.0 - 0.8 * at.y / scene.grids.size.y));
    let inside = figure.mean_within(&rim, RULED);
    let is_heavier = ground.mean_within(&rim, RULED) - inside > LEANING * (inside - MIDDLE);
    let apart = |own: f32| {
        if is_heavier {
            Lanes::max(own, inside + CONTRAST)
        } else {
            Lanes::min(own, Lanes::max(inside - CONTRAST, FAINTEST))
        }
    };
    let side = figure.blur_within(reach, &rim, inside);
    ground.zip(&side, |own, side| {
        Lanes::max(apart(own) + BEHIND_LIT_SIDE * (inside - side), Lanes::min(own, FAINTEST))
    })
}

/// How near each cell is to a figure, from 0 to 1.
fn nearness_to(matte: &Coarse) -> Coarse {
    matte.blur(matte.grids().pitches_in(CONTRAST_REACH)).soft_step([-0.05, 0.35])
}

/// The coverage of a ruled ground, given the subject's.
fn ruled(scene: &GriddedScene, subject: &Coarse) -> Coarse {
    let beside = subject.blur_within(COUNTERCHANGE_REACH, &scene.coarse_subject, RULED);
    beside.zip(&scene.coarse_subject.blur(COUNTERCHANGE_REACH), |beside, near| {
        let difference = (RULED - beside).clamped(-MOST_DIFFERENCE, MOST_DIFFERENCE);
        RULED + COUNTERCHANGE * difference * soft_step([0.0, 0.4], near)
    })
}
