//! Fields of directions, and evenly spaced streamlines through them.

mod direction;
mod field;
mod grow;
mod nearest;
mod paper;
mod sources;
mod streamliner;
mod streamlines;

pub use direction::Direction;
pub use field::DirectionField;
pub use streamliner::Streamliner;
pub use streamlines::{StreamPoint, Streamline, Streamlines};
