//! Light that was painted onto a photo by hand.

use alloc::vec::Vec;

use engrave_analysis::{Corrections, Map};
use engrave_hatch::{Field, Point};

use crate::source::Source;

/// The RGBA of a photo that has been lightened and darkened; or `None`, if it has not.
pub(super) fn lit(source: &Source<'_>) -> Option<Vec<u8>> {
    let corrections = source.plan.analysis()?.corrections.as_ref()?;
    let light = Some(&corrections.light).filter(|light| !light.is_neutral())?;
    let [width, height] = source.photo.pixels.size();
    let light = light.to_plane(light.pixels().size()).blurred(1.0);
    let light = Field::new(light, [width as f32, height as f32]);
    let pixel = |index: usize| {
        let (x, y) = (index % width, index / width);
        let [red, green, blue, alpha] = source.photo.pixels.rgba(x, y);
        let share = Map::to_signed(light.at(Point::new(x as f32 + 0.5, y as f32 + 0.5)));
        let [red, green, blue] = [red, green, blue]
            .map(|own| (f32::from(own) + 255.0 * Corrections::MOST_LIGHT * share + 0.5) as u8);
        [red, green, blue, alpha]
    };
    Some((0..width * height).flat_map(pixel).collect())
}
