//! Setting a line of text: choosing a font for each part, shaping it, and gathering the outlines.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::{Context, Result};
use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShaperFont};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::PathBuilder;

use super::font::{Font, NOT_A_FONT};
use super::font_stack::{LineStyle, TextError};
use super::runs::{self, Run, script_of};

/// A line of text, in its first font's units, with y downward from the start of its baseline.
pub(super) struct Glyphs {
    pub(super) path: PathBuilder,
    pub(super) advance: f32,
    pub(super) units_per_em: f32,
    /// The characters from left to right.
    pub(super) visual_text: String,
    /// The numbers of the fonts that it uses.
    pub(super) fonts: BTreeSet<usize>,
}

/// Sets a line in some fonts, of which there is at least one. If none has a character, the error is a [`TextError`].
pub(super) fn set(line: &str, fonts: &[Font], style: &LineStyle<'_>) -> Result<Glyphs> {
    let faces: Vec<Face<'_>> = fonts.iter().map(Face::new).collect::<Result<_>>()?;
    let glyphs = Glyphs {
        path: PathBuilder::new(),
        advance: 0.0,
        units_per_em: faces[0].units_per_em,
        visual_text: String::new(),
        fonts: BTreeSet::new(),
    };
    let mut setter = Setter { line, style, faces: &faces, glyphs, is_in_joined_word: false };
    let numbers: Vec<usize> = (0..faces.len()).collect();
    runs::of(line, style.paragraph.unwrap_or(line))
        .iter()
        .try_for_each(|run| setter.add(run, &numbers))?;
    let mut glyphs = setter.glyphs;
    glyphs.advance += style.tracking * glyphs.units_per_em;
    Ok(glyphs)
}

/// A font that is ready to be used.
struct Face<'a> {
    tables: FontRef<'a>,
    instance: harfrust::Font,
    units_per_em: f32,
}

impl<'a> Face<'a> {
    fn new(font: &'a Font) -> Result<Self> {
        let tables = font.tables()?;
        let axis = tables.axes().get_by_tag(Tag::new(b"wght"));
        let weight = axis.map(|axis| ("wght", font.weight.unwrap_or(axis.max_value())));
        let instance = font.shaping_tables()?.instance_builder().variations(weight).build();
        let metrics = tables.metrics(Size::unscaled(), LocationRef::default());
        Ok(Self { units_per_em: f32::from(metrics.units_per_em.max(1)), tables, instance })
    }

    fn has(&self, character: char) -> bool {
        self.tables.charmap().map(character).is_some()
    }

    /// Whether it has at least half of the letters of some text.
    fn has_most_of(&self, text: &str) -> bool {
        let letters = || text.chars().filter(|&character| script_of(character).is_some());
        2 * letters().filter(|&letter| self.has(letter)).count() >= letters().count()
    }
}

/// One glyph, in its font's units.
struct Glyph {
    id: u32,
    /// The first byte of its cluster in the line.
    cluster: usize,
    offset: [f32; 2],
    advance: f32,
}

/// The glyphs of one letter with its marks, or of a ligature.
struct Cluster<'a> {
    /// Its bytes in the line.
    range: Range<usize>,
    glyphs: &'a [Glyph],
}

impl Cluster<'_> {
    fn is_missing(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.id == 0)
    }
}

/// The clusters of a run's glyphs, from left to right.
fn clusters<'a>(glyphs: &'a [Glyph], run: &Run) -> Vec<Cluster<'a>> {
    let mut starts: Vec<usize> = glyphs.iter().map(|glyph| glyph.cluster).collect();
    starts.sort_unstable();
    let cluster = |glyphs: &'a [Glyph]| {
        let start = glyphs[0].cluster;
        let next = starts.get(starts.partition_point(|&other| other <= start));
        Cluster { range: start..next.copied().unwrap_or(run.range.end), glyphs }
    };
    glyphs.chunk_by(|a, b| a.cluster == b.cluster).map(cluster).collect()
}

/// A line that is being set, from left to right.
struct Setter<'a> {
    line: &'a str,
    style: &'a LineStyle<'a>,
    faces: &'a [Face<'a>],
    glyphs: Glyphs,
    /// Whether the last cluster was a letter of a script that joins.
    is_in_joined_word: bool,
}

