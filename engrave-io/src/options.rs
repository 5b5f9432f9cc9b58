//! The options of the output: its size, its colours, its page and the process that it is for.

use engrave_core::options::{between, choose, is, number, or_keyword, strip_unit, switch};
use engrave_core::{Colour, Inks, Length, NamedInk};

use crate::{JobTime, Outline, PageSize, Power, Speed, Substrate, ToolLength};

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

    /// A PNG's resolution, as pixels to the inch.
    dpi, with_dpi: Option<f32> = None, "auto";
    accepts "a number from 1 to 96000; or auto",
    read by |text| parse_number_of(text, "dpi"),
    valid if |dpi| dpi.is_none_or(|dpi| between(dpi, 1.0, 96_000.0));

    /// The colour of the lines, and its name if it has one. Ink that is lighter than the paper turns the tone round.
    ink, with_ink: NamedInk = NamedInk::BLACK, "black";
    accepts NamedInk::ACCEPTS, read by |text| text.parse().ok(), valid if |_| true;

    /// Separates a portrait's colours into these inks, in place of one.
    inks, with_inks: Option<Inks> = None, "none";
    accepts Inks::ACCEPTS, read by |text| or_keyword(text, "none", text.parse().ok()), valid if |_| true;

    /// The colour that the picture is cut for. Left alone, it is white, or black if every ink is near white.
    /// At a physical size it is the stock, which only a PNG shows.
    paper, with_paper: Option<Colour> = None, "auto";
    accepts "a CSS colour, such as ivory or '#14161c'; or none, or auto",
    read by |text| or_keyword(text, "auto", text.parse().ok()), valid if |_| true;

    /// Paints the paper's colour into a PDF or an SVG of a physical size, to be printed on white stock.
    print_paper as "print-paper", with_print_paper: bool = false, "false";
    accepts "true or false", read by switch, valid if |_| true;

    /// The sheet that the picture is centred on. It is turned to suit the picture, unless it ends in portrait or landscape.
    page, with_page: Option<PageSize> = None, "none";
    accepts "A0 to A7, letter, legal or tabloid, or a size with its unit, such as 100x150mm; or none",
    read by |text| or_keyword(text, "none", PageSize::parse(text)),
    valid if |page| page.is_none_or(|page| page.sides.into_iter().map(Some).all(is_side));

    /// The bare paper round the picture. Left alone, it is 10 mm on a page that has no bleed, and otherwise none.
    margin, with_margin: Option<ToolLength> = None, "auto";
    accepts "a length, such as 15mm; or auto", read by |text| or_keyword(text, "auto", ToolLength::parse(text)),
    valid if |margin| margin.is_none_or(|margin| between(margin.length.pixels(), 0.0, 1e6));

    /// How far ink runs past where the page will be trimmed. It adds crop marks, and a PDF's trim and bleed boxes.
    bleed, with_bleed: Option<ToolLength> = None, "none";
    accepts "a length from 0 to 50 mm, such as 3mm; or none", read by parse_tool, valid if |bleed| is_tool(bleed, 0.0);

    /// Adds the picture's edge as a layer of its own, to cut along or to align by.
    outline, with_outline: Option<Outline> = None, "none";
    accepts "no value; or box, oval, circle or subject, a margin, or both, as in subject,3mm; or none",
    read by |text| if is(text, "false") { Some(None) } else { or_keyword(text, "none", Outline::parse(text)) },
    valid if |outline| outline.is_none_or(|outline| is_tool(outline.margin, 0.0));

    /// Plans open strokes that rebuild the lines with this nib.
    pen, with_pen: Option<ToolLength> = None, "none";
    accepts "a length from 0.01 to 50 mm, such as 0.3mm; or none", read by parse_tool,
    valid if |nib| is_tool(nib, FINEST_TOOL);

    /// Widens the pitch and lightens the picture until a pen draws it in this time.
    plot_time as "plot-time", with_plot_time: Option<JobTime> = None, "none";
    accepts "a time with its unit, such as 45min or 1h30; or none", read by |text| or_keyword(text, "none", JobTime::parse(text)),
    valid if |time| time.is_none_or(|time| between(time.seconds, 1.0, 1e7));

    /// How fast a laser burns, or a pen draws. A pen's is otherwise its machine's.
    speed, with_speed: Option<Speed> = None, "none";
    accepts Speed::ACCEPTS, read by |text| or_keyword(text, "none", Speed::parse(text)), valid if |speed| speed.is_none_or(Speed::is_valid);

    /// What a laser will mark. It gives a start for the inversion, the mirroring, the spot, the resolution, the
    /// thinnest line and the spread, and makes a PNG one bit deep.
    material, with_material: Option<Substrate> = None, "none";
    accepts "slate, wood, anodised, tile, glass or rubber; or none", read by |text| or_keyword(text, "none", Substrate::parse(text)), valid if |_| true;

    /// A laser's power, for G-code. It is never guessed.
    power, with_power: Option<Power> = None, "none";
    accepts "a percentage with its sign, from 0.1% to 100%, such as 30%; or none", read by |text| or_keyword(text, "none", Power::parse(text)),
    valid if |power| power.is_none_or(|power| between(power.percent, 0.1, 100.0));

    /// The width of a laser's burn in one pass, for G-code. Left alone, it is the material's.
    spot, with_spot: Option<ToolLength> = None, "auto";
    accepts "a length from 0.01 to 50 mm, such as 0.1mm; or auto", read by |text| or_keyword(text, "auto", ToolLength::parse(text)),
    valid if |spot| is_tool(spot, FINEST_TOOL);

    /// Draw no line thinner than this: a thinner one becomes dashes of the same tone.
    min_line as "min-line", with_min_line: Option<ToolLength> = None, "auto";
    accepts "a length from 0 to 50 mm, such as 0.3mm; none, or auto", read by parse_correction, valid if |line| is_tool(line, 0.0);

    /// How much wider a line comes out than it is drawn: ink gain or kerf. Negative if thinner.
    spread, with_spread: Option<ToolLength> = None, "auto";
    accepts "a length from -50 to 50 mm, such as 0.05mm; none, or auto", read by parse_correction,
    valid if |spread| is_tool(spread, -WIDEST_TOOL);

    /// The mark is lighter than the ground, as on slate: lines carry the light, in the same ink.
    invert, with_invert: Option<bool> = None, "auto";
    accepts "true, false or auto", read by |text| or_keyword(text, "auto", switch(text)), valid if |_| true;

    /// Turn the picture over, left to right, for a plate or the back of glass.
    mirror, with_mirror: Option<bool> = None, "auto";
    accepts "true, false or auto", read by |text| or_keyword(text, "auto", switch(text)), valid if |_| true;

    /// The depth of a PNG. With 1, every pixel is ink or paper, and no line is thinner than a pixel. Left alone, it is 8.
    bits, with_bits: Option<u8> = None, "auto";
    accepts "1, 8 or auto", read by |text| or_keyword(text, "auto", choose(text, &[("1", 1), ("8", 8)])),
    valid if |bits| matches!(bits, None | Some(1 | 8));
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
    or_keyword(text, "none", ToolLength::parse(text))
}

/// Reads a length that a material may give. `none` overrides that with nothing.
fn parse_correction(text: &str) -> Option<Option<ToolLength>> {
    or_keyword(text, "auto", ToolLength::parse(if is(text, "none") { "0" } else { text }))
}

fn is_tool(tool: Option<ToolLength>, least: f32) -> bool {
    tool.is_none_or(|tool| between(tool.length.pixels(), least, WIDEST_TOOL))
}
