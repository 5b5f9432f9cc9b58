//! The connected parts of a mask.

use engrave_analysis::Plane;

/// The pixels of each part in which `is_inside` holds, joined across and down.
pub(crate) fn components(plane: &Plane, is_inside: impl Fn(f32) -> bool) -> Vec<Vec<usize>> {
    let (width, values) = (plane.width(), plane.values());
    let mut is_left: Vec<bool> = values.iter().map(|&value| is_inside(value)).collect();
    let mut parts = Vec::new();
    for seed in 0..values.len() {
        if !std::mem::take(&mut is_left[seed]) {
            continue;
        }
        let (mut part, mut done) = (vec![seed], 0);
        while let Some(&index) = part.get(done) {
            let beside = [
                (index % width > 0).then(|| index - 1),
                (index % width + 1 < width).then(|| index + 1),
            ];
            for next in
                beside.into_iter().chain([index.checked_sub(width), Some(index + width)]).flatten()
            {
                part.extend(is_left.get_mut(next).is_some_and(std::mem::take).then_some(next));
            }
            done += 1;
        }
        parts.push(part);
    }
    parts
}

/// 1 on the pixels of some parts, and 0 elsewhere on a plane of this size.
pub(crate) fn mask<'a>(
    parts: impl IntoIterator<Item = &'a Vec<usize>>,
    [width, height]: [usize; 2],
) -> Plane {
    let mut plane = Plane::new(width, height);
    parts.into_iter().flatten().for_each(|&index| plane.values_mut()[index] = 1.0);
    plane
}

/// Whether a pixel, by its number, is on the border of a plane of this size.
pub(crate) fn is_on_border(index: usize, [width, height]: [usize; 2]) -> bool {
    index.is_multiple_of(width)
        || index % width == width - 1
        || index < width
        || index / width == height - 1
}
