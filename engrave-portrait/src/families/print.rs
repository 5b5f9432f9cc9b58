//! The families on pixels.

use alloc::vec::Vec;

use engrave_core::ViewMut;
use engrave_hatch::{DrawIn, cover};
use engrave_ribbon::Rect;

use super::lines::Role;
use super::{Portrait, PortraitLines};
use crate::Impression;

/// When the first lines are finished, as a share of a draw-in that has crosshatch too.
const FIRST_PASS_ENDS: f32 = 0.72;
/// When the crosshatch starts, likewise.
const SECOND_PASS_STARTS: f32 = 0.42;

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
