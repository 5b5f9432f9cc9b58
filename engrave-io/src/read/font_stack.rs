//! A line of text in several fonts, as outlines or as a shape.

use engrave_drawing::{FontName, Note};
use engrave_ribbon::{Affine, Polygons, flatten};
use engrave_wordmark::Shape;
use tiny_skia::{FillRule, Paint, Transform};

use super::error::{ReadError, catch_panic};
use super::font::Font;
use super::mask::{drawn, mask_scale};
use super::typeset::{self, Glyphs};

/// The most characters in a wordmark.
const MOST_IN_SHAPE: usize = 200;
/// The clear pixels left round the letters of a wordmark.
const BORDER: f32 = 2.0;
/// How far a polygon may stray from its curve, in ems.
const TOLERANCE: f32 = 0.001;
/// The most fonts that one text may find for itself.
const MOST_FOUND: usize = 32;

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
    /// No font has this character.
    #[error("the font has no glyph for {0:?} (U+{code:04X})", code = u32::from(*.0))]
    Missing(char),
    /// A font is damaged.
    #[error(transparent)]
    Font(ReadError),
}

/// How a line is set.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LineStyle<'a> {
    /// The ems that are added after each letter, with its marks. Letters that are spaced out form no ligatures. Nothing is added
    /// within the words of a script whose letters join, such as Arabic or Devanagari.
    pub tracking: f32,
    /// The paragraph that the line is a part of, which gives it its direction. With none, it is a paragraph itself.
    pub paragraph: Option<&'a str>,
    /// Its language as a BCP 47 tag, for a font that has letters of its own for that.
    pub language: Option<&'a str>,
}

/// A line that has been set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SetLine {
    /// The letters, with y downward from the start of the baseline.
    pub letters: Polygons,
    /// How far the line advances.
    pub advance: f32,
    /// Its characters as they lie from left to right, which is how a PDF holds them.
    pub visual_text: String,
}

/// Fonts in the order that they are tried. Each letter, with its marks, is set in the first that has it. A word in a script that a
/// font mostly lacks passes that font by.
///
/// ```
/// use engrave_io::{Font, FontStack, LineStyle, TextError};
///
/// let fonts = FontStack::new(Font::ARCHIVO);
/// assert!(fonts.line("Ada", 12.0, &LineStyle::default())?.advance > 12.0);
/// assert!(matches!(fonts.line("Ada 王", 12.0, &LineStyle::default()), Err(TextError::Missing('王'))));
/// # Ok::<(), TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FontStack(Vec<Font>);

impl FontStack {
    /// One font.
    pub fn new(first: Font) -> Self {
        Self(vec![first])
    }

    /// Adds the fonts that `text` needs: all the `spares` if the first font lacks anything, and then whatever `find` gives for each
    /// character that is still missing. Returns a note for each of those fonts that is used.
    pub fn cover(
        &mut self,
        text: &str,
        spares: impl IntoIterator<Item = Font>,
        find: impl Fn(char) -> Option<Font>,
    ) -> Result<Vec<Note>, TextError> {
        let set = |stack: &Self| stack.glyphs(text, &LineStyle::default(), Font::MOST_CHARACTERS);
        let mut outcome = set(self);
        if let Err(TextError::Missing(_)) = outcome {
            self.0.extend(spares);
            outcome = set(self);
        }
        for _ in 0..MOST_FOUND {
            let Err(TextError::Missing(character)) = outcome else { break };
            self.0.push(find(character).ok_or(TextError::Missing(character))?);
            outcome = set(self);
        }
        let note = |&number: &usize| Note::FontTaken {
            font: FontName::new(self.0[number].name().as_deref().unwrap_or("a font with no name")),
        };
        Ok(outcome?.fonts.range(1..).map(note).collect())
    }

    fn glyphs(&self, text: &str, style: &LineStyle<'_>, most: usize) -> Result<Glyphs, TextError> {
        if text.chars().count() > most {
            return Err(TextError::TooLong(most));
        }
        let line = text.replace(['\n', '\r', '\t'], " ");
        catch_panic(|| typeset::set(&line, &self.0, style)).map_err(|error| {
            error.downcast().unwrap_or_else(|error| TextError::Font(ReadError::new(error)))
        })
    }

    /// Sets `text` on one line, with an em of `size`.
    pub fn line(&self, text: &str, size: f32, style: &LineStyle<'_>) -> Result<SetLine, TextError> {
        let Glyphs { path, advance, units_per_em, visual_text, .. } =
            self.glyphs(text, style, Font::MOST_CHARACTERS)?;
        let letters = path
            .finish()
            .map_or(Vec::new(), |path| flatten(path.segments(), TOLERANCE * units_per_em));
        Ok(SetLine {
            letters: Affine::scale(size / units_per_em).apply_to_polygons(&letters),
            advance: advance * size / units_per_em,
            visual_text,
        })
    }

    /// Sets `text` on one line, as the shape for a wordmark.
    pub fn shape(&self, text: &str) -> Result<Shape, TextError> {
        let glyphs = self.glyphs(text, &LineStyle::default(), MOST_IN_SHAPE)?;
        let letters = glyphs.path.finish().ok_or(TextError::Blank)?;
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
