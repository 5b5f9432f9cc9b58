//! Lines that are traced only when they are read.

use core::fmt;

use engrave_core::ViewMut;
use engrave_ribbon::{Error, Point, StrokeSink};

/// Lines that are worked out as they are read, so that a poster is never held as outlines.
pub trait LineSource: fmt::Debug + Send + Sync {
    /// How many parts it has. They may be traced at the same time, on different threads.
    fn parts(&self) -> usize {
        1
    }

    /// What one part is called in a drawing program, such as "contour" or "fur". Several parts may have one name.
    fn name(&self, _part: usize) -> Option<&'static str> {
        None
    }

    /// Emits the strokes of one part. They are given the ink of the item that holds them.
    fn trace(&self, part: usize, sink: &mut dyn StrokeSink<Error = Error>) -> Result<(), Error>;

    /// A way to its pixels that needs no outlines, if it has one.
    fn coverage(&self) -> Option<&dyn Coverage> {
        None
    }
}

/// Lines that know how much of each pixel they ink.
pub trait Coverage: Sync {
    /// Writes the share of each pixel that all the parts ink, from 0 to 255.
    ///
    /// There are `scale` pixels to a unit, and pixel (0, 0) has its top left corner at `origin`. `out`
    /// is a rectangle of pixels, and its top left pixel is `corner`.
    fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>);
}
