//! The tone of an animal's eyes and nose, which are each exposed for themselves.

use alloc::vec::Vec;

use engrave_analysis::Spot;
use engrave_core::Histogram;
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect, StrokePoint};

use super::retouch::dot;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, soft_step};
use crate::survey::Survey;
use crate::survey::muzzle::{bounds, mean_round};

/// The median lightness of a dark eye and of a dark nose.
const DARK_EYE: f32 = 0.14;
const DARK_NOSE: f32 = 0.2;
/// A feature is dark if its median luminance is under the first of these. Over the second it keeps the coat's exposure.
const PALE: [f32; 2] = [0.22, 0.5];
/// In light ink a nose is this much lighter, since the shade is bare paper.
const NOSE_IN_LIGHT_INK: f32 = 0.08;
/// The fur round a feature is lifted to this lightness in dark ink and in light, so that the feature shows on a black coat.
const SETTING: [f32; 2] = [0.22, 0.54];
/// That fur lies at this distance from the feature's middle, and the lift has ended by the second, in its radii.
const SETTING_REACH: [f32; 2] = [1.5, 3.2];
/// The most that differences of luminance are multiplied by. More would show the noise.
const MOST_GAIN: f32 = 6.0;
/// The most that the lights of an eye are multiplied by. More would make a brown eye look blind.
const IRIS_GAIN: f32 = 1.4;
/// The radius of a dark eye's pupil, as a share of the eye's; and the share of its lightness that it keeps.
const PUPIL: [f32; 2] = [0.42, 0.28];
const IN_PUPIL: f32 = 0.15;
/// What has more luminance than this is a pale iris or a glint, and no pupil.
const PALE_IRIS: [f32; 2] = [0.32, 0.46];
/// A pale feature is no more than this many times as light as it is in the picture.
const MOST_LIFT: f32 = 1.15;
/// Two eyes within this many radii are a pair. Each is brought this share of the way to the other's tone.
const FELLOW: f32 = 12.0;
const MATCHING: f32 = 0.4;
/// The lightness of a feature's highlights, unless they are lighter already.
const SHINE: f32 = 0.68;
/// The radius of a catchlight, as a share of the eye's, and at the least in pitches.
const CATCHLIGHT: f32 = 0.15;
const SMALLEST_CATCHLIGHT: f32 = 0.55;
/// In dark ink, an eye with a radius of under this many pitches is one bead, which has this share of that radius.
const ROOM_FOR_CATCHLIGHT: f32 = 1.5;
const BEAD: f32 = 0.7;
/// The way from the pupil to a catchlight that the picture lacks, in radii of the eye.
const USUAL_GLINT: Point = Point::new(-0.15, -0.15);
/// A glint stands out from what is round it by this much luminance.
const GLINT: f32 = 0.14;
/// The ball of an eye is darker than this, and no more than this share of a ring round a glint is lighter.
const BALL: [f32; 2] = [0.35, 0.55];
const LIGHT_ROUND_GLINT: f32 = 0.2;

/// Pink has this much more red than luminance, and its blue less its luminance is over this share of that. Ginger has less blue.
const PINK_RED: [f32; 2] = [0.07, 0.13];
const PINK_BLUE: [f32; 2] = [-0.45, -0.2];
/// A tongue's lightness is no more than the first of these, plus the second times its own.
const TONGUE: [f32; 2] = [0.15, 0.55];

/// Gives each eye black lids and a pupil, and an iris that shows.
pub(crate) fn eyes(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let eyes = &survey.animal_features.eyes;
    let own: Vec<f32> = eyes
        .iter()
        .map(|eye| middle_tone(&survey.scene, eye, DARK_EYE, share, lightness))
        .collect();
    for (eye, &middle) in eyes.iter().zip(&own) {
        // An eye in the shade would not match its fellow.
        let is_fellow = |(other, _): &(&Spot, &f32)| {
            other.centre != eye.centre && (other.centre - eye.centre).length() < FELLOW * eye.radius
        };
        let fellow = eyes.iter().zip(&own).find(is_fellow).map_or(middle, |(_, &fellow)| fellow);
        expose(&survey.scene, eye, middle.lerp(fellow, MATCHING), IRIS_GAIN, share, lightness);
        deepen_pupil(&survey.scene.luminance, eye, lightness);
    }
}