impl Setter<'_> {
    /// Adds a run in the best of the `untried` fonts, and whatever that lacks in the others.
    fn add(&mut self, run: &Run, untried: &[usize]) -> Result<()> {
        let text = &self.line[run.range.clone()];
        let best = untried.iter().find(|&&number| self.faces[number].has_most_of(text));
        let Some(&number) = best.or(untried.first()) else {
            // A cluster starts at its base, which a font may have although it lacks a mark.
            let is_lacking = |&character: &char| !self.faces.iter().any(|face| face.has(character));
            let character = text.chars().find(is_lacking).or(text.chars().next());
            return Err(TextError::Missing(character.unwrap_or('?')).into());
        };
        let others: Vec<usize> = untried.iter().copied().filter(|&other| other != number).collect();
        let glyphs = self.shape(run, &self.faces[number])?;
        for stretch in clusters(&glyphs, run).chunk_by(|a, b| a.is_missing() == b.is_missing()) {
            if stretch[0].is_missing() {
                let [left, right] = [&stretch[0].range, &stretch[stretch.len() - 1].range];
                let range = left.start.min(right.start)..left.end.max(right.end);
                self.add(&Run { range, ..*run }, &others)?;
            } else {
                self.glyphs.fonts.insert(number);
                stretch.iter().try_for_each(|cluster| self.draw(cluster, run, number))?;
            }
        }
        Ok(())
    }

    fn shape(&self, run: &Run, face: &Face<'_>) -> Result<Vec<Glyph>> {
        let Range { start, end } = run.range;
        let mut buffer = Buffer::new();
        buffer.push_str(&self.line[start..end]);
        buffer.set_pre_context(&self.line[..start]);
        buffer.set_post_context(&self.line[end..]);
        buffer.set_direction(if run.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        if let Some(language) =
            self.style.language.and_then(|tag| tag.parse::<harfrust::Language>().ok())
        {
            buffer.set_language(language.into());
        }
        buffer.guess_segment_properties();
        let is_spaced = self.style.tracking > 0.0 && !run.is_joined;
        let features = Vec::from_iter("-liga".parse::<Feature>().ok().filter(|_| is_spaced));
        harfrust::shape(
            &ShaperFont::new(&face.instance),
            &mut buffer,
            ShapeOptions::new().features(&features),
        )
        .ok()
        .context(NOT_A_FONT)?;
        let glyphs =
            buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(glyph, place)| Glyph {
                id: glyph.glyph_id,
                cluster: start + glyph.cluster as usize,
                offset: [place.x_offset as f32, -place.y_offset as f32],
                advance: place.x_advance as f32,
            });
        Ok(glyphs.collect())
    }

    /// Adds the outlines of a cluster in the font of some number.
    fn draw(&mut self, cluster: &Cluster<'_>, run: &Run, number: usize) -> Result<()> {
        let face = &self.faces[number];
        let text = &self.line[cluster.range.clone()];
        let out = &mut self.glyphs;
        if run.is_right_to_left {
            out.visual_text.extend(text.chars().rev());
        } else {
            out.visual_text += text;
        }
        if cluster.glyphs.iter().any(|glyph| glyph.advance > 0.0) {
            let is_joined = run.is_joined && !text.starts_with(char::is_whitespace);
            if out.advance > 0.0 && !(is_joined && self.is_in_joined_word) {
                out.advance += self.style.tracking * out.units_per_em;
            }
            self.is_in_joined_word = is_joined;
        }
        let scale = out.units_per_em / face.units_per_em;
        let location = LocationRef::new(face.instance.normalized_coords());
        let outlines = face.tables.outline_glyphs();
        for glyph in cluster.glyphs {
            let origin = [out.advance + scale * glyph.offset[0], scale * glyph.offset[1]];
            let mut pen = GlyphPath { path: &mut out.path, origin, scale };
            let outline = outlines.get(GlyphId::new(glyph.id)).context(NOT_A_FONT)?;
            outline
                .draw(DrawSettings::unhinted(Size::unscaled(), location), &mut pen)
                .ok()
                .context(NOT_A_FONT)?;
            out.advance += scale * glyph.advance;
        }
        Ok(())
    }
}

/// Adds a glyph to a path.
struct GlyphPath<'a> {
    path: &'a mut PathBuilder,
    origin: [f32; 2],
    /// The path's units to one of the glyph's.
    scale: f32,
}

impl GlyphPath<'_> {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin[0] + self.scale * x, self.origin[1] - self.scale * y)
    }
}

impl OutlinePen for GlyphPath<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        let (x0, y0) = self.place(x0, y0);
        let (x, y) = self.place(x, y);
        self.path.quad_to(x0, y0, x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let (x0, y0) = self.place(x0, y0);
        let (x1, y1) = self.place(x1, y1);
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x0, y0, x1, y1, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
