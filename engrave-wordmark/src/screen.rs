//! Keeping a canvas up to date: only what has changed, in six strokes.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, Rect};

use crate::dash::{Dash, Pass};
use crate::lighting::OUTLINE;
use crate::{Lighting, Wordmark};

/// The side of the squares that are redrawn, in pixels. Smaller ones redraw fewer dashes, and make
/// a clip that costs more.
const TILE: f32 = 6.0;
/// The most tiles along a side of the page. A vast page has larger ones.
const MOST_TILES: f32 = 255.0;
/// For each pass: how far ink can lie outside the box of a dash's two ends, in its widths.
const SPREADS: [f32; 4] = [0.36, 0.36, 0.5, 1.0];
/// The pen of the outline while it fades in, numbered after the pens of the six widths.
const FADING: u8 = 7;

/// What a [`Screen`] draws on: a path in CSS pixels, as in Canvas 2D. Each of the last three
/// methods uses the path up.
pub trait Canvas {
    /// Adds a rectangle to the path.
    fn rect(&mut self, rect: Rect);
    /// Starts a line of the path.
    fn move_to(&mut self, at: Point);
    /// Extends the path's last line.
    fn line_to(&mut self, at: Point);
    /// Clears the path's area, and keeps the rest of the frame within it.
    fn wipe(&mut self);
    /// Fills the path with paper, by the nonzero rule.
    fn fill(&mut self);
    /// Strokes the path with ink, with butt ends and a mitre limit of 2.
    fn stroke(&mut self, width: f32);
}

/// A block of tiles, by its first and last columns and rows.
#[derive(Clone, Copy, Debug)]
struct TileRange {
    left: u8,
    right: u8,
    top: u8,
    bottom: u8,
}

impl TileRange {
    #[inline(always)]
    fn row(self, y: usize, columns: usize) -> core::ops::Range<usize> {
        y * columns + usize::from(self.left)..y * columns + usize::from(self.right) + 1
    }

    fn mark(self, stale: &mut [bool], columns: usize) {
        for y in usize::from(self.top)..usize::from(self.bottom) + 1 {
            stale[self.row(y, columns)].fill(true);
        }
    }

    #[inline(always)]
    fn meets(self, stale: &[bool], columns: usize) -> bool {
        for y in usize::from(self.top)..usize::from(self.bottom) + 1 {
            for &is_stale in &stale[self.row(y, columns)] {
                if is_stale {
                    return true;
                }
            }
        }
        false
    }
}

/// A wordmark, and what a canvas now shows of it. It allocates only when it is made.
#[derive(Clone, Debug)]
pub struct Screen {
    wordmark: Wordmark,
    has_paper: bool,
    /// The lighting of the last frame; `None` until the first.
    shown: Option<Lighting>,
    /// For each dash: the pen that it is drawn with, from 1, or 0.
    pens: Vec<u8>,
    /// For each dash: the tiles that it can touch.
    tile_ranges: Vec<TileRange>,
    /// For each dash: its pen if this frame draws it, or 0.
    pending: Vec<u8>,
    /// For each tile: whether this frame redraws it.
    stale: Vec<bool>,
    columns: usize,
    tile: f32,
}

impl Screen {
    /// A screen whose first frame draws everything. With `has_paper`, the letters are filled first.
    pub fn new(wordmark: Wordmark, has_paper: bool) -> Self {
        let Wordmark { size, ref dashes, .. } = wordmark;
        let tile = TILE.max(size.x.max(size.y) / MOST_TILES);
        let widths = wordmark.widths();
        let tile_range = |Dash { from, to, pass, .. }: &Dash| {
            // Its farthest corner or mitre, and a pixel of antialiasing.
            let spread = 1.0 + widths[usize::from(pass.heaviest()) - 1] * SPREADS[*pass as usize];
            let span = |a: f32, b: f32, side: f32| {
                [a.min(b) - spread, a.max(b) + spread].map(|at| (at.min(side) / tile) as u8)
            };
            let [left, right] = span(from.x, to.x, size.x);
            let [top, bottom] = span(from.y, to.y, size.y);
            TileRange { left, right, top, bottom }
        };
        let [columns, rows] = [size.x, size.y].map(|side| (side / tile) as usize + 1);
        Self {
            has_paper,
            shown: None,
            pens: vec![0; dashes.len()],
            tile_ranges: dashes.iter().map(tile_range).collect(),
            pending: vec![0; dashes.len()],
            stale: vec![false; columns * rows],
            columns,
            tile,
            wordmark,
        }
    }

