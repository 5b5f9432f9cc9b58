//! Composing a table of peaks from a seed.

use engrave_core::Random;

use crate::mountains::SPAN;
use crate::{Peak, Peaks};

/// How the peaks of one layer are composed.
struct Recipe {
    count: u8,
    heights: [f32; 2],
    /// The run of a peak's side over its height.
    spread: f32,
    roundness: f32,
}

const RECIPES: [Recipe; Peaks::LAYERS] = [
    Recipe { count: 11, heights: [0.52, 0.68], spread: 1.55, roundness: 0.03 },
    Recipe { count: 7, heights: [0.47, 0.62], spread: 1.35, roundness: 0.02 },
    Recipe { count: 7, heights: [0.33, 0.46], spread: 1.7, roundness: 0.04 },
    Recipe { count: 5, heights: [0.1, 0.17], spread: 6.5, roundness: 0.7 },
];

impl Peaks {
    /// Composes a range: one great peak off centre, a valley that opens toward it, and lesser
    /// peaks to each side. Each seed gives another, with its own clouds and trees.
    pub fn compose(seed: u32) -> Self {
        let mut random = Random::new(seed);
        let mut peaks = Self { seed, ..Self::default() };
        let hero = random.between(0.16, 0.34) * if seed.is_multiple_of(2) { 1.0 } else { -1.0 };
        for (layer, Recipe { count, heights: [low, high], spread, roundness }) in
            RECIPES.into_iter().enumerate()
        {
            let step = SPAN / f32::from(count);
            for i in 0..count {
                let is_hero = layer == 1 && i == 0;
                // In other layers, the great peak stands behind a gap.
                let place =
                    if layer == 1 { 0.0 } else { 0.55 } + f32::from(i) + random.between(-0.2, 0.2);
                let centre = hero + if is_hero { 0.0 } else { step * place * -hero.signum() };
                let height =
                    if is_hero { random.between(0.78, 0.84) } else { random.between(low, high) };
                let [left, right] = [(); 2].map(|()| height * spread * random.between(0.85, 1.2));
                let centre = centre - SPAN * libm::roundf(centre / SPAN);
                let drift = random.between(-0.22, 0.22);
                let peak = Peak { centre, height, left, right, drift, roundness };
                // No recipe has more than a layer holds.
                peaks.layers[layer].push(peak).ok();
            }
        }
        peaks
    }
}
