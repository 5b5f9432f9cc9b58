//! A finished burin cut, as strokes and as pixels.

use core::convert::Infallible;

use engrave_hatch::{Field, Point, Rect, StrokeSink, TraceError, ViewMut, Viewport};
use engrave_ribbon::Rasteriser;

use crate::layer::Layer;

/// The layers, in the order that they are drawn in.
pub(crate) const DRAWN: usize = 0;
pub(crate) const MAIN: usize = 1;
pub(crate) const CROSSING: usize = 2;

/// When each layer starts down the page, as a share of the draw-in.
const STARTS: [f32; 3] = [0.0, 0.1, 0.38];

/// How long a layer takes from the top of the page to the bottom, likewise.
const SWEEP: f32 = 0.47;

/// How far its last line lags behind its first, likewise.
const LAG: f32 = 0.14;

/// A photo in the burin cut, for one size of page. Lengths are CSS pixels.
#[derive(Clone, Debug)]
pub struct BurinPortrait {
    pub(crate) size: Point,
    pub(crate) pitch: f32,
    pub(crate) layers: [Layer; 3],
    /// The share of the paper that all the lines aim to cover.
    pub(crate) aim: Field,
    /// Where there is paper behind the lines, if not everywhere.
    pub silhouette: Option<Field>,
}

impl BurinPortrait {
    /// The page's width and height.
    pub fn size(&self) -> Point {
        self.size
    }

    /// The usual distance from one line to the next. Skin, hair and features are finer.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// The step that its outlines should be rounded to: a sixtieth of the pitch.
    pub fn grid(&self) -> f32 {
        self.pitch / 60.0
    }

    /// The share of the paper round a point that the lines aim to cover.
    pub fn aim(&self, at: Point) -> f32 {
        self.aim.at(at)
    }

    /// Emits every line as strokes, which run a little past the edge of the page.
    pub fn trace<S: StrokeSink>(
        &self,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error, Infallible>> {
        self.layers.iter().try_for_each(|layer| layer.trace(sink)).map_err(TraceError::Sink)
    }

    /// Writes the share of each pixel that is inked, from 0 to 255, when the draw-in has come to `progress`.
    /// `out` is the rectangle of the viewport's pixels whose top left is `corner`.
    pub fn cover(
        &self,
        viewport: Viewport,
        progress: f32,
        corner: [usize; 2],
        mut out: ViewMut<'_, u8>,
    ) {
        let size = [out.width(), out.height()];
        let origin =
            viewport.origin + Point::new(corner[0] as f32, corner[1] as f32) / viewport.scale;
        let bounds =
            Rect::new(origin, origin + Point::new(size[0] as f32, size[1] as f32) / viewport.scale);
        let mut rasteriser = Rasteriser::default();
        (0..size[1]).for_each(|y| out.row_mut(y).fill(0));
        for (layer, start) in self.layers.iter().zip(STARTS) {
            let is_drawn = |top: f32, lag: f32| {
                progress >= 1.0 || progress > start + SWEEP * top.max(0.0) / self.size.y + LAG * lag
            };
            rasteriser.start(size, viewport.scale, origin);
            if !layer.rasterise(bounds, &is_drawn, &mut rasteriser) {
                continue;
            }
            for y in 0..size[1] {
                for (pixel, share) in out.row_mut(y).iter_mut().zip(rasteriser.row(y)) {
                    *pixel += (f32::from(!*pixel) * share + 0.5) as i32 as u8;
                }
            }
        }
    }

    /// Whether anything is drawn between two heights on the page, from one progress of the draw-in to another.
    pub fn changes(&self, [top, bottom]: [f32; 2], [from, to]: [f32; 2]) -> bool {
        self.layers.iter().zip(STARTS).any(|(layer, start)| {
            let [earliest, latest] =
                [top - layer.tallest, bottom].map(|y| start + SWEEP * y / self.size.y);
            to > earliest && from <= latest + LAG
        })
    }

    /// The portrait as a drawing in one ink.
    #[cfg(feature = "drawing")]
    pub fn into_drawing(self, ink: impl Into<engrave_core::NamedInk>) -> engrave_drawing::Drawing {
        let mut drawing = engrave_drawing::Drawing::new(self.size, self.grid(), ink);
        if let Some(subject) = &self.silhouette {
            drawing.subject = engrave_drawing::silhouette(self.size, &|at| subject.at(at));
        }
        drawing.with_item(engrave_drawing::Item::lines(self))
    }
}

#[cfg(feature = "drawing")]
impl engrave_drawing::LineSource for BurinPortrait {
    fn parts(&self) -> usize {
        self.layers.len()
    }

    fn trace(
        &self,
        part: usize,
        sink: &mut dyn StrokeSink<Error = engrave_ribbon::Error>,
    ) -> Result<(), engrave_ribbon::Error> {
        self.layers.get(part).map_or(Ok(()), |layer| layer.trace(sink))
    }

    fn coverage(&self) -> Option<&dyn engrave_drawing::Coverage> {
        Some(self)
    }
}

#[cfg(feature = "drawing")]
impl engrave_drawing::Coverage for BurinPortrait {
    fn cover(&self, scale: f32, origin: Point, corner: [usize; 2], out: ViewMut<'_, u8>) {
        let mut viewport = Viewport::new(scale);
        viewport.origin = origin;
        Self::cover(self, viewport, 1.0, corner, out);
    }
}
