//! Drawing a stroke while it is being made.

use super::{Brush, Input, Pipeline};
use crate::{OutlineSink, StrokePoint, StrokeStyle, stroke};

/// A stroke that is still being drawn. It has a settled part, which only ever grows, and a short tail.
///
/// Each sample costs the same however long the stroke is. It needs no allocator, and takes about 2 kB.
///
/// The pieces overlap, so that no seam shows. For translucent ink, paint them all at full strength into one
/// layer, and give the opacity to the layer. In SVG that is a group, and on a canvas it is a second canvas.
///
/// ```
/// use engrave_ribbon::{Brush, Encoder, LiveStroke};
///
/// let mut live = LiveStroke::new(&Brush::new(6.0).with_taper(0.0, 20.0));
/// let mut layer = String::new();
/// for at in [(0.0, 0.0), (20.0, 9.0), (40.0, 0.0), (60.0, 30.0), (90.0, 20.0)] {
///     // Add what has settled to the layer once, and leave it there.
///     let mut settled = String::new();
///     live.add(at, &mut Encoder::decimal(&mut settled, 0.05))?;
///     layer += &format!(r#"<path d="{settled}"/>"#);
///
///     // Make the tail afresh for each frame. When the pen lifts, keep the last frame.
///     let mut tail = String::new();
///     live.tail(&mut Encoder::decimal(&mut tail, 0.05))?;
///     println!(r#"<g fill="navy" opacity="0.4">{layer}<path d="{tail}"/></g>"#);
/// }
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LiveStroke {
    pipeline: Pipeline,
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
        Self { pipeline: Pipeline::new(brush), nib: Nib { last: None, tolerance: brush.tolerance } }
    }

    /// Takes a sample, and outlines whatever that settles. No later sample changes those outlines.
    pub fn add<S: OutlineSink>(
        &mut self,
        input: impl Into<Input>,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        self.pipeline.add(input.into(), &mut |point| self.nib.move_to(point, sink))
    }

    /// Outlines the rest of the stroke, as it would be if it ended on the latest sample.
    pub fn tail<S: OutlineSink>(&self, sink: &mut S) -> Result<(), S::Error> {
        let Self { pipeline, mut nib } = self.clone();
        pipeline.finish(&mut |point| nib.move_to(point, sink))
    }
}
