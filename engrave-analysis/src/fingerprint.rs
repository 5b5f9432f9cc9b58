//! Telling one photo from another.

use engrave_core::Pixels;

use crate::{AnalysisError, Patch};

/// The side of the thumbnail.
const SIDE: usize = 16;

/// Each pixel of the thumbnail is the mean of a patch this many pixels square.
const OVERSAMPLING: usize = 4;

/// How far two aspect ratios may differ, beyond the rounding of a size.
const SHAPE_TOLERANCE: f32 = 0.01;

/// How far the pixels of two thumbnails may differ on average, of 255. Another size, a harsh JPEG or a lost
/// colour profile stays under it. A crop of a fiftieth, or the next frame of a burst, may too.
const MOST_DIFFERENCE: u32 = 7;

/// A photo's size, and a thumbnail of its luminance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    /// Neither is 0.
    pub(crate) size: [u32; 2],
    pub(crate) thumbnail: [u8; SIDE * SIDE],
}

impl Fingerprint {
    pub(crate) fn of(photo: Pixels<'_>) -> Self {
        let [luminance, ..] = Patch::whole(photo, [SIDE * OVERSAMPLING; 2]).read_opponents(photo);
        let small = luminance.resized([SIDE; 2]);
        let thumbnail = core::array::from_fn(|index| (small.values()[index] * 255.0 + 0.5) as u8);
        Self { size: photo.size().map(|side| u32::try_from(side).unwrap_or(u32::MAX)), thumbnail }
    }

    pub(crate) fn aspect_ratio(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    pub(crate) fn check(&self, other: &Self) -> Result<(), AnalysisError> {
        let shortest = self.size[0].min(self.size[1]).min(other.size[0].min(other.size[1]));
        if (self.aspect_ratio() / other.aspect_ratio() - 1.0).abs()
            > SHAPE_TOLERANCE + 1.0 / shortest as f32
        {
            return Err(AnalysisError::OtherShape);
        }
        let differences =
            self.thumbnail.iter().zip(&other.thumbnail).map(|(a, b)| u32::from(a.abs_diff(*b)));
        let is_alike = differences.sum::<u32>() <= MOST_DIFFERENCE * (SIDE * SIDE) as u32;
        if is_alike { Ok(()) } else { Err(AnalysisError::OtherPhoto) }
    }
}
