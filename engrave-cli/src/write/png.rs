//! PNG files, a band at a time, so that memory does not grow with the height.

use std::io::Write;

use anyhow::Result;
use engrave_core::{Unit, ViewMut};
use engrave_hatch::Span;
use png::{ColorType, Compression, Encoder, PixelDimensions};

use crate::picture::Sheet;

/// Writes the RGBA pixels that `draw` makes for each band, given its top row.
pub(crate) fn png(
    out: &mut dyn Write,
    sheet: &Sheet,
    mut draw: impl FnMut(usize, ViewMut<'_, [u8; 4]>),
) -> Result<()> {
    let [width, height] = sheet.pixels();
    let is_grey = [sheet.ink.0, sheet.paper.0]
        .iter()
        .all(|[red, green, blue, _]| red == green && green == blue);
    let colour = match sheet.paper.0[3] {
        u8::MAX if is_grey => ColorType::Grayscale,
        u8::MAX => ColorType::Rgb,
        _ => ColorType::Rgba,
    };
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(colour);
    encoder.set_compression(Compression::Balanced);
    let per_metre = (sheet.scale * Unit::Millimetre.pixels() * 1000.0).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let (width, height) = (width as usize, height as usize);
    let (mut band, mut bytes) = (Vec::new(), Vec::new());
    for top in (0..height).step_by(Span::ROWS) {
        let rows = Span::ROWS.min(height - top);
        band.resize(width * rows, [0; 4]);
        draw(top, ViewMut::new(&mut band, width, rows)?);
        bytes.clear();
        bytes.extend(band.iter().flat_map(|pixel| &pixel[..colour.samples()]));
        stream.write_all(&bytes)?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
