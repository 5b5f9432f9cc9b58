//! An owned image of one `f32` a pixel.

use alloc::{vec, vec::Vec};

use crate::{View, ViewMut};

/// An owned image of one `f32` a pixel, in tightly packed rows. It is never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    values: Vec<f32>,
    width: usize,
    height: usize,
}

impl Plane {
    /// The most pixels in a plane, which take a gibibyte.
    pub const MOST_PIXELS: usize = 1 << 28;

    /// A plane of zeros. A side of 0 is taken as 1, and rows past [`MOST_PIXELS`](Self::MOST_PIXELS)
    /// are left off.
    // With this, `row` and `row_mut` inlined, a portrait's download is 0.7 kB larger and 1% quicker.
    #[inline(never)]
    pub fn new(width: usize, height: usize) -> Self {
        let width = width.clamp(1, Self::MOST_PIXELS);
        let height = height.min(Self::MOST_PIXELS / width).max(1);
        Self { values: vec![0.0; width * height], width, height }
    }

    /// A plane whose pixel at column `x` of row `y` is `value(x, y)`.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut value: impl FnMut(usize, usize) -> f32,
    ) -> Self {
        let mut plane = Self::new(width, height);
        for y in 0..plane.height {
            for (x, pixel) in plane.row_mut(y).iter_mut().enumerate() {
                *pixel = value(x, y);
            }
        }
        plane
    }

    /// Pixels in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The pixel at column `x` of row `y`. Past the right or the bottom, the edge repeats.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> f32 {
        self.values[y.min(self.height - 1) * self.width + x.min(self.width - 1)]
    }

    /// Row `y`. Past the bottom, the last row repeats.
    #[inline(never)]
    pub fn row(&self, y: usize) -> &[f32] {
        self.view().row(y)
    }

    /// Row `y`, to write. Past the bottom, the last row repeats.
    #[inline(never)]
    pub fn row_mut(&mut self, y: usize) -> &mut [f32] {
        &mut self.values[y.min(self.height - 1) * self.width..][..self.width]
    }

    /// Every pixel, row after row.
    #[inline]
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Every pixel, row after row, to write.
    #[inline]
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// Borrows the plane to read.
    #[inline]
    pub fn view(&self) -> View<'_> {
        View::trusted(&self.values, self.width, self.height)
    }

    /// Borrows the plane to write.
    #[inline]
    pub fn view_mut(&mut self) -> ViewMut<'_> {
        ViewMut::trusted(&mut self.values, self.width, self.height)
    }
}
