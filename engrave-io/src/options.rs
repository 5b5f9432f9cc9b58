//! The options of the output: its size, its colours and the process that it is for.

use core::fmt;

use engrave_core::options::{OptionValue, between, choose, number, or_keyword, strip_unit, switch};
use engrave_core::{Colour, Length};

/// The finest nib or line, in CSS pixels: a little under 0.01 mm.
const FINEST_TOOL: f32 = 0.03;
/// The widest, in CSS pixels: a little over 50 mm.
const WIDEST_TOOL: f32 = 200.0;

engrave_core::options! {
    /// What is wanted of a file. [`target`](Self::target) fills in the rest.
    pub struct OutputOptions;

    /// In CSS pixels, or with mm, cm, in or pt. With no size given, the longer side is 800.
    width, with_width: Option<Length> = None, "auto";
    accepts "a length from 1 px to a million, such as 800 or 120mm; or auto",
    read by parse_side, valid if is_side;

    /// With only one side given, the other follows the picture's shape.
    height, with_height: Option<Length> = None, "auto";
    accepts "a length from 1 px to a million, such as 800 or 120mm; or auto",
    read by parse_side, valid if is_side;

    /// Pixels to a CSS pixel in a PNG. Left alone, it is 2; or 600 dpi at a physical size, if that fits.
    scale, with_scale: Option<f32> = None, "auto";
    accepts "a number from 0.01 to 1000; or auto",
    read by |text| parse_number_of(text, "x"),
    valid if |scale| scale.is_none_or(|scale| between(scale, 0.01, 1000.0));

    /// The same, as pixels to the inch.
    dpi, with_dpi: Option<f32> = None, "auto";
    accepts "a number from 1 to 96000; or auto",
    read by |text| parse_number_of(text, "dpi"),
    valid if |dpi| dpi.is_none_or(|dpi| between(dpi, 1.0, 96_000.0));

    /// The colour of the lines. Ink that is lighter than the paper turns the tone round.
    ink, with_ink: Colour = Colour::BLACK, "black";
    accepts "a CSS colour, such as navy or '#1a1d26'", read by |text| text.parse().ok(), valid if |_| true;

    /// Left alone, it is none in an SVG or a PDF, and white in a PNG (black under ink that is near white).
    paper, with_paper: Option<Colour> = None, "auto";
    accepts "a CSS colour, such as ivory or '#14161c'; or none, or auto",
    read by |text| or_keyword(text, "auto", text.parse().ok()), valid if |_| true;

    /// Write open strokes that rebuild each line with this nib.
    pen, with_pen: Option<ToolLength> = None, "none";
    accepts "a length from 0.01 to 50 mm, such as 0.3mm; or none",
    read by parse_tool, valid if |nib| is_tool(nib, FINEST_TOOL);

    /// Draw no line thinner than this: a thinner one becomes dashes of the same tone.
    min_line as "min-line", with_min_line: Option<ToolLength> = None, "none";
    accepts "a length from 0.01 to 50 mm, such as 0.3mm; or none",
    read by parse_tool, valid if |line| is_tool(line, FINEST_TOOL);

    /// How much wider a line comes out than it is drawn: ink gain or kerf. Negative if thinner.
    spread, with_spread: Option<ToolLength> = None, "none";
    accepts "a length from -50 to 50 mm, such as 0.05mm; or none",
    read by parse_tool, valid if |spread| is_tool(spread, -WIDEST_TOOL);

    /// The mark is lighter than the ground, as on slate: lines carry the light, in the same ink.
    invert, with_invert: bool = false, "false";
    accepts "true or false", read by switch, valid if |_| true;

    /// Turn the picture over, left to right, for a plate or the back of glass.
    mirror, with_mirror: bool = false, "false";
    accepts "true or false", read by switch, valid if |_| true;

    /// The depth of a PNG. With 1, every pixel is ink or paper.
    bits, with_bits: u8 = 8, "8";
    accepts "1 or 8", read by |text| choose(text, &[("1", 1), ("8", 8)]),
    valid if |bits| matches!(bits, 1 | 8);
}

/// A length that belongs to a pen, a press or a laser.
///
/// On a page of a physical size, a bare number is more likely meant as millimetres than as pixels,
/// so it is refused there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ToolLength {
    /// The length, which is in CSS pixels if it was a bare number.
    pub length: Length,
    /// Whether it was written with a unit.
    pub has_unit: bool,
}

impl From<Length> for ToolLength {
    fn from(length: Length) -> Self {
        Self { length, has_unit: true }
    }
}

impl OptionValue for ToolLength {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_unit { self.length.write(f) } else { self.length.value.write(f) }
    }
}

fn parse_side(text: &str) -> Option<Option<Length>> {
    or_keyword(text, "auto", Length::parse(text))
}

fn is_side(side: Option<Length>) -> bool {
    side.is_none_or(|side| between(side.pixels(), 1.0, 1e6))
}

/// Reads `auto`, or a number with or without its unit.
fn parse_number_of(text: &str, unit: &str) -> Option<Option<f32>> {
    or_keyword(text, "auto", number(strip_unit(text, unit).unwrap_or(text)))
}

fn parse_tool(text: &str) -> Option<Option<ToolLength>> {
    let has_unit = number(text).is_none();
    or_keyword(text, "none", Length::parse(text).map(|length| ToolLength { length, has_unit }))
}

fn is_tool(tool: Option<ToolLength>, least: f32) -> bool {
    tool.is_none_or(|tool| between(tool.length.pixels(), least, WIDEST_TOOL))
}
