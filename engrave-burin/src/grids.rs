//! The two grids that lie over the page, and planes on them.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{Plane, parallel};
use engrave_hatch::{Field, Point, Rect};

use crate::thirds::{Enlarger, SUBDIVISION, shrunk};

/// The rows of a fine plane that one thread mixes at a time.
const BAND: usize = 128;

/// A blur of at least this many cells is worked out on a grid with a third as many each way.
const WIDE_BLUR: f32 = 6.0;

/// The most cells in the fine grid, which bounds memory. It is reached at about 680 lines each way.
const MOST_FINE_CELLS: f32 = 4_194_304.0;

/// A page, its pitch, and the two grids that lie over it.
///
/// Regions and directions are held on the coarse grid, whose cells are about one pitch wide. Tone is held on the fine
/// grid, which has three times as many cells each way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grids {
    pub(crate) size: Point,
    pub(crate) pitch: f32,
    coarse: [usize; 2],
}

/// Why a page cannot be cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The pitch or a side of the page is not a positive number.
    #[error("the pitch and the sides of the page must be positive numbers")]
    Size,
    /// The page holds more than [`Grids::MOST_CELLS`] squares of the pitch.
    #[error("the pitch is too fine for a burin cut of this size")]
    TooFine,
}

impl Grids {
    /// The most squares of one pitch that a page may hold: about 1,400 lines each way.
    pub const MOST_CELLS: usize = 1 << 21;

    /// The grids for a page of this size. `pitch` is the usual distance between lines, in the same units.
    pub fn new(size: impl Into<Point>, pitch: f32) -> Result<Self, GridError> {
        let size = size.into();
        if ![size.x, size.y, pitch].iter().all(|length| length.is_normal() && *length > 0.0) {
            return Err(GridError::Size);
        }
        if !Self::fits(size, pitch) {
            return Err(GridError::TooFine);
        }
        let lines = size / pitch;
        let room = Lanes::sqrt(MOST_FINE_CELLS / (lines.x * lines.y));
        let per_pitch = Lanes::min(room / SUBDIVISION as f32, 1.0);
        let coarse = [lines.x, lines.y].map(|side| ((side * per_pitch + 0.5) as usize).max(1));
        Ok(Self { size, pitch, coarse })
    }

    /// Whether a page of this size holds no more than [`MOST_CELLS`](Self::MOST_CELLS) squares of this pitch.
    pub fn fits(size: Point, pitch: f32) -> bool {
        (size.x / pitch + 4.0) * (size.y / pitch + 4.0) <= Self::MOST_CELLS as f32
    }

    /// The columns and rows of the fine grid.
    pub fn fine(&self) -> [usize; 2] {
        self.coarse.map(|side| side * SUBDIVISION)
    }

    /// The columns and rows of the coarse grid.
    pub fn coarse(&self) -> [usize; 2] {
        self.coarse
    }

    /// The pitches in a share of the page's longer side.
    pub(crate) fn pitches_in(&self, share: f32) -> f32 {
        share * Lanes::max(self.size.x, self.size.y) / self.pitch
    }

    pub(crate) fn page(&self) -> Rect {
        Rect::of_size(self.size)
    }

    /// Makes a fine plane in one pass, from a formula of whole rows of some planes on either grid.
    pub(crate) fn mix_rows<'a>(&self, planes: &[&'a Plane], formula: &ScanlineFormula<'_>) -> Fine {
        let mut out = Fine::zero(*self);
        let width = out.width();
        let is_fine = |plane: &Plane| plane.size() == self.fine();
        let mut bands: Vec<_> = out.values_mut().chunks_mut(BAND * width).enumerate().collect();
        parallel::for_each(&mut bands, |(band, values)| {
            let enlarger = |plane: &&'a Plane| (!is_fine(plane)).then(|| Enlarger::new(plane));
            let mut enlargers: Vec<_> = planes.iter().map(enlarger).collect();
            for (y, out) in (*band * BAND..).zip(values.chunks_mut(width)) {
                enlargers.iter_mut().flatten().for_each(|enlarger| enlarger.make_row(y));
                let rows: Vec<&[f32]> = planes
                    .iter()
                    .zip(&enlargers)
                    .map(|(plane, enlarger)| enlarger.as_ref().map_or(plane.row(y), Enlarger::row))
                    .collect();
                formula(&rows, out);
            }
        });
        out
    }
}

/// Fills a row from the same row of some planes.
type ScanlineFormula<'a> = dyn Fn(&[&[f32]], &mut [f32]) + Sync + 'a;

/// A plane from a formula of each cell of two others on one grid, in SIMD.
macro_rules! simd_zip {
    ($first:expr, $second:expr, |$a:ident, $b:ident| $formula:expr) => {
        $first.changed($second, &|values, others| {
            engrave_core::combine!(engrave_core::simd::detect(), values, [others], |$a, $b| {
                $formula
            })
        })
    };
}
pub(crate) use simd_zip;

