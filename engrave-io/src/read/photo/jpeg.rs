//! What `image` does not do for a JPEG: telling whether it is all there and undamaged, and keeping its inks.

use std::borrow::Cow;

use anyhow::{Result, anyhow, bail, ensure};
use engrave_core::parallel;
use image::ImageFormat;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};
use zune_jpeg::{JpegDecoder, ScanlineReadStatus};

use super::{DAMAGED, Image, common};
use crate::read::error::catch_panic;

const END_OF_IMAGE: u8 = 0xd9;

/// The most bytes of data that may be left over after the last block. Some cameras leave a few.
const MOST_SPARE_BYTES: usize = 8;

/// Reads a JPEG as leniently as a browser does, and finds out whether that has hidden any damage.
pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let check = || match end_marker(bytes) {
        Some(end) => check_blocks(&bytes[..=end]),
        None => check_blocks(&ended(bytes, &[])),
    };
    // The check takes most of the time that decoding does, so the two run side by side.
    let (decoded, is_damaged) = parallel::join(
        || catch_panic(|| common::decode(bytes, ImageFormat::Jpeg)),
        || catch_panic(check).is_err(),
    );
    Ok(Image { decoded: decoded?, is_damaged })
}

/// Checks that the data of a file, which stops at its end marker, holds each block of the picture and no more. A
/// decoder soon finds its feet after damage, but by then it has nearly always gained or lost some blocks.
fn check_blocks(bytes: &[u8]) -> Result<()> {
    let mut decoder = decoder(bytes);
    // Only the blocks are judged strictly: an odd header does not spoil a picture.
    decoder.decode_headers()?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    let mut rows = decoder.scanline_output();
    rows.start()?;
    let mut left = rows.output_height().unwrap_or(0);
    while left > 0 {
        let ScanlineReadStatus::RowsProcessed { rows: skipped } = rows.skip_scanlines(left)? else {
            bail!(DAMAGED);
        };
        left -= skipped;
    }
    drop(rows);
    let read = decoder.inner_reader().position().map_err(|_| anyhow!(DAMAGED))? as usize;
    let is_padding = |byte: u8| byte == 0x00 || byte == 0xff;
    let spare = bytes.iter().skip(read).filter(|&&byte| !is_padding(byte)).count();
    ensure!(spare <= MOST_SPARE_BYTES, DAMAGED);
    Ok(())
}

/// The file with its end marker, if every pixel is there. The decoder would fill a missing part
/// with grey, and say nothing.
pub(super) fn whole(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    if end_marker(bytes).is_some() {
        return Some(bytes.into());
    }
    // Every pixel is there if nothing that could follow would change the picture.
    let pixels = |filling: u8| decoder(&ended(bytes, &[filling; 64])).decode().ok();
    let mended = ended(bytes, &[]);
    (end_marker(&mended).is_some() && pixels(0x00)? == pixels(0xa5)?).then(|| mended.into())
}

/// A file that lacks its end marker, with some filling and then that marker.
fn ended(bytes: &[u8], filling: &[u8]) -> Vec<u8> {
    [bytes.strip_suffix(&[0xff]).unwrap_or(bytes), filling, &[0xff, END_OF_IMAGE]].concat()
}

/// The place of the last byte of the image, if the markers lead to one. A thumbnail's own end does not count,
/// because the segment that holds it is stepped over.
fn end_marker(bytes: &[u8]) -> Option<usize> {
    let mut rest = bytes;
    loop {
        rest = &rest[memchr::memchr(0xff, rest)? + 1..];
        match *rest {
            [END_OF_IMAGE, ..] => return Some(bytes.len() - rest.len()),
            // Stuffing, padding, restarts and the start of the image have no length.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                rest = rest.get(1 + usize::from(u16::from_be_bytes([high, low]))..)?;
            }
            _ => return None,
        }
    }
}

/// The picture's size has been checked already.
fn decoder(bytes: &[u8]) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false))
}

/// The cyan, magenta, yellow and black of each pixel, if it has four inks. `image` mixes them by a
/// rule of thumb, and so loses the separations that a press's profile describes.
pub(super) fn inks(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    let mut decoder = decoder(bytes);
    decoder.decode_headers()?;
    let Some(space @ (ColorSpace::CMYK | ColorSpace::YCCK)) = decoder.input_colorspace() else {
        return Ok(None);
    };
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(space));
    let mut inks = decoder.decode()?;
    // JPEG stores how little ink there is; or, as YCCK, the first three inks as if they were RGB.
    for pixel in inks.as_chunks_mut::<4>().0 {
        let [first, second, third, black] = *pixel;
        let [cyan, magenta, yellow] = match space {
            ColorSpace::YCCK => from_ycbcr([first, second, third]),
            _ => [!first, !second, !third],
        };
        *pixel = [cyan, magenta, yellow, !black];
    }
    Ok(Some(inks))
}

/// The RGB of JPEG's luma and two chromas.
pub(super) fn from_ycbcr(pixel: [u8; 3]) -> [u8; 3] {
    let [luma, blue, red] = pixel.map(f32::from);
    let blue = blue - 128.0;
    let red = red - 128.0;
    [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue]
        .map(|offset| (luma + offset).round() as u8)
}
