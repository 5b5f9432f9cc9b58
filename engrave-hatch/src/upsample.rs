//! Bilinear upsampling of a field's cells to a span's pixels: across by byte shuffles, and then down.

use engrave_core::simd::{Lanes, ROUNDER, dispatch};
use engrave_core::{Level, Plane};
use engrave_ribbon::Point;
use fearless_simd::{f32x4, i16x8, prelude::*, u8x16};

use crate::fixed::{CHUNKS, EIGHT, load, quantised, store, times, unrolled};
use crate::{Block, Span};

/// Up to this many cells to a pixel, eight pixels in a row draw on only nine cells.
const WIDEST_STEP: f32 = 1.001;
/// The most rows and columns of cells that a span's pixels then lie between.
const MOST_ROWS: usize = Span::ROWS + 2;
const MOST_COLUMNS: usize = Span::COLUMNS + 2 * EIGHT;

/// The working memory of [`gather`](Self::gather) and [`interpolate`](Self::interpolate).
#[derive(Clone, Debug)]
#[repr(C, align(16))]
pub(crate) struct Scratch {
    /// The cells under the span, in sixteen bits.
    cells: [[i16; MOST_COLUMNS]; MOST_ROWS],
    /// Their rows, as they lie under its columns.
    rows: [[i16; Span::COLUMNS]; MOST_ROWS],
    across: AxisTaps,
    down: AxisTaps,
}

/// Where pixels lie along one axis of the cells.
#[derive(Clone, Debug)]
struct AxisTaps {
    /// The cell at or before the first pixel, and how many from there on are drawn on.
    first: usize,
    count: usize,
    /// Each pixel's cell, counted from the first, and how far it is on toward the next.
    cell: [i16; Span::COLUMNS],
    fraction: [i16; Span::COLUMNS],
}

impl AxisTaps {
    const EMPTY: Self =
        Self { first: 0, count: 0, cell: [0; Span::COLUMNS], fraction: [0; Span::COLUMNS] };

