//! Conversions to and from the `image` crate's pictures.

use image::DynamicImage;

#[cfg(feature = "alloc")]
use crate::Plane;
use crate::{Format, Pixels, SizeError};

/// Borrows a `GrayImage`, a `GrayAlphaImage`, an `RgbImage` or an `RgbaImage`.
impl<'a, P, C> TryFrom<&'a image::ImageBuffer<P, C>> for Pixels<'a>
where
    P: image::Pixel<Subpixel = u8>,
    C: core::ops::Deref<Target = [u8]>,
{
    type Error = SizeError;

    fn try_from(image: &'a image::ImageBuffer<P, C>) -> Result<Self, SizeError> {
        let format = match P::CHANNEL_COUNT {
            1 => Format::Grey,
            2 => Format::GreyAlpha,
            3 => Format::Rgb,
            _ => Format::Rgba,
        };
        Self::new(image.as_raw(), image.width() as usize, image.height() as usize, format)
    }
}

/// Borrows a picture of one byte a channel. For a deeper one, borrow its `to_rgba8()`.
impl<'a> TryFrom<&'a DynamicImage> for Pixels<'a> {
    type Error = SizeError;

    fn try_from(image: &'a DynamicImage) -> Result<Self, SizeError> {
        match image {
            DynamicImage::ImageLuma8(image) => image.try_into(),
            DynamicImage::ImageLumaA8(image) => image.try_into(),
            DynamicImage::ImageRgb8(image) => image.try_into(),
            DynamicImage::ImageRgba8(image) => image.try_into(),
            _ => Err(SizeError::Depth),
        }
    }
}

/// The [luminance](crate::Channel::Luminance) of a picture of any depth.
#[cfg(feature = "alloc")]
impl TryFrom<&DynamicImage> for Plane {
    type Error = SizeError;

    fn try_from(image: &DynamicImage) -> Result<Self, SizeError> {
        if let Ok(pixels) = Pixels::try_from(image) {
            return Ok(Self::from_rows(&pixels.channel(crate::Channel::Luminance)));
        }
        let [red, green, blue] = crate::colour::LUMINANCE;
        let luminance = |&image::Rgba([r, g, b, alpha]): &image::Rgba<f32>| {
            (r * red + g * green + b * blue) * alpha
        };
        let values = image.to_rgba32f().pixels().map(luminance).collect();
        Self::from_values(values, image.width() as usize, image.height() as usize)
    }
}

#[cfg(feature = "alloc")]
impl Plane {
    /// The plane as a grey picture, in which 0 is black and 1 is white.
    pub fn to_image(&self) -> image::GrayImage {
        let [width, height] =
            [self.width(), self.height()].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        image::GrayImage::from_raw(width, height, self.to_bytes()).unwrap_or_default()
    }
}
