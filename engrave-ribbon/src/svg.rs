//! A whole SVG document of ribbons.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Write};

use crate::{
    Clip, Encoder, Error, FillSink, Ink, OutlineSink, Point, Polygons, Rect, Simplify, StrokePoint,
    StrokeSink, fill, ribbon,
};

/// The most bytes of data in one path. Some editors and XML parsers give up past 64 kB.
pub(crate) const PATH_LIMIT: usize = 60_000;
/// In steps of the grid. The ends of a chord are rounded, and along a longer one that error would
/// show as a band of tone.
const LONGEST_CHORD: f32 = 400.0;
const MILLIMETRES_PER_PIXEL: f32 = 25.4 / 96.0;

/// What an [`Svg`] is drawn on. Colours are sRGB with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page<'a> {
    /// The width and the height, in CSS pixels.
    pub size: Point,
    /// The step that coordinates are rounded to, and the tolerance that outlines are simplified to.
    pub grid: f32,
    /// The colour of each [`Ink`].
    pub inks: &'a [[u8; 4]],
    /// The colour behind the lines. If it is fully transparent, no shape is written for it.
    pub paper: [u8; 4],
    /// What the picture shows, for assistive technology.
    pub title: Option<&'a str>,
    /// Whether the size is stated in millimetres, for print, rather than in pixels.
    pub physical: bool,
}

impl<'a> Page<'a> {
    /// A page with one black ink and no paper.
    pub fn new(size: impl Into<Point>, grid: f32) -> Self {
        let inks = &[[0, 0, 0, 255]];
        Self { size: size.into(), grid, inks, paper: [0; 4], title: None, physical: false }
    }

    /// The size for a picture `aspect_ratio` times as wide as it is tall, given either side, both
    /// or neither. With neither, the longer is 800. Unless it is physical, a side that follows is whole.
    pub fn size_for(sides: [Option<f32>; 2], aspect_ratio: f32, physical: bool) -> Point {
        const USUAL_SIDE: f32 = 800.0;
        let follow = |side: f32| if physical { side } else { libm::roundf(side) }.max(1.0);
        Point::from(match sides {
            [Some(width), Some(height)] => [width, height],
            [Some(width), None] => [width, follow(width / aspect_ratio)],
            [None, Some(height)] => [follow(height * aspect_ratio), height],
            [None, None] => {
                [aspect_ratio, 1.0 / aspect_ratio].map(|ratio| follow(USUAL_SIDE * ratio.min(1.0)))
            }
        })
    }

    /// The finest pitch whose lines do not beat with the pixels, at so many pixels to the unit.
    pub fn finest_pitch(scale: f32) -> f32 {
        2.2 / scale
    }

    /// The pixels to a CSS pixel that suit a raster of it: 2 for a screen, and 600 dpi for print.
    pub const fn usual_scale(physical: bool) -> f32 {
        if physical { 600.0 / 96.0 } else { 2.0 }
    }

    /// The [usual scale](Self::usual_scale); or, for a print that would then have over
    /// `most_pixels`, the first of a half, a quarter and so on that fits.
    pub fn fitting_scale(&self, most_pixels: u64) -> f32 {
        let mut scale = Self::usual_scale(self.physical);
        let pixels = |scale: f32| {
            (self.size.x * scale + 0.5) as u64 as f64 * (self.size.y * scale + 0.5) as u64 as f64
        };
        while self.physical && pixels(scale) > most_pixels as f64 {
            scale *= 0.5;
        }
        scale
    }

    /// Sets the inks.
    #[must_use]
    pub const fn with_inks(self, inks: &'a [[u8; 4]]) -> Self {
        Self { inks, ..self }
    }

    /// Sets the paper.
    #[must_use]
    pub const fn with_paper(self, paper: [u8; 4]) -> Self {
        Self { paper, ..self }
    }

    /// Sets the title. Any text is safe: it is escaped.
    #[must_use]
    pub const fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Sets whether the size is stated in millimetres.
    #[must_use]
    pub const fn with_physical(self, physical: bool) -> Self {
        Self { physical, ..self }
    }

    /// The colour of an ink, if the page has it.
    pub fn ink(&self, ink: Ink) -> Result<[u8; 4], Error> {
        self.inks.get(usize::from(ink.0)).copied().ok_or(Error::UnknownInk(ink))
    }

    /// The size in steps of the grid. A thousandth of one forgives the rounding of 800 / 0.05.
    fn steps(&self) -> [f64; 2] {
        [self.size.x, self.size.y]
            .map(|side| libm::round(f64::from(side) / f64::from(self.grid) * 1e3) / 1e3)
    }

    /// The page, less any fraction of a step that rounding could carry a corner past.
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.steps().map(|side| libm::floor(side) as f32 * self.grid))
    }

    /// Writes the start of a document, with any more attributes.
    pub(crate) fn open(&self, out: &mut dyn Write, attributes: &str) -> Result<(), Error> {
        let steps @ [across, down] = self.steps();
        if !(self.grid > 0.0 && steps.iter().all(|side| *side > 0.0 && *side < 1e9)) {
            return Err(Error::OutOfRange);
        }
        let (scale, unit) = if self.physical { (MILLIMETRES_PER_PIXEL, "mm") } else { (1.0, "") };
        let [width, height] =
            [self.size.x, self.size.y].map(|side| libm::round(f64::from(side * scale) * 1e3) / 1e3);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg"{attributes} width="{width}{unit}" "#
        )?;
        writeln!(out, r#"height="{height}{unit}" viewBox="0 0 {across} {down}" role="img">"#)?;
        if let Some(title) = self.title {
            writeln!(out, "<title>{}</title>", Text(title))?;
        }
        if self.paper[3] > 0 {
            writeln!(out, r#"<rect width="{across}" height="{down}" {}/>"#, Fill(self.paper))?;
        }
        Ok(())
    }
}

