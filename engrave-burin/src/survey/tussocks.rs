//! The tussocks in which near grass is drawn. They stand before one another, and grow toward the viewer.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::grids::{Coarse, soft_step};

/// The height of a tussock at the horizon and in the nearest tall grass, in pitches.
const HEIGHT: [f32; 2] = [1.5, 13.0];
/// Each is taller or shorter than that by up to this share.
const HEIGHT_JITTER: f32 = 0.45;
/// Half of its width, the distance to the next in its row, and the distance to the next row, in its heights.
const HALF_WIDTH: f32 = 1.5;
const ALONG_ROW: f32 = 1.7;
const BETWEEN_ROWS: f32 = 0.45;
/// Its blades spread from a point this far under its root, in its heights.
const HUB: f32 = 2.0;
/// It leans by up to this slope.
const LEAN: f32 = 0.45;
/// The first tussocks stand at the first of these nearnesses. From the second, no ground shows between them.
const CROWDING: [f32; 2] = [0.06, 0.24];
/// A tussock has light tips and dark roots from these nearnesses.
const MODELLED: [f32; 2] = [0.0, 0.7];
/// One is lighter or darker than the rest by up to this share of the difference between its tips and its middle.
const UNEVENNESS: f32 = 0.7;

/// The grass on a page.
#[derive(Debug)]
pub(crate) struct Tussocks {
    /// How near the grass of each cell looks, from 0 to 1.
    pub(crate) nearness: Coarse,
    /// How much of each cell a tussock covers.
    pub(crate) cover: Coarse,
    /// How far the blades of each cell lean to the right, for each unit that they rise.
    pub(crate) lean: Coarse,
    /// How light each cell is beside its surroundings, from about −1 at a root to 1 at the tips.
    pub(crate) light: Coarse,
}

impl Tussocks {
    /// Plants tussocks from the back to the front, on the grass that has some share of each cell.
    pub(super) fn new(grass: &Coarse, nearness: Coarse) -> Self {
        let grids = grass.grids();
        let [cover, lean, light] = [(); 3].map(|()| Coarse::zero(grids));
        let mut tussocks = Self { nearness, cover, lean, light };
        let mut random = Random::new(2);
        let mut y = 0.0;
        while y < grids.size.y + HEIGHT[1] * grids.pitch {
            let mut x = 0.0;
            let mut count = 0.0;
            while x < grids.size.x {
                let near = tussocks.nearness.at(Point::new(x, y));
                let usual = HEIGHT[0].lerp(HEIGHT[1], near) * grids.pitch;
                let root =
                    Point::new(x + usual * random.unit(), y + BETWEEN_ROWS * usual * random.unit());
                if random.unit() < grass.at(root) * soft_step(CROWDING, near) {
                    let height = usual * random.between(1.0 - HEIGHT_JITTER, 1.0 + HEIGHT_JITTER);
                    tussocks.plant(root, height, &mut random);
                }
                x += ALONG_ROW * usual;
                count += 1.0;
            }
            let mean_height = x / (count * ALONG_ROW);
            y += BETWEEN_ROWS * mean_height;
        }
        tussocks.light = tussocks
            .light
            .minus(&tussocks.light.blur(HEIGHT[1]))
            .times(&tussocks.cover)
            .times(&tussocks.nearness.soft_step(MODELLED));
        tussocks
    }

    /// Puts one tussock before all that are there.
    fn plant(&mut self, root: Point, height: f32, random: &mut Random) {
        let lean = random.between(-LEAN, LEAN);
        let light = random.between(-UNEVENNESS, UNEVENNESS);
        let bounds = Rect::new(
            root - Point::new(HALF_WIDTH, 1.0) * height,
            root + Point::new(HALF_WIDTH * height, 0.0),
        );
        let mut cells = Vec::new();
        self.cover.visit(bounds, &mut |at, index| cells.push(((at - root) / height, index)));
        for (offset, index) in cells {
            let reach = Point::new(offset.x / HALF_WIDTH, offset.y).length();
            if reach < 1.0 {
                self.cover.values_mut()[index] = 1.0;
                self.lean.values_mut()[index] = lean + offset.x / (HUB - offset.y);
                self.light.values_mut()[index] = light - 2.0 * offset.y - 1.0;
            }
        }
    }
}
