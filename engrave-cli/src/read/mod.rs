//! Picture files as upright, 8-bit sRGB pixels.

mod cmyk;
mod jpeg;
mod profile;

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use engrave_core::{Format, Pixels};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use moxcms::{ColorProfile, DataColorSpace};

use crate::MOST_PIXELS;

/// The most bytes in a file, or for a decoder to allocate: the most pixels, as four floats each.
const MOST_BYTES: u64 = MOST_PIXELS * 17;
/// Enough of a file's start to tell its format by.
const SIGNATURE_BYTES: u64 = 32;

/// A decoded picture.
#[derive(Debug)]
pub(crate) struct Decoded(DynamicImage);

impl Decoded {
    /// Reads a file by its content, whatever its name.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let read = || {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
            let format = format(&bytes)?;
            file.take(MOST_BYTES).read_to_end(&mut bytes)?;
            decode(&bytes, format)
        };
        read().map(Self).with_context(|| path.display().to_string())
    }

    pub(crate) fn pixels(&self) -> Result<Pixels<'_>> {
        let format = match self.0.color().channel_count() {
            1 => Format::Grey,
            2 => Format::GreyAlpha,
            3 => Format::Rgb,
            _ => Format::Rgba,
        };
        Ok(Pixels::new(
            self.0.as_bytes(),
            self.0.width() as usize,
            self.0.height() as usize,
            format,
        )?)
    }
}

fn format(signature: &[u8]) -> Result<ImageFormat> {
    ensure!(!signature.is_empty(), "the file is empty");
    match image::guess_format(signature) {
        Ok(format) if format.reading_enabled() => Ok(format),
        _ => bail!("not a JPEG, PNG, WebP, GIF, TIFF or BMP picture"),
    }
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    const DAMAGED: &str = "the picture is damaged or cut short";
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "the picture is {width} × {height} pixels, over the limit of 268 megapixels"
    );
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    ensure!(format != ImageFormat::Jpeg || jpeg::is_whole(bytes), DAMAGED);

    // As in a browser, metadata that cannot be read is metadata that is not there.
    let orientation = decoder.orientation().ok();
    let profile = decoder
        .icc_profile()
        .ok()
        .flatten()
        .and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let separated = match &profile {
        Some(profile) if profile.color_space == DataColorSpace::Cmyk => {
            cmyk::decode(bytes, format, [width, height], profile).context(DAMAGED)?
        }
        _ => None,
    };
    let mut image = match separated {
        Some(image) => image,
        None => profile::to_srgb(
            DynamicImage::from_decoder(decoder).context(DAMAGED)?,
            profile.as_ref(),
        )?,
    };
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    Ok(image)
}
