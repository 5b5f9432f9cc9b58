//! PNG files, a band at a time, so that memory does not grow with the height.

use std::io::Write;

use engrave_core::{Colour, Unit};
use engrave_drawing::Raster;
use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, PixelDimensions};

use super::Export;
use crate::WriteError;

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    let (target, finish) = (export.target, export.target.finish);
    // Exact coverage is of the lines as they were made, so a process that changes them needs outlines.
    let (raster, mirror) = if finish.tool() == 0.0 && finish.spread == 0.0 {
        (Raster::new(export.drawing, target.scale, target.paper)?, finish.mirror)
    } else {
        (Raster::of_shapes(&export.shapes()?, export.page, target.scale)?, false)
    };
    encode(export, &raster, mirror, out).map_err(|error| match error {
        EncodingError::IoError(error) => WriteError::Io(error),
        _ => WriteError::Io(error.into()),
    })
}

/// Writes the raster's rows, each turned over if `mirror` is set.
fn encode(
    export: &Export<'_>,
    raster: &Raster<'_>,
    mirror: bool,
    out: &mut dyn Write,
) -> Result<(), EncodingError> {
    let (target, [width, height]) = (export.target, raster.size());
    let inks = || export.drawing.inks.iter().map(|ink| ink.colour);
    let ink = inks().next().unwrap_or(target.ink);
    let is_grey = |Colour([red, green, blue, _]): Colour| red == green && green == blue;
    let colour = match target.paper.0[3] {
        _ if target.is_one_bit => ColorType::Indexed,
        u8::MAX if inks().chain([target.paper]).all(is_grey) => ColorType::Grayscale,
        u8::MAX => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    let mut encoder = Encoder::new(out, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_compression(Compression::Balanced);
    let ends = [ink.over(u8::MAX, target.paper, u8::MAX), ink.over(0, target.paper, u8::MAX)];
    if target.is_one_bit {
        encoder.set_depth(BitDepth::One);
        encoder.set_palette(
            ends.iter().flat_map(|colour| &colour.0[..3]).copied().collect::<Vec<_>>(),
        );
        if target.paper.0[3] < u8::MAX {
            encoder.set_trns(ends.map(|colour| colour.0[3]).to_vec());
        }
    }
    let per_metre = (target.scale * Unit::Millimetre.pixels() * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    if let Some(title) = export.page.title {
        encoder.add_itxt_chunk("Title".into(), title.into())?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let mut bytes = Vec::new();
    raster.rows(|y, row| {
        if mirror {
            row.reverse();
        }
        bytes.clear();
        if target.is_one_bit {
            bytes.extend(bits(row, y, ends));
        } else {
            bytes.extend(row.iter().flat_map(|pixel| &pixel[..colour.samples()]));
        }
        (export.progress)(y as f32 / height as f32);
        stream.write_all(&bytes)
    })?;
    stream.finish()?;
    writer.finish()
}

/// A row as bits, set where it is paper. What one grey pixel loses in rounding goes to the next,
/// so that an edge keeps its share of ink and a hairline is not lost.
fn bits(row: &[[u8; 4]], y: usize, [ink, paper]: [Colour; 2]) -> impl Iterator<Item = u8> {
    let distance = |a: [u8; 4], b: Colour| {
        a.into_iter().zip(b.0).map(|(a, b)| f32::from(a.abs_diff(b))).sum::<f32>()
    };
    // Each row starts with another share, or they would all round alike.
    let mut carried = (y as f32 * 0.618).fract();
    row.chunks(8).map(move |pixels| {
        let is_paper = |(bit, &pixel): (usize, &[u8; 4])| {
            let from_ink = distance(pixel, ink);
            let sum = carried + from_ink / (from_ink + distance(pixel, paper)).max(1.0);
            carried = sum.fract();
            u8::from(sum >= 1.0) << (7 - bit)
        };
        pixels.iter().enumerate().map(is_paper).sum()
    })
}
