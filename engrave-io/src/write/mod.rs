//! The formats that a drawing can be written in. Each is one file here, and one row of the table.

#[cfg_attr(
    not(any(feature = "pdf", feature = "png")),
    allow(dead_code, reason = "only those formats read all of it")
)]
mod export;
mod parallel;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "svg")]
mod svg;

use std::io::Write;

pub(crate) use self::export::Export;
use crate::WriteError;

/// Every format that was built in. The first is the usual one.
pub const FORMATS: &[FileFormat] = &[
    #[cfg(feature = "svg")]
    FileFormat { extension: "svg", has_pixels: false, write: svg::write },
    #[cfg(feature = "png")]
    FileFormat { extension: "png", has_pixels: true, write: png::write },
    #[cfg(feature = "pdf")]
    FileFormat { extension: "pdf", has_pixels: false, write: pdf::write },
];

/// A kind of file: one of the [`FORMATS`].
#[derive(Clone, Copy, Debug)]
pub struct FileFormat {
    /// How its files' names end, after the dot.
    pub extension: &'static str,
    /// Whether it holds pixels, and so has a scale, a depth and a paper of its own.
    pub has_pixels: bool,
    pub(crate) write: fn(&Export<'_>, &mut dyn Write) -> Result<(), WriteError>,
}

impl FileFormat {
    /// The format with this extension, in any case.
    pub fn named(extension: &str) -> Option<Self> {
        FORMATS.iter().copied().find(|format| format.extension.eq_ignore_ascii_case(extension))
    }
}

impl PartialEq for FileFormat {
    fn eq(&self, other: &Self) -> bool {
        self.extension == other.extension
    }
}

impl Eq for FileFormat {}
