//! A composed ornament.

use alloc::vec::Vec;

use engrave_core::options::{OptionError, Options};
use engrave_core::simd::Lanes;
use engrave_ribbon::{Ink, Point, Polygons};

use crate::{Envelopes, Guilloche, OrnamentOptions};

/// The finest pitch that is chosen, in CSS pixels. Finer lines would be seen as grey.
const FINEST_PITCH: f32 = 1.1;
/// The least pitch, in thinnest lines.
const LEAST_PITCH: f32 = 3.6;

/// Solid ink between two envelopes, with lines cut out of it.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub(crate) solid: Envelopes,
    pub(crate) cuts: Vec<Guilloche>,
}

/// Some guilloches in two inks, composed for one size of box. Lengths are CSS pixels.
///
/// Time and memory are linear in its area over the square of its pitch.
#[derive(Clone, Debug)]
pub struct Ornament {
    pub(crate) size: Point,
    pub(crate) pitch: f32,
    pub(crate) thinnest: f32,
    /// Whether it is a circular rosette, which can turn as a whole.
    pub(crate) is_circular: bool,
    pub(crate) lines: Vec<(Ink, Guilloche)>,
    /// Panels are always in the first ink.
    pub(crate) panels: Vec<Panel>,
    pub(crate) footprint: Polygons,
}

/// Why an ornament could not be composed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrnamentError {
    /// An option is out of its range.
    #[error(transparent)]
    Option(OptionError),
    /// A side of the box is not from 0.5 to a million.
    #[error("the width and the height must be from half a pixel to a million")]
    Size,
    /// The box holds more than [`Ornament::MOST_CELLS`] squares of the pitch, or is over 20,000 pitches long.
    #[error(
        "the pitch is too fine for an ornament this large: the limit is about 1,400 lines each way"
    )]
    TooFine,
    /// The path has no length, or a point that is not in the box.
    #[error("the path must have two points that differ, and must keep within its box")]
    Path,
}

impl Ornament {
    /// The second ink.
    pub const ACCENT: Ink = Ink(1);
    /// The most squares of one pitch that a box may hold.
    pub const MOST_CELLS: usize = 1 << 21;

    /// An ornament with nothing in it yet, whose pitch is `usual` unless the options give one.
    pub(crate) fn blank(
        size: Point,
        options: &OrnamentOptions,
        usual: f32,
        thinnest: f32,
    ) -> Result<Self, OrnamentError> {
        options.validate().map_err(OrnamentError::Option)?;
        if ![size.x, size.y].iter().all(|side| (0.5..=1e6).contains(side)) {
            return Err(OrnamentError::Size);
        }
        let longer = Lanes::max(size.x, size.y);
        let thinnest = thinnest.clamped(0.0, 1e4);
        let suited = Lanes::max(Lanes::max(usual, FINEST_PITCH), longer / 1200.0);
        let pitch = Lanes::max(options.pitch.unwrap_or(suited), LEAST_PITCH * thinnest);
        if size.x * size.y > pitch * pitch * Self::MOST_CELLS as f32 || longer > 20_000.0 * pitch {
            return Err(OrnamentError::TooFine);
        }
        Ok(Self {
            size,
            pitch,
            thinnest,
            is_circular: false,
            lines: Vec::new(),
            panels: Vec::new(),
            footprint: Vec::new(),
        })
    }

    /// The width and the height of its box.
    pub fn size(&self) -> Point {
        self.size
    }

    /// About how far apart its lines lie.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// The area that it covers. A rosette's includes its open middle, but a frame's does not.
    pub fn footprint(&self) -> &Polygons {
        &self.footprint
    }
}
