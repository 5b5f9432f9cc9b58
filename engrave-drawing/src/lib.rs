//! A finished engraving: a size, named inks, and items from the back to the front.
//!
//! ```
//! use engrave_drawing::{Colour, Drawing, Item, NamedInk, Rect, Stroke};
//!
//! let mut drawing = Drawing::new([100.0, 60.0], 0.05, Colour::BLACK);
//! let rule = |y: u8| Stroke::open([((0.0, y.into()), 1.0), ((100.0, y.into()), 2.0)]);
//! drawing.items.push(Item::strokes((2..60).step_by(3).map(rule).collect()));
//!
//! // A red label, which stands in a margin of bare paper.
//! let red = drawing.add_ink(NamedInk::new("red", Colour::VERMILION))?;
//! let label = vec![Rect::new([30.0, 20.0], [70.0, 40.0]).corners().to_vec()];
//! drawing.items.push(Item::shape(label).with_ink(red).with_clearance(3.0));
//!
//! assert!(drawing.to_svg()?.contains(r#"inkscape:label="2 red""#));
//! # Ok::<(), engrave_drawing::Error>(())
//! ```
//!
//! Each line engine gives a [`Drawing`], and [`Drawing::place`] sets one within another. Clearing
//! removes lines and paints no paper, so a drawing works on any ground and with a pen.
//!
//! A drawing is read one ink after another, as a press prints it. [`Drawing::trace`] streams its
//! strokes and shapes into a [`FillSink`], and `Raster` streams its pixels.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `drawing.rs` | The [`Drawing`], its inks, and placing one in another |
//! | `item.rs` | An [`Item`] and its [`Content`] |
//! | `medium.rs`, `note.rs` | The [`Medium`] that a drawing is cut for, and a [`Note`] of what was assumed |
//! | `shared.rs` | A `SharedItem`, which stands in several places and is held once |
//! | `source.rs` | [`LineSource`], for lines that are traced only when they are read |
//! | `flatten.rs` | Groups, clips and clearances, resolved into a list of [`Part`]s |
//! | `outline.rs` | The picture's edge, to cut along |
//! | `tone_curve.rs`, `density.rs` | Correcting lines for the tones that a process gives, and measuring their tone |
//! | `raster.rs` | Pixels, from exact coverage where there is any |
//! | `bands.rs` | Filling outlines, a band of rows at a time |
//!
//! # Features
//!
//! - `pixels` (default): `Raster`.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "pixels")]
mod bands;
mod density;
mod drawing;
mod flatten;
mod item;
mod medium;
mod note;
mod outline;
#[cfg(feature = "pixels")]
mod raster;
#[cfg(target_has_atomic = "ptr")]
mod shared;
mod source;
mod tone_curve;
mod words;

pub use drawing::Drawing;
pub use engrave_core::{self, Colour, NamedInk, Paper, ViewMut};
pub use engrave_plot;
pub use engrave_ribbon::{
    self, Affine, AnySink, Error, FillSink, Ink, Point, Polygons, Rect, Stroke, StrokePoint,
    StrokeSink, TraceError,
};
pub use flatten::{Flattened, Part};
pub use item::{Content, Item};
pub use medium::{ClosedGaps, Medium, StatedMark};
pub use note::{FontName, Note};
pub use outline::{Edge, silhouette};
#[cfg(feature = "pixels")]
pub use raster::Raster;
#[cfg(target_has_atomic = "ptr")]
pub use shared::SharedItem;
pub use source::{Coverage, LineSource};
pub use tone_curve::{ToneCorrection, ToneCurve};
pub use words::Words;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
