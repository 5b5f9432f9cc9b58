//! What each fuzz target does with its bytes. Each panics if it finds a fault.

mod arguments;
mod ascii;
mod burin;
mod dice;
mod hatching;
mod output;
mod portrait;
mod project;
mod ribbon;
mod sheet;
mod strokes;
mod text;

pub use arguments::arguments;
pub use ascii::ascii;
pub use burin::burin;
pub use hatching::hatching;
pub use output::output;
pub use portrait::portrait;
pub use project::project;
pub use ribbon::ribbon;
pub use sheet::sheet;
pub use strokes::strokes;
pub use text::{length, peaks};
