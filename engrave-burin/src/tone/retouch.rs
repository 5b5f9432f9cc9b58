//! The tone of eyes, lips and teeth.

use alloc::vec::Vec;

use engrave_analysis::Eye;
use engrave_core::Histogram;
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use crate::grids::{Coarse, Fine, soft_step};
use crate::polygon_mask::PolygonMask;
use crate::survey::Survey;
use crate::survey::features::{Features, eye_width};

/// An eye that is open by less than this share of its width is taken to be shut.
const LEAST_OPENING: f32 = 0.13;
/// An eye whose lightness spreads less than this is too faint to be retouched.
const LEAST_CONTRAST: f32 = 0.12;
/// An eye's tones are stretched this share of the way toward running from `EYE_BLACK` to `EYE_WHITE`.
const STRETCH: f32 = 0.8;
const EYE_BLACK: f32 = 0.02;
const EYE_WHITE: f32 = 0.95;
/// The most that the white of an eye is lightened. An eye in shade stays in shade, or it would stare.
const WHITENING: f32 = 0.2;
/// The radii of the pupil, of the catchlight and of the inside of the iris's rim, as shares of the iris's.
const PUPIL: f32 = 0.4;
const CATCHLIGHT: f32 = 0.2;
const RIM: f32 = 0.8;
/// The share of its lightness that the iris loses, and the further share that its rim loses.
const IRIS_SHADE: f32 = 0.15;
const RIM_SHADE: f32 = 0.35;
/// The way from the pupil to a catchlight, if the picture has none: up and to the left.
const USUAL_GLINT: Point = Point::new(-0.3, -0.25);

/// The share of their lightness that the upper lip and the lower keep. Luminance alone loses their colour, and the upper
/// one faces away from the light.
const LIPS: [f32; 2] = [0.76, 0.8];
/// The light on the lower lip is stressed by this many times itself.
const LIP_SHINE: f32 = 0.25;
/// Teeth are lifted to this lightness, if they are at least as light as `SHOWN_TEETH`.
const TEETH: f32 = 0.98;
const SHOWN_TEETH: [f32; 2] = [0.45, 0.65];
/// How much the gaps between teeth are deepened, as a multiple of their own depth.
const GAPS: f32 = 0.35;

/// Gives each eye its whole range of tone and a catchlight, darkens lips, and whitens teeth. Returns a stroke for
/// each pupil, since rings of lines would leave its middle bare.
pub(super) fn features(survey: &Survey, lightness: &mut Fine) -> Vec<Vec<StrokePoint>> {
    let mean = lightness.reduce();
    let mut pupils = Vec::new();
    for face in &survey.features {
        pupils.extend(face.shown_eyes().filter_map(|eye| retouch_eye(eye, lightness)));
        if !face.lips.is_empty() {
            retouch_mouth(face, &mean, lightness);
        }
    }
    pupils
}

fn retouch_mouth(face: &Features, mean: &Coarse, lightness: &mut Fine) {
    let lips = PolygonMask::new(mean.grids(), &[&face.lips], 0.0);
    let mouth = PolygonMask::new(mean.grids(), &[&face.mouth], 0.0);
    let [_, teeth] = range(lightness, &mouth);
    let lift = (TEETH - teeth) * ramp(SHOWN_TEETH[0], SHOWN_TEETH[1], teeth);
    let lower = PolygonMask::new(
        mean.grids(),
        &[&[
            &face.lips[10..],
            &[face.lips[0], face.mouth[0]],
            &face.mouth[10..].iter().rev().copied().collect::<Vec<_>>(),
        ]
        .concat()],
        0.0,
    );
    let [dull, shiny] = range(lightness, &lower);
    lightness.update(lips.bounds, &mut |at, light| {
        let lower_lip = (light + LIP_SHINE * (light - dull.lerp(shiny, 0.55))) * LIPS[1];
        let lip = (light * LIPS[0]).lerp(lower_lip, lower.at(at));
        // Only the lightest of each tooth is lifted, which deepens the gaps between them.
        let lifted = light + lift * soft_step([0.45 * teeth, 0.9 * teeth], light);
        let whitened = lifted - GAPS * Lanes::max(mean.at(at) - light, 0.0);
        light.lerp(lip, lips.at(at)).lerp(whitened, mouth.at(at))
    });
}

