//! The fonts that text is set in.

use std::sync::{Arc, OnceLock};

use engrave_core::options::{choose, is};
use engrave_io::{Font, TextError};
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
    font: OnceLock<Arc<Font>>,
}

macro_rules! built_in {
    ($name:literal, $file:expr) => {
        BuiltIn {
            name: $name,
            file: $file,
            strokes: include_str!(concat!("../fonts/hershey-", $name, ".txt")),
            font: OnceLock::new(),
        }
    };
}

static BUILT_IN: [BuiltIn; 5] = [
    built_in!("serif", include_bytes!("../fonts/old-standard.woff2")),
    built_in!("bold", include_bytes!("../fonts/old-standard-bold.woff2")),
    built_in!("italic", include_bytes!("../fonts/old-standard-italic.woff2")),
    built_in!("script", include_bytes!("../fonts/pinyon-script.woff2")),
    built_in!("sans", &[]),
];

/// What one piece of text is set in.
#[derive(Clone, Debug)]
pub(crate) enum Typeface {
    Outlines(Arc<Font>),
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

    /// The outlines of a built-in typeface. The script and the sans have only Latin letters, so the italic and the
    /// bold stand in for them if `text` has other letters.
    pub(crate) fn font(name: &str, text: &str) -> Option<Arc<Font>> {
        let own = Self::built_in(name)?;
        let font = own.font.get_or_init(|| {
            let font = Font::read(own.file).ok().filter(|_| !own.file.is_empty());
            Arc::new(font.unwrap_or(Font::ARCHIVO))
        });
        let stand_in = choose(own.name, &[("script", "italic"), ("sans", "bold")]);
        stand_in
            .filter(|_| font.outlines(text, 1.0).is_err())
            .map_or(Some(font.clone()), |name| Self::font(name, text))
    }

    /// The strokes of a built-in typeface, if they include every character of `text`.
    pub(crate) fn strokes(name: &str, text: &str) -> Option<Self> {
        let strokes = Self::built_in(name)?.strokes;
        hershey::set(strokes, &text.replace('\n', " "), 0.0).map(|_| Self::Strokes(strokes))
    }

    /// Sets one line with an em of 1, and gives its advance.
    pub(crate) fn set(&self, text: &str, tracking: f32) -> Result<(Polygons, f32), TextError> {
        match self {
            Self::Outlines(font) => font.tracked_outlines(text, 1.0, tracking),
            Self::Strokes(font) => hershey::set(font, text, tracking).ok_or(TextError::Blank),
        }
    }
}
