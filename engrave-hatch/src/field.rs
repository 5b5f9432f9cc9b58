//! A grid of values stretched over a picture.

use engrave_core::simd::{F32s, LANES, Lanes, ROUNDER};
use engrave_core::{Plane, ViewMut};
use engrave_ribbon::Point;
use fearless_simd::{dispatch, f32x4, prelude::*, u8x16};

use crate::coverage::tiles;
use crate::{Block, Span, Viewport};

/// Up to this many cells to a pixel, four pixels in a row draw on only five cells.
const WIDEST_STEP: f32 = 1.02;
/// The most rows of cells that the pixels of a span then lie between.
const MOST_ROWS: usize = Span::ROWS + 3;

/// A [`Plane`] stretched over a picture and read between its cells, bilinearly. Past the centres
/// of the outer cells it is level.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    plane: Plane,
    /// Cells to a unit of the picture, across and down.
    density: Point,
}

/// The cell at or before a position, and how far on toward the next it is.
#[inline(always)]
fn locate(position: f32, density: f32, cells: usize) -> (usize, f32) {
    let last = cells as i32 - 1;
    let at = (position * density - 0.5).within(0.0, last as f32);
    let cell = (at as i32).min(last - 1).max(0);
    (cell as usize, at - cell as f32)
}

impl Field {
    /// Stretches `plane` over a picture of this size.
    pub fn new(plane: Plane, size: impl Into<Point>) -> Self {
        let size = size.into();
        let density = Point::new(plane.width() as f32 / size.x, plane.height() as f32 / size.y);
        Self { plane, density }
    }

