//! Light that was painted onto a photo by hand.

use alloc::vec::Vec;

use engrave_analysis::{Corrections, Map};
use engrave_hatch::{Field, Pixels, Point};

/// The RGBA of a photo that has been lightened and darkened, for the cuts that read nothing else.
pub(crate) fn lit(photo: Pixels<'_>, light: &Map) -> Vec<u8> {
    let [width, height] = photo.size();
    let light = Field::new(
        light.to_plane(light.pixels().size()).blurred(1.0),
        [width as f32, height as f32],
    );
    let pixel = |index: usize| {
        let (x, y) = (index % width, index / width);
        let ([red, green, blue, alpha], share) = (
            photo.rgba(x, y),
            Map::to_signed(light.at(Point::new(x as f32 + 0.5, y as f32 + 0.5))),
        );
        let [red, green, blue] = [red, green, blue]
            .map(|own| (f32::from(own) + 255.0 * Corrections::MOST_LIGHT * share + 0.5) as u8);
        [red, green, blue, alpha]
    };
    (0..width * height).flat_map(pixel).collect()
}
