//! CMYK pictures with a press profile. `image` mixes their inks by a rule of thumb, and so loses
//! the separations that the profile describes.

use std::io::Cursor;

use anyhow::Result;
use image::{DynamicImage, ImageFormat, RgbImage};
use moxcms::{ColorProfile, Layout, TransformOptions};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

/// The picture in sRGB, or `None` if it has no four inks or the profile cannot be used.
pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    [width, height]: [u32; 2],
    profile: &ColorProfile,
) -> Result<Option<DynamicImage>> {
    let srgb = ColorProfile::new_srgb();
    let transform = profile.create_transform_8bit(
        Layout::Rgba,
        &srgb,
        Layout::Rgb,
        TransformOptions::default(),
    );
    let inks = match format {
        ImageFormat::Jpeg => jpeg_inks(bytes)?,
        ImageFormat::Tiff => tiff_inks(bytes)?,
        _ => None,
    };
    let (Ok(transform), Some(inks)) = (transform, inks) else { return Ok(None) };
    let mut image = RgbImage::new(width, height);
    transform.transform(&inks, &mut image)?;
    Ok(Some(image.into()))
}

fn jpeg_inks(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
    decoder.decode_headers()?;
    let Some(space @ (ColorSpace::CMYK | ColorSpace::YCCK)) = decoder.input_colorspace() else {
        return Ok(None);
    };
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(space));
    let mut inks = decoder.decode()?;
    // JPEG stores how little ink there is; or, as YCCK, the first three inks as if they were RGB.
    for pixel in inks.as_chunks_mut::<4>().0 {
        let [luma, blue, red, _] = pixel.map(f32::from);
        *pixel = pixel.map(|value| !value);
        if space == ColorSpace::YCCK {
            let (blue, red) = (blue - 128.0, red - 128.0);
            let offsets = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
            pixel[..3].copy_from_slice(&offsets.map(|offset| (luma + offset).round() as u8));
        }
    }
    Ok(Some(inks))
}

fn tiff_inks(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    // The picture's size has been checked already.
    let mut decoder = Decoder::new(Cursor::new(bytes))?.with_limits(Limits::unlimited());
    if !matches!(decoder.colortype()?, tiff::ColorType::CMYK(_)) {
        return Ok(None);
    }
    Ok(match decoder.read_image()? {
        DecodingResult::U8(inks) => Some(inks),
        DecodingResult::U16(inks) => {
            Some(inks.into_iter().map(|ink| ink.to_be_bytes()[0]).collect())
        }
        _ => None,
    })
}