    /// What it draws.
    pub fn wordmark(&self) -> &Wordmark {
        &self.wordmark
    }

    /// Brings `canvas` from the last frame to this one.
    ///
    /// It draws nothing if no dash has changed its width. Otherwise it makes one wipe, one fill if
    /// there is paper, and a stroke for each width in use, with one more while the outline fades in.
    pub fn draw(&mut self, lighting: &Lighting, canvas: &mut impl Canvas) {
        if self.shown == Some(*lighting) || !self.relight(lighting) {
            return;
        }
        for (row, tiles) in self.stale.chunks(self.columns).enumerate() {
            let mut column = 0;
            for run in tiles.chunk_by(|a, b| a == b) {
                let corner = |x: usize, y: usize| Point::new(x as f32, y as f32) * self.tile;
                if run[0] {
                    canvas
                        .rect(Rect::new(corner(column, row), corner(column + run.len(), row + 1)));
                }
                column += run.len();
            }
        }
        canvas.wipe();
        if self.has_paper {
            self.lay_paper(canvas);
        }
        let widths = self.wordmark.widths();
        let outline = widths[usize::from(OUTLINE) - 1] * lighting.fade();
        for (pen, width) in (1..).zip(widths.into_iter().chain([outline])) {
            if self.lay_lines(pen, 0.5 * width.min(outline), canvas) {
                canvas.stroke(width);
            }
        }
    }

    /// Finds the tiles and the dashes to redraw, and returns whether there are any.
    fn relight(&mut self, lighting: &Lighting) -> bool {
        let Self { wordmark, pens, tile_ranges, pending, stale, columns, .. } = self;
        let before = self.shown.replace(*lighting);
        let fade = lighting.fade();
        let has_faded = before.is_some_and(|before| before.fade() != fade);
        let mut has_changed = before.is_none();
        stale.fill(has_changed);
        for (i, dash) in wordmark.dashes.iter().enumerate() {
            let is_outline = matches!(dash.pass, Pass::Outline);
            let pen = match wordmark.weight(dash, lighting) {
                OUTLINE if is_outline && fade < 1.0 => FADING,
                weight => weight,
            };
            if pens[i] != pen || (is_outline && has_faded) {
                pens[i] = pen;
                has_changed = true;
                tile_ranges[i].mark(stale, *columns);
            }
        }
        for i in 0..pending.len() {
            pending[i] =
                if pens[i] > 0 && tile_ranges[i].meets(stale, *columns) { pens[i] } else { 0 };
        }
        has_changed
    }

    fn lay_paper(&self, canvas: &mut impl Canvas) {
        let lines = self.wordmark.dashes.chunk_by(Dash::leads_to);
        for line in lines.filter(|line| line[0].pass == Pass::Outline) {
            canvas.move_to(line[0].from);
            line.iter().for_each(|dash| canvas.line_to(dash.to));
        }
        canvas.fill();
    }

    /// Puts a pen's dashes in the path, joining those that follow one another, and returns whether
    /// there were any. Each stretch of outline runs on by `overlap`, which closes its corners.
    fn lay_lines(&self, pen: u8, overlap: f32, canvas: &mut impl Canvas) -> bool {
        let dashes = &self.wordmark.dashes;
        let pending = &self.pending;
        let mut next = 0;
        while let Some(skipped) = pending[next..].iter().position(|&pending| pending == pen) {
            let start = next + skipped;
            next = start + 1;
            while pending.get(next) == Some(&pen) && dashes[next - 1].leads_to(&dashes[next]) {
                next += 1;
            }
            let (first, last) = (&dashes[start], &dashes[next - 1]);
            if first.pass == Pass::Outline {
                let beyond = |dash: &Dash| (dash.to - dash.from).unit() * overlap;
                canvas.move_to(first.from - beyond(first));
                dashes[start..next - 1].iter().for_each(|dash| canvas.line_to(dash.to));
                canvas.line_to(last.to + beyond(last));
            } else {
                canvas.move_to(first.from);
                canvas.line_to(last.to);
            }
        }
        next > 0
    }
}
