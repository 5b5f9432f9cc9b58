//! Where one surface passes in front of another.

use alloc::vec::Vec;

use engrave_core::View;
use engrave_ribbon::{Point, Rect};

use crate::jumps::{Axis, Jumps};

/// The least jump, as a share of the spread of the depths. It is four steps of a depth map of bytes.
const LEAST_JUMP: f32 = 0.02;

/// About the most depths that the spread is measured on.
const SAMPLES: usize = 4096;

/// The edges where a depth map jumps, because one surface passes in front of another.
///
/// [`Streamliner::with_occlusions`](crate::Streamliner::with_occlusions) ends lines on them.
///
/// ```
/// use engrave_hatch::{Occlusions, Plane};
///
/// let card_on_a_slope = Plane::from_fn(40, 40, |x, y| if x < 20 { 5.0 } else { 100.0 + y as f32 });
/// let occlusions = Occlusions::from_depth(&card_on_a_slope, [80.0, 80.0]);
/// assert!(occlusions.separate([38.0, 10.0], [42.0, 10.0]));
/// assert!(!occlusions.separate([60.0, 10.0], [60.0, 70.0]));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Occlusions {
    jumps: Jumps,
    /// Pixels of the depth map to a unit of the picture, across and down.
    density: Point,
}

impl Occlusions {
    /// Finds the jumps of a depth map, which is stretched over `size`. The cost is linear in its pixels.
    ///
    /// The depths may have any range, and grow toward the viewer or away. The background may be a far plane, infinite
    /// or NaN. A jump is a step that is over four times as steep as the slopes on both of its sides, and over a
    /// fiftieth of the spread of the scene's depths. So a slope of four pixels or more is no jump, however steep it is.
    pub fn from_depth<'a>(depth: impl Into<View<'a>>, size: impl Into<Point>) -> Self {
        let depth = depth.into();
        let size = size.into();
        Self {
            jumps: Jumps::find(depth, LEAST_JUMP * spread(depth)),
            density: Point::new(depth.width() as f32 / size.x, depth.height() as f32 / size.y),
        }
    }

    /// Whether the straight way between two points crosses a jump. The depth map's outer pixels carry on past its edge.
    pub fn separate(&self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let [from, to] = [from.into(), to.into()].map(|at| self.in_pixels(at));
        let [mut pixel, last] = [from, to].map(|at| self.pixel(at));
        while pixel != last {
            // The share of the way at which it leaves this pixel's column (0) or row (1).
            let exit = |axis: usize| {
                let side = pixel[axis] + usize::from(last[axis] > pixel[axis]);
                (side as f32 - from[axis]) / (to[axis] - from[axis])
            };
            let is_across = pixel[1] == last[1] || pixel[0] != last[0] && exit(0) < exit(1);
            let axis = if is_across { Axis::Across } else { Axis::Down };
            let is_forward = last[axis as usize] > pixel[axis as usize];
            let next = axis.moved(pixel, if is_forward { 1 } else { -1 });
            if self.jumps.is_after(pixel.min(next), axis) {
                return true;
            }
            pixel = next;
        }
        false
    }

    /// Whether any jump touches a rectangle.
    pub(super) fn touch(&self, area: Rect) -> bool {
        let [[left, top], [right, bottom]] =
            [area.min, area.max].map(|at| self.pixel(self.in_pixels(at)));
        let has_jump = |pixel| Axis::BOTH.iter().any(|&axis| self.jumps.is_after(pixel, axis));
        (top..=bottom).any(|y| (left..=right).any(|x| has_jump([x, y])))
    }

    fn in_pixels(&self, at: Point) -> [f32; 2] {
        [at.x * self.density.x, at.y * self.density.y]
    }

    /// The pixel that is nearest to a place, which is measured in pixels.
    fn pixel(&self, at: [f32; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (at[axis] as usize).min(self.jumps.grid[axis] - 1))
    }
}

/// The range of the middle four fifths of the depths. It leaves out the least depth and the greatest, however many
/// pixels have them, since either may be a far plane.
fn spread(depth: View<'_>) -> f32 {
    let finite =
        || (0..depth.height()).flat_map(|y| depth.row(y)).filter(|value| value.is_finite());
    let least = finite().fold(f32::INFINITY, |least, &value| least.min(value));
    let most = finite().fold(f32::NEG_INFINITY, |most, &value| most.max(value));
    let between = || finite().copied().filter(|&value| least < value && value < most);
    // An odd stride does not keep to a few columns of a picture whose width is a power of two.
    let stride = (between().count() / SAMPLES) | 1;
    let mut samples: Vec<f32> = between().step_by(stride).collect();
    samples.sort_unstable_by(f32::total_cmp);
    let tenth = samples.len() / 10;
    samples.get(tenth).map_or(0.0, |low| samples[samples.len() - 1 - tenth] - low)
}

/// The [`Occlusions`] that lines are laid among, if there are any.
#[derive(Clone, Copy, Debug)]
pub(super) struct Barriers<'a> {
    pub(super) occlusions: Option<&'a Occlusions>,
    /// Where the lines' origin lies in the occlusions' picture.
    pub(super) origin: Point,
}

impl Barriers<'_> {
    /// Whether a jump lies between two points.
    #[inline]
    pub(super) fn separate(&self, from: Point, to: Point) -> bool {
        self.occlusions.is_some_and(|all| all.separate(from + self.origin, to + self.origin))
    }

    /// Whether a jump lies within `reach` of a point, across and down.
    #[inline]
    pub(super) fn are_near(&self, at: Point, reach: f32) -> bool {
        let at = at + self.origin;
        self.occlusions.is_some_and(|all| all.touch(Rect::new(at, at).inflate(reach)))
    }
}
