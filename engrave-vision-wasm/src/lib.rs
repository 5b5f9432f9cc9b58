//! The models, as a browser's worker runs them.
//!
//! They need the standard library, and `engrave-web`'s engines are built without it.

use engrave_vision::{Format, Pixels, Vision};
use wasm_bindgen::prelude::*;

static VISION: Vision = Vision::new();

/// The stored form of the analysis of a photo.
#[wasm_bindgen]
pub fn analyse(rgba: &[u8], width: usize, height: usize) -> Result<Vec<u8>, JsError> {
    Ok(VISION.analyse(Pixels::new(rgba, width, height, Format::Rgba)?).to_bytes())
}
