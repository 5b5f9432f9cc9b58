//! Puts pixels on a 2D canvas, a band at a time, so that wasm never holds a whole frame.

use engrave_core::ViewMut;
use wasm_bindgen::{Clamped, JsValue};
use web_sys::{CanvasRenderingContext2d, ImageData};

/// Rows in a band: few enough to stay in cache, and enough to make few calls.
const BAND: usize = 64;

#[derive(Debug)]
pub(crate) struct Canvas {
    context: CanvasRenderingContext2d,
    band: Vec<[u8; 4]>,
}

impl Canvas {
    pub(crate) fn new(context: CanvasRenderingContext2d) -> Self {
        Self { context, band: Vec::new() }
    }

    /// Replaces the pixels from `min` up to `max` with what `draw` makes, given each band's corner.
    pub(crate) fn put(
        &mut self,
        [min, max]: [[usize; 2]; 2],
        mut draw: impl FnMut([usize; 2], ViewMut<'_, [u8; 4]>),
    ) -> Result<(), JsValue> {
        let width = max[0].saturating_sub(min[0]);
        self.band.resize(self.band.len().max(width * BAND), [0; 4]);
        let mut top = min[1];
        while top < max[1] {
            let rows = (BAND - top % BAND).min(max[1] - top);
            let band = &mut self.band[..width * rows];
            let Ok(view) = ViewMut::new(band, width, rows) else { break };
            draw([min[0], top], view);
            let image = ImageData::new_with_u8_clamped_array(Clamped(band.as_flattened()), width as u32)?;
            self.context.put_image_data(&image, min[0] as f64, top as f64)?;
            top += rows;
        }
        Ok(())
    }
}
