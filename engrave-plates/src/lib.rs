//! Ten engraved book plates that move, and the toolkit that they are drawn with.
//!
//! ```
//! let ship = engrave_plates::Plate::named("ship").unwrap();
//! assert!(ship.svg(400.0, 0.0)?.starts_with("<svg"));
//! # Ok::<(), engrave_plates::PlateError>(())
//! ```
//!
//! A plate is a function that stacks parts in a [`Scene`], from the back to the front. Each
//! [`Part`] is a shape, a course for its lines and a tone, and cuts away the lines behind it.
//!
//! ```
//! use engrave_plates::{Plate, Scene, circle, p, rect, wave};
//!
//! fn draw(s: &mut Scene) {
//!     s.part(&rect([0.0, 400.0], [0.0, 300.0])).gap(1.0).graded(0.4, 0.1);
//!     s.moving(&rect([140.0, 260.0], [60.0, 240.0]), |s, phase| {
//!         s.part(&circle(p(200.0, 150.0 + 30.0 * wave(phase)), 50.0)).crossed().round(0.0);
//!     });
//! }
//!
//! let ball = Plate { name: "ball", label: "A floating ball", seconds: 5.0, draw };
//! assert_ne!(ball.svg(800.0, 0.0)?, ball.svg(800.0, 0.25)?);
//! # Ok::<(), engrave_plates::PlateError>(())
//! ```
//!
//! [`Engraving`] cuts a plate once for a size, and then gives strokes or path data for any phase.
//! The crate needs an allocator, and no operating system.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod engraving;
mod error;
mod gauge;
mod hatch;
mod layer;
mod lettering;
mod line;
mod maths;
mod measures;
mod motion;
mod occlusion;
mod options;
mod part;
mod plate;
mod plates;
mod pose;
mod sample;
mod scene;
mod scenery;
mod shape;
mod simplify;
mod solid;
mod strokes;
mod view;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{Colour, Cycle};
#[cfg(feature = "drawing")]
pub use engrave_drawing::Drawing;
pub use engrave_ribbon::{Ink, Page, Point, Rect, StrokeSink, Strokes, Svg};
pub use engraving::Engraving;
pub use error::PlateError;
pub use hatch::{Course, Tone};
pub use maths::{ease, grain, mix, p, spin, turn, wave, wrap};
pub use measures::{DRIFT, GRID, HAIRLINE, SIZE, WINDOW};
pub use options::PlateOptions;
pub use part::Part;
pub use plate::Plate;
pub use plates::PLATES;
pub use pose::Pose;
pub use scene::Scene;
pub use scenery::{Cloud, Figure};
pub use shape::{Shape, circle, ellipse, rect, shape};
pub use solid::Lathe;
pub use view::{Plane, Vector, View, v};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
