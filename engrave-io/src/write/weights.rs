//! Changing the widths of lines on their way to a file: to save a pen time, and to correct the tones of a process.

use engrave_drawing::{Drawing, ToneCorrection};
use engrave_plot::InkMap;
use engrave_ribbon::{AnySink, Error, FillSink, Ink, Point, Polygons, Rect, Region, StrokeSink};

use crate::Target;

/// A width that is within this share of the nib's was made for that nib.
const NIB_TOLERANCE: f32 = 1e-4;
/// The cells along the longer side of the map of what is spared. The weight changes over about three of them.
const CELLS: f32 = 128.0;

/// Lightens a picture's ground, while its likeness keeps its tone.
pub(super) struct Lightening {
    /// 1 where the tone is kept, and 0 on the ground.
    spared: InkMap,
    ground_weight: f32,
}

impl Lightening {
    /// The lightening that a target asks for, if it asks for any.
    pub(super) fn new(drawing: &Drawing, target: &Target) -> Option<Self> {
        let ground_weight = target.process.ground_weight;
        if ground_weight == 1.0 {
            return None;
        }
        let cell = drawing.size.x.max(drawing.size.y) / CELLS;
        // The map runs on past the page, so that what touches an edge is spared right up to it.
        let bounds = Rect::of_size(drawing.size).inflate(2.0 * cell);
        let mut spared = InkMap::new(bounds, cell);
        let likeness = Region::new(&drawing.likeness);
        let [columns, rows] = [bounds.size().x, bounds.size().y].map(|side| (side / cell) as u16);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)))
        {
            let at = bounds.min + Point::new(f32::from(column) + 0.5, f32::from(row) + 0.5) * cell;
            let inside = |place: f32, side: f32| place.min(side - 0.5 * cell).max(0.5 * cell);
            let on_page = Point::new(inside(at.x, drawing.size.x), inside(at.y, drawing.size.y));
            if likeness.contains(on_page) {
                spared.add(at, cell * cell);
            }
        }
        Some(Self { spared, ground_weight })
    }

    /// What the width of a line is multiplied by at a place.
    fn weight(&self, at: Point) -> f32 {
        // The full weight reaches the edge of what is spared, where the map is a half, and falls off outside it.
        let share = (2.0 * self.spared.at(at)).min(1.0);
        self.ground_weight + (1.0 - self.ground_weight) * share
    }
}

/// A sink that lightens strokes, and then corrects their tone. It changes no shape, and no stroke that has been made
/// just as wide as the nib.
pub(super) struct Weighted<'a> {
    pub(super) lightening: Option<Lightening>,
    pub(super) correction: Option<&'a ToneCorrection>,
    pub(super) nib: Option<f32>,
    /// The ink of the stroke that is open.
    pub(super) ink: Ink,
    pub(super) sink: AnySink<'a>,
}

impl StrokeSink for Weighted<'_> {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.ink = ink;
        self.sink.begin(ink, closed)
    }

    fn point(&mut self, at: Point, mut width: f32) -> Result<(), Error> {
        let may_change =
            |width: f32| self.nib.is_none_or(|nib| (width / nib - 1.0).abs() > NIB_TOLERANCE);
        if let Some(lightening) = self.lightening.as_ref().filter(|_| may_change(width)) {
            width *= lightening.weight(at);
        }
        if let Some(correction) = self.correction.filter(|_| may_change(width)) {
            width *= correction.gain(self.ink, at);
        }
        self.sink.point(at, width)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.sink.end()
    }
}

impl FillSink for Weighted<'_> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.sink.fill(ink, shape)
    }
}
