//! The ink behind the subject.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::{self, Lanes};
use engrave_core::{DomainTransform, Plane, combine};

use crate::grids::Grids;
use crate::scene::Scene;
use crate::tone::to_ink;

/// Detail finer than this many pitches keeps its contrast, so that what the matte has lost can still be seen.
const DETAIL: f32 = 3.5;
/// The most ink that is added or taken for that. More would put a halo round every edge.
const MOST_DETAIL: f32 = 0.11;

/// How far the tones to either side of a doubtful edge are evened out, in pitches.
const FEATHER: f32 = 14.0;

/// The ink of a ruled ground.
const RULED: f32 = 0.35;

/// How much heavier a ruled ground is beside a light subject, and lighter beside a dark one.
const COUNTERCHANGE: f32 = 0.3;

/// How far from the subject that reaches, in pitches.
const REACH: f32 = 16.0;

/// The most ink that a background of full strength has.
const DEEPEST: f32 = 0.84;

/// A soft background that has more ink than the subject's edge keeps at least this much more, if it can.
const CONTRAST: f32 = 0.27;
/// Its faintest tones get this much more than their share of ink, so that a pale room is not lost.
const FAINT: f32 = 1.6;
/// In light ink it is dimmed to about this, so that the face is the lightest thing, unless the subject is dark.
const DIM: f32 = 0.27;

/// A coarse tool gives a faint tone by cutting only some of its lines. Where that would be under the first of these
/// shares of them, a soft background is left bare and not strewn with dashes. It has all its tone from the second.
const SPARSEST: [f32; 2] = [0.3, 0.36];

/// The ink that the subject and the background aim at together in each fine cell, given the subject's; or `None`,
/// if the background is bare.
///
/// If the matte was found, and not given, the two are evened out wherever the photo has no edge between them.
pub(crate) fn behind(scene: &Scene, aim: &Plane) -> Option<Plane> {
    let Scene { grids, options, coarse_engraved: near, .. } = scene;
    let mut strength =
        Some(options.background).filter(|&strength| strength > 0.0 && scene.has_subject)?;
    let coarse = grids.reduce(aim);
    let ruled = || {
        let beside = grids.blur_within(&coarse, REACH, near, RULED);
        beside.zip(&grids.blur(near, REACH), |ink, near| {
            RULED + COUNTERCHANGE * (RULED - ink).clamped(-0.3, 0.3) * smoothstep(0.0, 0.4, near)
        })
    };
    let joined = |ground: &Plane, subject: &Plane| {
        grids.mix([ground, aim, subject], |[ground, aim, subject]| ground.lerp(aim, subject))
    };
    if options.is_ruled {
        return Some(joined(&ruled(), &scene.engraved));
    }

    let mut ink = to_ink(scene, scene.luminance.clone());
    // Behind a cut-out there is no photo to give a tone.
    if let Some(opaque) = &scene.opaque {
        ink = grids.mix([&ruled(), &ink, opaque], |[ruled, ink, opaque]| {
            (ruled / DEEPEST).lerp(ink, opaque)
        });
    }
    if let Some(own) = &scene.own_ground {
        ink = even_ground(&ink, &scene.engraved, own);
    }
    let (coarse_ink, is_soft) = (grids.reduce(&ink), options.is_soft);
    if is_soft {
        let [inside, outside] = beside_edge(grids, near, [&coarse, &coarse_ink]);
        let share_for = |ink: f32| ink / (DEEPEST * outside + 1e-3);
        let stays_heavier = smoothstep(0.0, 0.1, outside - inside) * share_for(inside + CONTRAST);
        strength = if scene.light_ink {
            Lanes::max(share_for(DIM), stays_heavier * smoothstep(0.45, 0.35, inside))
                .clamped(0.33, 0.8)
        } else {
            stays_heavier.clamped(strength, 1.0)
        };
    }
    let broad = grids.blur_within(&coarse_ink, DETAIL, &near.map(|share| 1.01 - share), RULED);
    let (faint, kept) = (
        if is_soft { FAINT } else { 0.0 },
        2.0 * DEEPEST * strength * Lanes::max(1.2 - strength, 0.0),
    );
    let level = simd::detect();
    let mut ink = grids.mix_rows(&[&ink, &broad], &|rows, out| {
        combine!(level, out, [rows[0], rows[1]], |_old, ink, broad| {
            let (pale, detail) =
                (ramp(0.65, 0.0, ink), ramp(0.65, 0.0, broad) * (0.5 * faint) + 1.0);
            let own = ink * (pale * pale * faint + 1.0) * (DEEPEST * strength);
            (own + ((ink - broad) * detail * kept).clamped(-MOST_DETAIL, MOST_DETAIL))
                .clamped(0.0, 1.0)
        });
    });
    if let Some(mark) = scene.coarse_mark.filter(|_| is_soft) {
        ink = ink.map(|ink| ink * smoothstep(SPARSEST[0] * mark, SPARSEST[1] * mark, ink));
    }
    if !scene.is_found {
        return Some(joined(&ink, &scene.engraved));
    }
    let mut feathered = near.clone();
    let [blue, red] = &scene.colour;
    DomainTransform::new(&[&grids.reduce(&scene.luminance), blue, red], 0.012).apply(
        grids.cells(near, FEATHER),
        0.07,
        &mut feathered,
    );
    let spilt = feathered.zip(near, |feathered, near| feathered - near);
    let subject =
        grids.mix([&spilt, &scene.engraved], |[spilt, own]| (own + spilt).clamped(0.0, 1.0));
    let subject = scene.unfaded.iter().fold(subject, |subject, most| subject.zip(most, Lanes::min));
    Some(joined(&ink, &subject))
}

/// The mean of the subject's ink just within its edge, and of the ground's just outside that.
fn beside_edge(grids: &Grids, subject: &Plane, [own, ground]: [&Plane; 2]) -> [f32; 2] {
    let rim = subject.zip(&grids.blur(subject, 8.0), |sharp, soft| sharp - soft);
    let mean = |ink: &Plane, side: f32| {
        let (mut sum, mut total) = (0.0, 1e-3);
        for (rim, ink) in rim.values().iter().zip(ink.values()) {
            let weight = Lanes::max(side * rim, 0.0);
            (sum, total) = (sum + weight * ink, total + weight);
        }
        sum / total
    };
    [mean(own, 1.0), mean(ground, -1.0)]
}

/// The ink of a ruled ground, and behind a cut-out, where there is no photo to give a tone: that of middle grey.
pub const PLAIN_GROUND: f32 = 0.4;

/// The ink of a background, evened out to its own mean as far as it is not the photo's `own`. The planes are of one size.
///
/// This is what stands behind a `subject` where a window passes the photo.
pub fn even_ground(ink: &Plane, subject: &Plane, own: &Plane) -> Plane {
    let weights = subject.zip(own, |subject, own| (1.0 - subject) * ramp(0.9, 1.0, own));
    let sum = |plane: &Plane| plane.values().iter().copied().map(f64::from).sum::<f64>() as f32;
    // A photo with no background at all gets the plain one.
    let mean = (sum(&ink.zip(&weights, |ink, weight| ink * weight)) + PLAIN_GROUND)
        / (sum(&weights) + 1.0);
    ink.zip(own, |ink, own| mean.lerp(ink, own))
}
