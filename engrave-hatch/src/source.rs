//! Families as an item of a drawing.

use alloc::vec::Vec;
use core::fmt;

use engrave_core::ViewMut;
use engrave_drawing::{Coverage, LineSource};
use engrave_ribbon::{Error, Point, StrokeSink};

use crate::{Family, Tracer, Viewport, cover};

/// Families of one ink, as a [`LineSource`]: traced for vector files, and covered exactly for pixels.
///
/// A family has no edge of its own, so clip the item unless it fills the page.
#[derive(Clone)]
pub struct FamilySource<F> {
    families: Vec<F>,
    tracers: Vec<Tracer>,
}

impl<F> FamilySource<F> {
    /// Takes each family with the tracer that knows its bounds and its pitch.
    pub fn new(families: impl IntoIterator<Item = (Tracer, F)>) -> Self {
        let (tracers, families) = families.into_iter().unzip();
        Self { families, tracers }
    }
}

impl<F> fmt::Debug for FamilySource<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FamilySource").field("tracers", &self.tracers).finish_non_exhaustive()
    }
}

impl<F: Family + Send + Sync> LineSource for FamilySource<F> {
    fn parts(&self) -> usize {
        self.families.len()
    }

    fn trace(
        &self,
        part: usize,
        mut sink: &mut dyn StrokeSink<Error = Error>,
    ) -> Result<(), Error> {
        let Some((tracer, family)) = self.tracers.get(part).zip(self.families.get(part)) else {
            return Ok(());
        };
        Ok(tracer.trace(family, &mut sink)?)
    }

    fn coverage(&self) -> Option<&dyn Coverage> {
        Some(self)
    }
}

impl<F: Family + Sync> Coverage for FamilySource<F> {
    fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>) {
        cover(&self.families, Viewport { origin, ..Viewport::new(scale) }, corner, out);
    }
}
