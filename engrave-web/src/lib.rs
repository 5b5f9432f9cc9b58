//! Binds the engines to the browser. The custom elements that drive them are in `ts/`.

#![cfg_attr(target_arch = "wasm32", no_std)]

extern crate alloc;

#[cfg(feature = "ascii")]
mod ascii;
#[cfg(feature = "portrait")]
mod canvas;
pub mod engine;
#[cfg(feature = "portrait")]
mod portrait;
#[cfg(target_arch = "wasm32")]
mod runtime;
