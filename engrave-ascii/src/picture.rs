//! The still picture.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use engrave_core::Pixels;

use crate::tone::Cells;
use crate::{AsciiError, AsciiOptions, FaceChoice, FaceOval, Grid, Page, Ramp};

/// Where waves start in a picture with no face, as fractions of it: a little above the middle.
const USUAL_EYES: [f32; 2] = [0.5, 0.4];
/// The height of a head that is known only by its eyes, as a share of the picture's shorter side.
const USUAL_HEAD: f32 = 0.55;
/// The steps in which a cell's ink is kept.
const STEPS: f32 = 255.0;

/// The six kinds of character in a row. Each has one opacity, so one call draws all of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The third of the tones with the least ink.
    Faint,
    /// The middle third.
    Middle,
    /// The third with the most ink.
    Strong,
    /// Code, under the lens or a ring.
    Lens,
    /// What a wave is writing.
    Front,
    /// The dots that run ahead of a wave.
    Dots,
}

impl Style {
    /// Every style, the three tone bands first.
    pub const ALL: [Self; 6] =
        [Self::Faint, Self::Middle, Self::Strong, Self::Lens, Self::Front, Self::Dots];

    /// How much of the ink's colour it takes. Small characters alone span too few tones for a face.
    pub const fn opacity(self) -> f32 {
        match self {
            Self::Faint => 0.42,
            Self::Middle => 0.68,
            Self::Strong => 0.95,
            Self::Lens | Self::Front => 1.0,
            Self::Dots => 0.3,
        }
    }

    /// The tone band for ink from 0 to 1.
    pub fn band(ink: f32) -> Self {
        Self::ALL[((3.0 * ink) as usize).min(2)]
    }
}

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The character.
    pub character: char,
    /// How it is inked.
    pub style: Style,
}

impl Mark {
    /// Bare paper.
    pub const BLANK: Self = Self { character: ' ', style: Style::Faint };

    pub(crate) fn of(ramp: &Ramp, ink: f32) -> Self {
        Self { character: ramp.character(ink), style: Style::band(ink) }
    }
}

/// A photo in characters. It displays as lines of plain text, with no spaces at their ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Ascii {
    grid: Grid,
    ramp: Ramp,
    inks: Vec<Option<u8>>,
    face: Option<FaceOval>,
    eyes: [f32; 2],
}

impl Ascii {
    /// Writes a photo, whose alpha marks the subject. The cost is linear in its pixels and in the
    /// cells.
    pub fn new(photo: Pixels<'_>, page: Page, options: &AsciiOptions) -> Result<Self, AsciiError> {
        Self::within(photo, None, page, options)
    }

    /// Writes the part of a photo that is white in `matte`. The matte has the photo's shape, and any size.
    pub fn within(
        photo: Pixels<'_>,
        matte: Option<Pixels<'_>>,
        page: Page,
        options: &AsciiOptions,
    ) -> Result<Self, AsciiError> {
        let grid = Grid::new(photo.size(), page, options)?;
        let cells = Cells::sample(photo, matte, &grid, page.light_ink);
        let extent = grid.extent();
        let size = photo.size();
        let place = |fractions: [f32; 2]| {
            let along = |i: usize| {
                (fractions[i] * size[i] as f32 - grid.window.origin[i]) / grid.window.size[i]
                    * extent[i]
            };
            [along(0), along(1)]
        };
        let eyes = options.eyes.map(place);
        let face = match options.face {
            FaceChoice::None => None,
            FaceChoice::Within([x, y, width, height]) => {
                let corner = place([x, y]);
                let centre = place([x + 0.5 * width, y + 0.5 * height]);
                Some(FaceOval { centre, radii: [centre[0] - corner[0], centre[1] - corner[1]] })
            }
            FaceChoice::Auto => {
                let found = FaceOval::estimate(cells.subject.view(), grid.cell);
                let head = found.map_or(USUAL_HEAD * extent[0].min(extent[1]), |face| face.head());
                eyes.map(|eyes| FaceOval::around_eyes(eyes, head)).or(found)
            }
        };
        let usual = [USUAL_EYES[0] * extent[0], USUAL_EYES[1] * extent[1]];
        let eyes = eyes.or(face.map(|face| face.eyes())).unwrap_or(usual);

        let ink = cells.ink(&grid, face);
        let subject = cells.subject.values();
        let inks = ink.values().iter().zip(subject);
        let inks = inks.map(|(ink, cover)| (*cover > 0.5).then_some((ink * STEPS + 0.5) as u8));
        Ok(Self { grid, ramp: options.ramp, inks: inks.collect(), face, eyes })
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Its characters.
    pub fn ramp(&self) -> &Ramp {
        &self.ramp
    }

    /// The face, as it was given or estimated.
    pub fn face(&self) -> Option<FaceOval> {
        self.face
    }

    /// Where waves start, in cell widths.
    pub fn eyes(&self) -> [f32; 2] {
        self.eyes
    }

    /// A cell's ink from 0 to 1; none outside the subject or the grid.
    pub fn ink(&self, column: usize, row: usize) -> Option<f32> {
        let Grid { columns, rows, .. } = self.grid;
        let ink =
            if column < columns && row < rows { self.inks[row * columns + column] } else { None };
        ink.map(|ink| f32::from(ink) / STEPS)
    }

    /// The marks of a row, up to the last that is not a space.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Mark> {
        let mark = move |x| self.ink(x, row).map_or(Mark::BLANK, |ink| Mark::of(&self.ramp, ink));
        let last = (0..self.grid.columns).rfind(|x| mark(*x).character != ' ');
        (0..last.map_or(0, |last| last + 1)).map(mark)
    }
}

impl fmt::Display for Ascii {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.grid.rows).try_for_each(|row| {
            self.row(row).try_for_each(|mark| f.write_char(mark.character))?;
            f.write_char('\n')
        })
    }
}
