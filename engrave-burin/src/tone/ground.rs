//! The coverage behind the subject.

use engrave_core::easing::ramp;
use engrave_core::simd::{self, Lanes};
use engrave_core::{DomainTransform, combine};

use super::counterchange::{MIDDLE, SITTER, nearness_to, set_off, whole_strength};
use super::curve::CoverageCurve;
use crate::gridded::{GriddedScene, WHOLE_GROUND};
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::materials::GROUND;
use crate::scene::{GroundStyle, MatteTrust};
use crate::survey::Survey;
use crate::survey::setting::Setting;

/// The coverage of a ruled ground.
const RULED: f32 = 0.35;
/// Beside the subject, a ruled ground goes the other way by this share of their difference, which counts up to
/// `MOST_DIFFERENCE`. That reaches `COUNTERCHANGE_REACH` pitches from the subject.
const COUNTERCHANGE: f32 = 0.3;
const MOST_DIFFERENCE: f32 = 0.3;
const COUNTERCHANGE_REACH: f32 = 16.0;

/// The most coverage that the picture's own ground has, at full strength.
pub(super) const DEEPEST: f32 = 0.84;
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
/// The faintest tones of a soft ground get this many times their share, so that a pale room is not lost. That sets in under
/// the coverage `PALE`.
const FAINT_GAIN: f32 = 1.6;
const PALE: f32 = 0.65;
/// Far from the subject, a soft ground has this share of its coverage.
const AFAR: f32 = 0.65;

/// Loose hairs stray about this many pitches from a matte that was found, and keep their detail.
const STRAY: f32 = 1.0;

/// A coarse tool gives a faint tone by cutting only some of its lines. A tone is too pale for it under this share of them.
const SPARSEST: f32 = 0.3;
/// From this share it cuts them all, or their gaps would be uneven.
const ALL_LINES: f32 = 0.55;
/// A soft ground is left bare if this share of the picture's own is too pale.
const MOST_PALE: f32 = 0.3;

/// The picture's own tone is judged for that over this share of the page's longer side.
const PALE_WALL: f32 = 0.05;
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
    let spilt = feathered.minus(&scene.coarse_subject).masked(survey.kept_ground());
    let subject =
        mix!(scene.grids, [&spilt, &scene.subject], |spilt, own| (own + spilt).clamped(0.0, 1.0));
    Some(scene.extent.iter().fold(subject, |subject, extent| subject.zip(extent, Lanes::min)))
}

/// The ground's coverage in each cell, given the subject's; or `None`, if the ground is bare.
pub(super) fn coverage(survey: &Survey, curve: CoverageCurve, subject: &Fine) -> Option<Fine> {
    let scene = &survey.scene;
    let strength = match scene.ground {
        GroundStyle::Bare | GroundStyle::Scene => return None,
        GroundStyle::Ruled => {
            return Some(mix!(scene.grids, [&ruled(scene, &subject.reduce())], |ruled| ruled));
        }
        GroundStyle::Own(strength) | GroundStyle::Soft(strength) => strength,
    };
    let subject = subject.reduce();
    let own = own(scene, curve, &subject);
    let coarse = own.reduce();
    let behind = scene.coarse_subject.map(|share| 1.01 - share);
    let near = coarse.blur_within(DETAIL, &behind, RULED);
    let (strength, faint_gain) = match survey.setting {
        None => (strength, 0.0),
        Some(Setting::Whole) => (whole_strength(scene, &subject, &coarse, strength), FAINT_GAIN),
        Some(Setting::Part(_)) => (strength, FAINT_GAIN),
    };
    let calmed = near.map(|own| {
        let paleness = ramp(PALE, 0.0, own);
        own * (paleness * paleness * faint_gain + 1.0) * DEEPEST * strength
    });
    let (base, kept) = match survey.kept_ground() {
        None => (calmed.clone(), Coarse::filled(scene.grids, 1.0)),
        Some(kept) => {
            let broad = coarse.blur_within(scene.grids.pitches_in(BROAD), &behind, RULED);
            let patches = near.minus(&broad).map(|patch| patch * DEEPEST * strength).times(kept);
            let stray =
                scene.coarse_subject.blur(STRAY).soft_step([0.0, 0.3]).times(&loose_edges(survey));
            (broad_light(scene, strength, &broad, &subject).plus(&patches), kept.max(&stray))
        }
    };
    let detail_gain = 2.0 * DEEPEST * strength * Lanes::max(1.2 - strength, 0.0);
    let level = simd::detect();
    let ground = scene.grids.mix_rows(&[&own, &near, &base, &kept], &|rows, out| {
        combine!(
            level,
            out,
            [rows[0], rows[1], rows[2], rows[3]],
            |_old, sharp, near, base, kept| {
                let fine = sharp - near;
                let stress = (fine * detail_gain).clamped(-MOST_DETAIL, MOST_DETAIL);
                (base + (fine * (DEEPEST * strength) + stress) * kept).clamped(0.0, 1.0)
            }
        );
    });
    let Some(mark) = scene.coarse_mark().filter(|_| survey.setting.is_some()) else {
        return Some(ground);
    };
    // All of it is ruled or none, since a hole in a ruling looks like a fault.
    let picture = calmed.blur_within(scene.grids.pitches_in(PALE_WALL), &behind, RULED);
    let pale = picture.map(|picture| f32::from(picture < SPARSEST * mark));
    let is_ruled = pale.mean_within(&behind, 1.0) < MOST_PALE;
    Some(
        ground.map(|own| {
            own * soft_step([SPARSEST, 1.2 * SPARSEST], own / mark) * f32::from(is_ruled)
        }),
    )
}

