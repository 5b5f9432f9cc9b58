//! The unevenness that a hand gives its marks.

use engrave_core::noise;
use engrave_hatch::Point;

use crate::grids::Grids;

/// Smooth noise over the page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Undulation {
    /// What the noise, which is within about ±0.7, is multiplied by.
    gain: f32,
    /// The width and the height of its features, in pitches.
    size: Point,
}

impl Undulation {
    pub(crate) const fn new(gain: f32, [wide, high]: [f32; 2]) -> Self {
        Self { gain, size: Point::new(wide, high) }
    }

    /// Its value at a point of the page.
    pub(crate) fn at(&self, grids: &Grids, at: Point) -> f32 {
        let pitches = at / grids.pitch;
        // The noise is 0 at whole coordinates, which must not fall along the page's sides.
        self.gain * noise(pitches.x / self.size.x + 0.37, pitches.y / self.size.y + 0.61)[0]
    }
}
