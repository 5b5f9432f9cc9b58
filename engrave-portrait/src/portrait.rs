//! A finished portrait, as pixels, as strokes and as a drawing.

use alloc::{vec, vec::Vec};

use engrave_core::{Colour, ViewMut};
use engrave_drawing::{Drawing, Edge, Medium, Note, silhouette};
use engrave_hatch::Palette;
use engrave_ribbon::{GRID_STEPS_PER_PITCH, Ink, Point, Polygons, Rect, StrokeSink, TraceError};

use crate::lines::{InkLines, Lines};
use crate::source::Source;
use crate::{Impression, PortraitLines, likeness, notes};

/// A photo engraved for one medium, in any cut, and in one ink or several. Read it with [`print`](Self::print),
/// [`trace`](Self::trace) or [`into_drawing`](Self::into_drawing).
///
/// Lengths are CSS pixels. Time and memory are linear in the photo's pixels, and in the page's area over the square
/// of the pitch.
#[derive(Clone, Debug)]
pub struct Portrait {
    medium: Medium,
    pitch: f32,
    edge: Edge,
    notes: Vec<Note>,
    /// The heads, the skin and the hair, if there are faces and the medium is a plot that is timed.
    people: Option<Polygons>,
    pub(crate) lines: Lines,
}

impl Portrait {
    /// All that is known of a portrait before its lines are cut.
    pub(crate) fn blank(source: &Source<'_>) -> Self {
        let plan = &source.plan;
        let analysis = plan.analysis().filter(|_| plan.medium.is_timed);
        Self {
            medium: plan.medium,
            pitch: plan.pitch(),
            edge: source.edge(),
            notes: notes::of(source),
            people: analysis.and_then(|analysis| likeness::people(analysis, plan.photo_to_page())),
            lines: Lines::default(),
        }
    }

    /// The page's width and height.
    pub fn size(&self) -> Point {
        self.medium.size
    }

    /// The usual distance from one line to the next. The burin's skin, hair and features are finer.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// The step that its outlines should be rounded to: a sixtieth of the pitch.
    pub fn grid(&self) -> f32 {
        self.pitch / GRID_STEPS_PER_PITCH
    }

    /// What was assumed, changed or left out.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The share of the paper round a point that the first ink's lines aim to cover.
    pub fn aim(&self, at: Point) -> f32 {
        self.lines.inks.first().map_or(0.0, |lines| lines.aim(at))
    }

    /// The first ink's families: the main lines, and then the crosshatch and the background where there are any.
    /// The burin cut has none.
    pub fn families(&self) -> &[PortraitLines] {
        match self.lines.inks.first() {
            Some(InkLines::Families(families)) => &families.lines,
            _ => &[],
        }
    }

    /// Lays the first of its [families](Self::families) on the whole values of `phase`, a continuous function of the
    /// point on the page. Keep those lines near a pitch apart, since the tone carries no finer detail. They do not
    /// break into lozenges, and the crosshatch stays as it was.
    #[must_use]
    pub fn with_phase(
        mut self,
        phase: impl Fn(Point) -> f32 + Clone + Send + Sync + 'static,
    ) -> Self {
        if let Some(InkLines::Families(families)) = self.lines.inks.first_mut() {
            families.set_phase(phase);
        }
        self
    }

    /// Emits every line as strokes, which run a little past the edge of the page. Each ink has its number in the
    /// medium's list. A woodcut's solid shapes are no strokes, and are only in its drawing and its print.
    pub fn trace<S: StrokeSink>(&self, sink: &mut S) -> Result<(), TraceError<S::Error>> {
        (0..).zip(&self.lines.inks).try_for_each(|(number, lines)| lines.trace(Ink(number), sink))
    }

