//! The steps from a request to the lines of a portrait, in any cut and any number of inks.

use alloc::boxed::Box;
use core::ops::ControlFlow;

use engrave_core::ViewMut;
use engrave_portrait::{Burin, BurinPortrait, Request, SeparatedPortrait, Separation};
use engrave_portrait::{Impression, Photo, Point, Portrait, PortraitError};

use crate::theme::Theme;

/// How far the cutting has come.
#[derive(Debug, Default)]
pub(crate) enum Cutting {
    #[default]
    Waiting,
    Burin(Burin<BurinPortrait>),
    Separating(Burin<SeparatedPortrait>),
    Finished(Box<Lines>),
}

impl Cutting {
    /// Starts on the cut that a request calls for.
    pub(crate) fn start(
        request: &Request<'_>,
        photo: Photo<'_>,
        size: Point,
        theme: &Theme,
    ) -> Result<Self, PortraitError> {
        let photo = photo.with_light_ink(theme.light_ink);
        Ok(if let Some(inks) = &theme.inks {
            let separation = Separation::new(inks, theme.ground);
            Self::Separating(Burin::separated(request, photo, size, &separation)?)
        } else if request.is_burin(size) {
            Self::Burin(Burin::new(request, photo, size)?)
        } else {
            Self::Finished(Box::new(Lines::Family(request.to_portrait(photo, size)?)))
        })
    }

    /// Does a short piece of the work that has been started.
    pub(crate) fn step(self) -> Self {
        match self {
            Self::Burin(burin) => match burin.step() {
                ControlFlow::Continue(rest) => Self::Burin(rest),
                ControlFlow::Break(portrait) => Self::Finished(Box::new(Lines::Burin(portrait))),
            },
            Self::Separating(burin) => match burin.step() {
                ControlFlow::Continue(rest) => Self::Separating(rest),
                ControlFlow::Break(portrait) => {
                    Self::Finished(Box::new(Lines::Separated(portrait)))
                }
            },
            Self::Waiting | Self::Finished(_) => self,
        }
    }
}

/// A finished portrait.
#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "it is always kept in a box")]
pub(crate) enum Lines {
    /// The banknote cut, rows or a spiral, in one ink.
    Family(Portrait),
    /// The burin cut, in one ink.
    Burin(BurinPortrait),
    /// Several inks.
    Separated(SeparatedPortrait),
}

impl Lines {
    /// Draws the rectangle of pixels whose top left is `corner`.
    pub(crate) fn print(
        &self,
        impression: &Impression,
        corner: [usize; 2],
        out: ViewMut<'_, [u8; 4]>,
    ) {
        match self {
            Self::Family(portrait) => portrait.print(impression, corner, out),
            Self::Burin(portrait) => impression.print_burin(portrait, corner, out),
            Self::Separated(portrait) => portrait.print(impression, corner, out),
        }
    }

    /// Whether anything may be drawn between two heights, from one progress of the draw-in to another.
    pub(crate) fn changes(&self, heights: [f32; 2], progress: [f32; 2]) -> bool {
        match self {
            Self::Burin(portrait) => portrait.changes(heights, progress),
            Self::Family(_) | Self::Separated(_) => true,
        }
    }
}
