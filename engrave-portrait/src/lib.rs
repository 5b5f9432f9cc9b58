//! A photo as an engraving, in every cut.
//!
//! ```
//! use engrave_portrait::{Format, Page, Photo, Pixels, Portrait, PortraitOptions, Svg};
//!
//! let grey: Vec<u8> = (0..64 * 64).map(|i| (i % 64 * 4) as u8).collect();
//! let photo = Photo::new(Pixels::new(&grey, 64, 64, Format::Grey)?);
//! let portrait = Portrait::new(photo, [200.0, 200.0], &PortraitOptions::DEFAULT)?;
//! let mut svg = Svg::new(String::new(), Page::new(portrait.size(), portrait.grid()))?;
//! portrait.trace(&mut svg)?;
//! assert!(svg.finish()?.contains("<path"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod burin_scene;
mod choices;
mod fade;
mod families;
mod impression;
mod light;
mod likeness;
mod options;
mod photo;
mod placement;
mod request;
mod separated;
mod separation;
mod sitter;

pub use burin_scene::Burin;
pub use choices::{Background, Cut, Fit, FrameChoice, SubjectChoice};
pub use engrave_analysis::{self, Analysis, AnalysisError};
pub use engrave_burin::BurinPortrait;
pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{Colour, Format, Inks, NamedInk, Pixels, ViewMut};
pub use engrave_drawing::{self, Drawing};
pub use engrave_hatch::{self, Loupe, Point, StrokeSink, TraceError};
pub use engrave_plot::{Page, Svg};
pub use families::{Portrait, PortraitBuilder, PortraitLines};
pub use impression::Impression;
pub use options::PortraitOptions;
pub use photo::{Photo, PortraitError};
pub use placement::Placement;
pub use request::Request;
pub use separated::SeparatedPortrait;
pub use separation::Separation;
pub use sitter::Sitter;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
