//! Picture files as upright, 8-bit sRGB pixels.

mod av1;
mod cmyk;
mod guard;
mod hdr;
mod heif;
mod hevc;
mod jpeg;
mod png;
mod profile;
mod tiff;

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use engrave_core::{Format, Pixels};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

pub(crate) use self::guard::guarded;
use self::profile::Space;
use crate::MOST_PIXELS;

/// The most bytes in a file, or for a decoder to allocate: the most pixels, as four floats each.
const MOST_BYTES: u64 = MOST_PIXELS * 17;
/// Enough of a file's start to tell its format by.
const SIGNATURE_BYTES: u64 = 64;

const DAMAGED: &str = "the picture is damaged or cut short";

fn damaged(cause: impl Display) -> anyhow::Error {
    anyhow!("{DAMAGED}: {cause}")
}

fn unsupported(format: &str, cause: impl Display) -> anyhow::Error {
    anyhow!(
        "this kind of {format} is unsupported ({cause}): convert it to PNG, as with `magick photo photo.png`"
    )
}

/// Which decoder a file is for.
enum Container {
    Heif,
    Tiff,
    /// One that `image` reads.
    Plain(ImageFormat),
}

/// A decoded picture.
#[derive(Debug)]
pub(crate) struct Decoded(DynamicImage);

impl Decoded {
    /// Reads a file by its content, whatever its name.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let read = || {
            let (mut file, mut bytes) = (source(path)?, Vec::new());
            file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
            let container = container(&bytes)?;
            bytes.try_reserve(
                path.metadata().map_or(0, |file| file.len().min(MOST_BYTES) as usize),
            )?;
            file.take(MOST_BYTES).read_to_end(&mut bytes)?;
            match container {
                Container::Heif => heif::decode(&bytes),
                Container::Tiff => tiff::decode(bytes),
                Container::Plain(format) => decode(&bytes, format),
            }
        };
        guarded(path, read).map(Self)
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

/// The container that a file's start names.
fn container(signature: &[u8]) -> Result<Container> {
    const HEIF_BRANDS: [&[u8]; 6] = [b"heic", b"heix", b"hevc", b"mif1", b"avif", b"avis"];
    ensure!(!signature.is_empty(), "the file is empty");
    let is_heif = signature.get(4..8) == Some(b"ftyp")
        && signature.chunks(4).any(|brand| HEIF_BRANDS.contains(&brand));
    match (signature, image::guess_format(signature)) {
        _ if is_heif => Ok(Container::Heif),
        ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], _) => Ok(Container::Tiff),
        (_, Ok(format)) if format.reading_enabled() => Ok(Container::Plain(format)),
        _ => bail!("not a JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF picture"),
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
    let fault = |error| match error {
        ImageError::Unsupported(what) => unsupported("picture", what),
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
