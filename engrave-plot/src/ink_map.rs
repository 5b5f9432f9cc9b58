//! How much ink lies round each place.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, Rect};

/// The most cells in a map, and along one side of it. A larger one has larger cells.
const MOST_CELLS: f32 = 8_388_608.0;
const MOST_ALONG: f32 = 65_536.0;
/// The cells beyond each side, which hold what is spread past it.
const PADDING: usize = 2;

/// The share of the paper that is inked, blurred over about a cell.
///
/// Areas of ink are spread by a quadratic B-spline, and read back by the same, so a line weighs the same wherever
/// it lies among the cells.
///
/// ```
/// use engrave_plot::InkMap;
/// use engrave_ribbon::{Point, Rect};
///
/// let mut map = InkMap::new(Rect::of_size([40.0, 40.0]), 4.0);
/// // A dot of area 1 in each square of 4.
/// (0..400).for_each(|i| map.add(Point::new((i % 20 * 2) as f32, (i / 20 * 2) as f32), 1.0));
/// assert!((map.at(Point::new(17.0, 23.0)) - 0.25).abs() < 1e-3);
/// ```
#[derive(Clone, Debug)]
pub struct InkMap {
    shares: Vec<f32>,
    columns: usize,
    bounds: Rect,
    /// Cells to a unit of length.
    density: f32,
}

impl InkMap {
    /// Bare paper, in square cells of side `cell`. A place outside `bounds` counts as the nearest within.
    pub fn new(bounds: Rect, cell: f32) -> Self {
        let size = bounds.size();
        let is_sound = size.dot(size).is_finite() && size.x >= 0.0 && size.y >= 0.0;
        let bounds = if is_sound { bounds } else { Rect::of_size(Point::ZERO) };
        let size = bounds.size();
        let least = libm::sqrtf(size.x * size.y / MOST_CELLS).max(size.x.max(size.y) / MOST_ALONG);
        let density = cell.max(least).max(1e-12).recip();
        let [columns, rows] =
            [size.x, size.y].map(|side| (side * density) as usize + 1 + 2 * PADDING);
        Self { shares: vec![0.0; columns * rows], columns, bounds, density }
    }

    /// Lays an area of ink at a place, or takes it away if that is negative.
    #[inline]
    pub fn add(&mut self, at: Point, area: f32) {
        let (first, across, down) = self.locate(at);
        let share = area * self.density * self.density;
        for (row, down) in down.into_iter().enumerate() {
            let cells = &mut self.shares[first + row * self.columns..][..3];
            cells.iter_mut().zip(across).for_each(|(cell, across)| *cell += share * down * across);
        }
    }

    /// The share of the paper round a place that is inked. Ink that overlaps is counted twice.
    #[inline]
    pub fn at(&self, at: Point) -> f32 {
        let (first, [left, middle, right], down) = self.locate(at);
        let row = |row: usize| {
            let cells = &self.shares[first + row * self.columns..][..3];
            (cells[0] * left + cells[1] * middle + cells[2] * right) * down[row]
        };
        row(0) + row(1) + row(2)
    }

    /// The value of each cell. Two maps of the same bounds and cell have them in the same order.
    pub fn cells(&self) -> &[f32] {
        &self.shares
    }

    /// The value of each cell, to be changed.
    pub fn cells_mut(&mut self) -> &mut [f32] {
        &mut self.shares
    }

    /// The first of the nine cells round a place, and their weights across and down.
    #[inline]
    fn locate(&self, at: Point) -> (usize, [f32; 3], [f32; 3]) {
        let along = |value: f32, min: f32, max: f32| {
            let place = (value.max(min).min(max) - min) * self.density;
            let cell = place as i32;
            let t = place - place as i32 as f32;
            (
                cell as usize + PADDING - 1,
                [0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t],
            )
        };
        let Rect { min, max } = self.bounds;
        let (column, across) = along(at.x, min.x, max.x);
        let (row, down) = along(at.y, min.y, max.y);
        (row * self.columns + column, across, down)
    }
}
