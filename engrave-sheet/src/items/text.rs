//! Text: its options, its font, and its place in its box.

use engrave_core::options::{
    Accepts, LENGTH, NUMBER, Options, PITCH, Parser, SWITCH, WHOLE, choose,
};
use engrave_drawing::{Note, Words};
use engrave_io::{Font, LineStyle};
use engrave_ribbon::{Affine, Point, Rect};

use super::lettering::Lettering;
use super::{ItemJob, ItemMarks, ItemType, fonts};
use crate::bend::{self, Bend};

use crate::paragraph::{MOST_LINES, Paragraph, TextLine};
use crate::typeface::Typeface;
use crate::{MM, SheetError};

/// Text that would have to shrink to a smaller em than this is refused.
const LEAST_EM: f32 = 0.5 * MM;
/// A pen draws solid or shaded letters in single strokes, if their em is under so many nibs.
const NIBS_FOR_OUTLINES: f32 = 26.0;

/// How letters are inked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextStyle {
    Solid,
    /// With an edge, and level lines that swell toward the top.
    Shaded,
    /// Bare paper, within an edge.
    Outline,
    /// With no ink: the letters are cleared in what lies under them.
    CutOut,
    Stroke,
}

engrave_core::keywords!(
    TextStyle,
    Solid = "solid",
    Shaded = "shaded",
    Outline = "outline",
    CutOut = "cut-out",
    Stroke = "stroke"
);

const ALIGNMENT: Parser<f32> = Parser::new(Accepts::choice(&["left", "centre", "right"]), |text| {
    choose(text, &[("left", 0.0), ("centre", 0.5), ("center", 0.5), ("right", 1.0)])
});

engrave_core::options! {
    /// How text is set.
    pub struct TextOptions;

    /// Its em, unless it must shrink to fit its box. Left alone, it fills the box.
    size, with_size: Option<f32> = None, "auto";
    accepts LENGTH, from 0.2 to 1000 mm, such as "4 or 12pt", or "auto";

    /// How its letters are inked.
    style, with_style: TextStyle = TextStyle::Solid, "solid";
    accepts TextStyle::CHOICE;

    /// Where each line stands in the box.
    align, with_align: f32 = 0.5, "centre";
    accepts ALIGNMENT;

    /// The space that is added between letters, in ems.
    tracking, with_tracking: f32 = 0.0, "0";
    accepts NUMBER, from -0.1 to 3;

    /// From one baseline to the next, in ems.
    leading, with_leading: f32 = 1.2, "1.2";
    accepts NUMBER, from 0.5 to 5;

    /// The most lines that it is wrapped into. Its own line breaks always count.
    lines, with_lines: u32 = MOST_LINES, "100";
    accepts WHOLE, from 1 to 100;

    /// Sets it in capitals.
    capitals, with_capitals: bool = false, "false";
    accepts SWITCH;

    /// Repeats it on one line, as often as fits at its size.
    repeat, with_repeat: bool = false, "false";
    accepts SWITCH;

    /// The width of a letter's edge, or of a stroke. Left alone, it follows the size.
    line, with_line: Option<f32> = None, "auto";
    accepts LENGTH, from 0.01 to 20 mm, or "auto";

    /// How far a ruled shadow falls, down and to the right.
    shade, with_shade: f32 = 0.0, "0";
    accepts LENGTH, from 0 to 50 mm;

    /// The distance between the lines of its shading and its shadow.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// Bends its box round a circle of this radius.
    arc, with_arc: Option<f32> = None, "none";
    accepts bend::RADIUS, or "none";
}

pub(super) const TYPE: ItemType = ItemType {
    name: "text",
    table: TextOptions::TABLE,
    others: &["text", "font", "language"],
    files: &[],
    check: |job, size| {
        let FittedText { lines, .. } = lay_out(job, size)?;
        Ok(lines.iter().flat_map(|line| &line.letters).map(Vec::len).sum::<usize>() as f32)
    },
    cut,
    bleeds: |_| false,
    keeps_tone: false,
};

/// Its text, with no space round a line.
fn words(job: &ItemJob<'_>, options: &TextOptions) -> Result<String, SheetError> {
    let text = job.settings.needed("text")?.text.replace('\t', " ");
    let lines: Vec<_> = text.trim().split(['\n', '\r']).map(str::trim).collect();
    if lines.len() > MOST_LINES as usize {
        let cause = format!("it is over the limit of {MOST_LINES} lines");
        return Err(job.settings.fault("text", cause));
    }
    let text = lines.join("\n");
    Ok(if options.capitals { fonts::language(job)?.capitals(&text) } else { text })
}

