//! Contour lines of a grid of values, by marching squares.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use crate::{Error, Point};

/// The most contours that may cross one edge of the grid: each has a bit of a byte.
const MOST_CROSSINGS: f32 = 8.0;
/// Past this, an `f32` has too few digits to tell one contour from the next.
const LARGEST_VALUE: f32 = 4e6;
/// Marks an edge that no contour may cross, as if all had been followed across it.
const STOPPED: u8 = u8::MAX;

/// A line along which a grid has one value. Higher values are on its right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contour {
    /// The value along it.
    pub level: f32,
    /// Where it crosses the grid's edges, in columns and rows.
    pub points: Vec<Point>,
    /// Whether it is a ring. If not, it ends at the border, at a NaN or at a jump.
    pub closed: bool,
}

/// A column and a row of the grid.
type Node = [isize; 2];

/// An edge that a contour crosses, from the node under its level to the node at or over it.
#[derive(Clone, Copy, PartialEq)]
struct Crossing {
    low: Node,
    high: Node,
}

/// Finds the [`Contour`]s of a grid, one at a time, from the top down. The cost is linear in the
/// values, and it holds two bytes for each.
///
/// ```
/// use engrave_ribbon::{Contour, Contours};
///
/// let hill = [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];
/// let (mut contours, mut contour) = (Contours::new(&hill, 3, 0.5)?, Contour::default());
/// assert!(contours.find_next(&mut contour) && contour.closed && contour.points.len() == 4);
/// assert!(!contours.find_next(&mut contour));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Contours<'a> {
    values: &'a [f32],
    columns: usize,
    base: f32,
    /// For the edge to the right of each node and the edge below it, the contours already followed.
    followed: Vec<u8>,
    /// The first edge that may still have a contour to follow.
    next_edge: usize,
}

impl<'a> Contours<'a> {
    /// Takes `values` in rows of `columns`, for contours at `base` and at every whole number from it.
    ///
    /// Contours stop where the grid is too steep for them: between neighbours that differ by 8 or more, and at a value
    /// over four million. Fails with [`Error::OutOfRange`] if over a quarter of it is so steep, or if the rows are not whole.
    pub fn new(values: &'a [f32], columns: usize, base: f32) -> Result<Self, Error> {
        let is_grid =
            values.len().checked_rem(columns) == Some(0) && (1..1 << 30).contains(&values.len());
        if !(is_grid && base.abs() <= LARGEST_VALUE) {
            return Err(Error::OutOfRange);
        }
        let mut followed = vec![0; 2 * values.len()];
        let mut edges = 0;
        let mut steep_edges = 0;
        for (index, value) in values.iter().enumerate() {
            let right = values
                .get(index + 1)
                .filter(|_| !(index as u32 + 1).is_multiple_of(columns as u32));
            for (edge, other) in (2 * index..).zip([right, values.get(index + columns)]) {
                let is_steep = |other: &f32| {
                    (value - other).abs() >= MOST_CROSSINGS
                        || value.abs().max(other.abs()) > LARGEST_VALUE
                };
                if other.is_none_or(is_steep) {
                    followed[edge] = STOPPED;
                }
                edges += usize::from(other.is_some());
                // A far plane is level, however far it is.
                steep_edges +=
                    usize::from(other.is_some_and(|other| other != value && is_steep(other)));
            }
        }
        if steep_edges > edges / 4 {
            return Err(Error::OutOfRange);
        }
        Ok(Self { values, columns, base, followed, next_edge: 0 })
    }

    /// Stops the contours that would pass between a node and the next one to its right, or below it if `is_down`.
    pub fn stop_between(&mut self, [column, row]: [usize; 2], is_down: bool) {
        if column < self.columns && row < self.values.len() / self.columns {
            self.followed[2 * (row * self.columns + column) + usize::from(is_down)] = STOPPED;
        }
    }

    /// Fills `contour` with one that has not been found yet. Returns `false` when there is none.
    pub fn find_next(&mut self, contour: &mut Contour) -> bool {
        while self.next_edge < self.followed.len() {
            if let Some((start, levels)) = self.crossed_edge(self.next_edge) {
                for level in levels {
                    let Some(point) = self.claim(start, level as f32) else { continue };
                    contour.points.clear();
                    contour.points.push(point);
                    contour.closed = self.follow(start, -1, level as f32, &mut contour.points);
                    contour.points.reverse();
                    if !contour.closed {
                        self.follow(start, 1, level as f32, &mut contour.points);
                    }
                    contour.level = self.base + level as f32;
                    return true;
                }
            }
            self.next_edge += 1;
        }
        false
    }

    fn node(&self, index: usize) -> Node {
        // There are far fewer than 2³² nodes, and a short division is the faster.
        let (index, columns) = (index as u32, self.columns as u32);
        [(index % columns) as isize, (index / columns) as isize]
    }

