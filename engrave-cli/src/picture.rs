//! The flags that every picture command shares.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use engrave_core::{Colour, Length, Unit, options};
use engrave_ribbon::{Finish, Page};

use crate::notes::{Given, note};
use crate::options::refusal;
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

    /// In CSS pixels, or with mm, cm, in or pt. With no size given, the longer side is 800
    #[arg(long, value_name = "LENGTH", value_parser = side, allow_hyphen_values = true)]
    width: Option<Length>,

    /// With only one side given, the other follows the picture's shape
    #[arg(long, value_name = "LENGTH", value_parser = side, allow_hyphen_values = true)]
    height: Option<Length>,

    /// Pixels to a CSS pixel in a PNG. Left alone, it is 2; or 600 dpi at a physical size, if that fits
    #[arg(long, value_parser = scale, allow_negative_numbers = true)]
    scale: Option<f32>,

    /// The same, as pixels to the inch
    #[arg(long, value_parser = dpi, conflicts_with = "scale", allow_negative_numbers = true)]
    dpi: Option<f32>,

    /// A CSS colour. Ink that is lighter than the paper turns the tone round
    #[arg(long, value_name = "COLOUR", default_value = "black", value_parser = colour)]
    ink: Colour,

    /// A CSS colour, or none. Left alone, it is none in an SVG or a PDF, and white in a PNG (black
    /// under ink that is near white)
    #[arg(long, value_name = "COLOUR", value_parser = colour)]
    paper: Option<Colour>,

    /// Write open strokes that rebuild each line with this nib, such as 0.3mm
    #[arg(long, value_name = "NIB", value_parser = tool, help_heading = PROCESS, conflicts_with_all = ["min_line", "spread"], allow_hyphen_values = true)]
    pen: Option<Tool>,

    /// Draw no line thinner than this: a thinner one becomes dashes of the same tone
    #[arg(long, value_name = "LENGTH", value_parser = tool, help_heading = PROCESS, allow_hyphen_values = true)]
    min_line: Option<Tool>,

    /// How much wider a line comes out than it is drawn: ink gain or kerf. Negative if thinner
    #[arg(long, value_name = "LENGTH", value_parser = spread, help_heading = PROCESS, allow_hyphen_values = true)]
    spread: Option<Tool>,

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

/// The flags that only a picture has, and a shader does not.
pub(crate) const PICTURE_FLAGS: [&str; 13] = [
    "format", "width", "height", "scale", "dpi", "ink", "paper", "pen", "min-line", "spread",
    "invert", "mirror", "bits",
];

/// A length that belongs to a pen, a press or a laser.
#[derive(Clone, Copy, Debug)]
struct Tool {
    length: Length,
    has_unit: bool,
}

impl Tool {
    /// In CSS pixels. On a sheet of a physical size, a bare number is more likely meant as
    /// millimetres, so it is refused.
    fn pixels(self, flag: &str, physical: bool) -> Result<f32, Usage> {
        let value = self.length.value;
        if physical && !self.has_unit && value != 0.0 {
            return Err(Usage(format!(
                "--{flag} {value}: at a physical size it needs a unit, as in {value}mm or {value}px"
            )));
        }
        Ok(self.length.pixels())
    }
}

fn length(text: &str, pixels: RangeInclusive<f32>, rule: &str) -> Result<Length, String> {
    Length::parse(text)
        .filter(|length| pixels.contains(&length.pixels()))
        .ok_or_else(|| refusal(text, rule))
}

fn side(text: &str) -> Result<Length, String> {
    length(text, 1.0..=1e6, "it must be a length from 1 px to a million, such as 800 or 120mm")
}

fn tool(text: &str) -> Result<Tool, String> {
    length(text, 0.03..=200.0, "it must be a length from 0.01 to 50 mm, such as 0.3mm")
        .map(|length| Tool { length, has_unit: options::number(text).is_none() })
}

fn spread(text: &str) -> Result<Tool, String> {
    length(text, -200.0..=200.0, "it must be a length from -50 to 50 mm, such as 0.05mm")
        .map(|length| Tool { length, has_unit: options::number(text).is_none() })
}

