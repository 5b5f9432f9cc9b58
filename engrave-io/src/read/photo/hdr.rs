//! High dynamic range, as it would be graded for an ordinary screen. The curves are those of
//! ITU-R BT.2100, and diffuse white is where BT.2408 puts it.

use image::DynamicImage;

/// The code of each transfer function in ITU-T H.273.
pub(super) const PQ: u8 = 16;
pub(super) const HLG: u8 = 18;

/// The light of white paper, and the peak of the display that HLG is shown on, in cd/m².
const DIFFUSE_WHITE: f32 = 203.0;
const HLG_PEAK: f32 = 1000.0;
/// What that display raises a scene's luminance to, less 1.
const HLG_SYSTEM_GAMMA: f32 = 0.2;
/// The weights of red, green and blue in BT.2020's luminance.
const LUMINANCE: [f32; 3] = [0.2627, 0.678, 0.0593];
/// Light up to this share of diffuse white is kept as it is. Highlights are eased in above it.
const KNEE: f32 = 0.6;

/// The picture in linear light, in its own primaries, with its brightest highlight at most white.
pub(super) fn to_linear(image: DynamicImage, transfer: u8) -> DynamicImage {
    let curve = if transfer == PQ { pq_light } else { hlg_scene_light };
    let table: Vec<f32> = (0..=u16::MAX).map(|code| curve(f32::from(code) / 65_535.0)).collect();
    let light = |pixel: &[u16]| {
        let rgb = [0, 1, 2].map(|channel| table[usize::from(pixel[channel])]);
        let luminance: f32 = rgb.iter().zip(LUMINANCE).map(|(value, weight)| value * weight).sum();
        let gain = if transfer == PQ { 1.0 } else { HLG_PEAK * luminance.powf(HLG_SYSTEM_GAMMA) }
            / DIFFUSE_WHITE;
        (rgb.map(|value| value * gain), luminance * gain)
    };
    let grade = |values: &mut [u16], channels: usize| {
        let peak = values.chunks_exact(channels).map(|pixel| light(pixel).1).fold(1.0, f32::max);
        for pixel in values.chunks_exact_mut(channels) {
            let (rgb, luminance) = light(pixel);
            let gain = if luminance > KNEE { shoulder(luminance, peak) / luminance } else { 1.0 };
            pixel[..3].copy_from_slice(&rgb.map(|value| (value * gain * 65_535.0 + 0.5) as u16));
        }
    };
    if image.color().has_alpha() {
        let mut image = image.into_rgba16();
        grade(&mut image, 4);
        image.into()
    } else {
        let mut image = image.into_rgb16();
        grade(&mut image, 3);
        image.into()
    }
}

/// Reinhard's extended curve from the knee on. It takes `peak` to 1, and changes nothing if that is 1.
fn shoulder(luminance: f32, peak: f32) -> f32 {
    let [over, most] = [luminance, peak].map(|light| (light - KNEE) / (1.0 - KNEE));
    KNEE + (1.0 - KNEE) * over * (1.0 + over / (most * most)) / (1.0 + over)
}

/// In cd/m².
fn pq_light(signal: f32) -> f32 {
    let root = signal.powf(32.0 / 2523.0);
    let ratio = (root - 107.0 / 128.0).max(0.0) / (2413.0 / 128.0 - 2392.0 / 128.0 * root);
    10_000.0 * ratio.powf(8192.0 / 1305.0)
}

/// From 0 to 1.
fn hlg_scene_light(signal: f32) -> f32 {
    if signal <= 0.5 {
        signal * signal / 3.0
    } else {
        (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0
    }
}
