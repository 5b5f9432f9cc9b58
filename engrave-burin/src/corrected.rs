//! A person's corrections, as they lie on the page.

use alloc::vec::Vec;

use engrave_analysis::{Corrections, Map};
use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Field, Pixels, Point};

use crate::grids::Grids;

/// Planes are on the coarse grid.
#[derive(Clone, Debug)]
pub(crate) struct Corrected {
    /// Where the skin and the hair are not to be doubted.
    pub(crate) painted: Plane,
    /// What is added to the lightness.
    pub(crate) light: Plane,
    comb: [Field; 2],
}

impl Corrected {
    pub(crate) fn new(
        corrections: &Corrections,
        grids: &Grids,
        read: &dyn Fn(&Map) -> Plane,
    ) -> Self {
        let signed = |map| grids.blur(&read(map).map(Map::to_signed), 2.0);
        let [across, aslant] = &corrections.comb;
        Self {
            painted: read(&corrections.painted),
            light: signed(&corrections.light),
            comb: [grids.field(signed(across)), grids.field(signed(aslant))],
        }
    }

    /// The way that lines were combed at a point, which is weak where they hardly were.
    pub(crate) fn comb(&self, at: Point) -> Direction {
        Direction::from_doubled(Point::new(self.comb[0].at(at), self.comb[1].at(at)))
    }

    /// A direction, turned to lie so many degrees from the comb's as far as that reaches.
    pub(crate) fn combed(&self, direction: Direction, at: Point, degrees: f32) -> Direction {
        let comb = self.comb(at);
        direction.normalised().lerp(
            comb.normalised().turned(degrees),
            (1.5 * comb.strength() - 0.05).clamped(0.0, 1.0),
        )
    }
}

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
