//! A portrait as a drawing.

use engrave_core::{NamedInk, ViewMut};
use engrave_drawing::{Coverage, Drawing, Item, LineSource, silhouette};
use engrave_ribbon::{Error, Point, StrokeSink};

use super::Portrait;
use engrave_hatch::{Viewport, cover};

impl Portrait {
    /// The portrait as a drawing in one ink. Its lines are traced only when that is read.
    pub fn into_drawing(mut self, ink: impl Into<NamedInk>) -> Drawing {
        let mut drawing = Drawing::new(self.size, self.grid(), ink);
        if let Some(subject) = self.silhouette.take() {
            drawing.subject = silhouette(self.size, &|at| subject.at(at));
        }
        drawing.with_item(Item::lines(self))
    }
}

impl LineSource for Portrait {
    fn parts(&self) -> usize {
        self.families.len()
    }

    fn trace(
        &self,
        part: usize,
        mut sink: &mut dyn StrokeSink<Error = Error>,
    ) -> Result<(), Error> {
        self.families.get(part).map_or(Ok(()), |lines| Ok(self.trace_family(lines, &mut sink)?))
    }

    fn coverage(&self) -> Option<&dyn Coverage> {
        self.nib.is_none().then_some(self)
    }
}

impl Coverage for Portrait {
    fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>) {
        let mut viewport = Viewport::new(scale);
        viewport.origin = origin;
        cover(&self.families, viewport, corner, out);
    }
}
