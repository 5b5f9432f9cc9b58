//! Hatching a shape.

mod area;
mod hatch;
mod ruling;

pub use area::Area;
pub use hatch::Hatch;
