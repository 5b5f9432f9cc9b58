//! The finished lines of each ink, in any cut.

#[cfg(feature = "burin")]
use alloc::boxed::Box;
use alloc::vec::Vec;

#[cfg(feature = "burin")]
use engrave_burin::Marks;
use engrave_core::ViewMut;
use engrave_drawing::Item;
use engrave_hatch::{Field, Viewport};
use engrave_ribbon::{Ink, Inked, Point, StrokeSink, TraceError};

use crate::families::Families;

/// What a cut gives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lines {
    /// The lines of each ink, in the order that the inks are printed.
    pub(crate) inks: Vec<InkLines>,
    /// Where there is paper behind the lines, if not everywhere.
    pub(crate) silhouette: Option<Field>,
    /// Whether the scenery round the subject is drawn too.
    pub(crate) has_scenery: bool,
}

/// The lines of one ink.
#[derive(Clone, Debug)]
pub(crate) enum InkLines {
    /// The banknote cut, rows or a spiral.
    Families(Families),
    #[cfg(feature = "burin")]
    Burin(Box<Marks>),
}

impl InkLines {
    /// The share of the paper round a point that the lines aim to cover.
    pub(crate) fn aim(&self, at: Point) -> f32 {
        match self {
            Self::Families(families) => families.aim(at),
            #[cfg(feature = "burin")]
            Self::Burin(marks) => marks.aim(at),
        }
    }

    /// Writes the coverage of the pixels whose top left is `corner`, when the draw-in has come to `progress`.
    pub(crate) fn cover(
        &self,
        viewport: Viewport,
        progress: f32,
        corner: [usize; 2],
        out: ViewMut<'_, u8>,
    ) {
        match self {
            Self::Families(families) => families.cover_drawn_in(viewport, progress, corner, out),
            #[cfg(feature = "burin")]
            Self::Burin(marks) => marks.cover(viewport, progress, corner, out),
        }
    }

    /// Whether anything may be drawn between two heights, from one progress of the draw-in to another.
    #[cfg_attr(
        not(feature = "burin"),
        expect(unused_variables, reason = "families are drawn in all over the page")
    )]
    pub(crate) fn changes(&self, heights: [f32; 2], progress: [f32; 2]) -> bool {
        match self {
            Self::Families(_) => true,
            #[cfg(feature = "burin")]
            Self::Burin(marks) => marks.changes(heights, progress),
        }
    }

    /// Emits every line as a stroke in `ink`.
    pub(crate) fn trace<S: StrokeSink>(
        &self,
        ink: Ink,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error>> {
        let sink = &mut Inked(sink, ink);
        match self {
            Self::Families(families) => families.trace_all(sink),
            #[cfg(feature = "burin")]
            Self::Burin(marks) => marks.trace(sink).map_err(TraceError::Sink),
        }
    }

    /// The lines as an item of a drawing. They are traced only when that is read.
    pub(crate) fn into_item(self) -> Item {
        match self {
            Self::Families(families) => Item::lines(families),
            #[cfg(feature = "burin")]
            Self::Burin(marks) => marks.into_item(),
        }
    }
}
