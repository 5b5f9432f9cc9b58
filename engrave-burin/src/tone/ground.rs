//! The coverage behind the subject.

use engrave_core::easing::ramp;
use engrave_core::simd::{self, Lanes};
use engrave_core::{DomainTransform, combine};

use super::curve::CoverageCurve;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::scene::{GroundStyle, MatteTrust};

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

/// A soft ground that has more coverage than the subject's edge keeps at least this much more, if it can.
const CONTRAST: f32 = 0.27;
/// The subject's edge, where it is compared with the ground, is this many pitches wide.
const EDGE: f32 = 8.0;
/// The faintest tones of a soft ground get this much more than their share, so that a pale room is not lost. That sets
/// in under the coverage `PALE`.
const FAINT_GAIN: f32 = 1.6;
const PALE: f32 = 0.65;
/// In light ink a soft ground is dimmed to about this coverage, so that the face is the lightest thing, unless the
/// subject's edge has less than `DARK_SUBJECT`. Its strength stays within `LIGHT_INK_STRENGTH`.
const DIM: f32 = 0.27;
const DARK_SUBJECT: [f32; 2] = [0.45, 0.35];
const LIGHT_INK_STRENGTH: [f32; 2] = [0.33, 0.8];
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
pub(super) fn feathered_subject(scene: &GriddedScene) -> Option<Fine> {
    let is_found = matches!(scene.matte, Some(MatteTrust::Found | MatteTrust::Unsure));
    if !is_found || matches!(scene.ground, GroundStyle::Bare | GroundStyle::Ruled) {
        return None;
    }
    let [blue, red] = &scene.colour;
    let edges = DomainTransform::new(&[&scene.luminance.reduce(), blue, red], FEATHER_NOISE);
    let mut feathered = scene.coarse_subject.clone();
    edges.apply(feathered.cells(FEATHER), FEATHER_EDGE, &mut feathered);
    let spilt = feathered.minus(&scene.coarse_subject);
    let subject =
        scene.grids.mix([&spilt, &scene.subject], |[spilt, own]| (own + spilt).clamped(0.0, 1.0));
    Some(scene.extent.iter().fold(subject, |subject, extent| subject.zip(extent, Lanes::min)))
}

/// The ground's coverage in each cell, given the subject's; or `None`, if the ground is bare.
pub(super) fn coverage(scene: &GriddedScene, curve: CoverageCurve, subject: &Fine) -> Option<Fine> {
    let (strength, is_soft) = match scene.ground {
        GroundStyle::Bare => return None,
        GroundStyle::Ruled => {
            return Some(scene.grids.mix([&ruled(scene, &subject.reduce())], |[ruled]| ruled));
        }
        GroundStyle::Own(strength) => (strength, false),
        GroundStyle::Soft(strength) => (strength, true),
    };
    let subject = subject.reduce();
    let mut ground = curve.apply(&scene.luminance);
    // Behind a cut-out there is no picture to give a tone.
    if let Some(opacity) = &scene.opacity {
        let planes = [&*ruled(scene, &subject), &ground, opacity];
        ground =
            scene.grids.mix(planes, |[ruled, own, opacity]| (ruled / DEEPEST).lerp(own, opacity));
    }
    if let Some(own) = &scene.own_ground {
        let weights = scene.subject.zip(own, |subject, own| (1.0 - subject) * ramp(0.9, 1.0, own));
        let mean = ground.mean_within(&weights, RULED / DEEPEST);
        ground = ground.zip(own, |ground, own| mean.lerp(ground, own));
    }
    let coarse = ground.reduce();
    let strength =
        if is_soft { soft_strength(scene, &subject, &coarse, strength) } else { strength };
    let broad = coarse.blur_within(DETAIL, &scene.coarse_subject.map(|share| 1.01 - share), RULED);
    let faint_gain = if is_soft { FAINT_GAIN } else { 0.0 };
    let detail_gain = 2.0 * DEEPEST * strength * Lanes::max(1.2 - strength, 0.0);
    let level = simd::detect();
    let ground = scene.grids.mix_rows(&[&ground, &broad], &|rows, out| {
        combine!(level, out, [rows[0], rows[1]], |_old, sharp, broad| {
            let paleness = ramp(PALE, 0.0, sharp);
            let own = sharp * (paleness * paleness * faint_gain + 1.0) * (DEEPEST * strength);
            let gain = (ramp(PALE, 0.0, broad) * (0.5 * faint_gain) + 1.0) * detail_gain;
            (own + ((sharp - broad) * gain).clamped(-MOST_DETAIL, MOST_DETAIL)).clamped(0.0, 1.0)
        });
    });
    Some(match scene.coarse_mark().filter(|_| is_soft) {
        Some(mark) => ground.map(|own| own * soft_step(SPARSEST.map(|share| share * mark), own)),
        None => ground,
    })
}

/// The coverage of a ruled ground, given the subject's.
fn ruled(scene: &GriddedScene, subject: &Coarse) -> Coarse {
    let beside = subject.blur_within(COUNTERCHANGE_REACH, &scene.coarse_subject, RULED);
    beside.zip(&scene.coarse_subject.blur(COUNTERCHANGE_REACH), |beside, near| {
        let difference = (RULED - beside).clamped(-MOST_DIFFERENCE, MOST_DIFFERENCE);
        RULED + COUNTERCHANGE * difference * soft_step([0.0, 0.4], near)
    })
}

/// The strength at which a soft ground sets the subject off, given the coverage of both.
fn soft_strength(scene: &GriddedScene, subject: &Coarse, ground: &Coarse, least: f32) -> f32 {
    let rim = scene.coarse_subject.minus(&scene.coarse_subject.blur(EDGE));
    let inside = subject.mean_within(&rim.map(|rim| Lanes::max(rim, 0.0)), 0.0);
    let outside = ground.mean_within(&rim.map(|rim| Lanes::max(-rim, 0.0)), 0.0);
    let strength_for = |coverage: f32| coverage / (DEEPEST * outside + 1e-3);
    let stays_heavier = soft_step([0.0, 0.1], outside - inside) * strength_for(inside + CONTRAST);
    if !scene.settings.light_ink {
        return stays_heavier.clamped(least, 1.0);
    }
    let strength = Lanes::max(strength_for(DIM), stays_heavier * soft_step(DARK_SUBJECT, inside));
    strength.clamped(LIGHT_INK_STRENGTH[0], LIGHT_INK_STRENGTH[1])
}
