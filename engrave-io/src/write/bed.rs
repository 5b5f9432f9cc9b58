//! Where a page lies on a machine's bed.

use std::fmt;

use engrave_ribbon::{Point, Rect};

use crate::machine::{BOTTOM_LEFT, PlotterPaper};
use crate::{FileKind, MILLIMETRE, Machine, WriteError};

/// A drawing may pass the bed's edge by this much, which is rounding.
const SLACK: f32 = 0.02 * MILLIMETRE;

/// A page with its corner, or its middle, on a machine's origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bed {
    /// The place on the page that lies on the origin.
    pub(super) home: Point,
    /// Whether the page is turned a quarter, clockwise, since it fits only so.
    pub(super) is_turned: bool,
    /// The page, less any edges that a plotter grips.
    media: Rect,
    /// In CSS pixels, if there is a limit.
    size: Option<Point>,
    /// In fractions of the bed, from its top left.
    pub(super) origin: Point,
}

impl Bed {
    /// Lays a page on the machine that a file of this kind is for.
    pub(super) fn new(machine: Option<&Machine>, kind: FileKind, media: Rect) -> Self {
        let origin = machine.map_or(BOTTOM_LEFT, |machine| machine.origin);
        let papers = PlotterPaper::choices(machine, kind);
        let page = media.size();
        if let Some(reach) = PlotterPaper::matching(papers, page).map(PlotterPaper::reach) {
            // The middle of the page goes to the middle of the reach.
            let part = if page.y > page.x { Point::new(reach.y, reach.x) } else { reach };
            let reached =
                Rect::new(media.min + (page - part) * 0.5, media.max - (page - part) * 0.5);
            return Self::of_size(reach, reached, origin);
        }
        let own_bed = machine.map(|machine| Point::from(machine.bed) * MILLIMETRE);
        match PlotterPaper::holding(papers, page).map(PlotterPaper::reach).or(own_bed) {
            Some(size) => Self::of_size(size, media, origin),
            None => Self::upright(media),
        }
    }

    /// Lays a page on a bed of a size, on its side if it fits only so.
    fn of_size(size: Point, media: Rect, origin: Point) -> Self {
        let page = media.size();
        let fits = |across: f32, down: f32| across <= size.x + SLACK && down <= size.y + SLACK;
        let is_turned = !fits(page.x, page.y) && fits(page.y, page.x);
        Self { home: media.min, is_turned, media, size: Some(size), origin }.at(origin)
    }

    /// Lays a page upright on a bed that has no limit.
    pub(super) fn upright(media: Rect) -> Self {
        Self::boundless(media, false)
    }

    /// Lays a page with its long side along x, as a plotter takes its paper, on a bed that has no limit.
    pub(super) fn lengthways(media: Rect) -> Self {
        Self::boundless(media, media.size().y > media.size().x)
    }

    fn boundless(media: Rect, is_turned: bool) -> Self {
        Self { home: media.min, is_turned, media, size: None, origin: BOTTOM_LEFT }.at(BOTTOM_LEFT)
    }

    /// This bed, with its origin at another place on the page.
    pub(super) fn at(self, origin: Point) -> Self {
        let page = self.media.size();
        let share = if self.is_turned { Point::new(origin.y, 1.0 - origin.x) } else { origin };
        Self {
            home: self.media.min + Point::new(share.x * page.x, share.y * page.y),
            origin,
            ..self
        }
    }

    /// A place on the page as the machine knows it: in millimetres from its origin, with y up.
    pub(super) fn place(&self, at: Point) -> Point {
        let Point { x, y } = (at - self.home) / MILLIMETRE;
        if self.is_turned { Point::new(-y, -x) } else { Point::new(x, -y) }
    }

    /// Checks that the machine can reach every one of some places.
    pub(super) fn check(&self, places: impl IntoIterator<Item = Point>) -> Result<(), WriteError> {
        let Some(bed) = self.size else { return Ok(()) };
        let Rect { min, max } = Rect::around(
            places.into_iter().map(|at| self.place(at) * MILLIMETRE).chain([Point::ZERO]),
        );
        // The side of a bed that reaches so far before its origin and after it, given the share that lies before.
        let side = |before: f32, after: f32, share: f32| {
            let reach = |length: f32, share: f32| if share > 0.0 { length / share } else { 0.0 };
            reach(before, share).max(reach(after, 1.0 - share))
        };
        let needed =
            Point::new(side(-min.x, max.x, self.origin.x), side(max.y, -min.y, self.origin.y));
        if needed.x > bed.x + SLACK || needed.y > bed.y + SLACK {
            Err(WriteError::OffBed { needed, bed })
        } else {
            Ok(())
        }
    }
}

/// A number to three places, with no needless zero, no exponent and no sign on nothing.
pub(super) struct Decimal(pub(super) f32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The way through a whole number turns −0 into 0.
        let thousandths = (f64::from(self.0) * 1000.0).round() as i64;
        (thousandths as f64 / 1000.0).fmt(f)
    }
}
