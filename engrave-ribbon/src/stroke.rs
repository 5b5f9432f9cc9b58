//! From any centreline to its outline, with caps and joins.

use crate::offset::OffsetCurve;
use crate::ribbon::styled_ribbon;
use crate::sweep::sweep;
use crate::{
    Buffer, Cap, Error, Ink, Join, OutlineSink, Point, StrokePoint, StrokeSink, StrokeStyle,
};

/// Outlines any centreline, as polygons to fill by the nonzero rule.
///
/// With round caps and round joins, the shape is what a round nib sweeps as its size changes evenly from
/// each point to the next. So a tap is a dot, pressing harder on one spot makes a blob, and points may
/// repeat, turn back, or lie far closer than the line is wide. With any other style, widths are measured
/// square to each segment, as in SVG.
///
/// Edges are within `tolerance` of the true shape: a tenth of a pixel is enough for a screen. A width
/// under zero counts as zero. A point that is not finite is left out, and breaks the line. The cost is
/// linear, with no scratch.
///
/// ```
/// use engrave_ribbon::{Cap, Encoder, Join, StrokePoint, StrokeStyle, heapless, stroke};
///
/// let corner = [((0.0, 0.0), 2.0), ((9.0, 0.0), 2.0), ((9.0, 9.0), 2.0)].map(StrokePoint::from);
/// let style = StrokeStyle::DEFAULT.with_cap(Cap::Square).with_join(Join::Mitre);
/// let mut text = heapless::String::<128>::new();
/// stroke(&corner, false, style, 0.1, &mut Encoder::decimal(&mut text, 0.1))?;
/// assert!(text.starts_with("M0-1l9 0 1 0 0 1 0 9 0 1-2 0"));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
pub fn stroke<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    style: StrokeStyle,
    tolerance: f32,
    sink: &mut S,
) -> Result<(), S::Error> {
    let edge = &mut OffsetCurve { style, tolerance, sink };
    match (style.cap, style.join) {
        (Cap::Round, Join::Round) => sweep(points, closed, edge),
        _ => styled_ribbon(points, closed, edge),
    }
}

/// A [`StrokeSink`] that outlines each stroke, whatever its ink.
///
/// It holds one stroke at a time in `buffer`, and fails with [`Error::Full`] on a longer one.
#[derive(Debug)]
pub struct Ribbons<'b, B: ?Sized, S> {
    buffer: &'b mut B,
    sink: S,
    style: StrokeStyle,
    tolerance: f32,
    closed: bool,
}

impl<'b, B: Buffer + ?Sized, S> Ribbons<'b, B, S> {
    /// Outlines into `sink` as [`ribbon`](crate::ribbon) does, with joins rounded to within `tolerance`.
    pub fn new(sink: S, buffer: &'b mut B, tolerance: f32) -> Self {
        Self { buffer, sink, style: StrokeStyle::RIBBON, tolerance, closed: false }
    }

    /// Outlines as [`stroke`] does in this style.
    #[must_use]
    pub fn with_style(self, style: StrokeStyle) -> Self {
        Self { style, ..self }
    }
}

impl<B: Buffer + ?Sized, S: OutlineSink<Error: From<Error>>> StrokeSink for Ribbons<'_, B, S> {
    type Error = S::Error;

    fn begin(&mut self, _: Ink, closed: bool) -> Result<(), S::Error> {
        self.closed = closed;
        self.buffer.reset();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), S::Error> {
        Ok(self.buffer.add(StrokePoint { at, width })?)
    }

    fn end(&mut self) -> Result<(), S::Error> {
        stroke(self.buffer, self.closed, self.style, self.tolerance, &mut self.sink)
    }
}
