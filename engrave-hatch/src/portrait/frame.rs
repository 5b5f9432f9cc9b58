//! Where the photo lies on the page, and the grids that it is worked on.

#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{BoxBlur, Filter, Level, Plane, Resample, Rows, Window, combine};
use engrave_ribbon::{Point, Rect};

use super::{Fit, Portrait, PortraitError, PortraitOptions};

/// Cells of the fine grid to a pitch. With three, a box blur of radius 1 is exactly one pitch
/// wide, and so removes just the detail that would beat against the lines.
const CELLS_PER_PITCH: f32 = 3.0;
/// The most cells in the fine grid, which bounds memory. It is reached at about 1,400 lines each way.
const MOST_FINE_CELLS: f32 = 16_777_216.0;
/// The most cells along the coarse grid, which carries broad light and form.
const COARSE_CELLS: f32 = 180.0;

/// The page, its grids, and the part of the photo that it shows.
#[derive(Debug)]
pub(super) struct Frame {
    pub(super) level: Level,
    pub(super) size: Point,
    /// The grid of tone: three cells to a pitch.
    pub(super) fine: [usize; 2],
    /// The grid of phase: one cell to a pitch.
    pub(super) middle: [usize; 2],
    /// The grid of form.
    pub(super) coarse: [usize; 2],
    /// The part of the photo that shows, in fractions of it.
    shown: Rect,
    /// Where that lies, in fractions of the page.
    pub(super) placed: Rect,
}

impl Frame {
    pub(super) fn new(
        level: Level,
        photo: [usize; 2],
        size: Point,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        if ![size.x, size.y]
            .iter()
            .all(|side| (0.01..=Portrait::LONGEST_SIDE as f32).contains(side))
        {
            return Err(PortraitError::Size);
        }
        let lines = size * (1.0 / options.pitch);
        let cells = (lines.x + 4.0) * (lines.y + 4.0);
        if cells > Portrait::MOST_CELLS as f32 {
            return Err(PortraitError::TooFine);
        }
        let fine = CELLS_PER_PITCH.min((MOST_FINE_CELLS / cells).sqrt());
        let middle = fine / CELLS_PER_PITCH;
        let coarse = middle.min(COARSE_CELLS / lines.x.max(lines.y));
        let [fine, middle, coarse] =
            [fine, middle, coarse].map(|per_pitch| whole(lines * per_pitch));

        let [left, top, width, height] = options.crop;
        // How many times too wide the cropped photo is for the page.
        let excess = options.aspect_ratio(photo) * size.y / size.x;
        let part = |ratio: f32| {
            let size = Point::new(ratio.min(1.0), (1.0 / ratio).min(1.0));
            let [x, y] = options.position;
            let min = Point::new((1.0 - size.x) * x, (1.0 - size.y) * y);
            Rect::new(min, min + size)
        };
        let (kept, placed) = match options.fit {
            Fit::Cover => (part(1.0 / excess), part(1.0)),
            Fit::Contain => (part(1.0), part(excess)),
        };
        let uncrop = |at: Point| Point::new(left + at.x * width, top + at.y * height);
        let shown = Rect::new(uncrop(kept.min), uncrop(kept.max));
        Ok(Self { level, size, fine, middle, coarse, shown, placed })
    }

    /// The cells of a grid that the photo lies on: left, top, width and height.
    fn cells(&self, grid: [usize; 2]) -> [usize; 4] {
        let along = |from: f32, to: f32, cells: usize| {
            let start = ((from * cells as f32 + 0.5) as usize).min(cells - 1);
            (start, ((to * cells as f32 + 0.5) as usize).saturating_sub(start).max(1))
        };
        let Rect { min, max } = self.placed;
        let ((left, width), (top, height)) =
            (along(min.x, max.x, grid[0]), along(min.y, max.y, grid[1]));
        [left, top, width, height]
    }

    /// Whether there is bare page beside the photo.
    pub(super) fn has_margins(&self) -> bool {
        self.cells(self.fine) != [0, 0, self.fine[0], self.fine[1]]
    }

