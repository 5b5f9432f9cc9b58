//! Picture files as upright, 8-bit sRGB pixels.

mod cmyk;
mod heic;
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
const SIGNATURE_BYTES: u64 = 64;

const DAMAGED: &str = "the picture is damaged or cut short";

/// A decoded picture.
#[derive(Debug)]
pub(crate) struct Decoded(DynamicImage);

impl Decoded {
    /// Reads a file by its content, whatever its name.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let read = || {
            let (mut file, mut bytes) = (source(path)?, Vec::new());
            file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
            let format = format(&bytes)?;
            bytes.try_reserve(
                path.metadata().map_or(0, |file| file.len().min(MOST_BYTES) as usize),
            )?;
            file.take(MOST_BYTES).read_to_end(&mut bytes)?;
            format.map_or_else(|| heic::decode(&bytes), |format| decode(&bytes, format))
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

/// A file, or standard input for `-`.
fn source(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if crate::is_stream(path) {
        Box::new(std::io::stdin())
    } else {
        Box::new(File::open(path)?)
    })
}

/// A text file of at most so many bytes, in UTF-8 or as its byte order mark says.
pub(crate) fn text(path: &Path, most: u64) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        source(path)?.take(most + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= most, "the file is over the limit of {} kB", most >> 10);
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    read().with_context(|| path.display().to_string())
}

/// The format that a file's start names: one of `image`'s, or none for HEIC.
fn format(signature: &[u8]) -> Result<Option<ImageFormat>> {
    ensure!(!signature.is_empty(), "the file is empty");
    let has_brand = |brands: &[&[u8]]| {
        signature.get(4..8) == Some(b"ftyp")
            && signature.chunks(4).any(|brand| brands.contains(&brand))
    };
    ensure!(
        !has_brand(&[b"avif", b"avis"]),
        "AVIF cannot be read: convert it first, as with `avifdec photo.avif photo.png`"
    );
    match image::guess_format(signature) {
        Ok(format) if format.reading_enabled() => Ok(Some(format)),
        _ if has_brand(&[b"heic", b"heix", b"hevc", b"mif1"]) => Ok(None),
        _ => bail!("not a JPEG, PNG, WebP, GIF, TIFF, BMP or HEIC picture"),
    }
}

fn check_size(width: u32, height: u32) -> Result<()> {
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "the picture is {width} × {height} pixels, over the limit of 268 megapixels"
    );
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    Ok(())
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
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
