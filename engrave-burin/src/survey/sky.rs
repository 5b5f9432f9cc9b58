//! Finding the sky: all that can be reached from the top of the page without crossing a crisp edge.
//!
//! Clouds have too much texture to count as flat, but their edges are soft. A blurred background is found too.

use engrave_analysis::components;
use engrave_core::Plane;
use engrave_hatch::Point;

use crate::grids::Coarse;

/// The cells along the page's longer side. Lengths here are in those cells, so the sky is the same at any pitch.
const SIDE: usize = 280;

/// An edge is crisp if the picture changes by this much from one cell to the next.
const CRISP: f32 = 0.045;
/// How much more a change of colour counts than one of lightness.
const COLOUR_WEIGHT: f32 = 2.0;

/// The sky keeps about this far from every crisp edge while it spreads, so that it cannot leak through a gap in one.
const CLEARANCE: f32 = 2.0;

/// The sky may start in so many rows at the top. A scan often has a border.
const TOP_ROWS: usize = 8;

/// A sky takes up at least this share of the page.
const LEAST_SKY: f32 = 0.02;
/// What is all within the sky, and takes up less than this share of the page, is a wisp of cloud.
const LARGEST_WISP: f32 = 0.004;

/// How much of each cell is sky, given the picture's lightness and its two differences of colour.
pub(crate) fn find(lightness: &Coarse, [blue, red]: &[Coarse; 2]) -> Coarse {
    let longer = lightness.width().max(lightness.height());
    let size = lightness.size().map(|side| (side * SIDE / longer).max(1));
    let [light, blue, red] = [lightness, blue, red].map(|plane| plane.resized(size));
    let edges = Plane::from_fn(size[0], size[1], |x, y| {
        slope(&light, x, y) + COLOUR_WEIGHT * (slope(&blue, x, y) + slope(&red, x, y))
    });
    let open = edges.blurred(1.0).map(|edge| f32::from(edge < CRISP)).blurred(CLEARANCE);

    let share_of_page = |part: &[usize]| part.len() as f32 / (size[0] * size[1]) as f32;
    let mut sky = Plane::new(size[0], size[1]);
    for part in components(&open, |share| share > 0.9) {
        if share_of_page(&part) > LEAST_SKY && part.iter().any(|&index| index < TOP_ROWS * size[0])
        {
            part.iter().for_each(|&index| sky.values_mut()[index] = 1.0);
        }
    }
    // The sky takes back its clearance, and so reaches the edges.
    let mut sky = sky.blurred(1.25 * CLEARANCE).map(|near| f32::from(near > 0.03));
    for part in components(&sky, |share| share < 0.5) {
        if share_of_page(&part) < LARGEST_WISP {
            part.iter().for_each(|&index| sky.values_mut()[index] = 1.0);
        }
    }
    Coarse::stretched(lightness.grids(), sky.blurred(0.7)).soft_step([0.0, 1.0])
}

/// How much a plane changes from one cell to the next, round a cell.
fn slope(plane: &Plane, x: usize, y: usize) -> f32 {
    let across = plane.at(x + 1, y) - plane.at(x.saturating_sub(1), y);
    let down = plane.at(x, y + 1) - plane.at(x, y.saturating_sub(1));
    0.5 * Point::new(across, down).length()
}
