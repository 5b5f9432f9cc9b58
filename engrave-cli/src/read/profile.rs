//! From a picture's own colours and depth to 8-bit sRGB.

use anyhow::Result;
use image::DynamicImage;
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};

/// Pixels converted at a time, so that no second copy of the picture is needed.
const BATCH: usize = 4096;

/// Applies `profile`, unless it does not suit the picture, and brings channels to 8 bits.
pub(super) fn to_srgb(
    mut image: DynamicImage,
    profile: Option<&ColorProfile>,
) -> Result<DynamicImage> {
    let (grey, alpha) = (!image.color().has_color(), image.color().has_alpha());
    let layout = match (grey, alpha) {
        (true, false) => Layout::Gray,
        (true, true) => Layout::GrayAlpha,
        (false, false) => Layout::Rgb,
        (false, true) => Layout::Rgba,
    };
    let space = if grey { DataColorSpace::Gray } else { DataColorSpace::Rgb };
    if let Some(profile) = profile.filter(|profile| profile.color_space == space) {
        if let DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_) = image {
            image = if alpha { image.into_rgba16().into() } else { image.into_rgb16().into() };
        }
        let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
        let shallow = || profile.create_transform_8bit(layout, &srgb, layout, options).ok();
        let deep = || profile.create_transform_16bit(layout, &srgb, layout, options).ok();
        let channels = layout.channels();
        match &mut image {
            DynamicImage::ImageLuma8(pixels) => apply(shallow().as_deref(), pixels, channels)?,
            DynamicImage::ImageLumaA8(pixels) => apply(shallow().as_deref(), pixels, channels)?,
            DynamicImage::ImageRgb8(pixels) => apply(shallow().as_deref(), pixels, channels)?,
            DynamicImage::ImageRgba8(pixels) => apply(shallow().as_deref(), pixels, channels)?,
            DynamicImage::ImageLuma16(pixels) => apply(deep().as_deref(), pixels, channels)?,
            DynamicImage::ImageLumaA16(pixels) => apply(deep().as_deref(), pixels, channels)?,
            DynamicImage::ImageRgb16(pixels) => apply(deep().as_deref(), pixels, channels)?,
            DynamicImage::ImageRgba16(pixels) => apply(deep().as_deref(), pixels, channels)?,
            _ => {}
        }
    }
    Ok(match layout {
        Layout::Gray => image.into_luma8().into(),
        Layout::GrayAlpha => image.into_luma_alpha8().into(),
        Layout::Rgb => image.into_rgb8().into(),
        _ => image.into_rgba8().into(),
    })
}

fn apply<T: Copy + Default>(
    transform: Option<&(dyn TransformExecutor<T> + Send + Sync)>,
    values: &mut [T],
    channels: usize,
) -> Result<()> {
    let Some(transform) = transform else { return Ok(()) };
    let mut before = Vec::new();
    for batch in values.chunks_mut(BATCH * channels) {
        batch.clone_into(&mut before);
        transform.transform(&before, batch)?;
    }
    Ok(())
}
