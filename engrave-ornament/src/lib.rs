//! Guilloche: rosettes, bands, borders and grounds.
//!
//! ```
//! use engrave_ornament::{Colour, Kind, Ornament, OrnamentOptions};
//!
//! let options = OrnamentOptions::DEFAULT.with_kind(Kind::Border).with_seed(7);
//! let border = Ornament::new([600.0, 400.0], &options)?;
//! assert!(border.to_drawing(Colour::BLACK, Colour::VERMILION)?.to_svg()?.contains("<path"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Guilloche`] is some strands that swing between two [`Envelopes`], in a [`Weave`]. An [`Ornament`] is a few
//! guilloches that a seed has composed. Some of them may be cut out of solid ink.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `envelopes.rs`, `guilloche.rs` | Two curves side by side, and the strands between them |
//! | `track.rs` | The oval, the rounded box or the path that an ornament runs along |
//! | `options.rs`, `ornament.rs` | What is asked for, and the result |
//! | `compose.rs` | Choosing a track and a composition for a box |
//! | `composer.rs` | The parts that compositions are made of: lobed edges, weaves that suit the pitch, rules and pearls |
//! | `rosette.rs`, `border.rs`, `ground.rs` | The compositions |
//! | `pixels.rs`, `drawing.rs` | An ornament as pixels, and as a drawing |
//!
//! # Features
//!
//! - `drawing` (default): `Ornament::to_drawing`, which gives a `Drawing` for `engrave-io` to write.
//! - `serde`: options can be stored.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod border;
mod compose;
mod composer;
#[cfg(feature = "drawing")]
mod drawing;
mod envelopes;
mod ground;
mod guilloche;
mod options;
mod ornament;
mod pixels;
mod rosette;
mod track;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Colour, NamedInk, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::{self, Drawing};
pub use engrave_ribbon::{self, Error, Ink, Point, Polygons, StrokePoint, StrokeSink, Strokes};
pub use envelopes::Envelopes;
pub use guilloche::{Guilloche, Weave};
pub use options::{Kind, OrnamentOptions};
pub use ornament::{Ornament, OrnamentError};
pub use pixels::Moment;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