/// The quiet coverage of a soft ground at some strength, given the picture's own `broad` coverage and the subject's.
fn broad_light(scene: &GriddedScene, strength: f32, broad: &Coarse, subject: &Coarse) -> Coarse {
    let matte = &scene.coarse_subject;
    let gain = strength * if scene.settings.light_ink { SOFT_IN_LIGHT_INK } else { 1.0 };
    let own = broad.map(|broad| gain * SOFT[0].lerp(SOFT[1], soft_step(DECIDED, broad)));
    // A still life keeps its own light, and a white backdrop stays white.
    if scene.is_of_thing {
        return own.zip(broad, |own, broad| Lanes::min(own, FAINT_GAIN * broad));
    }
    let is_sitter = scene.has_face()
        && !scene.settings.light_ink
        && !scene.is_in_colour()
        && scene.coarse_mark().is_none();
    let set_off = set_off(matte, subject, &own, if is_sitter { SITTER } else { MIDDLE });
    // A coarse tool would break a graded ground into patches.
    if let Some(mark) = scene.coarse_mark() {
        let mean = set_off.mean_within(&matte.complement(), 0.0);
        let whole = Lanes::min(mark / GROUND.spacing.large, WHOLE_GROUND);
        return Coarse::filled(
            scene.grids,
            if mean > ALL_LINES * whole { Lanes::max(mean, whole) } else { mean },
        );
    }
    let Some(own) = scene.own_ground.as_ref().map(Fine::reduce) else {
        return set_off
            .zip(&nearness_to(matte), |base, near| base * AFAR.lerp(1.0, Lanes::max(near, base)));
    };
    // Past the picture it is even.
    let mean = set_off.mean_within(&own.without(matte), RULED);
    set_off.zip(&own, |base, own| mean.lerp(base, own))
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

/// The coverage that the picture itself has behind the subject, given the subject's.
fn own(scene: &GriddedScene, curve: CoverageCurve, subject: &Coarse) -> Fine {
    let mut ground = curve.apply(&scene.luminance);
    // Behind a cut-out there is no picture to give a tone.
    if let Some(opacity) = &scene.opacity {
        let ruled = ruled(scene, subject);
        ground = mix!(scene.grids, [&ruled, &ground, opacity], |ruled, own, opacity| (ruled
            * (1.0 / DEEPEST))
            .lerp(own, opacity));
    }
    if let Some(own) = &scene.own_ground {
        let weights = scene.subject.zip(own, |subject, own| (1.0 - subject) * ramp(0.9, 1.0, own));
        let mean = ground.mean_within(&weights, RULED / DEEPEST);
        ground = ground.zip(own, |ground, own| mean.lerp(ground, own));
    }
    ground
}

/// The coverage of a ruled ground, given the subject's.
fn ruled(scene: &GriddedScene, subject: &Coarse) -> Coarse {
    let beside = subject.blur_within(COUNTERCHANGE_REACH, &scene.coarse_subject, RULED);
    beside.zip(&scene.coarse_subject.blur(COUNTERCHANGE_REACH), |beside, near| {
        let difference = (RULED - beside).clamped(-MOST_DIFFERENCE, MOST_DIFFERENCE);
        RULED + COUNTERCHANGE * difference * soft_step([0.0, 0.4], near)
    })
}
