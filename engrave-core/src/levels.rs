//! Black point, white point and exposure: given, or found from a histogram.

use core::ops::Range;

use crate::easing::smoothstep;
use crate::simd::{Lanes, Level};
use crate::{Gamma, View, ViewMut, combine};

const BINS: usize = 512;

/// The share of pixels that automatic levels let go to black.
const BLACK_PERCENTILE: f32 = 0.005;
/// The share of pixels that automatic levels keep under white.
const WHITE_PERCENTILE: f32 = 0.997;
/// A range of luminance under the first of these is noise on a flat field, and is left alone.
/// One over the second is a picture, and is stretched in full.
const NOISE_TO_PICTURE: Range<f32> = 0.035..0.09;
/// The share of a line drawing's pixels, at each end, that may be specks of dust.
const SPECKS: f32 = 0.0005;
/// A line drawing's marks stand out from its ground by at least this much, which rounding cannot do.
const FAINTEST_MARK: f32 = 0.012;
/// They also stand out by this many times the ground's interquartile range, which noise cannot do.
const MARK_TO_NOISE: f32 = 10.0;
/// A stretched picture whose mean is under this is underexposed, whatever its highlights.
const LEAST_MEAN: f32 = 0.36;
/// The strongest lift for an underexposed picture: more turns a night into grey noise.
const LEAST_GAMMA: f32 = 0.55;

/// How much of a picture lies at each luminance from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    bins: [u32; BINS],
}

impl Default for Histogram {
    fn default() -> Self {
        Self { bins: [0; BINS] }
    }
}

impl Extend<f32> for Histogram {
    fn extend<I: IntoIterator<Item = f32>>(&mut self, luminances: I) {
        luminances.into_iter().for_each(|luminance| self.add(luminance));
    }
}

impl FromIterator<f32> for Histogram {
    fn from_iter<I: IntoIterator<Item = f32>>(luminances: I) -> Self {
        let mut histogram = Self::default();
        histogram.extend(luminances);
        histogram
    }
}

impl Histogram {
    /// Counts every pixel of an image.
    pub fn of<'a>(image: impl Into<View<'a>>) -> Self {
        let image = image.into();
        (0..image.height()).flat_map(|y| image.row(y)).copied().collect()
    }

    /// Counts one pixel.
    #[inline]
    pub fn add(&mut self, luminance: f32) {
        let bin = (luminance.clamped(0.0, 1.0) * (BINS - 1) as f32 + 0.5) as usize;
        let count = &mut self.bins[bin.min(BINS - 1)];
        *count = count.saturating_add(1);
    }

    /// Each bin's luminance and count.
    fn entries(&self) -> impl Iterator<Item = (f32, f32)> {
        self.bins.iter().enumerate().map(|(i, &n)| (i as f32 / (BINS - 1) as f32, n as f32))
    }

    fn total(&self) -> f32 {
        self.entries().map(|(_, count)| count).sum()
    }

    /// The least luminance at or under which `share` of the pixels lie; 0 if there are none.
    pub fn percentile(&self, share: f32) -> f32 {
        let mut left = self.total() * share;
        let reached = self.entries().find(|(_, count)| {
            left -= count;
            left <= 0.0 && *count > 0.0
        });
        reached.map_or(0.0, |(luminance, _)| luminance)
    }
}

/// Maps `black` to 0 and `white` to 1, and bends what lies between by `gamma`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// The luminance that becomes 0.
    pub black: f32,
    /// The luminance that becomes 1.
    pub white: f32,
    /// The power that the stretched value is raised to. Under 1 lightens.
    pub gamma: f32,
}

impl Levels {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(0.0, 1.0);

    /// A straight stretch between two luminances.
    pub const fn new(black: f32, white: f32) -> Self {
        Self { black, white, gamma: 1.0 }
    }

    /// Levels that make a dark or hazy picture readable, and leave a flat one as it is.
    ///
    /// They stretch the 0.5th and 99.7th percentiles to black and white, and lift the middle
    /// tones of a picture that is still dark after that. In a line drawing, whose marks are too
    /// few or too faint to move those percentiles, they stretch from the ground to the marks.
    pub fn automatic(histogram: &Histogram) -> Self {
        let black = histogram.percentile(BLACK_PERCENTILE);
        let white = histogram.percentile(WHITE_PERCENTILE);
        let trust = smoothstep(NOISE_TO_PICTURE.start, NOISE_TO_PICTURE.end, white - black);
        let sparse = Self::of_line_drawing(histogram).unwrap_or(Self::IDENTITY);
        if trust == 0.0 {
            return sparse;
        }
        let stretched = |(luminance, count): (f32, f32)| {
            ((luminance - black) / (white - black)).clamped(0.0, 1.0) * count
        };
        let mean = histogram.entries().map(stretched).sum::<f32>() / histogram.total();
        let gamma = libm::logf(LEAST_MEAN) / libm::logf(mean.clamped(0.01, LEAST_MEAN));
        sparse.lerp(Self { black, white, gamma: gamma.max(LEAST_GAMMA) }, trust)
    }

    /// The levels for a few marks on a flat ground, if the picture is one.
    fn of_line_drawing(histogram: &Histogram) -> Option<Self> {
        let [darkest, low, high, lightest] =
            [SPECKS, 0.25, 0.75, 1.0 - SPECKS].map(|share| histogram.percentile(share));
        let has_dark_marks = low - darkest > lightest - high;
        let levels =
            if has_dark_marks { Self::new(darkest, low) } else { Self::new(high, lightest) };
        (levels.white - levels.black > FAINTEST_MARK + MARK_TO_NOISE * (high - low))
            .then_some(levels)
    }

    /// The levels a fraction `t` of the way to `other`.
    #[must_use]
    pub fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            black: self.black.lerp(other.black, t),
            white: self.white.lerp(other.white, t),
            gamma: self.gamma.lerp(other.gamma, t),
        }
    }

    /// Levels `image` in place. Its values end up within 0…1.
    pub fn apply<'a>(self, image: impl Into<ViewMut<'a>>) {
        self.apply_at(crate::simd::detect(), image.into());
    }

    /// Runs [`apply`](Self::apply) at the given SIMD level.
    pub fn apply_at(self, level: Level, mut image: ViewMut<'_>) {
        let gain = 1.0 / (self.white - self.black);
        image.for_each_row(|row| {
            combine!(level, row, [], |value| ((value - self.black) * gain).clamped(0.0, 1.0));
        });
        if self.gamma != 1.0 {
            Gamma::new(self.gamma).apply_at(level, image);
        }
    }
}
