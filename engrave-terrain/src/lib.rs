//! Engraved mountains and sea: as fragment shaders for WebGL 1, and as stills that match them.
//!
//! ```
//! use engrave_terrain::{Mountains, Peaks, Scene};
//!
//! let mountains = Mountains::new(Peaks::compose(7));
//! let mut shader = String::new();
//! mountains.write_shader(&mut shader)?;
//! assert!(shader.contains("void main()"));
//! # Ok::<(), std::fmt::Error>(())
//! ```
//!
//! A [`Scene`] says how each point is cut. It does so twice, in Rust and in GLSL: each `.rs` file
//! has its twin beside it, and both read one table of constants. A [`Shot`] is one moment of a
//! scene on one page, and gives the shader its uniforms.
//!
//! # Features
//!
//! - `stills` (default): [`Still`], which needs an allocator. Nothing else does.
//! - `std` (default): the SIMD level is found at run time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "stills")]
extern crate alloc;

mod forest;
mod glsl;
mod json;
mod mountains;
mod options;
mod peaks;
mod ripples;
mod rock;
mod scene;
mod sea;
mod shot;
mod sky;
#[cfg(feature = "stills")]
mod still;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{Colour, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::Drawing;
#[cfg(feature = "stills")]
pub use engrave_hatch::{Ink, Page, Point, StrokeSink, Strokes, Svg, TraceError};
pub use json::PeaksError;
pub use mountains::Mountains;
pub use options::{MountainsOptions, SeaOptions};
pub use peaks::{Peak, Peaks};
pub use ripples::Ripples;
pub use scene::{Cut, Scene};
pub use sea::Sea;
pub use shot::{Inks, Shot};
#[cfg(feature = "stills")]
pub use still::{Still, StillError};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
