//! The marks of a PDF's page, in steps of its drawing's grid.

use std::io::{self, Write};

use engrave_core::parallel;
use engrave_plot::{Curve, CurvePath, GridPoint, Merged, PathStyle, Segment};
use engrave_ribbon::{Ink, Point};
use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

/// The corners in one of a page's streams: about three megabytes, before they are compressed.
const STREAM_CORNERS: usize = 200_000;
/// A tighter packing is a twentieth smaller, and takes several times as long.
const COMPRESSION: Compression = Compression::new(3);

/// Content, as streams that are compressed on all cores as they fill.
pub(super) struct Streams {
    pub(super) content: Content,
    grid: f32,
    corners: usize,
    most_corners: usize,
    streams: Vec<Vec<u8>>,
    compressed: usize,
}

impl Streams {
    /// A page may have any number of streams.
    pub(super) fn for_page(grid: f32) -> Self {
        Self {
            content: Content::new(),
            grid,
            corners: 0,
            most_corners: STREAM_CORNERS,
            streams: Vec::new(),
            compressed: 0,
        }
    }

    /// A form has only one.
    pub(super) fn for_form(grid: f32) -> Self {
        Self { most_corners: usize::MAX, ..Self::for_page(grid) }
    }

    /// Adds a subpath.
    pub(super) fn line(&mut self, points: &[Point], is_closed: bool) {
        let grid = self.grid;
        self.steps(
            points.iter().map(|at| [at.x, at.y].map(|value| (value / grid).round())),
            is_closed,
        );
    }

    fn steps(&mut self, corners: impl Iterator<Item = [f32; 2]>, is_closed: bool) {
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
        if self.corners > self.most_corners {
            self.end_stream(2 * parallel::threads());
        }
    }

    /// Strokes some paths, so many steps wide. As one path, translucent ink does not darken where they cross.
    pub(super) fn stroke(&mut self, paths: &[Vec<Point>], width: f32, cap: LineCapStyle) {
        self.content
            .set_line_width(width)
            .set_line_cap(cap)
            .set_line_join(LineJoinStyle::RoundJoin);
        paths.iter().for_each(|path| self.line(path, false));
        if !paths.is_empty() {
            self.content.stroke();
        }
    }

    /// Adds the shapes and the strokes of one ink. `progress` hears now and then how many corners are done.
    pub(super) fn ink(
        &mut self,
        merged: &Merged,
        ink: Ink,
        progress: &dyn Fn(usize),
    ) -> io::Result<()> {
        let mut done = 0;
        merged.polygons(ink, |polygon| {
            self.steps(polygon.iter().map(|corner| corner.map(|steps| steps as f32)), true);
            done += polygon.len();
            if self.corners == 0 {
                progress(done);
            }
            io::Result::Ok(())
        })?;
        if done > 0 {
            self.content.fill_nonzero();
        }
        merged
            .strokes(ink)
            .for_each(|(width, paths)| self.stroke(paths, width, LineCapStyle::ButtCap));
        Ok(())
    }

    /// Adds a path of curves, as an object of its own.
    pub(super) fn path(&mut self, path: &CurvePath) {
        let line = match path.style {
            PathStyle::Fill => None,
            PathStyle::Stroke(width) => Some((width, LineCapStyle::ButtCap)),
            PathStyle::Pen(width) => Some((width, LineCapStyle::RoundCap)),
        };
        if let Some((width, cap)) = line {
            self.content
                .set_line_width(width)
                .set_line_cap(cap)
                .set_line_join(LineJoinStyle::RoundJoin);
        }
        path.curves.iter().for_each(|curve| self.curve(curve));
        if line.is_some() {
            self.content.stroke();
        } else {
            self.content.fill_nonzero();
        }
        if self.corners > self.most_corners {
            self.end_stream(2 * parallel::threads());
        }
    }

    fn curve(&mut self, curve: &Curve) {
        let in_steps = |at: GridPoint| at.map(|substeps| substeps as f32 / Curve::SUBSTEPS as f32);
        let [x, y] = in_steps(curve.start);
        self.content.move_to(x, y);
        for segment in curve.stated_segments() {
            let [x, y] = in_steps(segment.end());
            if let Segment::Cubic([first, second, _]) = *segment {
                let [[x1, y1], [x2, y2]] = [first, second].map(in_steps);
                self.content.cubic_to(x1, y1, x2, y2, x, y);
                self.corners += 3;
            } else {
                self.content.line_to(x, y);
                self.corners += 1;
            }
        }
        if curve.is_closed {
            self.content.close_path();
        }
    }

    /// The streams, compressed.
    pub(super) fn finish(mut self) -> Vec<Vec<u8>> {
        self.end_stream(1);
        self.streams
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
            parallel::for_each(&mut self.streams[self.compressed..], compress);
            self.compressed = self.streams.len();
        }
    }
}
