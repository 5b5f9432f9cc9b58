//! The first reader: how much of each pixel the lines cover.

use engrave_core::simd::dispatch;
use engrave_core::{Level, ViewMut, simd};
use engrave_ribbon::Point;
use fearless_simd::{i16x8, prelude::*};

use crate::filter::{GROUP, filter};
use crate::fixed::{load, times, unrolled};
use crate::{Block, Family, Span};

/// How a picture maps onto pixels.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Viewport {
    /// Pixels to a unit of the picture.
    pub scale: f32,
    /// The point of the picture at the top left corner of pixel (0, 0).
    pub origin: Point,
    /// The SIMD level to work at. It does not change the result.
    pub level: Level,
}

impl Viewport {
    /// The picture from its origin, at `scale` pixels to the unit.
    pub fn new(scale: f32) -> Self {
        Self { scale, origin: Point::ZERO, level: simd::detect() }
    }

    /// Magnified by `factor` about a point of the picture, which stays on its pixel.
    #[must_use]
    pub fn magnified(self, centre: Point, factor: f32) -> Self {
        Self { scale: self.scale * factor, origin: centre.lerp(self.origin, 1.0 / factor), ..self }
    }
}

/// Writes the share of each pixel that `families` ink, from 0 to 255.
///
/// `out` is the rectangle of the viewport's pixels whose top left is `corner`. A pixel gets the
/// same value whichever rectangle it is drawn in, so a picture can be made in bands or mended in
/// patches. Each family is filtered by the pixel's exact square, its lines taken as straight at
/// that scale. Families combine as passes of ink do: `1 − (1 − a)(1 − b)`.
///
/// The cost is linear in the pixels. It allocates nothing, and uses about 24 kB of stack.
pub fn cover<F: Family>(
    families: &[F],
    viewport: Viewport,
    corner: [usize; 2],
    out: ViewMut<'_, u8>,
) {
    tiles(viewport, corner, out, &mut |span, ink| {
        let mut inked = false;
        for family in families {
            if family.span(span) {
                let slope = family.sample(span.centre(Span::ROWS / 2, Span::COLUMNS / 2)).gradient;
                filter(span, slope * (1.0 / viewport.scale), ink, inked);
                inked = true;
            }
        }
        inked
    });
}

/// Walks `out` in spans aligned to the viewport's pixels. `shade` fills a block with values from
/// 0 to 32,767, or returns `false` for all zeros.
pub(crate) fn tiles(
    viewport: Viewport,
    corner: [usize; 2],
    mut out: ViewMut<'_, u8>,
    shade: &mut dyn FnMut(&mut Span, &mut Block) -> bool,
) {
    let Viewport { scale, origin, level } = viewport;
    let mut ink = [[0; Span::COLUMNS]; Span::ROWS];
    let (xs, ys) = ([0.0; Span::COLUMNS], [0.0; Span::ROWS]);
    let mut span = Span {
        phase: ink,
        width: ink,
        xs,
        ys,
        rows: 0..0,
        level,
        #[cfg(feature = "alloc")]
        scratch: crate::upsample::Scratch::EMPTY,
    };
    let width = out.width();
    let mut bytes = [0; Span::COLUMNS];
    for (top, rows, y) in pieces(corner[1], out.height(), Span::ROWS) {
        centres(&mut span.ys, origin.y, top, scale);
        span.rows = rows.start / GROUP * GROUP..rows.end.next_multiple_of(GROUP);
        for (left, columns, x) in pieces(corner[0], width, Span::COLUMNS) {
            centres(&mut span.xs, origin.x, left, scale);
            let inked = shade(&mut span, &mut ink);
            if !inked {
                ink.as_flattened_mut().fill(0);
            }
            dispatch!(level, simd => for i in rows.clone() {
                let out = &mut out.row_mut(y + i - rows.start)[x..x + columns.len()];
                let is_whole = out.len() == Span::COLUMNS;
                to_bytes(simd, &ink[i], out.first_chunk_mut().unwrap_or(&mut bytes));
                if !is_whole {
                    out.copy_from_slice(&bytes[columns.clone()]);
                }
            });
        }
    }
}

/// Cuts `len` pixels from `start` at multiples of `size`. Gives each block's first pixel, the
/// part of it that is wanted, and how many pixels came before.
fn pieces(
    start: usize,
    len: usize,
    size: usize,
) -> impl Iterator<Item = (usize, core::ops::Range<usize>, usize)> {
    let mut done = 0;
    core::iter::from_fn(move || {
        let pixel = start.wrapping_add(done);
        let part = pixel % size..size.min(pixel % size + (len - done));
        let piece = (pixel - part.start, part.clone(), done);
        done += part.len();
        (!part.is_empty()).then_some(piece)
    })
}

fn centres(out: &mut [f32], origin: f32, first: usize, scale: f32) {
    for (i, centre) in (0..).zip(out) {
        *centre = origin + (first as f32 + (i as f32 + 0.5)) / scale;
    }
}

#[inline(always)]
fn to_bytes<S: Simd>(simd: S, row: &[i16; Span::COLUMNS], out: &mut [u8; Span::COLUMNS]) {
    let full = i16x8::splat(simd, 255);
    let out = out.as_chunks_mut().0;
    unrolled!(i in [0, 1, 2, 3] {
        let (low, high) =
            (times(load(simd, row, 2 * i), full), times(load(simd, row, 2 * i + 1), full));
        low.cast_unsigned().narrow(high.cast_unsigned()).store_array(&mut out[i]);
    });
}
