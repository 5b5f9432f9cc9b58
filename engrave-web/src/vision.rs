//! The models, as a worker runs them.

use std::sync::LazyLock;

use engrave_vision::{Format, Pixels, Vision};
use wasm_bindgen::prelude::*;

use crate::engine::message;

static VISION: LazyLock<Vision> = LazyLock::new(Vision::new);

/// The stored form of the analysis of a photo.
#[wasm_bindgen]
pub fn analyse(rgba: &[u8], width: usize, height: usize) -> Result<Vec<u8>, JsValue> {
    Ok(VISION.analyse(Pixels::new(rgba, width, height, Format::Rgba).map_err(message)?).to_bytes())
}
