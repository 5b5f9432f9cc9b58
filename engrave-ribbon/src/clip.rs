//! Keeping outlines on the page.

use crate::{OutlineSink, Point, Rect};

/// An [`OutlineSink`] that cuts outlines off at a rectangle.
///
/// What lies outside is moved onto the nearest side, where it encloses nothing. Put
/// [`Simplify`](crate::Simplify) after it to drop the corners that this leaves along the sides.
#[derive(Debug)]
pub struct Clip<S> {
    sink: S,
    bounds: Rect,
    /// The first and the latest corner of the polygon so far.
    ends: Option<[Point; 2]>,
}

impl<S: OutlineSink> Clip<S> {
    /// Clips to `bounds`, into `sink`.
    pub fn new(sink: S, bounds: Rect) -> Self {
        Self { sink, bounds, ends: None }
    }

    fn add_clamped(&mut self, at: Point) -> Result<(), S::Error> {
        let Rect { min, max } = self.bounds;
        self.sink.corner(Point::new(at.x.max(min.x).min(max.x), at.y.max(min.y).min(max.y)))
    }

    /// Adds a corner wherever the edge crosses the line of a side.
    fn crossings(&mut self, from: Point, to: Point) -> Result<(), S::Error> {
        let Rect { min, max } = self.bounds;
        let step = to - from;
        let [a, b] = [min.x, max.x].map(|x| (x - from.x) / step.x);
        let [c, d] = [min.y, max.y].map(|y| (y - from.y) / step.y);
        let mut done = 0.0;
        while let Some(t) =
            [a, b, c, d].into_iter().filter(|t| *t > done && *t < 1.0).reduce(f32::min)
        {
            self.add_clamped(from + step * t)?;
            done = t;
        }
        Ok(())
    }
}

impl<S: OutlineSink> OutlineSink for Clip<S> {
    type Error = S::Error;

    #[inline]
    fn corner(&mut self, at: Point) -> Result<(), S::Error> {
        let [first, last] = self.ends.unwrap_or([at; 2]);
        self.ends = Some([first, at]);
        if self.bounds.contains(at) && self.bounds.contains(last) {
            return self.sink.corner(at);
        }
        self.crossings(last, at)?;
        self.add_clamped(at)
    }

    fn close(&mut self) -> Result<(), S::Error> {
        if let Some([first, last]) = self.ends.take() {
            self.crossings(last, first)?;
        }
        self.sink.close()
    }
}
