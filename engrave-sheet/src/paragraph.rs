//! Breaking text into lines, and fitting those to a box.

use engrave_io::TextError;
use engrave_ribbon::{Affine, Point, Polygons, Rect};

use crate::typeface::Typeface;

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
    /// In ems: what is added between letters, and from one baseline to the next.
    pub(crate) tracking: f32,
    pub(crate) leading: f32,
    /// From 0 for the left to 1 for the right.
    pub(crate) align: f32,
    pub(crate) most_lines: usize,
}

/// One line that has been placed.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) letters: Polygons,
    pub(crate) baseline: f32,
}

/// Text up to a place where a line may end.
struct Word<'a> {
    text: &'a str,
    /// In ems, with and without the space after it.
    advance: f32,
    width: f32,
}

/// Fills each line up to a width, and gives the words of each.
fn wrap<'w, 'a>(paragraphs: &'w [Vec<Word<'a>>], width: f32) -> Vec<&'w [Word<'a>]> {
    let mut lines = Vec::new();
    for words in paragraphs {
        let (mut start, mut advance) = (0, 0.0);
        for (index, word) in words.iter().enumerate() {
            if index > start && advance + word.width > width {
                lines.push(&words[start..index]);
                (start, advance) = (index, 0.0);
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
    pub(crate) fn fit(&self, text: &str, bounds: Rect) -> Result<(Vec<Line>, f32), TextError> {
        let (room, mut lines) = (bounds.size(), Vec::new());
        for (number, line) in (0_u16..).zip(self.broken(text, room)?) {
            let (letters, baseline) =
                (self.typeface.set(&line, self.tracking)?.0, f32::from(number) * self.leading);
            let Rect { min, max } = Rect::around(letters.iter().flatten().copied());
            let start = Point::new(-min.x - self.align * (max.x - min.x), baseline);
            lines.push(Line {
                letters: Affine::translate(start).apply_to_polygons(&letters),
                baseline,
            });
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
        Ok((
            lines
                .iter()
                .map(|line| Line {
                    letters: place.apply_to_polygons(&line.letters),
                    baseline: top + em * line.baseline,
                })
                .collect(),
            em,
        ))
    }

    /// The lines, of even length, that give the largest letters.
    fn broken(&self, text: &str, room: Point) -> Result<Vec<String>, TextError> {
        if self.most_lines <= text.lines().count() {
            return Ok(text.lines().map(Into::into).collect());
        }
        let space = self.typeface.set(" ", self.tracking)?.1;
        let word = |text| {
            let bare = str::trim_end_matches(text, ' ');
            self.typeface.set(bare, self.tracking).map(|(_, width)| Word {
                text,
                width,
                advance: width + space * (text.len() - bare.len()) as f32,
            })
        };
        let paragraphs = text
            .lines()
            .map(|line| line.split_inclusive([' ', '-']).map(word).collect())
            .collect::<Result<Vec<Vec<_>>, _>>()?;
        let (mut best, words) = (
            None::<(f32, Vec<&[Word<'_>]>)>,
            paragraphs.iter().map(|words| words.len().max(1)).sum::<usize>(),
        );
        for count in paragraphs.len()..=words.min(self.most_lines) {
            let (mut narrow, mut wide) =
                (0.0, paragraphs.iter().map(|words| width_of(words)).fold(0.0, f32::max) + 1.0);
            for _ in 0..20 {
                let middle = 0.5 * (narrow + wide);
                *(if wrap(&paragraphs, middle).len() <= count { &mut wide } else { &mut narrow }) =
                    middle;
            }
            let lines = wrap(&paragraphs, wide);
            let (width, height) = (
                lines.iter().map(|line| width_of(line)).fold(0.0, f32::max),
                1.0 + self.leading * (count - 1) as f32,
            );
            let em = self.size.min(room.x / width).min(room.y / height);
            if best.as_ref().is_none_or(|(best, lines)| {
                em > best * if lines.len() == 1 { WORTH_A_LINE } else { 1.0 }
            }) {
                best = Some((em, lines));
            }
        }
        Ok(best
            .iter()
            .flat_map(|(_, lines)| lines)
            .map(|line| line.iter().map(|word| word.text).collect::<String>().trim_end().into())
            .collect())
    }
}