    /// A source of the photo's shape as it lies on a grid. Beside it, its edges repeat.
    pub(super) fn place(&self, source: &dyn Rows, grid: [usize; 2]) -> Plane {
        let mut plane = Plane::new(grid[0], grid[1]);
        let [left, top, width, height] = self.cells(grid);
        let [across, down] = source.size().map(|side| side as f32);
        let (min, size) = (self.shown.min, self.shown.size());
        let window = Window {
            origin: [min.x * across, min.y * down],
            size: [size.x * across, size.y * down],
        };
        if let Some(out) = plane.view_mut().crop(left, top, width, height) {
            Resample::new(Filter::Smooth).with_window(window).apply_at(self.level, source, out);
        }
        if [width, height] == grid {
            return plane;
        }
        let inside = |i: usize, start: usize, len: usize| i.max(start).min(start + len - 1);
        Plane::from_fn(grid[0], grid[1], |x, y| {
            plane.at(inside(x, left, width), inside(y, top, height))
        })
    }

    /// Zeroes the cells of a fine plane that lie beside the photo.
    pub(super) fn clear_margins(&self, plane: &mut Plane) {
        let [left, top, width, height] = self.cells(self.fine);
        for y in 0..plane.height() {
            let row = plane.row_mut(y);
            let kept = if (top..top + height).contains(&y) { left + width } else { left };
            row[..left].fill(0.0);
            row.get_mut(kept..).unwrap_or_default().fill(0.0);
        }
    }

    /// A plane on another grid: by area if that is coarser, and smoothly if it is finer.
    pub(super) fn regrid(&self, plane: &Plane, grid: [usize; 2]) -> Plane {
        let mut out = Plane::new(grid[0], grid[1]);
        let filter =
            if grid[0] * grid[1] < plane.values().len() { Filter::Area } else { Filter::Smooth };
        Resample::new(filter).apply_at(self.level, &plane.view(), out.view_mut());
        out
    }

    /// A blurred copy of a plane.
    pub(super) fn blurred(&self, plane: &Plane, blur: BoxBlur) -> Plane {
        let mut plane = plane.clone();
        blur.apply_at(self.level, plane.view_mut());
        plane
    }

    /// The radius, in coarse cells, that is one `parts`th of the page's longer side; at least 1.
    pub(super) fn radius(&self, parts: usize) -> usize {
        ((self.coarse[0].max(self.coarse[1]) + parts / 4) / parts).max(1)
    }

    /// How many of the photo's pixels make one fine cell, in the direction that has fewer.
    pub(super) fn pixels_per_cell(&self, photo: [usize; 2]) -> f32 {
        let ([_, _, width, height], shown) = (self.cells(self.fine), self.shown.size());
        (shown.x * photo[0] as f32 / width as f32).min(shown.y * photo[1] as f32 / height as f32)
    }
}

fn whole(cells: Point) -> [usize; 2] {
    [cells.x, cells.y].map(|side| ((side + 0.5) as usize).max(1))
}

impl PortraitOptions {
    /// The width over the height of a photo of this size, once cropped.
    pub fn aspect_ratio(&self, photo: [usize; 2]) -> f32 {
        (self.crop[2] * photo[0] as f32) / (self.crop[3] * photo[1] as f32)
    }
}

/// Upsamples a plane to the fine grid, one row at a time.
pub(super) struct RowUpsampler<'a> {
    frame: &'a Frame,
    /// Already as wide as the fine grid.
    plane: Plane,
    row: Plane,
}

impl<'a> RowUpsampler<'a> {
    pub(super) fn new(frame: &'a Frame, plane: &Plane) -> Self {
        let width = frame.fine[0];
        Self {
            frame,
            plane: frame.regrid(plane, [width, plane.height()]),
            row: Plane::new(width, 1),
        }
    }

    pub(super) fn row(&mut self, y: usize) -> &[f32] {
        let Self { frame, plane, row } = self;
        let at = ((y as f32 + 0.5) * plane.height() as f32 / frame.fine[1] as f32 - 0.5).max(0.0);
        let (above, t) = (at as usize, at - (at as usize) as f32);
        combine!(
            frame.level,
            row.values_mut(),
            [plane.row(above), plane.row(above + 1)],
            |_old, a, b| a + (b - a) * t
        );
        row.values()
    }
}
