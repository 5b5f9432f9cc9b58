//! Binds the engines to the browser. The custom elements that drive them are in `ts/`.

#![cfg_attr(all(target_arch = "wasm32", not(feature = "studio")), no_std)]

extern crate alloc;

#[cfg(feature = "ascii")]
mod ascii;
#[cfg(any(feature = "portrait", feature = "terrain"))]
mod canvas;
pub mod engine;
#[cfg(feature = "plate")]
mod plate;
#[cfg(feature = "portrait")]
mod portrait;
#[cfg(all(target_arch = "wasm32", not(feature = "studio")))]
mod runtime;
#[cfg(feature = "studio")]
mod studio;
#[cfg(feature = "terrain")]
mod terrain;
#[cfg(feature = "wordmark")]
mod wordmark;
