//! The surface whose slopes come closest to those asked for.

use engrave_core::simd::dispatch;
use engrave_core::{Level, Plane, combine};
use engrave_ribbon::Point;
use fearless_simd::{f32x16, prelude::*};

/// The most cosines along a row. Finer waves than these would be wrinkles.
const MOST_WAVES: usize = 96;
/// How far a disturbance carries, as a share of the grid's longer side. Holding it keeps a calm
/// sky from being tilted by the far side of the picture, and a film's lines from swimming.
const CARRY: f32 = 0.35;
/// Columns that one step of a product works on.
const BLOCK: usize = 16;

/// Solves Poisson's equation on one size of grid, with free edges: by a cosine transform along
/// the rows, which leaves a three-term system down each column.
pub(super) struct Poisson {
    level: Level,
    /// Each wave at each column, and the transpose of that. Both are padded to whole blocks.
    forward: Plane,
    back: Plane,
    /// The reciprocal of each row's pivot, for each wave.
    pivots: Plane,
}

impl Poisson {
    pub(super) fn new(level: Level, [width, height]: [usize; 2]) -> Self {
        let waves = width.min(MOST_WAVES);
        let cosines =
            Plane::from_fn(4 * width, 1, |i, _| Point::heading(i as f32 * 90.0 / width as f32).x);
        let cosine = |wave: usize, x: usize| {
            if wave < waves && x < width {
                cosines.at(wave * (2 * x + 1) % (4 * width), 0)
            } else {
                0.0
            }
        };
        let weight = |wave: usize| if wave == 0 { 1.0 } else { 2.0 } / width as f32;
        let forward = Plane::from_fn(
            waves.next_multiple_of(BLOCK),
            width,
            &cosine as &dyn Fn(usize, usize) -> f32,
        );
        let back = Plane::from_fn(width.next_multiple_of(BLOCK), waves, |x, wave| {
            forward.at(wave, x) * weight(wave)
        });

        let carry = CARRY * width.max(height) as f32;
        let mut pivots = Plane::new(forward.width(), height);
        for y in 0..height {
            let neighbours = f32::from(u8::from(y > 0) + u8::from(y + 1 < height));
            for wave in 0..waves {
                let above = if y > 0 { pivots.at(wave, y - 1) } else { 0.0 };
                let along = 2.0 - 2.0 * cosines.at(2 * wave, 0);
                pivots.row_mut(y)[wave] =
                    1.0 / (along + neighbours + 1.0 / (carry * carry) - above);
            }
        }
        Self { level, forward, back, pivots }
    }

    /// The heights whose differences from cell to cell best match these slopes, by least squares.
    /// Columns past the grid's width are padding.
    pub(super) fn integrate(&self, across: &Plane, down: &Plane) -> Plane {
        let (width, height) = (across.width(), across.height());
        // What flows into each cell through its sides. Nothing crosses the grid's edge.
        let mut inflow = Plane::new(width, height);
        for y in 0..height {
            let row = inflow.row_mut(y);
            let slopes = across.row(y);
            self.add(&mut row[1..], 0.5, slopes, &slopes[1..]);
            self.add(row, -0.5, slopes, &slopes[1..]);
            if y > 0 {
                self.add(row, 0.5, down.row(y), down.row(y - 1));
            }
            if y + 1 < height {
                self.add(row, -0.5, down.row(y), down.row(y + 1));
            }
        }

        let mut waves = self.product(&inflow, &self.forward);
        let mut carried = Plane::new(waves.width(), 1);
        for y in 0..height {
            combine!(
                self.level,
                waves.row_mut(y),
                [carried.values(), self.pivots.row(y)],
                |wave, above, pivot| (wave + above) * pivot
            );
            carried.values_mut().copy_from_slice(waves.row(y));
        }
        for y in (0..height - 1).rev() {
            combine!(
                self.level,
                waves.row_mut(y),
                [carried.values(), self.pivots.row(y)],
                |wave, below, pivot| wave + below * pivot
            );
            carried.values_mut().copy_from_slice(waves.row(y));
        }
        self.product(&waves, &self.back)
    }

    fn add(&self, sums: &mut [f32], weight: f32, a: &[f32], b: &[f32]) {
        combine!(self.level, sums, [a, b], |sum, a, b| sum + (a + b) * weight);
    }

    /// The matrix product. Each sum runs in the same order at every SIMD level.
    fn product(&self, left: &Plane, right: &Plane) -> Plane {
        let mut out = Plane::new(right.width(), left.height());
        let blocks = right.values().as_chunks::<BLOCK>().0;
        let stride = right.width() / BLOCK;
        dispatch!(self.level, simd => for y in (0..left.height()).step_by(2) {
            for i in 0..stride {
                let (mut upper, mut lower) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
                for (k, (&a, &b)) in left.row(y).iter().zip(left.row(y + 1)).enumerate() {
                    let Some(block) = blocks.get(k * stride + i) else { break };
                    let block = f32x16::load_array_ref(simd, block);
                    upper += block * a;
                    lower += block * b;
                }
                // With an odd height, the last pair is one row twice.
                upper.store_array(&mut out.row_mut(y).as_chunks_mut().0[i]);
                lower.store_array(&mut out.row_mut(y + 1).as_chunks_mut().0[i]);
            }
        });
        out
    }
}
