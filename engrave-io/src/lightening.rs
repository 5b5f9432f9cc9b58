//! Lightening a picture's ground, to save a pen time, while its likeness keeps its tone.

use engrave_drawing::Drawing;
use engrave_plot::InkMap;
use engrave_ribbon::{AnySink, Error, FillSink, Ink, Point, Polygons, Rect, Region, StrokeSink};

use crate::Target;

/// The cells along the longer side of the map of what is spared. The weight changes over about three of them.
const CELLS: f32 = 128.0;

/// What the width of each line is multiplied by, from place to place.
pub(crate) struct Lightening {
    /// 1 where the tone is kept, and 0 on the ground.
    spared: InkMap,
    ground_weight: f32,
    nib: Option<f32>,
}

impl Lightening {
    /// The lightening that a target asks for, if it asks for any.
    pub(crate) fn new(drawing: &Drawing, target: &Target) -> Option<Self> {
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
        Some(Self { spared, ground_weight, nib: target.nib() })
    }

    /// A sink that lightens strokes on their way to `sink`. Shapes stay as they are, and so does a stroke that
    /// has been made just as wide as the nib.
    pub(crate) fn applied_to<'a>(&'a self, sink: AnySink<'a>) -> impl FillSink + 'a {
        Lightened { lightening: self, sink }
    }

    fn weight(&self, at: Point, width: f32) -> f32 {
        if self.nib.is_some_and(|nib| (width / nib - 1.0).abs() <= 1e-4) {
            return 1.0;
        }
        // The full weight reaches the edge of what is spared, where the map is a half, and falls off outside it.
        let share = (2.0 * self.spared.at(at)).min(1.0);
        self.ground_weight + (1.0 - self.ground_weight) * share
    }
}

struct Lightened<'a> {
    lightening: &'a Lightening,
    sink: AnySink<'a>,
}

impl StrokeSink for Lightened<'_> {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.sink.begin(ink, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.sink.point(at, width * self.lightening.weight(at, width))
    }

    fn end(&mut self) -> Result<(), Error> {
        self.sink.end()
    }
}

impl FillSink for Lightened<'_> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.sink.fill(ink, shape)
    }
}
