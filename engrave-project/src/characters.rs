//! A photo in characters, by its analysis.

use engrave_analysis::{Analysis, Face, Pixels, is_cut_out};
use engrave_ascii::{Ascii, AsciiError, AsciiOptions, FaceChoice, Page};
use engrave_core::{Colour, Paper};
use engrave_io::{Note, OutputError, check_ink_shows};
use engrave_portrait::Photo;

/// A cell's height over its width where a terminal or an editor sets the lines.
pub const PLAIN_CELL: f32 = 2.0;

/// The ink and the paper of a picture in characters, with every default filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterColours {
    /// The colour of the characters.
    pub ink: Colour,
    /// The colour that the file has behind them, which may be clear.
    pub paper: Colour,
    /// Whether the page is dark, so that the characters carry the light.
    pub is_dark: bool,
    /// What was assumed.
    pub note: Option<Note>,
}

impl CharacterColours {
    /// Fills in what is not given. Whether the page is dark follows the ink and the paper, unless `is_dark` says.
    /// A file that `needs_paper`, as a page of HTML does, has the one that is assumed.
    pub fn new(
        ink: Option<Colour>,
        paper: Option<Colour>,
        is_dark: Option<bool>,
        needs_paper: bool,
    ) -> Self {
        const MIDDLE_GREY: Colour = Colour([128, 128, 128, 255]);
        let seen_on = Paper::under([ink.unwrap_or(MIDDLE_GREY)], paper.unwrap_or(Colour::CLEAR));
        let is_assumed = is_dark.is_none() && seen_on.is_assumed();
        let is_dark = is_dark.unwrap_or(seen_on.is_darker_than(ink.unwrap_or(MIDDLE_GREY)));
        let [usual_ink, usual_paper] =
            if is_dark { [Colour::WHITE, Colour::BLACK] } else { [Colour::BLACK, Colour::WHITE] };
        let paper = paper.unwrap_or(if needs_paper { usual_paper } else { Colour::CLEAR });
        let note =
            (is_assumed && is_dark && !paper.is_mostly_opaque()).then_some(Note::DarkPaperAssumed);
        Self { ink: ink.unwrap_or(usual_ink), paper, is_dark, note }
    }

    /// Refuses an ink that could not be seen on the paper.
    pub fn check(&self) -> Result<(), OutputError> {
        check_ink_shows(self.ink, self.paper)
    }
}

/// Writes a photo for a light page or a dark one, with the face and the subject that were found in it.
pub fn in_characters(
    photo: Pixels<'_>,
    analysis: &Analysis,
    is_dark: bool,
    mut options: AsciiOptions,
) -> Result<Ascii, AsciiError> {
    Photo::new(photo).check_is_visible().map_err(|_| AsciiError::Transparent)?;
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
