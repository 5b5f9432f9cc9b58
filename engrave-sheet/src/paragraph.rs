//! Breaking text into lines, and fitting the lines to a box.

use engrave_io::{LineStyle, TextError};
use engrave_ribbon::{Affine, Point, Polygons, Rect};

use crate::language::unbreakable_pieces;
use crate::typeface::{SetText, Typeface};

/// The height of a capital, in ems.
pub(crate) const CAPITAL: f32 = 0.71;
/// One more line is used only if the letters are then so many times as large.
const WORTH_A_LINE: f32 = 1.18;
/// The most lines that text is broken into.
pub(crate) const MOST_LINES: u32 = 100;

/// How text is laid out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paragraph<'a> {
    pub(crate) typeface: &'a Typeface,
    /// The greatest em.
    pub(crate) size: f32,
    pub(crate) style: LineStyle<'a>,
    /// From one baseline to the next, in ems.
    pub(crate) leading: f32,
    /// From 0 for the left to 1 for the right.
    pub(crate) align: f32,
    pub(crate) most_lines: usize,
}

/// One line that has been placed.
#[derive(Clone, Debug)]
pub(crate) struct TextLine {
    pub(crate) letters: Polygons,
    pub(crate) baseline: f32,
    /// Its characters as they lie from left to right.
    pub(crate) visual_text: String,
}

/// Text up to a place where a line may end.
struct Word<'a> {
    text: &'a str,
    /// The paragraph that it is in.
    paragraph: &'a str,
    /// In ems, with and without the space after it.
    advance: f32,
    width: f32,
}

/// Fills each line up to a width, and gives the words of each.
fn wrap<'w, 'a>(paragraphs: &'w [Vec<Word<'a>>], width: f32) -> Vec<&'w [Word<'a>]> {
    let mut lines = Vec::new();
    for words in paragraphs {
        let mut start = 0;
        let mut advance = 0.0;
        for (index, word) in words.iter().enumerate() {
            if index > start && advance + word.width > width {
                lines.push(&words[start..index]);
                start = index;
                advance = 0.0;
            }
            advance += word.advance;
        }
        lines.push(&words[start..]);
    }
    lines
}

fn width_of(line: &[Word<'_>]) -> f32 {
    line.split_last()
        .map_or(0.0, |(last, rest)| last.width + rest.iter().map(|word| word.advance).sum::<f32>())
}

impl Paragraph<'_> {
    /// Sets text as large as it may be within a box, in the middle of its height. Gives the lines, and the em.
    pub(crate) fn fit(&self, text: &str, bounds: Rect) -> Result<(Vec<TextLine>, f32), TextError> {
        let room = bounds.size();
        let mut lines = Vec::new();
        for (number, (line, paragraph)) in (0_u16..).zip(self.break_lines(text, room)?) {
            let mut style = self.style;
            style.paragraph = Some(paragraph);
            let SetText { letters, visual_text, .. } = self.typeface.set(&line, &style)?;
            let baseline = f32::from(number) * self.leading;
            let Rect { min, max } = Rect::around(letters.iter().flatten().copied());
            let start = Point::new(-min.x - self.align * (max.x - min.x), baseline);
            let letters = Affine::translate(start).apply_to_polygons(&letters);
            lines.push(TextLine { letters, baseline, visual_text });
        }
        let ink =
            Rect::around(lines.iter().flat_map(|line| line.letters.iter().flatten().copied()));
        if lines.iter().all(|line| line.letters.is_empty()) {
            return Ok((Vec::new(), self.size));
        }
        let em = self.size.min(room.x / ink.size().x).min(room.y / ink.size().y.max(CAPITAL));
        // The capitals are centred, so that every name stands on one baseline, unless its tails would leave the box.
        let middle = 0.5 * (self.leading * (lines.len() - 1) as f32 - CAPITAL);
        let top = (bounds.min.y + 0.5 * room.y - em * middle)
            .min(bounds.max.y - em * ink.max.y)
            .max(bounds.min.y - em * ink.min.y);
        let place =
            Affine::scale(em).then(Affine::translate([bounds.min.x + self.align * room.x, top]));
        lines.retain(|line| !line.letters.is_empty());
        for line in &mut lines {
            line.letters = place.apply_to_polygons(&line.letters);
            line.baseline = top + em * line.baseline;
        }
        Ok((lines, em))
    }

    /// The lines, of even length, that give the largest letters. Each comes with its paragraph.
    fn break_lines<'t>(
        &self,
        text: &'t str,
        room: Point,
    ) -> Result<Vec<(String, &'t str)>, TextError> {
        if self.most_lines <= text.lines().count() {
            return Ok(text.lines().map(|line| (line.into(), line)).collect());
        }
        let space = self.typeface.set(" ", &self.style)?.advance;
        let words_of = |paragraph: &'t str| -> Result<Vec<Word<'t>>, TextError> {
            let word = |text: &'t str| {
                let bare = text.trim_end_matches(' ');
                let width = self.typeface.set(bare, &self.style)?.advance;
                Ok(Word {
                    text,
                    paragraph,
                    width,
                    advance: width + space * (text.len() - bare.len()) as f32,
                })
            };
            unbreakable_pieces(paragraph).into_iter().map(word).collect()
        };
        let paragraphs = text.lines().map(words_of).collect::<Result<Vec<_>, _>>()?;
        let words: usize = paragraphs.iter().map(|words| words.len().max(1)).sum();
        let mut best = Vec::new();
        let mut best_em = None;
        for count in paragraphs.len()..=words.min(self.most_lines) {
            // Bisect for the narrowest measure that needs no more than `count` lines.
            let mut narrow = 0.0;
            let mut wide = paragraphs.iter().map(|words| width_of(words)).fold(0.0, f32::max) + 1.0;
            for _ in 0..20 {
                let middle = 0.5 * (narrow + wide);
                let bound =
                    if wrap(&paragraphs, middle).len() <= count { &mut wide } else { &mut narrow };
                *bound = middle;
            }
            let lines = wrap(&paragraphs, wide);
            let width = lines.iter().map(|line| width_of(line)).fold(0.0, f32::max);
            let height = 1.0 + self.leading * (count - 1) as f32;
            let em = self.size.min(room.x / width).min(room.y / height);
            let margin = if best.len() == 1 { WORTH_A_LINE } else { 1.0 };
            if best_em.is_none_or(|best_em: f32| em > best_em * margin) {
                best = lines;
                best_em = Some(em);
            }
        }
        let joined = |line: &[Word<'t>]| {
            let text: String = line.iter().map(|word| word.text).collect();
            (text.trim_end().into(), line.first().map_or("", |word| word.paragraph))
        };
        Ok(best.into_iter().map(joined).collect())
    }
}
