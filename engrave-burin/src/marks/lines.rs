//! Finished lines, indexed so that a band of pixels looks only at what is near it.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_hatch::{Ink, Point, Rect, StrokePoint, StrokeSink};
use engrave_ribbon::{OutlineSink, Rasteriser, runs};

/// The most segments in a piece.
const LONGEST_PIECE: usize = 12;
/// The height of a strip of the page, in units of the page.
const STRIP: f32 = 8.0;
/// The step of a sequence that spreads evenly from 0 to 1: the golden ratio.
const GOLDEN: f32 = 0.618;

/// A short piece of a line.
#[derive(Clone, Debug)]
struct LinePiece {
    points: Range<u32>,
    /// The box round its ink.
    bounds: Rect,
    /// How far its line lags behind the others in the draw-in, from 0 to 1.
    lag: f32,
}

/// Lines whose areas can be added to give their coverage.
#[derive(Clone, Debug, Default)]
pub(crate) struct InkedLines {
    /// Line after line, each ended by a point that is not a number.
    points: Vec<StrokePoint>,
    /// The pieces, by the strip of the page that the top of each lies in.
    strips: Vec<Vec<LinePiece>>,
    /// How many lines there are.
    count: u32,
    /// The height of the tallest piece.
    pub(crate) tallest: f32,
}

impl InkedLines {
    /// Adds a line. It is bare wherever its width is 0.
    pub(crate) fn add(&mut self, line: &[StrokePoint]) {
        if line.len() < 2 {
            return;
        }
        let first = self.points.len();
        // Of a bare stretch only the two ends are kept.
        let is_inked = |index: usize| line.get(index).is_some_and(|point| point.width > 0.0);
        let is_needed = |&index: &usize| {
            is_inked(index) || is_inked(index + 1) || is_inked(index.wrapping_sub(1))
        };
        self.points.extend((0..line.len()).filter(is_needed).map(|index| line[index]));

        let mut start = first;
        for end in first + 1..self.points.len() {
            let is_bare =
                |index: usize| self.points.get(index).is_none_or(|point| point.width == 0.0);
            if is_bare(start) && is_bare(start + 1) {
                start = end;
            } else if end - start == LONGEST_PIECE
                || end + 1 == self.points.len()
                || is_bare(end) && is_bare(end + 1)
            {
                let round =
                    |point: &StrokePoint| Rect::new(point.at, point.at).inflate(0.5 * point.width);
                let bounds =
                    self.points[start..=end].iter().map(round).fold(Rect::EMPTY, Rect::union);
                self.add_piece(start..end + 1, bounds);
                start = end;
            }
        }
        if self.points.len() > first {
            self.end_line();
        }
    }

    /// Adds a round dot.
    pub(crate) fn add_dot(&mut self, dot: StrokePoint) {
        self.points.push(dot);
        self.add_piece(
            self.points.len() - 1..self.points.len(),
            Rect::new(dot.at, dot.at).inflate(0.6 * dot.width),
        );
        self.end_line();
    }

    fn add_piece(&mut self, points: Range<usize>, bounds: Rect) {
        let lag = (self.count % 4096) as f32 * GOLDEN;
        let number = strip(bounds.min.y);
        self.strips.resize_with(self.strips.len().max(number + 1), Vec::new);
        self.strips[number].push(LinePiece {
            points: points.start as u32..points.end as u32,
            bounds,
            lag: lag - lag as u32 as f32,
        });
        self.tallest = self.tallest.max(bounds.size().y);
    }

    fn end_line(&mut self) {
        self.points.push(StrokePoint::new([f32::NAN; 2], 0.0));
        self.count += 1;
    }

    /// Each stretch that is inked.
    pub(crate) fn runs(&self) -> impl Iterator<Item = &[StrokePoint]> {
        runs(&self.points)
    }

    pub(crate) fn trace<S: StrokeSink + ?Sized>(&self, sink: &mut S) -> Result<(), S::Error> {
        self.runs().try_for_each(|run| sink.stroke(Ink::MAIN, false, run))
    }

    /// Outlines the pieces that reach into `bounds`, and that `is_drawn` passes, given the top of each and its
    /// lag. Returns whether there were any.
    pub(crate) fn rasterise(
        &self,
        bounds: Rect,
        is_drawn: &dyn Fn(f32, f32) -> bool,
        out: &mut Rasteriser,
    ) -> bool {
        let mut is_inked = false;
        let above_bottom = self.strips.iter().take(strip(bounds.max.y) + 1);
        for piece in above_bottom.skip(strip(bounds.min.y - self.tallest)).flatten() {
            if piece.bounds.intersects(bounds) && is_drawn(piece.bounds.min.y, piece.lag) {
                self.outline(piece.points.start as usize..piece.points.end as usize, out);
                is_inked = true;
            }
        }
        is_inked
    }

    /// Outlines some points of a line. Lines turn so gently that each side needs only one corner to a point.
    fn outline(&self, points: Range<usize>, out: &mut Rasteriser) {
        if points.len() == 1 {
            return outline_dot(self.points[points.start], out);
        }
        let mut lefts = [Point::ZERO; LONGEST_PIECE + 1];
        for (left, index) in lefts.iter_mut().zip(points.clone()) {
            let StrokePoint { at, width } = self.points[index];
            let [before, after] =
                [self.points[index.saturating_sub(1)].at, self.points[index + 1].at]
                    .map(|next| if next.x.is_nan() { at } else { next });
            *left = (after - before).unit().left() * (0.5 * width);
        }
        let sides = self.points[points].iter().zip(&lefts);
        for (point, &left) in sides.clone() {
            let Ok(()) = out.corner(point.at + left);
        }
        for (point, &left) in sides.rev() {
            let Ok(()) = out.corner(point.at - left);
        }
        let Ok(()) = out.close();
    }
}

/// Outlines a dot as a polygon of the same area.
fn outline_dot(dot: StrokePoint, out: &mut Rasteriser) {
    /// The corners of a quarter of a regular polygon of sixteen sides, whose area is that of a circle of width 1.
    const QUARTER: [[f32; 2]; 4] =
        [[0.5065, 0.0], [0.4679, 0.1938], [0.3581, 0.3581], [0.1938, 0.4679]];
    let mut quarter = QUARTER.map(|corner| Point::from(corner) * dot.width);
    for _ in 0..4 {
        for corner in &mut quarter {
            let Ok(()) = out.corner(dot.at + *corner);
            *corner = -corner.left();
        }
    }
    let Ok(()) = out.close();
}

/// The number of the strip that a height on the page lies in.
fn strip(y: f32) -> usize {
    // No page has more strips than this, but a line may stray off one.
    ((y / STRIP) as u32 as usize).min(1 << 17)
}
