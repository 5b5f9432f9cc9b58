//! The fonts that text is set in.

use std::sync::OnceLock;

use engrave_core::options::is;
use engrave_io::{Font, FontStack, FontStyle, LineStyle, TextError};
use engrave_ribbon::Polygons;

use crate::hershey;

/// The licences of the built-in typefaces, which must go with any copy of the typefaces. Archivo's is [`Font::ARCHIVO_LICENCE`].
pub const FONT_LICENCES: &str =
    concat!(include_str!("../fonts/OFL.txt"), "\n", include_str!("../fonts/HERSHEY.txt"));

/// A typeface that is built in, as outlines and as strokes.
struct BuiltIn {
    name: &'static str,
    /// Empty for Archivo.
    file: &'static [u8],
    strokes: &'static str,
    style: FontStyle,
    font: OnceLock<Font>,
}

impl BuiltIn {
    fn font(&self) -> Font {
        let read = || Font::read(self.file).ok().filter(|_| !self.file.is_empty());
        self.font.get_or_init(|| read().unwrap_or(Font::ARCHIVO)).clone()
    }
}

const BOLD: FontStyle = FontStyle { is_bold: true, ..FontStyle::SERIF };
const ITALIC: FontStyle = FontStyle { is_italic: true, ..FontStyle::SERIF };

macro_rules! built_in {
    ($name:literal, $file:expr, $style:expr) => {
        BuiltIn {
            name: $name,
            file: $file,
            strokes: include_str!(concat!("../fonts/hershey-", $name, ".txt")),
            style: $style,
            font: OnceLock::new(),
        }
    };
}

static BUILT_IN: [BuiltIn; 5] = [
    built_in!("serif", include_bytes!("../fonts/old-standard.woff2"), FontStyle::SERIF),
    built_in!("bold", include_bytes!("../fonts/old-standard-bold.woff2"), BOLD),
    built_in!("italic", include_bytes!("../fonts/old-standard-italic.woff2"), ITALIC),
    built_in!("script", include_bytes!("../fonts/pinyon-script.woff2"), ITALIC),
    built_in!("sans", &[], FontStyle { is_serif: false, ..BOLD }),
];

/// What one piece of text is set in.
#[derive(Clone, Debug)]
pub(crate) enum Typeface {
    Outlines(FontStack),
    Strokes(&'static str),
}

impl Typeface {
    /// The names of the built-in typefaces.
    pub(crate) fn names() -> impl Iterator<Item = &'static str> + Clone {
        BUILT_IN.iter().map(|own| own.name)
    }

    fn built_in(name: &str) -> Option<&'static BuiltIn> {
        let name = if name.eq_ignore_ascii_case("archivo") { "sans" } else { name };
        BUILT_IN.iter().find(|own| is(name, own.name))
    }

    /// The outlines of a built-in typeface, and its style.
    pub(crate) fn font(name: &str) -> Option<(Font, FontStyle)> {
        Self::built_in(name).map(|own| (own.font(), own.style))
    }

    /// The outlines of every built-in typeface, from the most like a style. Each is read only when it is reached.
    pub(crate) fn most_like(style: FontStyle) -> impl Iterator<Item = Font> {
        let mut all = BUILT_IN.each_ref();
        all.sort_by_key(|BuiltIn { style: own, .. }| {
            (
                own.is_bold != style.is_bold,
                own.is_italic != style.is_italic,
                own.is_serif != style.is_serif,
            )
        });
        all.into_iter().map(BuiltIn::font)
    }

    /// The strokes of a built-in typeface, if they include every character of `text`.
    pub(crate) fn strokes(name: &str, text: &str) -> Option<Self> {
        let strokes = Self::built_in(name)?.strokes;
        hershey::set(strokes, &text.replace('\n', " "), 0.0).map(|_| Self::Strokes(strokes))
    }

    /// Sets one line with an em of 1.
    pub(crate) fn set(&self, text: &str, style: &LineStyle<'_>) -> Result<SetText, TextError> {
        Ok(match self {
            Self::Outlines(fonts) => {
                let line = fonts.line(text, 1.0, style)?;
                SetText {
                    letters: line.letters,
                    advance: line.advance,
                    visual_text: line.visual_text,
                }
            }
            Self::Strokes(font) => {
                let (letters, advance) =
                    hershey::set(font, text, style.tracking).ok_or(TextError::Blank)?;
                SetText { letters, advance, visual_text: text.into() }
            }
        })
    }
}

/// A line in outlines or in strokes.
pub(crate) struct SetText {
    pub(crate) letters: Polygons,
    pub(crate) advance: f32,
    /// Its characters as they lie from left to right.
    pub(crate) visual_text: String,
}
