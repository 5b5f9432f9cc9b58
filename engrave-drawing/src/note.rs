//! What was assumed, changed or left out on the way to a result.

use alloc::{format, string::String};
use core::fmt;

use engrave_core::Unit;

/// Something that a user would want to know of a result, and that is no error.
///
/// A library prints nothing. It returns notes, and each interface shows them in its own way.
///
/// ```
/// use engrave_drawing::Note;
///
/// let note = Note::NoEffect { option: "angle", case: "with `cut` spiral" };
/// assert_eq!(note.to_string(), "angle has no effect with cut spiral");
/// assert_eq!(note.message("--"), "--angle has no effect with --cut spiral");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// An option changes nothing.
    NoEffect {
        /// The option's name.
        option: &'static str,
        /// When that is so, in words that can follow "has no effect". Other options' names are in backticks.
        case: &'static str,
    },
    /// No paper was stated, and every ink is near white, so the picture is cut for dark paper.
    DarkPaperAssumed,
    /// The paper's colour is taken to be that of the stock, and is not in the file.
    PaperIsStock,
    /// The ink is so like the paper that the picture will hardly show.
    FaintInk,
    /// A PNG has fewer pixels to the inch than usual, to stay under the limit.
    ResolutionLowered {
        /// The pixels to the inch that it has.
        dpi: f32,
    },
    /// The page fits the machine's bed only on its side, and is turned a quarter.
    PageTurned,
    /// HPGL for no certain machine goes beyond what HP's desktop plotters reach on that paper.
    BeyondReach,
    /// The pitch that was given is too fine for the thinnest line, and was widened.
    PitchWidened {
        /// The pitch that the picture has, in CSS pixels.
        pitch: f32,
    },
    /// The cut was left alone, and the pitch is too fine for the burin cut, so this is the banknote cut.
    TooFineForBurin,
    /// A frame was asked for, and the photo has no face and no subject.
    NoFace,
    /// A frame round a head was asked for, and the photo has none, so its whole subject is framed.
    SubjectFramed,
    /// A frame round a head was asked for, and every head has too few pixels, so the whole subject is framed.
    HeadsTooSmall,
    /// A frame round the subject was asked for, and the photo has none.
    NoSubjectToFrame,
    /// The head that was asked for is not in the photo, so the choice is ignored.
    NoSuchHead {
        /// The number that was asked for, counted from 1.
        wanted: u32,
        /// The number of heads that were found.
        found: usize,
    },
    /// Some of the photo's heads are not in its frame.
    HeadsLeftOut {
        /// The number that are left out.
        left_out: usize,
        /// The number that were found.
        found: usize,
    },
    /// The face that is framed lies on its side or upside down.
    FaceNotUpright {
        /// The value of `rotate` that stands it upright, in degrees.
        rotate: i32,
    },
    /// A background was asked for, and the photo has no subject to set against it.
    NoSubject,
    /// The background is erased, and the edge of the subject is unsure.
    UnsureSubject,
    /// A template would have ruled the background, but the edge of the subject is unsure.
    BackgroundKept,
    /// A part of the photo's file could not be decoded.
    DamagedPhoto,
    /// The photo has too few pixels for the lines that are cut from it.
    SmallPhoto {
        /// Its pixels to the inch, at the size that it is printed.
        dpi: u32,
    },
    /// Some letters are not in the font that was asked for, and are set in another.
    FontTaken {
        /// That other font.
        font: FontName,
    },
    /// A logo's file is a photo, so it is engraved and not traced.
    LogoEngraved,
    /// The file holds only one of a sheet's pages.
    PagesLeftOut,
}

/// The name of a font, which is cut short at 48 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FontName([u8; 48]);

impl FontName {
    /// Keeps as much of a name as fits. A backtick is left out.
    pub fn new(name: &str) -> Self {
        let mut bytes = [0; 48];
        let mut length = 0;
        for character in name.chars().filter(|&character| character != '`') {
            let Some(room) = bytes.get_mut(length..length + character.len_utf8()) else { break };
            length += character.encode_utf8(room).len();
        }
        Self(bytes)
    }

    /// The name.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Note {
    /// The notes that each of some options has no effect in one case.
    pub fn no_effect(
        options: impl IntoIterator<Item = &'static str>,
        case: &'static str,
    ) -> impl Iterator<Item = Self> {
        options.into_iter().map(move |option| Self::NoEffect { option, case })
    }

