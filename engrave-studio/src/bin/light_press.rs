//! The press that the studio starts with. It has no fonts, and no decoders of rare formats.

use engrave_project::Workshop;
use engrave_studio::Press;
use wasm_bindgen::prelude::*;

fn main() {}

/// A press with no files.
#[wasm_bindgen(js_name = newPress)]
pub fn new_press() -> Press {
    Press::new(Workshop::light())
}
