//! Lines whose width is tone: families of them, hatched shapes, and streamlines.
//!
//! ```
//! use engrave_hatch::{Area, FillRule, Hatch, Point};
//!
//! let triangle = Area::new([[(50.0, 0.0), (100.0, 90.0), (0.0, 90.0)]], FillRule::NonZero)?;
//! let hatch = Hatch::crossed([30.0, -40.0], 3.0).with_tone(|at: Point| at.y / 100.0);
//! assert!(hatch.path(&triangle)?.starts_with('M'));
//! # Ok::<(), engrave_hatch::Error>(())
//! ```
//!
//! A [`Family`] is two fields: a phase, whose whole values are the centres of its lines, and a
//! width. It has two readers, which agree: [`cover`] box-filters it into pixels, and [`Tracer`]
//! walks it into strokes.
//!
//! A [`Hatch`] fills an [`Area`] with straight lines, crossed ones or a family's. Where you know only the
//! way that lines should run, a [`Streamliner`] lays them evenly through a [`DirectionField`].
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `family.rs`, `batch.rs` | The [`Family`] trait, and the blocks of pixels and points that it fills |
//! | `field.rs`, `sampled.rs`, `upsample.rs` | Families that are held on grids, and their bilinear upsampling |
//! | `coverage.rs`, `filter.rs`, `fixed.rs` | Pixels: the walk over tiles, the exact box filter, and its 16-bit arithmetic |
//! | `paint.rs`, `loupe.rs`, `draw_in.rs` | Colouring the pixels, the lens, and the opening animation |
//! | `trace/` | Strokes: following each line, and finding its edges by cross-sections |
//! | `lozenges.rs` | Breaking thin lines into lozenges |
//! | `source.rs` | Families as an item of a drawing |
//! | `scalar.rs` | A number at every point, for tones, pitches and masks |
//! | `shape/` | An area, the lines that hatch it, and ruling straight ones by scan conversion |
//! | `flow/direction.rs`, `field.rs`, `sources.rs`, `curvature.rs` | Doubled angles, a grid of them, and the ways to make one |
//! | `flow/streamliner.rs`, `grow.rs`, `nearest.rs` | The settings for streamlines, growing them, and the map that keeps them apart |
//! | `jumps.rs`, `flow/occlusions.rs` | Where a grid of values jumps, and the edges that this gives a depth map |
//! | `flow/paper.rs`, `streamlines.rs` | Sharing the paper out among the streamlines, and the result |
//!
//! # Features
//!
//! - `alloc` (default): [`Tracer`], [`Field`] and streamlines. Coverage needs no allocator.
//! - `shapes` (default): [`Area`] and [`Hatch`].
//! - `kurbo`: that crate's paths and shapes make areas. It is re-exported.
//! - `serde`: strokes and colours can be stored.
//! - `image`: [`Pixels`] borrow that crate's buffers.
//! - `drawing` (default): [`FamilySource`], which puts families in a `Drawing` for `engrave-io` to write.
//! - `std` (default): the SIMD level is found at run time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod batch;
mod coverage;
mod draw_in;
mod family;
#[cfg(feature = "alloc")]
mod field;
mod filter;
mod fixed;
#[cfg(feature = "alloc")]
mod flow;
#[cfg(feature = "alloc")]
mod jumps;
mod loupe;
#[cfg(feature = "alloc")]
mod lozenges;
mod paint;
#[cfg(feature = "alloc")]
mod sampled;
mod scalar;
#[cfg(feature = "shapes")]
mod shape;
#[cfg(feature = "drawing")]
mod source;
#[cfg(feature = "alloc")]
mod trace;
#[cfg(feature = "alloc")]
mod upsample;

pub use batch::Batch;
pub use coverage::{Viewport, cover};
pub use draw_in::DrawIn;
pub use engrave_core;
#[cfg(feature = "alloc")]
pub use engrave_core::Plane;
pub use engrave_core::{Channel, Colour, Format, Level, Levels, Pixels, SizeError, View, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::{self, Drawing};
#[cfg(feature = "shapes")]
pub use engrave_ribbon::boolean::FillRule;
#[cfg(feature = "kurbo")]
pub use engrave_ribbon::kurbo;
pub use engrave_ribbon::{
    self, Error, Ink, PathElement, Point, Rect, StrokePoint, StrokeSink, TraceError,
};
#[cfg(feature = "alloc")]
pub use engrave_ribbon::{Polygons, Stroke, Strokes};
pub use family::{Block, Family, Sample, Span};
#[cfg(feature = "alloc")]
pub use field::Field;
#[cfg(feature = "alloc")]
pub use flow::{
    Curvature, Direction, DirectionField, Occlusions, StreamPoint, Streamline, Streamliner,
    Streamlines,
};
pub use loupe::Loupe;
#[cfg(feature = "alloc")]
pub use lozenges::Lozenges;
pub use paint::Palette;
#[cfg(feature = "alloc")]
pub use sampled::Sampled;
pub use scalar::ScalarField;
#[cfg(feature = "shapes")]
pub use shape::{Area, Hatch};
#[cfg(feature = "drawing")]
pub use source::FamilySource;
#[cfg(feature = "alloc")]
pub use trace::Tracer;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
