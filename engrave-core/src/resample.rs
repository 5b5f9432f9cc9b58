//! Separable resampling of any source of rows.

use core::ops::Range;

use fearless_simd::{f32x16, prelude::*};

use crate::simd::{Lanes, Level, dispatch};
use crate::strip::{self, LINES, Packet};
use crate::{SizeError, View, ViewMut, combine};

/// An image that is read a row at a time, so that a large photo is never held as `f32`.
pub trait Rows {
    /// The width and the height, in pixels.
    fn size(&self) -> [usize; 2];

    /// Row `y` from column `x` on, no longer than `buffer`, which may be used to hold it.
    fn read<'a>(&'a self, level: Level, x: usize, y: usize, buffer: &'a mut [f32]) -> &'a [f32];
}

impl Rows for View<'_> {
    fn size(&self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    fn read<'a>(&'a self, _: Level, x: usize, y: usize, buffer: &'a mut [f32]) -> &'a [f32] {
        let row = self.row(y).get(x..).unwrap_or_default();
        &row[..buffer.len().min(row.len())]
    }
}

/// How source pixels are weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// Each pixel is the exact mean of the area that it covers. Enlarging shows square pixels.
    Area,
    /// Shrinking takes the area mean twice over (a tent), which keeps fine stripes from folding
    /// into coarse ones. Enlarging follows a Catmull-Rom curve, which may overshoot a little.
    Smooth,
}

/// A rectangle of a source, in its pixels. Fractions count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The left and the top.
    pub origin: [f32; 2],
    /// The width and the height.
    pub size: [f32; 2],
}

/// Scales an image, or a window of it, to fill another.
///
/// The cost is linear in the pixels read and written.
///
/// ```
/// use engrave_core::{Filter, Resample, View, ViewMut};
///
/// let mut half = [0.0; 2];
/// let source = View::new(&[1.0, 3.0, 5.0, 9.0], 4, 1)?;
/// Resample::new(Filter::Area).apply(&source, ViewMut::new(&mut half, 2, 1)?);
/// assert_eq!(half, [2.0, 7.0]);
/// # Ok::<(), engrave_core::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resample {
    /// How source pixels are weighed.
    pub filter: Filter,
    /// The part of the source to take, held within its bounds; `None` for all of it.
    pub window: Option<Window>,
}

impl Resample {
    /// Resamples the whole source.
    pub const fn new(filter: Filter) -> Self {
        Self { filter, window: None }
    }

    /// Takes only a part of the source.
    #[must_use]
    pub const fn with_window(self, window: Window) -> Self {
        Self { window: Some(window), ..self }
    }

    /// The scratch that [`apply_with`](Self::apply_with) needs for images of these widths.
    pub const fn scratch_len(source_width: usize, width: usize) -> usize {
        source_width.saturating_mul(2).saturating_add(width).saturating_mul(LINES)
    }

    /// Fills `out` from `source`, at the best SIMD level.
    #[cfg(feature = "alloc")]
    pub fn apply<'a>(self, source: &dyn Rows, out: impl Into<ViewMut<'a>>) {
        self.apply_at(crate::simd::detect(), source, out.into());
    }

    /// Fills `out` from `source`, at the given SIMD level.
    #[cfg(feature = "alloc")]
    pub fn apply_at(self, level: Level, source: &dyn Rows, out: ViewMut<'_>) {
        let len = Self::scratch_len(source.size()[0], out.width());
        self.run(level, source, out, &mut alloc::vec![0.0; len]);
    }

    /// Fills `out` from `source` without allocating. Fails if `scratch` is shorter than
    /// [`scratch_len`](Self::scratch_len).
    pub fn apply_with(
        self,
        level: Level,
        source: &dyn Rows,
        out: ViewMut<'_>,
        scratch: &mut [f32],
    ) -> Result<(), SizeError> {
        strip::check_scratch(scratch, Self::scratch_len(source.size()[0], out.width()))?;
        self.run(level, source, out, scratch);
        Ok(())
    }

    fn run(self, level: Level, source: &dyn Rows, mut out: ViewMut<'_>, scratch: &mut [f32]) {
        let size = source.size();
        if size.contains(&0) {
            return;
        }
        let (width, height) = (out.width(), out.height());
        let across = Axis::new(self, 0, size[0], width);
        let down = Axis::new(self, 1, size[1], height);
        if across.is_copy() {
            for top in (0..height).step_by(LINES) {
                let rows = top..height.min(top + LINES);
                down.mix_rows(
                    level,
                    source,
                    across.start as usize,
                    rows,
                    &mut scratch[..width],
                    &mut out,
                    top,
                );
            }
            return;
        }

        let columns = across.taps(0).0.start..across.taps(width - 1).0.end;
        let len = columns.len();
        let (rows, scratch) = scratch.split_at_mut(len * LINES);
        let (before, after) = scratch.as_chunks_mut::<LINES>().0.split_at_mut(len);
        let after = &mut after[..width];
        for top in (0..height).step_by(LINES) {
            let buffer = &mut before.as_flattened_mut()[..len];
            if let Ok(mut rows) = ViewMut::new(rows, len, LINES) {
                down.mix_rows(
                    level,
                    source,
                    columns.start,
                    top..height.min(top + LINES),
                    buffer,
                    &mut rows,
                    0,
                );
                strip::gather_rows(level, rows.view(), 0, before);
            }
            dispatch!(level, simd => across.mix_packets(simd, before, columns.start, after));
            strip::scatter_rows(level, after, &mut out, top);
        }
    }
}

