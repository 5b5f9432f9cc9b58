//! Where a photo lies on a page.

use alloc::vec::Vec;

use engrave_analysis::PhotoView;
use engrave_core::easing::{ramp, smoothstep};
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{Filter, Level, Plane, Resample, Rows, Window, combine};
use engrave_hatch::Field;
use engrave_ribbon::{Affine, Point, Rect};

use crate::error::LONGEST_SIDE;
use crate::{Fit, PortraitError, PortraitOptions};

/// Where a window passes the photo, the photo's own background fades out over this share of the page's shorter side.
const GROUND_FADE: f32 = 0.14;

/// A window that passes the photo by less than this share of the page does so only by rounding.
const ROUNDING: f32 = 1e-3;

/// A photo that is turned between quarter turns is first scaled to this many cells for each of the page's, so that
/// interpolating between them loses little.
const OVERSAMPLING: f32 = 1.5;
/// It is not enlarged beyond this many cells along a side, which bounds the memory that a long thin page takes.
const MOST_ENLARGED: f32 = 4096.0;

/// The part of a photo that a page shows, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// The photo once it is cropped and turned.
    view: PhotoView,
    /// The part of that view, in fractions of it.
    shown: Rect,
    /// Where that lies, in fractions of the page.
    pub(crate) placed: Rect,
    /// What the picture takes up of the page. With a window, that is all of it.
    pub(crate) picture: Rect,
}

impl Placement {
    /// The whole photo, stretched over the whole page.
    #[cfg(feature = "burin")]
    pub(crate) const WHOLE: Self = Self {
        view: PhotoView::whole(Rect::UNIT.max),
        shown: Rect::UNIT,
        placed: Rect::UNIT,
        picture: Rect::UNIT,
    };

    /// Places a view of a photo on a page, through a window or as the options say. A window is the part of
    /// the view that the page shows, in fractions of the view, and may reach past it.
    pub(crate) fn new(
        view: PhotoView,
        window: Option<Rect>,
        size: Point,
        options: &PortraitOptions,
    ) -> Result<Self, PortraitError> {
        if ![size.x, size.y].iter().all(|side| (0.01..=LONGEST_SIDE as f32).contains(side)) {
            return Err(PortraitError::Size);
        }
        if let Some(window) = window {
            let shown = window.intersection(Rect::UNIT);
            let across = window.size();
            let on_page = |at: Point| {
                Point::new((at.x - window.min.x) / across.x, (at.y - window.min.y) / across.y)
            };
            return Ok(Self {
                view,
                shown,
                placed: Rect::new(on_page(shown.min), on_page(shown.max)),
                picture: Rect::UNIT,
            });
        }
        // How many times too wide the view is for the page.
        let excess = view.size.x / view.size.y * size.y / size.x;
        let part = |across: f32, down: f32| {
            let size = Point::new(across.min(1.0), down.min(1.0));
            let [x, y] = options.position;
            let min = Point::new((1.0 - size.x) * x, (1.0 - size.y) * y);
            Rect::new(min, min + size)
        };
        // The page's width and height, in fractions of the view.
        let is_height_fitted = (excess > 1.0) == (options.fit == Fit::Cover);
        let fitted = if is_height_fitted { [1.0 / excess, 1.0] } else { [1.0, excess] };
        let [across, down] = fitted.map(|share| share / options.zoom);
        let placed = part(1.0 / across, 1.0 / down);
        Ok(Self { view, shown: part(across, down), placed, picture: placed })
    }

    /// The width and the height of what is shown, in the photo's pixels.
    pub(crate) fn shown_pixels(&self) -> Point {
        let share = self.shown.size();
        Point::new(share.x * self.view.size.x, share.y * self.view.size.y)
    }

    /// From fractions of the photo to a page of this size.
    pub(crate) fn to_page(self, size: Point) -> Affine {
        self.view.from_photo.then(between(self.shown, self.placed)).then(Affine::stretch(size))
    }

    /// From fractions of the page to fractions of the photo.
    #[cfg(feature = "burin")]
    pub(crate) fn to_photo(self) -> Affine {
        between(self.placed, self.shown).then(self.view.to_photo)
    }

    /// The cells of a grid that the photo lies on: left, top, width and height.
    pub(crate) fn cells(&self, grid: [usize; 2]) -> [usize; 4] {
        cells(self.placed, grid)
    }

