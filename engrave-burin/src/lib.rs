//! The burin cut: a photo engraved as a hand would, with lines of their own for skin, hair, cloth and ground.
//!
//! `engrave-portrait` makes its [`Scene`] from a photo.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `request.rs`, `pitches.rs` | What is asked for, and the pitches that suit it |
//! | `burin.rs` | The steps below, in order |
//! | `grids.rs`, `stencil.rs`, `scene.rs` | The page's two grids, polygons on those, and the photo, its regions and its faces on them |
//! | `corrected.rs` | What was lit, combed or painted by hand, on those grids |
//! | `fade.rs` | Fading a body out where a frame reaches past the photo |
//! | `exposure.rs`, `tone.rs`, `ground.rs` | Exposing for each face; the ink that the subject aims at; and the background's |
//! | `form.rs` | Shade under the jaw, for a face that was lit flatly |
//! | `visibility.rs`, `features.rs` | Which eyes and mouths the photo shows; and their tone, their lines and the eyelids |
//! | `lines.rs`, `ridges.rs` | Single drawn lines: dark ridges, crisp edges, and the edge of a light subject |
//! | `grain.rs`, `head.rs` | The way that lines run: along the photo's grain, and round a head |
//! | `texture.rs`, `sky.rs` | Telling what has a grain from what is flat, and finding the sky |
//! | `plan.rs` | The regions, and the ink that main and crossing lines carry |
//! | `passes.rs`, `hair.rs`, `stuff.rs` | Which lines each region gets |
//! | `pass.rs`, `inking.rs` | Laying one set of lines, and giving each its widths, flicks and dots |
//! | `layer.rs`, `portrait.rs` | The finished lines, as strokes and as pixels |
//! | `separated.rs` | A portrait in several inks, in any cut |

#![no_std]
#![allow(
    missing_docs,
    unreachable_pub,
    reason = "its stages are not yet an interface of their own"
)]
#![forbid(unsafe_code)]

extern crate alloc;

mod burin;
mod corrected;
mod exposure;
mod features;
mod form;
mod grain;
mod grids;
mod ground;
mod hair;
mod head;
mod inking;
mod layer;
mod lines;
mod pass;
mod passes;
mod pitches;
mod plan;
mod portrait;
mod ridges;
mod scene;
mod sky;
mod stencil;
mod stuff;
mod texture;
mod tone;
mod visibility;

pub use burin::{Toned, pause};
pub use corrected::Corrected;
pub use grids::{Grids, times};
pub use ground::{PLAIN_GROUND, even_ground};
pub use pitches::Pitches;
pub use portrait::BurinPortrait;
pub use scene::{Scene, Settings};
pub use visibility::Visibility;
