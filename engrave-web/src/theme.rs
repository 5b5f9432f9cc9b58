//! From the colours that a page has to those that an engine draws in.
//!
//! The script only reports what it sees. [`Paper`] says what the inks lie on.

use alloc::{vec, vec::Vec};

use engrave_core::{Colour, Inks, Paper};

/// Several inks can print a picture on white if, laid over one another, their luminance is at most this.
/// Crimson passes, and orange does not.
const READABLE_ON_WHITE: f32 = 0.4;

/// What the script sees of an element's colours.
#[derive(Clone, Copy, Debug)]
pub struct PageColours {
    /// CSS `color`.
    pub text: Colour,
    /// `--engrave-paper`.
    pub paper: Colour,
    /// `--engrave-accent`.
    pub accent: Colour,
    /// `--engrave-backdrop`.
    pub backdrop: Colour,
    /// The background colours of the element and its ancestors, laid over the page's own.
    pub background: Colour,
    /// Whether a CSS image or gradient shows over that background.
    pub has_picture: bool,
    /// Whether the page is being laid out for a printer.
    pub is_printing: bool,
}

impl PageColours {
    /// What some inks are seen on.
    fn ground(&self, inks: &[Colour]) -> Paper {
        match [self.paper, self.backdrop].into_iter().find(|colour| colour.is_mostly_opaque()) {
            Some(stated) => Paper::under(inks.iter().copied(), stated),
            None => {
                // Over a picture, the page's text shows best whether that is dark.
                let behind_text = Paper::on_page(&[self.text], self.background, self.has_picture);
                if self.has_picture && behind_text.is_assumed() {
                    behind_text
                } else {
                    Paper::on_page(inks, self.background, self.has_picture)
                }
            }
        }
    }
}

/// The colours that an engine draws in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Theme {
    /// The ink of a picture that has only one.
    pub ink: Colour,
    /// The inks that a portrait is separated into, in place of `ink`.
    pub inks: Option<Inks>,
    /// What fills the subject's silhouette.
    pub paper: Colour,
    /// The second ink of the sea and the ornaments.
    pub accent: Colour,
    /// What the lines are seen on, which is opaque.
    pub ground: Colour,
    /// Whether `ink` is lighter than the ground, so that lines carry the light.
    pub light_ink: bool,
    /// Whether these colours stand in for the page's own, which would not print.
    pub replaces_page: bool,
}

impl Theme {
    /// The theme for a page's colours, and for the element's own `inks` if it has some.
    pub fn new(page: &PageColours, inks: Option<Inks>) -> Self {
        let used: Vec<Colour> = match &inks {
            Some(inks) => inks.iter().map(|ink| ink.colour).collect(),
            None => vec![page.text],
        };
        let ground = page.ground(&used);
        // A printer leaves backgrounds out, and can only darken its paper.
        let is_printable = used.iter().all(|ink| ink.luminance() < ground.colour().luminance());
        if page.is_printing && !is_printable {
            return Self::on_white(page, inks);
        }
        Self {
            ink: page.text,
            inks,
            paper: page.paper,
            accent: page.accent,
            ground: ground.colour(),
            light_ink: ground.is_darker_than(page.text),
            replaces_page: false,
        }
    }

    /// Black on white, or the element's own inks on white if they are dark enough for that.
    fn on_white(page: &PageColours, inks: Option<Inks>) -> Self {
        Self {
            inks: inks.filter(is_readable_on_white),
            paper: if page.paper.0[3] > 0 { Colour::WHITE } else { Colour::CLEAR },
            accent: page.accent,
            replaces_page: true,
            ..Self::default()
        }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            ink: Colour::BLACK,
            inks: None,
            paper: Colour::CLEAR,
            accent: Colour::VERMILION,
            ground: Colour::WHITE,
            light_ink: false,
            replaces_page: false,
        }
    }
}

fn is_readable_on_white(inks: &Inks) -> bool {
    let darkest = inks.iter().fold(Colour::WHITE, |under, ink| ink.colour.tinting(under));
    darkest.luminance() <= READABLE_ON_WHITE
}
