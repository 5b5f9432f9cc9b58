//! The first reader: how much of each pixel the lines cover.

use engrave_core::easing::smoothstep;
use engrave_core::simd::{self, F32s, LANES, Lanes, ROUNDER};
use engrave_core::{Level, ViewMut};
use engrave_ribbon::Point;
use fearless_simd::{dispatch, f32x4, prelude::*};

use crate::{Block, Family, Span};

/// Rows that share one measurement of the phase's gradient.
const GROUP: usize = 4;
/// Between these many lines to a pixel, coverage fades to the mean ink: past one half, pixels
/// cannot show the lines, only a moiré of them.
const UNRESOLVED: [f32; 2] = [0.5, 0.9];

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

    /// Sets the SIMD level.
    #[must_use]
    pub const fn with_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// Magnified by `factor` about a point of the picture, which stays on its pixel.
    #[must_use]
    pub fn magnified(self, centre: Point, factor: f32) -> Self {
        Self {
            scale: self.scale * factor,
            origin: centre.toward(self.origin, 1.0 / factor),
            ..self
        }
    }
}

/// Writes the share of each pixel that `families` ink, from 0 to 255.
///
/// `out` is the rectangle of the viewport's pixels whose top left is `corner`. A pixel gets the
/// same value whichever rectangle it is drawn in, so a picture can be made in bands or mended in
/// patches. Each family is filtered by the pixel's exact square, its lines taken as straight at
/// that scale. Families combine as passes of ink do: `1 − (1 − a)(1 − b)`.
///
/// The cost is linear in the pixels. It allocates nothing, and uses about 36 kB of stack.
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
                filter(span, ink, inked);
                inked = true;
            }
        }
        inked
    });
}

