//! A photo in characters, by its analysis.

use engrave_analysis::{Analysis, Face, Pixels, is_cut_out};
use engrave_ascii::{Ascii, AsciiError, AsciiOptions, FaceChoice, Page};

/// A cell's height over its width where a terminal or an editor sets the lines.
pub const PLAIN_CELL: f32 = 2.0;

/// Writes a photo for a light page or a dark one, with the face and the subject that were found in it.
pub fn in_characters(
    photo: Pixels<'_>,
    analysis: &Analysis,
    is_dark: bool,
    mut options: AsciiOptions,
) -> Result<Ascii, AsciiError> {
    if let (FaceChoice::Auto, None, Some(face)) =
        (options.face, options.eyes, analysis.faces.first())
    {
        options.face = FaceChoice::Within(box_round(face, analysis.aspect_ratio()));
    }
    // A doubtful matte would erase what it has lost.
    let matte = analysis.subject.as_ref().filter(|subject| subject.is_sure && !is_cut_out(photo));
    Ascii::within(
        photo,
        matte.map(|subject| subject.matte.pixels()),
        if is_dark { Page::DARK } else { Page::LIGHT },
        &options,
    )
}

/// The box round a face, in fractions of a photo of this aspect ratio, as far as it lies within that.
fn box_round(face: &Face, aspect_ratio: f32) -> [f32; 4] {
    let (centre, radii) = (face.centre(), [0.39 * face.height, 0.48 * face.height * aspect_ratio]);
    let [width, height] = radii.map(|radius| (2.0 * radius).clamp(0.01, 1.0));
    [(centre.x - radii[0]).clamp(0.0, 1.0), (centre.y - radii[1]).clamp(0.0, 1.0), width, height]
}
