//! The connected parts of a mask.

use alloc::{vec, vec::Vec};

use engrave_core::Plane;

/// The 4-connected components of the pixels for which `is_inside` holds. Each is a list of indices into the plane.
pub fn components(plane: &Plane, is_inside: impl Fn(f32) -> bool) -> Vec<Vec<usize>> {
    let width = plane.width();
    let values = plane.values();
    let mut unvisited: Vec<bool> = values.iter().map(|&value| is_inside(value)).collect();
    let mut parts = Vec::new();
    for seed in 0..values.len() {
        if !core::mem::take(&mut unvisited[seed]) {
            continue;
        }
        let mut part = vec![seed];
        let mut done = 0;
        while let Some(&index) = part.get(done) {
            for next in neighbours(index, width) {
                part.extend(unvisited.get_mut(next).is_some_and(core::mem::take).then_some(next));
            }
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// The indices of the pixels to the left, to the right, above and below. The last may be past the plane's end.
pub(crate) fn neighbours(index: usize, width: usize) -> impl Iterator<Item = usize> {
    let left = (!index.is_multiple_of(width)).then(|| index - 1);
    let right = (index % width + 1 < width).then_some(index + 1);
    [left, right, index.checked_sub(width), Some(index + width)].into_iter().flatten()
}
