//! Keeping strokes inside some regions and outside others.

use alloc::vec::Vec;

use crate::{Clipper, Ink, Interval, Point, Rect, Region, Side, StrokePoint, StrokeSink, Vertex};

/// A [`StrokeSink`] that keeps only what lies on the given side of each of some regions.
///
/// A stroke is cut square where its centreline crosses an edge, so the result is still strokes, which
/// a pen can draw. A line that runs along an edge may overhang it by half its width.
#[derive(Debug)]
pub struct ClipStrokes<'a, S> {
    sink: S,
    kept: &'a [(&'a Region, Side)],
    clipper: Clipper,
    ink: Ink,
    closed: bool,
    points: Vec<StrokePoint>,
}

impl<'a, S: StrokeSink> ClipStrokes<'a, S> {
    /// Passes on to `sink` what is on the `kept` side of every region.
    pub fn new(sink: S, kept: &'a [(&'a Region, Side)]) -> Self {
        Self {
            sink,
            kept,
            clipper: Clipper::default(),
            ink: Ink::MAIN,
            closed: false,
            points: Vec::new(),
        }
    }

    /// Clips a line whose points are finite. A closed one ends on its first point.
    fn clip(&mut self, line: &[StrokePoint], closed: bool) -> Result<(), S::Error> {
        let mut distances = Vec::with_capacity(line.len());
        distances.push(0.0);
        for pair in line.windows(2) {
            distances.push(distances[distances.len() - 1] + (pair[1].at - pair[0].at).length());
        }
        let hidden = self.hidden(line, &distances);
        if hidden.is_empty() {
            return self.sink.stroke(self.ink, closed, &line[..line.len() - usize::from(closed)]);
        }
        let length = distances[distances.len() - 1];
        let mut shown = Vec::new();
        let mut start = 0.0;
        for piece in hidden.iter().chain([&Interval { start: length, end: length }]) {
            if piece.start > start {
                shown.push(Interval { start, end: piece.start });
            }
            start = piece.end.max(start);
        }
        // In a ring, the last piece and the first are one.
        let wraps = matches!(shown[..], [first, .., last] if closed && first.start == 0.0 && last.end == length);
        let mut points = Vec::new();
        if wraps && let Some(last) = shown.pop() {
            copy_piece(line, &distances, last, &mut points);
            points.pop();
        }
        for piece in shown {
            copy_piece(line, &distances, piece, &mut points);
            self.sink.stroke(self.ink, false, &points)?;
            points.clear();
        }
        Ok(())
    }

    fn hidden(&mut self, line: &[StrokePoint], distances: &[f32]) -> Vec<Interval> {
        let places = line.iter().map(|point| point.at);
        let mut hidden = Vec::new();
        let bounds = Rect::around(places.clone());
        self.clipper.start(places.zip(distances.iter().copied()));
        let length = distances[distances.len() - 1];
        for &(region, kept) in self.kept {
            match kept {
                Side::Inside => self.clipper.find(region, Side::Outside, &mut hidden),
                Side::Outside if region.bounds().intersects(bounds) => {
                    self.clipper.find(region, Side::Inside, &mut hidden);
                }
                Side::Outside => continue,
            }
            join_overlapping(&mut hidden);
            // The other regions can hide no more.
            if hidden.first().is_some_and(|piece| piece.start <= 0.0 && piece.end >= length) {
                break;
            }
        }
        hidden
    }
}

/// Makes one of each run of pieces that overlap or touch. They are in the order of their starts.
fn join_overlapping(pieces: &mut Vec<Interval>) {
    pieces.dedup_by(|next, piece| {
        let is_joined = next.start <= piece.end;
        if is_joined {
            piece.end = piece.end.max(next.end);
        }
        is_joined
    });
}

/// Adds the points of a piece of a line, with one at each of its ends.
fn copy_piece(
    line: &[StrokePoint],
    distances: &[f32],
    piece: Interval,
    out: &mut Vec<StrokePoint>,
) {
    let first =
        distances.partition_point(|&distance| distance <= piece.start).clamp(1, line.len() - 1);
    let last =
        distances.partition_point(|&distance| distance < piece.end).clamp(first, line.len() - 1);
    let before = |next: usize, distance: f32| {
        let t = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
        line[next - 1].blend(line[next], t)
    };
    out.push(before(first, piece.start));
    out.extend_from_slice(&line[first..last]);
    out.push(before(last, piece.end));
}

impl<S: StrokeSink> StrokeSink for ClipStrokes<'_, S> {
    type Error = S::Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), S::Error> {
        self.ink = ink;
        self.closed = closed;
        self.points.clear();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        self.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), S::Error> {
        if let ([dot], false) = (&self.points[..], self.closed) {
            let is_kept = |&(region, side): &(&Region, Side)| {
                region.contains(dot.at) == (side == Side::Inside)
            };
            return if self.kept.iter().all(is_kept) {
                self.sink.stroke(self.ink, false, &[*dot])
            } else {
                Ok(())
            };
        }
        let mut points = core::mem::take(&mut self.points);
        points.extend(points.first().copied().filter(|_| self.closed));
        // As in a ribbon, a point that is not finite breaks the line.
        let lines = points.split(|point| !point.at.dot(point.at).is_finite());
        for line in lines.filter(|line| line.len() > 1) {
            self.clip(line, self.closed && line.len() == points.len())?;
        }
        self.points = points;
        Ok(())
    }
}
