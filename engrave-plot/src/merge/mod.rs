//! Merging shapes, so that any fill rule gives the same picture and a laser burns nothing twice.
//!
//! Outlines are cut into square tiles as they come. Each tile is merged by itself, which keeps the work in the
//! cache, and lets threads share it. The tiles are stitched together again as they are read.

mod copies;
mod divide;
mod even;
#[cfg(feature = "curves")]
mod regions;
mod stitch;
mod tile;

use alloc::{collections::BTreeMap, vec::Vec};
use core::fmt::{self, Write};

use engrave_ribbon::{
    Error, FillSink, Ink, OutlineSink, Point, Polygons, Rect, StrokePoint, StrokeSink,
};

pub use copies::SvgCopies;
pub use tile::Tile;

use self::divide::divide;
pub(crate) use self::even::EvenStrokes;
use crate::Page;
use crate::buffer::{StrokeBuffer, buffer_strokes};
use crate::markup::PathWriter;
use crate::svg::{on_page, outline};

/// The side of a tile, in steps of the grid: about 34 lines of an engraving.
const TILE: u32 = 2048;
/// The most tiles along a page. A longer one has larger tiles.
const MOST_TILES: f32 = 512.0;
/// The most corners in one polygon: Illustrator takes no subpath of over 32,000 points.
pub(crate) const MOST_CORNERS: usize = 31_000;
/// The most bytes of data in one path. libxml2, which librsvg and Inkscape read with, gives up at
/// ten million.
const MOST_PATH_BYTES: usize = 9_500_000;
/// libxml2 also gives up if it has held that much text at once, and lets go only where it has
/// nearly used up what it has read. This much space after a long path makes sure that it does.
const PADDING_BYTES: usize = 16_384;
/// The most steps of the grid along a page whose shapes are merged.
const REACH: f32 = 2.5e8;

/// A corner, in whole steps of a page's grid.
pub type GridPoint = [i32; 2];

/// The nearest point of the grid.
pub(crate) fn on_grid(at: Point, grid: f32) -> Result<GridPoint, Error> {
    let steps = at / grid;
    if !(steps.x.abs() < REACH && steps.y.abs() < REACH) {
        return Err(Error::OutOfRange);
    }
    Ok([steps.x, steps.y].map(|steps| (f64::from(steps) + 0.5_f64.copysign(steps.into())) as i32))
}

/// A [`FillSink`] that merges each ink's shapes and ribbons, cut off and simplified as in an [`Svg`](crate::Svg).
///
/// Time and memory are linear in the corners, of which each takes eight bytes.
///
/// ```
/// use engrave_plot::{Merger, Page};
/// use engrave_ribbon::{Ink, StrokePoint, StrokeSink};
///
/// let mut merger = Merger::new(Page::new([20.0, 20.0], 0.05));
/// for ends in [[(0.0, 9.0), (20.0, 9.0)], [(9.0, 0.0), (9.0, 20.0)]] {
///     merger.stroke(Ink::MAIN, false, &ends.map(|at| StrokePoint::new(at, 2.0)))?;
/// }
/// // A cross has twelve corners.
/// merger.finish().polygons(Ink::MAIN, |polygon| Ok::<_, ()>(assert_eq!(polygon.len(), 12)));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Debug)]
pub struct Merger {
    bounds: Rect,
    tiler: Tiler,
    /// The lines that stay strokes, if any may.
    strokes: Option<BTreeMap<Ink, EvenStrokes>>,
    buffer: StrokeBuffer,
}

/// An [`OutlineSink`] that shares each polygon out among the tiles that it reaches.
#[derive(Debug)]
struct Tiler {
    grid: f32,
    /// The side of a tile, which is a power of two.
    side: i32,
    ink: Ink,
    open: Vec<GridPoint>,
    /// How many filled shapes have been begun. Ribbons count as parts of the last.
    shapes: u32,
    /// By ink, row and column.
    tiles: BTreeMap<(Ink, i32, i32), Tile>,
}

impl OutlineSink for Tiler {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        self.open.push(on_grid(at, self.grid)?);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        tile::share_out(&self.open, self.side, &mut |[column, row], piece| {
            let tile = self.tiles.entry((self.ink, row, column)).or_default();
            tile.enter_shape(self.shapes);
            tile.add(piece);
        });
        self.open.clear();
        Ok(())
    }
}

impl Merger {
    /// No shapes yet, for this page.
    pub fn new(page: Page<'_>) -> Self {
        let steps = (page.size.x.max(page.size.y) / page.grid).min(REACH);
        let side = TILE.max((steps / MOST_TILES) as u32).next_power_of_two() as i32;
        let tiler = Tiler {
            grid: page.grid,
            side,
            ink: Ink::MAIN,
            open: Vec::new(),
            shapes: 0,
            tiles: BTreeMap::new(),
        };
        Self { bounds: page.bounds(), tiler, strokes: None, buffer: StrokeBuffer::default() }
    }

    /// Leaves each line of even width as a stroke, which is far smaller than its merged outline. A laser would take
    /// such a stroke for a line to cut.
    #[must_use]
    pub fn keeping_strokes(self) -> Self {
        Self { strokes: Some(BTreeMap::new()), ..self }
    }

