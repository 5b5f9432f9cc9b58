//! The colours that one material has, from place to place.

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::Field;

use crate::grids::Coarse;

/// A cell is known by its lightness, its two differences of colour and its roughness.
pub(super) const CHANNELS: usize = 4;
/// The least standard deviation of each channel.
const LEAST_SPREAD: [f32; CHANNELS] = [0.04, 0.02, 0.02, 0.008];
/// Colours are gathered in this many blocks along the page's longer side, and blurred over this many of those.
const BLOCKS: usize = 24;
const REACH: f32 = 1.2;
/// A material whose chance is outside this range has no rival, or is no rival.
const CONTESTED: [f32; 2] = [1e-5, 0.992];

/// The mean and the variance of each channel of a material, round each place.
pub(super) struct Palette<'a> {
    channels: [&'a Coarse; CHANNELS],
    moments: [[Field; 2]; CHANNELS],
}

impl<'a> Palette<'a> {
    /// Learns from the cells of a picture, each by its weight.
    pub(super) fn new(channels: [&'a Coarse; CHANNELS], weights: &Coarse) -> Self {
        let longer = weights.width().max(weights.height());
        let size = weights.size().map(|side| (side * BLOCKS).div_ceil(longer));
        // A wide blur takes over where there is none of the material near.
        let gathered = |plane: &Plane| {
            let blocks = plane.resized(size);
            blocks.blurred(REACH).zip(&blocks.blurred(4.0 * REACH), |near, far| near + 0.02 * far)
        };
        let total = gathered(weights);
        let mean = |plane: &Plane| gathered(plane).zip(&total, |sum, total| sum / (total + 1e-9));
        let moments = channels.map(|channel| {
            let weighted = channel.times(weights);
            let [mean, square] = [mean(&weighted), mean(&weighted.zip(channel, |a, b| a * b))];
            let variance = square.zip(&mean, |square, mean| Lanes::max(square - mean * mean, 0.0));
            [mean, variance].map(|plane| Field::new(plane, weights.grids().size))
        });
        Self { channels, moments }
    }

    /// Multiplies the chance of each contested cell by the likelihood of its colour, which follows Student's distribution.
    pub(super) fn times_likelihood(&self, prior: Coarse) -> Coarse {
        let mut chances = prior.clone();
        prior.visit(prior.grids().page(), &mut |at, index| {
            let chance = &mut chances.values_mut()[index];
            if *chance > CONTESTED[1] {
                *chance = 1e9;
            } else if *chance > CONTESTED[0] {
                let mut volume = 1.0;
                let mut distance = 0.0;
                for (number, [mean, variance]) in self.moments.iter().enumerate() {
                    let variance = variance.at(at) + LEAST_SPREAD[number] * LEAST_SPREAD[number];
                    let offset = self.channels[number].values()[index] - mean.at(at);
                    volume *= variance;
                    distance += offset * offset / variance;
                }
                let tail = 1.0 + distance / 8.0;
                *chance /= Lanes::sqrt(volume) * tail * tail * tail * tail * tail * tail;
            }
        });
        chances
    }
}
