//! What a portrait is made from, and why it may not be.

use core::fmt;

use engrave_core::options::OptionError;
use engrave_core::{Pixels, Plane};
use engrave_drawing::ClosedGaps;
use engrave_ribbon::Rect;

use crate::Portrait;

/// Alpha this close to none or all counts as such: some browsers add noise to what they read back.
pub(crate) const ALPHA_NOISE: u8 = 6;
/// How far a companion's shape may differ from the photo's, beyond the rounding of its size.
const SHAPE_TOLERANCE: f32 = 0.01;

/// A photo, with what else is known about it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Photo<'a> {
    /// The photo. Without a guide, its alpha marks the subject.
    pub pixels: Pixels<'a>,
    /// Red marks the subject, and blue its clothing; in a guide with no colour, white marks only
    /// the subject. Any size of the photo's shape will do.
    pub guide: Option<Pixels<'a>>,
    /// White is near and black is far. Any size of the photo's shape will do.
    pub depth: Option<Pixels<'a>>,
    /// Whether the ink is lighter than the paper, so that lines swell with light.
    pub light_ink: bool,
    /// The part of it that the page shows, in fractions of it, in place of what `crop`, `fit` and `position`
    /// would give. It should have the page's shape, and may reach past the photo.
    pub window: Option<Rect>,
    /// How much of the subject shows at each place, from 0 to 1, as a plane of any size that is stretched over the
    /// page. Its lines taper out as that falls.
    pub fade: Option<&'a Plane>,
    /// Whether the guide is only a guess. It then gives the subject's silhouette, and changes no line.
    pub is_guide_unsure: bool,
}

impl<'a> Photo<'a> {
    /// A photo alone, for dark ink.
    pub const fn new(pixels: Pixels<'a>) -> Self {
        Self {
            pixels,
            guide: None,
            depth: None,
            light_ink: false,
            window: None,
            fade: None,
            is_guide_unsure: false,
        }
    }

    /// Sets the [`guide`](Self::guide).
    #[must_use]
    pub const fn with_guide(self, guide: Option<Pixels<'a>>) -> Self {
        Self { guide, ..self }
    }

    /// Sets the [`depth`](Self::depth) map, which replaces the relief guessed from the light.
    #[must_use]
    pub const fn with_depth(self, depth: Option<Pixels<'a>>) -> Self {
        Self { depth, ..self }
    }

    /// Sets [`light_ink`](Self::light_ink).
    #[must_use]
    pub const fn with_light_ink(self, light_ink: bool) -> Self {
        Self { light_ink, ..self }
    }

    /// Sets the [`window`](Self::window).
    #[must_use]
    pub const fn with_window(self, window: Option<Rect>) -> Self {
        Self { window, ..self }
    }

    /// Sets the [`fade`](Self::fade).
    #[must_use]
    pub const fn with_fade(self, fade: Option<&'a Plane>) -> Self {
        Self { fade, ..self }
    }

    /// Whether a guide or transparency tells the subject from its background.
    pub fn has_subject(&self) -> bool {
        self.guide.is_some() || self.is_cut_out()
    }

    /// Whether it has transparency.
    pub fn is_cut_out(&self) -> bool {
        !self.pixels.is_opaque(u8::MAX - ALPHA_NOISE)
    }

    /// Checks that a guide or a depth map of size `found` has the shape of a photo of size
    /// `photo`. [`Portrait::new`] does this; call it first if you scale them down on the way.
    pub fn check_shape(
        name: &'static str,
        found: [usize; 2],
        photo: [usize; 2],
    ) -> Result<(), PortraitError> {
        let ([a, b], [c, d]) = (found.map(|side| side as f32), photo.map(|side| side as f32));
        // Either may have been rounded to whole pixels along one side.
        let slack = SHAPE_TOLERANCE * a * d + 0.5 * a.max(b).max(c).max(d);
        if (a * d - b * c).abs() > slack {
            Err(PortraitError::Shape { name, found, photo })
        } else {
            Ok(())
        }
    }

    /// Checks the sizes of its pictures.
    pub fn check(&self) -> Result<(), PortraitError> {
        for (name, pixels) in
            [("photo", Some(self.pixels)), ("guide", self.guide), ("depth map", self.depth)]
        {
            let Some(size) = pixels.map(|pixels| pixels.size()) else { continue };
            if size[0].max(size[1]) > Portrait::LONGEST_SIDE {
                return Err(PortraitError::TooLong(name));
            }
            Self::check_shape(name, size, self.pixels.size())?;
        }
        Ok(())
    }

    /// Checks that the photo is not wholly transparent. A [`PortraitBuilder`](crate::PortraitBuilder) does not do
    /// this, since a frame of a video may well be.
    pub fn check_is_visible(&self) -> Result<(), PortraitError> {
        let [width, height] = self.pixels.size();
        let shows = |y: usize| (0..width).any(|x| self.pixels.rgba(x, y)[3] > ALPHA_NOISE);
        // A cut-out's subject is likeliest to be in the middle, so the search starts there.
        if (height / 2..height).chain(0..height / 2).any(shows) {
            Ok(())
        } else {
            Err(PortraitError::Transparent)
        }
    }
}

/// Why a portrait could not be made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PortraitError {
    /// An option is out of its range.
    Option(OptionError),
    /// A side of the page is not from 0.01 to [`Portrait::LONGEST_SIDE`].
    Size,
    /// The page holds more than [`Portrait::MOST_CELLS`] squares of one pitch.
    TooFine,
    /// The burin cut was asked of a [`Portrait`].
    NeedsBurin,
    /// Several inks were asked of the spiral cut.
    SpiralInks,
    /// Several inks were asked of a medium that holds one.
    OneInkOnly,
    /// The process cannot hold the pitch.
    ClosedGaps(ClosedGaps),
    /// Every pixel of the photo is transparent.
    Transparent,
    /// A side of the named picture is over [`Portrait::LONGEST_SIDE`].
    TooLong(&'static str),
    /// A guide or a depth map has another shape than the photo.
    Shape {
        /// Which it is.
        name: &'static str,
        /// Its width and height.
        found: [usize; 2],
        /// The photo's width and height.
        photo: [usize; 2],
    },
}

impl fmt::Display for PortraitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Option(error) => error.fmt(f),
            Self::Size => f.write_str("the width and the height must be from 0.01 px to a million"),
            Self::TooFine => f.write_str("the pitch is too fine for a picture this large: the limit is about 5,800 lines each way, or 1,400 in the burin cut"),
            Self::NeedsBurin => f.write_str("the burin cut needs engrave-burin"),
            Self::SpiralInks => f.write_str("the spiral cut is one line, and so takes one ink"),
            Self::OneInkOnly => f.write_str("this file holds only one ink"),
            Self::ClosedGaps(error) => f.write_str(&error.message("")),
            Self::Transparent => f.write_str("the photo is wholly transparent, so there is nothing to engrave"),
            Self::TooLong(name) => write!(f, "a side of the {name} is over a million pixels"),
            Self::Shape { name, found: [a, b], photo: [c, d] } => {
                write!(f, "the {name} is {a} × {b} and the photo is {c} × {d}: they must have the same aspect ratio")
}
        }
    }
}

impl core::error::Error for PortraitError {}

impl From<ClosedGaps> for PortraitError {
    fn from(error: ClosedGaps) -> Self {
        Self::ClosedGaps(error)
    }
}

impl From<OptionError> for PortraitError {
    fn from(error: OptionError) -> Self {
        Self::Option(error)
    }
}