/// Text that has been fitted to its box. It costs one square for each corner of its letters.
struct FittedText {
    /// The item's options, with the style that suits the process.
    options: TextOptions,
    lines: Vec<TextLine>,
    em: f32,
    bend: Bend,
    /// A note for each font that stands in for its own.
    notes: Vec<Note>,
}

fn lay_out(job: &ItemJob<'_>, size: Point) -> Result<FittedText, SheetError> {
    let mut options: TextOptions = job.settings.options()?;
    let mut text = words(job, &options)?;
    let bend = Bend::new(job.settings, size, options.arc)?;
    let fonts::ChosenFonts { stack, notes } = fonts::choose(job, "serif", &text)?;
    let outlines = Typeface::Outlines(stack);
    let language = fonts::language(job)?.tag_for(&text);
    let mut style = LineStyle::default();
    style.tracking = options.tracking;
    style.language = language.as_deref();
    let fault = |error| job.settings.fault("text", error);
    if options.repeat {
        text = text.replace('\n', " ") + " ";
        let advance =
            outlines.set(&text, &style).map_err(fault)?.advance * options.size.unwrap_or(size.y);
        let most = (Font::MOST_CHARACTERS / text.chars().count()).max(1);
        text = text.repeat(((size.x / advance).round() as usize).clamp(1, most));
        options.lines = 1;
    }
    // The shadow stays within the box too.
    let room =
        Rect::of_size(size - Point::new(1.0, 1.0) * options.shade.min(0.4 * size.x.min(size.y)));
    let fit = |typeface: &Typeface| {
        let TextOptions { leading, align, lines, size, .. } = options;
        let size = size.unwrap_or(f32::MAX);
        let most_lines = lines as usize;
        let paragraph = Paragraph { typeface, size, style, leading, align, most_lines };
        paragraph.fit(&text, room).map_err(fault)
    };
    let (mut lines, mut em) = fit(&outlines)?;
    if em < LEAST_EM.min(options.size.map_or(LEAST_EM, |size| 0.5 * size)) {
        let cause = "it is too long for its box, and would be too small to read";
        return Err(job.settings.fault("text", cause));
    }
    let is_small_for_pen = job.medium.nib.is_some_and(|nib| em < NIBS_FOR_OUTLINES * nib)
        && options.style != TextStyle::CutOut;
    if options.style == TextStyle::Stroke || is_small_for_pen {
        // Letters that have no single strokes are drawn round their outlines.
        options.style = TextStyle::Stroke;
        match Typeface::strokes(fonts::name(job, "serif"), &text) {
            Some(strokes) => (lines, em) = fit(&strokes)?,
            None => {
                for polygon in lines.iter_mut().flat_map(|line| &mut line.letters) {
                    polygon.extend(polygon.first().copied());
                }
            }
        }
    }
    Ok(FittedText { options, lines, em, bend, notes })
}

fn cut(job: &ItemJob<'_>, size: Point) -> Result<ItemMarks, SheetError> {
    let FittedText { options, lines, em, bend, notes } = lay_out(job, size)?;
    notes.into_iter().for_each(|note| job.add_note(note));
    let pitch = match options.pitch {
        Some(pitch) => job.pitch(Some(pitch))?,
        None => (em / 38.0).max(job.medium.finest_pitch() * job.medium.coarsening),
    };
    let ItemMarks { mut marks, footprint, .. } =
        job.geometry(Lettering { medium: &job.medium, options: &options, em, pitch }.cut(&lines))?;
    bend.item(&mut marks);
    // Microprinting is a pattern, and would drown the words that someone looks for.
    let words =
        lines.iter().filter(|_| !options.repeat).map(|line| words_of(line, em, bend)).collect();
    Ok(ItemMarks { marks, footprint: bend.polygons(&footprint), words, portrait: None })
}

/// What a line spells. On an arc, that lies along the chord.
fn words_of(line: &TextLine, em: f32, bend: Bend) -> Words {
    let Rect { min, max } = Rect::around(line.letters.iter().flatten().copied());
    let [start, end] = [min.x, max.x].map(|x| bend.point(Point::new(x, line.baseline)));
    let place = Affine { x: end - start, y: -(end - start).unit().left() * em, origin: start };
    Words { text: line.visual_text.clone(), place }
}
