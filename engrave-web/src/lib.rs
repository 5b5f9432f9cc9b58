//! Binds the engines to the browser. The custom elements that drive them are in `ts/`.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `engine.rs` | The trait that every engine has, and its export to JavaScript |
//! | `theme.rs` | From the colours that a page has to those that are drawn in, on a screen and in print |
//! | `portrait.rs`, `terrain.rs`, `plate.rs`, `wordmark.rs`, `ornament.rs`, `ascii.rs` | One engine each, behind the feature of that name |
//! | `viewer.rs` | A portrait's draw-in and its loupe |
//! | `canvas.rs` | Putting pixels on a canvas, a band at a time |
//! | `draw.rs` | The strokes of the site's drawing page |
//! | `runtime.rs` | The allocator and the panic handler |

#![cfg_attr(target_arch = "wasm32", no_std)]

extern crate alloc;

#[cfg(feature = "ascii")]
mod ascii;
#[cfg(any(feature = "ornament", feature = "portrait", feature = "terrain"))]
mod canvas;
#[cfg(feature = "draw")]
mod draw;
pub mod engine;
#[cfg(feature = "ornament")]
mod ornament;
#[cfg(feature = "plate")]
mod plate;
#[cfg(feature = "portrait")]
mod portrait;
#[cfg(target_arch = "wasm32")]
mod runtime;
#[cfg(feature = "terrain")]
mod terrain;
pub mod theme;
#[cfg(feature = "portrait")]
mod viewer;
#[cfg(feature = "wordmark")]
mod wordmark;
