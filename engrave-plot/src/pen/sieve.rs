//! Dropping lines for a process whose thinnest mark is coarse.

use alloc::vec::Vec;

use engrave_ribbon::{Error, FillSink, Ink, Polygons, Rect, StrokePoint, StrokeSink};

use super::dropping;
use super::line::{Sample, SampledLine};
use crate::buffer::{StrokeBuffer, buffer_strokes, opened};

/// A stretch that is shorter than so many of the thinnest marks, and no wider than two, is a speck.
const SHORTEST: f32 = 2.0;

/// A [`FillSink`] that passes on no line thinner than some mark. Of thinner ones, it widens some and drops the
/// rest, as a [`Pen`](crate::Pen) does, so light tones are long lines and not a stubble of dashes.
///
/// It holds all the lines of one ink. Call [`finish`](Self::finish) to pass on the last.
#[derive(Debug)]
pub struct Sieve<S> {
    sink: S,
    mark: f32,
    pitch: f32,
    bounds: Rect,
    ink: Ink,
    lines: Vec<SampledLine>,
    buffer: StrokeBuffer,
}

impl<S: FillSink> Sieve<S> {
    /// For lines that lie about `pitch` apart on a `page`, and a thinnest line of `mark`.
    pub fn new(sink: S, mark: f32, pitch: f32, page: Rect) -> Self {
        let bounds = page.inflate(pitch);
        let lines = Vec::new();
        let buffer = StrokeBuffer::default();
        Self { sink, mark, pitch, bounds, ink: Ink::MAIN, lines, buffer }
    }

    /// Passes on the lines that it holds.
    pub fn finish(&mut self) -> Result<(), Error> {
        let mut lines = core::mem::take(&mut self.lines);
        let mark = self.mark;
        dropping::choose(&mut lines, mark, self.pitch);
        let is_speck = |run: &[Sample]| {
            run.iter().all(|sample| sample.width < 2.0 * mark)
                && run.windows(2).map(|pair| (pair[1].at - pair[0].at).length()).sum::<f32>()
                    < SHORTEST * mark
        };
        for run in lines.iter().flat_map(SampledLine::runs).filter(|run| !is_speck(run)) {
            self.sink.begin(self.ink, false)?;
            run.iter().try_for_each(|sample| self.sink.point(sample.at, sample.width.max(mark)))?;
            self.sink.end()?;
        }
        Ok(())
    }

    fn change_ink(&mut self, ink: Ink) -> Result<(), Error> {
        if ink != self.ink {
            self.finish()?;
        }
        self.ink = ink;
        Ok(())
    }
}

impl<S: FillSink> StrokeSink for Sieve<S> {
    type Error = Error;

    buffer_strokes!();

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        self.change_ink(ink)?;
        let points = opened(points, closed);
        if points.len() == 1 {
            return self.sink.stroke(self.ink, false, &points);
        }
        for line in SampledLine::sample(&points, self.pitch, self.bounds) {
            line.add_to(&mut self.lines, self.mark, self.pitch);
        }
        Ok(())
    }
}

impl<S: FillSink> FillSink for Sieve<S> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.change_ink(ink)?;
        self.sink.fill(ink, shape)
    }
}
