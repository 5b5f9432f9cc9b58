//! A photo as an engraving, in every cut.
//!
//! ```
//! use engrave_portrait::{Colour, Format, Medium, Photo, Pixels, Portrait};
//!
//! let grey: Vec<u8> = (0..64 * 64).map(|i| (i % 64 * 4) as u8).collect();
//! let photo = Photo::new(Pixels::new(&grey, 64, 64, Format::Grey)?);
//! let medium = Medium::new([200.0, 200.0], Colour::BLACK, Colour::WHITE);
//! let portrait = Portrait::new(photo, &"cut=rows vignette=0.3".parse()?, &medium)?;
//! assert!(portrait.into_drawing().to_svg()?.contains("<path"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Photo`], some [`PortraitOptions`] and a [`Medium`] give a [`Portrait`]. Give the photo an [`Analysis`] for
//! frames, backgrounds and the burin cut's skin and hair. A [`PortraitBuilder`] is for live use, and a
//! [`PortraitPlan`] tells the cut and the pitch without cutting anything.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `photo.rs`, `options.rs`, `choices.rs`, `error.rs` | What goes in, and what can be wrong with it |
//! | `plan.rs` | Whether the models are needed, which cut it is, and the pitch |
//! | `framing.rs`, `placement.rs` | The frame that the options ask for, and where the photo lies on the page |
//! | `source.rs`, `ragged.rs` | What marks the subject, what becomes of the background, and the edge of a fade |
//! | `builder.rs` | Running one of the two kinds of cut below, with its stages kept |
//! | `families/`, `family_grids.rs` | The banknote cut, rows and the spiral. Their stages are `tone.rs`, `phase.rs` and `widths.rs` |
//! | `drawn.rs`, `burin_scene.rs`, `visibility.rs` | The burin cut: its steps, the planes that `engrave-burin` takes, and which eyes and mouths show |
//! | `separation.rs`, `separated.rs` | How much of each of several inks gives a colour, and the lines of each |
//! | `lines.rs`, `portrait.rs`, `impression.rs` | The result, as strokes, as a drawing and as pixels |
//! | `notes.rs`, `likeness.rs` | What the user is told, and the part whose tone a hurried plot keeps |
//!
//! # Features
//!
//! - `burin` (default): the burin cut, several inks, and photos that have an analysis. Without it those are errors,
//!   and the code is a third of the size.
//! - `std` (default): the SIMD level is found at run time.
//! - `image`: [`Pixels`] borrow that crate's buffers, and `Portrait::to_image` makes one.
//! - `serde`: options can be stored.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod builder;
#[cfg(feature = "burin")]
mod burin_scene;
mod choices;
#[cfg(feature = "burin")]
mod drawn;
mod error;
mod families;
mod family_grids;
mod framing;
mod impression;
mod likeness;
mod lines;
mod notes;
mod options;
mod photo;
mod placement;
mod plan;
mod portrait;
mod ragged;
#[cfg(feature = "burin")]
mod separated;
#[cfg(feature = "burin")]
mod separation;
mod source;
#[cfg(feature = "burin")]
mod visibility;

pub use builder::PortraitBuilder;
#[cfg(feature = "burin")]
pub use burin_scene::burin_scene;
pub use choices::{Background, Cut, Fit, FrameChoice, SubjectChoice};
pub use engrave_analysis::{self, Analysis, AnalysisError};
pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{Colour, Format, Inks, NamedInk, Pixels, ViewMut};
pub use engrave_drawing::{self, Drawing, Medium, Note};
pub use engrave_hatch::{self, Loupe, Point, StrokeSink, TraceError};
pub use error::PortraitError;
pub use families::PortraitLines;
pub use impression::Impression;
pub use options::PortraitOptions;
pub use photo::Photo;
pub use plan::PortraitPlan;
pub use portrait::Portrait;
#[cfg(feature = "burin")]
pub use separation::Separation;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