    /// Whether it matters to a user who has set only the options for which `is_set` is true. An option that has no
    /// effect matters only to someone who set it.
    pub fn matters(&self, is_set: impl Fn(&str) -> bool) -> bool {
        !matches!(self, Self::NoEffect { option, .. } if !is_set(option))
    }

    /// Whether it is true of one photo, and so needs that photo's name where there may be several.
    pub fn is_about_photo(&self) -> bool {
        matches!(
            self,
            Self::NoFace
                | Self::SubjectFramed
                | Self::HeadsTooSmall
                | Self::NoSubjectToFrame
                | Self::NoSuchHead { .. }
                | Self::HeadsLeftOut { .. }
                | Self::FaceNotUpright { .. }
                | Self::NoSubject
                | Self::UnsureSubject
                | Self::BackgroundKept
                | Self::DamagedPhoto
                | Self::SmallPhoto { .. }
        )
    }

    /// The message, with `prefix` before each option's name. A command passes `--`.
    pub fn message(&self, prefix: &str) -> String {
        let marked: String = match *self {
            Self::NoEffect { option, case } => format!("`{option}` has no effect {case}"),
            Self::DarkPaperAssumed => {
                "the ink is near white, so the picture is cut for dark paper, and is a negative on white".into()
            }
            Self::PaperIsStock => {
                "the paper's colour is taken to be that of the stock, so the file leaves it out".into()
            }
            Self::FaintInk => "the ink is so like the paper that the picture will hardly show".into(),
            Self::ResolutionLowered { dpi } => {
                format!("the PNG has {dpi} dpi, to stay under the limit of 268 megapixels")
            }
            Self::PageTurned => {
                "the page fits the bed only on its side, so it is turned a quarter, with its top to the right".into()
            }
            Self::BeyondReach => {
                "the drawing goes beyond the reach of an HP 7475A: for that plotter, make it smaller or widen the `margin`".into()
            }
            Self::PitchWidened { pitch } => format!(
                "the `pitch` is too fine for the thinnest line, so it is widened to {:.2} mm",
                pitch / Unit::Millimetre.pixels()
            ),
            Self::TooFineForBurin => {
                "the pitch is too fine for the burin cut at this size, so this is the banknote cut".into()
            }
            Self::NoFace => "no face was found, so it is not framed".into(),
            Self::SubjectFramed => "no face was found, so the whole subject is framed".into(),
            Self::HeadsTooSmall => "no face is large enough, so the whole subject is framed: set `face` to frame a small one".into(),
            Self::NoSubjectToFrame => "no subject was found, so it is not framed".into(),
            Self::NoSuchHead { wanted, found: 1 } => {
                format!("only one head was found, so `face` {wanted} is ignored")
            }
            Self::NoSuchHead { wanted, found } => {
                format!("only {found} heads were found, so `face` {wanted} is ignored")
            }
            Self::HeadsLeftOut { left_out, found } => format!(
                "the frame leaves out {left_out} of the {found} heads: `face` chooses one, and `frame` photo keeps them all"
            ),
            Self::FaceNotUpright { rotate } => {
                format!("the face is not upright: `rotate` {rotate} stands it up")
            }
            Self::NoSubject => "no subject was found, so `background` has no effect".into(),
            Self::UnsureSubject => "the subject's edge is unsure, so a part may be lost".into(),
            Self::BackgroundKept => "the subject's edge is unsure, so the photo's own background is kept".into(),
            Self::DamagedPhoto => {
                "the file is damaged, so a part of the picture may be scrambled or missing".into()
            }
            Self::SmallPhoto { dpi } => format!("the photo has only {dpi} pixels to the inch at this size, so the picture will look soft"),
            Self::FontTaken { font } => format!("some letters are not in its font, and are set in {}", font.as_str()),
            Self::LogoEngraved => "the logo has shading, so it is engraved as a photo: to trace it, set its kind to flat".into(),
            Self::PagesLeftOut => "the sheet has several pages, and this file holds one: a PDF holds them all".into(),
        };
        // Every second piece lay between backticks.
        marked
            .split('`')
            .zip(["", prefix].into_iter().cycle())
            .flat_map(|(text, before)| [before, text])
            .collect()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(""))
    }
}
