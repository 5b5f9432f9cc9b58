//! Telling a picture's figure from its ground.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Filter, Pixels, Plane, Resample};

use crate::WordmarkError;

/// The most pixels that are worked on. A larger picture is scaled down.
const MOST_PIXELS: f32 = 8_000_000.0;
/// A picture with no alpha under this is opaque, whatever noise a browser has added.
const OPAQUE: u8 = 240;
/// A figure differs from its ground by at least this much, so that noise is never one.
const LEAST_CONTRAST: f32 = 0.08;
/// On an opaque ground, this difference of luminance is wholly figure, so that yellow counts.
const FULL_CONTRAST: f32 = 0.25;
/// The luminances over which a colour comes to count as white.
const WHITE: [f32; 2] = [0.7, 0.95];
/// White that makes up less than this share of a figure's rim is lettering on it, not part of it.
const WHITE_RIM: f32 = 0.05;

/// How much of each pixel is figure, from 0 to 1.
pub(crate) fn coverage(pixels: Pixels<'_>) -> Result<Plane, WordmarkError> {
    let [width, height] = pixels.size().map(|side| side as f32);
    let scale = (MOST_PIXELS / (width * height)).root().lesser(1.0);
    let read = |channel| {
        let mut plane = Plane::new((width * scale) as usize, (height * scale) as usize);
        Resample::new(Filter::Smooth).apply(&pixels.channel(channel), plane.view_mut());
        plane
    };
    let luminance = read(Channel::Luminance);
    let (mut figure, full) = if pixels.is_opaque(OPAQUE) {
        (against_border(luminance), FULL_CONTRAST)
    } else {
        (without_lettering(read(Channel::Alpha), &luminance), 1.0)
    };
    let most = figure.values().iter().fold(0.0, |most, &value| value.greater(most));
    if most < LEAST_CONTRAST {
        return Err(WordmarkError::Blank);
    }
    let gain = 1.0 / most.lesser(full);
    for value in figure.values_mut() {
        *value = (*value * gain).within(0.0, 1.0);
    }
    Ok(figure)
}

/// How far each pixel is from the commonest luminance on the picture's border.
fn against_border(mut luminance: Plane) -> Plane {
    let mut votes = [0_u32; 256];
    let mut vote = |value: f32| votes[usize::from((value * 255.0 + 0.5) as u8)] += 1;
    for x in 0..luminance.width() {
        vote(luminance.at(x, 0));
        vote(luminance.at(x, usize::MAX));
    }
    for y in 0..luminance.height() {
        vote(luminance.at(0, y));
        vote(luminance.at(usize::MAX, y));
    }
    let ground = (0..256).max_by_key(|&value| votes[value]).unwrap_or(255) as f32 / 255.0;
    for value in luminance.values_mut() {
        *value = (*value - ground).abs();
    }
    luminance
}

/// The opaque part of a picture, less any white that lies inside it, as a letter on a badge does.
fn without_lettering(mut alpha: Plane, luminance: &Plane) -> Plane {
    // Luminance comes multiplied by alpha.
    let whiteness = |luminance: f32, alpha: f32| ramp(WHITE[0], WHITE[1], luminance / alpha);
    let (mut rim, mut white_rim) = (0.0, 0.0);
    for (alphas, lights) in alpha.values().windows(2).zip(luminance.values().windows(2)) {
        if alphas[0] != alphas[1] {
            let step = (alphas[0] - alphas[1]).abs();
            rim += step;
            white_rim += step * whiteness(lights[0] + lights[1], alphas[0] + alphas[1]);
        }
    }
    if white_rim < WHITE_RIM * rim {
        for (alpha, &light) in alpha.values_mut().iter_mut().zip(luminance.values()) {
            *alpha *= 1.0 - whiteness(light, *alpha);
        }
    }
    alpha
}
