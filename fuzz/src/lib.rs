//! What each fuzz target does with its bytes. Each panics if it finds a fault.

mod arguments;
mod ascii;
mod dice;
mod portrait;
mod ribbon;
mod text;

pub use arguments::arguments;
pub use ascii::ascii;
pub use portrait::portrait;
pub use ribbon::ribbon;
pub use text::{length, peaks};
