//! From lightness to the share of the paper that is inked.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Gamma, Plane};

use crate::grids::blend;
use crate::scene::Scene;

/// The blurs that part fine detail from the middle sizes, and those from broad light, in pitches.
const NEAR: f32 = 0.9;
const BROAD: f32 = 6.0;

/// What detail of each size is multiplied by.
#[derive(Clone, Copy)]
struct Gains {
    fine: f32,
    middle: f32,
}

const SKIN: Gains = Gains { fine: 1.6, middle: 1.55 };
const HAIR: Gains = Gains { fine: 1.7, middle: 1.6 };
const CLOTH: Gains = Gains { fine: 1.7, middle: 1.9 };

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
pub(crate) fn model(scene: &Scene, lightness: &Plane, engraved: &Plane, features: &Plane) -> Plane {
    let grids = &scene.grids;
    let lightness = &without_rim(scene, lightness);
    let near = grids.blur(lightness, NEAR);
    let broad = grids.blur_within(&grids.to_coarse(&near), BROAD, &grids.to_coarse(engraved), 0.5);
    let wide = grids.blur_within(&broad, 5.0 * BROAD, &grids.to_coarse(engraved), 0.5);
    let [broad, wide, skin, hair] =
        [&broad, &wide, &scene.skin, &scene.hair].map(|plane| grids.to_fine(plane));
    // With no sitter to expose for, light and shade are told apart over wider reaches too.
    let broad = if scene.faces.is_empty() {
        broad.zip(&wide, |broad, wide| {
            broad + (MASSES * (broad - wide)).within(-0.06, 0.1) * ramp(1.0, 0.7, broad)
        })
    } else {
        broad
    };
    let palest = if scene.subject.is_some() { PALEST } else { 1.0 };
    let mut modelled = lightness.clone();
    for (index, light) in modelled.values_mut().iter_mut().enumerate() {
        let [near, broad, skin, hair, feature] =
            [&near, &broad, &skin, &hair, features].map(|plane| plane.values()[index]);
        let (fine, middle, skin) = (*light - near, near - broad, skin.within(0.0, 1.0));
        let kept = smoothstep(BLEMISH[0], BLEMISH[1], fine.abs()).toward(1.0, feature);
        // What is added is limited, or every strong edge would have a halo.
        let boost = |gains: Gains, fine: f32| {
            fine + ((gains.fine - 1.0) * fine).within(-0.15, 0.1)
                + middle
                + ((gains.middle - 1.0) * middle).within(-0.1, 0.09)
        };
        let on_skin =
            Lanes::min(broad + boost(SKIN, fine * kept), PALEST_SKIN.toward(1.0, feature));
        let lifted =
            broad + DEEPEST * ramp(0.55, 0.0, broad) - (1.0 - palest) * ramp(0.7, 1.0, broad);
        let elsewhere =
            lifted + boost(CLOTH, fine).toward(boost(HAIR, fine), hair.within(0.0, 1.0));
        *light = elsewhere.toward(on_skin, skin);
    }
    modelled
}

/// Takes the tone at the subject's edge from just inside it, so that the background leaves no rim there.
fn without_rim(scene: &Scene, lightness: &Plane) -> Plane {
    let Some(subject) = scene.subject.as_ref().filter(|_| scene.is_sure) else {
        return lightness.clone();
    };
    let grids = &scene.grids;
    let core = grids.blur(subject, 0.7).map(|near| smoothstep(0.75, 0.97, near));
    let inner = grids.blur_within(
        &grids.to_coarse(lightness),
        1.0,
        &grids.to_coarse(&core).map(|core| core * core + 0.01),
        0.5,
    );
    // The edge of hair keeps something of its loose strands.
    let own = core.zip(&grids.to_fine(&scene.hair), |core, hair| {
        Lanes::max(core, 0.45 * hair).within(0.15, 1.0)
    });
    blend(&grids.to_fine(&inner), lightness, &own)
}

/// The ink for each lightness, at the options' brightness and contrast.
pub(crate) fn to_ink(scene: &Scene, mut lightness: Plane) -> Plane {
    let contrast = scene.options.contrast;
    Gamma::new(GAMMA / scene.options.brightness).apply(&mut lightness);
    let sense = if scene.light_ink { contrast } else { -contrast };
    let mut ink = lightness.map(|light| 0.5 + sense * (light - 0.5));
    Gamma::new(if scene.light_ink { LIGHT_INK_POWER } else { INK_POWER }).apply(&mut ink);
    if scene.light_ink { ink.map(|ink| ink * MOST_LIGHT_INK) } else { ink }
}
