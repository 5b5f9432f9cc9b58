//! A portrait in colour, a rectangle at a time.

use alloc::vec;

use engrave_core::{Colour, ViewMut};
use engrave_hatch::{Field, Loupe, Palette, Viewport};

use crate::lines::InkLines;

/// The rows that are printed at once.
const BAND: usize = 64;

/// How a [`Portrait`](crate::Portrait) is put on pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Impression {
    /// How the page maps onto pixels.
    pub viewport: Viewport,
    /// The ink and the paper.
    pub palette: Palette,
    /// Whether paper fills only the subject's silhouette, and not the whole page.
    pub silhouette: bool,
    /// How far the draw-in has come, from 0 to 1.
    pub progress: f32,
    /// The lens, if there is one.
    pub loupe: Option<Loupe>,
}

impl Impression {
    /// The finished picture at `scale` pixels to the unit, with paper under all of it.
    pub fn new(scale: f32, ink: Colour, paper: Colour) -> Self {
        let viewport = Viewport::new(scale);
        let palette = Palette::new(ink, paper);
        Self { viewport, palette, silhouette: false, progress: 1.0, loupe: None }
    }

    /// Draws some lines, if there are any, in the rectangle of pixels whose top left is `corner`. `sheet` is their
    /// silhouette, if they have one.
    pub(crate) fn print(
        &self,
        lines: Option<&InkLines>,
        sheet: Option<&Field>,
        corner: [usize; 2],
        mut out: ViewMut<'_, [u8; 4]>,
    ) {
        let Self { viewport, palette, silhouette, loupe, .. } = self;

        let sheet = sheet.filter(|_| *silhouette && palette.paper().0[3] > 0);
        let width = out.width();
        let band = |is_needed: bool| vec![0; if is_needed { width * BAND } else { 0 }];
        let [ink, paper, glass] = &mut [true, sheet.is_some(), loupe.is_some()].map(band);
        for top in (0..out.height()).step_by(BAND) {
            let rows = BAND.min(out.height() - top);
            let corner = [corner[0], corner[1].wrapping_add(top)];
            let mut draw = |bytes: &mut [u8], shade: &dyn Fn(Viewport, ViewMut<'_, u8>)| {
                let Ok(band) = ViewMut::new(bytes, width, rows) else { return };
                shade(*viewport, band);
                let (Some(loupe), Ok(band)) = (loupe, ViewMut::new(glass, width, rows)) else {
                    return;
                };
                shade(loupe.viewport(*viewport), band);
                let pairs = bytes.chunks_exact_mut(width).zip(glass.chunks_exact(width));
                for (y, (row, glass)) in pairs.take(rows).enumerate() {
                    loupe.lay_over(*viewport, [corner[0], corner[1].wrapping_add(y)], glass, row);
                }
            };
            draw(ink, &|viewport, band| {
                if let Some(lines) = lines {
                    lines.cover(viewport, self.progress, corner, band);
                }
            });
            if let Some(sheet) = sheet {
                draw(paper, &|viewport, band| sheet.draw(viewport, corner, band));
            }
            for y in 0..rows {
                let row = y * width..(y + 1) * width;
                let ink = &ink[row.clone()];
                match sheet {
                    Some(_) => palette.paint_on(&paper[row], ink, out.row_mut(top + y)),
                    None => palette.paint(viewport.level, ink, out.row_mut(top + y)),
                }
            }
        }
    }
}
