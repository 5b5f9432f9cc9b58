//! A word or a logo, for a medium.

use engrave_drawing::{Drawing, Medium, Note};
use engrave_wordmark::{Shape, Wordmark, WordmarkOptions};

use crate::CutError;

pub(crate) fn cut(
    shape: &Shape,
    options: &WordmarkOptions,
    medium: &Medium,
) -> Result<Drawing, CutError> {
    let wordmark = suited(shape, options, medium)?;
    let lacks_shadow = options.shadow > 0.0 && !wordmark.has_shadow();
    let lighting = wordmark
        .lighting()
        .with_light_ink(medium.has_light_ink())
        .with_hairline(medium.thinnest_mark);
    let mut drawing = wordmark.into_drawing(lighting, medium.ink);
    drawing.notes.extend(lacks_shadow.then_some(Note::NoEffect {
        option: "shadow",
        case: "at this size and pitch, where a shadow would be stray scratches",
    }));
    Ok(drawing)
}

/// The wordmark at the pitch that suits the medium.
fn suited(shape: &Shape, options: &WordmarkOptions, medium: &Medium) -> Result<Wordmark, CutError> {
    let engrave = |pitch: Option<f32>| {
        Wordmark::new(shape, medium.size, &options.with_pitch(pitch)).map_err(CutError::Wordmark)
    };
    if options.pitch.is_some() || medium.page_pitch.is_some() {
        return engrave(Some(medium.pitch(options.pitch, 0.0)?));
    }
    // Its own pitch follows the letters' height, and so is known only once it is cut.
    let own = engrave(None)?;
    let pitch = medium.pitch(None, own.pitch())?;
    if pitch == own.pitch() { Ok(own) } else { engrave(Some(pitch)) }
}
