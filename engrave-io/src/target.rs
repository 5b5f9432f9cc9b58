//! The page that a drawing is made for and written to, with every default filled in.

use std::io::Write;

use engrave_core::options::Options;
use engrave_core::{Colour, Length, Unit};
use engrave_drawing::Drawing;
use engrave_ribbon::{Finish, Page, PlotStats, Point};

use crate::write::Export;
use crate::{FileFormat, MOST_PIXELS, OutputError, OutputOptions, ToolLength, WriteError};

/// A file to be: its format, its page, its colours and its process.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Target {
    /// The kind of file.
    pub format: FileFormat,
    /// The page's width and height, in CSS pixels. Make the drawing this size.
    pub size: Point,
    /// Whether the size was given in a physical unit, as for print.
    pub is_physical: bool,
    /// Pixels to a CSS pixel, if the format has pixels.
    pub scale: f32,
    /// The colour for the drawing's first ink.
    pub ink: Colour,
    /// The colour behind the lines, which may be clear.
    pub paper: Colour,
    /// Whether lines must carry the light, and not the shade.
    pub has_light_ink: bool,
    /// Whether every pixel is ink or paper.
    pub is_one_bit: bool,
    /// How strokes are made ready for a press, a pen or a laser.
    pub finish: Finish,
}

impl OutputOptions {
    /// The target for a picture whose own width is `aspect_ratio` times its height.
    pub fn target(&self, format: FileFormat, aspect_ratio: f32) -> Result<Target, OutputError> {
        self.validate().map_err(OutputError::Invalid)?;
        self.check_conflicts()?;
        let sides = [self.width, self.height];
        let is_physical = sides.iter().flatten().any(|side| side.unit != Unit::Pixel);
        let size =
            Page::size_for(sides.map(|side| side.map(Length::pixels)), aspect_ratio, is_physical);
        let paper =
            self.paper.unwrap_or(match (format.has_pixels, self.ink.is_light_on(Colour::CLEAR)) {
                (false, _) => Colour::CLEAR,
                (true, false) => Colour::WHITE,
                (true, true) => Colour::BLACK,
            });
        check_ink_shows(self.ink, paper)?;
        let scale = match (format.has_pixels, self.bits) {
            (true, _) => self.scale_for(Page::new(size, 1.0).with_physical(is_physical))?,
            (false, 1) => return Err(OutputError::BitsWithoutPixels),
            (false, _) => 1.0,
        };
        let pixels = |option, tool: Option<ToolLength>| match tool {
            Some(ToolLength { length: Length { value, .. }, has_unit: false })
                if is_physical && value != 0.0 =>
            {
                Err(OutputError::NeedsUnit { option, value })
            }
            _ => Ok(tool.map(|tool| tool.length.pixels())),
        };
        let finish = Finish::DEFAULT
            .with_pen(pixels("pen", self.pen)?)
            .with_mirror(self.mirror)
            .with_min_line(pixels("min-line", self.min_line)?.unwrap_or(0.0))
            .with_spread(pixels("spread", self.spread)?.unwrap_or(0.0));
        let has_light_ink = self.invert || self.ink.is_light_on(paper);
        Ok(Target {
            format,
            size,
            is_physical,
            scale,
            ink: self.ink,
            paper,
            has_light_ink,
            is_one_bit: self.bits == 1,
            finish,
        })
    }

    fn check_conflicts(&self) -> Result<(), OutputError> {
        match self {
            Self { dpi: Some(_), scale: Some(_), .. } => Err(OutputError::Conflict("dpi", "scale")),
            Self { pen: Some(_), min_line: Some(_), .. } => {
                Err(OutputError::Conflict("pen", "min-line"))
            }
            Self { pen: Some(_), spread: Some(_), .. } => {
                Err(OutputError::Conflict("pen", "spread"))
            }
            _ => Ok(()),
        }
    }

    /// The pixels to a CSS pixel for this page.
    fn scale_for(&self, page: Page<'_>) -> Result<f32, OutputError> {
        let given = self.scale.or(self.dpi.map(|dpi| dpi / Unit::Inch.pixels()));
        let scale = given.unwrap_or_else(|| page.fitting_scale(MOST_PIXELS));
        let [width, height] =
            [page.size.x, page.size.y].map(|side| ((side * scale).round() as u64).max(1));
        if width.saturating_mul(height) > MOST_PIXELS {
            return Err(OutputError::TooManyPixels { width, height });
        }
        Ok(scale)
    }
}

impl Target {
    /// The pitch to engrave at: the one that was `given`, or else the one that suits the page and
    /// the process, for an engine whose own is `usual`.
    pub fn pitch(&self, given: Option<f32>, usual: f32) -> Result<f32, OutputError> {
        let Self { finish, .. } = self;
        let page = Page::new(self.size, 1.0).with_physical(self.is_physical);
        let pitch = given.unwrap_or_else(|| finish.pitch(page, usual));
        if finish.closes_gaps(pitch) {
            return Err(OutputError::ClosesGaps {
                is_pen: finish.pen.is_some(),
                mark: finish.tool(),
                pitch,
            });
        }
        Ok(pitch)
    }

    /// The finest pitch that the page, the process and the pixels can hold.
    pub fn finest_pitch(&self) -> f32 {
        let on_page =
            self.finish.pitch(Page::new(self.size, 1.0).with_physical(self.is_physical), 0.0);
        if self.format.has_pixels { on_page.max(Page::finest_pitch(self.scale)) } else { on_page }
    }

    /// Writes a drawing, at the drawing's own size and in its own inks. With a pen, it returns what
    /// the plot will cost.
    pub fn write(
        &self,
        drawing: &Drawing,
        out: &mut dyn Write,
    ) -> Result<Option<PlotStats>, WriteError> {
        self.write_with_progress(drawing, out, &|_| {})
    }

    /// The same, and tells `progress` now and then roughly how much is done, from 0 to 1.
    pub fn write_with_progress(
        &self,
        drawing: &Drawing,
        out: &mut dyn Write,
        progress: &dyn Fn(f32),
    ) -> Result<Option<PlotStats>, WriteError> {
        let colours = drawing.colours();
        let page = drawing.page(&colours).with_paper(self.paper.0).with_physical(self.is_physical);
        let export = Export::new(drawing, self, page, progress)?;
        (self.format.write)(&export, out)?;
        Ok(export.plot.map(|plot| plot.stats()))
    }
}

/// Refuses an ink that could not be seen on its paper.
pub fn check_ink_shows(ink: Colour, paper: Colour) -> Result<(), OutputError> {
    match ink.0 {
        _ if ink.shows_on(paper) => Ok(()),
        [.., 0] => Err(OutputError::TransparentInk),
        _ => Err(OutputError::InkMatchesPaper),
    }
}
