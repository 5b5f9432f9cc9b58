//! From a picture's own colours and depth to 8-bit sRGB.

use anyhow::Result;
use image::DynamicImage;
use moxcms::{
    CicpColorPrimaries, ColorProfile, DataColorSpace, Layout, ToneReprCurve, TransformExecutor,
    TransformOptions, curve_from_gamma,
};

use super::hdr;

/// Pixels converted at a time, so that no second copy of the picture is needed.
const BATCH: usize = 4096;

/// What a file says that its values mean.
#[derive(Debug, Default)]
pub(super) enum Space {
    /// It says nothing, or nothing that can be read.
    #[default]
    Srgb,
    Profile(Box<ColorProfile>),
    /// Light is the value raised to this power.
    Gamma(f32),
    /// The codes of ITU-T H.273, as HEIF and PNG state them.
    Coded {
        primaries: u8,
        transfer: u8,
    },
}

impl Space {
    /// The space of an ICC profile, unless that is damaged.
    pub(super) fn from_icc(icc: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(icc).ok()?;
        let coded = profile.cicp.map(|codes| Self::Coded {
            primaries: codes.color_primaries as u8,
            transfer: codes.transfer_characteristics as u8,
        });
        Some(coded.filter(Self::is_hdr).unwrap_or_else(|| Self::Profile(profile.into())))
    }

    pub(super) fn is_hdr(&self) -> bool {
        matches!(self, Self::Coded { transfer: hdr::PQ | hdr::HLG, .. })
    }

    /// The profile of a press, if that is what this is.
    pub(super) fn press(&self) -> Option<&ColorProfile> {
        match self {
            Self::Profile(profile) if profile.color_space == DataColorSpace::Cmyk => Some(profile),
            _ => None,
        }
    }

    /// The picture in sRGB, with 8 bits to a channel.
    pub(super) fn to_srgb(&self, image: DynamicImage) -> Result<DynamicImage> {
        /// H.273's code for linear light.
        const LINEAR: u8 = 8;
        match *self {
            Self::Srgb => convert(image, None),
            Self::Profile(ref profile) => convert(image, Some(profile)),
            Self::Gamma(gamma) if !image.color().has_color() => {
                convert(image, Some(&ColorProfile::new_gray_with_gamma(gamma)))
            }
            Self::Gamma(gamma) => {
                convert(image, Some(&with_curve(ColorProfile::new_srgb(), curve_from_gamma(gamma))))
            }
            Self::Coded { primaries, transfer } => {
                let gamut = match CicpColorPrimaries::try_from(primaries) {
                    Ok(CicpColorPrimaries::Smpte432) => Some(ColorProfile::new_display_p3()),
                    Ok(CicpColorPrimaries::Bt2020) => Some(ColorProfile::new_bt2020()),
                    _ => None,
                };
                // As in a browser, the curves of video count as that of sRGB.
                let profile = if self.is_hdr() || transfer == LINEAR {
                    Some(with_curve(
                        gamut.unwrap_or_else(ColorProfile::new_srgb),
                        curve_from_gamma(1.0),
                    ))
                } else {
                    gamut
                        .zip(ColorProfile::new_srgb().red_trc)
                        .map(|(gamut, curve)| with_curve(gamut, curve))
                };
                convert(
                    if self.is_hdr() { hdr::to_linear(image, transfer) } else { image },
                    profile.as_ref(),
                )
            }
        }
    }
}

/// A profile's primaries with another curve.
fn with_curve(mut profile: ColorProfile, curve: ToneReprCurve) -> ColorProfile {
    // The codes would override the curves.
    profile.cicp = None;
    [profile.red_trc, profile.green_trc, profile.blue_trc] = [(); 3].map(|()| Some(curve.clone()));
    profile
}

/// Applies `profile`, unless it does not suit the picture, and brings channels to 8 bits.
fn convert(mut image: DynamicImage, profile: Option<&ColorProfile>) -> Result<DynamicImage> {
    let grey = !image.color().has_color();
    let alpha = image.color().has_alpha();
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
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions::default();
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
