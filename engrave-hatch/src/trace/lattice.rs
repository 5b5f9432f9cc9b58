//! Marching squares: where the phase is whole, on a lattice of samples.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, Rect};

use super::{TraceError, Tracer};
use crate::{Batch, Family, Level};

/// The most lines that may cross one edge: each has a bit of a byte.
const MOST_LINES: f32 = 8.0;
/// Past this an `f32` has too few digits to tell a line from the gap beside it.
const LARGEST_PHASE: f32 = 4e6;

/// The rough course of one line, with higher phases on its right.
#[derive(Default)]
pub(super) struct Contour {
    pub(super) phase: f32,
    pub(super) points: Vec<Point>,
    pub(super) closed: bool,
}

/// A column and a row of the lattice.
type Node = [isize; 2];

/// An edge that a contour crosses, from the node under its phase to the node at or over it.
#[derive(Clone, Copy)]
struct Crossing {
    low: Node,
    high: Node,
}

pub(super) struct Lattice {
    origin: Point,
    step: f32,
    columns: usize,
    phases: Vec<f32>,
    /// For the edge to the right of each node and the edge below it, the lines already followed.
    followed: Vec<u8>,
    /// The first edge that may still have a line to follow.
    next_edge: usize,
}

impl Lattice {
    pub(super) fn new<E>(
        family: &dyn Family,
        bounds: Rect,
        step: f32,
        level: Level,
    ) -> Result<Self, TraceError<E>> {
        let cells = bounds.size() * (1.0 / step);
        let [across, down] = [cells.x, cells.y].map(|side| libm::ceilf(side) + 1.0);
        if !(step > 0.0 && across > 1.0 && down > 1.0 && across * down <= Tracer::MOST_CELLS as f32)
        {
            return Err(TraceError::Bounds);
        }
        let (columns, nodes) = (across as usize, across as usize * down as usize);
        let (mut phases, mut batch) = (vec![0.0; nodes], Batch::new(level));
        for (y, row) in phases.chunks_exact_mut(columns).enumerate() {
            for (chunk, phases) in row.chunks_mut(Batch::LEN).enumerate() {
                let x = |i: usize| (chunk * Batch::LEN + i.min(phases.len() - 1)) as f32;
                batch.at = [
                    core::array::from_fn(|i| bounds.min.x + x(i) * step),
                    [bounds.min.y + y as f32 * step; Batch::LEN],
                ];
                family.batch(&mut batch);
                phases.copy_from_slice(&batch.phase[..phases.len()]);
            }
        }
        let jumps = |a: &[f32], b: &[f32]| {
            a.iter().zip(b).fold(false, |any, (a, b)| {
                any | ((a - b).abs() >= MOST_LINES)
                    | (a.abs() > LARGEST_PHASE)
                    | (b.abs() > LARGEST_PHASE)
            })
        };
        if jumps(&phases, &phases[columns..])
            || phases.chunks(columns).any(|row| jumps(row, &row[1..]))
        {
            return Err(TraceError::TooDense);
        }
        Ok(Self {
            origin: bounds.min,
            step,
            columns,
            phases,
            followed: vec![0; 2 * nodes],
            next_edge: 0,
        })
    }

    fn node(&self, index: usize) -> Node {
        // There are far fewer than 2³² nodes, and a short division is the faster.
        let (index, columns) = (index as u32, self.columns as u32);
        [(index % columns) as isize, (index / columns) as isize]
    }

    fn place(&self, [column, row]: Node) -> Point {
        self.origin + Point::new(column as f32, row as f32) * self.step
    }

    /// The phase at a node, if the lattice has it and it is a number.
    fn phase(&self, [column, row]: Node) -> Option<f32> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.columns)?;
        let index = usize::try_from(row).ok()? * self.columns + column;
        self.phases.get(index).copied().filter(|phase| !phase.is_nan())
    }

    /// An edge by its number, with the phases at its low and high ends.
    fn edge(&self, edge: usize) -> Option<(Crossing, f32, f32)> {
        let from = self.node(edge / 2);
        let to =
            [from[0] + isize::from(edge.is_multiple_of(2)), from[1] + isize::from(edge % 2 == 1)];
        let (a, b) = (self.phase(from)?, self.phase(to)?);
        Some(if a < b {
            (Crossing { low: from, high: to }, a, b)
        } else {
            (Crossing { low: to, high: from }, b, a)
        })
    }

    /// Marks a line as followed across an edge, and returns where, unless it already was.
    fn claim(&mut self, Crossing { low, high }: Crossing, phase: f32) -> Option<Point> {
        let [column, row] = [0, 1].map(|axis| low[axis].min(high[axis]) as usize);
        let edge = 2 * (row * self.columns + column) + usize::from(low[1] != high[1]);
        let bit = 1 << (phase as i32 & 7);
        if self.followed[edge] & bit != 0 {
            return None;
        }
        self.followed[edge] |= bit;
        let (under, over) = (self.phase(low)?, self.phase(high)?);
        Some(self.place(low).toward(self.place(high), (phase - under) / (over - under)))
    }

    /// Finds a line that has not been followed yet. Returns `false` when there is none.
    pub(super) fn next_contour(&mut self, contour: &mut Contour) -> bool {
        while self.next_edge < self.followed.len() {
            if let Some((start, low, high)) = self.edge(self.next_edge) {
                for line in floor(low) + 1..floor(high) + 1 {
                    let Some(point) = self.claim(start, line as f32) else { continue };
                    contour.phase = line as f32;
                    contour.points.clear();
                    contour.points.push(point);
                    contour.closed = self.follow(start, -1, contour);
                    contour.points.reverse();
                    if !contour.closed {
                        self.follow(start, 1, contour);
                    }
                    return true;
                }
            }
            self.next_edge += 1;
        }
        false
    }

    /// Follows a line forward (1) or back (−1) from a crossing. Returns whether it came round.
    fn follow(&mut self, mut at: Crossing, sense: isize, contour: &mut Contour) -> bool {
        while let Some(next) = self.advance(at, sense, contour.phase) {
            let Some(point) = self.claim(next, contour.phase) else { return true };
            contour.points.push(point);
            at = next;
        }
        false
    }

    /// The edge by which a line leaves the next square.
    fn advance(
        &self,
        Crossing { low, high }: Crossing,
        sense: isize,
        phase: f32,
    ) -> Option<Crossing> {
        let ahead = [(high[1] - low[1]) * sense, (low[0] - high[0]) * sense];
        let [past_low, past_high] =
            [low, high].map(|node| [node[0] + ahead[0], node[1] + ahead[1]]);
        let (a, b) = (self.phase(past_low)?, self.phase(past_high)?);
        let round_low = match (a >= phase, b >= phase) {
            (false, true) => return Some(Crossing { low: past_low, high: past_high }),
            // A saddle: the middle of the square decides. Summing by diagonals gives the same
            // answer from every side.
            (true, false) => (self.phase(low)? + b) + (self.phase(high)? + a) >= 4.0 * phase,
            (both, _) => both,
        };
        Some(if round_low {
            Crossing { low, high: past_low }
        } else {
            Crossing { low: past_high, high }
        })
    }
}

/// For a phase within [`LARGEST_PHASE`].
fn floor(phase: f32) -> i32 {
    phase as i32 - i32::from((phase as i32 as f32) > phase)
}