    /// Draws the rectangle of pixels whose top left is `corner`, as RGBA with straight alpha.
    ///
    /// Several inks replace the impression's own. Where its paper is clear, they look as they would on the medium's.
    pub fn print(
        &self,
        impression: &Impression,
        corner: [usize; 2],
        mut out: ViewMut<'_, [u8; 4]>,
    ) {
        let Lines { inks: lines, silhouette, .. } = &self.lines;
        let Some(inks) = self.medium.inks.filter(|_| cfg!(feature = "burin")) else {
            return impression.print(lines.first(), silhouette.as_ref(), corner, out);
        };
        let [width, height] = [out.width(), out.height()];
        let mut layer = vec![[0; 4]; width * height];
        let Ok(paper) = ViewMut::new(&mut layer, width, height) else { return };
        impression.print(None, silhouette.as_ref(), corner, paper);
        for (y, paper) in layer.chunks(width).enumerate() {
            out.row_mut(y).copy_from_slice(paper);
        }
        let mut in_black = impression.clone();
        in_black.palette = Palette::new(Colour::BLACK, Colour::CLEAR);
        for (ink, lines) in inks.on(self.medium.paper).iter().zip(lines) {
            let Ok(view) = ViewMut::new(&mut layer, width, height) else { return };
            in_black.print(Some(lines), None, corner, view);
            for (y, row) in layer.chunks(width).enumerate() {
                let pixels = out.row_mut(y).iter_mut().zip(row);
                for (pixel, &[.., share]) in pixels.filter(|(_, [.., share])| *share > 0) {
                    let seen = Colour(*pixel).over(u8::MAX, self.medium.paper.colour(), u8::MAX);
                    let colour = if ink.is_dye { ink.colour.tinting(seen) } else { ink.colour };
                    *pixel = colour.over(share, Colour(*pixel), u8::MAX).0;
                }
            }
        }
    }

    /// Whether the pixels between two heights on the page may differ, from one progress of the draw-in to another.
    pub fn changes(&self, heights: [f32; 2], progress: [f32; 2]) -> bool {
        self.lines.inks.iter().any(|lines| lines.changes(heights, progress))
    }

    /// The whole page as an image; or `None` if that would have no pixels, or over 268 million.
    #[cfg(feature = "image")]
    pub fn to_image(&self, impression: &Impression) -> Option<image::RgbaImage> {
        let size = self.size() * impression.viewport.scale;
        let [width, height] = [size.x, size.y].map(|side| (side + 0.5) as u32);
        let count = u64::from(width) * u64::from(height);
        let mut image = (count <= engrave_core::Plane::MOST_PIXELS as u64)
            .then(|| image::RgbaImage::new(width, height))?;
        let out = ViewMut::new(image.as_chunks_mut().0, width as usize, height as usize).ok()?;
        self.print(impression, [0, 0], out);
        Some(image)
    }

    /// The portrait as a drawing in the medium's inks, with its notes. Its lines are traced only when that is read.
    pub fn into_drawing(self) -> Drawing {
        let mut drawing = Drawing::new(self.size(), self.grid(), self.medium.ink);
        drawing.edge = match self.edge {
            Edge::Subject if self.lines.has_scenery => Edge::Box,
            edge => edge,
        };
        drawing.notes = self.notes;
        if let Some(subject) = &self.lines.silhouette {
            drawing.subject = silhouette(drawing.size, &|at| subject.at(at));
        }
        if self.medium.is_timed {
            // With no face it is the whole subject that keeps its tone, and with no subject the whole picture.
            drawing.likeness = if drawing.subject.is_empty() {
                vec![Rect::of_size(drawing.size).corners().to_vec()]
            } else {
                self.people.unwrap_or_else(|| drawing.subject.clone())
            };
        }
        drawing.items.extend(self.lines.inks.into_iter().map(InkLines::into_item));
        if let Some(inks) = self.medium.inks {
            drawing.inks = inks.on(self.medium.paper).to_vec();
            for (number, item) in (0..).zip(&mut drawing.items) {
                item.ink = Some(Ink(number));
            }
        }
        drawing
    }
}
