//! One drawing on its way to one file, in the forms that a format's writer can ask for.

use engrave_drawing::Drawing;
use engrave_ribbon::{AnySink, Error, Page, Plot, Shapes};

use super::parallel;
use crate::Target;

pub(crate) struct Export<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) target: &'a Target,
    /// The drawing's page, on the target's paper.
    pub(super) page: Page<'a>,
    pub(super) progress: &'a dyn Fn(f32),
    /// The strokes of the pen, if the target has one.
    pub(crate) plot: Option<Plot>,
}

impl<'a> Export<'a> {
    pub(crate) fn new(
        drawing: &'a Drawing,
        target: &'a Target,
        page: Page<'a>,
        progress: &'a dyn Fn(f32),
    ) -> Result<Self, Error> {
        let plot = target.finish.plot(page, &|sink| parallel::trace(drawing, sink, progress))?;
        Ok(Self { drawing, target, page, progress, plot })
    }

    /// Emits the drawing's marks as they are, before the target's finish.
    pub(super) fn trace(&self, sink: AnySink<'_>) -> Result<(), Error> {
        parallel::trace(self.drawing, sink, self.progress)
    }

    /// The outlines of what the process will leave on the paper. They are not merged.
    pub(super) fn shapes(&self) -> Result<Shapes, Error> {
        let mut shapes = Shapes::new(self.page);
        match &self.plot {
            Some(plot) => plot.trace(&mut shapes)?,
            None => self.target.finish.apply(self.page, &mut shapes, &|sink| self.trace(sink))?,
        }
        Ok(shapes)
    }
}
