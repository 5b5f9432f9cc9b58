//! Gathering a stroke that arrives a point at a time, for the sinks that need all of it at once.

use alloc::vec::Vec;

use engrave_ribbon::{Ink, StrokePoint};

/// The stroke that is arriving.
#[derive(Debug, Default)]
pub(crate) struct StrokeBuffer {
    pub(crate) ink: Ink,
    pub(crate) closed: bool,
    pub(crate) points: Vec<StrokePoint>,
}

/// The methods `begin`, `point` and `end` of a `StrokeSink` that has its own `stroke`, and a [`StrokeBuffer`] named `buffer`.
/// If a method is named, `begin` calls it with the stroke's ink.
macro_rules! buffer_strokes {
    ($($on_begin:ident)?) => {
        fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
            $(self.$on_begin(ink)?;)?
            self.buffer.ink = ink;
            self.buffer.closed = closed;
            self.buffer.points.clear();
            Ok(())
        }

        fn point(&mut self, at: engrave_ribbon::Point, width: f32) -> Result<(), Error> {
            self.buffer.points.push(StrokePoint { at, width });
            Ok(())
        }

        fn end(&mut self) -> Result<(), Error> {
            let buffer = core::mem::take(&mut self.buffer);
            let added = self.stroke(buffer.ink, buffer.closed, &buffer.points);
            self.buffer = buffer;
            added
        }
    };
}
pub(crate) use buffer_strokes;

/// The points of a stroke as an open one, which returns to its start if it was closed.
#[cfg(feature = "pen")]
pub(crate) fn opened(
    points: &[StrokePoint],
    closed: bool,
) -> alloc::borrow::Cow<'_, [StrokePoint]> {
    if closed { points.iter().chain(points.first()).copied().collect() } else { points.into() }
}
