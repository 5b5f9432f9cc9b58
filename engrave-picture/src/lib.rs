//! The picture of any line engine, cut for a [`Medium`].
//!
//! ```
//! use engrave_picture::{Colour, Medium, Note, Picture};
//!
//! let medium = Medium::new([300.0, 200.0], Colour::BLACK, Colour::WHITE);
//! let drawing = Picture::Ornament("kind=ground dark=true".parse()?, None).cut(&medium)?;
//! assert!(matches!(drawing.notes[..], [Note::NoEffect { option: "dark", .. }]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This is the one place that suits an engine's pitch, polarity and inks to a medium, and that says what was assumed.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `picture.rs` | A [`Picture`], and cutting a plate or a landscape |
//! | `ornament.rs`, `wordmark.rs` | Cutting an ornament and a wordmark, with their notes |
//! | `error.rs` | Why a picture could not be cut |

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod error;
mod ornament;
mod picture;
mod wordmark;

pub use engrave_drawing::{self, Colour, Drawing, Medium, NamedInk, Note};
pub use error::CutError;
pub use picture::Picture;
pub use {engrave_ornament, engrave_plates, engrave_portrait, engrave_terrain, engrave_wordmark};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
