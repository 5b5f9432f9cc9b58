//! A logo's pixels, at the size that they are worked on.

use alloc::{vec, vec::Vec};

#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Filter, Pixels, Plane, Resample};

/// The most pixels that are worked on. A larger picture is scaled down.
const MOST_PIXELS: f32 = 8_000_000.0;

/// Red, green, blue and straight alpha.
pub(crate) type Rgba = [u8; 4];

/// A picture in packed rows.
pub(crate) struct Bitmap {
    pub(crate) pixels: Vec<Rgba>,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Bitmap {
    pub(crate) fn new(source: Pixels<'_>) -> Self {
        let [across, down] = source.size().map(|side| side as f32);
        let scale = (MOST_PIXELS / (across * down)).sqrt().min(1.0);
        let mut plane = Plane::new((across * scale) as usize, (down * scale) as usize);
        let mut pixels = vec![[0; 4]; plane.values().len()];
        // Alpha comes first, since the other channels are read multiplied by it.
        for (index, channel) in
            [(3, Channel::Alpha), (0, Channel::Red), (1, Channel::Green), (2, Channel::Blue)]
        {
            Resample::new(Filter::Smooth).apply(&source.channel(channel), plane.view_mut());
            for (pixel, value) in pixels.iter_mut().zip(plane.values()) {
                let alpha = if index == 3 { 255 } else { pixel[3].max(1) };
                pixel[index] = (value * 255.0 * 255.0 / f32::from(alpha) + 0.5) as u8;
            }
        }
        Self { pixels, width: plane.width(), height: plane.height() }
    }

    /// A plane of this size, from each pixel's index.
    pub(crate) fn plane(&self, value: impl Fn(usize) -> f32) -> Plane {
        Plane::from_fn(self.width, self.height, |x, y| value(y * self.width + x))
    }
}

/// The greatest difference between two colours in any one channel, from 0 to 1.
pub(crate) fn contrast(a: &[u8], b: &[u8]) -> f32 {
    f32::from(a.iter().zip(b).fold(0, |most, (a, b)| a.abs_diff(*b).max(most))) / 255.0
}