/// A fine plane from a formula of each cell of some planes on either grid, in one pass and in SIMD.
macro_rules! mix {
    ($grids:expr, [$($plane:expr),+ $(,)?], |$($name:ident),+| $formula:expr $(,)?) => {
        $grids.mix_rows(&[$($plane),+], &|rows, out| {
            let [$($name),+] = *rows else { return };
            engrave_core::combine!(engrave_core::simd::detect(), out, [$($name),+], |_old, $($name),+| $formula);
        })
    };
}
pub(crate) use mix;

/// A plane on the fine grid.
pub(crate) type Fine = GridPlane<SUBDIVISION>;
/// A plane on the coarse grid.
pub(crate) type Coarse = GridPlane<1>;

/// A plane on the grid that has `N` cells along each side of a coarse cell.
#[derive(Clone, Debug)]
pub(crate) struct GridPlane<const N: usize> {
    pub(crate) field: Field,
    grids: Grids,
}

// Keeping the commonest of these out of line saves 9 kB of the download.
impl<const N: usize> GridPlane<N> {
    /// Stretches a plane of any size over the page. A value that is not finite becomes 0.
    pub(crate) fn stretched(grids: Grids, mut plane: Plane) -> Self {
        for value in plane.values_mut() {
            *value = value.abs().if_below(f32::INFINITY, *value, 0.0);
        }
        let size = grids.coarse.map(|side| side * N);
        Self::new(grids, if plane.size() == size { plane } else { plane.resized(size) })
    }

    #[inline(never)]
    fn new(grids: Grids, plane: Plane) -> Self {
        Self { field: Field::new(plane, grids.size), grids }
    }

    #[inline(never)]
    pub(crate) fn zero(grids: Grids) -> Self {
        Self::new(grids, Plane::new(grids.coarse[0] * N, grids.coarse[1] * N))
    }

    pub(crate) fn filled(grids: Grids, value: f32) -> Self {
        let mut plane = Self::zero(grids);
        plane.values_mut().fill(value);
        plane
    }

    /// A plane whose cells are a function of their centres on the page.
    pub(crate) fn from_fn(grids: Grids, value: &dyn Fn(Point) -> f32) -> Self {
        let mut plane = Self::zero(grids);
        plane.update(grids.page(), &mut |at, _| value(at));
        plane
    }

    /// A plane whose cells are a function of their centres wherever a region is over 0, and are 0 elsewhere.
    pub(crate) fn within(region: &Self, value: &dyn Fn(Point) -> f32) -> Self {
        let mut plane = region.clone();
        plane.update(region.grids.page(), &mut |at, share| {
            if share > 0.0 { value(at) } else { 0.0 }
        });
        plane
    }

    pub(crate) fn grids(&self) -> Grids {
        self.grids
    }

    pub(crate) fn into_plane(self) -> Plane {
        self.field.into_plane()
    }

    /// The value at a point of the page, between the cells.
    #[inline]
    pub(crate) fn at(&self, point: Point) -> f32 {
        self.field.at(point)
    }

    /// The rate of change at a point of the page.
    #[inline]
    pub(crate) fn gradient(&self, point: Point) -> Point {
        self.field.with_gradient(point).1
    }

