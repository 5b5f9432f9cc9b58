//! Fields of directions, and evenly spaced streamlines through them.

mod curvature;
mod direction;
mod field;
mod grow;
mod nearest;
mod occlusions;
mod paper;
mod sources;
mod streamliner;
mod streamlines;

pub use curvature::Curvature;
pub use direction::Direction;
pub use field::DirectionField;
pub use occlusions::Occlusions;
pub use streamliner::Streamliner;
pub use streamlines::{StreamPoint, Streamline, Streamlines};
