//! Puts pixels on a 2D canvas, a band at a time, so that wasm never holds a whole frame.

#![cfg_attr(
    feature = "ornament",
    allow(dead_code, reason = "an ornament has larger bands of its own")
)]

use alloc::vec::Vec;

use engrave_core::ViewMut;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What `ts/host/canvas.ts` makes of a canvas.
    #[derive(Debug)]
    pub type PixelCanvas;

    #[wasm_bindgen(method)]
    pub(crate) fn put(this: &PixelCanvas, rgba: &[u8], width: usize, left: usize, top: usize);
}

/// Rows in a band: few enough to stay in cache, and enough to make few calls.
pub(crate) const BAND: usize = 64;

#[derive(Debug)]
pub(crate) struct BandedCanvas {
    context: PixelCanvas,
    band: Vec<[u8; 4]>,
}

impl BandedCanvas {
    pub(crate) fn new(context: PixelCanvas) -> Self {
        Self { context, band: Vec::new() }
    }

    /// Replaces the pixels from `min` up to `max` with what `draw` makes, given each band's corner.
    pub(crate) fn put(
        &mut self,
        [min, max]: [[usize; 2]; 2],
        mut draw: impl FnMut([usize; 2], ViewMut<'_, [u8; 4]>),
    ) {
        let width = max[0].saturating_sub(min[0]);
        self.band.resize(self.band.len().max(width * BAND), [0; 4]);
        let mut top = min[1];
        while top < max[1] {
            let rows = (BAND - top % BAND).min(max[1] - top);
            let band = &mut self.band[..width * rows];
            let Ok(view) = ViewMut::new(band, width, rows) else { break };
            draw([min[0], top], view);
            self.context.put(band.as_flattened(), width, min[0], top);
            top += rows;
        }
    }
}
