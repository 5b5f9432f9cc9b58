//! Setting a line of text: ordering its runs, shaping them, and gathering their outlines.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use harfrust::{Buffer, Direction, Font, ShapeOptions, ShaperFont};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use tiny_skia::PathBuilder;
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

/// A line of text, in its font's units, with y downward from the start of its baseline.
pub(super) struct SetLine {
    pub(super) path: PathBuilder,
    pub(super) advance: f32,
    pub(super) units_per_em: f32,
}

/// Sets a line in the font of these bytes, with `tracking` ems after each letter.
pub(super) fn set(line: &str, bytes: &[u8], tracking: f32) -> Result<SetLine> {
    const NOT_A_FONT: &str = "not a TrueType, OpenType or WOFF font, or a damaged one";
    let face = FontRef::from_index(bytes, 0).ok().context(NOT_A_FONT)?;
    let heaviest = face.axes().get_by_tag(Tag::new(b"wght")).map(|axis| ("wght", axis.max_value()));
    let font = Font::new(bytes.to_vec(), 0).context(NOT_A_FONT)?;
    let font = font.instance_builder().variations(heaviest).build();
    let shaper = ShaperFont::new(&font);
    let glyphs = face.outline_glyphs();
    ensure!(glyphs.format().is_some(), "the font has no outlines, or is cut short");
    let location = LocationRef::new(font.normalized_coords());

    let mut pen = GlyphPath { path: PathBuilder::new(), origin: [0.0; 2] };
    let units_per_em = f32::from(face.metrics(Size::unscaled(), location).units_per_em.max(1));
    let mut advance = 0.0;
    let unjoined =
        Vec::from_iter("-liga".parse::<harfrust::Feature>().ok().filter(|_| tracking > 0.0));
    for (run, direction) in runs(line) {
        let mut buffer = Buffer::new();
        buffer.push_str(&line[run.clone()]);
        buffer.set_pre_context(&line[..run.start]);
        buffer.set_post_context(&line[run.end..]);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().features(&unjoined))
            .ok()
            .context(NOT_A_FONT)?;
        let missing = buffer.glyph_infos().iter().filter(|glyph| glyph.glyph_id == 0);
        if let Some(start) = missing.map(|glyph| glyph.cluster as usize).min() {
            // A cluster starts at its base, which the font may have although it lacks a mark.
            let cluster = &line[run.start + start..];
            let lacks = |&character: &char| face.charmap().map(character).is_none();
            let character = cluster.chars().find(lacks).or(cluster.chars().next()).unwrap_or('?');
            bail!("the font has no glyph for {character:?} (U+{:04X})", u32::from(character));
        }
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            // A mark has no advance, and stays over its letter.
            advance +=
                if place.x_advance > 0 && advance > 0.0 { tracking * units_per_em } else { 0.0 };
            pen.origin = [advance + place.x_offset as f32, -place.y_offset as f32];
            let outline = glyphs.get(GlyphId::new(glyph.glyph_id)).context(NOT_A_FONT)?;
            let settings = DrawSettings::unhinted(Size::unscaled(), location);
            outline.draw(settings, &mut pen).ok().context(NOT_A_FONT)?;
            advance += place.x_advance as f32;
        }
    }
    Ok(SetLine { path: pen.path, advance: advance + tracking * units_per_em, units_per_em })
}

/// The runs of one direction and one script, from left to right as they are seen.
fn runs(line: &str) -> Vec<(Range<usize>, Direction)> {
    if line.is_empty() {
        return Vec::new();
    }
    let (levels, level_runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut runs = Vec::new();
    for level_run in level_runs {
        let is_reversed = levels[level_run.start].is_rtl();
        let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        let first = runs.len();
        let mut start = level_run.start;
        let mut script = None;
        for (offset, character) in line[level_run.clone()].char_indices() {
            // Spaces, figures and marks go with whatever is before them.
            let own = character.script();
            let is_shared = matches!(own, Script::Common | Script::Inherited | Script::Unknown);
            if !is_shared && script.replace(own).is_some_and(|before| before != own) {
                runs.push((start..level_run.start + offset, direction));
                start = level_run.start + offset;
            }
        }
        runs.push((start..level_run.end, direction));
        if is_reversed {
            runs[first..].reverse();
        }
    }
    runs
}

/// Adds each glyph to one path, at `origin`.
struct GlyphPath {
    path: PathBuilder,
    origin: [f32; 2],
}

impl GlyphPath {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin[0] + x, self.origin[1] - y)
    }
}

impl OutlinePen for GlyphPath {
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
