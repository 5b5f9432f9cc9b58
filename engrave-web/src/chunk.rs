//! What differs between the chunks that share [`AnalysedEngine`](crate::analysed::AnalysedEngine). A page needs only one.

use engrave_burin::{Burin, BurinPortrait, Inks, Request, SeparatedPortrait, Separation};
use engrave_core::{Colour, ViewMut};
use engrave_hatch::{Cut, Impression, Photo, Point, Portrait, PortraitError};

/// What this chunk cuts.
#[cfg(feature = "inks")]
pub(crate) type Lines = SeparatedPortrait;
#[cfg(all(feature = "burin", not(feature = "inks")))]
pub(crate) type Lines = BurinPortrait;
#[cfg(not(any(feature = "burin", feature = "inks")))]
pub(crate) type Lines = Portrait;

/// How far the cutting has come.
#[derive(Debug, Default)]
pub(crate) enum Cutting<T> {
    #[default]
    Waiting,
    Started(Burin<T>),
    Finished(T),
}

/// All that a cut starts from.
pub(crate) struct Order<'a> {
    pub(crate) request: Request<'a>,
    pub(crate) photo: Photo<'a>,
    pub(crate) size: Point,
    pub(crate) inks: Option<Inks>,
    /// What lies behind the lines.
    pub(crate) paper: Colour,
}

/// A kind of finished portrait.
pub(crate) trait Chunk: Sized {
    /// Whether it is in several inks, and so depends on its paper.
    const HAS_INKS: bool = false;

    /// The cut that it gives for the one that is asked for.
    fn cut(asked: Cut) -> Cut;

    fn start(order: &Order<'_>) -> Result<Cutting<Self>, PortraitError>;

    fn print(&self, impression: &Impression, corner: [usize; 2], out: ViewMut<'_, [u8; 4]>);

    /// Whether anything may be drawn between two heights, from one progress of the draw-in to another.
    fn changes(&self, _heights: [f32; 2], _progress: [f32; 2]) -> bool {
        true
    }
}

impl Chunk for Portrait {
    fn cut(asked: Cut) -> Cut {
        if matches!(asked, Cut::Rows | Cut::Spiral) { asked } else { Cut::Banknote }
    }

    fn start(order: &Order<'_>) -> Result<Cutting<Self>, PortraitError> {
        order.request.to_portrait(order.photo, order.size).map(Cutting::Finished)
    }

    fn print(&self, impression: &Impression, corner: [usize; 2], out: ViewMut<'_, [u8; 4]>) {
        self.print(impression, corner, out);
    }
}

impl Chunk for BurinPortrait {
    fn cut(_: Cut) -> Cut {
        Cut::Burin
    }

    fn start(order: &Order<'_>) -> Result<Cutting<Self>, PortraitError> {
        Burin::new(&order.request, order.photo, order.size).map(Cutting::Started)
    }

    fn print(&self, impression: &Impression, corner: [usize; 2], out: ViewMut<'_, [u8; 4]>) {
        self.print(impression, corner, out);
    }

    fn changes(&self, heights: [f32; 2], progress: [f32; 2]) -> bool {
        self.changes(heights, progress)
    }
}

impl Chunk for SeparatedPortrait {
    const HAS_INKS: bool = true;

    fn cut(asked: Cut) -> Cut {
        asked
    }

    fn start(order: &Order<'_>) -> Result<Cutting<Self>, PortraitError> {
        let Some(inks) = &order.inks else { return Ok(Cutting::Waiting) };
        Burin::separated(
            &order.request,
            order.photo,
            order.size,
            &Separation::new(inks, order.paper),
        )
        .map(Cutting::Started)
    }

    fn print(&self, impression: &Impression, corner: [usize; 2], out: ViewMut<'_, [u8; 4]>) {
        self.print(impression, corner, out);
    }
}
