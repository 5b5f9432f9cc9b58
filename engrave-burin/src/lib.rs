//! The burin cut: a picture engraved as a hand would, with marks of their own for skin, fur, cloth, leaves, walls and sky.
//!
//! ```
//! use engrave_burin::{Colour, Grids, Plane, Scene};
//!
//! let shading = Plane::from_fn(64, 64, |x, _| x as f32 / 64.0);
//! let scene = Scene::new(Grids::new([200.0, 200.0], 3.0)?, shading);
//! let svg = engrave_burin::cut(scene).into_drawing(Colour::BLACK).to_svg()?;
//! assert!(svg.contains("<path"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It takes planes, so a renderer can call it with its shading, depth and normals, as the example `torus` does. For a
//! photo and its options, use `engrave-portrait`.
//!
//! A cut has four stages: [`Regions`], [`Tone`], the [`Pass`]es and [`Marks`]. [`Stages`] keeps the first three, so that
//! a new contrast is quick. Each material is one row of a table, in `materials/`. A [`DrawnCut`] other than the burin's is a table over those rows.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `scene.rs`, `settings.rs` | What a caller gives |
//! | `stages.rs`, `steps.rs` | The stages in order, and running them in steps or on threads |
//! | `materials/`, `material.rs` | The table of materials, and what its columns mean |
//! | `cuts/` | The tables of the stipple, the woodcut, the pen drawing, and the burin under a coarse tool |
//! | `grids.rs`, `thirds.rs`, `polygon_mask.rs` | The two grids and planes on them, moving between them, and polygons on them |
//! | `motif.rs`, `props.rs`, `focus.rs` | What a picture is of, whether its scenery is worth drawing, what stands before it, and what is sharp |
//! | `undulation.rs` | Smooth noise, in pitches |
//! | `gridded.rs` | The scene on those grids |
//! | `exposure.rs` | Exposing for the subject and for each face or coat |
//! | `survey/`, `regions.rs` | Reading grain, materials, people, coats and the land; and dividing the page among the materials |
//! | `tone/` | Detail, the modelling of faces, animals and scenery, the ground, and the curve from lightness to coverage |
//! | `directions/` | The ways that a material's lines can run, and the shapes of its strokes |
//! | `passes/` | Laying the hatching, and tracing single lines |
//! | `line_art/`, `shapes.rs` | The centre lines of a picture that is a drawing already, and the outlines of shapes |
//! | `marks/` | Dividing the coverage between layers, making lines, flicks, dots and solids of it, fading them, and reading the result |
//!
//! # Features
//!
//! - `drawing` (default): [`Marks`] become a `Drawing`, which can be written as SVG or by `engrave-io`.
//! - `std` (default): the SIMD level is found at run time.
//! - `threads`: independent stages and passes run side by side, with the same result.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod cuts;
mod directions;
mod exposure;
mod focus;
mod gridded;
mod grids;
mod line_art;
mod marks;
mod material;
mod materials;
mod motif;
mod passes;
mod polygon_mask;
mod polyline;
mod props;
mod regions;
mod scene;
mod settings;
mod shapes;
mod stages;
mod steps;
mod survey;
mod thirds;
mod tone;
mod undulation;

pub use cuts::DrawnCut;
pub use engrave_analysis::{Animal, Face, Material, MaterialMap, Spot};
pub use engrave_core::{Colour, Levels, Plane, View, ViewMut};
#[cfg(feature = "drawing")]
pub use engrave_drawing::Drawing;
pub use engrave_hatch::{
    DirectionField, Field, Occlusions, Point, StreamPoint, StrokePoint, StrokeSink, Viewport,
};
pub use grids::{GridError, Grids};
pub use marks::Marks;
pub use material::Layer;
pub use passes::Pass;
pub use regions::Regions;
pub use scene::{GroundStyle, MatteTrust, Scene, SeenFace};
pub use settings::{Adjustment, BurinSettings, InkScreen};
pub use stages::{Stages, cut};
pub use steps::{Steps, pause};
pub use tone::Tone;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
