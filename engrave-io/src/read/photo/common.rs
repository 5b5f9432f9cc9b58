//! The formats that the `image` crate decodes, with their orientation and their colour space.

use std::borrow::Cow;
use std::io::Cursor;

use anyhow::{Context, Result, anyhow};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

use super::profile::Space;
use super::{DAMAGED, MOST_BYTES, check_size, cmyk, damaged, jpeg, png, unsupported};

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let fault = |error| match error {
        ImageError::Unsupported(what) => unsupported("picture", what),
        ImageError::Limits(_) => anyhow!("the picture is too large to hold in memory"),
        _ => damaged(error),
    };
    let mut decoder = reader.into_decoder().map_err(fault)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg
        && let Cow::Owned(mended) = jpeg::whole(bytes).context(DAMAGED)?
    {
        return decode(&mended, format);
    }

    // As in a browser, metadata that cannot be read is metadata that is not there.
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    // Some programs start the chunk of a WebP or a PNG as they would the segment of a JPEG.
    let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif));
    let profiled = decoder.icc_profile().ok().flatten().and_then(|icc| Space::from_icc(&icc));
    let space = if format == ImageFormat::Png { png::space(bytes, profiled) } else { profiled }
        .unwrap_or_default();
    let is_separated = format == ImageFormat::Jpeg && space.press().is_some();
    let inks = if is_separated { jpeg::inks(bytes).context(DAMAGED)? } else { None };
    let mut image = match inks {
        Some(inks) => RgbImage::from_raw(width, height, cmyk::to_rgb(&inks, space.press())?)
            .context(DAMAGED)?
            .into(),
        None => space.to_srgb(DynamicImage::from_decoder(decoder).map_err(fault)?)?,
    };
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}
