//! Telling a picture's figure from its ground.

use engrave_core::Plane;
use engrave_core::simd::Lanes;

use crate::WordmarkError;
use crate::bitmap::{Bitmap, Rgba, contrast};

/// A pixel with this much alpha is opaque, whatever noise a browser has added.
const OPAQUE: u8 = 240;
/// Transparency on less than this share of a picture is a blemish, and not its ground.
const STRAY_TRANSPARENCY: f32 = 0.001;
/// A figure differs from its ground by at least this much, so that noise is never one.
const LEAST_CONTRAST: f32 = 0.08;
/// On an opaque ground, this much contrast is wholly figure, so that a pale colour counts.
const FULL_CONTRAST: f32 = 0.25;
/// The least alpha of a translucent part. A fainter one is a tint or a shadow.
const FAINTEST_PART: usize = 40;
/// A translucent part has this many times the pixels of the alphas near its own, which a soft
/// edge or a shadow never has.
const PLATEAU: u32 = 8;

/// How much of each pixel stands out from the ground, from 0 to 1.
pub(crate) fn silhouette(bitmap: &Bitmap) -> Result<Plane, WordmarkError> {
    let pixels = &bitmap.pixels;
    let translucent = pixels.iter().filter(|pixel| pixel[3] < OPAQUE).count();
    let (mut figure, full) = if translucent as f32 <= STRAY_TRANSPARENCY * pixels.len() as f32 {
        let ground = border_colour(bitmap);
        let opacity = |i: usize| f32::from(pixels[i][3]) / 255.0;
        (bitmap.plane(|i| contrast(&pixels[i][..3], &ground[..3]) * opacity(i)), FULL_CONTRAST)
    } else {
        (bitmap.plane(|i| f32::from(pixels[i][3]) / 255.0), faintest_part(pixels))
    };
    let most = figure.values().iter().fold(0.0, |most, &value| value.max(most));
    if most < LEAST_CONTRAST {
        return Err(WordmarkError::Blank);
    }
    let gain = 1.0 / most.min(full);
    for value in figure.values_mut() {
        *value = (*value * gain).clamped(0.0, 1.0);
    }
    Ok(figure)
}

/// The median of each channel along the picture's border.
fn border_colour(Bitmap { pixels, width, height }: &Bitmap) -> Rgba {
    let rows = (0..*width).flat_map(|x| [x, (height - 1) * width + x]);
    let columns = (0..*height).flat_map(|y| [y * width, (y + 1) * width - 1]);
    let border = rows.chain(columns);
    [0, 1, 2, 3].map(|channel| {
        let mut votes = [0; 256];
        border.clone().for_each(|i| votes[usize::from(pixels[i][channel])] += 1);
        let mut counted = 0;
        let is_past_half = |votes: &usize| {
            counted += votes;
            counted >= width + height
        };
        votes.iter().position(is_past_half).unwrap_or(255) as u8
    })
}

/// The opacity of the faintest flat part of the figure, from 0 to 1.
fn faintest_part(pixels: &[Rgba]) -> f32 {
    let mut counts = [0_u32; 256];
    pixels.iter().for_each(|pixel| counts[usize::from(pixel[3])] += 1);
    let least = counts[FAINTEST_PART..].iter().sum::<u32>() / 100;
    // Each count takes in its neighbours, for the noise that some browsers add.
    let near = |alpha: usize| counts[alpha - 1..=alpha + 1].iter().sum::<u32>();
    let is_flat =
        |&alpha: &usize| near(alpha) > least + PLATEAU * near(alpha - 6).max(near(alpha + 6));
    (FAINTEST_PART..usize::from(OPAQUE)).find(is_flat).map_or(1.0, |alpha| alpha as f32 / 255.0)
}
