//! Drawing an analysis over its photo.

use engrave_analysis::{Affine, Analysis, Map, Patch, Pixels, Point};
use engrave_core::Colour;

use crate::thumbnail::fitted;

/// The colour of a face's marks.
const MARK: [u8; 3] = [0, 255, 120];

/// The photo with its background tinted blue, skin red and hair yellow, and its faces marked in green.
///
/// Returns the RGB of each pixel, and the width and the height. The longer side is `side`.
pub fn overlay(photo: Pixels<'_>, analysis: &Analysis, side: usize) -> (Vec<[u8; 3]>, [usize; 2]) {
    let size @ [width, height] = fitted(photo.size(), side.min(Map::LONGEST_SIDE));
    let [red, green, blue] = Patch::whole(photo, size).read(photo).map(|plane| plane.to_bytes());
    let tinted = |(index, tint): (usize, [u8; 4])| {
        let [red, green, blue, _] = Colour(tint)
            .over(u8::MAX, Colour([red[index], green[index], blue[index], u8::MAX]), u8::MAX)
            .0;
        [red, green, blue]
    };
    let mut pixels: Vec<_> = analysis.tints(size).into_iter().enumerate().map(tinted).collect();
    let stretch = Affine::stretch([width as f32, height as f32]);
    for face in analysis.faces.iter().map(|face| face.mapped(stretch)) {
        let mut rings = vec![vec![face.eyes, face.chin]];
        if let Some(mesh) = &face.mesh {
            rings = vec![mesh.outline(), mesh.lips(), mesh.mouth()];
            rings.extend(mesh.eyes().into_iter().flat_map(|eye| [eye.lids, eye.brow]));
        }
        for (&from, &to) in
            rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        {
            let steps = (to - from).length() as u32 + 1;
            for Point { x, y } in (0..steps).map(|step| from.lerp(to, step as f32 / steps as f32)) {
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    pixels[y as usize * width + x as usize] = MARK;
                }
            }
        }
    }
    (pixels, size)
}