    /// The value at a node less the base, if the grid has that node and its value is a number.
    fn height(&self, [column, row]: Node) -> Option<f32> {
        let column = usize::try_from(column).ok().filter(|&column| column < self.columns)?;
        let index = usize::try_from(row).ok()? * self.columns + column;
        self.values.get(index).map(|value| value - self.base).filter(|height| !height.is_nan())
    }

    /// An edge by its number, with the levels that cross it, if any do.
    fn crossed_edge(&self, edge: usize) -> Option<(Crossing, Range<i32>)> {
        let (index, is_down) = (edge / 2, edge % 2 == 1);
        let other = self.values.get(index + if is_down { self.columns } else { 1 })?;
        if self.followed[edge] == STOPPED
            || floor(self.values[index] - self.base) == floor(other - self.base)
        {
            return None;
        }
        let from = self.node(index);
        let to = [from[0] + isize::from(!is_down), from[1] + isize::from(is_down)];
        let (a, b) = (self.height(from)?, self.height(to)?);
        let (low, high) = if a < b { (from, to) } else { (to, from) };
        Some((Crossing { low, high }, floor(a).min(floor(b)) + 1..floor(a).max(floor(b)) + 1))
    }

    /// Marks a contour as followed across an edge, and returns where, unless it already was.
    fn claim(&mut self, Crossing { low, high }: Crossing, level: f32) -> Option<Point> {
        let [column, row] = [0, 1].map(|axis| low[axis].min(high[axis]) as usize);
        let edge = 2 * (row * self.columns + column) + usize::from(low[1] != high[1]);
        let bit = 1 << (level as i32 & 7);
        if self.followed[edge] & bit != 0 {
            return None;
        }
        self.followed[edge] |= bit;
        let (under, over) = (self.height(low)?, self.height(high)?);
        let place = |[column, row]: Node| Point::new(column as f32, row as f32);
        Some(place(low).lerp(place(high), (level - under) / (over - under)))
    }

    /// Follows a contour forward (1) or back (−1) from a crossing. Returns whether it came round.
    fn follow(
        &mut self,
        start: Crossing,
        sense: isize,
        level: f32,
        points: &mut Vec<Point>,
    ) -> bool {
        let mut at = start;
        while let Some(next) = self.advance(at, sense, level) {
            let Some(point) = self.claim(next, level) else { return next == start };
            points.push(point);
            at = next;
        }
        false
    }

    /// The edge by which a contour leaves the next square.
    fn advance(
        &self,
        Crossing { low, high }: Crossing,
        sense: isize,
        level: f32,
    ) -> Option<Crossing> {
        let ahead = [(high[1] - low[1]) * sense, (low[0] - high[0]) * sense];
        let [past_low, past_high] =
            [low, high].map(|node| [node[0] + ahead[0], node[1] + ahead[1]]);
        let (a, b) = (self.height(past_low)?, self.height(past_high)?);
        let round_low = match (a >= level, b >= level) {
            (false, true) => return Some(Crossing { low: past_low, high: past_high }),
            // A saddle: the middle of the square decides. Summing by diagonals gives the same
            // answer from every side.
            (true, false) => (self.height(low)? + b) + (self.height(high)? + a) >= 4.0 * level,
            (both, _) => both,
        };
        Some(if round_low {
            Crossing { low, high: past_low }
        } else {
            Crossing { low: past_high, high }
        })
    }
}

/// The floor of a value within twice [`LARGEST_VALUE`]. In wasm, `libm` is slower.
fn floor(value: f32) -> i32 {
    value as i32 - i32::from((value as i32 as f32) > value)
}

/// The polygons round all the values that are over a `level` between 0 and 1, clockwise, and round their holes. The values are rows of
/// so many `columns`, and each stands at the middle of a unit square. Past the grid they count as 0.
///
/// ```
/// let polygons = engrave_ribbon::outlines(&[0.0, 1.0, 1.0, 0.0, 1.0, 1.0], 3, 0.5);
/// // A square of two units, less its corners.
/// assert_eq!(engrave_ribbon::signed_area(&polygons[0]), 3.5);
/// ```
pub fn outlines(values: &[f32], columns: usize, level: f32) -> crate::Polygons {
    let stride = columns + 2;
    let mut padded = alloc::vec![0.0; stride];
    for row in values.chunks_exact(columns.max(1)) {
        padded.push(0.0);
        padded.extend(row.iter().map(|value| value.clamp(0.0, 1.0)));
        padded.push(0.0);
    }
    padded.resize(padded.len() + stride, 0.0);
    let mut polygons = crate::Polygons::new();
    let mut contour = Contour::default();
    if let Ok(mut contours) = Contours::new(&padded, stride, level) {
        while contours.find_next(&mut contour) {
            polygons.push(contour.points.iter().map(|&at| at - Point::new(0.5, 0.5)).collect());
        }
    }
    polygons
}
