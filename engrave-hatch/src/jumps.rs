//! Where a grid of values jumps, as depth does at a silhouette.

use alloc::{vec, vec::Vec};

use engrave_core::View;

/// A jump is this many times as steep as the slopes on both of its sides. The last step before a sphere's rim is
/// up to 3.2 times as steep as the slope inside it.
const STEEPER: f32 = 4.0;

/// The way from a cell to one of its two later neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::Across, Self::Down];

    /// The cell that lies so many `steps` this way. Before the first cell, a coordinate wraps to past the last.
    #[inline]
    pub(crate) fn moved(self, mut cell: [usize; 2], steps: isize) -> [usize; 2] {
        cell[self as usize] = cell[self as usize].wrapping_add_signed(steps);
        cell
    }
}

/// The pairs of neighbouring cells between which a grid jumps.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Jumps {
    /// For each cell, whether the grid jumps after it along each [`Axis`].
    after: Vec<[bool; 2]>,
    pub(crate) grid: [usize; 2],
}

impl Jumps {
    /// Finds the steps that are larger than `least` and far steeper than the slopes beside them, and those between a
    /// finite value and one that is not. A slope is the gentler of the two next steps, so a jump may be smeared over
    /// three steps, as in a picture that is antialiased.
    pub(crate) fn find(values: View<'_>, least: f32) -> Self {
        let grid = [values.width(), values.height()];
        let value = |[x, y]: [usize; 2]| (x < grid[0] && y < grid[1]).then(|| values.row(y)[x]);
        let is_jump = |cell: [usize; 2], here: f32, axis: Axis| {
            let Some(next) = value(axis.moved(cell, 1)) else { return false };
            if !(here.is_finite() && next.is_finite()) {
                return here.is_finite() != next.is_finite();
            }
            // The size of a step nearby. Off the grid or the surface it is NaN, which `min` and `max` pass over.
            let step_at = |offset: isize| {
                let ends = value(axis.moved(cell, offset)).zip(value(axis.moved(cell, offset + 1)));
                let step = ends.map(|(from, to)| (to - from).abs());
                step.filter(|step| step.is_finite()).unwrap_or(f32::NAN)
            };
            let slope = |side: isize| step_at(side).min(step_at(2 * side));
            let step = (next - here).abs();
            step > least && step > STEEPER * slope(-1).max(slope(1))
        };
        let mut after = vec![[false; 2]; grid[0] * grid[1]];
        for (y, row) in after.chunks_exact_mut(grid[0]).enumerate() {
            for (x, (jumps, &here)) in row.iter_mut().zip(values.row(y)).enumerate() {
                *jumps = Axis::BOTH.map(|axis| is_jump([x, y], here, axis));
            }
        }
        Self { after, grid }
    }

    /// Whether the grid jumps between a cell and the next along `axis`.
    #[inline]
    pub(crate) fn is_after(&self, [x, y]: [usize; 2], axis: Axis) -> bool {
        self.after[y * self.grid[0] + x][axis as usize]
    }

    /// Each cell that has a jump after it, with the axis of that jump.
    pub(crate) fn iter(&self) -> impl Iterator<Item = ([usize; 2], Axis)> {
        let columns = self.grid[0];
        let cells = self.after.iter().enumerate().filter(|(_, jumps)| **jumps != [false; 2]);
        cells.flat_map(move |(index, jumps)| {
            let axes = Axis::BOTH.into_iter().filter(|&axis| jumps[axis as usize]);
            axes.map(move |axis| ([index % columns, index / columns], axis))
        })
    }
}
