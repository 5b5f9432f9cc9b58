//! Fields of directions from the curvature of a normal map.

use alloc::vec::Vec;
use core::f32::consts::SQRT_2;

use engrave_core::{Plane, View};
use engrave_ribbon::Point;

use super::{Direction, DirectionField};
use crate::jumps::{Axis, Jumps};

/// The least jump in a component of a unit normal. It is four steps of a normal map of bytes.
const LEAST_JUMP: f32 = 8.0 / 255.0;

/// A cylinder whose radius is this many times the picture's longer side is nearly flat, and gets half of the strength.
const FLAT_RADIUS: f32 = 20.0;

/// One of the two principal directions of a surface. They cross at a right angle on the surface, but not always in
/// the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Curvature {
    /// The way that the surface bends most, outward or inward: round a cylinder.
    #[default]
    Greatest,
    /// The way that the surface bends least: along a cylinder.
    Least,
}

/// The rates of change of a normal's `x` and `y`, to a unit of the picture across and then down.
type Jacobian = [Point; 2];

impl DirectionField {
    /// The way that a surface bends most or least, from a map of its normals that is stretched over `size`.
    ///
    /// The normals are in the camera's frame, as OpenGL has it: `x` to the right, **`y` up**, and `z` toward the
    /// viewer. Negate `y` if yours points down, as the picture's own does. They may have any length. One that is zero or
    /// not finite is background. The view is taken as orthographic.
    ///
    /// The curvature is averaged over about `sigma`, which a map of bytes needs, but never across a silhouette or a
    /// crease. The strength is near 1 on a cylinder. It falls to 0 where the surface bends equally both ways, as a
    /// sphere does, and on a flat surface and the background.
    ///
    /// ```
    /// use engrave_hatch::{Curvature, DirectionField, Point, View};
    ///
    /// let across = (0..64 * 64).map(|i| (i % 64) as f32 / 32.0 - 1.0);
    /// let column: Vec<_> = across.map(|x| [x, 0.0, (1.0 - x * x).sqrt()]).collect();
    /// let field = DirectionField::from_curvature(View::new(&column, 64, 64)?, [64.0, 64.0], 1.0, Curvature::Least);
    /// assert!(field.at(Point::new(20.0, 30.0)).vector().x < 0.01);
    /// # Ok::<(), engrave_hatch::SizeError>(())
    /// ```
    pub fn from_curvature(
        normals: View<'_, [f32; 3]>,
        size: impl Into<Point>,
        sigma: f32,
        curvature: Curvature,
    ) -> Self {
        let size = size.into();
        let surface = Surface::new(normals);
        let grid = [normals.width(), normals.height()];
        let density = [grid[0] as f32 / size.x, grid[1] as f32 / size.y];
        let mut jacobians: Vec<Jacobian> =
            surface.pixels().map(|pixel| surface.jacobian(pixel, density)).collect();
        for axis in Axis::BOTH {
            surface.smooth(&mut jacobians, axis, sigma * density[axis as usize]);
        }
        let flat = 1.0 / (FLAT_RADIUS * size.x.max(size.y));
        Self::empty(grid, size).map_cells(|pixel, _| {
            principal_direction(jacobians[surface.index(pixel)], curvature, flat)
        })
    }
}

/// The parts of the unit normals that lie in the picture's plane, and where each of them jumps.
struct Surface {
    /// Rightward and downward. They are NaN in the background.
    components: [Plane; 2],
    jumps: [Jumps; 2],
}

impl Surface {
    fn new(normals: View<'_, [f32; 3]>) -> Self {
        let components = [(0, 1.0), (1, -1.0)].map(|(component, sign)| {
            Plane::from_fn(normals.width(), normals.height(), |column, row| {
                let normal @ [x, y, z] = normals.row(row)[column];
                let length = libm::sqrtf(x * x + y * y + z * z);
                if length.is_normal() { sign * normal[component] / length } else { f32::NAN }
            })
        });
        let jumps = components.each_ref().map(|plane| Jumps::find(plane.view(), LEAST_JUMP));
        Self { components, jumps }
    }

    /// Every pixel, row after row.
    fn pixels(&self) -> impl DoubleEndedIterator<Item = [usize; 2]> + use<> {
        let [columns, rows] = self.components[0].size();
        (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y]))
    }

    fn index(&self, [x, y]: [usize; 2]) -> usize {
        y * self.components[0].width() + x
    }

    /// The pixel one step forward (1) or back (−1), if the surface carries on to it smoothly.
    fn neighbour(&self, pixel: [usize; 2], axis: Axis, step: isize) -> Option<[usize; 2]> {
        let next = axis.moved(pixel, step);
        let is_joined = next[axis as usize] < self.components[0].size()[axis as usize]
            && !self.jumps.iter().any(|jumps| jumps.is_after(pixel.min(next), axis));
        is_joined.then_some(next)
    }

    /// Central differences, or one-sided ones beside a jump. They are zero in the background, and in a sliver
    /// between two jumps.
    fn jacobian(&self, pixel: [usize; 2], density: [f32; 2]) -> Jacobian {
        let normal = |[x, y]: [usize; 2]| {
            Point::from(self.components.each_ref().map(|plane| plane.at(x, y)))
        };
        let jacobian = Axis::BOTH.map(|axis| {
            let [from, to] = [-1, 1].map(|step| self.neighbour(pixel, axis, step).unwrap_or(pixel));
            let pixels = (to[axis as usize] - from[axis as usize]) as f32;
            (normal(to) - normal(from)) * (density[axis as usize] / pixels)
        });
        if jacobian.iter().all(|rate| rate.is_finite()) { jacobian } else { [Point::ZERO; 2] }
    }

    /// Runs an exponential filter forward and back along `axis`, with a standard deviation of `sigma` pixels.
    fn smooth(&self, jacobians: &mut [Jacobian], axis: Axis, sigma: f32) {
        // Two passes that each carry over a share `a` have a variance of 2a / (1 − a)².
        let carried = 1.0 - 2.0 / (1.0 + Point::new(sigma.max(0.0) * SQRT_2, 1.0).length());
        let mut carry = |pixel: [usize; 2], step: isize| {
            if let Some(before) = self.neighbour(pixel, axis, step) {
                let before = jacobians[self.index(before)];
                let here = &mut jacobians[self.index(pixel)];
                *here = [0, 1].map(|rate| here[rate].lerp(before[rate], carried));
            }
        };
        self.pixels().for_each(|pixel| carry(pixel, -1));
        self.pixels().rev().for_each(|pixel| carry(pixel, 1));
    }
}

/// Along a principal direction the normal turns toward the way that one moves, and that stays so in an orthographic
/// picture. So the Jacobian's eigenvectors are those directions as they are seen, and its eigenvalues are the curvatures.
fn principal_direction([across, down]: Jacobian, curvature: Curvature, flat: f32) -> Direction {
    let mean = 0.5 * (across.x + down.y);
    let half_difference = 0.5 * (across.x - down.y);
    let root = libm::sqrtf((half_difference * half_difference + down.x * across.y).max(0.0));
    let greatest = mean + root.copysign(mean);
    let least = mean - root.copysign(mean);
    let eigenvalue = if curvature == Curvature::Greatest { greatest } else { least };
    // Each row of the Jacobian gives the eigenvector, unless that row is nearly zero.
    let [first, second] =
        [Point::new(down.x, eigenvalue - across.x), Point::new(eigenvalue - down.y, across.y)];
    let vector = if first.dot(first) > second.dot(second) { first } else { second };
    Direction::along(vector) * ((greatest.abs() - least.abs()) / (greatest.abs() + flat))
}
