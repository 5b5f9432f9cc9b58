//! Reads photos, fonts and logos, and writes a [`Drawing`] in every format.
//!
//! ```
//! use engrave_io::{Drawing, FileFormat, Item, Options, OutputOptions, Stroke};
//!
//! let mut options = OutputOptions::DEFAULT;
//! options.set("width", "120mm")?;
//! options.set("pen", "0.3mm")?;
//! let target = options.target(FileFormat::named("svg").unwrap(), 2.0)?;
//!
//! let line = Stroke::open([((9.0, 99.0), 1.0), ((400.0, 99.0), 6.0)]);
//! let drawing = Drawing::new(target.size, 0.05, target.ink).with_item(Item::strokes(vec![line]));
//!
//! let mut file = Vec::new();
//! let plot = target.write(&drawing, &mut file)?;
//! assert!(plot.is_some_and(|plot| plot.ink > 400.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`OutputOptions`] say what is wanted of a file. They give a [`Target`], which gives an engine its
//! [`Medium`], and then writes the engine's drawing.
//!
//! # Files
//!
//! | File | What it holds |
//! |---|---|
//! | `options.rs`, `values.rs` | The table of [`OutputOptions`], and their pages, speeds and times |
//! | `target.rs` | A [`Target`]: the page, with every default filled in and every limit checked |
//! | `contents.rs`, `colouring.rs`, `notes.rs` | What it must know of its pictures; its ink, paper and polarity; and what it assumed |
//! | `layout.rs`, `imposition.rs`, `process.rs` | Its boxes and guides; several pictures side by side on it; and its pen, laser or press |
//! | `machine/` | A [`Machine`] and its profile; reading the profile's G-code, and refusing what is unsafe |
//! | `substrate.rs`, `tones.rs`, `profile_error.rs` | A [`Substrate`], the tones that were measured, and faults in such files |
//! | `plot_time.rs`, `test_card.rs` | Fitting a plot into a time, and the test card |
//! | `error.rs` | Why options were refused, or a file could not be written |
//! | `format.rs`, `write/mod.rs` | The table of [`FORMATS`], and choosing the writer of each |
//! | `write/svg.rs`, `png.rs`, `pdf.rs`, `dxf.rs`, `gcode.rs`, `hpgl.rs` | One format each. `pdf_inks.rs` and `pdf_content.rs` have a PDF's plates and its marks, and `one_bit.rs` a PNG's bits |
//! | `write/svg_copies.rs` | An SVG of several pictures on a page, which merges each only once |
//! | `write/editable.rs`, `pdf_layers.rs` | Curves in named groups, for a drawing program; and those groups as a PDF's layers |
//! | `write/proof.rs` | How the work will look, at any scale |
//! | `write/guides.rs` | The outline and the crop marks, as pixels |
//! | `write/weights.rs` | Lightening lines to save time, and correcting their tone |
//! | `write/bed.rs` | Where a page lies on a machine |
//! | `write/export.rs` | What a format's writer reads: strokes, shapes or a pen's plot |
//! | `write/parallel.rs` | Tracing on several threads |
//! | `read/photo/mod.rs` | `Image`, and the table of decoders. The files beside it are formats and colour spaces |
//! | `read/font.rs`, `typeset.rs` | `Font`, and setting a line of text in one |
//! | `read/logo.rs`, `undrawn.rs` | `read_logo`, and finding the parts of an SVG that it would leave out |
//! | `read/artwork.rs` | `read_artwork`: an SVG as shapes with tones |
//! | `read/mask.rs` | Filling outlines, to make a wordmark's shape |
//! | `read/error.rs` | `ReadError`, and catching a decoder's panic |
//! | `text.rs` | `decode_text`: a text file in any encoding |
//! | `ascii.rs` | `AsciiDocument`: a picture in characters, as HTML, as SVG or for a terminal |
//!
//! # Features
//!
//! All are on by default, and all build for wasm. Every row of [`FORMATS`] is always built in, and so are threads
//! and the detection of SIMD.
//!
//! - `photos`: `Image`, from JPEG, PNG, WebP, GIF and BMP. `tiff`, `heic` and `avif` add one format
//!   each. On wasm, `avif` adds nothing, since its decoder needs threads.
//! - `fonts`: `Font` and `FontStack`, with Archivo built in, and the test card. `logos`: `read_logo`, `read_artwork` and `trace_artwork`.
//! - `system-fonts`, which is off by default: `Font::of_system`.
//! - `text`: `decode_text`.
//! - `ascii`: `AsciiDocument`.

#![forbid(unsafe_code)]

#[cfg(feature = "ascii")]
mod ascii;
mod colouring;
mod contents;
mod error;
mod format;
mod imposition;
mod layout;
mod machine;
mod notes;
mod options;
mod plot_time;
mod printing_condition;
mod process;
mod profile_error;
#[cfg(any(feature = "fonts", feature = "photos"))]
mod read;
mod substrate;
mod target;
#[cfg(feature = "fonts")]
mod test_card;
#[cfg(feature = "text")]
mod text;
mod tones;
mod values;
mod write;

#[cfg(feature = "ascii")]
pub use ascii::AsciiDocument;
pub use colouring::check_ink_shows;
pub use contents::Contents;
#[cfg(feature = "ascii")]
pub use engrave_ascii;
pub use engrave_core::options::{OptionError, Options};
pub use engrave_core::{self, Colour, Inks, Length, NamedInk, Pixels, Unit};
pub use engrave_drawing::{self, ClosedGaps, Drawing, Edge, Item, Medium, Note, ToneCurve};
pub use engrave_plot;
pub use engrave_ribbon::{self, Error, Ink, Point, Polygons, Rect, Stroke};
#[cfg(any(feature = "fonts", feature = "logos"))]
pub use engrave_wordmark::{self, Shape};
pub use error::{OutputError, WriteError};
pub use format::{FORMATS, FileFormat, FileKind};
pub use machine::Machine;
pub use options::OutputOptions;
pub use printing_condition::PrintingCondition;
pub use process::Equipment;
pub use profile_error::{ProfileError, explain_toml_error};
#[cfg(any(feature = "fonts", feature = "photos"))]
pub use read::error::{ReadError, silence_decoder_panics};
#[cfg(feature = "photos")]
pub use read::photo::Image;
#[cfg(feature = "logos")]
pub use read::{
    artwork::read_artwork,
    logo::{is_svg, read_logo},
    trace::{ArtworkKind, trace_artwork},
};
#[cfg(feature = "fonts")]
pub use read::{
    font::Font,
    font_stack::{FontStack, LineStyle, SetLine, TextError},
    font_style::FontStyle,
};
pub use substrate::Substrate;
pub use target::Target;
#[cfg(feature = "text")]
pub use text::decode_text;
pub use tones::read_tones;
pub use values::{JobTime, Outline, PageSize, Power, Speed, ToolLength};
pub use write::{PdfDocument, PdfForm, PlacedForm, PlotReport, Proof};

/// The most pixels in a picture, read or written: 16,384 square.
pub const MOST_PIXELS: u64 = engrave_core::Plane::MOST_PIXELS as u64;

/// The CSS pixels in a millimetre.
const MILLIMETRE: f32 = Unit::Millimetre.pixels();

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