/// Retouches one eye, and returns the stroke of its pupil if that was found.
fn retouch_eye(eye: &Eye, lightness: &mut Fine) -> Option<Vec<StrokePoint>> {
    let pitch = lightness.grids().pitch;
    let opening = PolygonMask::new(lightness.grids(), &[&eye.lids], 0.0);
    let [dark, white] = range(lightness, &opening);
    let is_shut = (eye.lids[4] - eye.lids[12]).length() < LEAST_OPENING * eye_width(eye);
    if is_shut || white - dark < LEAST_CONTRAST {
        return None;
    }
    // The catchlight is toward the lightest place near the pupil, if one stands out.
    let mut to_glint = USUAL_GLINT * eye.radius;
    let mut lightest = 0.5 * (dark + white);
    let mut middle = Histogram::default();
    lightness.visit(opening.bounds, &mut |at, index| {
        if (at - eye.iris).length() < 0.6 * eye.radius && opening.at(at) > 0.9 {
            let light = lightness.values()[index];
            middle.add(light);
            if light > lightest {
                lightest = light;
                to_glint = at - eye.iris;
            }
        }
    });
    // If the mesh has missed the iris, nothing is drawn where it has put one.
    let is_found = middle.percentile(0.15) < dark.lerp(white, 0.45) && eye.radius > 0.6 * pitch;
    let to_glint = (to_glint - Point::new(1e-3, 1e-3)).unit();
    let glint = eye.iris + to_glint * ((PUPIL + 0.4 * CATCHLIGHT) * eye.radius);
    let new_white = Lanes::min(white + WHITENING, EYE_WHITE);
    lightness.update(opening.bounds, &mut |at, light| {
        let disc = |centre: Point, share: f32| {
            let radius = share * eye.radius;
            ramp(radius + pitch / 6.0, radius - pitch / 6.0, (at - centre).length())
        };
        let mut drawn = light.lerp(EYE_BLACK.lerp(new_white, ramp(dark, white, light)), STRETCH);
        if is_found {
            let iris = disc(eye.iris, 1.0);
            drawn *= 1.0 - IRIS_SHADE * iris - RIM_SHADE * (iris - disc(eye.iris, RIM));
            drawn *= 1.0 - disc(eye.iris, PUPIL);
            drawn = drawn.lerp(Lanes::min(white + 2.0 * WHITENING, 1.0), disc(glint, CATCHLIGHT));
        }
        light.lerp(drawn, opening.at(at))
    });
    // It is a little smaller than the pupil, and shows only between the lids.
    is_found.then(|| dot(eye.iris, 0.85 * PUPIL * eye.radius, &|at| opening.at(at)))
}

/// One round stroke, whose width is multiplied by a function of each place.
pub(super) fn dot(centre: Point, radius: f32, shown: &dyn Fn(Point) -> f32) -> Vec<StrokePoint> {
    let point = |step: i8| {
        let down = f32::from(step) / 5.0;
        let at = centre + Point::new(0.0, radius * down);
        StrokePoint { at, width: 2.0 * radius * Lanes::sqrt(1.0 - down * down) * shown(at) }
    };
    (-5..=5).map(point).collect()
}

/// The darkest and the lightest of a plane within a mask, but for a few cells.
fn range(plane: &Fine, mask: &PolygonMask) -> [f32; 2] {
    let mut histogram = Histogram::default();
    plane.visit(mask.bounds, &mut |at, index| {
        histogram.extend((mask.at(at) > 0.6).then_some(plane.values()[index]));
    });
    [0.04, 0.93].map(|share| histogram.percentile(share))
}