/// Gives each nose its nostrils and a shine.
pub(crate) fn noses(survey: &Survey, share: &Coarse, lightness: &mut Fine) {
    let dark = DARK_NOSE + if survey.scene.settings.light_ink { NOSE_IN_LIGHT_INK } else { 0.0 };
    for nose in &survey.animal_features.noses {
        expose(
            &survey.scene,
            nose,
            middle_tone(&survey.scene, nose, dark, share, lightness),
            MOST_GAIN,
            share,
            lightness,
        );
    }
}

/// Gives a tone to what is pink on an animal's head. A tongue is otherwise as light as white fur.
pub(super) fn tongues(survey: &Survey, lightness: &mut Fine) {
    let scene = &survey.scene;
    let Some(coat) =
        survey.coat.as_ref().filter(|_| !scene.is_in_colour() && scene.settings.levels.is_none())
    else {
        return;
    };
    let [blue, red] = &scene.colour;
    let pink = red
        .soft_step(PINK_RED)
        .times(&blue.zip(red, |blue, red| soft_step(PINK_BLUE, blue / (red.abs() + 1e-3))));
    let pink = pink.times(&coat.area);
    for animal in &scene.animals {
        lightness.update(animal.head, &mut |at, old| {
            old.lerp(Lanes::min(old, TONGUE[0] + TONGUE[1] * old), pink.at(at))
        });
    }
}

/// The histogram of a plane within a feature.
fn within(plane: &Fine, spot: &Spot, share: &Coarse) -> Histogram {
    let mut histogram = Histogram::default();
    plane.visit(bounds(spot), &mut |at, index| {
        histogram.extend(
            ((at - spot.centre).length() < 0.8 * spot.radius && share.at(at) > 0.5)
                .then_some(plane.values()[index]),
        );
    });
    histogram
}

/// The median lightness that suits a feature: `dark`, unless it is pale.
fn middle_tone(
    scene: &GriddedScene,
    spot: &Spot,
    dark: f32,
    share: &Coarse,
    lightness: &Fine,
) -> f32 {
    let median = within(&scene.luminance, spot, share).percentile(0.5);
    // The lift that a dark coat is given would make its eyes look blind.
    let modelled = Lanes::min(within(lightness, spot, share).percentile(0.5), MOST_LIFT * median);
    dark.lerp(Lanes::max(modelled, dark), ramp(PALE[0], PALE[1], median))
}

/// Spreads the picture's own luminance within a feature from black to a shine, with its median at `middle`. Its lights are
/// stressed by no more than `most_gain`.
fn expose(
    scene: &GriddedScene,
    spot: &Spot,
    middle: f32,
    most_gain: f32,
    share: &Coarse,
    lightness: &mut Fine,
) {
    if scene.settings.levels.is_some() {
        return;
    }
    let luminance = &scene.luminance;
    lift_setting(scene, spot, lightness);
    let own = within(luminance, spot, share);
    let [black, median, light] = [0.22, 0.5, 0.95].map(|share| own.percentile(share));
    let shine = Lanes::max(light, SHINE);
    let below = Lanes::min(middle / (median - black + 1e-3), MOST_GAIN);
    let above = Lanes::min((shine - middle) / (light - median + 1e-3), most_gain);
    lightness.update(bounds(spot), &mut |at, old| {
        let difference = luminance.at(at) - median;
        let new = middle + difference * if difference < 0.0 { below } else { above };
        let is_own = soft_step([1.5, 1.2], (at - spot.centre).length() / spot.radius);
        old.lerp(new.clamped(0.0, 1.0), share.at(at) * is_own)
    });
}

/// Takes the shade in the middle of an eye to black. Its lights stay, so a slit keeps its shape and a glint its place.
fn deepen_pupil(luminance: &Fine, eye: &Spot, lightness: &mut Fine) {
    lightness.update(bounds(eye), &mut |at, old| {
        let within = soft_step(PUPIL, (at - eye.centre).length() / eye.radius);
        old.lerp(old * IN_PUPIL, within * (1.0 - soft_step(PALE_IRIS, luminance.at(at))))
    });
}

