//! The part of a portrait whose tone must be kept, however a plot is hurried.

use engrave_analysis::Analysis;
use engrave_drawing::{Affine, Point, Polygons, silhouette};

/// The cells along each side of the photo, where skin and hair are looked up.
const CELLS: usize = 256;
/// The radius of a head, in heights of its face. It holds the eyes, the lips and any glasses, which are not skin.
const HEAD_RADIUS: f32 = 0.6;

/// The heads, the skin and the hair of the people in a photo; or `None`, if it has no face. `to_page` maps fractions of
/// the photo to the page.
pub(crate) fn people(analysis: &Analysis, to_page: Affine) -> Option<Polygons> {
    let subject = analysis.subject.as_ref().filter(|_| !analysis.faces.is_empty())?;
    let [matte, skin, hair] =
        [&subject.matte, &subject.skin, &subject.hair].map(|map| map.to_plane([CELLS; 2]));
    let aspect_ratio = analysis.aspect_ratio();
    let is_in_head = |at: Point| {
        analysis.faces.iter().any(|face| {
            let offset = at - face.head;
            Point::new(offset.x, offset.y / aspect_ratio).length() < HEAD_RADIUS * face.height
        })
    };
    let share = |at: Point| {
        let [x, y] = [at.x, at.y].map(|fraction| (fraction * CELLS as f32) as usize);
        let person = if is_in_head(at) { 1.0 } else { 2.0 * (skin.at(x, y) + hair.at(x, y)) };
        person.min(1.0) * matte.at(x, y)
    };
    Some(to_page.apply_to_polygons(&silhouette(Point::new(1.0, 1.0), &share)))
}