/// A [`StrokeSink`] that writes an SVG document: strokes become ribbons, cut off at the page's
/// edge and gathered into a few paths of under 64 kB each.
///
/// ```
/// use engrave_ribbon::{Ink, Page, StrokePoint, StrokeSink, Svg};
///
/// let mut svg = Svg::new(String::new(), Page::new([40.0, 20.0], 0.05))?;
/// svg.stroke(Ink::MAIN, false, &[((0.0, 9.0), 1.0), ((40.0, 9.0), 6.0)].map(StrokePoint::from))?;
/// assert!(svg.finish()?.contains(r#"<path d="m0 170 800-50 0 120-800-50z"/>"#));
/// # Ok::<(), engrave_ribbon::Error>(())
/// ```
#[derive(Debug)]
pub struct Svg<'a, W> {
    out: W,
    page: Page<'a>,
    bounds: Rect,
    path: Encoder<String>,
    /// The ink of the group that is open.
    ink: Option<Ink>,
    closed: bool,
    points: Vec<StrokePoint>,
}

impl<'a, W: Write> Svg<'a, W> {
    /// Starts a document. Fails if the page is not a positive, finite number of steps.
    pub fn new(mut out: W, page: Page<'a>) -> Result<Self, Error> {
        page.open(&mut out, "")?;
        let bounds = page.bounds();
        let path = Encoder::new(String::new(), page.grid);
        Ok(Self { out, page, bounds, path, ink: None, closed: false, points: Vec::new() })
    }

    /// Ends the document, and gives the writer back.
    pub fn finish(mut self) -> Result<W, Error> {
        self.end_group()?;
        self.out.write_str("</svg>\n")?;
        Ok(self.out)
    }

    fn end_group(&mut self) -> Result<(), Error> {
        self.path.end_path(&mut self.out)?;
        if self.ink.take().is_some() {
            self.out.write_str("</g>\n")?;
        }
        Ok(())
    }

    /// Adds a ribbon to this path, or else to a new one, or else in halves.
    fn add(&mut self, points: &[StrokePoint], closed: bool) -> Result<(), Error> {
        let (grid, before) = (self.page.grid, self.path.writer().len());
        outline(points, closed, grid, self.bounds, &mut self.path)?;
        if self.path.writer().len() <= PATH_LIMIT {
            return Ok(());
        }
        self.path.writer().truncate(before);
        self.path.end_path(&mut self.out)?;
        if before > 0 {
            return self.add(points, closed);
        }
        // The pieces share a segment, so that no renderer shows a seam.
        let (n, middle) = (points.len(), points.len() / 2);
        self.add(&points[..=middle + 1], false)?;
        self.add(&points[middle..], false)?;
        if closed {
            self.add(&[points[n - 2], points[n - 1], points[0], points[1]], false)?;
        }
        Ok(())
    }
}

impl<W: Write> StrokeSink for Svg<'_, W> {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        if self.ink != Some(ink) {
            let colour = self.page.ink(ink)?;
            self.end_group()?;
            writeln!(self.out, "<g {}>", Fill(colour))?;
            self.ink = Some(ink);
        }
        self.closed = closed;
        self.points.clear();
        Ok(())
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.points.push(StrokePoint { at, width });
        Ok(())
    }

    fn end(&mut self) -> Result<(), Error> {
        let points = core::mem::take(&mut self.points);
        let added = self.add(&points, self.closed);
        self.points = points;
        added
    }

    fn stroke(&mut self, ink: Ink, closed: bool, points: &[StrokePoint]) -> Result<(), Error> {
        self.begin(ink, closed)?;
        self.add(points, closed)
    }
}

/// A shape has a path of its own, however long that is.
impl<W: Write> FillSink for Svg<'_, W> {
    fn fill(&mut self, ink: Ink, shape: &Polygons) -> Result<(), Error> {
        self.begin(ink, true)?;
        self.path.end_path(&mut self.out)?;
        fill::emit(shape, on_page(self.page.grid, self.bounds, &mut self.path))?;
        self.path.end_path(&mut self.out)
    }
}

/// Takes outlines as a document has them: cut off at the page's edge, and simplified to the grid.
pub(crate) fn on_page<S: OutlineSink>(grid: f32, bounds: Rect, sink: S) -> Clip<Simplify<S>> {
    Clip::new(Simplify::new(sink, grid).with_longest(LONGEST_CHORD * grid), bounds)
}

/// A stroke's ribbon, as a document has it.
pub(crate) fn outline<S: OutlineSink>(
    points: &[StrokePoint],
    closed: bool,
    grid: f32,
    bounds: Rect,
    sink: S,
) -> Result<(), S::Error> {
    ribbon(points, closed, grid, &mut on_page(grid, bounds, sink))
}

/// A colour as the attributes of a group of filled paths.
pub(crate) struct Fill(pub(crate) [u8; 4]);

impl fmt::Display for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"fill="{}"{}"#, Hex(self.0), Opacity(self.0))
    }
}

/// A colour's alpha as an attribute, if it needs one. It is set on a whole group, so that crossing
/// lines do not darken.
pub(crate) struct Opacity(pub(crate) [u8; 4]);

impl fmt::Display for Opacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0[3] {
            u8::MAX => Ok(()),
            alpha => write!(f, r#" opacity="{:.3}""#, f32::from(alpha) / 255.0),
        }
    }
}

/// A colour without its alpha.
pub(crate) struct Hex(pub(crate) [u8; 4]);

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", u32::from_be_bytes(self.0) >> 8)
    }
}

/// Text that stays text in XML or HTML, in an element or a quoted attribute.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
