//! A font, and a line of text in it as a shape.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use anyhow::{Context, ensure};
use engrave_ribbon::{Affine, Polygons, flatten};
use engrave_wordmark::Shape;
use tiny_skia::{FillRule, Paint, Transform};

use super::error::{ReadError, catch_panic};
use super::mask::{drawn, mask_scale};
use super::typeset::{self, SetLine};

/// The most characters in a wordmark.
const MOST_IN_SHAPE: usize = 200;
/// The largest font that is read, in bytes.
const MOST_BYTES: u64 = 256_000_000;
/// The clear pixels left round the letters.
const BORDER: f32 = 2.0;

/// A TrueType or OpenType font. A variable one is set at its heaviest.
#[derive(Clone)]
pub struct Font(Cow<'static, [u8]>);

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font").field("bytes", &self.0.len()).finish()
    }
}

/// Why a line of text gave no shape.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// It has over so many characters.
    #[error("the text is over the limit of {0} characters")]
    TooLong(usize),
    /// None of its characters leaves a mark.
    #[error("the text has nothing to engrave")]
    Blank,
    /// The font is damaged, or lacks one of the characters.
    #[error(transparent)]
    Font(ReadError),
}

impl Font {
    /// The most characters in a line of outlines.
    pub const MOST_CHARACTERS: usize = 4000;
    /// Archivo at weight 900, which is built in, under [its own licence](Self::ARCHIVO_LICENCE).
    pub const ARCHIVO: Self = Self(Cow::Borrowed(include_bytes!("../../fonts/archivo-900.ttf")));
    /// The SIL Open Font License, with Archivo's copyright. It must go with any copy of the font.
    pub const ARCHIVO_LICENCE: &str = include_str!("../../fonts/OFL.txt");

    /// Reads a TrueType, OpenType, WOFF or WOFF2 file of up to 256 MB. Damage within it may show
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
        catch_panic(read).map(|bytes| Self(bytes.into())).map_err(ReadError::new)
    }

    fn set(&self, text: &str, tracking: f32, most: usize) -> Result<SetLine, TextError> {
        if text.chars().count() > most {
            return Err(TextError::TooLong(most));
        }
        let line = text.replace(['\n', '\r', '\t'], " ");
        catch_panic(|| typeset::set(&line, &self.0, tracking))
            .map_err(|error| TextError::Font(ReadError::new(error)))
    }

    /// Sets `text` on one line, with an em of `size`. It gives the letters as polygons, with y downward from the
    /// start of the baseline, and how far the line advances.
    pub fn outlines(&self, text: &str, size: f32) -> Result<(Polygons, f32), TextError> {
        self.tracked_outlines(text, size, 0.0)
    }

    /// Sets `text` as [`outlines`](Self::outlines) does, with `tracking` ems added after each letter.
    /// Letters that are spaced out form no ligatures.
    pub fn tracked_outlines(
        &self,
        text: &str,
        size: f32,
        tracking: f32,
    ) -> Result<(Polygons, f32), TextError> {
        /// How far a polygon may stray from its curve, in ems.
        const TOLERANCE: f32 = 0.001;
        let SetLine { path, advance, units_per_em } =
            self.set(text, tracking, Self::MOST_CHARACTERS)?;
        let letters = path
            .finish()
            .map_or(Vec::new(), |path| flatten(path.segments(), TOLERANCE * units_per_em));
        Ok((
            Affine::scale(size / units_per_em).apply_to_polygons(&letters),
            advance * size / units_per_em,
        ))
    }

    /// Sets `text` on one line, in any script that the font has, as the shape for a wordmark.
    pub fn shape(&self, text: &str) -> Result<Shape, TextError> {
        let letters = self.set(text, 0.0, MOST_IN_SHAPE)?.path.finish().ok_or(TextError::Blank)?;
        let bounds = letters.compute_tight_bounds().ok_or(TextError::Blank)?;
        let scale = mask_scale(bounds.width(), bounds.height());
        let place = Transform::from_translate(-bounds.left(), -bounds.top())
            .post_scale(scale, scale)
            .post_translate(BORDER, BORDER);
        drawn([bounds.width(), bounds.height()].map(|side| side * scale + 2.0 * BORDER), |pixmap| {
            pixmap.fill_path(&letters, &Paint::default(), FillRule::Winding, place, None);
        })
        .map_err(|error| TextError::Font(ReadError::new(error)))
    }
}
