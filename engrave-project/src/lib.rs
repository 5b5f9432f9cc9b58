//! A whole job for any engine, from its settings to its file. The command and the studio both go through it, which
//! is why their files are the same.
//!
//! ```no_run
//! # #[cfg(feature = "models")] {
//! let svg: String = engrave_project::portrait(&std::fs::read("me.jpg")?, "frame=bust")?.to_svg()?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For any other engine, and for a project's file, a [`Workshop`] does a [`Job`]:
//!
//! ```
//! use engrave_project::{Job, Project, Workshop};
//!
//! let job = Job::from_json(r#"{ "version": 1, "engine": "plate", "options": { "name": "ship" }, "output": { "width": "90mm" } }"#)?;
//! let stored = Project { job, files: Default::default() }.to_bytes()?;
//!
//! let Project { job, files } = Project::from_bytes(&stored)?;
//! let mut svg = Vec::new();
//! Workshop::new(files).write(&job, 0, &mut svg, &|_| {})?;
//! assert!(svg.starts_with(b"<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `engraving.rs`, `models.rs` | The one call from a photo's bytes to a picture, and the models that it runs |
//! | `destination.rs` | Suiting a picture or a sheet to the file that is wanted |
//! | `characters.rs` | A photo in characters |
//! | `engine.rs` | Each [`Engine`], and the settings that it takes |
//! | `job.rs`, `values.rs`, `project.rs` | A [`Job`] as text, and the [`Project`] file that holds one with its photos |
//! | `workshop.rs`, `open_photo.rs` | Doing a job; and one photo with its corrections |
//! | `lettering.rs`, `sheet.rs`, `table.rs` | The jobs that need fonts: a wordmark, and a template with its table |
//! | `proofing.rs`, `draft.rs` | Showing a job, with its stages kept; and showing it quickly, while it is being changed |
//! | `error.rs` | Why a job could not be read or done |
//!
//! # Features
//!
//! - `models` (default): `portrait` and `analyse`, with the built-in models; and `Models`, which can add the scene
//!   model. They add 4 MB, and need Rust 1.94.

#![forbid(unsafe_code)]

mod characters;
mod destination;
mod draft;
mod engine;
#[cfg(feature = "models")]
mod engraving;
mod error;
mod job;
mod lettering;
#[cfg(feature = "models")]
mod models;
mod open_photo;
mod project;
mod proofing;
mod sheet;
mod table;
mod values;
mod workshop;

pub use characters::{Characters, TextFormat};
pub use destination::{Destination, Fitted, Written};
pub use draft::Haste;
pub use engine::{Engine, Setting};
pub use engrave_analysis::{self, Analysis, Pixels};
pub use engrave_io::{self, Drawing, Note, Proof, Target};
pub use engrave_picture::{self, CutError, Picture};
pub use engrave_portrait::{self, Photo, PortraitOptions};
#[cfg(feature = "models")]
pub use engrave_vision::{self, SceneModel};
#[cfg(feature = "models")]
pub use engraving::{Engraving, portrait};
pub use error::{JobError, SettingError};
pub use job::{Asset, Job, JobPhoto, JobStroke, Settings, StudioState};
#[cfg(feature = "models")]
pub use models::{Models, analyse, while_loading_models};
pub use project::{Project, zip};
pub use proofing::{LineProof, PicturePlace, Showing};
pub use table::TableSummary;
pub use workshop::Workshop;

#[cfg(all(doctest, feature = "models"))]
#[doc = include_str!("../README.md")]
struct Readme;
