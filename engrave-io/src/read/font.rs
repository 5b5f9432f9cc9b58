//! A font.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, ensure};
use engrave_ribbon::Polygons;
use engrave_wordmark::Shape;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::error::{ReadError, catch_panic};
use super::font_stack::{FontStack, LineStyle, TextError};

/// The largest font that is read, in bytes.
const MOST_BYTES: u64 = 256_000_000;

pub(super) const NOT_A_FONT: &str = "not a TrueType, OpenType or WOFF font, or a damaged one";

/// The bytes of a font's file.
#[derive(Clone)]
enum FontFile {
    BuiltIn(&'static [u8]),
    Read(Arc<Vec<u8>>),
}

/// A TrueType or OpenType font. A variable one is set at its heaviest, unless it is given a [weight](Self::with_weight). A clone
/// shares its bytes.
#[derive(Clone)]
pub struct Font {
    file: FontFile,
    /// Which font of a collection it is.
    index: u32,
    pub(super) weight: Option<f32>,
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("bytes", &self.bytes().len()).finish_non_exhaustive()
    }
}

impl Font {
    /// The most characters in a line of outlines.
    pub const MOST_CHARACTERS: usize = 4000;
    /// Archivo at weight 900, which is built in, under [its own licence](Self::ARCHIVO_LICENCE).
    pub const ARCHIVO: Self = Self {
        file: FontFile::BuiltIn(include_bytes!("../../fonts/archivo-900.ttf")),
        index: 0,
        weight: None,
    };
    /// The SIL Open Font License, with Archivo's copyright. It must go with any copy of the font.
    pub const ARCHIVO_LICENCE: &str = include_str!("../../fonts/OFL.txt");

    /// Reads a TrueType, OpenType, WOFF or WOFF2 file of up to 256 MB, or the first font of a collection. Damage within it may show
    /// only when text is set.
    pub fn read(file: impl Read) -> Result<Self, ReadError> {
        let read = || {
            let mut bytes = Vec::new();
            file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= MOST_BYTES, "the font is over the limit of 256 MB");
            let unpacked = match bytes.first_chunk() {
                Some(b"wOFF") => wuff::decompress_woff1(&bytes),
                Some(b"wOF2") => wuff::decompress_woff2(&bytes),
                _ => return Ok(bytes),
            };
            unpacked.ok().context("the web font is damaged or cut short")
        };
        catch_panic(read).map(|bytes| Self::in_collection(bytes, 0)).map_err(ReadError::new)
    }

    pub(super) fn in_collection(bytes: Vec<u8>, index: u32) -> Self {
        Self { file: FontFile::Read(Arc::new(bytes)), index, weight: None }
    }

    /// Sets the weight of a variable font, such as 400 for regular and 700 for bold. Other fonts have only their own.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    fn bytes(&self) -> &[u8] {
        match &self.file {
            FontFile::BuiltIn(bytes) => bytes,
            FontFile::Read(bytes) => bytes,
        }
    }

    /// Its tables, to read outlines from.
    pub(super) fn tables(&self) -> anyhow::Result<FontRef<'_>> {
        let tables = FontRef::from_index(self.bytes(), self.index).ok().context(NOT_A_FONT)?;
        ensure!(
            tables.outline_glyphs().format().is_some(),
            "the font has no outlines, or is cut short"
        );
        Ok(tables)
    }

    /// Its tables, to shape text with.
    pub(super) fn shaping_tables(&self) -> anyhow::Result<harfrust::Font> {
        let font = match &self.file {
            FontFile::BuiltIn(bytes) => harfrust::Font::new(*bytes, self.index),
            FontFile::Read(bytes) => {
                let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
                harfrust::Font::new(shared, self.index)
            }
        };
        font.context(NOT_A_FONT)
    }

    /// Fails if it is no font, or has no outlines.
    pub fn check(&self) -> Result<(), ReadError> {
        catch_panic(|| self.tables().map(drop)).map_err(ReadError::new)
    }

    /// Its full name, such as "Noto Serif Bold", if it states one.
    pub fn name(&self) -> Option<String> {
        let name = self.tables().ok()?.localized_strings(StringId::FULL_NAME).english_or_first()?;
        Some(name.chars().filter(|character| !character.is_control()).collect())
    }

    /// Sets `text` on one line, with an em of `size`. It gives the letters as polygons, with y downward from the
    /// start of the baseline, and how far the line advances.
    pub fn outlines(&self, text: &str, size: f32) -> Result<(Polygons, f32), TextError> {
        self.tracked_outlines(text, size, 0.0)
    }

    /// Sets `text` as [`outlines`](Self::outlines) does, with some [`tracking`](LineStyle::tracking).
    pub fn tracked_outlines(
        &self,
        text: &str,
        size: f32,
        tracking: f32,
    ) -> Result<(Polygons, f32), TextError> {
        let style = LineStyle { tracking, ..LineStyle::default() };
        let line = FontStack::new(self.clone()).line(text, size, &style)?;
        Ok((line.letters, line.advance))
    }

    /// Sets `text` on one line, in any script that the font has, as the shape for a wordmark.
    pub fn shape(&self, text: &str) -> Result<Shape, TextError> {
        FontStack::new(self.clone()).shape(text)
    }
}
