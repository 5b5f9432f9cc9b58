//! Where a photo lies on a page.

use engrave_core::easing::{ramp, smoothstep};
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{Filter, Level, Plane, Resample, Rows, Window, combine};
use engrave_ribbon::{Affine, Point, Rect};

use crate::error::LONGEST_SIDE;
use crate::{Fit, PortraitError, PortraitOptions};

/// Where a window passes the photo, the photo's own background fades out over this share of the page's shorter side.
const GROUND_FADE: f32 = 0.14;

/// A window that passes the photo by less than this share of the page does so only by rounding.
const ROUNDING: f32 = 1e-3;

/// All of a photo or of a page, in fractions of it.
const UNIT: Rect = Rect { min: Point::ZERO, max: Point::new(1.0, 1.0) };

/// The part of a photo that a page shows, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// The part of the photo, in fractions of it.
    pub(crate) shown: Rect,
    /// Where that lies, in fractions of the page.
    placed: Rect,
    /// What the picture takes up of the page. With a window, that is all of it.
    picture: Rect,
}

impl Placement {
    /// The whole photo, stretched over the whole page.
    #[cfg(feature = "burin")]
    pub(crate) const WHOLE: Self = Self { shown: UNIT, placed: UNIT, picture: UNIT };

    /// Places a photo of this size on a page, through a window or as the options say. A window is the part of
    /// the photo that the page shows, in fractions of the photo, and may reach past it.
    pub(crate) fn new(
        photo: [usize; 2],
        window: Option<Rect>,
        size: Point,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        if ![size.x, size.y].iter().all(|side| (0.01..=LONGEST_SIDE as f32).contains(side)) {
            return Err(PortraitError::Size);
        }
        if let Some(window) = window {
            let shown = window.intersection(UNIT);
            let across = window.size();
            let on_page = |at: Point| {
                Point::new((at.x - window.min.x) / across.x, (at.y - window.min.y) / across.y)
            };
            return Ok(Self {
                shown,
                placed: Rect::new(on_page(shown.min), on_page(shown.max)),
                picture: UNIT,
            });
        }
        let [left, top, width, height] = options.crop;
        // How many times too wide the cropped photo is for the page.
        let excess = (width * photo[0] as f32) / (height * photo[1] as f32) * size.y / size.x;
        let part = |ratio: f32| {
            let size = Point::new(ratio.min(1.0), (1.0 / ratio).min(1.0));
            let [x, y] = options.position;
            let min = Point::new((1.0 - size.x) * x, (1.0 - size.y) * y);
            Rect::new(min, min + size)
        };
        let (kept, placed) = match options.fit {
            Fit::Cover => (part(1.0 / excess), UNIT),
            Fit::Contain => (UNIT, part(excess)),
        };
        let uncrop = |at: Point| Point::new(left + at.x * width, top + at.y * height);
        Ok(Self { shown: Rect::new(uncrop(kept.min), uncrop(kept.max)), placed, picture: placed })
    }

    /// From fractions of the photo to a page of this size.
    pub(crate) fn to_page(self, size: Point) -> Affine {
        let (from, to) = (self.shown.size(), self.placed.size());
        Affine::translate(-self.shown.min)
            .then(Affine::stretch([to.x / from.x, to.y / from.y]))
            .then(Affine::translate(self.placed.min))
            .then(Affine::stretch(size))
    }

    /// The cells of a grid that the photo lies on: left, top, width and height.
    pub(crate) fn cells(&self, grid: [usize; 2]) -> [usize; 4] {
        cells(self.placed, grid)
    }

    /// A source of the photo's shape, as it lies on a grid over the page. Beside it, its edges repeat.
    pub(crate) fn place(&self, level: Level, source: &dyn Rows, grid: [usize; 2]) -> Plane {
        let mut plane = Plane::new(grid[0], grid[1]);
        let [left, top, width, height] = self.cells(grid);
        let [across, down] = source.size().map(|side| side as f32);
        let min = self.shown.min;
        let size = self.shown.size();
        let window = Window {
            origin: [min.x * across, min.y * down],
            size: [size.x * across, size.y * down],
        };
        if let Some(out) = plane.view_mut().crop(left, top, width, height) {
            Resample::new(Filter::Smooth).with_window(window).apply_at(level, source, out);
        }
        if [width, height] == grid {
            return plane;
        }
        let inside = |i: usize, start: usize, len: usize| i.max(start).min(start + len - 1);
        Plane::from_fn(grid[0], grid[1], |x, y| {
            plane.at(inside(x, left, width), inside(y, top, height))
        })
    }

    /// On a grid over the page, 1 where there is photo and 0 beside it; or `None`, if it fills the page.
    pub(crate) fn photo_mask(&self, grid: [usize; 2]) -> Option<Plane> {
        (self.cells(grid) != [0, 0, grid[0], grid[1]]).then(|| rectangle(self.placed, grid))
    }