    /// Makes an ink's result all of `ground` that its shapes leave bare, as the ground of a relief is cut away round
    /// them. Call it before any tile is merged.
    pub fn cut_out_of(&mut self, ink: Ink, ground: Rect) -> Result<(), Error> {
        let Tiler { grid, side, ref mut tiles, .. } = self.tiler;
        let [left, top] = on_grid(ground.min, grid)?;
        let [right, bottom] = on_grid(ground.max, grid)?;
        let corners = |[left, top]: GridPoint, [right, bottom]: GridPoint| {
            [[left, top], [right, top], [right, bottom], [left, bottom]]
        };
        tile::share_out(
            &corners([left, top], [right, bottom]),
            side,
            &mut |[column, row], piece| {
                let [min, max] = tile::bounds(piece);
                tiles.entry((ink, row, column)).or_default().ground = Some(corners(min, max));
            },
        );
        tiles.retain(|key, tile| key.0 != ink || tile.ground.is_some());
        Ok(())
    }

    /// The tiles so far. To share the work among threads, [merge](Tile::merge) each before finishing.
    pub fn tiles(&mut self) -> impl ExactSizeIterator<Item = &mut Tile> + Send {
        self.tiler.tiles.values_mut()
    }

    /// Merges each tile that is not merged yet.
    pub fn finish(self) -> Merged {
        let mut layers = BTreeMap::<Ink, Vec<Tile>>::new();
        for ((ink, ..), mut tile) in self.tiler.tiles {
            tile.merge();
            layers.entry(ink).or_default().push(tile);
        }
        let strokes = self.strokes.unwrap_or_default();
        for &ink in strokes.keys() {
            layers.entry(ink).or_default();
        }
        Merged { side: self.tiler.side, layers, strokes }
    }
}

impl StrokeSink for Merger {
    type Error = Error;

    buffer_strokes!();

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        self.tiler.ink = ink;
        let grid = self.tiler.grid;
        let bounds = self.bounds;
        match self.strokes.as_mut().filter(|_| EvenStrokes::suits(points, bounds, grid)) {
            Some(strokes) => strokes.entry(ink).or_default().add(points, closed, grid),
            None => outline(points, closed, grid, bounds, &mut self.tiler)?,
        }
        Ok(())
    }
}

impl FillSink for Merger {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.tiler.ink = ink;
        self.tiler.shapes = self.tiler.shapes.wrapping_add(1);
        on_page(self.tiler.grid, self.bounds, &mut self.tiler).polygons(shape)
    }
}

/// Shapes of which none overlaps another of its ink.
#[derive(Clone, Debug)]
pub struct Merged {
    side: i32,
    layers: BTreeMap<Ink, Vec<Tile>>,
    strokes: BTreeMap<Ink, EvenStrokes>,
}

impl Merged {
    /// The inks that have any shapes, in order.
    pub fn inks(&self) -> impl Iterator<Item = Ink> {
        self.layers.keys().copied()
    }

    /// About how many corners an ink's polygons have.
    pub fn corners(&self, ink: Ink) -> usize {
        self.layers.get(&ink).into_iter().flatten().map(Tile::corners).sum()
    }

    /// Visits each polygon of an ink. They are to be filled together, by either rule. None has over 32,000
    /// corners: a shape that would is left as pieces that touch.
    pub fn polygons<E>(
        &self,
        ink: Ink,
        mut visit: impl FnMut(&[GridPoint]) -> Result<(), E>,
    ) -> Result<(), E> {
        stitch::stitch(self.layers.get(&ink).map_or(&[], Vec::as_slice), self.side, &mut visit)
    }

    /// The lines of an ink that [stayed strokes](Merger::keeping_strokes): each width, in steps of the grid, and the
    /// polylines that have it. They are to be drawn with square ends and round joins.
    pub fn strokes(&self, ink: Ink) -> impl Iterator<Item = (f32, &[Vec<Point>])> {
        self.strokes.get(&ink).into_iter().flat_map(EvenStrokes::by_width)
    }

    /// Writes an SVG document. Each ink is one path, so that no renderer shows a seam; or, if other programs could
    /// not open that, a few paths that part along the lines.
    pub fn write_svg(mut self, out: &mut dyn Write, page: Page<'_>) -> Result<(), Error> {
        page.open(out)?;
        for ink in self.inks().collect::<Vec<_>>() {
            page.open_ink(out, ink, None)?;
            self.write_ink(out, page, ink)?;
            out.write_str("</g>\n")?;
        }
        page.close(out)
    }

    /// Writes the paths of one ink, and lets go of its tiles.
    fn write_ink(&mut self, out: &mut dyn Write, page: Page<'_>, ink: Ink) -> Result<(), Error> {
        write_paths(out, self.layers.remove(&ink).unwrap_or_default(), self.side)?;
        self.strokes(ink)
            .try_for_each(|(width, strokes)| page.write_even_strokes(out, ink, width, strokes))
    }
}

/// Writes tiles as one path; or, if that would be too large, each half of them so.
fn write_paths(out: &mut dyn Write, tiles: Vec<Tile>, side: i32) -> Result<(), Error> {
    if tiles.len() > 1 && tiles.iter().map(Tile::bytes).sum::<usize>() > MOST_PATH_BYTES {
        return divide(tiles, side).into_iter().try_for_each(|half| write_paths(out, half, side));
    }
    let mut path = PathWriter::new(1.0);
    stitch::stitch(&tiles, side, &mut |polygon| {
        polygon
            .iter()
            .try_for_each(|&[x, y]| path.encoder.corner(Point::new(x as f32, y as f32)))?;
        path.encoder.close()
    })?;
    let bytes = path.len();
    path.end_path(out)?;
    Ok(pad_after_path(out, bytes)?)
}

/// Writes the space that must follow a path of so many bytes, if it is a long one.
pub(crate) fn pad_after_path(out: &mut dyn Write, bytes: usize) -> fmt::Result {
    if bytes > MOST_PATH_BYTES / 20 {
        writeln!(out, "{:PADDING_BYTES$}", "")?;
    }
    Ok(())
}
