//! A grid of values stretched over a picture.

use engrave_core::simd::{Lanes, dispatch};
use engrave_core::{Plane, ViewMut};
use engrave_ribbon::Point;
use fearless_simd::{f32x16, i32x16, prelude::*};

use crate::coverage::tiles;
use crate::fixed::wrap;
use crate::upsample::{Quantisation, Scratch, ramps};
use crate::{Batch, Block, Sample, Span, Viewport};

/// A [`Plane`] stretched over a picture and read between its cells, bilinearly. Past the centres
/// of the outer cells it is level.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    plane: Plane,
    /// Cells to a unit of the picture, across and down.
    density: Point,
    /// The gradient of a plane through the origin, which is added to the cells.
    tilt: Point,
}

/// The cell at or before a position, and how far on toward the next it is.
#[inline(always)]
pub(crate) fn locate(position: f32, density: f32, cells: usize) -> (usize, f32) {
    let last = cells as i32 - 1;
    let at = (position * density - 0.5).clamped(0.0, last as f32);
    let cell = (at as i32).min(last - 1).max(0);
    (cell as usize, at - cell as f32)
}

#[inline(always)]
fn locate_lanes<S: Simd>(
    position: f32x16<S>,
    density: f32,
    cells: usize,
) -> (i32x16<S>, f32x16<S>) {
    let last = (cells - 1) as f32;
    let at = (position * density - 0.5).clamped(0.0, last);
    let cell = Lanes::min(at.floor(), at.all(last - 1.0));
    (cell.to_int(), at - cell)
}

#[inline(always)]
fn unzip<S: Simd>(simd: S, pairs: &[[f32; 2]; Batch::LEN]) -> (f32x16<S>, f32x16<S>) {
    let (first, second) = pairs.as_flattened().split_at(Batch::LEN);
    f32x16::from_slice(simd, first).deinterleave(f32x16::from_slice(simd, second))
}

impl Field {
    /// Stretches `plane` over a picture of this size.
    pub fn new(plane: Plane, size: impl Into<Point>) -> Self {
        let size = size.into();
        let density = Point::new(plane.width() as f32 / size.x, plane.height() as f32 / size.y);
        Self { plane, density, tilt: Point::ZERO }
    }

    /// Adds `tilt · point` everywhere. A phase is then straight lines, which the cells push aside.
    #[must_use]
    pub fn with_tilt(self, tilt: Point) -> Self {
        Self { tilt, ..self }
    }

    /// The cells.
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// The cells, to write. Their number must stay the same.
    pub fn plane_mut(&mut self) -> &mut Plane {
        &mut self.plane
    }

    /// Gives up the cells.
    pub fn into_plane(self) -> Plane {
        self.plane
    }

    /// The value at a point.
    #[inline]
    pub fn at(&self, point: Point) -> f32 {
        let [columns, rows] = self.plane.size();
        let values = self.plane.values();
        let at = Point::new(point.x * self.density.x - 0.5, point.y * self.density.y - 0.5);
        let (x, y) = (at.x as i32, at.y as i32);
        // Between the centres of four cells, nothing need be clamped.
        if at.x >= 0.0 && at.y >= 0.0 && (x as usize) < columns - 1 && (y as usize) < rows - 1 {
            let first = y as usize * columns + x as usize;
            if let [a, b, .., c, d] = values[first..first + columns + 2] {
                let (across, down) = (at.x - x as f32, at.y - y as f32);
                return a.lerp(b, across).lerp(c.lerp(d, across), down) + self.tilt.dot(point);
            }
        }
        self.with_gradient(point).0
    }

    /// The value at a point, and its rate of change there.
    #[inline(always)]
    pub fn with_gradient(&self, point: Point) -> (f32, Point) {
        let (x, across) = locate(point.x, self.density.x, self.plane.width());
        let (y, down) = locate(point.y, self.density.y, self.plane.height());
        // A plane that is one cell wide or tall has no next cell that way.
        let [columns, rows] = self.plane.size();
        let values = self.plane.values();
        let first = y * columns + x;
        let right = usize::from(columns > 1);
        let below = if rows > 1 { columns } else { 0 };
        let a = values[first];
        let b = values[first + right];
        let c = values[first + below];
        let d = values[first + below + right];
        let (upper, lower) = (a.lerp(b, across), c.lerp(d, across));
        let slope = Point::new((b - a).lerp(d - c, down), lower - upper);
        let slope = Point::new(slope.x * self.density.x, slope.y * self.density.y);
        (upper.lerp(lower, down) + self.tilt.dot(point), slope + self.tilt)
    }

    /// The value and its gradient's `x` and `y` at each place of a batch, with the bits that `with_gradient` gives.
    #[inline(always)]
    fn in_lanes<S: Simd>(&self, simd: S, at: &[[f32; Batch::LEN]; 2]) -> [f32x16<S>; 3] {
        let columns = self.plane.width();
        let rows = self.plane.height();
        let values = self.plane.values();
        let (x, y) = (f32x16::load_array_ref(simd, &at[0]), f32x16::load_array_ref(simd, &at[1]));
        let (column, across) = locate_lanes(x, self.density.x, columns);
        let (row, down) = locate_lanes(y, self.density.y, rows);
        // Two cells side by side are one load.
        let mut pairs = [[[0.0; 2]; Batch::LEN]; 2];
        let (upper, lower) = (&values[..values.len() - columns], &values[columns..]);
        for (i, first) in (row * columns as i32 + column).to_array().into_iter().enumerate() {
            let first = first as u32 as usize;
            if let (Some(&[a, b]), Some(&[c, d])) =
                (upper.get(first..first + 2), lower.get(first..first + 2))
            {
                (pairs[0][i], pairs[1][i]) = ([a, b], [c, d]);
            }
        }
        let ((a, b), (c, d)) = (unzip(simd, &pairs[0]), unzip(simd, &pairs[1]));
        let (upper, lower) = (a.lerp(b, across), c.lerp(d, across));
        [
            upper.lerp(lower, down) + (x * self.tilt.x + y * self.tilt.y),
            (b - a).lerp(d - c, down) * self.density.x + self.tilt.x,
            (lower - upper) * self.density.y + self.tilt.y,
        ]
    }