    /// The sides of the photo that a window shows, on a page of this size; or `None`, if it shows none. A side that is
    /// not shown is given as lying a whole page beyond the page.
    pub(crate) fn exposed_edges(&self, size: Point) -> Option<Rect> {
        let inner = self.picture.inflate(-ROUNDING);
        if self.placed.union(inner) == self.placed {
            return None;
        }
        let before = |side: f32, page: f32| if side > ROUNDING { side * page } else { -page };
        let after =
            |side: f32, page: f32| if side < 1.0 - ROUNDING { side * page } else { 2.0 * page };
        let Rect { min, max } = self.placed;
        Some(Rect::new(
            [before(min.x, size.x), before(min.y, size.y)],
            [after(max.x, size.x), after(max.y, size.y)],
        ))
    }

    /// On a grid over the page, how much of the background is the photo's own; or `None`, if all is. It falls to 0
    /// before each of the [exposed edges](Self::exposed_edges), and an even ruling takes over.
    pub(crate) fn ground_mask(&self, grid: [usize; 2]) -> Option<Plane> {
        let size = Point::from(grid.map(|cells| cells as f32));
        let Rect { min, max } = self.exposed_edges(size)?;
        let depth = GROUND_FADE * size.x.min(size.y);
        let within = |cell: usize, from: f32, to: f32| {
            let at = cell as f32 + 0.5;
            smoothstep(0.0, depth, at - from) * smoothstep(0.0, depth, to - at)
        };
        Some(Plane::from_fn(grid[0], grid[1], |x, y| {
            within(x, min.x, max.x) * within(y, min.y, max.y)
        }))
    }

    /// How much of each cell is within the picture's margins and its oval, whose softness is `vignette`; or
    /// `None`, if all of the page is.
    pub(crate) fn picture_mask(
        &self,
        level: Level,
        grid: [usize; 2],
        vignette: f32,
    ) -> Option<Plane> {
        let mut mask = (cells(self.picture, grid) != [0, 0, grid[0], grid[1]] || vignette > 0.0)
            .then(|| rectangle(self.picture, grid))?;
        if vignette > 0.0 {
            fade_to_oval(level, self.picture, vignette, &mut mask);
        }
        Some(mask)
    }
}

/// The cells of a grid that a part of the page lies on: left, top, width and height.
fn cells(Rect { min, max }: Rect, grid: [usize; 2]) -> [usize; 4] {
    let along = |from: f32, to: f32, cells: usize| {
        let start = ((from * cells as f32 + 0.5) as usize).min(cells - 1);
        (start, ((to * cells as f32 + 0.5) as usize).min(cells).saturating_sub(start).max(1))
    };
    let (left, width) = along(min.x, max.x, grid[0]);
    let (top, height) = along(min.y, max.y, grid[1]);
    [left, top, width, height]
}

/// 1 on a part of the page, and 0 elsewhere.
fn rectangle(part: Rect, grid: [usize; 2]) -> Plane {
    let [left, top, width, height] = cells(part, grid);
    let mut plane = Plane::new(grid[0], grid[1]);
    for y in top..top + height {
        plane.row_mut(y)[left..left + width].fill(1.0);
    }
    plane
}

/// Fades a plane to nothing at the oval that touches the four sides of a part of the page.
fn fade_to_oval(level: Level, part: Rect, softness: f32, plane: &mut Plane) {
    let min = part.min;
    let size = part.size();
    let squared = |i: usize, cells: usize, start: f32, size: f32| {
        let from_middle = 2.0 * ((i as f32 + 0.5) / cells as f32 - start) / size - 1.0;
        from_middle * from_middle
    };
    let [width, height] = plane.size();
    let across = Plane::from_fn(width, 1, |x, _| squared(x, width, min.x, size.x));
    let solid = 1.0 - softness.max(1e-3);
    for y in 0..height {
        let down = squared(y, height, min.y, size.y);
        combine!(level, plane.row_mut(y), [across.values()], |value, across| {
            {
                // Lines keep most of their weight, and then run out quickly to points.
                let out = ramp(solid, 1.0, (across + down).sqrt());
                value * (out.all(1.0) - out * out)
            }
        });
    }
}

/// The product of two masks, where `None` stands for the whole page.
pub(crate) fn intersection(a: Option<Plane>, b: Option<Plane>) -> Option<Plane> {
    match (a, b) {
        (Some(mut a), Some(b)) => {
            a.values_mut().iter_mut().zip(b.values()).for_each(|(a, b)| *a *= b);
            Some(a)
        }
        (a, b) => a.or(b),
    }
}
