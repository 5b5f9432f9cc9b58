//! The image kernels behind Engrave: views, luminance, resampling, box blur and tone.
//!
//! ```
//! use engrave_core::{BoxBlur, ViewMut};
//!
//! let mut grey = [0.0, 0.0, 9.0, 0.0, 0.0];
//! let image = ViewMut::new(&mut grey, 5, 1)?;
//! BoxBlur::new(1).with_passes(2).apply(image);
//! assert_eq!(grey, [1.0, 2.0, 3.0, 2.0, 1.0]);
//! # Ok::<(), engrave_core::SizeError>(())
//! ```
//!
//! Every kernel runs without an allocator, on scratch from the caller, and takes a SIMD
//! [`Level`]. Results are the same, bit for bit, at every level and on every platform.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `view.rs`, `plane.rs`, `pixels.rs` | Borrowed images, the owned one, and decoded bytes read a channel at a time |
//! | `resample.rs`, `blur.rs`, `near_blur.rs`, `sobel.rs` | The filters: scaling, a box blur of any radius, a blur of seven taps, and edges |
//! | `domain_transform.rs` | Smoothing that stops at edges |
//! | `strip.rs` | Transposing sixteen lines at once, for the filters that walk along a line |
//! | `levels.rs`, `tone.rs` | Histograms and levels; gamma and local contrast |
//! | `crosshatch.rs` | Splitting a tone between two crossing families |
//! | `simd.rs` | Arithmetic that is written once for an `f32` and for a vector |
//! | `parallel.rs` | Running independent work side by side |
//! | `colour.rs`, `length.rs` | sRGB colours, and lengths with units |
//! | `paper.rs` | The paper that is assumed, and whether an ink carries the shade or the light |
//! | `ink.rs` | Inks with names |
//! | `options/` | The macro for a table of options; what each accepts; and reading, writing and storing their text |
//! | `image.rs` | The `image` crate's pictures |
//! | `noise.rs`, `random.rs`, `wave.rs`, `easing.rs` | Gradient noise, seeded numbers, a quick sine, and easing curves |
//! | `spring.rs`, `lens.rs`, `cycle.rs`, `pacing.rs` | Motion: a spring, a loupe on springs, a loop that settles, and frame pacing |
//!
//! # Features
//!
//! - `alloc` (default): the owned [`Plane`], and methods that allocate their own scratch.
//! - `image`: [`Pixels`] borrow that crate's 8-bit pictures by `try_from`, and a [`Plane`] converts from any
//!   `DynamicImage` and to a `GrayImage`.
//! - `serde`: lengths, colours and inks can be stored, and `serde_as_map!` and `serde_as_text!` store options.
//! - `std` (default): [`simd::detect`] asks the processor for its SIMD level at run time.
//! - `threads`: [`parallel`] shares work among threads. It needs `std`.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod blur;
mod colour;
mod crosshatch;
mod cycle;
#[cfg(feature = "alloc")]
mod domain_transform;
pub mod easing;
#[cfg(feature = "image")]
mod image;
mod ink;
mod length;
mod lens;
mod levels;
#[cfg(feature = "alloc")]
mod near_blur;
mod noise;
pub mod options;
mod pacing;
mod paper;
#[cfg(feature = "alloc")]
pub mod parallel;
mod pixels;
#[cfg(feature = "alloc")]
mod plane;
mod random;
mod resample;
pub mod simd;
mod sobel;
mod spring;
mod strip;
mod tone;
mod view;
mod wave;

pub use blur::BoxBlur;
pub use colour::Colour;
pub use crosshatch::Crosshatch;
pub use cycle::{Cycle, Settle};
#[cfg(feature = "alloc")]
pub use domain_transform::DomainTransform;
pub use ink::{Inks, NamedInk};
pub use length::{Length, Unit};
pub use lens::Lens;
pub use levels::{Histogram, Levels};
#[cfg(feature = "alloc")]
pub use near_blur::NearBlur;
pub use noise::{NOISE_GLSL, NOISE_PERIOD, noise, scatter};
pub use options::ParseError;
pub use pacing::Pacer;
pub use paper::Paper;
pub use pixels::{Channel, ChannelRows, Format, Pixels};
#[cfg(feature = "alloc")]
pub use plane::Plane;
pub use random::Random;
pub use resample::{Filter, Resample, Rows, Window};
pub use simd::Level;
pub use sobel::{sobel, sobel_at};
pub use spring::Spring;
pub use tone::{Gamma, LocalContrast};
pub use view::{SizeError, View, ViewMut};
pub use wave::wave;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
