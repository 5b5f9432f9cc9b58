//! Fields of directions from pictures, heights and strokes.

use alloc::vec::Vec;

use engrave_core::View;
use engrave_ribbon::{Error, Point};

use super::{Direction, DirectionField};
use crate::ScalarField;

/// A change of luminance from one pixel to the next that is no more than noise: one step of a byte.
const NOISE: f32 = 1.0 / 255.0;

/// The cells along the longer side of a field that is made from guides.
const GUIDE_CELLS: f32 = 96.0;

/// A guide's segment is cut into at most this many pieces, which is twice across the picture.
const MOST_PIECES: f32 = 2.0 * GUIDE_CELLS;

/// A guide's steps are gathered until they span this many cells, and blended over as many, so that a mouse's
/// jitter does not count.
const SHORTEST_STEP: f32 = 3.0;

impl DirectionField {
    /// The way that a picture's grain, strands and edges run, from its structure tensor.
    ///
    /// The picture has luminances from 0 to 1, and is stretched over `size`. Its gradients are averaged
    /// over `sigma`. The strength is their coherence: near 1 where they agree, and near 0 where they do not
    /// or where the picture is flat.
    pub fn from_structure<'a>(
        picture: impl Into<View<'a>>,
        size: impl Into<Point>,
        sigma: f32,
    ) -> Self {
        Self::from_structure_within(picture, size, sigma, 1.0)
    }

    /// The way that a picture's [structure](Self::from_structure) runs, from only the gradients within `mask`. Keep the mask
    /// a pixel or two inside its region, or the region's own edge will count.
    pub fn from_structure_within<'a>(
        picture: impl Into<View<'a>>,
        size: impl Into<Point>,
        sigma: f32,
        mask: impl ScalarField,
    ) -> Self {
        let edges = Self::across_gradients(picture.into(), size.into(), Direction::squared);
        let weights = edges.weights(&mask);
        let sums = edges.weighted_sums(sigma, &weights);
        let energy = edges.blur_of(sigma, &weights, Direction::strength);
        edges.map_cells(|[x, y], _| {
            sums([x, y]) * (1.0 / (energy.at(x, y).max(0.0) + NOISE * NOISE))
        })
    }

    /// The way that the contours of a height run, at a strength of 1 wherever it slopes. The heights are
    /// stretched over `size`.
    pub fn from_level_lines<'a>(heights: impl Into<View<'a>>, size: impl Into<Point>) -> Self {
        Self::across_gradients(heights.into(), size.into(), Direction::along)
    }

    /// A field with a cell for each pixel, from the gradient there turned by a right angle.
    fn across_gradients(
        image: View<'_>,
        size: Point,
        direction: impl Fn(Point) -> Direction,
    ) -> Self {
        let grid = [image.width(), image.height()];
        // The pixels need not be square.
        let tallness = (size.y / grid[1] as f32) / (size.x / grid[0] as f32);
        Self::empty(grid, size).map_cells(|cell, _| {
            let Point { x, y } = scharr(image, cell);
            direction(Point::new(x, y / tallness).left())
        })
    }

    /// A smooth field that runs along some polylines, such as a few strokes of a comb.
    ///
    /// Every piece of every guide counts everywhere, by the inverse fourth power of its distance. The
    /// strength is near 1, but for places between guides that disagree. The cost is linear in the guides.
    ///
    /// # Errors
    ///
    /// [`Error::Bounds`], if the size is not positive and finite.
    pub fn from_guides(
        guides: impl IntoIterator<Item: IntoIterator<Item: Into<Point>>>,
        size: impl Into<Point>,
    ) -> Result<Self, Error> {
        let size = size.into();
        let cell = size.x.max(size.y) / GUIDE_CELLS;
        let mut pieces = Vec::new();
        for guide in guides {
            cut_into_pieces(guide.into_iter().map(|at| at.into() / cell), &mut pieces);
        }
        Self::from_fn(size, cell, |at| {
            let mut sum = Direction::NONE;
            let mut total = 0.0;
            for &Piece { middle, length, direction } in &pieces {
                let offset = at / cell - middle;
                let square = offset.dot(offset) + SHORTEST_STEP * SHORTEST_STEP;
                let weight = length / (square * square);
                (sum, total) = (sum + direction * weight, total + weight);
            }
            sum * (1.0 / total)
        })
    }
}

/// A straight piece of a guide, measured in cells.
struct Piece {
    middle: Point,
    length: f32,
    direction: Direction,
}

/// Adds pieces of about one cell.
fn cut_into_pieces(guide: impl Iterator<Item = Point>, pieces: &mut Vec<Piece>) {
    let mut guide = guide.filter(|at| at.dot(*at).is_finite()).peekable();
    let Some(mut from) = guide.next() else { return };
    while let Some(to) = guide.next() {
        let length = (to - from).length();
        if length >= SHORTEST_STEP || length > 0.0 && guide.peek().is_none() {
            let count = libm::ceilf(length).min(MOST_PIECES);
            let direction = Direction::along(to - from);
            let middles =
                (0..count as u32).map(|index| from.lerp(to, (index as f32 + 0.5) / count));
            pieces.extend(middles.map(|middle| Piece {
                middle,
                length: length / count,
                direction,
            }));
            from = to;
        }
    }
}

/// The change from one pixel to the next, across and down, by Scharr's filter, which favours no direction.
#[inline]
fn scharr(image: View<'_>, [x, y]: [usize; 2]) -> Point {
    let columns = [x.saturating_sub(1), x, (x + 1).min(image.width() - 1)];
    let rows = [y.saturating_sub(1), y, (y + 1).min(image.height() - 1)];
    let [[a, b, c], [d, _, e], [f, g, h]] = rows.map(|y| columns.map(|x| image.row(y)[x]));
    let span = |[first, _, last]: [usize; 3]| 16.0 * (last - first).max(1) as f32;
    Point::new(
        (3.0 * (c - a + h - f) + 10.0 * (e - d)) / span(columns),
        (3.0 * (f - a + h - c) + 10.0 * (g - b)) / span(rows),
    )
}
