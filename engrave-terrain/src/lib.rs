//! Engraved mountains and sea: as fragment shaders for WebGL 1, and as stills that match them.
//!
//! ```
//! use engrave_terrain::{Mountains, Peaks, Terrain};
//!
//! let mountains = Mountains::new(Peaks::compose(7));
//! let mut shader = String::new();
//! mountains.write_shader(&mut shader)?;
//! assert!(shader.contains("void main()"));
//! # Ok::<(), std::fmt::Error>(())
//! ```
//!
//! A [`Terrain`] gives the tone of each point. It does so twice, in Rust and in GLSL: each `.rs` file
//! has its twin beside it, and both read one table of constants. A [`Shot`] is one moment of a
//! terrain on one page, and gives the shader its uniforms.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `terrain.rs` | The [`Terrain`] trait, and how tone becomes the widths of lines |
//! | `mountains.rs`, `rock.rs`, `forest.rs` | The range, the lit face of a peak, and the firs |
//! | `sea.rs`, `ripples.rs` | The water, the sun and the headland; the rings from a pointer |
//! | `sky.rs` | The sky of the mountains and of the sea |
//! | `peaks.rs`, `compose.rs`, `json.rs` | The table that a range is made from; composing one from a seed, and parsing one |
//! | `shot.rs`, `options.rs` | One moment on one page, and the options |
//! | `glsl.rs` | Constants that both languages share. `frame.glsl` is the shader's `main` |
//! | `still.rs` | A frame that is made without a GPU |
//!
//! # Features
//!
//! - `stills` (default): [`Still`], which needs an allocator. Nothing else does.
//! - `drawing` (default): `into_drawing`, which gives a `Drawing` for `engrave-io` to write.
//! - `std` (default): the SIMD level is found at run time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "stills")]
extern crate alloc;

mod compose;
mod forest;
mod glsl;
mod json;
mod mountains;
mod options;
mod peaks;
mod ripples;
mod rock;
mod sea;
mod shot;
mod sky;
#[cfg(feature = "stills")]
mod still;
mod terrain;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Colour, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::{self, Drawing};
#[cfg(feature = "stills")]
pub use engrave_hatch::{self, Ink, Point, StrokePoint, StrokeSink, Strokes, TraceError};
pub use mountains::Mountains;
pub use options::{MountainsOptions, SeaOptions};
pub use peaks::{Peak, Peaks, PeaksError};
pub use ripples::Ripples;
pub use sea::Sea;
pub use shot::{Colours, Shot};
#[cfg(feature = "stills")]
pub use still::{Still, StillError};
pub use terrain::{Shading, Terrain};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
