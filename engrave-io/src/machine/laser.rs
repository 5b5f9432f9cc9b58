//! What a laser's profile may send.
//!
//! A profile may be a stranger's, and firmwares fire a laser in many ways: `M3`, a fan's `M106`, a pin's `M42`, a
//! macro, or a number that overflows into one of those. So only what is known to be harmless is allowed.

use std::ops::RangeInclusive;

use super::block::{Block, Word};

/// Moves, dwells, probing, homing, coordinates and modes.
const G_WORDS: [f32; 40] = [
    0.0, 1.0, 2.0, 3.0, 4.0, 10.0, 17.0, 18.0, 19.0, 20.0, 21.0, 28.0, 28.1, 30.0, 30.1, 38.2,
    38.3, 38.4, 38.5, 40.0, 43.1, 49.0, 53.0, 54.0, 55.0, 56.0, 57.0, 58.0, 59.0, 61.0, 64.0, 80.0,
    90.0, 91.0, 91.1, 92.0, 92.1, 93.0, 94.0, 95.0,
];
/// Pauses, ends, laser off, air on and off, motors on and off, fan off, and waiting for moves.
const M_WORDS: [f32; 13] =
    [0.0, 1.0, 2.0, 30.0, 5.0, 7.0, 8.0, 9.0, 17.0, 18.0, 84.0, 107.0, 400.0];
/// The letters of places, feeds, times and line numbers.
const LETTERS: &str = "XYZABCIJKRFPLN";
/// GRBL's commands that home, unlock, report or sleep.
const COMMANDS: [&str; 11] = ["H", "HX", "HY", "HZ", "X", "", "$", "#", "G", "I", "SLP"];
/// GRBL's settings for its motors, its reports, its limits and its axes.
const MOTION_SETTINGS: [RangeInclusive<u8>; 4] = [0..=6, 10..=13, 20..=27, 100..=132];

/// How a line could light the laser or change its power. The message follows the line.
#[derive(Debug, thiserror::Error)]
pub(super) enum Hazard {
    #[error("could light the laser: leave out {0}{1}")]
    Word(char, f32),
    #[error(
        "could light the laser or change its power: of the laser's settings, only $30={full_power}, \
         which is full-power, $31=0 and $32=1 may be sent"
    )]
    Command { full_power: f32 },
    #[error("is not plain G-code, and so could light the laser")]
    Unknown,
}

/// The hazard of a line, if it has one.
pub(super) fn hazard(block: &Block, full_power: f32) -> Option<Hazard> {
    match block {
        Block::Words(words) => {
            let &(letter, number) = words.iter().find(|word| !is_harmless(word))?;
            Some(Hazard::Word(letter, number))
        }
        Block::System(command) if is_harmless_command(command, full_power) => None,
        Block::System(_) => Some(Hazard::Command { full_power }),
        Block::Unknown => Some(Hazard::Unknown),
    }
}

fn is_harmless(&(letter, number): &Word) -> bool {
    match letter {
        'G' => G_WORDS.contains(&number),
        'M' => M_WORDS.contains(&number),
        'S' => number == 0.0,
        _ => LETTERS.contains(letter),
    }
}

fn is_harmless_command(command: &str, full_power: f32) -> bool {
    let Some((setting, value)) = command.split_once('=') else {
        return COMMANDS.contains(&command);
    };
    let is_decimal = value.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    match (setting.parse::<u8>(), value.parse::<f32>()) {
        _ if !is_decimal => false,
        (Ok(30), Ok(value)) => value == full_power,
        (Ok(31), Ok(value)) => value == 0.0,
        (Ok(32), Ok(value)) => value == 1.0,
        (Ok(setting), Ok(_)) => MOTION_SETTINGS.iter().any(|range| range.contains(&setting)),
        _ => false,
    }
}
