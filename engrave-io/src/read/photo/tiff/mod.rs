//! TIFF and BigTIFF. The `tiff` crate unpacks the samples, and what they stand for is worked out here.

mod samples;

use anyhow::{Context, Result, bail, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use tiff::tags::{CompressionMethod, PhotometricInterpretation as Photometric, Tag};
use tiff::{TiffError, TiffResult};

use super::profile::Space;
use super::{DAMAGED, check_size, cmyk, damaged, jpeg, unsupported};

/// Whether a file starts as a TIFF does, in either byte order, with 32-bit or 64-bit offsets.
pub(super) fn recognises(start: &[u8]) -> bool {
    matches!(start, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

/// The values of `ExtraSamples` for alpha that the colours are multiplied by, and for plain alpha.
const PREMULTIPLIED_ALPHA: u16 = 1;
const STRAIGHT_ALPHA: u16 = 2;
/// The values of `SampleFormat` for unsigned whole numbers and for floats.
const UNSIGNED: u16 = 1;
const FLOAT: u16 = 3;

/// What the tags say of the first picture in a file.
struct Tags {
    size: (u32, u32),
    photometric: Option<Photometric>,
    bands: usize,
    bits: u8,
    format: u16,
    /// What the first band after the colours is.
    extra: Option<u16>,
    /// Every red, then every green, then every blue.
    palette: Vec<u16>,
    /// Whether chroma is stored at a lower resolution, outside a JPEG.
    is_subsampled: bool,
    space: Space,
    orientation: Option<Orientation>,
}

impl Tags {
    fn read(bytes: &[u8]) -> TiffResult<Self> {
        let mut file = samples::open(bytes)?;
        // As in a browser, metadata that cannot be read is metadata that is not there.
        let space = file.get_tag_u8_vec(Tag::IccProfile).ok().and_then(|icc| Space::from_icc(&icc));
        let orientation =
            file.get_tag_unsigned(Tag::Orientation).ok().and_then(Orientation::from_exif);
        let size = file.dimensions()?;
        let mut list = |tag| file.find_tag_unsigned_vec::<u16>(tag).map(Option::unwrap_or_default);
        let palette = list(Tag::ColorMap)?;
        let subsampling = list(Tag::ChromaSubsampling)?;
        let mut first = |tag| list(tag).map(|values| values.first().copied());
        Ok(Self {
            size,
            photometric: first(Tag::PhotometricInterpretation)?.and_then(Photometric::from_u16),
            bands: first(Tag::SamplesPerPixel)?.map_or(1, usize::from),
            bits: first(Tag::BitsPerSample)?.map_or(1, |bits| bits as u8),
            format: first(Tag::SampleFormat)?.unwrap_or(UNSIGNED),
            extra: first(Tag::ExtraSamples)?,
            palette,
            is_subsampled: subsampling != [1, 1]
                && first(Tag::Compression)? != Some(CompressionMethod::ModernJPEG.to_u16()),
            space: space.unwrap_or_default(),
            orientation,
        })
    }

    /// The bands that hold colour. Fails for a kind of TIFF that is not read.
    fn colour_bands(&self) -> Result<usize> {
        let count = match self.photometric {
            Some(Photometric::WhiteIsZero | Photometric::BlackIsZero | Photometric::RGBPalette) => {
                1
            }
            Some(Photometric::YCbCr) if self.is_subsampled => {
                bail!(unsupported("TIFF", "its chroma is subsampled"))
            }
            Some(Photometric::RGB | Photometric::YCbCr) => 3,
            Some(Photometric::CMYK) => 4,
            other => {
                bail!(unsupported("TIFF", format!("its colours are {:?}", other.context(DAMAGED)?)))
            }
        };
        ensure!(
            self.bands >= count,
            unsupported("TIFF", format!("it has only {} bands", self.bands))
        );
        ensure!(
            self.bits.is_power_of_two(),
            unsupported("TIFF", format!("its samples have {} bits", self.bits))
        );
        Ok(count)
    }
}

fn fault(error: TiffError) -> anyhow::Error {
    match error {
        TiffError::UnsupportedError(what) => unsupported("TIFF", what),
        _ => damaged(error),
    }
}

pub(super) fn decode(mut bytes: Vec<u8>) -> Result<DynamicImage> {
    let tags = Tags::read(&bytes).map_err(fault)?;
    check_size(tags.size.0, tags.size.1)?;
    let colours = tags.colour_bands()?;
    let has_alpha = tags.bands > colours
        && matches!(tags.extra, None | Some(PREMULTIPLIED_ALPHA | STRAIGHT_ALPHA));
    let channels = colours + usize::from(has_alpha);
    samples::mark_as_bands(&mut bytes).map_err(fault)?;
    let mut values = read_values(&bytes, &tags, colours, channels).map_err(fault)?;
    drop(bytes);
    for pixel in values.chunks_exact_mut(channels) {
        let (colour, alpha) = pixel.split_at_mut(colours);
        if let (Some(PREMULTIPLIED_ALPHA), &mut [alpha @ 1..=u16::MAX]) = (tags.extra, alpha) {
            for value in colour.iter_mut() {
                *value = (u32::from(*value) * 65_535 / u32::from(alpha)).min(65_535) as u16;
            }
        }
        if tags.photometric == Some(Photometric::WhiteIsZero) {
            colour[0] = !colour[0];
        }
    }
    let mut image = tags.space.to_srgb(interpret(&tags, values, colours, channels)?)?;
    image.apply_orientation(tags.orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image)
}

/// The first `channels` bands of each pixel, from 0 to 65,535.
fn read_values(bytes: &[u8], tags: &Tags, colours: usize, channels: usize) -> TiffResult<Vec<u16>> {
    let mut file = samples::open(bytes)?;
    let full = match tags.format {
        UNSIGNED => 2_f64.powi(tags.bits.into()) - 1.0,
        FLOAT => 1.0,
        _ => 2_f64.powi(i32::from(tags.bits) - 1) - 1.0,
    };
    let (mut low, mut high) = (0.0, full);
    // A grey of floats or of signed numbers, such as a depth map, may be in any unit.
    if colours == 1 && tags.format != UNSIGNED {
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        samples::each(&mut file, tags.bands, tags.bits, |_, band, value| {
            if band == 0 && value.is_finite() {
                (least, most) = (least.min(value), most.max(value));
            }
        })?;
        if least < most && (tags.format != FLOAT || least < 0.0 || most > 1.0) {
            (low, high) = (least, most);
        }
    }
    let mut values = vec![0; tags.size.0 as usize * tags.size.1 as usize * channels];
    let colour_gain = 65_535.0 / (high - low);
    let alpha_gain = 65_535.0 / full;
    samples::each(&mut file, tags.bands, tags.bits, |pixel, band, value| {
        if band < channels {
            let scaled =
                if band < colours { (value - low) * colour_gain } else { value * alpha_gain };
            values[pixel * channels + band] = (scaled + 0.5) as u16;
        }
    })?;
    Ok(values)
}

/// The grey or the RGB that the values stand for, with their alpha.
fn interpret(
    tags: &Tags,
    values: Vec<u16>,
    colours: usize,
    channels: usize,
) -> Result<DynamicImage> {
    let (width, height) = tags.size;
    let pixels = values.chunks_exact(channels);
    let byte = |value: u16| value.to_be_bytes()[0];
    let rgb: Vec<u8> = match tags.photometric {
        Some(Photometric::RGBPalette) => {
            let count = tags.palette.len() / 3;
            ensure!(tags.bits <= 16 && count == 1 << tags.bits, DAMAGED);
            let index = |value: u16| usize::from(value >> (16 - tags.bits));
            pixels
                .flat_map(|pixel| {
                    [0, 1, 2].map(|channel| byte(tags.palette[channel * count + index(pixel[0])]))
                })
                .collect()
        }
        Some(Photometric::YCbCr) => pixels
            .flat_map(|pixel| jpeg::from_ycbcr([0, 1, 2].map(|band| byte(pixel[band]))))
            .collect(),
        Some(Photometric::CMYK) => {
            let inks: Vec<u8> =
                pixels.flat_map(|pixel| pixel[..4].iter().copied().map(byte)).collect();
            cmyk::to_rgb(&inks, tags.space.press())?
        }
        _ => {
            let image = match channels {
                1 => ImageBuffer::from_raw(width, height, values).map(DynamicImage::ImageLuma16),
                2 => ImageBuffer::from_raw(width, height, values).map(DynamicImage::ImageLumaA16),
                3 => ImageBuffer::from_raw(width, height, values).map(DynamicImage::ImageRgb16),
                _ => ImageBuffer::from_raw(width, height, values).map(DynamicImage::ImageRgba16),
            };
            return image.context(DAMAGED);
        }
    };
    let image =
        DynamicImage::ImageRgb8(ImageBuffer::from_raw(width, height, rgb).context(DAMAGED)?);
    if channels == colours {
        return Ok(image);
    }
    let mut image = image.into_rgba8();
    for (pixel, stored) in image.pixels_mut().zip(values.chunks_exact(channels)) {
        pixel[3] = byte(stored[colours]);
    }
    Ok(image.into())
}
