//! The lines of G-code that a profile gives for one purpose, and what they do.

use std::io::{self, Write};

use super::LONGEST_LINE;
use super::block::Block;
use super::modes::Modes;

/// A line as it was typed, and as it is read.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) block: Block,
}

/// A profile's `start`, `end`, `up` or `down`, or a part of one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Snippet {
    /// The modes that its first line needs.
    pub(super) modes: Modes,
    pub(super) lines: Vec<Line>,
}

/// What a snippet does to the Z axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Height {
    /// It rises by so many millimetres, which may be none.
    ChangedBy(f32),
    /// It ends where it does, wherever it starts.
    Fixed,
}

/// A `start` in the order that it is sent. The pen is lifted between `setup` and `moves`.
pub(crate) struct Opening {
    /// GRBL's own commands, which are all that it takes while it is in an alarm.
    pub(crate) system: Snippet,
    /// The lines that say where the pen is, such as `G92 Z0`, and those before them. A lift would make them false.
    pub(crate) setup: Snippet,
    pub(crate) moves: Snippet,
}

/// Why GRBL could not take a line. The message follows the name of the profile's key.
#[derive(Debug, thiserror::Error)]
pub(super) enum LineError {
    #[error("has {0:?}, which GRBL acts on at once, even in a comment")]
    ActsAtOnce(char),
    #[error("has a line of over {} characters, which GRBL refuses", LONGEST_LINE)]
    TooLong,
}

impl Snippet {
    pub(super) const EMPTY: Self = Self { modes: Modes::STANDARD, lines: Vec::new() };

    /// Reads some lines, and refuses any that GRBL could not take.
    pub(super) fn read(text: &str) -> Result<Self, LineError> {
        let acts_at_once =
            |character: &char| !(' '..='~').contains(character) || "?!~".contains(*character);
        let mut snippet = Self::EMPTY;
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let text = line.replace('\t', " ");
            if let Some(character) = text.chars().find(acts_at_once) {
                return Err(LineError::ActsAtOnce(character));
            }
            if text.len() > LONGEST_LINE {
                return Err(LineError::TooLong);
            }
            snippet.lines.push(Line { block: Block::read(&text), text });
        }
        Ok(snippet)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Each line, with the modes that it runs in.
    pub(super) fn steps(&self) -> impl Iterator<Item = (&Line, Modes)> {
        self.lines.iter().scan(self.modes, |modes, line| {
            *modes = modes.after(&line.block);
            Some((line, *modes))
        })
    }

    /// The modes that it leaves in force.
    pub(super) fn last_modes(&self) -> Modes {
        self.steps().last().map_or(self.modes, |(_, modes)| modes)
    }

    pub(super) fn height(&self) -> Height {
        let mut rise = 0.0;
        for (Line { block, .. }, modes) in self.steps() {
            match block.movement('Z') {
                _ if block.goes_home() || block.has('G', &[38.2, 38.3, 53.0]) => {
                    return Height::Fixed;
                }
                Some(step) if modes.is_relative() => rise += step * modes.millimetres(),
                Some(_) => return Height::Fixed,
                None => {}
            }
        }
        Height::ChangedBy(rise)
    }

    /// The power that it leaves on the spindle's output, if it sets that.
    pub(crate) fn spindle_power(&self) -> Option<f32> {
        self.lines.iter().rev().find_map(|line| line.block.spindle_power())
    }

    pub(crate) fn ends_program(&self) -> bool {
        self.lines.iter().any(|line| line.block.ends_program())
    }

    /// Whether `up` must follow this snippet, although the pen was lifted before it. A lift by a step would add up.
    pub(crate) fn needs_lift_after(&self, up: &Self) -> bool {
        let is_by_step = matches!(up.height(), Height::ChangedBy(rise) if rise != 0.0);
        !self.is_empty() && (!is_by_step || self.height() == Height::Fixed)
    }

    /// Splits a `start` round the first lift.
    pub(crate) fn opening(&self) -> Opening {
        let (system, mut lines): (Vec<Line>, Vec<Line>) =
            self.lines.iter().cloned().partition(|line| matches!(line.block, Block::System(_)));
        let may_travel = |line: &Line| line.block.travels() || line.block == Block::Unknown;
        let first_travel = lines.iter().position(may_travel).unwrap_or(lines.len());
        let last_setting = lines[..first_travel]
            .iter()
            .rposition(|line| line.block.sets_coordinates() || line.block.chooses_coordinates());
        let moves = lines.split_off(last_setting.map_or(0, |index| index + 1));
        let setup = Self { modes: self.modes, lines };
        Opening {
            system: Self { modes: Modes::STANDARD, lines: system },
            moves: Self { modes: setup.last_modes(), lines: moves },
            setup,
        }
    }

    /// Writes it, and then restores the standard modes unless the program has ended. `feed` is an F word, and `is_rapid` says whether G0 may be
    /// in force.
    pub(crate) fn write(
        &self,
        out: &mut dyn Write,
        feed: &str,
        mut is_rapid: bool,
    ) -> io::Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        change_modes(out, Modes::STANDARD, self.modes, feed)?;
        for (Line { text, block }, modes) in self.steps() {
            if block.has('G', &[0.0, 1.0, 2.0, 3.0]) {
                is_rapid = block.has('G', &[0.0]);
            } else if is_rapid && block.spindle_power().is_some_and(|power| power > 0.0) {
                // In laser mode, GRBL holds the spindle's output off for as long as G0 is in force.
                if modes == Modes::STANDARD {
                    writeln!(out, "G1 {feed}")?;
                } else {
                    writeln!(out, "G1")?;
                }
                is_rapid = false;
            }
            writeln!(out, "{text}")?;
        }
        if self.ends_program() {
            return Ok(());
        }
        change_modes(out, self.last_modes(), Modes::STANDARD, feed)
    }
}

/// Writes one G word to a line, since some firmwares read no more.
fn change_modes(out: &mut dyn Write, from: Modes, to: Modes, feed: &str) -> io::Result<()> {
    from.changes_to(to).try_for_each(|number| writeln!(out, "G{number}"))?;
    if to == Modes::STANDARD && from.loses_feed_in(to) {
        writeln!(out, "{feed}")?;
    }
    Ok(())
}
