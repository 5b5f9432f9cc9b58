//! Thinning marks to lines one cell wide, by peeling them from each side in turn.

use alloc::vec::Vec;

use engrave_core::Plane;
use engrave_hatch::Point;

/// The cells that are left of some marks. A cell's index is that of the plane, whose border is always bare.
pub(super) struct Skeleton {
    is_set: Vec<bool>,
    /// The rounds of peeling that it took to reach each cell.
    depths: Vec<u16>,
    columns: usize,
}

impl Skeleton {
    /// Thins the cells of a plane that are over a half. The cost is linear in the cells.
    pub(super) fn new(marks: &Plane) -> Self {
        let [columns, rows] = marks.size();
        let is_inner = |index: usize| {
            (1..columns - 1).contains(&(index % columns))
                && (1..rows - 1).contains(&(index / columns))
        };
        let is_set: Vec<bool> = marks
            .values()
            .iter()
            .enumerate()
            .map(|(index, &ink)| ink > 0.5 && is_inner(index))
            .collect();
        let mut skeleton = Self { depths: alloc::vec![0; is_set.len()], is_set, columns };
        let mut rim: Vec<usize> =
            skeleton.cells().filter(|&cell| skeleton.ring(cell).contains(&false)).collect();
        rim.iter().for_each(|&cell| skeleton.depths[cell] = 1);
        let mut depth: u16 = 1;
        while !rim.is_empty() {
            depth = depth.saturating_add(1);
            rim = skeleton.peel(&rim);
            for &cell in &rim {
                if skeleton.depths[cell] == 0 {
                    skeleton.depths[cell] = depth;
                }
            }
        }
        skeleton
    }

    /// Takes from a rim each cell that no line needs, and returns the cells that were beside those.
    fn peel(&mut self, rim: &[usize]) -> Vec<usize> {
        let mut exposed = Vec::new();
        for side in [0, 4, 2, 6] {
            let facing: Vec<usize> = rim
                .iter()
                .copied()
                .filter(|&cell| self.is_set[cell] && !self.ring(cell)[side] && self.is_spare(cell))
                .collect();
            for cell in facing {
                if self.is_spare(cell) {
                    self.is_set[cell] = false;
                    exposed.extend(self.around(cell));
                }
            }
        }
        exposed.retain(|&cell| self.is_set[cell]);
        exposed.sort_unstable();
        exposed.dedup();
        exposed
    }

    /// Whether a cell ends no line and joins nothing, by Yokoi's connectivity number.
    fn is_spare(&self, cell: usize) -> bool {
        let ring = self.ring(cell);
        let gaps = (0..8)
            .step_by(2)
            .filter(|&side| !ring[side] && (ring[side + 1] || ring[(side + 2) % 8]));
        gaps.count() == 1 && ring.iter().filter(|&&is_set| is_set).count() > 1
    }

    /// The eight cells round one, in order from the one above it.
    fn around(&self, cell: usize) -> [usize; 8] {
        let [above, below] = [cell - self.columns, cell + self.columns];
        [above, above + 1, cell + 1, below + 1, below, below - 1, cell - 1, above - 1]
    }

    fn ring(&self, cell: usize) -> [bool; 8] {
        self.around(cell).map(|other| self.is_set[other])
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_set.len()).filter(|&cell| self.is_set[cell])
    }

    /// The cells that a line goes on to from one. It cuts no corner that has a cell.
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let ring = self.ring(cell);
        let is_next = move |side: usize| {
            ring[side] && (side.is_multiple_of(2) || !ring[side - 1] && !ring[(side + 1) % 8])
        };
        self.around(cell)
            .into_iter()
            .enumerate()
            .filter(move |&(side, _)| is_next(side))
            .map(|(_, other)| other)
    }

    /// The width that the mark had at a cell of its skeleton, in cells.
    pub(super) fn width(&self, cell: usize) -> f32 {
        2.0 * f32::from(self.depths[cell])
    }

    pub(super) fn remove(&mut self, cell: usize) {
        self.is_set[cell] = false;
    }

    /// A cell's column and row.
    pub(super) fn place(&self, cell: usize) -> Point {
        Point::new((cell % self.columns) as f32, (cell / self.columns) as f32)
    }

    /// The number of cells, set or not.
    pub(super) fn len(&self) -> usize {
        self.is_set.len()
    }
}
