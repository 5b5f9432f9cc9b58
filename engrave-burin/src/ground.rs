//! The ink behind the subject.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{DomainTransform, Plane};
use engrave_hatch::Background;

use crate::grids::{Grids, blend, times};
use crate::scene::Scene;
use crate::tone::to_ink;

/// How far a background is blurred, in pitches.
const CALM: f32 = 0.3;
/// Detail finer than this many pitches keeps its contrast, so that what the matte has lost can still be seen.
const DETAIL: f32 = 3.5;
/// The most ink that is added or taken for that. More would put a halo round every edge.
const MOST_DETAIL: f32 = 0.11;

/// How far the tones to either side of a doubtful edge are evened out, in pitches.
const FEATHER: f32 = 14.0;

/// The ink of a ruled ground.
const RULED: f32 = 0.3;

/// How much heavier a ruled ground is beside a light subject, and lighter beside a dark one.
const COUNTERCHANGE: f32 = 0.3;

/// How far from the subject that reaches, in pitches.
const REACH: f32 = 16.0;

/// The most ink that a background of full strength has.
const DEEPEST: f32 = 0.84;

/// A soft background that is darker than the subject's edge stays at least this much darker, if it can.
const CONTRAST: f32 = 0.27;
/// Its faintest tones get this much more than their share of ink, so that a pale room is not lost.
const FAINT: f32 = 1.6;
/// In light ink it keeps this share, so that the face is the lightest thing.
const IN_LIGHT_INK: f32 = 0.58;

/// The ink that the background aims at in each fine cell, unless it is bare. `aim` is the subject's.
///
/// If the matte is not sure, both are evened out wherever the photo has no edge between them.
pub(crate) fn aim(scene: &Scene, aim: &mut Plane) -> Option<Plane> {
    let Scene { grids, options, .. } = scene;
    let mut strength = options.background.strength();
    let subject = scene.subject.as_ref().filter(|_| strength > 0.0)?;
    let (near, coarse) = (grids.to_coarse(subject), grids.to_coarse(aim));
    let beside = grids.blur_within(&coarse, REACH, &near, RULED);
    let ruled = beside.zip(&grids.blur(&near, REACH), |ink, near| {
        RULED + COUNTERCHANGE * (RULED - ink).within(-0.3, 0.3) * smoothstep(0.0, 0.4, near)
    });
    let ruled = grids.to_fine(&ruled);
    if options.background == Background::Ruled {
        return Some(ruled);
    }
    let mut behind = subject.map(|share| 1.0 - share);
    behind = scene.opaque.iter().fold(behind, |behind, opaque| {
        behind.zip(opaque, |behind, opaque| behind * smoothstep(0.0, 0.1, opaque))
    });
    let calm = if scene.is_sure {
        grids.blur_within(&scene.luminance, CALM, &behind.map(|share| share + 0.02), 0.5)
    } else {
        grids.blur(&scene.luminance, CALM)
    };
    let mut ink = to_ink(scene, calm).map(|ink| DEEPEST * ink);
    if options.background == Background::Soft {
        strength = if scene.light_ink {
            strength * IN_LIGHT_INK
        } else {
            strength_behind(grids, &near, &coarse, &grids.to_coarse(&ink)).within(strength, 1.0)
        };
        ink = ink.map(|ink| ink * (1.0 + FAINT * ramp(0.55, 0.0, ink) * ramp(0.55, 0.0, ink)));
    }
    // Behind a cut-out there is no photo to give a tone.
    if let Some(opaque) = &scene.opaque {
        ink = blend(&ruled, &ink, opaque);
    }
    let broad = grids.to_fine(&grids.blur_within(
        &grids.to_coarse(&ink),
        DETAIL,
        &grids.to_coarse(&behind).map(|share| share + 0.01),
        RULED,
    ));
    let kept = 2.0 * strength * Lanes::max(1.2 - strength, 0.0);
    ink = ink.zip(&broad, |ink, broad| {
        Lanes::max(ink * strength + (kept * (ink - broad)).within(-MOST_DETAIL, MOST_DETAIL), 0.0)
    });
    if !scene.is_sure {
        let mut feathered = near;
        DomainTransform::new(&[&grids.to_coarse(&scene.luminance)], 0.01).apply(
            grids.cells(&feathered, FEATHER),
            0.08,
            &mut feathered,
        );
        ink = blend(&ink, aim, &grids.to_fine(&feathered));
        *aim = ink.clone();
    }
    Some(ink)
}

/// The share of its ink that a ground needs, to stay darker than the subject's edge; or 0, if it is not darker.
fn strength_behind(grids: &Grids, subject: &Plane, own_ink: &Plane, ground_ink: &Plane) -> f32 {
    let rim = subject.zip(&grids.blur(subject, 8.0), |sharp, soft| sharp - soft);
    let mean = |ink: &Plane, side: f32| {
        let weights = rim.map(|rim| Lanes::max(side * rim, 0.0));
        times(ink, &weights).values().iter().sum::<f32>()
            / (weights.values().iter().sum::<f32>() + 1e-3)
    };
    let (inside, outside) = (mean(own_ink, 1.0), mean(ground_ink, -1.0));
    smoothstep(0.0, 0.1, outside - inside) * (inside + CONTRAST) / (outside + 1e-3)
}
