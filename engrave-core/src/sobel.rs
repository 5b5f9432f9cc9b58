//! The Sobel edge filter.

use crate::simd::{Lanes, Level};
use crate::{View, ViewMut, combine};

/// Writes the strength of the edge at each pixel, as far as both images go. Edges repeat outward.
///
/// A straight step between two values gives their difference, on the pixel to either side of it.
///
/// ```
/// use engrave_core::{View, ViewMut, sobel};
///
/// let mut edges = [0.0; 4];
/// sobel(View::new(&[1.0, 1.0, 4.0, 4.0], 4, 1)?, ViewMut::new(&mut edges, 4, 1)?);
/// assert_eq!(edges, [0.0, 3.0, 3.0, 0.0]);
/// # Ok::<(), engrave_core::SizeError>(())
/// ```
pub fn sobel<'a>(image: impl Into<View<'a>>, out: impl Into<ViewMut<'a>>) {
    sobel_at(crate::simd::detect(), image.into(), out.into());
}

/// Runs [`sobel`] at the given SIMD level.
pub fn sobel_at(level: Level, image: View<'_>, mut out: ViewMut<'_>) {
    let last = image.width() - 1;
    for y in 0..image.height().min(out.height()) {
        let above = image.row(y.saturating_sub(1));
        let row = image.row(y);
        let below = image.row(y + 1);
        let out = out.row_mut(y);
        if last >= 2 {
            combine!(
                level,
                &mut out[1..],
                [above, &above[1..], &above[2..], row, &row[2..], below, &below[1..], &below[2..]],
                |_old, a, b, c, d, e, f, g, h| strength([a, b, c, d, e, f, g, h])
            );
        }
        for x in [0, last] {
            let (l, r) = (x.saturating_sub(1), last.min(x + 1));
            let ring = [above[l], above[x], above[r], row[l], row[r], below[l], below[x], below[r]];
            if let Some(out) = out.get_mut(x) {
                *out = strength(ring);
            }
        }
    }
}

/// From a pixel's eight neighbours, in reading order.
#[inline(always)]
fn strength<L: Lanes>([a, b, c, d, e, f, g, h]: [L; 8]) -> L {
    let across = (c - a) + (e - d) * 2.0 + (h - f);
    let down = (f - a) + (g - b) * 2.0 + (h - c);
    (across * across + down * down).sqrt() * 0.25
}
