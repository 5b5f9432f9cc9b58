//! A photo in characters, by its analysis.

use std::io::{self, Write};

use engrave_analysis::{Face, is_cut_out};
use engrave_ascii::{Ascii, AsciiError, AsciiOptions, FaceChoice, Page};
use engrave_core::{Colour, Paper};
use engrave_io::{AsciiDocument, Note, check_ink_shows};
use engrave_portrait::Photo;

use crate::JobError;

/// A cell's height over its width where a terminal or an editor sets the lines.
const PLAIN_CELL: f32 = 2.0;
/// Stands in for an ink that is not given, to tell whether a paper is dark.
const MIDDLE_GREY: Colour = Colour([128, 128, 128, 255]);
/// How far a face reaches from its centre, across and down, in its own heights.
const FACE_RADII: [f32; 2] = [0.39, 0.48];

/// What a picture in characters is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TextFormat {
    /// Text with a terminal's codes for faint and bold.
    Terminal,
    /// Plain text.
    Text,
    /// A web page.
    Html,
    /// An SVG.
    Svg,
}

impl TextFormat {
    /// The format that has this extension, in lower case.
    pub fn named(extension: &str) -> Option<Self> {
        match extension {
            "txt" => Some(Self::Text),
            "html" | "htm" => Some(Self::Html),
            "svg" => Some(Self::Svg),
            _ => None,
        }
    }

    /// Whether the file holds an ink and a paper.
    pub fn has_colours(self) -> bool {
        matches!(self, Self::Html | Self::Svg)
    }
}

/// A photo in characters, with its colours.
#[derive(Debug)]
#[non_exhaustive]
pub struct Characters {
    /// The characters.
    pub ascii: Ascii,
    /// Their colour.
    pub ink: Colour,
    /// The colour that the file has behind them, which may be clear.
    pub paper: Colour,
    /// What was assumed.
    pub notes: Vec<Note>,
    format: TextFormat,
}

impl Characters {
    /// Writes a photo with the face and the subject that were found in it, if it has an analysis.
    ///
    /// Whether the page is dark follows the ink and the paper, unless `is_dark` says.
    pub fn new(
        photo: Photo<'_>,
        mut options: AsciiOptions,
        format: TextFormat,
        [ink, paper]: [Option<Colour>; 2],
        is_dark: Option<bool>,
    ) -> Result<Self, JobError> {
        let seen_on = Paper::under([ink.unwrap_or(MIDDLE_GREY)], paper.unwrap_or(Colour::CLEAR));
        let is_assumed = is_dark.is_none() && seen_on.is_assumed();
        let is_dark = is_dark.unwrap_or(seen_on.is_darker_than(ink.unwrap_or(MIDDLE_GREY)));
        let [usual_ink, usual_paper] =
            if is_dark { [Colour::WHITE, Colour::BLACK] } else { [Colour::BLACK, Colour::WHITE] };
        let ink = ink.unwrap_or(usual_ink);
        let paper =
            paper.unwrap_or(if format == TextFormat::Svg { Colour::CLEAR } else { usual_paper });
        let mut notes = Vec::new();
        if format.has_colours() {
            check_ink_shows(ink, paper)?;
            notes.extend(
                (is_assumed && is_dark && !paper.is_mostly_opaque())
                    .then_some(Note::DarkPaperAssumed),
            );
        } else {
            options.cell.get_or_insert(PLAIN_CELL);
        }

        photo.check_is_visible().map_err(|_| AsciiError::Transparent)?;
        if let Some(analysis) = photo.analysis
            && let (FaceChoice::Auto, None, Some(face)) =
                (options.face, options.eyes, analysis.faces.first())
        {
            options.face = FaceChoice::Within(box_round(face, analysis.aspect_ratio()));
        }
        // A doubtful matte would erase what it has lost.
        let subject = photo.analysis.and_then(|analysis| analysis.subject.as_ref());
        let matte = subject.filter(|subject| subject.is_sure && !is_cut_out(photo.pixels));
        let page = if is_dark { Page::DARK } else { Page::LIGHT };
        let ascii = Ascii::within(
            photo.pixels,
            matte.map(|subject| subject.matte.pixels()),
            page,
            &options,
        )?;
        Ok(Self { ascii, ink, paper, notes, format })
    }

    /// Writes its file. In HTML and SVG, `label` says what the picture shows.
    pub fn write(&self, label: &str, out: &mut dyn Write) -> io::Result<()> {
        let document =
            AsciiDocument { ascii: &self.ascii, ink: self.ink, paper: self.paper, label };
        match self.format {
            TextFormat::Terminal => document.write_terminal(out),
            TextFormat::Text => write!(out, "{}", self.ascii),
            TextFormat::Html => document.write_html(out),
            TextFormat::Svg => document.write_svg(out),
        }
    }
}

/// The box round a face, in fractions of a photo of this aspect ratio, as far as it lies within that.
fn box_round(face: &Face, aspect_ratio: f32) -> [f32; 4] {
    let centre = face.centre();
    let radii = [FACE_RADII[0] * face.height, FACE_RADII[1] * face.height * aspect_ratio];
    let [width, height] = radii.map(|radius| (2.0 * radius).clamp(0.01, 1.0));
    [(centre.x - radii[0]).clamp(0.0, 1.0), (centre.y - radii[1]).clamp(0.0, 1.0), width, height]
}
