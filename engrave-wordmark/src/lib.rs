//! A word or a logo as bevelled, engraved letters, shaded by a lamp that moves.
//!
//! ```
//! use engrave_wordmark::{Format, Pixels, Shape, Strokes, Wordmark, WordmarkOptions};
//!
//! // Any picture of the letters will do: here, a black square on white.
//! let grey = [255, 255, 255, 255, 0, 255, 255, 255, 255];
//! let shape = Shape::new(Pixels::new(&grey, 3, 3, Format::Grey)?)?;
//! let wordmark = Wordmark::new(&shape, [200.0, 200.0], &WordmarkOptions::DEFAULT)?;
//! let mut strokes = Strokes::default();
//! wordmark.trace(&wordmark.lighting(), &mut strokes)?;
//! assert!(strokes.0.iter().any(|stroke| stroke.closed), "the outline is among them");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Shape`] is the mask, with its bevel and its outline. A [`Wordmark`] is that shape on a page,
//! cut into dashes. A [`Lighting`] gives each dash one of six widths. [`Wordmark::trace`] turns
//! them into strokes for print and for pens, and a [`Screen`] keeps a [`Canvas`] up to date with
//! six strokes a frame and no allocation.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `shape.rs` | A [`Shape`], and its bevel |
//! | `bitmap.rs`, `silhouette.rs`, `marks.rs` | From a picture to its figure, with its marks cut out |
//! | `mask.rs` | What is letter, ground or counter, and the outline |
//! | `wordmark.rs`, `dash.rs` | A [`Wordmark`]: the shape on a page, ruled in dashes |
//! | `lighting.rs`, `lamp.rs` | The width of each dash, and how the lamp follows a pointer |
//! | `trace.rs`, `drawing.rs` | Dashes as strokes, and as a drawing |
//! | `screen.rs` | Redrawing only what has changed on a canvas |
//! | `options.rs`, `error.rs` | The options and the errors |
//!
//! # Features
//!
//! - `alloc` (default): everything but [`WordmarkOptions`] and [`Lamp`].
//! - `drawing` (default): `into_drawing`, which gives a `Drawing` for `engrave-io` to write.
//! - `std` (default): the blur asks the processor for its SIMD level at run time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod bitmap;
#[cfg(feature = "alloc")]
mod dash;
#[cfg(feature = "drawing")]
mod drawing;
mod error;
mod lamp;
#[cfg(feature = "alloc")]
mod lighting;
#[cfg(feature = "alloc")]
mod marks;
#[cfg(feature = "alloc")]
mod mask;
mod options;
#[cfg(feature = "alloc")]
mod screen;
#[cfg(feature = "alloc")]
mod shape;
#[cfg(feature = "alloc")]
mod silhouette;
#[cfg(feature = "alloc")]
mod trace;
#[cfg(feature = "alloc")]
mod wordmark;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Colour, Format, Pixels, SizeError};
#[cfg(feature = "drawing")]
pub use engrave_drawing::{self, Drawing};
#[cfg(feature = "alloc")]
pub use engrave_ribbon::Strokes;
pub use engrave_ribbon::{self, Ink, Point, Rect, StrokePoint, StrokeSink, TraceError};
pub use error::WordmarkError;
pub use lamp::Lamp;
#[cfg(feature = "alloc")]
pub use lighting::Lighting;
pub use options::WordmarkOptions;
#[cfg(feature = "alloc")]
pub use screen::{Canvas, Screen};
#[cfg(feature = "alloc")]
pub use shape::Shape;
#[cfg(feature = "alloc")]
pub use wordmark::Wordmark;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
