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
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `plate.rs`, `options.rs`, `error.rs`, `measures.rs` | A [`Plate`], the options, the errors, and the sizes that all plates share |
//! | `plates/` | The ten plates |
//! | `scene.rs` | The [`Scene`] that a plate is drawn into. The next two rows add methods to it |
//! | `part.rs`, `strokes.rs`, `solid.rs`, `lettering.rs`, `motion.rs` | Parts, loose lines, solids in perspective, capitals, and moving parts |
//! | `scenery/` | Skies, water, land, towns and figures |
//! | `shape.rs`, `view.rs`, `pose.rs`, `maths.rs` | Polygons, perspective, rigid motion, and short functions for scenes |
//! | `hatch.rs` | Laying a part's lines over its surface |
//! | `line_point.rs`, `line.rs`, `simplify.rs` | A line that carries tone, and dropping the points that it does not need |
//! | `stack.rs`, `occlusion.rs` | The stack of parts, and hidden-line removal |
//! | `gauge.rs` | The pitch and the hairline at a size, and from tone to width |
//! | `engraving.rs` | A plate for one size, as strokes or path data at any phase |
//!
//! # Features
//!
//! - `drawing` (default): `Engraving::to_drawing`, which gives a `Drawing` for `engrave-io` to write.

// The ten plates call a few of the toolkit's functions hundreds of times. Those are marked
// `#[inline(never)]`, and each saves 0.4 to 1.1 kB of the element's download.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod engraving;
mod error;
mod gauge;
mod hatch;
mod lettering;
mod line;
mod line_point;
mod maths;
mod measures;
mod motion;
mod occlusion;
mod options;
mod part;
mod plate;
mod plates;
mod pose;
mod scene;
mod scenery;
mod shape;
mod simplify;
mod solid;
mod stack;
mod strokes;
mod view;

pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Colour, Cycle};
#[cfg(feature = "drawing")]
pub use engrave_drawing::{self, Drawing};
pub use engrave_ribbon::{self, Ink, Point, Rect, StrokePoint, StrokeSink, Strokes, TraceError};
pub use engraving::Engraving;
pub use error::PlateError;
pub use hatch::{Tone, UvMap};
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
