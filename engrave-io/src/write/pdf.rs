//! PDF files of one page, at the picture's true size.

use std::io::{self, Write};

use engrave_core::Colour;
use engrave_ribbon::{Guide, Point, Rect};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Pdf, Ref, TextStr};

use super::pdf_inks::Paint;
use super::{Export, parallel};
use crate::WriteError;
use crate::layout::CROP_MARKS;

const POINTS_PER_PIXEL: f32 = 72.0 / 96.0;
/// The longest side of a page that Acrobat opens, in the page's own units.
const LONGEST_SIDE: f32 = 14_400.0;
/// The corners in one of a page's streams: about three megabytes, before they are compressed.
const STREAM_CORNERS: usize = 200_000;
/// A tighter packing is a twentieth smaller, and takes several times as long.
const COMPRESSION: Compression = Compression::new(3);
/// A page's content, as streams that are compressed on all cores as they fill.
struct Streams {
    content: Content,
    corners: usize,
    streams: Vec<Vec<u8>>,
    compressed: usize,
}

impl Streams {
    /// Adds a subpath, in steps of the grid.
    fn line(&mut self, corners: impl Iterator<Item = [f32; 2]>, is_closed: bool) {
        for (index, [x, y]) in corners.enumerate() {
            if index == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
            self.corners += 1;
        }
        if is_closed {
            self.content.close_path();
        }
        if self.corners > STREAM_CORNERS {
            self.end_stream(2 * parallel::cores());
        }
    }

    /// Strokes some paths. As one path, translucent ink does not darken where they cross.
    fn stroke(&mut self, paint: &Paint, paths: &[Vec<Point>], width: f32, grid: f32) {
        paint.select(&mut self.content);
        self.content
            .set_line_width(width / grid)
            .set_line_cap(LineCapStyle::RoundCap)
            .set_line_join(LineJoinStyle::RoundJoin);
        for path in paths {
            self.line(
                path.iter().map(|at| [at.x, at.y].map(|value| (value / grid).round())),
                false,
            );
        }
        if !paths.is_empty() {
            self.content.stroke();
        }
    }

    /// Ends the stream that is open. Once so many are waiting, they are compressed.
    fn end_stream(&mut self, waiting: usize) {
        let mut stream = core::mem::replace(&mut self.content, Content::new()).finish().into_vec();
        stream.push(b'\n');
        self.streams.push(stream);
        self.corners = 0;
        if self.streams.len() >= self.compressed + waiting {
            let compress = |stream: &mut Vec<u8>| {
                let mut encoder = ZlibEncoder::new(Vec::new(), COMPRESSION);
                // Writing to memory cannot fail.
                *stream =
                    encoder.write_all(stream).and_then(|()| encoder.finish()).unwrap_or_default();
            };
            parallel::for_each(self.streams[self.compressed..].iter_mut(), compress, &|_| {});
            self.compressed = self.streams.len();
        }
    }
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    let (page, inks) = (export.page(), &export.drawing.inks);
    let (media, mut paints) = (page.media(), Paint::of_inks(inks));
    paints.extend(page.guides.iter().enumerate().map(|(number, guide)| {
        Paint::spot(
            format!("Guide{number}"),
            if guide.name == CROP_MARKS { "All" } else { guide.name },
            Colour(guide.colour),
        )
    }));
    let points_per_unit =
        (media.size().x.max(media.size().y) * POINTS_PER_PIXEL / LONGEST_SIDE).ceil();
    let scale = POINTS_PER_PIXEL / points_per_unit;
    let on_page = |Rect { min, max }| {
        let [left, right] =
            [min.x, max.x].map(|x| ((x - export.boxes.media.min.x) * scale * 1e3).round() / 1e3);
        let [top, bottom] =
            [min.y, max.y].map(|y| ((export.boxes.media.max.y - y) * scale * 1e3).round() / 1e3);
        pdf_writer::Rect::new(left, bottom, right, top)
    };
    let mut streams =
        Streams { content: Content::new(), corners: 0, streams: Vec::new(), compressed: 0 };

    // Under inks that were chosen for a press, the paper is the stock itself, and must be on no plate.
    let is_stock =
        export.target.inks.is_some() || inks.iter().any(|ink| ink.is_named || ink.cmyk.is_some());
    let paper = Paint::paper(export.target.paper);
    if page.paper[3] > 0 && !is_stock {
        let covered = on_page(export.boxes.bleed.unwrap_or(export.boxes.media));
        paper.select(&mut streams.content);
        streams
            .content
            .rect(covered.x1, covered.y1, covered.x2 - covered.x1, covered.y2 - covered.y1)
            .fill_nonzero();
    }
    let step = page.grid * scale;
    streams.content.transform([step, 0.0, 0.0, -step, -media.min.x * scale, media.max.y * scale]);
    draw(export, &paints, &mut streams)?;
    streams.end_stream(1);

    let [catalog, pages, page_id, info] = [1, 2, 3, 4].map(Ref::new);
    let stream_ids = (5..).map(Ref::new).take(streams.streams.len());
    let mut pdf =
        Pdf::with_capacity(streams.streams.iter().map(Vec::len).sum::<usize>() + (1 << 16));
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    let mut writer = pdf.page(page_id);
    writer.parent(pages).media_box(on_page(export.boxes.media)).contents_array(stream_ids.clone());
    if let Some(bleed) = export.boxes.bleed {
        writer.trim_box(on_page(export.boxes.trim)).bleed_box(on_page(bleed));
    }
    if points_per_unit > 1.0 {
        writer.user_unit(points_per_unit);
    }
    let mut resources = writer.resources();
    let mut states = resources.ext_g_states();
    paints
        .iter()
        .chain([&paper])
        .for_each(|paint| paint.write_state(states.insert(paint.key()).start()));
    states.finish();
    let mut spaces = resources.color_spaces();
    paints
        .iter()
        .filter(|paint| paint.is_spot())
        .for_each(|paint| paint.write_space(spaces.insert(paint.key()).start()));
    spaces.finish();
    resources.finish();
    writer.finish();
    for (id, stream) in stream_ids.zip(streams.streams) {
        pdf.stream(id, &stream).filter(Filter::FlateDecode);
    }
    if let Some(title) = page.title {
        pdf.document_info(info).title(TextStr(title));
    }
    Ok(out.write_all(&pdf.finish())?)
}

/// Adds the inks and the guides, in steps of the grid from the picture's top left.
fn draw(export: &Export<'_>, paints: &[Paint], streams: &mut Streams) -> Result<(), WriteError> {
    let grid = export.drawing.grid;
    if let Some(plot) = &export.plot {
        export.inks().for_each(|layer| {
            streams.stroke(&paints[layer.number - 1], layer.paths, plot.nib, grid);
        });
    } else {
        let merged = export.merged()?;
        let (total, mut done) = (merged.inks().map(|ink| merged.corners(ink)).sum::<usize>(), 0);
        for ink in merged.inks() {
            paints[usize::from(ink.0)].select(&mut streams.content);
            let before = done;
            merged.polygons(ink, |polygon| {
                streams.line(polygon.iter().map(|corner| corner.map(|steps| steps as f32)), true);
                done += polygon.len();
                if streams.corners == 0 {
                    export.tell(&(0.8..1.0), done as f32 / total as f32);
                }
                io::Result::Ok(())
            })?;
            if done > before {
                streams.content.fill_nonzero();
            }
        }
    }
    export.guides().for_each(|guide| {
        streams.stroke(&paints[guide.number - 1], guide.paths, Guide::WIDTH, grid);
    });
    Ok(())
}