/// Lightens the fur round a feature, as far as it is too dark to set that off.
fn lift_setting(scene: &GriddedScene, spot: &Spot, lightness: &mut Fine) {
    let around = mean_round(&|at| lightness.at(at), spot.centre, SETTING_REACH[0] * spot.radius);
    let lift = Lanes::max(SETTING[usize::from(scene.settings.light_ink)] - around, 0.0);
    let reach = Rect::new(spot.centre, spot.centre).inflate(SETTING_REACH[1] * spot.radius);
    lightness.update(reach, &mut |at, old| {
        let distance = (at - spot.centre).length() / spot.radius;
        let near = soft_step([0.6, 1.1], distance) * (1.0 - soft_step(SETTING_REACH, distance));
        old + lift * near * scene.figure().at(at) * (1.0 - old) / (1.0 - around + 1e-3)
    });
}

/// Gives each eye a catchlight. Returns a stroke for each spot that is too small for hatching: in light ink each catchlight, and in
/// dark ink each eye that has no room for one.
pub(super) fn finish_eyes(survey: &Survey, lightness: &mut Fine) -> Vec<Vec<StrokePoint>> {
    let scene = &survey.scene;
    let inked = |eye: &Spot| {
        if !scene.settings.light_ink && eye.radius < ROOM_FOR_CATCHLIGHT * scene.grids.pitch {
            return Some(Spot { radius: BEAD * eye.radius, ..*eye });
        }
        add_catchlight(&scene.luminance, eye, lightness).filter(|_| scene.settings.light_ink)
    };
    survey
        .animal_features
        .eyes
        .iter()
        .filter_map(inked)
        .map(|spot| dot(spot.centre, spot.radius, &|_| 1.0))
        .collect()
}

/// Clears the eye's own glint to white, or gives it one if it is open. Returns where that is.
fn add_catchlight(luminance: &Fine, eye: &Spot, lightness: &mut Fine) -> Option<Spot> {
    let pitch = lightness.grids().pitch;
    let radius = Lanes::max(CATCHLIGHT * eye.radius, SMALLEST_CATCHLIGHT * pitch);
    let light = |at: Point| lightness.at(at);
    // A glint lies on the ball of an open eye, which is dark nearly all round it.
    let is_on_ball = |at: Point| {
        let is_light = |at: Point| soft_step(BALL, light(at));
        mean_round(&is_light, at, 2.2 * radius) < LIGHT_ROUND_GLINT
    };
    let mut glint = None;
    let mut plainest = GLINT;
    lightness.visit(bounds(eye).inflate(-eye.radius), &mut |at, index| {
        if lightness.values()[index] > plainest && (at - eye.centre).length() < 0.5 * eye.radius {
            // Light comes from above, so a glint low in the eye must be plainer.
            let lowness = Lanes::max(at.y - eye.centre.y, 0.0) / eye.radius;
            let [middle, rim] =
                [0.4, 1.7].map(|size| mean_round(&|at| luminance.at(at), at, size * radius));
            let height = middle - rim - lowness;
            if height > plainest && is_on_ball(at) {
                (glint, plainest) = (Some(at), height);
            }
        }
    });
    let usual = eye.centre + USUAL_GLINT * eye.radius;
    let has_glint = |at: Point| f32::from(light(at) > BALL[1]);
    let is_blank = [0.15, 0.3, 0.45]
        .iter()
        .all(|size| mean_round(&has_glint, eye.centre, size * eye.radius) == 0.0);
    let centre = glint.or((is_blank && is_on_ball(usual)).then_some(usual))?;
    lightness.update(bounds(eye), &mut |at, old| {
        let distance = (at - centre).length();
        let setting = 1.0 - 0.6 * soft_step([2.4 * radius, 1.4 * radius], distance);
        (old * setting).lerp(1.1, ramp(radius + pitch / 6.0, radius - pitch / 6.0, distance))
    });
    Some(Spot { centre, radius })
}
