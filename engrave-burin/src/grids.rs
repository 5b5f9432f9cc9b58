//! The two grids that lie over the page.

use alloc::vec::Vec;

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Field, Point, Rect};

/// Cells of the fine grid to one of the coarse grid, which is usually one pitch wide.
pub const STEP: usize = 3;

/// The most cells in the fine grid, which bounds memory. It is reached at about 680 lines each way.
const MOST_FINE_CELLS: f32 = 4_194_304.0;

/// Fills a row from the same row of some planes.
pub type RowFormula<'a> = dyn Fn(&[&[f32]], &mut [f32]) + 'a;

/// Tone is held on the fine grid; and directions on the coarse one, which has a third as many cells each way.
#[derive(Clone, Copy, Debug)]
pub struct Grids {
    /// The page's width and height.
    pub size: Point,
    /// The usual pitch.
    pub pitch: f32,
    pub fine: [usize; 2],
    pub coarse: [usize; 2],
}

impl Grids {
    /// Whether a page holds few enough squares of this pitch: about 1,400 lines each way.
    pub fn fits(size: Point, pitch: f32) -> bool {
        (size.x / pitch + 4.0) * (size.y / pitch + 4.0) <= (1 << 21) as f32
    }

    pub fn new(size: Point, pitch: f32) -> Self {
        let lines = size / pitch;
        let per_pitch =
            Lanes::min(Lanes::sqrt(MOST_FINE_CELLS / (lines.x * lines.y)) / STEP as f32, 1.0);
        let coarse = [lines.x, lines.y].map(|side| ((side * per_pitch + 0.5) as usize).max(1));
        Self { size, pitch, fine: coarse.map(|side| side * STEP), coarse }
    }

    /// So many pitches, in the cells of a plane on either grid.
    pub fn cells(&self, plane: &Plane, pitches: f32) -> f32 {
        pitches * self.pitch * plane.width() as f32 / self.size.x
    }

    /// A plane on either grid, blurred by so many pitches.
    pub fn blur(&self, plane: &Plane, pitches: f32) -> Plane {
        plane.blurred(self.cells(plane, pitches))
    }

    /// The same, from within some weights. Far from them, it is `fallback`.
    pub fn blur_within(
        &self,
        plane: &Plane,
        pitches: f32,
        weights: &Plane,
        fallback: f32,
    ) -> Plane {
        plane.blurred_within(self.cells(plane, pitches), weights, fallback)
    }

    /// A fine plane, as the mean of each coarse cell.
    pub fn reduce(&self, plane: &Plane) -> Plane {
        let mut coarse = Plane::new(self.coarse[0], self.coarse[1]);
        for y in 0..self.fine[1] {
            for (cell, [a, b, c]) in
                coarse.row_mut(y / STEP).iter_mut().zip(plane.row(y).as_chunks().0)
            {
                *cell += (a + b + c) * (1.0 / (STEP * STEP) as f32);
            }
        }
        coarse
    }

    /// A fine plane, blurred by about one pitch, on the coarse grid.
    pub fn soften(&self, plane: &Plane) -> Plane {
        self.blur(&self.reduce(plane), 0.8)
    }

    /// A fine plane, from a formula of each cell of some planes on either grid. One pass makes it.
    pub fn mix<const N: usize>(
        &self,
        planes: [&Plane; N],
        formula: impl Fn([f32; N]) -> f32,
    ) -> Plane {
        self.mix_rows(&planes, &|rows, out| {
            let rows: [_; N] = core::array::from_fn(|number| &rows[number][..out.len()]);
            for (x, out) in out.iter_mut().enumerate() {
                let mut values = [0.0; N];
                for number in 0..N {
                    values[number] = rows[number][x];
                }
                *out = formula(values);
            }
        })
    }

    /// The same, from a formula of whole rows.
    pub fn mix_rows(&self, planes: &[&Plane], formula: &RowFormula<'_>) -> Plane {
        let (mut out, mut enlarged) =
            (Plane::new(self.fine[0], self.fine[1]), Plane::new(self.fine[0], planes.len()));
        for y in 0..self.fine[1] {
            for (number, plane) in
                planes.iter().enumerate().filter(|(_, plane)| plane.size() != self.fine)
            {
                enlarge_row(plane, y, enlarged.row_mut(number));
            }
            let mut rows = Vec::with_capacity(planes.len());
            for (number, plane) in planes.iter().enumerate() {
                rows.push(if plane.size() == self.fine {
                    plane.row(y)
                } else {
                    enlarged.row(number)
                });
            }
            formula(&rows, out.row_mut(y));
        }
        out
    }

    /// A plane on either grid, to be read at any point of the page.
    pub fn field(&self, plane: Plane) -> Field {
        Field::new(plane, self.size)
    }

    /// A coarse plane, from the centre of each cell.
    pub fn coarse_plane(&self, value: &dyn Fn(Point) -> f32) -> Plane {
        let mut plane = Plane::new(self.coarse[0], self.coarse[1]);
        self.visit(&mut plane, Rect::of_size(self.size), &mut |at, cell| *cell = value(at));
        plane
    }

    /// Visits the centre and the value of each cell of a plane that lies within `bounds`.
    pub fn visit(&self, plane: &mut Plane, bounds: Rect, visit: &mut dyn FnMut(Point, &mut f32)) {
        self.visit_cells(plane.size(), bounds, &mut |at, index| {
            visit(at, &mut plane.values_mut()[index]);
        });
    }

    /// Visits the centre and the number of each cell of a grid that lies within `bounds`.
    pub fn visit_cells(
        &self,
        [width, height]: [usize; 2],
        bounds: Rect,
        visit: &mut dyn FnMut(Point, usize),
    ) {
        let cell = Point::new(self.size.x / width as f32, self.size.y / height as f32);
        let span = |from: f32, to: f32, cell: f32, cells: usize| {
            (from / cell) as usize..((to / cell + 1.0) as usize).min(cells)
        };
        let columns = span(bounds.min.x, bounds.max.x, cell.x, width);
        for y in span(bounds.min.y, bounds.max.y, cell.y, height) {
            for x in columns.clone() {
                visit(
                    Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y),
                    y * width + x,
                );
            }
        }
    }
}

/// Row `y` of a coarse plane as it lies on the fine grid, by linear interpolation.
fn enlarge_row(coarse: &Plane, y: usize, out: &mut [f32]) {
    let (own, third) = (y / STEP, 1.0 / STEP as f32);
    let (near, far) = (coarse.row(own), coarse.row((own + y % STEP).saturating_sub(1)));
    let mut cells = near.iter().zip(far).map(|(near, far)| near.lerp(*far, third));
    let mut here = cells.next().unwrap_or(0.0);
    let mut before = here;
    for thirds in out.as_chunks_mut().0 {
        let after = cells.next().unwrap_or(here);
        *thirds = [here.lerp(before, third), here, here.lerp(after, third)];
        (before, here) = (here, after);
    }
}

/// A plane times a share, which is held between 0 and 1.
pub fn times(plane: &Plane, share: &Plane) -> Plane {
    plane.zip(share, |value, share| value * share.clamped(0.0, 1.0))
}

/// One plane less another, or 0.
pub fn less(plane: &Plane, other: &Plane) -> Plane {
    plane.zip(other, |value, other| Lanes::max(value - other, 0.0))
}
