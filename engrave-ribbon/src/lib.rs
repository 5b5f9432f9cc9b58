//! Lines that swell and taper: from a centreline with widths to an outline, or to SVG path text.
//!
//! ```
//! use engrave_ribbon::{StrokePoint, stroke_path};
//!
//! let line = [((0.0, 5.0), 0.0), ((10.0, 5.0), 4.0), ((20.0, 9.0), 1.0)].map(StrokePoint::from);
//! let d: String = stroke_path(&line)?;
//! assert!(d.starts_with("M0 5l"));
//! # Ok::<(), engrave_ribbon::Error>(())
//! ```
//!
//! | You have | For path text | For any sink, with no allocator |
//! |---|---|---|
//! | Points with widths | [`stroke_path`], [`stroke_path_with`] | [`stroke`] |
//! | A mouse, a finger or a stylus | [`Brush::path`] | [`Brush::centreline`]; [`LiveStroke`] while it moves |
//! | A Bézier path | [`swell_path`] | [`swell`] |
//! | Engraved lines, whose area is their tone | [`path_data`] | [`ribbon`] |
//!
//! Each stage is also there alone, and none needs an allocator:
//!
//! ```
//! use engrave_ribbon::{Encoder, Simplify, StrokePoint, catmull_rom, heapless, ribbon};
//!
//! let controls = [((0.0, 9.0), 0.0), ((9.0, 2.0), 3.0), ((20.0, 9.0), 0.0)].map(StrokePoint::from);
//! let line: heapless::Vec<_, 17> = catmull_rom(&controls, false, 8).collect();
//! let mut text = heapless::String::<256>::new();
//! ribbon(&line, false, 0.05, &mut Simplify::new(Encoder::new(&mut text, 0.05), 0.05))?;
//! assert!(text.starts_with("m0 180"));
//! # Ok::<(), engrave_ribbon::Error>(())
//! ```
//!
//! Engines emit centrelines into a [`StrokeSink`]. [`Ribbons`] turns those into outlines for an
//! [`OutlineSink`], such as [`Clip`], [`Simplify`] and [`Encoder`]. `engrave-plot` has whole SVG
//! documents, and all that plotters and presses need.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `point.rs`, `affine.rs` | Points, rectangles and transforms |
//! | `sink.rs`, `fill.rs`, `error.rs` | The traits that take strokes, outlines and filled shapes, and how they fail |
//! | `curve.rs` | Catmull-Rom splines and Chaikin's corner cutting |
//! | `bezier.rs` | Bézier paths, as centrelines and as polygons |
//! | `brush/` | From a pointer's samples to a centreline, at once or live |
//! | `contours.rs` | Contour lines of a grid, by marching squares |
//! | `stroke.rs`, `style.rs` | From a centreline with widths to an outline, and the choice of caps and joins |
//! | `sweep.rs`, `ribbon.rs`, `offset.rs` | The shape of a round nib; widths that are square to the line; and the edges of both |
//! | `path_text.rs` | Path text in one call |
//! | `clip.rs`, `simplify.rs`, `encode.rs` | An outline's way to path text: clipped to the page, simplified, and encoded |
//! | `rasteriser.rs` | Outlines to pixels, by exact area |
//! | `region.rs`, `clipper.rs`, `clip_strokes.rs` | Clipping lines against polygons |
//! | `boolean.rs` | Union, intersection, difference and offset of polygons |
//! | `strokes.rs` | Strokes, kept in memory |
//! | `bridge.rs` | Other libraries' paths |
//!
//! # Features
//!
//! - `alloc` (default): `Vec` as a [`Buffer`], path text in one call, [`Strokes`], contours and clipping.
//! - `union`: `boolean`, which joins, intersects, subtracts and offsets polygons.
//! - `kurbo`, `lyon_path`, `tiny-skia`: `PathSink` builds that library's paths, a [`Brush`] gives one in a
//!   single call, its own paths can be swelled, and its points convert to and from [`Point`]. `kurbo` is re-exported.
//! - `serde`: points, strokes, styles and brushes can be stored.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod affine;
mod bezier;
#[cfg(feature = "union")]
pub mod boolean;
#[cfg(any(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
mod bridge;
mod brush;
mod clip;
#[cfg(feature = "alloc")]
mod clip_strokes;
#[cfg(feature = "alloc")]
mod clipper;
#[cfg(feature = "alloc")]
mod contours;
mod curve;
mod encode;
mod error;
#[cfg(feature = "alloc")]
mod fill;
mod offset;
#[cfg(feature = "alloc")]
mod path_text;
mod point;
#[cfg(feature = "alloc")]
mod rasteriser;
#[cfg(feature = "alloc")]
mod region;
mod ribbon;
mod simplify;
mod sink;
mod stroke;
#[cfg(feature = "alloc")]
mod strokes;
mod style;
mod sweep;

pub use affine::{Affine, Transformed};
#[cfg(feature = "alloc")]
pub use bezier::flatten;
pub use bezier::{PathElement, swell};
#[cfg(any(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
pub use bridge::PathSink;
pub use brush::{Brush, Input, LiveStroke};
pub use clip::Clip;
#[cfg(feature = "alloc")]
pub use clip_strokes::ClipStrokes;
#[cfg(feature = "alloc")]
pub use clipper::{Clipper, Interval, Side};
#[cfg(feature = "alloc")]
pub use contours::{Contour, Contours, outlines};
pub use curve::{Vertex, catmull_rom, chaikin};
pub use encode::Encoder;
pub use error::{Error, TraceError};
#[cfg(feature = "alloc")]
pub use fill::{AnySink, FillSink, PolygonBuilder, Polygons};
pub use heapless;
#[cfg(feature = "kurbo")]
pub use kurbo;
#[cfg(feature = "alloc")]
pub use path_text::{path_data, polygons_path, stroke_path, stroke_path_with, swell_path};
pub use point::{Point, Rect, StrokePoint, signed_area};
#[cfg(feature = "alloc")]
pub use rasteriser::Rasteriser;
#[cfg(feature = "alloc")]
pub use region::Region;
pub use ribbon::{ribbon, runs};
pub use simplify::Simplify;
#[cfg(feature = "alloc")]
pub use simplify::simplify_polyline;
pub use sink::{Buffer, Ink, Inked, OutlineSink, StrokeSink};
pub use stroke::{Ribbons, stroke};
#[cfg(feature = "alloc")]
pub use strokes::{Stroke, Strokes};
pub use style::{Cap, Join, StrokeStyle};

/// Engrave's engines simplify and round their outlines to a grid that has this many steps from one line to the next.
/// A coarser grid would show in the tone, and a finer one would only make files larger.
pub const GRID_STEPS_PER_PITCH: f32 = 60.0;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
