//! The press that can do any job. The build also takes the studio's tables from it.

use engrave_project::Workshop;
use engrave_studio::Press;
use wasm_bindgen::prelude::*;

fn main() {}

/// A press with no files.
#[wasm_bindgen(js_name = newPress)]
pub fn new_press() -> Press {
    Press::new(Workshop::default())
}

/// The JSON of [`engrave_studio::tables`].
#[wasm_bindgen]
pub fn tables() -> String {
    engrave_studio::tables().to_string()
}
