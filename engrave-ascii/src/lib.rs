//! Photos as ASCII portraits, which are written out from the eyes and develop into the photo.
//!
//! ```
//! use engrave_ascii::{Ascii, AsciiOptions, Format, Page, Pixels};
//!
//! let grey: Vec<u8> = (0..=255).collect();
//! let photo = Pixels::new(&grey, 256, 1, Format::Grey)?;
//! let ascii = Ascii::new(photo, Page::LIGHT, &AsciiOptions::DEFAULT.with_columns(Some(22)))?;
//! assert_eq!(ascii.to_string(), "@@@%##xx++**;;::--.\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Ascii`] is the still picture. A [`Show`] says what each of its cells is at each moment, and a
//! [`Screen`] hands what has changed to your [`Painter`]. Neither allocates once it is made.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `picture.rs` | The still picture, [`Ascii`] |
//! | `plain.rs` | Rows of plain tone, with no allocator |
//! | `grid.rs`, `ramp.rs`, `options.rs` | The cells, the characters and the options |
//! | `tone.rs`, `face.rs` | The ink of each cell, and where the face is likely to be |
//! | `show.rs`, `heat.rs` | The picture in motion, and the lens under a pointer |
//! | `screen.rs` | Redrawing only what has changed |
//!
//! # Features
//!
//! - `alloc` (default): `Ascii`, `Show` and `Screen`. Without it, [`PlainAscii`] writes a photo's rows, and the
//!   [`Ramp`], the options, the [`Grid`] and [`FaceOval::estimate`] remain.
//! - `std` (default): detects the SIMD level at run time.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod face;
mod grid;
#[cfg(feature = "alloc")]
mod heat;
mod options;
#[cfg(feature = "alloc")]
mod picture;
mod plain;
mod ramp;
#[cfg(feature = "alloc")]
mod screen;
#[cfg(feature = "alloc")]
mod show;
#[cfg(feature = "alloc")]
mod tone;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Format, Pixels, SizeError, View, Window};
pub use face::FaceOval;
pub use grid::{AsciiError, Grid, Page};
pub use options::{AsciiOptions, FaceChoice};
#[cfg(feature = "alloc")]
pub use picture::{Ascii, Mark, Style};
pub use plain::PlainAscii;
pub use ramp::{Ramp, RampError};
#[cfg(feature = "alloc")]
pub use screen::{Backdrop, Painter, Screen};
#[cfg(feature = "alloc")]
pub use show::{Show, State};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
