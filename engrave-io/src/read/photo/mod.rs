//! Picture files as upright, 8-bit sRGB pixels.

#[cfg(all(feature = "avif", not(target_family = "wasm")))]
mod av1;
mod cmyk;
mod common;
mod hdr;
#[cfg(feature = "heic")]
mod heif;
#[cfg(feature = "heic")]
mod hevc;
mod jpeg;
mod png;
mod profile;
#[cfg(feature = "tiff")]
mod tiff;

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use engrave_core::Pixels;
use image::{DynamicImage, ImageFormat};

use super::error::{ReadError, catch_panic};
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

/// How one format is told by a file's first bytes, and read.
struct Decoder {
    name: &'static str,
    recognises: fn(&[u8]) -> bool,
    decode: fn(Vec<u8>) -> Result<Image>,
}

/// The row for a format that the `image` crate decodes.
macro_rules! common {
    ($name:literal, $format:ident) => {
        Decoder {
            name: $name,
            recognises: |start| {
                image::guess_format(start).is_ok_and(|format| format == ImageFormat::$format)
            },
            decode: |bytes| common::decode(&bytes, ImageFormat::$format).map(Image::intact),
        }
    };
}

const JPEG: Decoder = Decoder { decode: |bytes| jpeg::decode(&bytes), ..common!("JPEG", Jpeg) };
const PNG: Decoder = common!("PNG", Png);
const WEBP: Decoder = common!("WebP", WebP);

/// The formats that nearly every photo on the web has.
const WEB_DECODERS: &[Decoder] = &[JPEG, PNG, WEBP];

const DECODERS: &[Decoder] = &[
    JPEG,
    PNG,
    WEBP,
    common!("GIF", Gif),
    #[cfg(feature = "tiff")]
    Decoder {
        name: "TIFF",
        recognises: tiff::recognises,
        decode: |bytes| tiff::decode(bytes).map(Image::intact),
    },
    common!("BMP", Bmp),
    #[cfg(feature = "heic")]
    Decoder {
        name: "HEIC",
        recognises: heif::is_heic,
        decode: |bytes| heif::decode(&bytes).map(Image::intact),
    },
    #[cfg(all(feature = "avif", not(target_family = "wasm")))]
    Decoder {
        name: "AVIF",
        recognises: heif::is_avif,
        decode: |bytes| heif::decode(&bytes).map(Image::intact),
    },
];

/// A decoded picture: upright, in sRGB, with 8 bits to a channel.
#[derive(Clone, Debug)]
pub struct Image {
    decoded: DynamicImage,
    is_damaged: bool,
}

impl Image {
    fn intact(decoded: DynamicImage) -> Self {
        Self { decoded, is_damaged: false }
    }

    /// Reads a file by its content, whatever its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        let length = file.metadata().map_or(0, |file| file.len());
        catch_panic(|| decode(DECODERS, file, length)).map_err(ReadError::new)
    }

    /// Reads a file's bytes. What is not a picture is refused after the first few, and one of over
    /// [`MOST_PIXELS`] before it is decoded.
    pub fn read(file: impl Read) -> Result<Self, ReadError> {
        catch_panic(|| decode(DECODERS, file, 0)).map_err(ReadError::new)
    }

    /// [Reads](Self::read) a JPEG, a PNG or a WebP, and gives `None` for any other file. A program that reads photos in no
    /// other way is smaller, since the decoders of TIFF, HEIC and AVIF are not linked.
    pub fn read_web_format(bytes: &[u8]) -> Option<Result<Self, ReadError>> {
        let is_known = WEB_DECODERS.iter().any(|decoder| (decoder.recognises)(bytes));
        is_known.then(|| catch_panic(|| decode(WEB_DECODERS, bytes, 0)).map_err(ReadError::new))
    }

    /// Whether the file is a JPEG whose data is broken in the middle. It has been read as a browser would read it, so
    /// a part of the picture may be shifted, discoloured or grey.
    ///
    /// A JPEG has no checksum. Damage that still decodes to the right number of blocks cannot be seen, and
    /// nor can spare blocks before a restart marker. In a progressive file, only codes that make no sense are seen.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// Its pixels, as the engines take them.
    pub fn pixels(&self) -> Pixels<'_> {
        Pixels::try_from(&self.decoded)
            .expect("the picture was checked and made 8-bit as it was decoded")
    }
}

/// `length` is how many bytes to make room for at once.
fn decode(decoders: &[Decoder], mut file: impl Read, length: u64) -> Result<Image> {
    let mut bytes = Vec::new();
    file.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    ensure!(!bytes.is_empty(), "the file is empty");
    let decoder =
        decoders.iter().find(|decoder| (decoder.recognises)(&bytes)).ok_or_else(|| {
            let names: Vec<_> = decoders.iter().map(|decoder| decoder.name).collect();
            let (others, last) = names.split_at(names.len() - 1);
            anyhow!("not a {} or {} picture", others.join(", "), last[0])
        })?;
    bytes.try_reserve(length.min(MOST_BYTES) as usize)?;
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    let image = (decoder.decode)(bytes)?;
    check_size(image.decoded.width(), image.decoded.height())?;
    Ok(image)
}

fn check_size(width: u32, height: u32) -> Result<()> {
    ensure!(
        u64::from(width) * u64::from(height) <= MOST_PIXELS,
        "the picture is {width} × {height} pixels, over the limit of 268 megapixels"
    );
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    Ok(())
}
