//! From lightness to the share of the paper that is inked.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::{self, Lanes};
use engrave_core::{Gamma, Plane, combine};

use crate::grids::times;
use crate::scene::Scene;

/// The blur that parts detail of the middle sizes from broad light, in pitches. Fine detail is under one pitch.
const BROAD: f32 = 6.0;

/// What fine detail is multiplied by.
const FINE_GAIN: f32 = 1.68;
/// The same for the middle sizes: on skin, in hair, and elsewhere.
const MIDDLE_GAINS: [f32; 3] = [1.55, 1.6, 1.9];
/// On skin, fine detail under the first of these is pores and small creases, and is smoothed away. Over the
/// second it is a feature, and is kept.
const BLEMISH: [f32; 2] = [0.004, 0.045];

/// Away from skin, broad shade is lifted to no less than this lightness, so that what is in it shows, and a
/// black coat cannot outweigh the face.
const DEEPEST: f32 = 0.11;

/// Within a known subject, broad light is held down to this, so that a white shirt keeps its form.
const PALEST: f32 = 0.9;

/// The share by which masses of light and shade are pushed apart, in a photo with no face.
const MASSES: f32 = 0.5;
/// The lightest of the skin, which still has a few dots.
const PALEST_SKIN: f32 = 0.955;

/// The gamma at `brightness` 1.
const GAMMA: f32 = 0.88;

/// Keeps middle tones lighter than linear, and lets shadows close in.
const INK_POWER: f32 = 1.12;

/// The same for light ink, whose lines glow and so must be thinner to give the same tone.
const LIGHT_INK_POWER: f32 = 1.55;

/// The most light ink that there is.
const MOST_LIGHT_INK: f32 = 0.86;

/// Adds contrast at the sizes that each material has, and smooths the skin.
pub(crate) fn model(scene: &Scene, lightness: Plane, features: &Plane) -> Plane {
    let (grids, engraved) = (&scene.grids, &scene.coarse_engraved);
    let lightness = without_rim(scene, lightness);
    let near = grids.soften(&lightness);
    let mut broad = grids.blur_within(&near, BROAD, engraved, 0.5);
    // With no matte to part them, a face would look pale against a dark background.
    if !scene.has_subject && !scene.faces.is_empty() {
        let on_skin = grids.blur_within(&near, BROAD, &scene.skin, 0.5);
        let change = times(&on_skin.zip(&broad, |on_skin, broad| on_skin - broad), &scene.skin);
        broad = broad.zip(&change, |broad, change| broad + change);
    }
    let middle = near.zip(&broad, |near, broad| near - broad);
    // With no sitter to expose for, light and shade are told apart over wider reaches too.
    if scene.faces.is_empty() && !scene.is_in_colour {
        let wide = grids.blur_within(&broad, 5.0 * BROAD, engraved, 0.5);
        broad = broad.zip(&wide, |broad, wide| {
            broad + (MASSES * (broad - wide)).clamped(-0.06, 0.1) * ramp(1.0, 0.7, broad)
        });
    }
    let palest = if scene.has_subject { PALEST } else { 1.0 };
    let lifted = f32::from(!scene.keeps_lightness());
    // Skin is exposed with its face, and what covers a face keeps its own tone.
    let kept = scene.skin.zip(&scene.covered, |skin, covered| Lanes::min(skin + covered, 1.0));
    let lift = broad.zip(&kept, |broad, kept| {
        (lifted - kept * lifted)
            * (DEEPEST * ramp(0.55, 0.0, broad) - (1.0 - palest) * ramp(0.7, 1.0, broad))
    });
    // What is added is limited, or every strong edge would have a halo.
    let gains = scene.skin.zip(&scene.hair, |skin, hair| {
        MIDDLE_GAINS[2].lerp(MIDDLE_GAINS[1], hair).lerp(MIDDLE_GAINS[0], skin)
    });
    let added = middle.zip(&gains, |middle, gain| ((gain - 1.0) * middle).clamped(-0.1, 0.09));
    let added =
        added.zip(&near, |added, near| Lanes::min(added, 0.3 * Lanes::max(1.0 - near, 0.0)));
    // With no known subject, what is all but the paper's own tone is bare paper, noise and all.
    let to_paper = |lift: f32, near: f32| {
        if scene.light_ink {
            lift.lerp(-0.04, ramp(0.07, 0.015, near))
        } else {
            lift + 0.06 * ramp(0.93, 0.985, near)
        }
    };
    let lift = if scene.has_subject { lift } else { lift.zip(&near, to_paper) };
    let base = [middle, added, lift].iter().fold(broad, |sum, part| sum.zip(part, |a, b| a + b));
    let level = simd::detect();
    grids.mix_rows(&[&lightness, &near, &base, &scene.skin, features], &|rows, out| {
        combine!(
            level,
            out,
            [rows[0], rows[1], rows[2], rows[3], rows[4]],
            |_old, light, near, base, skin, feature| {
                let (fine, bare) = (light - near, skin - skin * feature);
                let fine = fine - fine * bare * smoothstep(BLEMISH[1], BLEMISH[0], fine.abs());
                Lanes::min(
                    base + fine + (fine * (FINE_GAIN - 1.0)).clamped(-0.15, 0.1),
                    bare * (PALEST_SKIN - 1.2) + 1.2,
                )
            }
        );
    })
}

/// Takes the tone at the subject's edge from just inside it, so that the background leaves no rim there.
fn without_rim(scene: &Scene, lightness: Plane) -> Plane {
    if !(scene.has_subject && scene.is_sure) {
        return lightness;
    }
    let grids = &scene.grids;
    let core = grids.blur(&scene.coarse_engraved, 0.6).map(|near| smoothstep(0.7, 0.97, near));
    let inner = grids.blur_within(
        &grids.reduce(&lightness),
        1.0,
        &core.map(|core| core * core + 0.01),
        0.5,
    );
    // The edge of hair keeps something of its loose strands.
    let own = core.zip(&scene.hair, |core, hair| Lanes::max(core, 0.45 * hair).clamped(0.15, 1.0));
    grids.mix([&lightness, &inner, &own], |[light, inner, own]| inner.lerp(light, own))
}

/// The ink for each lightness, at the options' brightness and contrast.
pub(crate) fn to_ink(scene: &Scene, mut lightness: Plane) -> Plane {
    let contrast = scene.options.contrast;
    let (gamma, power, most) = match (scene.is_in_colour, scene.light_ink) {
        (true, _) => (1.0, 1.0, 1.0),
        (false, true) => (GAMMA, LIGHT_INK_POWER, MOST_LIGHT_INK),
        (false, false) => (GAMMA, INK_POWER, 1.0),
    };
    Gamma::new(gamma / scene.options.brightness).apply(&mut lightness);
    let sense = if scene.light_ink { contrast } else { -contrast };
    let level = simd::detect();
    combine!(level, lightness.values_mut(), [], |light| (light - 0.5) * sense + 0.5);
    Gamma::new(power).apply(&mut lightness);
    combine!(level, lightness.values_mut(), [], |ink| ink * most);
    lightness
}