    /// Returns whether the pixels are close enough together.
    fn find(&mut self, level: Level, centres: &[f32], density: f32, cells: usize) -> bool {
        let last = (cells - 1) as f32;
        let pixels = centres.len() - 1;
        self.first = (centres[0] * density - 0.5).clamped(0.0, last) as usize;
        let first = self.first as f32;
        dispatch!(level, simd => for (i, centres) in centres.as_chunks::<EIGHT>().0.iter().enumerate() {
            let at = {
                #[inline(always)]
                |centre: f32x4<_>| (centre * density - 0.5).clamped(0.0, last) - first
            };
            store(quantised(simd, centres, #[inline(always)] |x| at(x).floor() + ROUNDER), &mut self.cell, i);
            store(quantised(simd, centres, #[inline(always)] |x| (at(x) - at(x).floor()) * 32_767.0 + ROUNDER), &mut self.fraction, i);
        });
        self.count = usize::from(self.cell[pixels] as u16) + 2;
        (0.0..=WIDEST_STEP * pixels as f32).contains(&((centres[pixels] - centres[0]) * density))
    }
}

/// How cells become sixteen bits.
#[derive(Clone, Copy)]
pub(crate) struct Quantisation {
    pub(crate) gain: f32,
    /// Taken off first, to keep them small enough to round. It must not change the low bits.
    pub(crate) base: f32,
    pub(crate) limits: [f32; 2],
}

impl Scratch {
    pub(crate) const EMPTY: Self = Self {
        cells: [[0; MOST_COLUMNS]; MOST_ROWS],
        rows: [[0; Span::COLUMNS]; MOST_ROWS],
        across: AxisTaps::EMPTY,
        down: AxisTaps::EMPTY,
    };

    /// Takes up the cells under a span, and returns the least and the most of them; or `None`
    /// if they are finer than its pixels.
    pub(crate) fn gather(
        span: &mut Span,
        plane: &Plane,
        density: [f32; 2],
        quantisation: Quantisation,
    ) -> Option<[i16; 2]> {
        let Span { scratch: Self { cells, across, down, .. }, xs, ys, level, .. } = span;
        if !(across.find(*level, xs, density[0], plane.width())
            && down.find(*level, ys, density[1], plane.height()))
        {
            return None;
        }
        let chunks = across.count.div_ceil(EIGHT);
        let offset = ROUNDER - quantisation.base * quantisation.gain;
        let Quantisation { gain, limits: [low, high], .. } = quantisation;
        let mut padded = [0.0; MOST_COLUMNS];
        Some(dispatch!(*level, simd => {
            let (mut least, mut most) = (i16x8::splat(simd, i16::MAX), i16x8::splat(simd, i16::MIN));
            for (y, out) in cells.iter_mut().take(down.count).enumerate() {
                let mut row = &plane.row(down.first + y)[across.first..];
                if row.len() < chunks * EIGHT {
                    row = pad(row, &mut padded);
                }
                for (row, out) in row.as_chunks::<EIGHT>().0.iter().zip(out.as_chunks_mut().0).take(chunks) {
                    let quantised = quantised(simd, row, #[inline(always)] |cell| cell.clamped(low, high) * gain + offset);
                    (least, most) = (least.min(quantised), most.max(quantised));
                    quantised.store_array(out);
                }
            }
            [least.reduce_min(), most.reduce_max()]
        }))
    }

    /// Reads the gathered cells at each pixel, multiplies by `gain`, and adds a ramp across and
    /// a ramp down. All of it wraps.
    pub(crate) fn interpolate(
        &mut self,
        level: Level,
        wanted: core::ops::Range<usize>,
        gain: i16,
        ramps: &[[i16; Span::COLUMNS]; 2],
        out: &mut Block,
    ) {
        let Self { cells, rows, across, down } = self;
        dispatch!(level, simd => {
            for x in 0..CHUNKS {
                let first = across.cell[x * EIGHT].clamp(0, (MOST_COLUMNS - EIGHT - 1) as i16);
                let cell = load(simd, &across.cell, x) - first;
                let fraction = load(simd, &across.fraction, x);
                // Rounding may put the last pixel a hair into one cell more.
                let fraction = cell.simd_gt(7).select(i16x8::splat(simd, i16::MAX), fraction);
                let shuffle: u8x16<_> = (cell.min(7) * 0x0202 + 0x0100).bitcast();
                for (cells, row) in cells.iter().zip(rows.iter_mut()).take(down.count) {
                    let nine = &cells[first as usize..][..=EIGHT];
                    let before = i16x8::from_slice(simd, &nine[..EIGHT]).swizzle_dyn(shuffle);
                    let after = i16x8::from_slice(simd, &nine[1..]).swizzle_dyn(shuffle);
                    store(before + times(after - before, fraction), row, x);
                }
            }
            for y in wanted {
                let cell = (down.cell[y] as usize).min(MOST_ROWS - 2);
                let fraction = i16x8::splat(simd, down.fraction[y]);
                let rise = ramps[1][y];
                let upper = &rows[cell];
                let lower = &rows[cell + 1];
                let out = &mut out[y];
                unrolled!(x in [0, 1, 2, 3, 4, 5, 6, 7] {
                    let upper = load(simd, upper, x);
                    let value = upper + times(load(simd, lower, x) - upper, fraction);
                    store(value * gain + load(simd, &ramps[0], x) + rise, out, x);
                });
            }
        });
    }
}

/// The end of a row, with its last cell repeated.
fn pad<'a>(row: &[f32], out: &'a mut [f32; MOST_COLUMNS]) -> &'a [f32] {
    for (i, cell) in out.iter_mut().enumerate() {
        *cell = row[i.min(row.len() - 1)];
    }
    out
}

/// The wrapped phase of `rate · centre`, as a part for each of a span's columns and of its rows.
pub(crate) fn ramps(span: &Span, rate: Point) -> [[i16; Span::COLUMNS]; 2] {
    let mut ramps = [[0; Span::COLUMNS]; 2];
    for (ramp, (centres, rate)) in
        ramps.iter_mut().zip([(&span.xs[..], rate.x), (&span.ys, rate.y)])
    {
        dispatch!(span.level, simd => for (i, centres) in centres.as_chunks::<EIGHT>().0.iter().enumerate() {
            let phase = quantised(simd, centres, #[inline(always)] |centre| {
                let turns = centre * (0.5 * rate);
                (turns - turns.nearest()) * 65_536.0 + ROUNDER
            });
            store(phase, ramp, i);
        });
    }
    ramps
}
