//! The table that a range is made from.

use engrave_core::Random;
use heapless::Vec;

use crate::PeaksError;
use crate::mountains::SPAN;

/// One mountain. A unit is the picture's height, or less on a tall page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    /// How far right of the middle its summit is, from −2.5 to 2.5. The range then repeats.
    pub centre: f32,
    /// Its summit over the picture's foot, from 0.01 to 2.
    pub height: f32,
    /// How far its left side runs to reach the picture's foot, from 0.02 to 10.
    pub left: f32,
    /// How far its right side runs to reach the picture's foot, from 0.02 to 10.
    pub right: f32,
    /// How far right its spur moves for each unit that it descends, from −1 to 1.
    pub drift: f32,
    /// From 0, for a pointed summit, to 1.
    pub roundness: f32,
}

/// Each field's name, its range, and that range in words.
pub(crate) const FIELDS: [(&str, [f32; 2], &str); 6] = [
    ("centre", [-2.5, 2.5], "-2.5 to 2.5"),
    ("height", [0.01, 2.0], "0.01 to 2"),
    ("left", [0.02, 10.0], "0.02 to 10"),
    ("right", [0.02, 10.0], "0.02 to 10"),
    ("drift", [-1.0, 1.0], "-1 to 1"),
    ("roundness", [0.0, 1.0], "0 to 1"),
];

impl From<[f32; 6]> for Peak {
    /// The fields in their order.
    fn from([centre, height, left, right, drift, roundness]: [f32; 6]) -> Self {
        Self { centre, height, left, right, drift, roundness }
    }
}

/// Four layers of peaks, from the farthest to the nearest, which is forest. Every value is valid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Peaks {
    layers: [Vec<Peak, { Self::MOST }>; Self::LAYERS],
    /// The seed that they were composed from, which also picks the clouds and the trees; or 0.
    pub(crate) seed: u32,
}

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
    /// The layers in a table.
    pub const LAYERS: usize = 4;
    /// The most peaks in a layer.
    pub const MOST: usize = 24;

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

    /// Adds a peak to a layer, counted from 0. Fails if a value is out of its range, or there is
    /// no room.
    pub fn add(&mut self, layer: usize, peak: Peak) -> Result<(), PeaksError> {
        let peaks = self.layers.get_mut(layer).ok_or(PeaksError::Layers)?;
        let Peak { centre, height, left, right, drift, roundness } = peak;
        for (value, (field, [low, high], range)) in
            [centre, height, left, right, drift, roundness].into_iter().zip(FIELDS)
        {
            if !(low..=high).contains(&value) {
                return Err(PeaksError::Value { layer, peak: peaks.len(), field, range });
            }
        }
        peaks.push(peak).map_err(|_| PeaksError::Crowded { layer })
    }

    /// The peaks of a layer, counted from 0.
    pub fn layer(&self, layer: usize) -> &[Peak] {
        self.layers.get(layer).map_or(&[], |peaks| peaks)
    }
}
