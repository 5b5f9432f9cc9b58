//! Strokes kept in memory.

use alloc::vec::Vec;
use core::convert::Infallible;

use crate::{Ink, Point, StrokePoint, StrokeSink};

/// One centreline.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stroke {
    /// The ink that it is cut in.
    pub ink: Ink,
    /// Whether its last point joins its first.
    pub closed: bool,
    /// Its points, with their widths.
    pub points: Vec<StrokePoint>,
}

impl Stroke {
    /// An open stroke in the main ink.
    pub fn open(points: impl IntoIterator<Item: Into<StrokePoint>>) -> Self {
        Self { ink: Ink::MAIN, closed: false, points: points.into_iter().map(Into::into).collect() }
    }
}

/// A [`StrokeSink`] that keeps what it is given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Strokes(pub Vec<Stroke>);

impl StrokeSink for Strokes {
    type Error = Infallible;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Infallible> {
        self.0.push(Stroke { ink, closed, points: Vec::new() });
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Infallible> {
        if let Some(stroke) = self.0.last_mut() {
            stroke.points.push(StrokePoint { at, width });
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
