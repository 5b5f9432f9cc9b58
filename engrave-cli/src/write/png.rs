//! PNG files, a band at a time, so that memory does not grow with the height.

use std::io::Write;

use anyhow::Result;
use engrave_core::{Colour, Unit, ViewMut};
use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions};

use crate::artwork::Print;
use crate::sheet::Sheet;

/// Rows in a band.
pub(super) const BAND: usize = engrave_hatch::Span::ROWS;

/// Writes the RGBA pixels that `draw` makes for each band, turned over if `mirror` is set.
pub(super) fn png(
    out: &mut dyn Write,
    sheet: &Sheet,
    title: Option<&str>,
    mirror: bool,
    draw: Print<'_>,
) -> Result<()> {
    let [width, height] = sheet.pixels();
    let is_grey = |Colour([red, green, blue, _]): Colour| red == green && green == blue;
    let colour = match sheet.paper.0[3] {
        _ if sheet.one_bit => ColorType::Indexed,
        u8::MAX if [sheet.ink, sheet.accent, sheet.paper].into_iter().all(is_grey) => {
            ColorType::Grayscale
        }
        u8::MAX => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(colour);
    encoder.set_compression(Compression::Balanced);
    let ends =
        [sheet.ink.over(u8::MAX, sheet.paper, u8::MAX), sheet.ink.over(0, sheet.paper, u8::MAX)];
    if sheet.one_bit {
        encoder.set_depth(BitDepth::One);
        encoder.set_palette(
            ends.iter().flat_map(|colour| &colour.0[..3]).copied().collect::<Vec<_>>(),
        );
        if sheet.paper.0[3] < u8::MAX {
            encoder.set_trns(ends.map(|colour| colour.0[3]).to_vec());
        }
    }
    let per_metre = (sheet.scale * Unit::Millimetre.pixels() * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    if let Some(title) = title {
        encoder.add_itxt_chunk("Title".into(), title.into())?;
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let (width, height) = (width as usize, height as usize);
    let (mut band, mut bytes) = (Vec::new(), Vec::new());
    for top in (0..height).step_by(BAND) {
        let rows = BAND.min(height - top);
        band.resize(width * rows, [0; 4]);
        draw(top, ViewMut::new(&mut band, width, rows)?);
        bytes.clear();
        for (y, row) in (top..).zip(band.chunks_exact_mut(width)) {
            if mirror {
                row.reverse();
            }
            if sheet.one_bit {
                bytes.extend(bits(row, y, ends));
            } else {
                bytes.extend(row.iter().flat_map(|pixel| &pixel[..colour.samples()]));
            }
        }
        stream.write_all(&bytes)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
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
