//! Decoded 8-bit pictures, read one channel at a time.

use fearless_simd::{i32x4, prelude::*, u8x16};

use crate::colour::LUMINANCE;
use crate::simd::{F32s, LANES, Level, dispatch};
use crate::{Rows, SizeError, View};

/// The bytes of one pixel. Alpha is straight, not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Grey.
    Grey,
    /// Grey, alpha.
    GreyAlpha,
    /// Red, green, blue.
    Rgb,
    /// Red, green, blue, alpha.
    Rgba,
}

impl Format {
    /// Bytes in a pixel.
    pub const fn bytes(self) -> usize {
        self as usize + 1
    }

    const fn has_alpha(self) -> bool {
        matches!(self, Self::GreyAlpha | Self::Rgba)
    }
}

/// What to read from [`Pixels`], from 0 to 1.
///
/// All but `Alpha` are multiplied by alpha, so the colour of a transparent pixel never counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// Rec. 709 luminance of the encoded values.
    Luminance,
    /// Red.
    Red,
    /// Green.
    Green,
    /// Blue.
    Blue,
    /// Opacity: 1 in a format without alpha.
    Alpha,
}

/// A borrowed sRGB picture of one byte a channel.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    bytes: View<'a, u8>,
    format: Format,
}

impl<'a> Pixels<'a> {
    /// Views tightly packed rows.
    pub fn new(
        bytes: &'a [u8],
        width: usize,
        height: usize,
        format: Format,
    ) -> Result<Self, SizeError> {
        Self::with_stride(bytes, width, height, width.saturating_mul(format.bytes()), format)
    }

    /// Views rows that start `stride` bytes apart.
    pub fn with_stride(
        bytes: &'a [u8],
        width: usize,
        height: usize,
        stride: usize,
        format: Format,
    ) -> Result<Self, SizeError> {
        let row = width.saturating_mul(format.bytes());
        Ok(Self { bytes: View::with_stride(bytes, row, height, stride)?, format })
    }

    /// The width and the height, in pixels.
    pub fn size(&self) -> [usize; 2] {
        [self.bytes.width() / self.format.bytes(), self.bytes.height()]
    }

    /// The red, green, blue and alpha of one pixel. Past the right or the bottom, the edge repeats.
    #[inline]
    pub fn rgba(&self, x: usize, y: usize) -> [u8; 4] {
        let row = self.bytes.row(y);
        let step = self.format.bytes();
        match row[x.saturating_mul(step).min(row.len() - step)..][..step] {
            [red, green, blue, alpha] => [red, green, blue, alpha],
            [red, green, blue] => [red, green, blue, u8::MAX],
            [grey, alpha] => [grey, grey, grey, alpha],
            ref grey => [grey[0], grey[0], grey[0], u8::MAX],
        }
    }

    /// Whether no pixel has an alpha under `least`.
    pub fn is_opaque(&self, least: u8) -> bool {
        let step = self.format.bytes();
        // Sixteen running minima, each of one byte of the pixel, make one vector instruction.
        let level = crate::simd::detect();
        let row_is_opaque = |row: &[u8]| {
            let (blocks, rest) = row.as_chunks::<16>();
            let lowest = dispatch!(level, simd => {
                let mut lowest = u8x16::splat(simd, u8::MAX);
                for block in blocks {
                    lowest = lowest.min(u8x16::load_array_ref(simd, block));
                }
                lowest.to_array()
            });
            let alphas_pass =
                |bytes: &[u8]| bytes.chunks_exact(step).all(|pixel| pixel[step - 1] >= least);
            alphas_pass(&lowest) && alphas_pass(rest)
        };
        !self.format.has_alpha()
            || (0..self.bytes.height()).all(|y| row_is_opaque(self.bytes.row(y)))
    }

