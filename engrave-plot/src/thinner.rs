//! Strokes made ready for a press or a laser.

#[cfg(feature = "merge")]
use engrave_ribbon::{Error, FillSink, Polygons, boolean};
use engrave_ribbon::{Ink, Point, StrokePoint, StrokeSink};

use crate::dash::Dasher;

/// The shortest dash, in least widths.
const SHORTEST: f32 = 2.5;

/// A [`StrokeSink`] that allows for what a process does to a line, and keeps the tone.
///
/// Every line is drawn thinner by the spread. One that would then be under the least width
/// becomes dashes of that width, with the same mean ink. A dot is never narrower than that width. It needs no allocator.
#[derive(Debug)]
pub struct Thinner<S> {
    sink: S,
    least: f32,
    spread: f32,
    dasher: Dasher,
    ink: Ink,
    /// `Some` in a closed stroke, where it holds the first point once there is one.
    first: Option<Option<StrokePoint>>,
    last: Option<StrokePoint>,
    /// The points of the stroke so far.
    count: usize,
    /// The first and the latest point of the dash or the line that is open, and how long it is.
    open: Option<([StrokePoint; 2], f32)>,
}

impl<S: StrokeSink> Thinner<S> {
    /// Draws no line thinner than `least`, for a process that widens every line by `spread`.
    /// The spread is negative if the process thins lines.
    pub fn new(sink: S, least: f32, spread: f32) -> Self {
        // A line that lands with no width would need dashes of no length.
        let landed = (least + spread).max(1e-3);
        let dasher = Dasher::new(landed, landed * spread.max(0.0));
        Self {
            sink,
            least,
            spread,
            dasher,
            ink: Ink::MAIN,
            first: None,
            last: None,
            count: 0,
            open: None,
        }
    }

    fn draw(&mut self, point: StrokePoint) -> Result<(), S::Error> {
        self.sink.point(point.at, (point.width - self.spread).max(self.least))
    }

    /// Draws a segment that is either too thin all along, or nowhere.
    fn segment(&mut self, mut from: StrokePoint, to: StrokePoint) -> Result<(), S::Error> {
        if from.width.min(to.width) >= self.dasher.width() || from.width.max(to.width) <= 0.0 {
            return self.step(from, to, 0.0);
        }
        for (next, length) in self.dasher.steps(from, to) {
            self.step(core::mem::replace(&mut from, next), next, length)?;
        }
        Ok(())
    }

    fn step(&mut self, from: StrokePoint, to: StrokePoint, length: f32) -> Result<(), S::Error> {
        if !self.dasher.step(length, 0.5 * (from.width + to.width)) {
            return self.lift();
        }
        if self.open.is_none() {
            self.sink.begin(self.ink, false)?;
            self.draw(from)?;
        }
        let ([first, _], before) = self.open.unwrap_or(([from; 2], 0.0));
        self.open = Some(([first, to], before + (to.at - from.at).length()));
        self.draw(to)
    }

    fn lift(&mut self) -> Result<(), S::Error> {
        self.dasher.lift();
        let Some(([first, last], length)) = self.open.take() else { return Ok(()) };
        // A dash that its stroke has cut short would be a speck, so it is drawn out.
        let way = last.at - first.at;
        let width = self.dasher.width();
        let lacking = SHORTEST * self.least - length;
        if lacking > 0.0 && last.width < width {
            self.dasher.pay(lacking);
            self.draw(StrokePoint { at: last.at + way.unit() * lacking, width })?;
        }
        self.sink.end()
    }
}

impl<S: StrokeSink> StrokeSink for Thinner<S> {
    type Error = S::Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), S::Error> {
        self.ink = ink;
        self.first = closed.then_some(None);
        self.count = 0;
        self.last = None;
        self.lift()
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        let to = StrokePoint { at, width };
        self.count += 1;
        if !(at.x + at.y + width).is_finite() {
            self.last = None;
            return self.lift();
        }
        if let Some(first) = &mut self.first {
            first.get_or_insert(to);
        }
        let Some(from) = self.last.replace(to) else { return Ok(()) };
        // Only the part that is too thin needs small steps.
        let t = (self.dasher.width() - from.width) / (to.width - from.width);
        if !(t > 0.0 && t < 1.0) {
            return self.segment(from, to);
        }
        let turn = StrokePoint { at: from.at.lerp(to.at, t), width: self.dasher.width() };
        self.segment(from, turn)?;
        self.segment(turn, to)
    }

    fn end(&mut self) -> Result<(), S::Error> {
        if let (1, None, Some(dot)) =
            (self.count, self.first, self.last.filter(|dot| dot.width > 0.0))
        {
            self.sink.begin(self.ink, false)?;
            self.draw(dot)?;
            return self.sink.end();
        }
        if let Some(Some(first)) = self.first.take() {
            self.point(first.at, first.width)?;
        }
        self.lift()
    }
}

#[cfg(feature = "merge")]
impl<S: FillSink> FillSink for Thinner<S> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.sink.fill(ink, &boolean::offset(shape, -0.5 * self.spread)?)
    }
}
