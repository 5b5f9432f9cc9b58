//! Outlines sorted into bands of rows, so that each band can be filled by itself.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, Polygons};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Transform};

/// The rows of pixels in a band.
pub(crate) const BAND_ROWS: usize = 32;
/// tiny-skia places edges on quarters of a pixel, which would band fine lines. Each row is filled
/// as this many, and averaged.
const OVERSAMPLING: usize = 4;

/// For each band, the path of the shapes that reach into it.
#[derive(Debug)]
pub(crate) struct Bands {
    paths: Vec<Option<Path>>,
    /// Pixels to a unit of the page.
    scale: f32,
}

impl Bands {
    /// Sorts shapes into the bands of a picture that is `height` pixels tall.
    pub(crate) fn new(shapes: &[Polygons], scale: f32, height: usize) -> Self {
        let count = height.div_ceil(BAND_ROWS);
        let mut paths = vec![PathBuilder::new(); count];
        for polygon in shapes.iter().flatten() {
            let bands =
                polygon.iter().map(|at| ((at.y * scale) as usize / BAND_ROWS).min(count - 1));
            let (first, last) =
                bands.fold((count, 0), |(first, last), band| (band.min(first), band.max(last)));
            for (band, path) in paths.iter_mut().enumerate().take(last + 1).skip(first) {
                let top = (band * BAND_ROWS) as f32 / scale;
                add_polygon(path, polygon, top, top + BAND_ROWS as f32 / scale);
            }
        }
        Self { paths: paths.into_iter().map(PathBuilder::finish).collect(), scale }
    }

    /// Writes how much of each pixel of a band the shapes cover, in rows of `width`. Returns `false`,
    /// having written nothing, if no shape reaches the band.
    pub(crate) fn cover(&self, band: usize, width: usize, out: &mut [u8]) -> bool {
        let Some(path) = &self.paths[band] else { return false };
        let Some(mut mask) = Mask::new(width as u32, (out.len() / width * OVERSAMPLING) as u32)
        else {
            return false;
        };
        let place = Transform::from_scale(self.scale, self.scale)
            .post_translate(0.0, -((band * BAND_ROWS) as f32))
            .post_scale(1.0, OVERSAMPLING as f32);
        mask.fill_path(path, FillRule::Winding, true, place);
        for (row, fine) in out.chunks_mut(width).zip(mask.data().chunks(OVERSAMPLING * width)) {
            for (x, covered) in row.iter_mut().enumerate() {
                let sum: usize = (0..OVERSAMPLING).map(|y| usize::from(fine[y * width + x])).sum();
                *covered = ((sum + OVERSAMPLING / 2) / OVERSAMPLING) as u8;
            }
        }
        true
    }
}

/// Adds a polygon, less the corners that lie over or under the band between two others that do.
fn add_polygon(path: &mut PathBuilder, polygon: &[Point], top: f32, bottom: f32) {
    let side = |i: usize| i8::from(polygon[i].y > bottom) - i8::from(polygon[i].y < top);
    let is_needed = |i: usize| {
        i + 1 == polygon.len() || side(i) == 0 || side(i - 1) != side(i) || side(i + 1) != side(i)
    };
    path.move_to(polygon[0].x, polygon[0].y);
    (1..polygon.len())
        .filter(|&i| is_needed(i))
        .for_each(|i| path.line_to(polygon[i].x, polygon[i].y));
    path.close();
}
