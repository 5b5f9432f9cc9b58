//! A person's corrections, as they lie on the page.

use engrave_analysis::{Corrections, Map};
use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Field, Point};

use crate::grids::Grids;

/// Planes are on the coarse grid.
#[derive(Clone, Debug)]
pub struct Corrected {
    /// Where the skin and the hair are not to be doubted.
    pub painted: Plane,
    /// What is added to the lightness.
    pub light: Plane,
    comb: [Field; 2],
}

impl Corrected {
    pub fn new(corrections: &Corrections, grids: &Grids, read: &dyn Fn(&Map) -> Plane) -> Self {
        let signed = |map| grids.blur(&read(map).map(Map::to_signed), 2.0);
        let [across, aslant] = &corrections.comb;
        Self {
            painted: read(&corrections.painted),
            light: signed(&corrections.light),
            comb: [grids.field(signed(across)), grids.field(signed(aslant))],
        }
    }

    /// The way that lines were combed at a point, which is weak where they hardly were.
    pub fn comb(&self, at: Point) -> Direction {
        Direction::from_doubled(Point::new(self.comb[0].at(at), self.comb[1].at(at)))
    }

    /// A direction, turned to lie so many degrees from the comb's as far as that reaches.
    pub fn combed(&self, direction: Direction, at: Point, degrees: f32) -> Direction {
        let comb = self.comb(at);
        direction.normalised().lerp(
            comb.normalised().turned(degrees),
            (1.5 * comb.strength() - 0.05).clamped(0.0, 1.0),
        )
    }
}
