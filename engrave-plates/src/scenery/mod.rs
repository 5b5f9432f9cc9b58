//! What plates share: skies, water, land and the life in them. All of it is drawn on the page.

mod land;
mod life;
mod sky;
mod town;
mod water;

pub use life::Figure;
pub use sky::Cloud;
