//! The pictures that a portrait is made from.

use alloc::vec::Vec;

use engrave_core::{Format, Pixels};
use engrave_portrait::Photo;
use wasm_bindgen::prelude::*;

use crate::engine::message;

/// The names of the pictures that follow the photo, in the order of their slots.
const COMPANIONS: [&str; 2] = ["guide", "depth map"];

/// The photo, its guide and its depth map: the RGBA bytes of each, and the pixels in a row of them.
#[derive(Debug, Default)]
pub(crate) struct Pictures([(Vec<u8>, usize); 3]);

impl Pictures {
    /// Fills a slot, or empties it.
    pub(crate) fn set(&mut self, slot: usize, rgba: Vec<u8>, width: usize) {
        if let Some(picture) = self.0.get_mut(slot) {
            *picture = (rgba, width);
        }
    }

    /// The photo with its companions, once there is one.
    pub(crate) fn photo(&self) -> Option<Photo<'_>> {
        let [photo, guide, depth] = self.0.each_ref().map(|(rgba, width)| {
            Pixels::new(rgba, *width, (rgba.len() / 4).checked_div(*width)?, Format::Rgba).ok()
        });
        Some(Photo::new(photo?).with_guide(guide).with_depth(depth))
    }
}

/// Checks that the picture for a slot has the photo's shape.
#[wasm_bindgen]
pub fn check(
    slot: usize,
    width: usize,
    height: usize,
    photo_width: usize,
    photo_height: usize,
) -> Result<(), JsValue> {
    let Some(name) = COMPANIONS.get(slot.wrapping_sub(1)) else { return Ok(()) };
    Photo::check_shape(name, [width, height], [photo_width, photo_height]).map_err(message)
}
