//! Filling outlines on pixels, which is how a wordmark takes its shape.

use anyhow::{Context, Result};
use engrave_core::{Format, Pixels};
use engrave_wordmark::Shape;
use tiny_skia::Pixmap;

/// Words and vector logos are drawn on this many pixels, which keeps corners sharp on a poster.
const MASK_PIXELS: f32 = 4_000_000.0;
/// The most pixels along one side of a mask.
const MASK_SIDE: f32 = 32_000.0;

/// The scale at which artwork of this size makes a good mask.
pub(super) fn mask_scale(width: f32, height: f32) -> f32 {
    (MASK_PIXELS / width / height).sqrt().min(MASK_SIDE / width.max(height))
}

/// The shape that `draw` paints on a clear picture of about this size.
pub(super) fn drawn(size: [f32; 2], draw: impl FnOnce(&mut Pixmap)) -> Result<Shape> {
    let [width, height] = size.map(|side| (side.ceil() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).context("it is too large to draw")?;
    draw(&mut pixmap);
    let rgba = pixmap.take_demultiplied();
    Ok(Shape::new(Pixels::new(&rgba, width as usize, height as usize, Format::Rgba)?)?)
}