    /// A source of the photo's shape, as it lies on a grid over the page. Beside it, its edges repeat.
    pub(crate) fn place(&self, level: Level, source: &dyn Rows, grid: [usize; 2]) -> Plane {
        let [left, top, width, height] = self.cells(grid);
        let to_source =
            self.view.to_photo.then(Affine::stretch(source.size().map(|side| side as f32)));
        let mut part = to_source.bounds_of(self.shown);
        if self.view.slanted_corners().is_some() {
            part = part.intersection(Rect::of_size(source.size().map(|side| side as f32)));
        }
        let scaled = |[columns, rows]: [usize; 2]| {
            let mut plane = Plane::new(columns, rows);
            let window = Window { origin: part.min.into(), size: part.size().into() };
            Resample::new(Filter::Smooth).with_window(window).apply_at(
                level,
                source,
                plane.view_mut(),
            );
            plane
        };
        let plane = if self.view.is_turned() {
            let cells = Rect::of_size([width as f32, height as f32]);
            let to_part =
                between(cells, self.shown).then(to_source).then(Affine::translate(-part.min));
            let upright = Field::new(scaled(grid_before_turn(part.size(), to_part)), part.size());
            Plane::from_fn(width, height, |x, y| {
                upright.at(to_part.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5)))
            })
        } else {
            scaled([width, height])
        };
        if [width, height] == grid {
            return plane;
        }
        let inside = |i: usize, start: usize, len: usize| i.saturating_sub(start).min(len - 1);
        Plane::from_fn(grid[0], grid[1], |x, y| {
            plane.at(inside(x, left, width), inside(y, top, height))
        })
    }

    /// On a grid over the page, 1 where there is photo and 0 beside it; or `None`, if it fills the page.
    pub(crate) fn photo_mask(&self, grid: [usize; 2]) -> Option<Plane> {
        let upright =
            (self.cells(grid) != [0, 0, grid[0], grid[1]]).then(|| rectangle(self.placed, grid));
        intersection(upright, self.within_slanted_sides(grid, 1.0))
    }

    /// On a grid over the page, a share that rises from 0 at the photo's slanted sides to 1 at `depth` cells within them;
    /// or `None`, if they do not slant. A side that does not cross the page is left out.
    fn within_slanted_sides(&self, grid: [usize; 2], depth: f32) -> Option<Plane> {
        let page = Rect::of_size(grid.map(|cells| cells as f32));
        let to_cells = between(self.shown, self.placed).then(Affine::stretch(page.max));
        let corners = self.view.slanted_corners()?.map(|corner| to_cells.apply(corner));
        // Each side is one of its ends, and the way into the photo.
        let sides = [0, 1, 2, 3]
            .map(|side| (corners[side], (corners[(side + 3) % 4] - corners[side]).unit()));
        let crosses = |&(end, inward): &(Point, Point)| {
            page.corners().iter().any(|&at| (at - end).dot(inward) < 0.0)
        };
        let sides: Vec<_> = sides.into_iter().filter(crosses).collect();
        Some(Plane::from_fn(grid[0], grid[1], |x, y| {
            let at = Point::new(x as f32 + 0.5, y as f32 + 0.5);
            sides
                .iter()
                .map(|&(end, inward)| smoothstep(0.0, depth, (at - end).dot(inward)))
                .product()
        }))
    }

    /// The sides of the photo that a window shows, on a page of this size; or `None`, if it shows none. A side that is
    /// not shown is given as lying a whole page beyond the page.
    fn exposed_edges(&self, size: Point) -> Option<Rect> {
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
        let depth = GROUND_FADE * size.x.min(size.y);
        if let Some(mask) = self.within_slanted_sides(grid, depth) {
            return Some(mask);
        }
        let Rect { min, max } = self.exposed_edges(size)?;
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

/// The map that takes one box to another.
fn between(from: Rect, to: Rect) -> Affine {
    let (before, after) = (from.size(), to.size());
    Affine::translate(-from.min)
        .then(Affine::stretch([after.x / before.x, after.y / before.y]))
        .then(Affine::translate(to.min))
}

/// The grid that a part of a source is scaled to before it is turned. `to_part` maps the page's cells to the part's
/// pixels. At a quarter turn, the two grids have the same cells.
fn grid_before_turn(part: Point, to_part: Affine) -> [usize; 2] {
    let Affine { x, y, .. } = to_part;
    let oversampling = if x.x * x.y == 0.0 { 1.0 } else { OVERSAMPLING };
    [(part.x, Point::new(x.x, y.x)), (part.y, Point::new(x.y, y.y))].map(|(pixels, step)| {
        let cells = (oversampling * pixels / step.length()).min(pixels.max(MOST_ENLARGED));
        ((cells + 0.5) as usize).max(1)
    })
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
