//! PDF files of one page, at the picture's true size.

use std::io::Write;

use engrave_ribbon::{Ink, Page, Plot, Point, Shapes};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::Export;
use crate::WriteError;

const POINTS_PER_PIXEL: f32 = 72.0 / 96.0;
/// The longest side of a page that Acrobat opens, in the page's own units.
const LONGEST_SIDE: f32 = 14_400.0;

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    match &export.plot {
        Some(plot) => strokes(out, export.page, plot),
        None => fills(out, export.page, export.shapes()?),
    }
}

/// Writes filled shapes, merged first.
fn fills(out: &mut dyn Write, page: Page<'_>, mut shapes: Shapes) -> Result<(), WriteError> {
    shapes.merge()?;
    document(out, page, |content| {
        for (&ink, shapes) in &shapes.layers {
            use_colour(content, page.ink(ink)?, Some(ink));
            for polygon in shapes.iter().flatten() {
                line(content, page, polygon).close_path();
            }
            if !shapes.is_empty() {
                content.fill_nonzero();
            }
        }
        Ok(())
    })
}

/// Writes the open strokes of a pen.
fn strokes(out: &mut dyn Write, page: Page<'_>, plot: &Plot) -> Result<(), WriteError> {
    document(out, page, |content| {
        content
            .set_line_width(plot.nib / page.grid)
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        for (ink, strokes) in &plot.layers {
            use_colour(content, page.ink(*ink)?, Some(*ink));
            for stroke in strokes {
                line(content, page, stroke);
            }
            // As one path, translucent ink does not darken where strokes cross.
            if !strokes.is_empty() {
                content.stroke();
            }
        }
        Ok(())
    })
}

fn line<'a>(content: &'a mut Content, page: Page<'_>, points: &[Point]) -> &'a mut Content {
    for (i, at) in points.iter().enumerate() {
        let [x, y] = [at.x, at.y].map(|value| (value / page.grid).round());
        if i == 0 {
            content.move_to(x, y)
        } else {
            content.line_to(x, y)
        };
    }
    content
}

/// The name of the state that holds the opacity of an ink, or of the paper.
fn state(ink: Option<Ink>) -> String {
    ink.map_or("Paper".into(), |Ink(index)| format!("Ink{index}"))
}

fn use_colour(content: &mut Content, colour: [u8; 4], ink: Option<Ink>) {
    let [red, green, blue, _] = colour.map(|byte| f32::from(byte) / 255.0);
    content.set_parameters(Name(state(ink).as_bytes()));
    // A press prints grey from one plate, and RGB black from four.
    if red == green && green == blue {
        content.set_fill_gray(red).set_stroke_gray(red);
    } else {
        content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
    }
}

/// Writes what `draw` adds, in steps of the grid from the top left.
fn document(
    out: &mut dyn Write,
    page: Page<'_>,
    draw: impl FnOnce(&mut Content) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    let [catalog, pages, page_id, stream, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let points_per_unit = (page.size.x.max(page.size.y) * POINTS_PER_PIXEL / LONGEST_SIDE).ceil();
    let scale = POINTS_PER_PIXEL / points_per_unit;
    let (size, step) = (page.size * scale, page.grid * scale);
    let mut content = Content::new();
    if page.paper[3] > 0 {
        use_colour(&mut content, page.paper, None);
        content.rect(0.0, 0.0, size.x, size.y).fill_nonzero();
    }
    content.transform([step, 0.0, 0.0, -step, 0.0, size.y]);
    draw(&mut content)?;
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
    packed.write_all(&content.finish())?;

    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    let mut writer = pdf.page(page_id);
    writer.parent(pages).media_box(Rect::new(0.0, 0.0, size.x, size.y)).contents(stream);
    if points_per_unit > 1.0 {
        writer.user_unit(points_per_unit);
    }
    let mut resources = writer.resources();
    let mut states = resources.ext_g_states();
    for (ink, colour) in
        (0..).map(|index| Some(Ink(index))).zip(page.inks).chain([(None, &page.paper)])
    {
        let alpha = f32::from(colour[3]) / 255.0;
        states
            .insert(Name(state(ink).as_bytes()))
            .dict()
            .pair(Name(b"ca"), alpha)
            .pair(Name(b"CA"), alpha);
    }
    states.finish();
    resources.finish();
    writer.finish();
    pdf.stream(stream, &packed.finish()?).filter(Filter::FlateDecode);
    if let Some(title) = page.title {
        pdf.document_info(info).title(TextStr(title));
    }
    Ok(out.write_all(&pdf.finish())?)
}
