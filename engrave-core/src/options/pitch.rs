//! The `pitch` option, which every line engine has: the distance from one line to the next.

use super::{between, or_keyword};
use crate::Length;

/// What a pitch must be.
pub const ACCEPTS: &str = "a length from 0.25 to 1000 px, such as 3 or 0.5mm";
/// The same, where it may be left to the engine.
pub const ACCEPTS_AUTO: &str = "auto, or a length from 0.25 to 1000 px, such as 3 or 0.5mm";

/// Reads a pitch, in CSS pixels.
pub fn read(text: &str) -> Option<f32> {
    Length::parse(text).map(Length::pixels)
}

/// Reads a pitch, or `auto` as none.
pub fn read_or_auto(text: &str) -> Option<Option<f32>> {
    or_keyword(text, "auto", read(text))
}

/// Whether a pitch is within its range.
pub fn is_valid(pitch: f32) -> bool {
    between(pitch, 0.25, 1000.0)
}
