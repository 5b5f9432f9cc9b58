//! A direction at every point of a picture.

use alloc::{vec, vec::Vec};

use engrave_core::{BoxBlur, Plane};
use engrave_ribbon::{Error, Point};

use super::Direction;
use crate::ScalarField;
use crate::field::locate;
use crate::scalar::tone_at;

/// Where a blur gathers less of its mask than this, its result fades to nothing.
const LEAST_WEIGHT: f32 = 1e-3;

/// A grid of [`Direction`]s, stretched over a picture and read between its cells.
///
/// Make one [from a function](Self::from_fn), [from a picture's structure](Self::from_structure),
/// [from a height](Self::from_level_lines), [from a normal map](Self::from_curvature) or
/// [from a few strokes](Self::from_guides). Lengths are in the
/// picture's units, whatever the grid. Every operation costs time in proportion to the cells.
#[derive(Clone, Debug, PartialEq)]
pub struct DirectionField {
    cells: Vec<Direction>,
    grid: [usize; 2],
    size: Point,
    /// Cells to a unit of the picture, across and down.
    density: Point,
}

impl DirectionField {
    /// The most cells that [`from_fn`](Self::from_fn) makes.
    pub const MOST_CELLS: usize = 1 << 26;

    /// Reads `direction`, which may give a vector, at the centre of cells that are at most `cell` wide.
    ///
    /// # Errors
    ///
    /// [`Error::Bounds`], if the size or the cell is not positive, or if there would be more than
    /// [`MOST_CELLS`](Self::MOST_CELLS).
    pub fn from_fn<D: Into<Direction>>(
        size: impl Into<Point>,
        cell: f32,
        direction: impl Fn(Point) -> D,
    ) -> Result<Self, Error> {
        let size = size.into();
        let [columns, rows] = [size.x, size.y].map(|side| libm::ceilf(side / cell));
        if !(cell > 0.0
            && columns >= 1.0
            && rows >= 1.0
            && columns * rows <= Self::MOST_CELLS as f32)
        {
            return Err(Error::Bounds);
        }
        Ok(Self::empty([columns as usize, rows as usize], size).map(|at, _| direction(at).into()))
    }

    /// A field with no direction anywhere. Neither side of the grid is 0.
    pub(super) fn empty(grid: [usize; 2], size: Point) -> Self {
        let density = Point::new(grid[0] as f32 / size.x, grid[1] as f32 / size.y);
        Self { cells: vec![Direction::NONE; grid[0] * grid[1]], grid, size, density }
    }

    /// The width and the height of the picture.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The direction at a point. Past the centres of the outer cells, it stays as it is there.
    #[inline]
    pub fn at(&self, point: Point) -> Direction {
        let [columns, rows] = self.grid;
        let (x, across) = locate(point.x, self.density.x, columns);
        let (y, down) = locate(point.y, self.density.y, rows);
        let along_row = |y: usize| {
            self.cells[y * columns + x]
                .lerp(self.cells[y * columns + (x + 1).min(columns - 1)], across)
        };
        along_row(y).lerp(along_row((y + 1).min(rows - 1)), down)
    }

    /// The direction at a point, from only those of the four cells round it whose centres are visible.
    pub(super) fn at_visible(&self, point: Point, is_visible: impl Fn(Point) -> bool) -> Direction {
        let [columns, rows] = self.grid;
        let (x, across) = locate(point.x, self.density.x, columns);
        let (y, down) = locate(point.y, self.density.y, rows);
        let mut sum = Direction::NONE;
        for (y, row_share) in [(y, 1.0 - down), ((y + 1).min(rows - 1), down)] {
            for (x, share) in [(x, 1.0 - across), ((x + 1).min(columns - 1), across)] {
                if is_visible(centre([x, y], self.density)) {
                    sum += self.cells[y * columns + x] * (row_share * share);
                }
            }
        }
        sum
    }

