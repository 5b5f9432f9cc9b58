//! Rows of plain tone, with no allocator.

use core::fmt::{self, Write};
use core::ops::Range;

use engrave_core::{Channel, Histogram, Levels, Pixels, Rows, ViewMut, simd};

use crate::{AsciiError, AsciiOptions, Grid, Page, Ramp};

/// How many pixels of a row are converted at once, on the stack.
const CHUNK: usize = 64;

/// A photo in characters, for a program with no allocator. It displays as lines of text with no trailing spaces.
///
/// Each character stands for the mean lightness of its cell, after automatic levels. Unlike `Ascii`, it does not
/// sharpen edges or treat a face apart, so it ignores the options `face` and `eyes`.
///
/// ```
/// use engrave_ascii::{AsciiOptions, Format, Page, Pixels, PlainAscii};
///
/// let photo = Pixels::new(&[0, 128, 255, 0], 4, 1, Format::Grey)?;
/// let rows = PlainAscii::new(photo, Page::LIGHT, &AsciiOptions::DEFAULT.with_columns(Some(4)))?;
/// assert_eq!(format!("{rows}"), "@* @\n"); // Or `write!` it to a serial port.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct PlainAscii<'a> {
    photo: Pixels<'a>,
    grid: Grid,
    ramp: Ramp,
    light_ink: bool,
    levels: Levels,
}

impl<'a> PlainAscii<'a> {
    /// Lays a grid over a photo, whose alpha marks the subject. This reads every pixel, and so does each display.
    pub fn new(photo: Pixels<'a>, page: Page, options: &AsciiOptions) -> Result<Self, AsciiError> {
        let grid = Grid::new(photo.size(), page, options)?;
        let cells =
            (0..grid.rows).flat_map(|row| (0..grid.columns).map(move |column| [column, row]));
        let histogram: Histogram = cells.filter_map(|cell| lightness(photo, &grid, cell)).collect();
        let levels = Levels::automatic(&histogram);
        Ok(Self { photo, grid, ramp: options.ramp, light_ink: page.light_ink, levels })
    }

    /// The character of a cell. It is a space outside the subject.
    fn character(&self, cell: [usize; 2]) -> char {
        let Some(mean) = lightness(self.photo, &self.grid, cell) else { return ' ' };
        let mut light = [mean];
        if let Ok(view) = ViewMut::new(&mut light, 1, 1) {
            self.levels.apply(view);
        }
        self.ramp.character(if self.light_ink { light[0] } else { 1.0 - light[0] })
    }
}

impl fmt::Display for PlainAscii<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.grid.rows {
            let character = |column: usize| self.character([column, row]);
            let end = (0..self.grid.columns).rfind(|&column| character(column) != ' ');
            for column in 0..end.map_or(0, |last| last + 1) {
                f.write_char(character(column))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

/// The mean luminance of the subject in a cell, or `None` unless the subject covers over half of the cell.
fn lightness(photo: Pixels<'_>, grid: &Grid, cell: [usize; 2]) -> Option<f32> {
    let [across, down] = [0, 1].map(|axis| pixels_along(photo, grid, cell, axis));
    let level = simd::detect();
    let sum = |channel: Channel| {
        let mut buffer = [0.0; CHUNK];
        let mut sum = 0.0;
        for y in down.clone() {
            for x in across.clone().step_by(CHUNK) {
                let chunk = &mut buffer[..CHUNK.min(across.end - x)];
                sum +=
                    f64::from(photo.channel(channel).read(level, x, y, chunk).iter().sum::<f32>());
            }
        }
        sum
    };
    // Luminance is read multiplied by alpha.
    let cover = sum(Channel::Alpha);
    let is_subject = cover > 0.5 * (across.len() * down.len()) as f64;
    is_subject.then(|| (sum(Channel::Luminance) / cover) as f32)
}

/// The photo's columns (axis 0) or rows (axis 1) that a cell covers. There is always at least one.
fn pixels_along(photo: Pixels<'_>, grid: &Grid, cell: [usize; 2], axis: usize) -> Range<usize> {
    let step = grid.window.size[axis] / [grid.columns, grid.rows][axis] as f32;
    let edge = |cells: usize| (grid.window.origin[axis] + cells as f32 * step) as usize;
    let side = photo.size()[axis];
    let start = edge(cell[axis]).min(side - 1);
    start..edge(cell[axis] + 1).clamp(start + 1, side)
}
