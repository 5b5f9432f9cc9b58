//! Dividing a line of text into runs of one direction and one script.

use std::ops::Range;

use unicode_bidi::{Direction, Level, ParagraphBidiInfo, get_base_direction};
use unicode_script::{Script, UnicodeScript};

/// The scripts whose letters join within a word, along the baseline or along a headline.
const JOINED: [Script; 12] = [
    Script::Adlam,
    Script::Arabic,
    Script::Bengali,
    Script::Devanagari,
    Script::Gurmukhi,
    Script::Hanifi_Rohingya,
    Script::Mandaic,
    Script::Mongolian,
    Script::Nko,
    Script::Phags_Pa,
    Script::Syloti_Nagri,
    Script::Syriac,
];

/// A stretch of a line that is shaped as one.
#[derive(Clone, Debug)]
pub(super) struct Run {
    /// Its bytes in the line.
    pub(super) range: Range<usize>,
    pub(super) is_right_to_left: bool,
    /// Whether its script's letters join.
    pub(super) is_joined: bool,
}

/// The script of a letter. Spaces, figures and marks have none, and go with whatever is before them.
pub(super) fn script_of(character: char) -> Option<Script> {
    Some(character.script())
        .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown))
}

/// The runs of a line of some `paragraph`, from left to right as they are seen.
pub(super) fn of(line: &str, paragraph: &str) -> Vec<Run> {
    if line.is_empty() {
        return Vec::new();
    }
    let level =
        if get_base_direction(paragraph) == Direction::Rtl { Level::rtl() } else { Level::ltr() };
    let (levels, level_runs) = ParagraphBidiInfo::new(line, Some(level)).visual_runs(0..line.len());
    let mut runs = Vec::new();
    for level_run in level_runs {
        let is_right_to_left = levels[level_run.start].is_rtl();
        let run = |range: Range<usize>, script: Option<Script>| Run {
            range,
            is_right_to_left,
            is_joined: script.is_some_and(|script| JOINED.contains(&script)),
        };
        let first = runs.len();
        let mut start = level_run.start;
        let mut script = None;
        for (offset, character) in line[level_run.clone()].char_indices() {
            let Some(own) = script_of(character) else { continue };
            if let Some(before) = script.replace(own).filter(|&before| before != own) {
                runs.push(run(start..level_run.start + offset, Some(before)));
                start = level_run.start + offset;
            }
        }
        runs.push(run(start..level_run.end, script));
        if is_right_to_left {
            runs[first..].reverse();
        }
    }
    runs
}
