//! Telling a sleek coat from a shaggy one, and from a curly one.

use crate::grids::{Coarse, Fine};

use super::grain::{Grain, harmonic_mean};

/// A coat is judged over this many pitches.
const REACH: f32 = 12.0;
/// A coat is shaggy if its locks differ by this share of their lightness.
const SHAGGY: [f32; 2] = [0.25, 0.45];
/// A shaggy coat is curly if under this share of it has strands that run one way.
const CURLY: [f32; 2] = [0.25, 0.08];

/// What kind of coat each cell has. What is neither shaggy nor curly is sleek.
#[derive(Debug)]
pub(crate) struct Coat {
    /// How far it hangs in locks, straight or curled, from 0 to 1.
    pub(crate) shagginess: Coarse,
    /// How far those locks are curls, from 0 to 1.
    pub(crate) curliness: Coarse,
}

impl Coat {
    /// Judges the coat that has some share of each cell.
    pub(super) fn new(area: &Coarse, grain: &Grain, lightness: &Fine) -> Self {
        let core = area.blur_cells(1.5).soft_step([0.8, 1.0]);
        let light = lightness.reduce();
        let contrast = light.zip(&light.blur(1.5), |light, mean| {
            10.0 * (light - mean).abs() / (0.9 * mean.abs() * (1.0 - mean).abs() + 0.5)
        });
        let shagginess = harmonic_mean(&contrast.blur(1.0), 3.0).blur_within(REACH, &core, 0.0).soft_step(SHAGGY);
        let strands = grain.strands(area).blur_within(2.0 * REACH, &core, 1.0);
        Self { curliness: strands.soft_step(CURLY).times(&shagginess), shagginess }
    }
}
