//! The options of the output: its size, its colours, its page and the process that it is for.

use engrave_core::options::{
    Accepts, LENGTH, Parser, SWITCH, ValueKind, between, choose, is, is_in_range, number,
    or_keyword, strip_unit, switch,
};
use engrave_core::{Colour, Inks, Length, NamedInk};
use engrave_drawing::Edge;

use crate::values::PAPER_NAMES;
use crate::{JobTime, Outline, PageSize, Power, PrintingCondition, Speed, Substrate, ToolLength};

/// A tool's length may pass its range by this share, so that 2in counts as 50 mm.
const LEEWAY: f32 = 0.06;

engrave_core::options! {
    /// What is wanted of a file. [`target`](Self::target) fills in the rest.
    pub struct OutputOptions;

    /// In CSS pixels, or with mm, cm, in or pt. With no size given, the longer side is 800.
    width, with_width: Option<Length> = None, "auto";
    accepts SIDE, or "auto";

    /// With only one side given, the other follows the picture's shape.
    height, with_height: Option<Length> = None, "auto";
    accepts SIDE, or "auto";

    /// Pixels to a CSS pixel in a PNG. Left alone, it is 2; or 600 dpi at a physical size, if that fits.
    scale, with_scale: Option<f32> = None, "auto";
    accepts SCALE, from 0.01 to 1000, or "auto";

    /// A PNG's resolution, as pixels to the inch.
    dpi, with_dpi: Option<f32> = None, "auto";
    accepts DPI, from 1 to 96000, or "auto";

    /// The colour of the lines, and its name if it has one. Ink that is lighter than the paper turns the tone round.
    ink, with_ink: NamedInk = NamedInk::BLACK, "black";
    accepts INK;

    /// Separates a portrait's colours into these inks, or puts them in place of a sheet's own.
    inks, with_inks: Option<Inks> = None, "none";
    accepts INKS, or "none";

    /// The colour that the picture is cut for. Left alone, it is white, or black if every ink is near white.
    /// At a physical size it is the stock, which only a PNG shows.
    paper, with_paper: Option<Colour> = None, "auto";
    accepts COLOUR, or "auto";

    /// Paints the paper's colour into a PDF or an SVG of a physical size, to be printed on white stock.
    print_paper as "print-paper", with_print_paper: bool = false, "false";
    accepts SWITCH;

    /// The sheet that the picture is centred on. It is turned to suit the picture, unless it ends in portrait or landscape.
    page, with_page: Option<PageSize> = None, "none";
    accepts PAGE, or "none";

    /// The bare paper round the picture. Left alone, it is 10 mm on a page that has no bleed, and otherwise none.
    margin, with_margin: Option<ToolLength> = None, "auto";
    accepts TOOL, from 0 to 1000000 px, such as "15mm", or "auto";

    /// How far ink runs past where the page will be trimmed. It adds crop marks, and a PDF's trim and bleed boxes.
    bleed, with_bleed: Option<ToolLength> = None, "none";
    accepts TOOL, from 0 to 50 mm, such as "3mm", or "none";

    /// Adds the picture's edge as a layer of its own, to cut along or to align by.
    outline, with_outline: Option<Outline> = None, "none";
    accepts OUTLINE, from 0 to 50 mm, such as "subject,3mm";

    /// Plans open strokes that rebuild the lines with this nib.
    pen, with_pen: Option<ToolLength> = None, "none";
    accepts TOOL, from 0.01 to 50 mm, such as "0.3mm", or "none";

    /// Widens the pitch and lightens the picture until a pen draws it in this time.
    plot_time as "plot-time", with_plot_time: Option<JobTime> = None, "none";
    accepts TIME, such as "45min or 1h30", or "none";

    /// How fast a laser burns, or a pen draws. A pen's is otherwise its machine's.
    speed, with_speed: Option<Speed> = None, "none";
    accepts SPEED, or "none";

    /// What a laser will mark. It gives a start for the inversion, the mirroring, the spot, the resolution, the
    /// thinnest line and the spread, and makes a PNG one bit deep.
    material, with_material: Option<Substrate> = None, "none";
    accepts SUBSTRATE, or "none";

    /// A laser's power, for G-code. It is never guessed.
    power, with_power: Option<Power> = None, "none";
    accepts POWER, from 0.1 to 100, such as "30%", or "none";

    /// The width of a laser's burn in one pass, for G-code. Left alone, it is the material's.
    spot, with_spot: Option<ToolLength> = None, "auto";
    accepts TOOL, from 0.01 to 50 mm, such as "0.1mm", or "auto";

    /// Draw no line thinner than this: a thinner one becomes dashes of the same tone.
    min_line as "min-line", with_min_line: Option<ToolLength> = None, "auto";
    accepts CORRECTION, from 0 to 50 mm, such as "0.3mm", or "auto";

    /// How much wider a line comes out than it is drawn: ink gain or kerf. Negative if thinner.
    spread, with_spread: Option<ToolLength> = None, "auto";
    accepts CORRECTION, from -50 to 50 mm, such as "0.05mm", or "auto";

    /// The mark is lighter than the ground, as on slate: lines carry the light, in the same ink.
    invert, with_invert: Option<bool> = None, "auto";
    accepts SWITCH, or "auto";

    /// Turn the picture over, left to right, for a plate or the back of glass.
    mirror, with_mirror: Option<bool> = None, "auto";
    accepts SWITCH, or "auto";

    /// The depth of a PNG. With 1, every pixel is ink or paper, and no line is thinner than a pixel. Left alone, it is 8.
    bits, with_bits: Option<u8> = None, "auto";
    accepts BITS, or "auto";

    /// Writes an SVG or a PDF for Illustrator and Inkscape: Bézier curves, in a layer for each ink and named groups.
    editable, with_editable: bool = false, "false";
    accepts SWITCH;

    /// Writes a PDF as PDF/X-1a, for the printing condition that the shop names. With no value, that is fogra39.
    pdf_x as "pdf-x", with_pdf_x: Option<PrintingCondition> = None, "none";
    accepts CONDITION;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(OutputOptions);
#[cfg(feature = "serde")]
engrave_core::serde_as_text!(Substrate);

const SIDE: Parser<Length> = Parser::new(
    Accepts::new(ValueKind::Length, "a length from 1 px to a million, such as 800 or 120mm"),
    Length::parse,
)
.with_check(|side, _| is_side(side));

const SCALE: Parser<f32> =
    Parser::new(Accepts::new(ValueKind::Number, "a number"), |text| number_of(text, "x"))
        .with_check(is_in_range);

const DPI: Parser<f32> =
    Parser::new(SCALE.accepts, |text| number_of(text, "dpi")).with_check(is_in_range);

const INK: Parser<NamedInk> = Parser::from_text(NamedInk::ACCEPTS);

const INKS: Parser<Inks> = Parser::from_text(Inks::ACCEPTS);

const COLOUR: Parser<Colour> = Parser::from_text(Colour::ACCEPTS);

const PAGE: Parser<PageSize> = Parser::new(
    Accepts::new(ValueKind::Text, "a size with its unit, such as 100x150mm")
        .with_words(&PAPER_NAMES),
    PageSize::parse,
)
.with_check(|page, _| page.sides.into_iter().all(is_side));

const TOOL: Parser<ToolLength> = Parser::new(LENGTH.accepts, ToolLength::parse).with_check(is_tool);

/// A length that a material may give. `none` overrides the material's with nothing.
const CORRECTION: Parser<ToolLength> = Parser::new(LENGTH.accepts.with_words(&["none"]), |text| {
    ToolLength::parse(if is(text, "none") { "0" } else { text })
})
.with_check(is_tool);

const OUTLINE: Parser<Option<Outline>> = Parser::new(
    Accepts::new(ValueKind::Text, "no value, or an edge and a margin")
        .with_words(Edge::CHOICE.accepts.words)
        .with_unset("none"),
    |text| {
        if is(text, "false") { Some(None) } else { or_keyword(text, "none", Outline::parse(text)) }
    },
)
.with_check(|outline, range| {
    outline.and_then(|outline| outline.margin).is_none_or(|margin| is_tool(margin, range))
});

const CONDITION: Parser<Option<PrintingCondition>> =
    Parser::new(PrintingCondition::CHOICE.accepts.with_unset("none"), |text| match switch(text) {
        Some(is_on) => Some(is_on.then_some(PrintingCondition::Fogra39)),
        None => or_keyword(text, "none", text.parse().ok()),
    });

const TIME: Parser<JobTime> =
    Parser::new(Accepts::new(ValueKind::Text, "a time with its unit"), JobTime::parse)
        .with_check(|time, _| between(time.seconds, 1.0, 1e7));

const SPEED: Parser<Speed> =
    Parser::new(Accepts::new(ValueKind::Text, Speed::ACCEPTS), Speed::parse)
        .with_check(|speed, _| speed.is_valid());

const SUBSTRATE: Parser<Substrate> = Parser::new(Substrate::CHOICE.accepts, Substrate::parse);

const POWER: Parser<Power> =
    Parser::new(Accepts::new(ValueKind::Text, "a percentage with its sign,"), Power::parse)
        .with_check(|power, range| is_in_range(power.percent, range));

const BITS: Parser<u8> =
    Parser::new(Accepts::new(ValueKind::Whole, "").with_words(&["1", "8"]), |text| {
        choose(text, &[("1", 1), ("8", 8)])
    })
    .with_check(|bits, _| matches!(bits, 1 | 8));

fn is_side(side: Length) -> bool {
    between(side.pixels(), 1.0, 1e6)
}

/// Reads a number, with or without its unit.
fn number_of(text: &str, unit: &str) -> Option<f32> {
    number(strip_unit(text, unit).unwrap_or(text))
}

fn is_tool(tool: ToolLength, [least, most]: [f32; 2]) -> bool {
    between(tool.length.pixels(), least - LEEWAY * least.abs(), most + LEEWAY * most)
}