/// The mapping along one axis. Positions are `f64`, as `f32` has too few digits for a large photo.
struct Axis {
    filter: Filter,
    len: usize,
    start: f64,
    /// Source pixels to an output pixel.
    step: f64,
    /// How far from its centre an output pixel draws, in source pixels.
    reach: f64,
}

impl Axis {
    fn new(resample: Resample, axis: usize, len: usize, out: usize) -> Self {
        /// Keeps a window of no size from giving every tap no weight.
        const LEAST: f64 = 1.0 / 1024.0;
        let whole = len as f64;
        let (start, size) = resample.window.map_or((0.0, whole), |window| {
            let start = f64::from(window.origin[axis]).max(0.0).min(whole - LEAST);
            (start, f64::from(window.size[axis]).max(LEAST).min(whole - start))
        });
        let step = size / out as f64;
        let reach = match resample.filter {
            Filter::Area => 0.5 * step + 0.5,
            Filter::Smooth if step < 1.0 => 2.0,
            Filter::Smooth => step,
        };
        Self { filter: resample.filter, len, start, step, reach }
    }

    fn is_copy(&self) -> bool {
        self.step == 1.0 && self.start == (self.start as usize) as f64
    }

    /// The source pixels that output pixel `i` draws on, and its centre's offset from the first.
    #[inline(always)]
    fn taps(&self, i: usize) -> (Range<usize>, f32) {
        let centre = self.start + (i as f64 + 0.5) * self.step - 0.5;
        let first = ((centre - self.reach + 1.0) as usize).min(self.len - 1);
        let end = ((centre + self.reach + 1.0) as usize).clamp(first + 1, self.len);
        (first..end, (centre - first as f64) as f32)
    }

    /// The weight of a source pixel at this distance from the centre, before normalising.
    #[inline(always)]
    fn weight(&self, distance: f32) -> f32 {
        let d = distance.abs();
        let step = self.step as f32;
        match self.filter {
            Filter::Area => (0.5 - d + 0.5 * step).clamped(0.0, step.min(1.0)),
            Filter::Smooth if self.step >= 1.0 => (step - d).max(0.0),
            Filter::Smooth if d < 1.0 => (1.5 * d - 2.5) * d * d + 1.0,
            Filter::Smooth => ((2.5 - 0.5 * d) * d - 4.0) * d + 2.0,
        }
    }

    /// Mixes up to a strip of output `rows` into `out`, from its row `first` down. Each source row
    /// is read once, however many of them draw on it.
    #[expect(
        clippy::too_many_arguments,
        reason = "a struct for one private call would say no more"
    )]
    fn mix_rows(
        &self,
        level: Level,
        source: &dyn Rows,
        left: usize,
        rows: Range<usize>,
        buffer: &mut [f32],
        out: &mut ViewMut<'_>,
        first: usize,
    ) {
        let mut all = [(0, 0, 0.0, 0.0); LINES];
        let all = &mut all[..rows.len()];
        for (i, each) in all.iter_mut().enumerate() {
            let (taps, centre) = self.taps(rows.start + i);
            let total: f32 = (0..taps.len()).map(|k| self.weight(k as f32 - centre)).sum();
            *each = (taps.start, taps.end, centre, total);
        }
        for tap in all[0].0..all[all.len() - 1].1 {
            let row = source.read(level, left, tap, buffer);
            for (i, &(start, end, centre, total)) in all.iter().enumerate() {
                let share = if (start..end).contains(&tap) {
                    self.weight((tap - start) as f32 - centre) / total
                } else {
                    continue;
                };
                if tap == start {
                    combine!(level, out.row_mut(first + i), [row], |_old, value| value * share);
                } else if share != 0.0 {
                    combine!(level, out.row_mut(first + i), [row], |sum, value| sum
                        + value * share);
                }
            }
        }
    }

    /// Resamples a strip whose first packet is source pixel `left`.
    #[inline(always)]
    fn mix_packets<S: Simd>(&self, simd: S, from: &[Packet], left: usize, to: &mut [Packet]) {
        for (x, out) in to.iter_mut().enumerate() {
            let (taps, mut distance) = self.taps(x);
            let mut sum = f32x16::splat(simd, 0.0);
            let mut total = 0.0;
            for packet in &from[taps.start - left..taps.end - left] {
                let weight = self.weight(distance);
                sum += f32x16::load_array_ref(simd, packet) * weight;
                total += weight;
                distance -= 1.0;
            }
            (sum * (1.0 / total)).store_array(out);
        }
    }
}