    /// Whether no pixel's red, green and blue differ from one another by more than `tolerance`.
    pub fn is_grey(&self, tolerance: u8) -> bool {
        let is_grey = |pixel: &[u8]| match *pixel {
            [red, green, blue, ..] => {
                red.max(green).max(blue) - red.min(green).min(blue) <= tolerance
            }
            _ => true,
        };
        (0..self.bytes.height())
            .all(|y| self.bytes.row(y).chunks_exact(self.format.bytes()).all(is_grey))
    }

    /// One channel, as rows of `f32`.
    pub fn channel(self, channel: Channel) -> ChannelRows<'a> {
        ChannelRows { pixels: self, channel }
    }
}

/// One [`Channel`] of some [`Pixels`], converted as its rows are read.
#[derive(Clone, Copy, Debug)]
pub struct ChannelRows<'a> {
    pixels: Pixels<'a>,
    channel: Channel,
}

impl Rows for ChannelRows<'_> {
    fn size(&self) -> [usize; 2] {
        self.pixels.size()
    }

    fn read<'a>(&'a self, level: Level, x: usize, y: usize, out: &'a mut [f32]) -> &'a [f32] {
        let format = self.pixels.format;
        let row = self.pixels.bytes.row(y);
        let bytes = row.get(x.saturating_mul(format.bytes())..).unwrap_or_default();
        let len = out.len().min(bytes.len() / format.bytes());
        let (weights, base) = match self.channel {
            Channel::Luminance => (LUMINANCE, 0.0),
            Channel::Red => ([1.0, 0.0, 0.0], 0.0),
            Channel::Green => ([0.0, 1.0, 0.0], 0.0),
            Channel::Blue => ([0.0, 0.0, 1.0], 0.0),
            Channel::Alpha => ([0.0; 3], 255.0),
        };
        dispatch!(level, simd => convert(simd, format, weights, base, bytes, &mut out[..len]));
        &out[..len]
    }
}

/// Writes `(base + weights · colour) × alpha`, scaled to 0…1.
#[inline(always)]
fn convert<S: Simd>(
    simd: S,
    format: Format,
    weights: [f32; 3],
    base: f32,
    bytes: &[u8],
    out: &mut [f32],
) {
    // One shuffle spreads four pixels of any format into RGBA words.
    let spread = u8x16::load_array(
        simd,
        match format {
            Format::Grey => [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3],
            Format::GreyAlpha => [0, 0, 0, 1, 2, 2, 2, 3, 4, 4, 4, 5, 6, 6, 6, 7],
            Format::Rgb => [0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11],
            Format::Rgba => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        },
    );
    let opaque = if format.has_alpha() { 0 } else { 255 };
    let chunk_of = {
        #[inline(always)]
        |block: &[u8; 4 * LANES]| {
            let words: i32x4<S> =
                u8x16::from_slice(simd, &block[..16]).swizzle_dyn(spread).bitcast();
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            let words = words.combine(
                u8x16::from_slice(simd, &block[4 * format.bytes()..][..16])
                    .swizzle_dyn(spread)
                    .bitcast::<i32x4<S>>(),
            );
            let red: F32s<S> = (words & 255).to_float();
            let green: F32s<S> = ((words >> 8) & 255).to_float();
            let blue: F32s<S> = ((words >> 16) & 255).to_float();
            let alpha: F32s<S> = ((words >> 24) & 255 | opaque).to_float();
            let colour = red * weights[0] + green * weights[1] + blue * weights[2] + base;
            (colour * alpha / (255.0 * 255.0)).to_array()
        }
    };
    let stride = LANES * format.bytes();
    let mut done = 0;
    for chunk in out.as_chunks_mut::<LANES>().0 {
        let Some(block) = bytes[done * stride..].first_chunk() else { break };
        *chunk = chunk_of(block);
        done += 1;
    }
    for (chunk, rest) in
        out[done * LANES..].chunks_mut(LANES).zip(bytes[done * stride..].chunks(stride))
    {
        let mut block = [0; 4 * LANES];
        block[..rest.len()].copy_from_slice(rest);
        chunk.copy_from_slice(&chunk_of(&block)[..chunk.len()]);
    }
}
