//! An owned image of one `f32` a pixel.

use alloc::{vec, vec::Vec};

use crate::simd::{self, Lanes};
use crate::{BoxBlur, Filter, Level, NearBlur, Resample, Rows, SizeError, View, ViewMut, combine};

/// An owned image of one `f32` a pixel, in tightly packed rows. It is never empty.
///
/// ```
/// use engrave_core::{Channel, Format, Histogram, Levels, Pixels, Plane};
///
/// let photo = Pixels::new(&[60, 90, 180, 180], 2, 2, Format::Grey)?;
/// let mut plane = Plane::from_rows(&photo.channel(Channel::Luminance));
/// Levels::automatic(&Histogram::of(&plane)).apply(&mut plane);
/// assert_eq!(plane.to_bytes(), [0, 64, 255, 255]);
/// # Ok::<(), engrave_core::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    values: Vec<f32>,
    width: usize,
    height: usize,
}

impl Plane {
    /// The most pixels that [`try_new`](Self::try_new) gives, which take a gibibyte.
    pub const MOST_PIXELS: usize = 1 << 28;

    /// A plane of zeros, for a size that comes from outside the program.
    ///
    /// # Errors
    ///
    /// If a side is 0, or it would have more than [`MOST_PIXELS`](Self::MOST_PIXELS).
    pub fn try_new(width: usize, height: usize) -> Result<Self, SizeError> {
        match width.saturating_mul(height) {
            0 => Err(SizeError::Empty),
            1..=Self::MOST_PIXELS => Ok(Self::new(width, height)),
            _ => Err(SizeError::TooLarge { most: Self::MOST_PIXELS }),
        }
    }

    /// A plane of zeros. A side of 0 is taken as 1.
    ///
    /// # Panics
    ///
    /// As a `Vec` does, if there is not the memory for it.
    // With this, `row` and `row_mut` inlined, a portrait's download is 0.7 kB larger and 1% quicker.
    #[inline(never)]
    pub fn new(width: usize, height: usize) -> Self {
        let (width, height) = (width.max(1), height.max(1));
        Self { values: vec![0.0; width.saturating_mul(height)], width, height }
    }

    /// Takes tightly packed rows. Fails unless there are exactly `width × height` values, and some.
    pub fn from_values(values: Vec<f32>, width: usize, height: usize) -> Result<Self, SizeError> {
        match (width.saturating_mul(height), values.len()) {
            (0, _) => Err(SizeError::Empty),
            (needed, found) if needed != found => Err(SizeError::Buffer { needed, found }),
            _ => Ok(Self { values, width, height }),
        }
    }

    /// A copy of any image that is read by rows, such as one [channel](crate::Pixels::channel) of a photo.
    pub fn from_rows(source: &impl Rows) -> Self {
        let [width, height] = source.size();
        let level = simd::detect();
        let mut plane = Self::new(width, height);
        let mut buffer = vec![0.0; width];
        for y in 0..height {
            let row = source.read(level, 0, y, &mut buffer);
            plane.row_mut(y).iter_mut().zip(row).for_each(|(out, value)| *out = *value);
        }
        plane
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

    /// A plane of the same size, whose pixels are a function of these.
    #[must_use]
    pub fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        self.changed(self, &move |values, _| {
            values.iter_mut().for_each(|value| *value = change(*value));
        })
    }