/// Walks `out` in spans aligned to the viewport's pixels. `shade` fills a block with values from
/// 0 to 1, or returns `false` for all zeros.
#[inline(never)]
pub(crate) fn tiles(
    viewport: Viewport,
    corner: [usize; 2],
    mut out: ViewMut<'_, u8>,
    shade: &mut dyn FnMut(&mut Span, &mut Block) -> bool,
) {
    let Viewport { scale, origin, level } = viewport;
    let mut ink = [[0.0; Span::COLUMNS]; Span::ROWS];
    let (xs, ys) = ([0.0; Span::COLUMNS], [0.0; Span::ROWS]);
    let mut span = Span { phase: ink, width: ink, xs, ys, rows: 0..0, level };
    let width = out.width();
    for (top, rows, y) in pieces(corner[1], out.height(), Span::ROWS) {
        centres(&mut span.ys, origin.y, top, scale);
        span.rows = rows.start / GROUP * GROUP..rows.end.next_multiple_of(GROUP);
        for (left, columns, x) in pieces(corner[0], width, Span::COLUMNS) {
            centres(&mut span.xs, origin.x, left, scale);
            let inked = shade(&mut span, &mut ink);
            dispatch!(level, simd => for (i, row) in ink[rows.clone()].iter().enumerate() {
                let bytes = if inked { to_bytes(simd, row) } else { [0; Span::COLUMNS] };
                let out = &mut out.row_mut(y + i)[x..x + columns.len()];
                match out.first_chunk_mut() {
                    Some(whole) => *whole = bytes,
                    None => out.copy_from_slice(&bytes[columns.clone()]),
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
fn to_bytes<S: Simd>(simd: S, row: &[f32; Span::COLUMNS]) -> [u8; Span::COLUMNS] {
    let mut bytes = [0; Span::COLUMNS];
    for (out, values) in bytes.as_chunks_mut::<16>().0.iter_mut().zip(row.as_chunks::<16>().0) {
        let whole = {
            #[inline(always)]
            |i: usize| {
                let rounded = f32x4::from_slice(simd, &values[i..i + 4]) * 255.0 + ROUNDER;
                (rounded.to_bits() - ROUNDER.to_bits()).cast_signed()
            }
        };
        let low = whole(0).saturating_narrow(whole(4)).cast_unsigned();
        let high = whole(8).saturating_narrow(whole(12)).cast_unsigned();
        low.narrow(high).store_array(out);
    }
    bytes
}

/// Filters a filled span into `ink`, laid over what is there if `over`.
#[inline(never)]
fn filter(span: &Span, ink: &mut Block, over: bool) {
    let groups = span.rows().start / GROUP..span.rows().end / GROUP;
    let phases = &span.phase.as_chunks::<GROUP>().0[groups.clone()];
    let widths = &span.width.as_chunks::<GROUP>().0[groups.clone()];
    let inks = &mut ink.as_chunks_mut::<GROUP>().0[groups];
    dispatch!(span.level, simd => for ((phase, width), ink) in phases.iter().zip(widths).zip(inks) {
        filter_group(simd, phase, width, ink, over);
    });
}

type Group = [[f32; Span::COLUMNS]; GROUP];

#[inline(always)]
fn filter_group<S: Simd>(simd: S, phase: &Group, width: &Group, ink: &mut Group, over: bool) {
    let load = {
        #[inline(always)]
        |row: &[f32; Span::COLUMNS], x: usize| F32s::from_slice(simd, &row[x..x + LANES])
    };
    for x in (0..Span::COLUMNS / LANES).map(|i| i * LANES) {
        // The last columns look back, by the same rule at every vector width.
        let from = if x < Span::COLUMNS - 8 { x } else { x - 1 };
        let across = load(&phase[1], from + 1) - load(&phase[1], from);
        let down = (load(&phase[GROUP - 1], x) - load(&phase[0], x)) * (1.0 / (GROUP - 1) as f32);
        let (across, down) = (across.magnitude(), down.magnitude());
        let lines = across.greater(down);
        let pixel = Footprint::new(lines, across.lesser(down));
        let is_fine = lines.simd_gt(UNRESOLVED[0]).any_true();
        for row in 0..GROUP {
            let width = load(&width[row], x).within(0.0, 1.0);
            let mut covered = pixel.coverage(load(&phase[row], x), width);
            if is_fine {
                covered = covered.toward(width, smoothstep(UNRESOLVED[0], UNRESOLVED[1], lines));
            }
            covered = covered.within(0.0, 1.0);
            if over {
                covered = covered.toward(covered.all(1.0), load(&ink[row], x));
            }
            covered.store_slice(&mut ink[row][x..x + LANES]);
        }
    }
}

/// A square pixel as the phase sees it: a trapezoid, the product of sliding a box as wide as the
/// phase changes across the pixel over a box as wide as it changes down it.
struct Footprint<L> {
    /// Half the trapezoid's base.
    reach: L,
    /// The run of each sloping side: the shorter box.
    slope: L,
    /// 1 / (2 × slope).
    curve: L,
    /// The trapezoid's height: 1 / the longer box.
    height: L,
}

impl<L: Lanes> Footprint<L> {
    #[inline(always)]
    fn new(long: L, short: L) -> Self {
        // Held so that a pixel never meets more than two edges of lines.
        let slope = short.within(1e-6, 0.5);
        let long = long.greater(slope).lesser(long.all(1.0) - slope);
        let (curve, height) = (slope.all(0.5) / slope, long.all(1.0) / long);
        Self { reach: (long + slope) * 0.5, slope, curve, height }
    }

    /// The trapezoid's area within `depth` of one end.
    #[inline(always)]
    fn tail(&self, depth: L) -> L {
        let depth = depth.greater(depth.all(0.0));
        let sloping = depth.lesser(self.slope);
        (depth + sloping * (sloping * self.curve - 1.0)) * self.height
    }

    #[inline(always)]
    fn coverage(&self, phase: L, width: L) -> L {
        let (zero, half) = (phase.all(0.0), width * 0.5);
        let distance = (phase - phase.nearest()).magnitude();
        // The near edge of the nearest line, which the pixel's centre is inside of or outside.
        let inside = half - distance;
        let near = self.tail(self.reach - inside.magnitude());
        // The next nearest edge: that line's far one, or else the near one of its neighbour.
        let beyond = half + distance - 0.5;
        let far = self.tail(self.reach - 0.5 + beyond.magnitude());
        let covered =
            inside.if_below(zero, near, zero.all(1.0) - near) + beyond.if_below(zero, -far, far);
        // This sum is zero, unless a phase that is not a number must make the pixel bare.
        covered + (distance - distance)
    }
}
