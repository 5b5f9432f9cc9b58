//! The studio's press, which makes proofs and files in its workers. The programs in `bin/` are the modules of wasm.
//! `engrave-web/ts/studio/wasm.ts` has the types of the JSON that passes.

mod description;
mod press;
mod tables;
mod wording;

pub use press::{Listener, Press};
pub use tables::tables;