    pub(crate) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self::new(self.grids, Plane::map(self, change))
    }

    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self::new(self.grids, Plane::zip(self, other, combine))
    }

    #[inline(never)]
    pub(crate) fn plus(&self, other: &Self) -> Self {
        simd_zip!(self, other, |value, other| value + other)
    }

    #[inline(never)]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        simd_zip!(self, other, |value, other| value - other)
    }

    /// What is left when another share is taken from this one. It is never under 0.
    #[inline(never)]
    pub(crate) fn without(&self, other: &Self) -> Self {
        simd_zip!(self, other, |value, other| Lanes::max(value - other, value.all(0.0)))
    }

    /// This plane times a share, which is first held between 0 and 1.
    #[inline(never)]
    pub(crate) fn times(&self, share: &Self) -> Self {
        simd_zip!(self, share, |value, share| value * share.clamped(0.0, 1.0))
    }

    /// This plane times a mask, where `None` stands for the whole page.
    #[inline(never)]
    pub(crate) fn masked(self, mask: Option<&Self>) -> Self {
        mask.iter().fold(self, |plane, mask| plane.times(mask))
    }

    #[inline(never)]
    pub(crate) fn max(&self, other: &Self) -> Self {
        simd_zip!(self, other, |value, other| Lanes::max(value, other))
    }

    #[inline(never)]
    pub(crate) fn complement(&self) -> Self {
        simd_zip!(self, self, |share, _same| share.all(1.0) - share)
    }

    /// The [`soft_step`] of each cell.
    #[inline(never)]
    pub(crate) fn soft_step(&self, range: [f32; 2]) -> Self {
        simd_zip!(self, self, |value, _same| soft_step(range, value))
    }

    /// How far each cell is from that of another plane.
    #[inline(never)]
    pub(crate) fn distance(&self, other: &Self) -> Self {
        simd_zip!(self, other, |value, other| (value - other).abs())
    }

    /// A plane of this one's size, which `change` makes from it and another as [`Plane::changed`] does.
    pub(crate) fn changed(&self, other: &Self, change: &dyn Fn(&mut [f32], &[f32])) -> Self {
        Self::new(self.grids, Plane::changed(self, other, change))
    }

    /// Whether any cell is over 0.
    pub(crate) fn has_any(&self) -> bool {
        self.values().iter().any(|&value| value > 0.0)
    }

    /// Converts a length from pitches to cells of this grid.
    pub(crate) fn cells(&self, pitches: f32) -> f32 {
        pitches * self.grids.pitch * self.width() as f32 / self.grids.size.x
    }

    #[inline(never)]
    pub(crate) fn blur(&self, pitches: f32) -> Self {
        self.blur_cells(self.cells(pitches))
    }

    pub(crate) fn blur_cells(&self, cells: f32) -> Self {
        if cells < WIDE_BLUR {
            return Self::new(self.grids, self.blurred(cells));
        }
        Self::enlarged(self.grids, &shrunk(self).blurred(cells / SUBDIVISION as f32))
    }

    /// A blur in which each cell counts by its weight. Far from any weight, the result is `fallback`.
    pub(crate) fn blur_within(&self, pitches: f32, weights: &Self, fallback: f32) -> Self {
        let cells = self.cells(pitches);
        if cells < WIDE_BLUR {
            return Self::new(self.grids, self.blurred_within(cells, weights, fallback));
        }
        let small = shrunk(weights);
        let means = shrunk(&simd_zip!(self, weights, |value, weight| value * weight))
            .zip(&small, |sum, weight| if weight == 0.0 { 0.0 } else { sum / weight });
        Self::enlarged(
            self.grids,
            &means.blurred_within(cells / SUBDIVISION as f32, &small, fallback),
        )
    }

    /// Undoes [`shrunk`], by linear interpolation.
    fn enlarged(grids: Grids, small: &Plane) -> Self {
        let mut plane = Self::zero(grids);
        let mut enlarger = Enlarger::new(small);
        for y in 0..plane.height() {
            enlarger.make_row(y);
            let out = plane.row_mut(y);
            out.copy_from_slice(&enlarger.row()[..out.len()]);
        }
        plane
    }

    /// Visits the centre and the index of each cell that lies within `bounds`.
    pub(crate) fn visit(&self, bounds: Rect, visit: &mut dyn FnMut(Point, usize)) {
        visit_cells(self.grids.size, self.size(), bounds, visit);
    }

    /// Changes each cell that lies within `bounds`, given its centre and its value.
    pub(crate) fn update(&mut self, bounds: Rect, change: &mut dyn FnMut(Point, f32) -> f32) {
        visit_cells(self.grids.size, self.size(), bounds, &mut |at, index| {
            let value = &mut self.values_mut()[index];
            *value = change(at, *value);
        });
    }
}

impl Fine {
    /// The mean of each coarse cell.
    pub(crate) fn reduce(&self) -> Coarse {
        Coarse::new(self.grids, shrunk(self))
    }

    /// The mean over about one pitch each way, on the coarse grid.
    pub(crate) fn soften(&self) -> Coarse {
        self.reduce().blur(0.8)
    }
}

impl<const N: usize> Deref for GridPlane<N> {
    type Target = Plane;

    fn deref(&self) -> &Plane {
        self.field.plane()
    }
}

impl<const N: usize> DerefMut for GridPlane<N> {
    fn deref_mut(&mut self) -> &mut Plane {
        self.field.plane_mut()
    }
}

/// Goes smoothly from 0 at the first value of a range to 1 at the second, which may be the lesser.
#[inline(always)]
pub(crate) fn soft_step<L: Lanes>([from, to]: [f32; 2], value: L) -> L {
    smoothstep(from, to, value)
}

fn visit_cells(page: Point, grid: [usize; 2], bounds: Rect, visit: &mut dyn FnMut(Point, usize)) {
    let [width, height] = grid;
    let cell = Point::new(page.x / width as f32, page.y / height as f32);
    let span = |from: f32, to: f32, cell: f32, cells: usize| {
        (from / cell) as usize..((to / cell + 1.0) as usize).min(cells)
    };
    let columns = span(bounds.min.x, bounds.max.x, cell.x, width);
    for y in span(bounds.min.y, bounds.max.y, cell.y, height) {
        for x in columns.clone() {
            visit(Point::new((x as f32 + 0.5) * cell.x, (y as f32 + 0.5) * cell.y), y * width + x);
        }
    }
}
