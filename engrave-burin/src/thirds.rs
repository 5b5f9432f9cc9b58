//! Moving a plane between a grid and one that has three times as many cells each way.

use alloc::{vec, vec::Vec};

use engrave_core::simd::{self, Lanes};
use engrave_core::{Plane, combine};

/// The fine cells along one side of a coarse cell.
pub(crate) const SUBDIVISION: usize = 3;
const THIRD: f32 = 1.0 / SUBDIVISION as f32;

/// The mean of each square of three cells by three. Past the plane, its edge repeats.
#[inline(never)]
pub(crate) fn shrunk(plane: &Plane) -> Plane {
    let [columns, rows] = plane.size().map(|side| side.div_ceil(SUBDIVISION));
    let mut small = Plane::new(columns, rows);
    let mut sums = vec![0.0; SUBDIVISION * columns];
    for y in 0..rows {
        let [top, middle, bottom] = [0, 1, 2].map(|down| plane.row(SUBDIVISION * y + down));
        combine!(simd::detect(), &mut sums, [top, middle, bottom], |_old, top, middle, bottom| top
            + middle
            + bottom);
        let last = sums[plane.width() - 1];
        sums[plane.width()..].fill(last);
        for (cell, [a, b, c]) in small.row_mut(y).iter_mut().zip(sums.as_chunks().0) {
            *cell = (a + b + c) * (1.0 / (SUBDIVISION * SUBDIVISION) as f32);
        }
    }
    small
}

/// Makes the rows of a plane as it lies on the finer grid, by linear interpolation. They are quickest in order.
pub(crate) struct Enlarger<'a> {
    plane: &'a Plane,
    /// An even and an odd row of the plane, each widened, with its number.
    widened: [(usize, Vec<f32>); 2],
    row: Vec<f32>,
}

impl<'a> Enlarger<'a> {
    pub(crate) fn new(plane: &'a Plane) -> Self {
        let row = vec![0.0; SUBDIVISION * plane.width()];
        Self { plane, widened: [(); 2].map(|()| (usize::MAX, row.clone())), row }
    }

    /// Makes row `y` of the finer grid.
    pub(crate) fn make_row(&mut self, y: usize) {
        let near = y / SUBDIVISION;
        let far = (near + y % SUBDIVISION).saturating_sub(1);
        for number in [near, far] {
            let (held, wide) = &mut self.widened[number % 2];
            if core::mem::replace(held, number) != number {
                widen(self.plane.row(number), wide);
            }
        }
        let [near, far] = [near, far].map(|number| &self.widened[number % 2].1);
        combine!(simd::detect(), &mut self.row, [near, far], |_old, near, far| near
            + (far - near) * THIRD);
    }

    /// The row that was last made.
    pub(crate) fn row(&self) -> &[f32] {
        &self.row
    }
}

/// Writes three cells for each of a row's.
fn widen(row: &[f32], out: &mut [f32]) {
    let mut here = row[0];
    let mut before = here;
    for (index, thirds) in out.as_chunks_mut().0.iter_mut().enumerate() {
        let after = row.get(index + 1).copied().unwrap_or(here);
        *thirds = [here.lerp(before, THIRD), here, here.lerp(after, THIRD)];
        (before, here) = (here, after);
    }
}
