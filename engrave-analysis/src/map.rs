//! A share at each place of a photo.

use alloc::vec::Vec;

use engrave_core::{Format, Pixels, Plane};

/// From one of a map's sixteen levels to the next, of 255.
pub(crate) const STEP: u8 = 17;

/// A small grey picture that is stretched over a photo, with sixteen levels from 0 to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Multiples of [`STEP`], row after row.
    pub(crate) bytes: Vec<u8>,
    /// Neither is 0.
    pub(crate) size: [usize; 2],
}

impl Map {
    /// The longest side of a map.
    pub const LONGEST_SIDE: usize = 2048;

    /// Rounds a plane of values from 0 to 1. A side that is too long is scaled down first.
    pub fn new(plane: &Plane) -> Self {
        let size = plane.size().map(|side| side.min(Self::LONGEST_SIDE));
        let round = |plane: &Plane| {
            plane.values().iter().map(|value| ((value * 15.0 + 0.5) as u8).min(15) * STEP).collect()
        };
        Self {
            bytes: if size == plane.size() { round(plane) } else { round(&plane.resized(size)) },
            size,
        }
    }

    /// A map with one value everywhere.
    pub(crate) fn flat(value: f32) -> Self {
        Self::new(&Plane::from_fn(1, 1, |_, _| value))
    }

    /// Whether no place has as much as a half.
    pub(crate) fn is_empty(&self) -> bool {
        self.bytes.iter().all(|&byte| byte < u8::MAX / 2)
    }

    /// Rounds a plane of values from −1 to 1, to sevenths.
    pub fn signed(plane: &Plane) -> Self {
        Self::new(&plane.map(|value| (7.0 * value.clamp(-1.0, 1.0) + 7.0) / 15.0))
    }

    /// Converts a share that was read from a [signed](Self::signed) map back to its value from −1 to 1.
    pub fn to_signed(share: f32) -> f32 {
        share * (15.0 / 7.0) - 1.0
    }

    /// Whether a signed map is 0 everywhere.
    pub fn is_neutral(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == 7 * STEP)
    }

    /// Its shares, on a grid of any size.
    pub fn to_plane(&self, size: [usize; 2]) -> Plane {
        Plane::from_fn(self.size[0], self.size[1], |x, y| {
            f32::from(self.bytes[y * self.size[0] + x]) / 255.0
        })
        .resized(size)
    }

    /// The map as a picture, in which white is 1.
    pub fn pixels(&self) -> Pixels<'_> {
        let Ok(pixels) = Pixels::new(&self.bytes, self.size[0], self.size[1], Format::Grey) else {
            unreachable!("a map has a byte for each pixel")
        };
        pixels
    }
}
