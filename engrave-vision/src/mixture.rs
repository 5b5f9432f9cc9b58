//! A mixture of Gaussians over colour and texture.

/// The luminance, two differences of colour, and the texture of a pixel.
pub(crate) type Feature = [f32; 4];

/// The Gaussians in a mixture.
const GAUSSIANS: usize = 4;

/// The rounds of fitting.
const ROUNDS: usize = 5;

/// The most samples that are fitted.
const MOST_SAMPLES: usize = 1500;

/// The fewest samples that can be fitted.
const FEWEST_SAMPLES: usize = 12;

/// The least standard deviation of each number of a feature. Light varies more than colour does.
const LEAST_SPREAD: Feature = [0.06, 0.018, 0.018, 0.25];

/// No feature counts as less likely than this, as a logarithm, so that one odd pixel cannot outvote its place.
const UNLIKELIEST: f32 = -6.0;

/// One Gaussian, whose axes are those of the feature.
#[derive(Clone, Copy)]
struct Gaussian {
    mean: Feature,
    /// One over the standard deviation.
    sharpness: Feature,
    /// The logarithm of the density at the mean, times this Gaussian's share of the samples.
    peak: f32,
}

impl Gaussian {
    fn fit<'a>(samples: impl Iterator<Item = &'a Feature> + Clone, total: usize) -> Option<Self> {
        let count = Some(samples.clone().count() as f32).filter(|&count| count > 0.0)?;
        let mean = [0, 1, 2, 3]
            .map(|axis| samples.clone().map(|sample| sample[axis]).sum::<f32>() / count);
        let sharpness = [0, 1, 2, 3].map(|axis| {
            let variance =
                samples.clone().map(|sample| (sample[axis] - mean[axis]).powi(2)).sum::<f32>()
                    / count;
            1.0 / (variance + LEAST_SPREAD[axis].powi(2)).sqrt()
        });
        Some(Self {
            mean,
            sharpness,
            peak: (sharpness.iter().product::<f32>() * count / total as f32).ln(),
        })
    }

    #[inline]
    fn log_density(&self, feature: &Feature) -> f32 {
        self.peak
            - 0.5
                * (0..4)
                    .map(|axis| ((feature[axis] - self.mean[axis]) * self.sharpness[axis]).powi(2))
                    .sum::<f32>()
    }
}

/// What some pixels look like.
pub(crate) struct Mixture(Vec<Gaussian>);

impl Mixture {
    /// Fits by hard expectation maximisation, starting from bands of luminance. With too few samples, nothing
    /// is likely.
    pub(crate) fn fit(samples: &[Feature]) -> Self {
        let mut samples: Vec<_> =
            samples.iter().step_by(samples.len() / MOST_SAMPLES + 1).copied().collect();
        if samples.len() < FEWEST_SAMPLES {
            return Self(Vec::new());
        }
        samples.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let mut owners: Vec<_> =
            (0..samples.len()).map(|index| index * GAUSSIANS / samples.len()).collect();
        let mut mixture = Self(Vec::new());
        for _ in 0..ROUNDS {
            let owned = |part: usize| {
                samples
                    .iter()
                    .zip(&owners)
                    .filter(move |(_, owner)| **owner == part)
                    .map(|(sample, _)| sample)
            };
            mixture = Self(
                (0..GAUSSIANS)
                    .filter_map(|part| Gaussian::fit(owned(part), samples.len()))
                    .collect(),
            );
            owners = samples.iter().map(|sample| mixture.likeliest(sample).0).collect();
        }
        mixture
    }

    /// About the logarithm of a feature's density.
    pub(crate) fn log_density(&self, feature: &Feature) -> f32 {
        self.likeliest(feature).1.max(UNLIKELIEST)
    }

    fn likeliest(&self, feature: &Feature) -> (usize, f32) {
        let each = self.0.iter().map(|part| part.log_density(feature)).enumerate();
        each.fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best })
    }
}
