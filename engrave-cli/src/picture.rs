//! The flags that every picture command shares, and the sheet that they describe.

use std::path::{Path, PathBuf};

use engrave_core::{Colour, Length, Unit, options};
use engrave_ribbon::Point;

use crate::{MOST_PIXELS, Usage};

/// The longer side of a picture that is given no size, in CSS pixels.
const USUAL_SIDE: f32 = 800.0;

/// Where a picture goes, and its size and colours.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct PictureFlags {
    /// The file to write. Its extension, .svg or .png, picks the format
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,

    /// In CSS pixels, or with mm, cm or in. With no size given, the longer side is 800
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_negative_numbers = true)]
    width: Option<Length>,

    /// With only one side given, the other follows the picture's shape
    #[arg(long, value_name = "LENGTH", value_parser = length, allow_negative_numbers = true)]
    height: Option<Length>,

    /// Pixels to a CSS pixel in a PNG
    #[arg(long, default_value = "2", value_parser = scale, allow_negative_numbers = true)]
    scale: f32,

    /// A CSS colour. Ink that is lighter than the paper turns the tone round
    #[arg(long, value_name = "COLOUR", default_value = "black", value_parser = colour)]
    ink: Colour,

    /// A CSS colour, or none. Left alone, it is none in an SVG, and white in a PNG (black under
    /// light ink)
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    paper: Option<Colour>,
}

fn length(text: &str) -> Result<Length, &'static str> {
    Length::parse(text)
        .filter(|length| length.pixels() >= 1.0)
        .ok_or("it must be a length of at least 1 px, such as 800 or 120mm")
}

fn scale(text: &str) -> Result<f32, &'static str> {
    options::number(text)
        .filter(|scale| (0.01..=1000.0).contains(scale))
        .ok_or("it must be a number from 0.01 to 1000")
}

fn colour(text: &str) -> Result<Colour, &'static str> {
    if options::is(text, "none") {
        return Ok(Colour::CLEAR);
    }
    csscolorparser::parse(text)
        .map(|colour| Colour(colour.to_rgba8()))
        .map_err(|_| "it must be a CSS colour, such as navy or '#1a1d26'")
}

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
}

impl Format {
    pub(crate) fn of(path: &Path) -> Result<Self, Usage> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ => Err(Usage(format!(
                "--output {}: the name must end in .svg or .png",
                path.display()
            ))),
        }
    }
}

/// A picture's size and colours, with every default filled in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub(crate) format: Format,
    /// In CSS pixels.
    pub(crate) size: Point,
    /// Whether the size was given in a physical unit.
    pub(crate) physical: bool,
    /// Pixels to a CSS pixel.
    pub(crate) scale: f32,
    pub(crate) ink: Colour,
    pub(crate) paper: Colour,
}

impl Sheet {
    pub(crate) fn pixels(&self) -> [u32; 2] {
        [self.size.x, self.size.y].map(|side| ((side * self.scale).round() as u32).max(1))
    }

    pub(crate) fn has_light_ink(&self) -> bool {
        self.ink.is_light_on(self.paper)
    }
}

impl PictureFlags {
    /// The sheet for a picture whose own width is `aspect_ratio` times its height.
    pub(crate) fn sheet(&self, format: Format, aspect_ratio: f32) -> Result<Sheet, Usage> {
        let physical =
            [self.width, self.height].iter().flatten().any(|side| side.unit != Unit::Pixel);
        let derived = |side: f32| if physical { side } else { side.round() }.max(1.0);
        let size = match (self.width.map(Length::pixels), self.height.map(Length::pixels)) {
            (Some(width), Some(height)) => [width, height],
            (Some(width), None) => [width, derived(width / aspect_ratio)],
            (None, Some(height)) => [derived(height * aspect_ratio), height],
            (None, None) => {
                [aspect_ratio, 1.0 / aspect_ratio].map(|ratio| derived(USUAL_SIDE * ratio.min(1.0)))
            }
        };
        let scale = if format == Format::Png { self.scale } else { 1.0 };
        let paper = self.paper.unwrap_or(match format {
            Format::Png if self.ink.is_light_on(Colour::CLEAR) => Colour::BLACK,
            Format::Png => Colour::WHITE,
            Format::Svg => Colour::CLEAR,
        });
        let [width, height] = size.map(|side| f64::from(side * scale).round());
        if width * height > MOST_PIXELS as f64 {
            return Err(Usage(format!(
                "{} would be {width} × {height} pixels, over the limit of 268 megapixels: \
                 lower --width, --height or --scale",
                self.output.display()
            )));
        }
        Ok(Sheet { format, size: size.into(), physical, scale, ink: self.ink, paper })
    }
}
