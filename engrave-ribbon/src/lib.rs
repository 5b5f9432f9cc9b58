//! Lines that swell and taper: from a centreline with widths to compact SVG path text.
//!
//! ```
//! use engrave_ribbon::{StrokePoint, path_data};
//!
//! let line = [((0.0, 5.0), 0.0), ((10.0, 5.0), 4.0), ((20.0, 5.0), 0.0)].map(StrokePoint::from);
//! // The text counts in whole steps of the grid, here halves of a unit.
//! assert_eq!(path_data(&line, false, 0.5)?, "m0 10 20-4 20 4-20 4z");
//! # Ok::<(), engrave_ribbon::Error>(())
//! ```
//!
//! Each stage is also there alone, and none needs an allocator:
//!
//! ```
//! use engrave_ribbon::{Encoder, Simplify, StrokePoint, catmull_rom, ribbon};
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
//! [`OutlineSink`], such as [`Clip`], [`Simplify`] and [`Encoder`]. [`Svg`] is the whole chain.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `point.rs`, `affine.rs` | Points, rectangles and transforms |
//! | `sink.rs`, `fill.rs` | The traits that take strokes, outlines and filled shapes |
//! | `curve.rs` | Catmull-Rom splines and Chaikin's corner cutting |
//! | `contours.rs` | Contour lines of a grid, by marching squares |
//! | `ribbon.rs` | From a centreline with widths to an outline |
//! | `clip.rs`, `simplify.rs`, `encode.rs` | An outline's way to path text: clipped to the page, simplified, and encoded |
//! | `region.rs`, `clipper.rs`, `clip_strokes.rs` | Clipping lines against polygons |
//! | `boolean.rs` | Union, intersection, difference and offset of polygons |
//! | `strokes.rs`, `shapes.rs` | Strokes and outlines, kept in memory |
//! | `svg.rs`, `union.rs`, `divide.rs` | An SVG document; merging its shapes; and dividing those that are too large |
//! | `press.rs`, `pen/`, `dash.rs` | Strokes for a press or a laser, and for a plotter; the dashes that both use for thin lines |
//! | `finish.rs` | Choosing among those for a process |
//! | `bridge.rs` | Other libraries' paths |
//!
//! # Features
//!
//! - `alloc` (default): `Vec` as a [`Buffer`], [`path_data`], [`Strokes`], [`Shapes`] and [`Svg`].
//! - `pen`: `Pen`, which rebuilds strokes with a nib and orders them for a plotter.
//! - `union`: `Shapes::merge`. With both, `Finish` is the whole way to print, pen or laser.
//! - `kurbo`, `lyon_path`, `tiny-skia`: `PathSink` builds that library's paths, and its points
//!   convert to and from [`Point`].

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod affine;
#[cfg(feature = "union")]
pub mod boolean;
#[cfg(any(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
mod bridge;
mod clip;
#[cfg(feature = "alloc")]
mod clip_strokes;
#[cfg(feature = "alloc")]
mod clipper;
#[cfg(feature = "alloc")]
mod contours;
mod curve;
mod dash;
#[cfg(feature = "union")]
mod divide;
mod encode;
#[cfg(feature = "alloc")]
mod fill;
#[cfg(all(feature = "pen", feature = "union"))]
mod finish;
#[cfg(feature = "pen")]
mod pen;
mod point;
mod press;
#[cfg(feature = "alloc")]
mod region;
mod ribbon;
#[cfg(feature = "alloc")]
mod shapes;
mod simplify;
mod sink;
#[cfg(feature = "alloc")]
mod strokes;
#[cfg(feature = "alloc")]
mod svg;
#[cfg(feature = "union")]
mod union;

pub use affine::{Affine, Transformed};
#[cfg(any(feature = "kurbo", feature = "lyon_path", feature = "tiny-skia"))]
pub use bridge::PathSink;
pub use clip::Clip;
#[cfg(feature = "alloc")]
pub use clip_strokes::ClipStrokes;
#[cfg(feature = "alloc")]
pub use clipper::{Clipper, Interval, Side};
#[cfg(feature = "alloc")]
pub use contours::{Contour, Contours};
pub use curve::{Vertex, catmull_rom, chaikin};
pub use encode::Encoder;
#[cfg(feature = "alloc")]
pub use encode::path_data;
#[cfg(feature = "alloc")]
pub use fill::{AnySink, FillSink, PolygonBuilder, Polygons};
#[cfg(all(feature = "pen", feature = "union"))]
pub use finish::Finish;
#[cfg(feature = "pen")]
pub use pen::{Pen, Plot, PlotStats};
pub use point::{Point, Rect, StrokePoint};
pub use press::Press;
#[cfg(feature = "alloc")]
pub use region::Region;
pub use ribbon::{Ribbons, ribbon, runs};
#[cfg(feature = "alloc")]
pub use shapes::Shapes;
pub use simplify::Simplify;
pub use sink::{Buffer, Error, Ink, OutlineSink, StrokeSink};
#[cfg(feature = "alloc")]
pub use strokes::{Stroke, Strokes};
#[cfg(feature = "alloc")]
pub use svg::{Page, Svg, Text};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