    /// Whether [`in_lanes`](Self::in_lanes) can read this field.
    fn suits_lanes(&self) -> bool {
        self.plane.width() > 1 && self.plane.height() > 1 && self.plane.values().len() < 1 << 31
    }

    /// Writes the value [at](Self::at) each of some points, in SIMD. The two slices have one length.
    pub fn sample(&self, points: &[Point], values: &mut [f32]) {
        if !self.suits_lanes() {
            return values
                .iter_mut()
                .zip(points)
                .for_each(|(value, &point)| *value = self.at(point));
        }
        dispatch!(engrave_core::simd::detect(), simd => {
            let mut at = [[0.0; Batch::LEN]; 2];
            for (points, values) in points.chunks(Batch::LEN).zip(values.chunks_mut(Batch::LEN)) {
                for (lane, point) in points.iter().enumerate() {
                    (at[0][lane], at[1][lane]) = (point.x, point.y);
                }
                let found = self.in_lanes(simd, &at)[0].to_array();
                values.copy_from_slice(&found[..values.len()]);
            }
        });
    }

    /// Fills a batch's phase and its gradient with this field, and its width with another.
    pub fn fill_batch(&self, width: &Self, batch: &mut Batch) {
        if !(self.suits_lanes() && width.suits_lanes()) {
            return batch.fill(|at| {
                let (phase, gradient) = self.with_gradient(at);
                Sample { phase, gradient, width: width.at(at) }
            });
        }
        dispatch!(batch.level, simd => {
            let [phase, x, y] = self.in_lanes(simd, &batch.at);
            (batch.phase, batch.gradient) = (phase.to_array(), [x.to_array(), y.to_array()]);
            batch.width = width.in_lanes(simd, &batch.at)[0].to_array();
        });
    }

    /// Fills the span's [`width`](Span::width) with the cells, whatever the tilt. Returns a width
    /// that none of them is under; or `None`, having filled nothing, if all would be zero.
    pub fn fill_width(&self, span: &mut Span) -> Option<f32> {
        let quantisation = Quantisation { gain: 32_767.0, base: 0.0, limits: [0.0, 1.0] };
        let Some([least, most]) =
            Scratch::gather(span, &self.plane, [self.density.x, self.density.y], quantisation)
        else {
            let width = |at: Point| {
                wrap((self.at(at) - self.tilt.dot(at)).clamped(0.0, 1.0) * quantisation.gain)
            };
            span.width = span.per_pixel(&width);
            return Some(0.0);
        };
        (most > 0).then(|| {
            span.scratch.interpolate(
                span.level,
                span.rows(),
                1,
                &[[0; Span::COLUMNS]; 2],
                &mut span.width,
            );
            f32::from(least) / quantisation.gain
        })
    }

    /// Fills the span's [`phase`](Span::phase) with the field. Cells side by side must differ by
    /// less than two lines; or by less than eight, if the tilt puts over 1½ lines in a cell.
    pub fn fill_phase(&self, span: &mut Span) {
        // Cells wrap every four lines or sixteen, so that the step from one to the next never does.
        let pairs =
            if self.tilt.length() > 1.5 * self.density.x.min(self.density.y) { 8 } else { 2 };
        let corner = span.centre(0, 0);
        let base = ((self.at(corner) - self.tilt.dot(corner)) / 16.0).nearest() * 16.0;
        let quantisation =
            Quantisation { gain: 32_768.0 / f32::from(pairs), base, limits: [f32::MIN, f32::MAX] };
        if Scratch::gather(span, &self.plane, [self.density.x, self.density.y], quantisation)
            .is_none()
        {
            span.phase = span.per_pixel(&|at| Span::wrapped(self.at(at)));
            return;
        }
        let ramps = ramps(span, self.tilt);
        span.scratch.interpolate(span.level, span.rows(), pairs, &ramps, &mut span.phase);
    }

    /// Draws a field of values from 0 to 1 as bytes, in a rectangle as [`cover`](crate::cover) does.
    pub fn draw(&self, viewport: Viewport, corner: [usize; 2], out: ViewMut<'_, u8>) {
        tiles(viewport, corner, out, &mut |span, block| {
            self.fill_width(span).inspect(|_| *block = span.width).is_some()
        });
    }
}

impl Span {
    /// A block with a value for each wanted pixel, the slow way.
    pub fn per_pixel(&self, value: &dyn Fn(Point) -> i16) -> Block {
        let mut block = [[0; Self::COLUMNS]; Self::ROWS];
        for row in self.rows() {
            for (column, out) in block[row].iter_mut().enumerate() {
                *out = value(self.centre(row, column));
            }
        }
        block
    }
}
