//! The two grids that lie over the page.

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Field, Point, Rect};
use engrave_ribbon::{OutlineSink, Rasteriser};

/// Cells of the fine grid to a pitch.
const CELLS_PER_PITCH: f32 = 3.0;

/// The most cells in the fine grid, which bounds memory. It is reached at about 680 lines each way.
const MOST_FINE_CELLS: f32 = 4_194_304.0;

/// Tone is held on the fine grid; and directions on the coarse one, which has a third as many cells each way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grids {
    /// The page's width and height.
    pub(crate) size: Point,
    /// The usual pitch.
    pub(crate) pitch: f32,
    pub(crate) fine: [usize; 2],
    pub(crate) coarse: [usize; 2],
}

impl Grids {
    pub(crate) fn new(size: Point, pitch: f32) -> Self {
        let lines = size / pitch;
        let per_pitch =
            Lanes::min(Lanes::sqrt(MOST_FINE_CELLS / (lines.x * lines.y)) / CELLS_PER_PITCH, 1.0);
        let coarse = [lines.x, lines.y].map(|side| ((side * per_pitch + 0.5) as usize).max(1));
        Self { size, pitch, fine: coarse.map(|side| side * CELLS_PER_PITCH as usize), coarse }
    }

    /// So many pitches, in the cells of a plane on either grid.
    pub(crate) fn cells(&self, plane: &Plane, pitches: f32) -> f32 {
        pitches * self.pitch * plane.width() as f32 / self.size.x
    }

    /// A plane on either grid, blurred by so many pitches.
    pub(crate) fn blur(&self, plane: &Plane, pitches: f32) -> Plane {
        plane.blurred(self.cells(plane, pitches))
    }

    /// The same, from within some weights. Far from them, it is `fallback`.
    pub(crate) fn blur_within(
        &self,
        plane: &Plane,
        pitches: f32,
        weights: &Plane,
        fallback: f32,
    ) -> Plane {
        plane.blurred_within(self.cells(plane, pitches), weights, fallback)
    }

    pub(crate) fn to_coarse(&self, plane: &Plane) -> Plane {
        plane.resized(self.coarse)
    }

    pub(crate) fn to_fine(&self, plane: &Plane) -> Plane {
        plane.resized(self.fine)
    }

    /// A plane on either grid, to be read at any point of the page.
    pub(crate) fn field(&self, plane: Plane) -> Field {
        Field::new(plane, self.size)
    }

    /// A coarse plane, from the centre of each cell.
    pub(crate) fn coarse_plane(&self, value: &dyn Fn(Point) -> f32) -> Plane {
        let mut plane = Plane::new(self.coarse[0], self.coarse[1]);
        self.visit(&mut plane, Rect::of_size(self.size), &mut |at, cell| *cell = value(at));
        plane
    }

    /// Visits the centre and the value of each cell of a plane that lies within `bounds`.
    pub(crate) fn visit(
        &self,
        plane: &mut Plane,
        bounds: Rect,
        visit: &mut dyn FnMut(Point, &mut f32),
    ) {
        let cell =
            Point::new(self.size.x / plane.width() as f32, self.size.y / plane.height() as f32);
        let span = |from: f32, to: f32, cell: f32, cells: usize| {
            (from / cell) as usize..((to / cell + 1.0) as usize).min(cells)
        };
        let columns = span(bounds.min.x, bounds.max.x, cell.x, plane.width());
        for y in span(bounds.min.y, bounds.max.y, cell.y, plane.height()) {
            let row = plane.row_mut(y);
            for x in columns.clone() {
                visit(
                    Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y),
                    &mut row[x],
                );
            }
        }
    }

    /// How much of each fine cell is covered by what `draw` outlines, in units of the page.
    pub(crate) fn rasterise(&self, draw: &mut dyn FnMut(&mut Rasteriser)) -> Plane {
        // The cells are square to within rounding, so the rows are found by their own scale.
        let scale = self.fine[0] as f32 / self.size.x;
        let (mut rasteriser, rows) =
            (Rasteriser::default(), ((self.size.y * scale + 0.5) as usize).max(1));
        rasteriser.start([self.fine[0], rows], scale, Point::ZERO);
        draw(&mut rasteriser);
        let mut plane = Plane::new(self.fine[0], self.fine[1]);
        for y in 0..self.fine[1] {
            let covered = rasteriser.row((2 * y + 1) * rows / (2 * self.fine[1]));
            plane.row_mut(y).iter_mut().zip(covered).for_each(|(cell, share)| *cell = share);
        }
        plane
    }
}

/// Fills a polygon that runs either way round.
pub(crate) fn fill(polygon: &[Point], rasteriser: &mut Rasteriser) {
    let area: f32 =
        polygon.windows(2).map(|pair| (pair[0] - polygon[0]).cross(pair[1] - polygon[0])).sum();
    for index in 0..polygon.len() {
        let Ok(()) =
            rasteriser.corner(polygon[if area > 0.0 { index } else { polygon.len() - 1 - index }]);
    }
    let Ok(()) = rasteriser.close();
}

/// `from` where `share` is 0, and `to` where it is 1.
pub(crate) fn blend(from: &Plane, to: &Plane, share: &Plane) -> Plane {
    from.zip(
        &to.zip(from, |to, from| to - from).zip(share, |change, share| change * share),
        |from, change| from + change,
    )
}

/// A plane times a share, which is held between 0 and 1.
pub(crate) fn times(plane: &Plane, share: &Plane) -> Plane {
    plane.zip(share, |value, share| value * share.within(0.0, 1.0))
}

/// One plane less another, or 0.
pub(crate) fn less(plane: &Plane, other: &Plane) -> Plane {
    plane.zip(other, |value, other| Lanes::max(value - other, 0.0))
}
