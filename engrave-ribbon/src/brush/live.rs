//! Drawing a stroke while it is being made.

use super::{Brush, Input, Stages};
use crate::{OutlineSink, StrokePoint, StrokeStyle, stroke};

/// A stroke that is still being drawn. It has a settled part, which only ever grows, and a short tail.
///
/// Each sample costs the same however long the stroke is. It needs no allocator, and takes about 2 kB.
///
/// ```
/// use engrave_ribbon::{Brush, Encoder, LiveStroke};
///
/// let mut live = LiveStroke::new(&Brush::new(6.0).with_taper(0.0, 20.0));
/// let (mut settled, mut tail) = (String::new(), String::new());
/// for at in [(0.0, 0.0), (20.0, 9.0), (40.0, 0.0), (60.0, 30.0), (90.0, 20.0)] {
///     // Paint what this adds once, and leave it there.
///     live.add(at, &mut Encoder::decimal(&mut settled, 0.05))?;
///     // Paint the tail afresh in each frame. When the pen lifts, keep the last one.
///     tail.clear();
///     live.tail(&mut Encoder::decimal(&mut tail, 0.05))?;
/// }
/// assert!(!settled.is_empty() && !tail.is_empty());
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveStroke {
    stages: Stages,
    nib: Nib,
}

/// Outlines a line a step at a time. The steps overlap in whole discs, so they leave no seam.
#[derive(Clone, Copy, Debug)]
struct Nib {
    last: Option<StrokePoint>,
    tolerance: f32,
}

impl Nib {
    fn move_to<S: OutlineSink>(&mut self, to: StrokePoint, sink: &mut S) -> Result<(), S::Error> {
        let from = self.last.replace(to).unwrap_or(to);
        stroke(&[from, to], false, StrokeStyle::DEFAULT, self.tolerance, sink)
    }
}

impl LiveStroke {
    /// A stroke with no samples yet.
    pub fn new(brush: &Brush) -> Self {
        Self { stages: Stages::new(brush), nib: Nib { last: None, tolerance: brush.tolerance } }
    }

    /// Takes a sample, and outlines whatever that settles. No later sample changes those outlines.
    pub fn add<S: OutlineSink>(
        &mut self,
        input: impl Into<Input>,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        self.stages.add(input.into(), &mut |point| self.nib.move_to(point, sink))
    }

    /// Outlines the rest of the stroke, as it would be if it ended on the latest sample.
    pub fn tail<S: OutlineSink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let Self { stages, mut nib } = self.clone();
        stages.finish(&mut |point| nib.move_to(point, sink))
    }
}
