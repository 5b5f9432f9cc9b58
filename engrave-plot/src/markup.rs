//! What every SVG document has round its paths: its start, its layers and its end.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Write};

use engrave_ribbon::{Encoder, Error, Ink, Point};

use crate::{Guide, Page};

/// The most bytes of data in one path. Some editors and XML parsers give up past 64 kB.
pub(crate) const PATH_LIMIT: usize = 60_000;
const MILLIMETRES_PER_PIXEL: f32 = 25.4 / 96.0;
const INKSCAPE: &str = r#" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape""#;

impl Page<'_> {
    /// Writes the start of a document.
    pub(crate) fn open(&self, out: &mut dyn Write) -> Result<(), Error> {
        let size = self.media().size();
        let steps @ [across, down] = self.steps(size);
        if !(self.grid > 0.0 && steps.iter().all(|side| *side > 0.0 && *side < 1e9)) {
            return Err(Error::OutOfRange);
        }
        let (scale, unit) = if self.physical { (MILLIMETRES_PER_PIXEL, "mm") } else { (1.0, "") };
        let [width, height] =
            [size.x, size.y].map(|side| libm::round(f64::from(side * scale) * 1e3) / 1e3);
        let layered = if self.layers.is_empty() && self.guides.is_empty() { "" } else { INKSCAPE };
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg"{layered} width="{width}{unit}" "#)?;
        writeln!(out, r#"height="{height}{unit}" viewBox="0 0 {across} {down}" role="img">"#)?;
        if let Some(title) = self.title {
            writeln!(out, "<title>{}</title>", Escaped(title))?;
        }
        if self.paper[3] > 0 {
            let colour = Hex(self.paper);
            let opacity = Opacity(self.paper);
            writeln!(out, r#"<rect width="{across}" height="{down}" fill="{colour}"{opacity}/>"#)?;
        }
        Ok(())
    }

    /// Opens an ink's group, for filled paths or for the strokes of a nib.
    pub(crate) fn open_ink(
        &self,
        out: &mut dyn Write,
        ink: Ink,
        nib: Option<f32>,
    ) -> Result<(), Error> {
        self.open_ink_as(out, ink, nib, None)
    }

    /// Opens an ink's group, with this id if it is a layer. With none, a layer's id is its number.
    pub(crate) fn open_ink_as(
        &self,
        out: &mut dyn Write,
        ink: Ink,
        nib: Option<f32>,
        id: Option<&str>,
    ) -> Result<(), Error> {
        let number = usize::from(ink.0);
        let layer = self.layers.get(usize::from(ink.0));
        self.open_group(out, self.ink(ink)?, nib, layer.map(|layer| (number, layer.name)), id)?;
        if layer.is_some_and(|layer| layer.is_dye) {
            out.write_str(r#" style="mix-blend-mode:multiply""#)?;
        }
        Ok(out.write_str(">\n")?)
    }

    /// Writes a group's tag, all but its last bracket. A layer's label starts with its number, which plotters read.
    fn open_group(
        &self,
        out: &mut dyn Write,
        rgba: [u8; 4],
        nib: Option<f32>,
        layer: Option<(usize, &str)>,
        id: Option<&str>,
    ) -> fmt::Result {
        let colour = Hex(rgba);
        let opacity = Opacity(rgba);
        match nib.map(|nib| nib / self.grid) {
            Some(width) => write!(
                out,
                r#"<g fill="none" stroke="{colour}"{opacity} stroke-width="{width:.2}" stroke-linecap="round" stroke-linejoin="round""#
            )?,
            None => write!(out, r#"<g fill="{colour}"{opacity}"#)?,
        }
        if let Some((number, name)) = layer.map(|(index, name)| (index + 1, Escaped(name))) {
            match id {
                Some(id) => write!(out, r#" id="{id}" data-name="{name}""#)?,
                None => write!(out, r#" id="layer{number}""#)?,
            }
            write!(out, r#" inkscape:groupmode="layer" inkscape:label="{number} {name}""#)?;
        }
        let corner = self.media().min;
        if corner != Point::ZERO {
            let [x, y] = [corner.x, corner.y].map(|side| libm::roundf(-side / self.grid) as i32);
            write!(out, r#" transform="translate({x} {y})""#)?;
        }
        Ok(())
    }

    /// Writes open strokes, as paths of under 64 kB each.
    pub(crate) fn write_strokes(
        &self,
        out: &mut dyn Write,
        strokes: &[Vec<Point>],
    ) -> Result<(), Error> {
        /// So many points take up to 44 kB.
        const MOST_POINTS: usize = 2000;
        let mut path = PathWriter::new(self.grid);
        for stroke in strokes {
            // A plotter may lift between two paths, so a longer stroke is still kept whole.
            if stroke.len() > MOST_POINTS {
                path.end_path(out)?;
            }
            path.encoder.polyline(stroke)?;
            if path.len() > PATH_LIMIT / 4 {
                path.end_path(out)?;
            }
        }
        path.end_path(out)
    }

    /// Writes strokes of one width, in steps of the grid, as a group within their ink's.
    #[cfg(feature = "merge")]
    pub(crate) fn write_even_strokes(
        &self,
        out: &mut dyn Write,
        ink: Ink,
        width: f32,
        strokes: &[Vec<Point>],
    ) -> Result<(), Error> {
        writeln!(
            out,
            r#"<g fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round">"#,
            Hex(self.ink(ink)?)
        )?;
        self.write_strokes(out, strokes)?;
        Ok(out.write_str("</g>\n")?)
    }

    /// Writes the guides, and the end of the document.
    pub(crate) fn close(&self, out: &mut dyn Write) -> Result<(), Error> {
        self.close_with(out, &mut |_| None)
    }

    /// Writes the guides, and the end of the document. `id_of` may give a guide's layer an id for its name.
    pub(crate) fn close_with(
        &self,
        out: &mut dyn Write,
        id_of: &mut dyn FnMut(&str) -> Option<String>,
    ) -> Result<(), Error> {
        for (number, guide) in (self.inks.len()..).zip(self.guides) {
            let layer = Some((number, guide.name));
            let id = id_of(guide.name);
            self.open_group(out, guide.colour, Some(Guide::WIDTH), layer, id.as_deref())?;
            out.write_str(">\n")?;
            self.write_strokes(out, &guide.paths)?;
            out.write_str("</g>\n")?;
        }
        Ok(out.write_str("</svg>\n")?)
    }
}

/// Gathers path data, and writes it as one `<path>` element after another.
#[derive(Debug)]
pub(crate) struct PathWriter {
    pub(crate) encoder: Encoder<String>,
    grid: f32,
}

impl PathWriter {
    pub(crate) fn new(grid: f32) -> Self {
        Self { encoder: Encoder::new(String::new(), grid), grid }
    }

    /// The bytes of data that it holds.
    pub(crate) fn len(&mut self) -> usize {
        self.encoder.writer().len()
    }

    /// Writes the data as an element, if there is any, and starts a new path.
    pub(crate) fn end_path(&mut self, out: &mut dyn Write) -> Result<(), Error> {
        let mut data = core::mem::take(self.encoder.writer());
        if !data.is_empty() {
            writeln!(out, r#"<path d="{data}"/>"#)?;
        }
        data.clear();
        self.encoder = Encoder::new(data, self.grid);
        Ok(())
    }
}

/// A colour's alpha as an attribute, if it needs one. It is set on a whole group, so that crossing
/// lines do not darken.
struct Opacity([u8; 4]);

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
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' | '>' | '&' | '"' | '\'' => write!(f, "&#{};", u32::from(character)),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
            _ => f.write_char(character),
        })
    }
}