    /// Changes each cell by a function of its centre and its direction.
    ///
    /// ```
    /// # use engrave_hatch::{Direction, DirectionField, Point};
    /// # let field = DirectionField::from_fn([90.0, 90.0], 3.0, |at| at)?;
    /// let crossing = field.clone().map(|_, direction| direction.turned(60.0));
    /// let level_where_unsure = field.map(|_, direction| direction + Direction::degrees(0.0) * 0.1);
    /// # Ok::<(), engrave_hatch::Error>(())
    /// ```
    #[must_use]
    pub fn map(self, mut change: impl FnMut(Point, Direction) -> Direction) -> Self {
        let density = self.density;
        self.map_cells(|cell, direction| change(centre(cell, density), direction))
    }

    /// Changes each cell by a function of its column, its row and its direction. A result that is not finite is no direction.
    pub(super) fn map_cells(
        mut self,
        mut change: impl FnMut([usize; 2], Direction) -> Direction,
    ) -> Self {
        for (y, row) in self.cells.chunks_mut(self.grid[0]).enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell =
                    Some(change([x, y], *cell)).filter(|new| new.0.is_finite()).unwrap_or_default();
            }
        }
        self
    }

    /// Moves each direction toward that of `other`, by a `share` from 0 to 1.
    #[must_use]
    pub fn blend(self, other: &Self, share: impl ScalarField) -> Self {
        self.map(|at, direction| direction.lerp(other.at(at), tone_at(&share, at)))
    }

    /// Averages the directions under a Gaussian of about this standard deviation.
    #[must_use]
    pub fn blur(self, sigma: f32) -> Self {
        self.blur_within(sigma, 1.0)
    }

    /// [Blurs](Self::blur) the directions, each counting by `mask`, from 0 to 1. Nothing leaks in from outside the mask,
    /// and what is inside it carries on a little past its edge.
    #[must_use]
    pub fn blur_within(self, sigma: f32, mask: impl ScalarField) -> Self {
        let weights = self.weights(&mask);
        let sums = self.weighted_sums(sigma, &weights);
        let total = self.blurred(sigma, weights);
        self.map_cells(|[x, y], _| sums([x, y]) * (1.0 / total.at(x, y).max(LEAST_WEIGHT)))
    }

    /// A mask at each cell's centre.
    pub(super) fn weights(&self, mask: &dyn ScalarField) -> Plane {
        Plane::from_fn(self.grid[0], self.grid[1], |x, y| {
            tone_at(mask, centre([x, y], self.density))
        })
    }

    /// The blur of the cells times their weights, by column and row.
    pub(super) fn weighted_sums(
        &self,
        sigma: f32,
        weights: &Plane,
    ) -> impl Fn([usize; 2]) -> Direction + use<> {
        let [cosines, sines] =
            [0, 1].map(|axis| self.blur_of(sigma, weights, |cell| <[f32; 2]>::from(cell.0)[axis]));
        move |[x, y]| Direction(Point::new(cosines.at(x, y), sines.at(x, y)))
    }

    /// The blur of some measure of the cells, times their weights.
    pub(super) fn blur_of(
        &self,
        sigma: f32,
        weights: &Plane,
        measure: impl Fn(Direction) -> f32,
    ) -> Plane {
        let mut plane = weights.clone();
        plane
            .values_mut()
            .iter_mut()
            .zip(&self.cells)
            .for_each(|(weight, &cell)| *weight *= measure(cell));
        self.blurred(sigma, plane)
    }

    pub(super) fn blurred(&self, sigma: f32, mut plane: Plane) -> Plane {
        // Three passes of a box of radius r have a variance of r (r + 1).
        let radius = |density: f32, cells: usize| {
            (Point::new(sigma.max(0.0) * density, 0.5).length() as usize).min(cells)
        };
        let [columns, rows] = plane.size();
        BoxBlur::new(0)
            .with_radii(radius(self.density.x, columns), radius(self.density.y, rows))
            .apply(&mut plane);
        plane
    }
}

fn centre([x, y]: [usize; 2], density: Point) -> Point {
    Point::new((x as f32 + 0.5) / density.x, (y as f32 + 0.5) / density.y)
}
