//! Several pictures of one size, side by side on a page.

use engrave_ribbon::{Point, Rect};

use crate::layout::{CROP_GAP, CROP_MARK};
use crate::{OutputError, PageSize};

/// A block of pictures. Lengths are CSS pixels, from the block's top left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Imposition {
    /// One picture, once it is trimmed.
    pub(crate) cell: Point,
    /// How far the ink runs on round each picture.
    pub(crate) bleed: f32,
    /// The bare paper between the ink of two pictures.
    pub(crate) gap: f32,
    pub(crate) columns: usize,
    pub(crate) count: usize,
    pub(crate) has_crop_marks: bool,
}

impl Imposition {
    /// Sets as many as fit on a page, up to its `count`, and turns the page to hold more. With no `margin` given, it
    /// leaves room for crop marks if it can. Returns the page's width and height too.
    pub(crate) fn on(
        self,
        page: PageSize,
        margin: Option<f32>,
    ) -> Result<(Self, Point), OutputError> {
        let step = self.step();
        let aspect_ratio = self.cell.x / self.cell.y;
        let fitted = |page: Point, margin: f32| {
            let room = Rect::of_size(page).inflate(0.5 * self.gap - margin).size();
            let [columns, rows] =
                [room.x / step.x, room.y / step.y].map(|count| (count + 1e-4) as usize);
            (
                Self {
                    columns: columns.min(self.count),
                    count: columns.saturating_mul(rows).min(self.count),
                    ..self
                },
                page,
            )
        };
        // Of two that hold as many, the later is taken: the page that lies as the picture does.
        let pages = [page.turned_for(aspect_ratio.recip() + 1e-4), page.turned_for(aspect_ratio)];
        let best = |margin: f32| {
            pages
                .map(|page| fitted(page, margin))
                .into_iter()
                .max_by_key(|fitted| fitted.0.count)
                .filter(|fitted| fitted.0.count > 0)
        };
        let room = Rect::of_size(pages[1]).inflate(-margin.unwrap_or(0.0)).size();
        best(margin.unwrap_or(CROP_GAP + CROP_MARK))
            .or_else(|| best(margin.unwrap_or(0.0)))
            .ok_or(OutputError::OffPage { picture: step - Point::new(self.gap, self.gap), room })
    }

    fn step(&self) -> Point {
        Rect::of_size(self.cell).inflate(self.bleed + 0.5 * self.gap).size()
    }

    /// The width and the height of the block.
    pub(crate) fn size(&self) -> Point {
        let step = self.step();
        Point::new(
            step.x * self.columns as f32 - self.gap,
            step.y * self.count.div_ceil(self.columns) as f32 - self.gap,
        )
    }

    /// The trimmed box of each picture, row by row.
    pub(crate) fn cells(&self) -> Vec<Rect> {
        let step = self.step();
        let corner = |index: usize| {
            Point::new(
                step.x * (index % self.columns) as f32 + self.bleed,
                step.y * (index / self.columns) as f32 + self.bleed,
            )
        };
        (0..self.count).map(corner).map(|corner| Rect::new(corner, corner + self.cell)).collect()
    }

    /// A mark at each end of each line to cut along, outside the block, as far as that keeps to the page.
    pub(crate) fn crop_marks(&self, page: Rect) -> Vec<Vec<Point>> {
        let cells = self.cells();
        let size = self.size();
        let mut marks = Vec::new();
        for is_upright in [true, false] {
            let turned = |at: Point| if is_upright { at } else { Point::new(at.y, at.x) };
            let mut cuts: Vec<_> =
                cells.iter().flat_map(|cell| [turned(cell.min).x, turned(cell.max).x]).collect();
            cuts.sort_by(f32::total_cmp);
            cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            let gap = (CROP_GAP - self.bleed).max(0.0);
            let room = turned(page.max - size).y;
            let reach = [gap, room.min(gap + CROP_MARK)];
            for cut in cuts.into_iter().filter(|_| room > gap + 0.2 * CROP_MARK) {
                marks.push(reach.map(|by| turned(Point::new(cut, -by))).to_vec());
                marks.push(reach.map(|by| turned(Point::new(cut, turned(size).y + by))).to_vec());
            }
        }
        marks
    }
}
