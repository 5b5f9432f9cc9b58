//! Drawing an analysis over its photo.

use engrave_analysis::{Analysis, Map, Patch, Pixels, Plane, Point};
use engrave_core::Channel;

use crate::sketch::fitted;
use crate::vision::stretch;

/// The tint of the background, of skin and of hair.
const TINTS: [[f32; 3]; 3] = [[0.1, 0.3, 0.9], [1.0, 0.3, 0.2], [1.0, 0.85, 0.0]];

/// How strongly each is laid over the photo.
const STRENGTHS: [f32; 3] = [0.6, 0.35, 0.35];

/// The colour of a face's marks.
const MARK: [u8; 3] = [0, 255, 120];

/// The photo with its background tinted blue, skin red and hair yellow, and its faces marked in green.
///
/// Returns the RGB of each pixel, and the width and the height. The longer of those is `side`.
pub fn overlay(photo: Pixels<'_>, analysis: &Analysis, side: usize) -> (Vec<[u8; 3]>, [usize; 2]) {
    let size @ [width, height] = fitted(photo.size(), side.min(Map::LONGEST_SIDE));
    let mut colours = Patch::whole(photo, size).read(photo);
    if let Some(subject) = &analysis.subject {
        let read =
            |map: &Map| Plane::from_rows(&map.pixels().channel(Channel::Luminance)).resized(size);
        let matte = read(&subject.matte);
        let [skin, hair] = [&subject.skin, &subject.hair]
            .map(|map| read(map).zip(&matte, |own, matte| own * matte));
        for ((share, tint), strength) in
            [matte.map(|share| 1.0 - share), skin, hair].iter().zip(TINTS).zip(STRENGTHS)
        {
            for (plane, tint) in colours.iter_mut().zip(tint) {
                *plane = plane.zip(share, |value, share| value + (tint - value) * share * strength);
            }
        }
    }
    let [red, green, blue] = colours.map(|plane| plane.to_bytes());
    let mut pixels: Vec<_> =
        (0..width * height).map(|index| [red[index], green[index], blue[index]]).collect();
    for face in analysis.faces.iter().map(|face| face.mapped(stretch(size))) {
        let mut rings = vec![vec![face.eyes, face.chin]];
        if let Some(mesh) = &face.mesh {
            rings = vec![mesh.outline(), mesh.lips(), mesh.mouth()];
            rings.extend(mesh.eyes().into_iter().flat_map(|eye| [eye.lids, eye.brow]));
        }
        for (&from, &to) in
            rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)))
        {
            let steps = (to - from).length() as u32 + 1;
            for Point { x, y } in (0..steps).map(|step| from.toward(to, step as f32 / steps as f32))
            {
                if (0.0..width as f32).contains(&x) && (0.0..height as f32).contains(&y) {
                    pixels[y as usize * width + x as usize] = MARK;
                }
            }
        }
    }
    (pixels, size)
}
