//! A TIFF's samples as they are stored, whatever they stand for.

use std::io::Cursor;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ByteOrder, PhotometricInterpretation, Tag};
use tiff::{TiffFormatError, TiffResult};

pub(super) type File<'a> = Decoder<Cursor<&'a [u8]>>;

/// The picture's size is checked before any of it is read.
pub(super) fn open(bytes: &[u8]) -> TiffResult<File<'_>> {
    let mut limits = Limits::unlimited();
    limits.decoding_buffer_size = usize::try_from(super::super::MOST_BYTES).unwrap_or(usize::MAX);
    limits.ifd_value_size = bytes.len();
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

/// Marks the file as one of plain grey bands. The `tiff` crate hands those over untouched, where it
/// would refuse a palette, or white-is-zero with alpha.
pub(super) fn mark_as_bands(bytes: &mut [u8]) -> TiffResult<()> {
    let mut file = open(bytes)?;
    let directory = file.ifd_pointer().map_or(0, |pointer| pointer.0 as usize);
    let order = file.byte_order();
    let word = |value: u16| {
        if order == ByteOrder::BigEndian { value.to_be_bytes() } else { value.to_le_bytes() }
    };
    // The bytes of the count of entries and of each entry, and where in that its value starts.
    let (count, entry, value) = if bytes[2..4] == word(43) { (8, 20, 12) } else { (2, 12, 8) };
    let tag = Tag::PhotometricInterpretation;
    let entries = bytes.get_mut(directory + count..).unwrap_or_default();
    let entry = entries.chunks_exact_mut(entry).find(|entry| entry[..2] == word(tag.to_u16()));
    let entry = entry.ok_or(TiffFormatError::RequiredTagNotFound(tag))?;
    const SHORT: u16 = 3;
    entry[2..4].copy_from_slice(&word(SHORT));
    entry[value..value + 2].copy_from_slice(&word(PhotometricInterpretation::BlackIsZero.to_u16()));
    Ok(())
}

/// Hands `take` the pixel, the band and the value of every sample of a file that is marked as bands.
///
/// It reads a strip or a tile at a time, since the crate's own loop panics on tiles of separate planes.
pub(super) fn each(
    file: &mut File<'_>,
    bands: usize,
    bits: u8,
    mut take: impl FnMut(usize, usize, f64),
) -> TiffResult<()> {
    let (width, height) = file.dimensions()?;
    let (chunk_width, chunk_height) = file.chunk_dimensions();
    let is_planar = file.find_tag_unsigned::<u16>(Tag::PlanarConfiguration)? == Some(2);
    let (planes, interleaved) = if is_planar { (bands, 1) } else { (1, bands) };
    let mut index = 0;
    for plane in 0..planes {
        for top in (0..height).step_by(chunk_height.max(1) as usize) {
            for left in (0..width).step_by(chunk_width.max(1) as usize) {
                let chunk = file.read_chunk(index)?;
                let columns = file.chunk_data_dimensions(index).0 as usize;
                // Rows of packed samples end on a whole byte.
                let stride =
                    (columns * interleaved).next_multiple_of(usize::from((8 / bits).max(1)));
                for row in 0..chunk_height.min(height - top) as usize {
                    let start = (top as usize + row) * width as usize + left as usize;
                    for column in 0..columns {
                        for band in 0..interleaved {
                            let at = row * stride + column * interleaved + band;
                            take(start + column, plane + band, sample(&chunk, bits, at));
                        }
                    }
                }
                index += 1;
            }
        }
    }
    Ok(())
}

#[inline]
fn sample(chunk: &DecodingResult, bits: u8, at: usize) -> f64 {
    match chunk {
        DecodingResult::U8(packed) if bits < 8 => {
            let bit = at * usize::from(bits);
            f64::from((packed[bit / 8] << (bit % 8)) >> (8 - bits))
        }
        DecodingResult::U8(values) => values[at].into(),
        DecodingResult::U16(values) => values[at].into(),
        DecodingResult::U32(values) => values[at].into(),
        DecodingResult::U64(values) => values[at] as f64,
        DecodingResult::I8(values) => values[at].into(),
        DecodingResult::I16(values) => values[at].into(),
        DecodingResult::I32(values) => values[at].into(),
        DecodingResult::I64(values) => values[at] as f64,
        DecodingResult::F16(values) => values[at].into(),
        DecodingResult::F32(values) => values[at].into(),
        DecodingResult::F64(values) => values[at],
    }
}
