//! Streamlines that have been laid, ready for a tone.

use alloc::vec::Vec;
use core::convert::Infallible;
use core::ops::Range;

use engrave_ribbon::{Ink, Point, StrokePoint, StrokeSink, TraceError};

use crate::ScalarField;
use crate::scalar::tone_at;
use crate::trace::emit_runs;

/// A point of a streamline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreamPoint {
    /// Where it is: in the middle of its paper.
    pub at: Point,
    /// The width of paper that it answers for. Times a tone, that is the width to draw.
    ///
    /// It is the pitch where lines run evenly, and more where they spread. Where a line ends among others
    /// it falls to zero, and theirs rise to make up for that.
    pub paper: f32,
}

/// One of some [`Streamlines`]. Its points lie about half a pitch apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Streamline<'a> {
    /// At least two points.
    pub points: &'a [StreamPoint],
    /// Whether the last joins the first.
    pub closed: bool,
}

/// The lines that a [`Streamliner`](crate::Streamliner) has laid. They can be traced at any tone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Streamlines {
    points: Vec<StreamPoint>,
    /// The points of each line, and whether it is closed.
    lines: Vec<(Range<usize>, bool)>,
}

impl Streamlines {
    pub(super) fn with_capacity(points: usize) -> Self {
        Self { points: Vec::with_capacity(points), lines: Vec::new() }
    }

    pub(super) fn push(&mut self, points: impl Iterator<Item = StreamPoint>, closed: bool) {
        let start = self.points.len();
        self.points.extend(points);
        self.lines.push((start..self.points.len(), closed));
    }

    /// Each line, in the order that they were laid.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Streamline<'_>> + Clone {
        self.lines.iter().map(|(points, closed)| Streamline {
            points: &self.points[points.clone()],
            closed: *closed,
        })
    }

    /// Emits strokes in the main ink that cover this share of the paper, from 0 to 1: a number, or a
    /// function of the point.
    pub fn trace<S: StrokeSink>(
        &self,
        tone: impl ScalarField,
        sink: &mut S,
    ) -> Result<(), TraceError<S::Error, Infallible>> {
        let mut inked = Vec::new();
        for Streamline { points, closed } in self.lines() {
            inked.clear();
            inked.extend(points.iter().map(|&StreamPoint { at, paper }| StrokePoint {
                at,
                width: paper * tone_at(&tone, at),
            }));
            emit_runs(&mut inked, closed, Ink::MAIN, sink).map_err(TraceError::Sink)?;
        }
        Ok(())
    }
}