    /// A plane whose pixels are a function of this one's and of `other`'s, which has the same size.
    #[must_use]
    pub fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        self.changed(other, &move |values, others| {
            values
                .iter_mut()
                .zip(others)
                .for_each(|(value, &other)| *value = combine(*value, other));
        })
    }

    /// A copy, which `change` rewrites a stretch at a time, given the same stretch of another plane of this size. Use it with
    /// [`combine!`](crate::combine) for a formula in SIMD.
    // One copy of this serves every formula, and each stretch is rewritten while it is still in the cache.
    #[inline(never)]
    #[must_use]
    pub fn changed(&self, other: &Self, change: &dyn Fn(&mut [f32], &[f32])) -> Self {
        const STRETCH: usize = 2048;
        let mut values = Vec::with_capacity(self.values.len());
        for (own, others) in self.values.chunks(STRETCH).zip(other.values.chunks(STRETCH)) {
            let start = values.len();
            values.extend_from_slice(own);
            change(&mut values[start..], others);
        }
        values.extend_from_slice(&self.values[values.len()..]);
        Self { values, ..*self }
    }

    /// A copy that is blurred by about a [Gaussian](BoxBlur::gaussian) of `sigma` pixels.
    #[must_use]
    pub fn blurred(&self, sigma: f32) -> Self {
        let boxes = BoxBlur::gaussian(sigma);
        let weights = match (boxes.radius[0], boxes.passes) {
            (1, 1) => [1.0 / 3.0, 1.0 / 3.0, 0.0, 0.0],
            (1, 2) => [3.0 / 9.0, 2.0 / 9.0, 1.0 / 9.0, 0.0],
            (1, _) => NearBlur::THREE_BOXES.weights,
            _ => {
                let mut plane = self.clone();
                boxes.apply(&mut plane);
                return plane;
            }
        };
        NearBlur { weights }.blurred(self)
    }

    /// A blurred copy in which each pixel counts by its weight, so the result carries on past where the weights end. Far from
    /// any weight, it fades to `fallback`.
    #[must_use]
    pub fn blurred_within(&self, sigma: f32, weights: &Self, fallback: f32) -> Self {
        /// The weight that `fallback` has everywhere.
        const TRACE: f32 = 1e-3;
        let mut means = self.weighted(weights).blurred(sigma);
        let totals = weights.blurred(sigma);
        combine!(simd::detect(), means.values_mut(), [totals.values()], |sum, weight| {
            (sum + fallback * TRACE) / (weight.abs() + TRACE)
        });
        means
    }

    /// The light that the paper of a photographed drawing would have without its dark marks. Its shade is followed over about `sigma`
    /// pixels, starting from its `usual` light.
    #[must_use]
    pub fn paper_under_marks(&self, sigma: f32, usual: f32) -> Self {
        /// Each guess is the mean of what is no darker than the last by this much, over this many times `sigma`. It takes several,
        /// since shade may spread far across the paper.
        const GUESSES: [([f32; 2], f32); 4] =
            [([0.2, 0.1], 2.0), ([0.2, 0.1], 2.0), ([0.2, 0.1], 2.0), ([0.06, 0.0], 1.0)];
        GUESSES.into_iter().fold(self.map(|_| usual), |paper, ([marked, bare], reach)| {
            let weights =
                self.zip(&paper, |own, paper| crate::easing::smoothstep(marked, bare, paper - own));
            self.blurred_within(reach * sigma, &weights, usual)
        })
    }

    fn weighted(&self, weights: &Self) -> Self {
        self.changed(weights, &|values, weights| {
            combine!(simd::detect(), values, [weights], |value, weight| value * weight);
        })
    }

    /// The mean of the pixels, where each counts by its weight, and `fallback` counts as one more. The weights have
    /// this plane's size.
    pub fn mean_within(&self, weights: &Self, fallback: f32) -> f32 {
        let sum = |plane: &Self| plane.values.iter().copied().map(f64::from).sum::<f64>() as f32;
        (sum(&self.weighted(weights)) + fallback) / (sum(weights) + 1.0)
    }

    /// Some rows at another size, smoothly resampled.
    pub fn resampled(source: &impl Rows, [width, height]: [usize; 2]) -> Self {
        let mut plane = Self::new(width, height);
        Resample::new(Filter::Smooth).apply(source, &mut plane);
        plane
    }

    /// A copy of another size: by area if that has fewer pixels, and smoothly if it has more.
    #[must_use]
    pub fn resized(&self, [width, height]: [usize; 2]) -> Self {
        let mut plane = Self::new(width, height);
        let filter =
            if plane.values.len() < self.values.len() { Filter::Area } else { Filter::Smooth };
        Resample::new(filter).apply(&self.view(), &mut plane);
        plane
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    /// Gives up its pixels, row after row.
    pub fn into_values(self) -> Vec<f32> {
        self.values
    }

    /// Every pixel as a byte, row after row. Values from 0 to 1 become 0 to 255.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.values.iter().map(|value| (value * 255.0 + 0.5) as u8).collect()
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

impl Rows for Plane {
    fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    fn read<'a>(&'a self, _: Level, x: usize, y: usize, buffer: &'a mut [f32]) -> &'a [f32] {
        let row = self.row(y).get(x..).unwrap_or_default();
        &row[..buffer.len().min(row.len())]
    }
}

impl<'a> From<&'a Plane> for View<'a> {
    #[inline]
    fn from(plane: &'a Plane) -> Self {
        plane.view()
    }
}

impl<'a> From<&'a mut Plane> for ViewMut<'a> {
    #[inline]
    fn from(plane: &'a mut Plane) -> Self {
        plane.view_mut()
    }
}
