//! Families of lines whose width is tone, and photos engraved with them.
//!
//! ```
//! use engrave_hatch::{Format, Page, Photo, Pixels, Portrait, PortraitOptions, Svg};
//!
//! let grey: Vec<u8> = (0..64 * 64).map(|i| (i % 64 * 4) as u8).collect();
//! let photo = Photo::new(Pixels::new(&grey, 64, 64, Format::Grey)?);
//! let portrait = Portrait::new(photo, [200.0, 200.0], &PortraitOptions::DEFAULT)?;
//! let mut svg = Svg::new(String::new(), Page::new(portrait.size(), portrait.grid()))?;
//! portrait.trace(&mut svg)?;
//! assert!(svg.finish()?.contains("<path"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Family`] is two fields: a phase, whose whole values are the centres of its lines, and a
//! width. It has two readers, which agree: [`cover`] box-filters it into pixels, and [`Tracer`]
//! walks it into strokes. A [`Portrait`] is a few families made from a photo.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `family.rs`, `batch.rs` | The [`Family`] trait, and the blocks of pixels and points that it fills |
//! | `field.rs`, `sampled.rs`, `upsample.rs` | Families that are held on grids, and their bilinear upsampling |
//! | `coverage.rs`, `filter.rs`, `fixed.rs` | Pixels: the walk over tiles, the exact box filter, and its 16-bit arithmetic |
//! | `paint.rs`, `loupe.rs`, `draw_in.rs` | Colouring those pixels, the lens, and the opening animation |
//! | `trace/` | Strokes: following each line, and finding its edges by cross-sections |
//! | `hatching.rs` | Families as an item of a drawing |
//! | `portrait/mod.rs`, `options.rs`, `photo.rs` | `Portrait`, its options and its input |
//! | `portrait/builder.rs` | The stages below, and what each depends on |
//! | `portrait/frame.rs`, `subject.rs` | Where the photo lies on the page, and the masks of its subject |
//! | `portrait/luminance.rs`, `tone.rs`, `temporal.rs` | The first stage: filtering, tone, and smoothing over a video's frames |
//! | `portrait/phase.rs`, `relief.rs`, `poisson.rs` | The second stage: where the lines lie |
//! | `portrait/widths.rs` | The last stage: how wide they are |
//! | `portrait/lines.rs`, `impression.rs` | The finished families, and putting them on pixels |
//!
//! # Features
//!
//! - `alloc` (default): [`Tracer`], [`Field`] and [`Portrait`]. Coverage needs no allocator.
//! - `image`: [`Pixels`] borrow that crate's buffers, and `Portrait::to_image` makes one.
//! - `drawing` (default): `into_drawing`, which gives a `Drawing` for `engrave-io` to write.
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
#[cfg(feature = "drawing")]
mod hatching;
mod loupe;
mod paint;
#[cfg(feature = "alloc")]
mod portrait;
#[cfg(feature = "alloc")]
mod sampled;
#[cfg(feature = "alloc")]
mod trace;
#[cfg(feature = "alloc")]
mod upsample;

pub use batch::Batch;
pub use coverage::{Viewport, cover};
pub use draw_in::DrawIn;
pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{Colour, Format, Level, Levels, Pixels, SizeError, View, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::Drawing;
pub use engrave_ribbon::{Ink, Point, Rect, StrokeSink};
#[cfg(feature = "alloc")]
pub use engrave_ribbon::{Page, Strokes, Svg};
pub use family::{Block, Family, Sample, Span};
#[cfg(feature = "alloc")]
pub use field::Field;
#[cfg(feature = "drawing")]
pub use hatching::Hatching;
pub use loupe::Loupe;
pub use paint::Palette;
#[cfg(feature = "alloc")]
pub use portrait::{
    Cut, Fit, Impression, Photo, Portrait, PortraitBuilder, PortraitError, PortraitLines,
    PortraitOptions,
};
#[cfg(feature = "alloc")]
pub use sampled::Sampled;
#[cfg(feature = "alloc")]
pub use trace::{TraceError, Tracer};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
