//! Lines of even width, which a file can hold as strokes.

use alloc::{collections::BTreeMap, vec::Vec};

use engrave_ribbon::{Point, Rect, StrokePoint, simplify_polyline};

/// Widths are rounded to this share of a step of the grid.
const WIDTH_STEP: f32 = 0.125;
/// The most points in one stroke. Some readers refuse a longer path.
const MOST_POINTS: usize = 2000;

/// The strokes of one ink, by their width. Each has square ends and round joins.
#[derive(Clone, Debug, Default)]
pub(crate) struct EvenStrokes(BTreeMap<u32, Vec<Vec<Point>>>);

impl EvenStrokes {
    /// Whether a line has one width all along, and keeps to a page.
    pub(crate) fn suits(points: &[StrokePoint], page: Rect, grid: f32) -> bool {
        let width = points.first().map_or(0.0, |point| point.width);
        points.len() > 1
            && width > grid
            && points
                .iter()
                .all(|point| point.width == width && page.inflate(grid).contains(point.at))
    }

    pub(super) fn add(&mut self, points: &[StrokePoint], closed: bool, grid: f32) {
        // A ring runs on over its first side, which leaves no notch where it ends.
        let again = &points[..if closed { 2 } else { 0 }];
        let line = simplify_polyline(points.iter().chain(again).map(|point| point.at), grid);
        let strokes = self.0.entry((points[0].width / grid / WIDTH_STEP + 0.5) as u32).or_default();
        let mut rest = line.as_slice();
        while rest.len() > MOST_POINTS {
            strokes.push(rest[..MOST_POINTS].to_vec());
            rest = &rest[MOST_POINTS - 2..];
        }
        strokes.push(rest.to_vec());
    }

    /// Each width in steps of the grid, and the strokes that have it.
    pub(super) fn by_width(&self) -> impl Iterator<Item = (f32, &[Vec<Point>])> {
        self.0.iter().map(|(&width, strokes)| (width as f32 * WIDTH_STEP, strokes.as_slice()))
    }
}