    /// The cells.
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// The value at a point.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        self.with_gradient(point).0
    }

    /// The value at a point, and its rate of change there.
    #[inline(always)]
    pub fn with_gradient(&self, point: Point) -> (f32, Point) {
        let (x, across) = locate(point.x, self.density.x, self.plane.width());
        let (y, down) = locate(point.y, self.density.y, self.plane.height());
        let [a, b] = [self.plane.at(x, y), self.plane.at(x + 1, y)];
        let [c, d] = [self.plane.at(x, y + 1), self.plane.at(x + 1, y + 1)];
        let (upper, lower) = (a.toward(b, across), c.toward(d, across));
        let slope = Point::new((b - a).toward(d - c, down), lower - upper);
        (upper.toward(lower, down), Point::new(slope.x * self.density.x, slope.y * self.density.y))
    }

    /// The least and the most that the field may be within a span.
    #[inline(never)]
    pub fn range(&self, span: &Span) -> [f32; 2] {
        let (width, height) = (self.plane.width(), self.plane.height());
        let [left, right] =
            [0, Span::COLUMNS - 1].map(|i| locate(span.xs[i], self.density.x, width).0);
        let [top, bottom] =
            [0, Span::ROWS - 1].map(|i| locate(span.ys[i], self.density.y, height).0);
        dispatch!(span.level, simd => {
            let (mut least, mut most) = (F32s::splat(simd, f32::MAX), F32s::splat(simd, f32::MIN));
            for y in top..bottom + 2 {
                // A few cells too many do no harm, and save a ragged end.
                let (whole, rest) = self.plane.row(y)[left..].as_chunks::<LANES>();
                let wanted = (right + 2).saturating_sub(left).div_ceil(LANES);
                for cells in whole.iter().take(wanted) {
                    let cells = F32s::load_array_ref(simd, cells);
                    (least, most) = (cells.lesser(least), cells.greater(most));
                }
                for &cell in if wanted > whole.len() { rest } else { &[] } {
                    (least, most) = (least.all(cell).lesser(least), most.all(cell).greater(most));
                }
            }
            [least.reduce_min(), most.reduce_max()]
        })
    }

    /// Fills the span's [`width`](Span::width) with the field.
    pub fn fill_width(&self, span: &mut Span) {
        self.fill(span.level, &span.xs, &span.ys, span.rows(), &mut span.width);
    }

    /// Fills the span's [`phase`](Span::phase) with the field.
    pub fn fill_phase(&self, span: &mut Span) {
        self.fill(span.level, &span.xs, &span.ys, span.rows(), &mut span.phase);
    }

    /// Draws a field of values from 0 to 1 as bytes, in a rectangle as [`cover`](crate::cover) does.
    pub fn draw(&self, viewport: Viewport, corner: [usize; 2], out: ViewMut<'_, u8>) {
        tiles(viewport, corner, out, &mut |span, block| {
            self.fill(span.level, &span.xs, &span.ys, span.rows(), block);
            true
        });
    }

    #[inline(never)]
    fn fill(
        &self,
        level: engrave_core::Level,
        xs: &[f32; Span::COLUMNS],
        ys: &[f32; Span::ROWS],
        rows: core::ops::Range<usize>,
        out: &mut Block,
    ) {
        let (ys, out) = (&ys[rows.clone()], &mut out[rows]);
        let row_of = |y: f32| locate(y, self.density.y, self.plane.height());
        let (Some(&first), Some(&last)) = (ys.first(), ys.last()) else { return };
        let (top, bottom) = (row_of(first).0, row_of(last).0 + 1);
        let step = (xs[Span::COLUMNS - 1] - xs[0]) * self.density.x / (Span::COLUMNS - 1) as f32;
        let mut stretched = [[0.0; Span::COLUMNS]; MOST_ROWS];
        let fits = (0.0..=WIDEST_STEP).contains(&step) && self.plane.width() >= 5;
        let Some(stretched) = stretched.get_mut(..=bottom.wrapping_sub(top)).filter(|_| fits)
        else {
            for (&y, row) in ys.iter().zip(out) {
                *row = xs.map(|x| self.at(Point::new(x, y)));
            }
            return;
        };
        dispatch!(level, simd => {
            self.stretch(simd, xs, top, stretched);
            for (&y, row) in ys.iter().zip(out) {
                let (cell, t) = row_of(y);
                let Some([upper, lower]) = stretched.get(cell.wrapping_sub(top)..).and_then(<[_]>::first_chunk) else {
                    continue;
                };
                for x in (0..Span::COLUMNS / LANES).map(|i| i * LANES) {
                    let upper = F32s::from_slice(simd, &upper[x..x + LANES]);
                    let lower = F32s::from_slice(simd, &lower[x..x + LANES]);
                    upper.toward(lower, upper.all(t)).store_slice(&mut row[x..x + LANES]);
                }
            }
        });
    }

    /// Reads the rows of cells from `top` down at each of `xs`, by shuffling four cells at a time.
    #[inline(always)]
    fn stretch<S: Simd>(
        &self,
        simd: S,
        xs: &[f32; Span::COLUMNS],
        top: usize,
        out: &mut [[f32; Span::COLUMNS]],
    ) {
        let width = self.plane.width();
        let last = (width - 1) as f32;
        for (i, xs) in xs.as_chunks::<4>().0.iter().enumerate() {
            let at =
                (f32x4::load_array_ref(simd, xs) * self.density.x - 0.5).max_precise(0.0).min(last);
            let first = (at[0] as usize).min(width - 5);
            let cell = (at.floor() - first as f32).max(0.0).min(3.0);
            let t = at - (cell + first as f32);
            // Each lane's four bytes, counted from the first cell's.
            let lane = (cell + ROUNDER).to_bits() - ROUNDER.to_bits();
            let shuffle: u8x16<S> = (lane * 0x0404_0404 + 0x0302_0100).bitcast();
            for (y, row) in out.iter_mut().enumerate() {
                let cells = &self.plane.row(top + y)[first..first + 5];
                let before = f32x4::from_slice(simd, &cells[..4]).swizzle_dyn(shuffle);
                let after = f32x4::from_slice(simd, &cells[1..]).swizzle_dyn(shuffle);
                (before + (after - before) * t).store_slice(&mut row[4 * i..4 * i + 4]);
            }
        }
    }
}
