//! A whole job for any engine, from its settings to its file. The command and the studio both go through it, which
//! is why their files are the same.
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
//! | `characters.rs` | A photo in characters |
//! | `engine.rs` | Each [`Engine`], and the settings that it takes |
//! | `job.rs`, `values.rs`, `project.rs` | A [`Job`] as text, and the [`Project`] file that holds one with its photos |
//! | `workshop.rs`, `sitting.rs` | Doing a job, with the stages kept; and one photo with its corrections |
//! | `proofing.rs` | Showing a job |

#![forbid(unsafe_code)]

mod characters;
mod engine;
mod job;
mod project;
mod proofing;
mod sitting;
mod values;
mod workshop;

pub use characters::{CharacterColours, PLAIN_CELL, in_characters};
pub use engine::{Engine, Setting};
pub use engrave_analysis::{self, Analysis, Pixels};
pub use engrave_io::{self, Drawing, Note, Proof, Target};
pub use engrave_picture::{CutError, Picture};
pub use job::{Asset, Job, JobError, JobPhoto, JobStroke, Settings, StudioState};
pub use project::{Project, zip};
pub use proofing::{Lines, Showing};
pub use workshop::{Finished, Workshop, Written};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
