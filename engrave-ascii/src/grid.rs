//! How a photo and a page are cut into cells.

use engrave_core::Window;
use engrave_core::options::{OptionError, Options, between};

use crate::AsciiOptions;

/// The longest side of a photo or a page, in pixels.
const LONGEST_SIDE: f32 = 1e6;
/// The most rows that columns are chosen for, when none are asked for.
const MOST_AUTOMATIC_ROWS: f32 = 1000.0;

/// What the characters are set on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// The width and the height in CSS pixels, which the photo covers, losing what sticks out.
    /// With none, the page has the photo's shape and room for 84 columns.
    pub size: Option<[f32; 2]>,
    /// Whether the ink is lighter than the paper, so that dense characters stand for light.
    pub light_ink: bool,
}

impl Page {
    /// Dark ink on light paper.
    pub const LIGHT: Self = Self { size: None, light_ink: false };
    /// Light ink on dark paper.
    pub const DARK: Self = Self { size: None, light_ink: true };

    /// Sets the [`size`](Self::size).
    #[must_use]
    pub const fn with_size(self, size: [f32; 2]) -> Self {
        Self { size: Some(size), ..self }
    }
}

/// Cells that fill a page exactly, and the part of a photo that they show.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grid {
    /// Cells in a row.
    pub columns: usize,
    /// Rows of cells.
    pub rows: usize,
    /// A cell's height over its width.
    pub cell: f32,
    /// What shows of the photo, in its pixels.
    pub window: Window,
}

impl Grid {
    /// The usual width of a cell, in CSS pixels: as small as characters can still be told apart.
    pub const CELL_WIDTH: f32 = 4.75;
    /// The usual height of a cell over its width: a monospace font set solid.
    pub const CELL: f32 = 1.7;
    /// The columns on a page of no given size.
    pub const USUAL_COLUMNS: usize = 84;
    /// The most cells in a row.
    pub const MOST_COLUMNS: usize = 1000;
    /// The most cells in all.
    pub const MOST_CELLS: usize = 1_000_000;
    /// A cell is sampled at this many points across, and as many down.
    pub const SAMPLES: usize = 4;

    /// The grid for a photo of this width and height.
    pub fn new(photo: [usize; 2], page: Page, options: &AsciiOptions) -> Result<Self, AsciiError> {
        options.validate().map_err(AsciiError::Option)?;
        let Window { origin: [left, top], size: [across, down] } = cropped(photo, options.crop);
        let [width, height] = page.size.unwrap_or([across, down]);
        if ![across, down, width, height].iter().all(|side| between(*side, 0.01, LONGEST_SIDE)) {
            return Err(AsciiError::Size);
        }
        let cell = options.cell.unwrap_or(Self::CELL);
        let rows_to_a_column = height / width / cell;
        let room = page.size.map_or(Self::USUAL_COLUMNS as f32, |_| width / Self::CELL_WIDTH);
        let columns = options.columns.unwrap_or_else(|| {
            let fitting = room.min(MOST_AUTOMATIC_ROWS / rows_to_a_column);
            ((fitting + 0.5) as usize).clamp(1, Self::MOST_COLUMNS)
        });
        let rows = ((columns as f32 * rows_to_a_column + 0.5) as usize).max(1);
        if columns.saturating_mul(rows) > Self::MOST_CELLS {
            return Err(AsciiError::TooManyCells);
        }
        let scale = (across / width).min(down / height);
        let size = [width * scale, height * scale];
        let origin = [left + 0.5 * (across - size[0]), top + 0.5 * (down - size[1])];
        Ok(Self { columns, rows, cell, window: Window { origin, size } })
    }

    /// The share of its size that the photo can be scaled down to with no loss.
    pub fn useful_scale(&self) -> f32 {
        (Self::SAMPLES as f32 * self.columns as f32 / self.window.size[0]).min(1.0)
    }

    /// The width and the height, in cell widths: the unit in which a circle is round.
    pub fn extent(&self) -> [f32; 2] {
        [self.columns as f32, self.rows as f32 * self.cell]
    }

    /// The middle of a cell, in cell widths.
    pub fn centre(&self, column: usize, row: usize) -> [f32; 2] {
        [column as f32 + 0.5, (row as f32 + 0.5) * self.cell]
    }
}

/// What the option `crop` leaves of a photo of this size, in its pixels.
fn cropped(photo: [usize; 2], [left, top, width, height]: [f32; 4]) -> Window {
    let [across, down] = photo.map(|side| side as f32);
    Window {
        origin: [left * across, top * down],
        size: [width.min(1.0 - left) * across, height.min(1.0 - top) * down],
    }
}

/// Why a picture could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AsciiError {
    /// An option is out of its range.
    #[error(transparent)]
    Option(OptionError),
    /// A side of the photo or of the page is not from 0.01 pixels to a million.
    #[error("the width and the height must be from 0.01 px to a million")]
    Size,
    /// There would be more than [`Grid::MOST_CELLS`].
    #[error("columns must be fewer for a picture this tall: the limit is a million cells")]
    TooManyCells,
    /// Every pixel of a still photo is transparent. [`Ascii`](crate::Ascii) itself writes a blank for that, since a
    /// frame of a video may well be.
    #[error("the photo is wholly transparent, so there is nothing to write")]
    Transparent,
}