/// A number within a range, with or without its unit.
fn number(text: &str, unit: &str, range: RangeInclusive<f32>) -> Result<f32, String> {
    options::number(options::strip_unit(text, unit).unwrap_or(text))
        .filter(|number| range.contains(number))
        .ok_or_else(|| {
            refusal(text, format!("it must be a number from {} to {}", range.start(), range.end()))
        })
}

fn scale(text: &str) -> Result<f32, String> {
    number(text, "x", 0.01..=1000.0)
}

fn dpi(text: &str) -> Result<f32, String> {
    number(text, "dpi", 1.0..=96_000.0)
}

/// Refuses an ink that could not be seen on its paper.
pub(crate) fn check_ink_shows(ink: Colour, paper: Colour) -> Result<(), Usage> {
    match ink.0 {
        _ if ink.shows_on(paper) => Ok(()),
        [.., 0] => Err(Usage("--ink is transparent, so nothing would show".into())),
        _ => Err(Usage(
            "--ink and --paper are the same colour, so nothing would show: change one".into(),
        )),
    }
}

/// Says so if a file with no paper of its own is cut for dark paper, because of its ink.
pub(crate) fn note_assumed_paper(ink: Colour, paper: Colour) {
    if !paper.is_mostly_opaque() && ink.is_light_on(paper) {
        note(
            "the ink is near white, so the picture is cut for dark paper, and is a negative on white: --paper says which",
        );
    }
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
    pub(crate) fn sheet(
        &self,
        format: Format,
        aspect_ratio: f32,
        given: &Given,
    ) -> Result<Sheet, Usage> {
        let physical =
            [self.width, self.height].iter().flatten().any(|side| side.unit != Unit::Pixel);
        let size = Page::size_for(
            [self.width, self.height].map(|side| side.map(Length::pixels)),
            aspect_ratio,
            physical,
        );
        let paper = self.paper.unwrap_or(match format {
            Format::Png if self.ink.is_light_on(Colour::CLEAR) => Colour::BLACK,
            Format::Png => Colour::WHITE,
            Format::Svg | Format::Pdf => Colour::CLEAR,
        });
        check_ink_shows(self.ink, paper)?;
        let one_bit = self.bits == "1";
        let scale = if format == Format::Png {
            self.png_scale(Page::new(size, 1.0).with_physical(physical))?
        } else if one_bit {
            return Err(Usage("--bits 1 is for a PNG".into()));
        } else {
            given.ignore(&["scale", "dpi", "bits"], "on an SVG or a PDF, which has no pixels");
            1.0
        };
        let pixels =
            |flag, tool: Option<Tool>| tool.map(|tool| tool.pixels(flag, physical)).transpose();
        let finish = Finish::DEFAULT
            .with_pen(pixels("pen", self.pen)?)
            .with_mirror(self.mirror)
            .with_min_line(pixels("min-line", self.min_line)?.unwrap_or(0.0))
            .with_spread(pixels("spread", self.spread)?.unwrap_or(0.0));
        let (ink, accent, invert) = (self.ink, self.ink, self.invert);
        note_assumed_paper(ink, paper);
        if ink.is_light_on(paper) {
            given.ignore(
                &["invert"],
                "with ink that is lighter than the paper: lines carry the light already",
            );
        }
        Ok(Sheet { format, size, physical, scale, ink, accent, paper, invert, one_bit, finish })
    }

    /// The pixels to a CSS pixel in a PNG of this page.
    fn png_scale(&self, page: Page<'_>) -> Result<f32, Usage> {
        let given = self.scale.or(self.dpi.map(|dpi| dpi / Unit::Inch.pixels()));
        let scale = given.unwrap_or(page.fitting_scale(MOST_PIXELS));
        let [width, height] =
            [page.size.x, page.size.y].map(|side| f64::from(side * scale).round().max(1.0));
        if width * height > MOST_PIXELS as f64 {
            return Err(Usage(format!(
                "{} would be {width} × {height} pixels, over the limit of 268 megapixels: lower --width, --height, --scale or --dpi",
                self.output.display()
            )));
        }
        if given.is_none() && scale != Page::usual_scale(page.physical) {
            let dpi = scale * Unit::Inch.pixels();
            note(&format!("the PNG has {dpi} dpi, to stay under the limit of 268 megapixels"));
        }
        Ok(scale)
    }
}
