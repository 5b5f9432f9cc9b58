//! The paper that a picture is cut for, and which way round its tone goes there.

use crate::Colour;

/// An ink is near white if its luminance is at least this, as ivory's is. That of wheat or light grey is not.
const NEAR_WHITE_LUMINANCE: f32 = 0.89;
/// It must also have no channel under this, which leaves out yellow.
const NEAR_WHITE_CHANNEL: u8 = 192;

/// Nobody would choose an ink whose channels are all this near their background's, as those of `#ccc` are to white.
const TOO_FAINT: u8 = 51;
/// Where a picture is known to lie over the background, an ink as near as silver is to white is enough to doubt it.
const TOO_FAINT_UNDER_PICTURE: u8 = 80;
/// An ink whose luminance is over this stands out more from black than from white.
const MIDDLE_GREY: f32 = 0.5;

/// The opaque ground that some inks will be seen on.
///
/// This is the one place that assumes a paper where none is stated, and that says whether an ink's lines carry the
/// shade or the light.
///
/// ```
/// use engrave_core::{Colour, Paper};
///
/// let [navy, pink, ivory] = ["navy", "pink", "ivory"].map(|name| name.parse::<Colour>().unwrap());
/// assert_eq!(Paper::under([navy, pink], Colour::CLEAR).colour(), Colour::WHITE);
/// assert_eq!(Paper::under([ivory], Colour::CLEAR).colour(), Colour::BLACK);
/// assert!(Paper::under([pink], navy).is_darker_than(pink));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paper {
    colour: Colour,
    is_assumed: bool,
}

impl Colour {
    /// Whether this ink is lighter than `paper`, so that lines must carry light, not shade.
    ///
    /// If `paper` is mostly transparent, [`Paper`] assumes one.
    pub fn is_light_on(self, paper: Self) -> bool {
        Paper::under([self], paper).is_darker_than(self)
    }
}

impl Paper {
    /// The paper under some inks.
    ///
    /// It is the `stated` colour if that is mostly opaque. Otherwise it is assumed to be white, unless every ink is
    /// near white: then it is assumed to be black.
    pub fn under(inks: impl IntoIterator<Item = Colour>, stated: Colour) -> Self {
        let Colour([red, green, blue, _]) = stated;
        let is_assumed = !stated.is_mostly_opaque();
        let colour = if !is_assumed {
            Colour([red, green, blue, u8::MAX])
        } else if inks.into_iter().all(is_near_white) {
            Colour::BLACK
        } else {
            Colour::WHITE
        };
        Self { colour, is_assumed }
    }

    /// The paper under some inks on a web page, whose `background` colour may be hidden by a picture or a video.
    ///
    /// The background is believed unless the inks are too faint on it to have been meant for it. Black is then
    /// assumed under light inks, and white under dark ones. If the page is known to have a picture there, one faint
    /// ink is enough; otherwise every ink must be faint.
    ///
    /// ```
    /// use engrave_core::{Colour, Paper};
    ///
    /// let [grey, gold] = ["lightgrey", "gold"].map(|name| name.parse::<Colour>().unwrap());
    /// assert_eq!(Paper::on_page(&[grey], Colour::WHITE, false).colour(), Colour::BLACK);
    /// assert_eq!(Paper::on_page(&[gold], Colour::WHITE, false).colour(), Colour::WHITE);
    /// ```
    pub fn on_page(inks: &[Colour], background: Colour, has_picture: bool) -> Self {
        let believed = Self::under(inks.iter().copied(), background);
        let mut contrasts = inks.iter().map(|&ink| believed.contrast(ink));
        let is_doubted = if has_picture {
            contrasts.any(|contrast| contrast <= TOO_FAINT_UNDER_PICTURE)
        } else {
            contrasts.all(|contrast| contrast <= TOO_FAINT)
        };
        let is_light = |ink: &Colour| ink.luminance() > MIDDLE_GREY;
        if is_doubted && inks.iter().all(is_light) {
            Self { colour: Colour::BLACK, is_assumed: true }
        } else if is_doubted && !inks.iter().any(is_light) {
            Self { colour: Colour::WHITE, is_assumed: true }
        } else {
            believed
        }
    }

    /// Its colour, which is opaque.
    pub const fn colour(self) -> Colour {
        self.colour
    }

    /// Whether its colour was chosen to suit the inks, since none was stated.
    pub const fn is_assumed(self) -> bool {
        self.is_assumed
    }

    /// The most that an ink differs from it by in red, green or blue.
    pub fn contrast(self, ink: Colour) -> u8 {
        (0..3).map(|channel| ink.0[channel].abs_diff(self.colour.0[channel])).fold(0, u8::max)
    }

    /// Whether it is darker than an ink. Lines in such an ink must carry the light, and not the shade.
    pub fn is_darker_than(self, ink: Colour) -> bool {
        self.colour.luminance() < ink.luminance()
    }
}

fn is_near_white(ink: Colour) -> bool {
    ink.luminance() >= NEAR_WHITE_LUMINANCE
        && ink.0[..3].iter().all(|&channel| channel >= NEAR_WHITE_CHANNEL)
}
