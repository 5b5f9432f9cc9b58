//! A portrait in colour, a rectangle at a time.

use alloc::{vec, vec::Vec};

use engrave_core::{Colour, ViewMut};
use engrave_ribbon::Rect;

use super::lines::Role;
use super::{Portrait, PortraitLines};
use crate::{DrawIn, Field, Loupe, Palette, Viewport, cover};

/// The rows that are printed at once.
const BAND: usize = 64;
/// When the first lines are finished, as a share of a draw-in that has crosshatch too.
const FIRST_PASS_ENDS: f32 = 0.72;
/// When the crosshatch starts, likewise.
const SECOND_PASS_STARTS: f32 = 0.42;

/// Writes the coverage of the rectangle of a viewport's pixels that has some top left corner.
type Cover<'a> = dyn Fn(Viewport, [usize; 2], ViewMut<'_, u8>) + 'a;

/// How a [`Portrait`] is put on pixels.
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
        let (viewport, palette) = (Viewport::new(scale), Palette::new(ink, paper));
        Self { viewport, palette, silhouette: false, progress: 1.0, loupe: None }
    }

    /// Draws any lines in the rectangle of pixels whose top left is `corner`, as RGBA with straight alpha.
    ///
    /// `cover` gives their coverage as [`cover`] does, at this impression's progress. `sheet` is their
    /// silhouette, if they have one.
    pub fn print(
        &self,
        cover: &Cover<'_>,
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
            draw(ink, &|viewport, band| cover(viewport, corner, band));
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

impl Portrait {
    /// Draws the rectangle of pixels whose top left is `corner`, as RGBA with straight alpha.
    pub fn print(&self, impression: &Impression, corner: [usize; 2], out: ViewMut<'_, [u8; 4]>) {
        let families = self.drawn_in(impression.progress);
        let cover =
            |viewport, corner, band: ViewMut<'_, u8>| cover(&families, viewport, corner, band);
        impression.print(&cover, self.silhouette.as_ref(), corner, out);
    }

    /// The whole page as an image; or `None` if that would have no pixels, or over 268 million.
    #[cfg(feature = "image")]
    pub fn to_image(&self, impression: &Impression) -> Option<image::RgbaImage> {
        let size = self.size * impression.viewport.scale;
        let [width, height] = [size.x, size.y].map(|side| (side + 0.5) as u32);
        let count = u64::from(width) * u64::from(height);
        let mut image = (count <= engrave_core::Plane::MOST_PIXELS as u64)
            .then(|| image::RgbaImage::new(width, height))?;
        self.print(
            impression,
            [0, 0],
            ViewMut::new(image.as_chunks_mut().0, width as usize, height as usize).ok()?,
        );
        Some(image)
    }

    /// The families part-way through the draw-in, in which the crosshatch is a second pass.
    pub fn drawn_in(&self, progress: f32) -> Vec<DrawIn<&PortraitLines>> {
        let is_crossing = |lines: &PortraitLines| lines.role == Role::Crosshatch;
        let [first_ends, second_starts] = if self.families.iter().any(is_crossing) {
            [FIRST_PASS_ENDS, SECOND_PASS_STARTS]
        } else {
            [1.0, 0.0]
        };
        let mut families = Vec::new();
        for lines in &self.families {
            let (start, end) =
                if is_crossing(lines) { (second_starts, 1.0) } else { (0.0, first_ends) };
            let (page, progress) = (Rect::of_size(self.size), (progress - start) / (end - start));
            families.push(DrawIn::new(lines, page, lines.phase.direction, progress));
        }
        families
    }
}
