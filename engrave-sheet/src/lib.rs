//! Sheets of portraits, guilloche and lettering, from a TOML file.
//!
//! ```
//! use engrave_sheet::engrave_io::{Equipment, FileFormat, OutputOptions};
//! use engrave_sheet::{Edition, Files, Sheet};
//!
//! let sheet = Sheet::parse(r#"
//!     page.size = "60x20mm"
//!     item = [
//!         { type = "ornament", kind = "ground" },
//!         { type = "text", text = "For {name}", font = "script", box = [5, 4, 50, 12] },
//!     ]"#)?;
//! let mut fields = sheet.fields();
//! fields.set("name", "the bearer")?;
//!
//! let pdf = FileFormat::named("pdf").unwrap();
//! let target = sheet.target(&OutputOptions::DEFAULT, &Equipment::default(), pdf, 1)?;
//! let mut file = Vec::new();
//! Edition::new(&sheet, vec![fields], &Files, &target)?.write_pdf(&mut file, &|_| {})?;
//! assert!(file.starts_with(b"%PDF"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Sheet`] is a page, some inks, and items from the back to the front. [`Fields`] fill it in. An [`Edition`] is
//! one copy of it or many, cut for one file's process, and it cuts what they share only once.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `sheet.rs`, `inks.rs`, `syntax.rs` | The sheet file, its inks, and its TOML as keys with their lines |
//! | `fields.rs`, `serial.rs`, `photo_options.rs` | Fields, the serial number that counts up, and the photo's options as fields |
//! | `table/` | A table of fields: its rows from CSV or a workbook, and its headings |
//! | `settings.rs`, `error.rs` | One item's keys once they are filled in, and what can be wrong |
//! | `items/` | What each type of item takes, and how it is cut |
//! | `typeface.rs`, `hershey.rs`, `language.rs`, `paragraph.rs` | Fonts of outlines and of strokes, capitals and line breaks, and fitting text to a box |
//! | `box_shape.rs`, `bend.rs` | The shapes of rules and clips, and setting things on an arc |
//! | `medium.rs`, `marking.rs` | The medium that items are cut for, and plain marks that suit it |
//! | `resources.rs`, `note.rs` | Where files come from, and what was assumed of an item |
//! | `piece.rs`, `edition/` | An item that has been cut, and the pages that are made of such items: their checks, their budgets and their PDF |
//! | `templates.rs` | The built-in sheets |
//!
//! # Features
//!
//! Both are off by default.
//!
//! - `workbooks`: [`Table::read`] takes an `.xlsx`.
//! - `system-fonts`: [`Files`] finds a font on this computer for a letter that no other font has.

#![forbid(unsafe_code)]

mod bend;
mod box_shape;
mod edition;
mod error;
mod fields;
mod hershey;
mod inks;
mod items;
mod language;
mod marking;
mod medium;
mod note;
mod paragraph;
mod photo_options;
mod piece;
mod resources;
mod serial;
mod settings;
mod sheet;
mod syntax;
mod table;
mod templates;
mod typeface;

pub use edition::Edition;
pub use engrave_io::{self, Drawing};
pub use engrave_portrait::{Analysis, Photo, Pixels};
pub use error::{EditionError, SheetError};
pub use fields::Fields;
pub use note::SheetNote;
pub use photo_options::PHOTO_OPTIONS;
pub use piece::PlacedPortrait;
pub use resources::{Files, Resources};
pub use sheet::Sheet;
pub use table::Table;
pub use templates::Template;
pub use typeface::FONT_LICENCES;

/// A millimetre, in CSS pixels.
const MM: f32 = engrave_core::Unit::Millimetre.pixels();

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
