//! Made-up scenes.

mod cuts;
mod line_art;
mod materials;
mod support;
