//! Binds the engines to the browser. The custom elements that drive them are in `ts/`.

#[cfg(feature = "portrait")]
mod canvas;
pub mod engine;
#[cfg(feature = "portrait")]
mod portrait;
