//! Which point of the lines so far is nearest to each place.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, Rect};

/// The number of no point.
const NONE: u32 = u32::MAX;

/// A Voronoi diagram on a grid: each cell holds the nearest of the points that have claimed it.
pub(super) struct NearestMap {
    /// For each cell, the square of the distance in cells in the high half, and the point's number in the
    /// low. The bits of a positive float sort as it does, so the least entry is the nearest.
    cells: Vec<u64>,
    grid: [usize; 2],
    /// The centre of the first cell.
    origin: Point,
    /// Cells to a unit of the picture.
    density: f32,
}

impl NearestMap {
    /// An empty map of `bounds`, with cells of this side.
    pub(super) fn new(bounds: Rect, cell: f32) -> Self {
        let size = bounds.size() / cell;
        let grid = [size.x as usize + 2, size.y as usize + 2];
        Self {
            cells: vec![u64::MAX; grid[0] * grid[1]],
            grid,
            origin: bounds.min,
            density: 1.0 / cell,
        }
    }

    /// Gives a point each cell within `reach` across and down that has no nearer one, and whose centre `is_visible`.
    #[inline]
    pub(super) fn claim(
        &mut self,
        number: usize,
        at: Point,
        reach: f32,
        is_visible: impl Fn(Point) -> bool,
    ) {
        let at = self.in_cells(at);
        let reach = reach * self.density;
        let span = |middle: f32, cells: usize| {
            let end = ((middle + reach + 1.0) as u32 as usize).min(cells);
            ((middle - reach + 1.0) as u32 as usize).min(end)..end
        };
        let columns = span(at.x, self.grid[0]);
        for y in span(at.y, self.grid[1]) {
            let (mut across, down) = (columns.start as i32 as f32 - at.x, y as i32 as f32 - at.y);
            for cell in &mut self.cells[y * self.grid[0]..][columns.clone()] {
                let square = across * across + down * down;
                if is_visible(self.origin + (at + Point::new(across, down)) / self.density) {
                    *cell = (*cell).min(u64::from(square.to_bits()) << 32 | number as u64);
                }
                across += 1.0;
            }
        }
    }

    /// The point that holds the cell round a place.
    #[inline]
    pub(super) fn nearest(&self, at: Point) -> Option<usize> {
        self.holder(self.in_cells(at) + Point::new(0.5, 0.5))
    }

    /// The points that hold the four cells whose centres surround a place.
    #[inline]
    pub(super) fn around(&self, at: Point) -> impl Iterator<Item = usize> {
        let at = self.in_cells(at);
        Rect::of_size([1.0, 1.0])
            .corners()
            .into_iter()
            .filter_map(move |corner| self.holder(at + corner))
    }

    /// The number of cells.
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The centre of a cell, if no point has claimed it from nearer than `distance`.
    #[inline]
    pub(super) fn vacant(&self, cell: usize, distance: f32) -> Option<Point> {
        let least = distance * self.density;
        ((self.cells[cell] >> 32) as u32 >= (least * least).to_bits()).then(|| {
            self.origin
                + Point::new((cell % self.grid[0]) as f32, (cell / self.grid[0]) as f32)
                    / self.density
        })
    }

    #[inline]
    fn in_cells(&self, at: Point) -> Point {
        (at - self.origin) * self.density
    }

    #[inline]
    fn holder(&self, at: Point) -> Option<usize> {
        let [x, y] = [
            (at.x as u32 as usize).min(self.grid[0] - 1),
            (at.y as u32 as usize).min(self.grid[1] - 1),
        ];
        Some(self.cells[y * self.grid[0] + x] as u32)
            .filter(|&number| number != NONE)
            .map(|number| number as usize)
    }
}
