//! Pixels for an engine that has only strokes.

use anyhow::{Context, Result};
use engrave_core::ViewMut;
use engrave_hatch::Palette;
use engrave_ribbon::{Error, OutlineSink, Point, Ribbons};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use crate::artwork::Artwork;
use crate::picture::Sheet;

/// tiny-skia places edges on quarters of a pixel, which would band fine lines. Pictures are filled
/// this many times as large, and averaged down.
const OVERSAMPLING: usize = 4;

/// Each stroke's outline, in pixels.
#[derive(Default)]
struct Outline(PathBuilder, bool);

impl OutlineSink for Outline {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        if std::mem::replace(&mut self.1, true) {
            self.0.line_to(at.x, at.y)
        } else {
            self.0.move_to(at.x, at.y)
        }
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.1 = false;
        self.0.close();
        Ok(())
    }
}

/// Outlines an artwork once, and gives the means to draw any band of it.
pub(super) fn filled(
    sheet: &Sheet,
    artwork: &Artwork<'_>,
) -> Result<impl Fn(usize, ViewMut<'_, [u8; 4]>)> {
    let mut outline = Outline::default();
    (artwork.trace)(&mut Ribbons::new(&mut outline, &mut Vec::new(), artwork.grid))?;
    let (path, palette, scale) = (
        outline.0.finish(),
        Palette::new(sheet.ink, sheet.paper),
        sheet.scale * OVERSAMPLING as f32,
    );
    let blank = Mask::new(
        sheet.pixels()[0] * OVERSAMPLING as u32,
        (engrave_hatch::Span::ROWS * OVERSAMPLING) as u32,
    )
    .context("the picture is too wide")?;
    Ok(move |top: usize, mut band: ViewMut<'_, [u8; 4]>| {
        let mut mask = blank.clone();
        if let Some(path) = &path {
            let place = Transform::from_scale(scale, scale)
                .post_translate(0.0, -((top * OVERSAMPLING) as f32));
            mask.fill_path(path, FillRule::Winding, true, place);
        }
        for (y, rows) in
            mask.data().chunks(OVERSAMPLING * mask.width() as usize).take(band.height()).enumerate()
        {
            let mut sums = vec![0; band.width()];
            for (i, four) in rows.chunks(OVERSAMPLING).enumerate() {
                sums[i % band.width()] +=
                    four.iter().map(|&value| usize::from(value)).sum::<usize>();
            }
            let coverage: Vec<u8> =
                sums.iter().map(|sum| (sum / OVERSAMPLING.pow(2)) as u8).collect();
            palette.paint(engrave_core::simd::detect(), &coverage, band.row_mut(y));
        }
    })
}
