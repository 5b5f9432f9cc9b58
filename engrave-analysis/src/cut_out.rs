//! Telling a cut-out from a photo that has a few clear pixels.

use engrave_core::Pixels;

/// The samples along each side.
const SIDE: usize = 64;
/// A cut-out has more than this many clear samples: about one in 25. Rounded corners have fewer.
const LEAST_CLEAR: usize = 160;

/// Whether enough of a photo is transparent for its alpha to mark its subject. The cost does not grow with its size.
pub fn is_cut_out(photo: Pixels<'_>) -> bool {
    let [width, height] = photo.size();
    let along = |step: usize, side: usize| (2 * step + 1) * side / (2 * SIDE);
    let is_clear = |index: &usize| {
        photo.rgba(along(index % SIDE, width), along(index / SIDE, height))[3] < 128
    };
    (0..SIDE * SIDE).filter(is_clear).count() > LEAST_CLEAR
}
