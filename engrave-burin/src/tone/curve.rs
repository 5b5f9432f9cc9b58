//! From lightness to coverage, which is the share of the paper that is inked.

use engrave_core::simd::{self, Lanes};
use engrave_core::{Gamma, combine};

use crate::gridded::GriddedScene;
use crate::grids::Fine;
use crate::settings::Adjustment;

/// The gamma at a brightness of 1.
const GAMMA: f32 = 0.88;
/// The power of dark ink. It keeps middle tones lighter than linear, and lets shadows close in.
const DARK_INK_POWER: f32 = 1.12;
/// The power of light ink, whose lines glow, and so must be thinner to give the same tone.
const LIGHT_INK_POWER: f32 = 1.55;
/// The greatest coverage in light ink.
const MOST_LIGHT_INK: f32 = 0.86;

/// The coverage for each lightness, in one scene's ink and at one adjustment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CoverageCurve {
    gamma: Gamma,
    /// The contrast, which is negative in dark ink.
    slope: f32,
    power: Gamma,
    most: f32,
}

impl CoverageCurve {
    pub(crate) fn new(scene: &GriddedScene, adjustment: Adjustment) -> Self {
        let Adjustment { contrast, brightness } = adjustment;
        let [gamma, power, most] = shape(scene);
        let slope = if scene.settings.light_ink { contrast } else { -contrast };
        Self { gamma: Gamma::new(gamma / brightness), slope, power: Gamma::new(power), most }
    }

    #[inline(always)]
    pub(crate) fn of<L: Lanes>(&self, lightness: L) -> L {
        self.power.of((self.gamma.of(lightness) - 0.5) * self.slope + 0.5) * self.most
    }

    pub(super) fn apply(self, lightness: &Fine) -> Fine {
        let mut coverage = lightness.clone();
        combine!(simd::detect(), coverage.values_mut(), [], |light| self.of(light));
        coverage
    }

    /// The coverage at an adjustment, given the coverage at none.
    pub(super) fn readjust(
        scene: &GriddedScene,
        adjustment: Adjustment,
        unadjusted: &Fine,
    ) -> Fine {
        let [_, power, most] = shape(scene);
        let undo_power = Gamma::new(1.0 / power);
        let brightness = Gamma::new(1.0 / adjustment.brightness);
        let sense = if scene.settings.light_ink { 1.0 } else { -1.0 };
        let curve = Self { gamma: brightness, ..Self::new(scene, adjustment) };
        let mut coverage = unadjusted.clone();
        combine!(simd::detect(), coverage.values_mut(), [], |own| {
            curve.of((undo_power.of(own * (1.0 / most)) - 0.5) * sense + 0.5)
        });
        coverage
    }
}

/// The gamma, the power and the greatest coverage of a scene's ink.
fn shape(scene: &GriddedScene) -> [f32; 3] {
    match (scene.is_in_colour(), scene.settings.light_ink) {
        (true, _) => [1.0, 1.0, 1.0],
        (false, true) => [GAMMA, LIGHT_INK_POWER, MOST_LIGHT_INK],
        (false, false) => [GAMMA, DARK_INK_POWER, 1.0],
    }
}
