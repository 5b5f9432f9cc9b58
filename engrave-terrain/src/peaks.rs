//! The table that a range is made from.

use core::fmt;

use heapless::Vec;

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
    pub(crate) layers: [Vec<Peak, { Self::MOST }>; Self::LAYERS],
    /// The seed that they were composed from, which also picks the clouds and the trees; or 0.
    pub(crate) seed: u32,
}

impl Peaks {
    /// The layers in a table.
    pub const LAYERS: usize = 4;
    /// The most peaks in a layer.
    pub const MOST: usize = 24;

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

/// What is wrong with a table. Layers and peaks count from 0 here, and from 1 in the message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PeaksError {
    /// The text is not a table in JSON.
    Syntax {
        /// The line, from 1.
        line: usize,
        /// What should have come there.
        expected: &'static str,
    },
    /// The table is of a later version of the format.
    Version,
    /// There are not four layers.
    Layers,
    /// A layer has over [`Peaks::MOST`] peaks.
    Crowded {
        /// The layer.
        layer: usize,
    },
    /// A peak has a field that peaks do not have, or has one twice.
    Field {
        /// The peak's layer.
        layer: usize,
        /// The peak's place in its layer.
        peak: usize,
        /// The line, from 1.
        line: usize,
    },
    /// A field is missing, is not a number, or is out of its range.
    Value {
        /// The peak's layer.
        layer: usize,
        /// The peak's place in its layer.
        peak: usize,
        /// The field's name.
        field: &'static str,
        /// The field's range, in words.
        range: &'static str,
    },
}

impl fmt::Display for PeaksError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Users count layers and peaks from 1.
        let nth = |index: usize| index.saturating_add(1);
        match *self {
            Self::Syntax { line, expected } => write!(f, "line {line}: expected {expected}"),
            Self::Version => f.write_str("this release reads only version 1 of the table"),
            Self::Layers => {
                f.write_str("the table must have four layers, from far to near; one may be empty")
            }
            Self::Crowded { layer } => {
                write!(f, "layer {}, peak {}: ", nth(layer), nth(Peaks::MOST))?;
                write!(f, "a layer holds at most {} peaks", Peaks::MOST)
            }
            Self::Field { layer, peak, line } => {
                write!(f, "layer {}, peak {}, line {line}: ", nth(layer), nth(peak))?;
                f.write_str(
                    "the fields are centre, height, left, right, drift and roundness, each once",
                )
            }
            Self::Value { layer, peak, field, range } => {
                write!(f, "layer {}, peak {}: ", nth(layer), nth(peak))?;
                write!(f, "{field} must be a number from {range}")
            }
        }
    }
}

impl core::error::Error for PeaksError {}
