//! The flags that every picture command shares.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use engrave_core::{Colour, Length, Unit, options};
use engrave_ribbon::{Finish, Page};

use crate::sheet::Sheet;
use crate::{MOST_PIXELS, Usage};

/// Where a picture goes, and its size, its colours and the process that it is for.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture")]
pub(crate) struct PictureFlags {
    /// The file to write, or - for standard output. Its extension picks the format
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::AnyPath)]
    pub(crate) output: PathBuf,

    /// The format for a folder or for standard output. Left alone, it is SVG
    #[arg(long, ignore_case = true)]
    format: Option<Format>,

    /// In CSS pixels, or with mm, cm or in. With no size given, the longer side is 800
    #[arg(long, value_name = "LENGTH", value_parser = side, allow_hyphen_values = true)]
    width: Option<Length>,

    /// With only one side given, the other follows the picture's shape
    #[arg(long, value_name = "LENGTH", value_parser = side, allow_hyphen_values = true)]
    height: Option<Length>,

    /// Pixels to a CSS pixel in a PNG. Left alone, it is 2; or 600 dpi at a physical size
    #[arg(long, value_parser = number::<1, 100_000>, allow_negative_numbers = true)]
    scale: Option<f32>,

    /// The same, as pixels to the inch
    #[arg(long, value_parser = number::<100, 9_600_000>, conflicts_with = "scale", allow_negative_numbers = true)]
    dpi: Option<f32>,

    /// A CSS colour. Ink that is lighter than the paper turns the tone round
    #[arg(long, value_name = "COLOUR", default_value = "black", value_parser = colour)]
    ink: Colour,

    /// A CSS colour, or none. Left alone, it is none in an SVG or a PDF, and white in a PNG (black
    /// under light ink)
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    paper: Option<Colour>,

    /// Write open strokes that rebuild each line with this nib, such as 0.3mm
    #[arg(long, value_name = "NIB", value_parser = tool, help_heading = PROCESS, conflicts_with_all = ["min_line", "spread"], allow_hyphen_values = true)]
    pen: Option<f32>,

    /// Draw no line thinner than this: a thinner one becomes dashes of the same tone
    #[arg(long, value_name = "LENGTH", value_parser = tool, help_heading = PROCESS, allow_hyphen_values = true)]
    min_line: Option<f32>,

    /// How much wider a line comes out than it is drawn: ink gain or kerf. Negative if thinner
    #[arg(long, value_name = "LENGTH", value_parser = spread, help_heading = PROCESS, allow_hyphen_values = true)]
    spread: Option<f32>,

    /// The mark is lighter than the ground, as on slate: lines carry the light, in the same ink
    #[arg(long, help_heading = PROCESS)]
    invert: bool,

    /// Turn the picture over, left to right, for a plate or the back of glass
    #[arg(long, help_heading = PROCESS)]
    mirror: bool,

    /// The depth of a PNG. With 1, every pixel is ink or paper
    #[arg(long, value_parser = ["1", "8"], default_value = "8", help_heading = PROCESS)]
    bits: String,
}

const PROCESS: &str = "Print, pen and laser";

fn length(text: &str, pixels: std::ops::RangeInclusive<f32>) -> Option<Length> {
    Length::parse(text).filter(|length| pixels.contains(&length.pixels()))
}

fn side(text: &str) -> Result<Length, &'static str> {
    length(text, 1.0..=1e6)
        .ok_or("it must be a length from 1 px to a million, such as 800 or 120mm")
}

fn tool(text: &str) -> Result<f32, &'static str> {
    length(text, 0.03..=200.0)
        .map(Length::pixels)
        .ok_or("it must be a length from 0.01 to 50 mm, such as 0.3mm")
}

fn spread(text: &str) -> Result<f32, &'static str> {
    length(text, -200.0..=200.0)
        .map(Length::pixels)
        .ok_or("it must be a length from -50 to 50 mm, such as 0.05mm")
}

/// A number between two that are given in hundredths.
fn number<const LOW: u32, const HIGH: u32>(text: &str) -> Result<f32, String> {
    let [low, high] = [LOW, HIGH].map(|hundredths| hundredths as f32 / 100.0);
    options::number(text)
        .filter(|number| (low..=high).contains(number))
        .ok_or_else(|| format!("it must be a number from {low} to {high}"))
}

pub(crate) fn colour(text: &str) -> Result<Colour, &'static str> {
    if options::is(text, "none") {
        return Ok(Colour::CLEAR);
    }
    csscolorparser::parse(text)
        .map(|colour| Colour(colour.to_rgba8()))
        .map_err(|_| "it must be a CSS colour, such as navy or '#1a1d26'")
}

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }

    pub(crate) fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

impl PictureFlags {
    /// The format for the files of a folder.
    pub(crate) fn folder_format(&self) -> Format {
        self.format.unwrap_or(Format::Svg)
    }

    /// The format of the one output.
    pub(crate) fn format(&self) -> Result<Format, Usage> {
        let name = self.output.display();
        match (Format::of(&self.output), self.format) {
            (Some(named), Some(given)) if named != given => {
                Err(Usage(format!("--format {} does not suit --output {name}", given.extension())))
            }
            (Some(format), _) | (_, Some(format)) => Ok(format),
            _ if crate::is_stream(&self.output) => Ok(Format::Svg),
            _ => Err(Usage(format!("--output {name}: the name must end in .svg, .png or .pdf"))),
        }
    }

    /// The sheet for a picture whose own width is `aspect_ratio` times its height.
    pub(crate) fn sheet(&self, format: Format, aspect_ratio: f32) -> Result<Sheet, Usage> {
        let physical =
            [self.width, self.height].iter().flatten().any(|side| side.unit != Unit::Pixel);
        let size = Page::size_for(
            [self.width, self.height].map(|side| side.map(Length::pixels)),
            aspect_ratio,
            physical,
        );
        let scale = self
            .scale
            .or(self.dpi.map(|dpi| dpi / Unit::Inch.pixels()))
            .unwrap_or(Page::usual_scale(physical));
        let scale = if format == Format::Png { scale } else { 1.0 };
        let paper = self.paper.unwrap_or(match format {
            Format::Png if self.ink.is_light_on(Colour::CLEAR) => Colour::BLACK,
            Format::Png => Colour::WHITE,
            Format::Svg | Format::Pdf => Colour::CLEAR,
        });
        let [width, height] = [size.x, size.y].map(|side| f64::from(side * scale).round().max(1.0));
        if width * height > MOST_PIXELS as f64 {
            return Err(Usage(format!(
                "{} would be {width} × {height} pixels, over the limit of 268 megapixels: lower --width, --height, --scale or --dpi",
                self.output.display()
            )));
        }
        let one_bit = self.bits == "1";
        if one_bit && format != Format::Png {
            return Err(Usage("--bits 1 is for a PNG".into()));
        }
        let finish = Finish::DEFAULT
            .with_pen(self.pen)
            .with_mirror(self.mirror)
            .with_min_line(self.min_line.unwrap_or(0.0))
            .with_spread(self.spread.unwrap_or(0.0));
        let (ink, accent, invert) = (self.ink, self.ink, self.invert);
        Ok(Sheet { format, size, physical, scale, ink, accent, paper, invert, one_bit, finish })
    }
}
