//! What `image` does not do for a JPEG: telling whether it is all there, and keeping its inks.

use std::borrow::Cow;

use anyhow::Result;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

const END_OF_IMAGE: u8 = 0xd9;

/// The file with its end marker, if every pixel is there. The decoder would fill a missing part
/// with grey, and say nothing.
pub(super) fn whole(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    if has_end(bytes) {
        return Some(bytes.into());
    }
    // Every pixel is there if nothing that could follow would change the picture.
    let ended = |filling: &[u8]| {
        [bytes.strip_suffix(&[0xff]).unwrap_or(bytes), filling, &[0xff, END_OF_IMAGE]].concat()
    };
    let pixels = |filling: u8| decoder(&ended(&[filling; 64])).decode().ok();
    let mended = ended(&[]);
    (has_end(&mended) && pixels(0x00)? == pixels(0xa5)?).then(|| mended.into())
}

/// Whether the markers lead to the end of the image. A thumbnail's own end does not count,
/// because the segment that holds it is stepped over.
fn has_end(mut bytes: &[u8]) -> bool {
    while let Some(marker) = memchr::memchr(0xff, bytes) {
        bytes = &bytes[marker + 1..];
        match *bytes {
            [END_OF_IMAGE, ..] => return true,
            // Stuffing, padding, restarts and the start of the image have no length.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => {
                bytes = bytes
                    .get(1 + usize::from(u16::from_be_bytes([high, low]))..)
                    .unwrap_or_default();
            }
            _ => break,
        }
    }
    false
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
    let (blue, red) = (blue - 128.0, red - 128.0);
    [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue]
        .map(|offset| (luma + offset).round() as u8)
}
