//! All that an engine needs to know of its output.

use alloc::{format, string::String};

use engrave_core::{Colour, Inks, NamedInk, Paper, Unit};
use engrave_ribbon::Point;

/// The size, the finest mark, the inks and the paper that a picture is cut for. Lengths are CSS pixels.
///
/// A file's target gives one, and so does each box of a sheet. An engine that is given the same medium and the same
/// options cuts the same picture, whoever asks.
///
/// ```
/// use engrave_drawing::{Colour, Medium};
///
/// let medium = Medium::new([400.0, 300.0], Colour::WHITE, Colour::CLEAR);
/// assert!(medium.has_light_ink());
/// assert_eq!(medium.coarsened(2.0).pitch(None, 3.0), Ok(6.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Medium {
    /// The picture's width and height.
    pub size: Point,
    /// The picture's first ink.
    pub ink: NamedInk,
    /// The inks that a portrait is to be separated into, if there are several.
    pub inks: Option<Inks>,
    /// Whether the process has only one ink, as a laser has.
    pub has_one_ink: bool,
    /// What the lines will be seen on.
    pub paper: Paper,
    /// Whether every mark is lighter than the ground, whatever its ink, as a burn on slate is.
    pub is_inverted: bool,
    /// The nib, if the picture will be drawn with a pen.
    pub nib: Option<f32>,
    /// The thinnest mark that the process leaves.
    pub thinnest_mark: f32,
    /// The thinnest line to draw by itself: the thinnest mark, or else the finest that a press holds or a screen shows.
    pub thinnest_line: f32,
    /// Whether the file is for a press that may lose anything finer than the thinnest line, the hairlines of letters included.
    pub is_for_press: bool,
    /// The mark that the user stated. A pitch that it would fill is refused.
    pub stated_mark: Option<StatedMark>,
    /// The pitch that suits the page, if that is not each engine's own.
    pub page_pitch: Option<f32>,
    /// The least pitch that leaves the process a range of tones.
    pub process_pitch: f32,
    /// The least pitch whose lines do not beat with the file's pixels.
    pub pixel_pitch: f32,
    /// The least pitch for an engine that suits its pitch to its subject, if that is finer than the page's.
    /// It is for small work that is held in the hand.
    pub close_pitch: Option<f32>,
    /// Whether the plot must be drawn within a time. A portrait then gives its [likeness](crate::Drawing::likeness).
    pub is_timed: bool,
    /// Whether the picture will be clipped to the oval that touches its four sides. A frame keeps heads within that.
    pub is_oval: bool,
    /// What a pitch that is left alone is multiplied by, to save a pen time.
    pub coarsening: f32,
}

/// The width of a tool's mark, and the options that it comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedMark {
    /// In CSS pixels.
    pub width: f32,
    /// The options' names.
    pub options: &'static [&'static str],
}

/// A tool's mark would close the gaps between lines, which crowd to little over half of their pitch.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.message(""))]
#[non_exhaustive]
pub struct ClosedGaps {
    /// The mark.
    pub mark: StatedMark,
    /// The distance from one line to the next, in CSS pixels.
    pub pitch: f32,
}

impl Medium {
    /// The thinnest line that a screen shows.
    pub const THINNEST_ON_SCREEN: f32 = 0.35;

    /// A screen of this size, with one ink on a paper. If that is clear, [`Paper`] assumes one.
    pub fn new(size: impl Into<Point>, ink: impl Into<NamedInk>, paper: Colour) -> Self {
        let ink = ink.into();
        Self {
            size: size.into(),
            ink,
            inks: None,
            has_one_ink: false,
            paper: Paper::under([ink.colour], paper),
            is_inverted: false,
            nib: None,
            thinnest_mark: 0.0,
            thinnest_line: Self::THINNEST_ON_SCREEN,
            is_for_press: false,
            stated_mark: None,
            page_pitch: None,
            process_pitch: 0.0,
            pixel_pitch: 0.0,
            close_pitch: None,
            is_timed: false,
            is_oval: false,
            coarsening: 1.0,
        }
    }

    /// The medium for one part of a page, in one ink. A paper that was assumed is assumed anew for that ink.
    #[must_use]
    pub fn for_part(self, size: Point, ink: NamedInk) -> Self {
        let paper = if self.paper.is_assumed() {
            Paper::under([ink.colour], Colour::CLEAR)
        } else {
            self.paper
        };
        Self { size, ink, inks: None, paper, ..self }
    }

    /// Sets the [`coarsening`](Self::coarsening).
    #[must_use]
    pub const fn coarsened(self, coarsening: f32) -> Self {
        Self { coarsening, ..self }
    }

    /// The medium of a picture that will be enlarged by `scale` to reach this one, in that picture's own lengths.
    #[must_use]
    pub fn before_scaling(self, scale: f32) -> Self {
        let reduced = |length: f32| length / scale;
        Self {
            size: self.size / scale,
            nib: self.nib.map(reduced),
            thinnest_mark: reduced(self.thinnest_mark),
            thinnest_line: reduced(self.thinnest_line),
            stated_mark: self
                .stated_mark
                .map(|mark| StatedMark { width: reduced(mark.width), ..mark }),
            page_pitch: self.page_pitch.map(reduced),
            process_pitch: reduced(self.process_pitch),
            pixel_pitch: reduced(self.pixel_pitch),
            close_pitch: self.close_pitch.map(reduced),
            ..self
        }
    }

    /// Whether lines must carry the light, and not the shade.
    pub fn has_light_ink(&self) -> bool {
        self.is_inverted || self.paper.is_darker_than(self.ink.colour)
    }

    /// The ink for a picture's accents: the one that is `wanted`, unless the process has only one.
    pub fn accent(&self, wanted: Option<NamedInk>) -> NamedInk {
        wanted.filter(|_| !self.has_one_ink).unwrap_or(self.ink)
    }

    /// The pitch to engrave at: the one that is `given`, or else the one that suits the page and the process, for an
    /// engine whose own is `usual`.
    pub fn pitch(&self, given: Option<f32>, usual: f32) -> Result<f32, ClosedGaps> {
        let suited = self.page_pitch.unwrap_or(usual).max(self.process_pitch) * self.coarsening;
        let pitch = given.unwrap_or(suited);
        match self.stated_mark {
            Some(mark) if mark.width > 0.5 * pitch => Err(ClosedGaps { mark, pitch }),
            _ => Ok(pitch),
        }
    }

    /// The finest pitch that an engine may choose for itself, before any coarsening.
    pub fn finest_pitch(&self) -> f32 {
        let for_page = self.page_pitch.unwrap_or(0.0).max(self.process_pitch);
        self.close_pitch.unwrap_or(for_page).max(self.pixel_pitch)
    }
}

impl ClosedGaps {
    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        let options = self.mark.options.join(&format!(" with {prefix}"));
        let [mark, pitch] =
            [self.mark.width, self.pitch].map(|length| length / Unit::Millimetre.pixels());
        format!(
            "{prefix}{options}: a mark of {mark:.2} mm would close the gaps between lines {pitch:.2} mm apart: \
             the pitch must be at least twice that, and four times suits it"
        )
    }
}
