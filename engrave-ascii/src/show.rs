//! What each cell is at each moment: the intro, the waves between code and photo, and the lens.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Random, noise};

use crate::heat::{Heat, distance};
use crate::{Ascii, Mark, Style};

/// The seconds that the writing wave takes from the eyes to the farthest cell.
const WRITING: f32 = 1.3;
/// The most seconds that chance adds to a cell's delay, which frays the wave.
const JITTER: f32 = 0.14;
/// The seconds for which a cell shows a dot, ahead of the writing wave.
const DOT: f32 = 0.16;
/// The seconds for which a cell then shows random characters.
const SCRAMBLE: f32 = 0.09;
/// The seconds for which a cell shows its own character at full ink.
const FULL_INK: f32 = 0.05;
/// The seconds in which a cell settles from full ink to its tone.
const SETTLE: f32 = 0.25;
/// When the last cell has settled.
const WRITTEN: f32 = DOT + WRITING + JITTER + SCRAMBLE + FULL_INK + SETTLE;
/// The seconds for which the finished characters stand before they develop.
const HOLD: f32 = 0.7;
/// An intro that begins within this many seconds of its clock joins it: it has missed only dots.
const ON_TIME: f32 = DOT + SCRAMBLE;
/// How many times as fast an intro plays if it begins later than [`ON_TIME`].
const HURRY: f32 = 1.4;
/// The longest step, in seconds, so that a stalled page does not skip what it was showing.
const LONGEST_STEP: f32 = 0.1;
/// Random characters a second.
const FLICKER: f32 = 24.0;

/// The wave at the end of the intro.
const DEVELOP: WaveTiming = WaveTiming { crossing: 1.2, turning: 0.9 };
/// The wave that answers the visitor.
const SWITCH: WaveTiming = WaveTiming { crossing: 0.6, turning: 0.45 };
/// The size of the clouds in a developing front, as a share of the way to the farthest cell. Chance
/// for each cell would show as a mosaic.
const CLOUD_SIZE: f32 = 0.3;
/// How far clouds move a developing front, as a share of the way to the farthest cell.
const CLOUD_REACH: f32 = 0.12;
/// The shares of photo between which characters thin. They outlast the photo's coming, so that
/// the two overlap as in a double exposure.
const THINNING: Range<f32> = 0.2..1.0;
/// The shares of photo between which a cell that turns back into code shows random characters.
const DECODING: Range<f32> = 0.3..0.55;
/// The heat at which the photo is wholly pulled back.
const BARE: f32 = 0.8;
/// The heat from which a cell shows code: for the first cell that does, and the last.
const CODE_HEAT: Range<f32> = 0.45..0.75;
/// Code characters from the least ink to the most, so that the face still reads through the lens.
const CODE: [&[u8; 4]; 6] = [b".,'.", b":;\"!", b"/()|", b"<>=?", b"{}[]", b"#$&0"];

/// What the picture is, when nothing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Characters.
    Ascii,
    /// The photo.
    Photo,
}

#[derive(Clone, Copy, Debug)]
struct CellState {
    /// From the eyes, as a share of the way to the subject's farthest cell.
    distance: f32,
    /// When a wave reaches the cell, from 0 to 1: its distance, with some noise added.
    turn: f32,
    chance: f32,
    /// How far it has turned into the photo, heat aside.
    photo: f32,
}

/// How fast a [`Wave`] is, in seconds.
#[derive(Clone, Copy, Debug)]
struct WaveTiming {
    /// The time that it takes to cross the picture.
    crossing: f32,
    /// The time that each cell takes to turn. The front must span many cells, or squares would show.
    turning: f32,
}

/// A change of [`State`] on its way out from the eyes.
#[derive(Clone, Copy, Debug)]
struct Wave {
    /// Negative until it sets out.
    age: f32,
    timing: WaveTiming,
}

/// A picture in motion. Only [`new`](Self::new) and [`replace`](Self::replace) allocate.
///
/// Places are fractions of the picture, and times are seconds.
#[derive(Clone, Debug)]
pub struct Show {
    ascii: Ascii,
    cells: Vec<CellState>,
    heat: Heat,
    goal: State,
    /// How far the intro's writing has come.
    time: f32,
    /// How fast the intro plays.
    speed: f32,
    wave: Option<Wave>,
    /// Whether the intro still runs, and so keeps to its clock or its speed.
    is_intro: bool,
}

impl Show {
    /// A blank page, on which the intro is about to write the picture and end in `goal`.
    pub fn new(ascii: Ascii, goal: State) -> Self {
        let wave =
            (goal == State::Photo).then_some(Wave { age: -(WRITTEN + HOLD), timing: DEVELOP });
        let cells = cells(&ascii);
        let heat = Heat::new(*ascii.grid());
        Self { ascii, cells, heat, goal, time: 0.0, speed: 1.0, wave, is_intro: true }
    }

    /// Swaps the picture and keeps the animation's state, for a new size, theme or frame of film.
    pub fn replace(&mut self, ascii: Ascii) {
        let (old, new) = (*self.ascii.grid(), *ascii.grid());
        let mut cells = cells(&ascii);
        for (i, cell) in cells.iter_mut().enumerate() {
            let (column, row) = (i % new.columns * old.columns / new.columns, i / new.columns);
            let row = (row as u64 * old.rows as u64 / new.rows as u64) as usize;
            cell.photo = self.cells[row * old.columns + column].photo;
        }
        if (old.columns, old.rows, old.cell) != (new.columns, new.rows, new.cell) {
            self.heat = Heat::new(new);
        }
        self.ascii = ascii;
        self.cells = cells;
    }

    /// The still picture.
    pub fn ascii(&self) -> &Ascii {
        &self.ascii
    }

    /// Sends a wave from the eyes that leaves `goal` behind it, unless that is the goal already.
    pub fn turn_to(&mut self, goal: State) {
        if core::mem::replace(&mut self.goal, goal) != goal {
            self.wave = Some(Wave { age: 0.0, timing: SWITCH });
            self.is_intro = false;
        }
    }

    /// Moves the lens, or takes it away.
    pub fn point(&mut self, at: Option<[f32; 2]>) {
        self.heat.point(at.and_then(|at| self.place(at)));
    }

    /// Sends out a ring of code, in place of any other.
    pub fn tap(&mut self, at: [f32; 2]) {
        if let Some(at) = self.place(at) {
            self.heat.tap(at);
        }
    }

    /// Jumps to the end of the intro, if that is still playing.
    pub fn skip_intro(&mut self) {
        if self.is_intro {
            self.pass(f32::INFINITY);
        }
    }

    /// Ends all motion, the lens's too.
    pub fn finish(&mut self) {
        self.pass(f32::INFINITY);
        self.heat.clear();
    }

    /// Lets time pass, and returns whether more would change anything.
    ///
    /// `clock` is the time on a clock that the intro shares. An intro that starts on time keeps to
    /// that clock; one that is late plays from its own start, faster.
    pub fn advance(&mut self, elapsed: f32, clock: Option<f32>) -> bool {
        let elapsed = if elapsed > 0.0 { elapsed.min(LONGEST_STEP) } else { 0.0 };
        let mut step = elapsed;
        if self.is_intro && elapsed > 0.0 {
            if self.time == 0.0 && clock.is_some_and(|clock| clock > ON_TIME) {
                self.speed = HURRY;
            }
            step = match clock.filter(|clock| clock.is_finite() && self.speed == 1.0) {
                Some(clock) => (clock - self.time).max(0.0),
                None => elapsed * self.speed,
            };
        }
        self.pass(step);
        self.heat.cool(elapsed) || self.wave.is_some() || self.time < WRITTEN
    }

    /// A cell's mark, and how much of the photo shows there, from 0 to 1.
    #[inline]
    pub fn cell(&self, column: usize, row: usize) -> (Mark, f32) {
        let grid = self.ascii.grid();
        if column >= grid.columns || row >= grid.rows {
            return (Mark::BLANK, 0.0);
        }
        let cell = &self.cells[row * grid.columns + column];
        let heat = self.heat.at(column, row);
        let photo = cell.photo * ramp(BARE, 0.0, heat);
        let ink = self.ascii.ink(column, row).filter(|_| photo < 1.0);
        (ink.map_or(Mark::BLANK, |ink| self.mark(cell, ink, photo, heat)), photo)
    }

    fn mark(&self, cell: &CellState, ink: f32, photo: f32, heat: f32) -> Mark {
        let age = self.time - (DOT + WRITING * cell.distance + JITTER * cell.chance);
        let code = |band: usize, turn: f32, style| {
            let character =
                CODE[band.min(CODE.len() - 1)][(cell.chance * 4096.0 + turn) as usize % 4];
            Mark { character: character.into(), style }
        };
        let random =
            |time: f32| code(2 + (cell.chance * 512.0) as usize % 4, time * FLICKER, Style::Front);
        match self.wave {
            _ if age <= -DOT => return Mark::BLANK,
            _ if age < 0.0 => return Mark { character: '.', style: Style::Dots },
            _ if age < SCRAMBLE => return random(age),
            _ if heat > CODE_HEAT.start.lerp(CODE_HEAT.end, cell.chance) => {
                return code((ink * CODE.len() as f32) as usize, 0.0, Style::Lens);
            }
            Some(wave) if self.goal == State::Ascii && DECODING.contains(&photo) => {
                return random(wave.age);
            }
            _ => {}
        }
        let left = ramp(THINNING.end, THINNING.start, photo);
        let own = Mark::of(self.ascii.ramp(), ink * left);
        match (age - SCRAMBLE - FULL_INK) / SETTLE {
            _ if own.character == ' ' => Mark::BLANK,
            ..0.0 => Mark { style: Style::Front, ..own },
            settled @ ..1.0 => Mark { style: Style::band(left.lerp(ink * left, settled)), ..own },
            _ => own,
        }
    }

    fn pass(&mut self, seconds: f32) {
        self.time += seconds;
        if let Some(Wave { age, timing: WaveTiming { crossing, turning } }) = &mut self.wave {
            *age += seconds;
            // A cell only ever moves toward the goal, so a wave can overtake another with no jump.
            for cell in self.cells.iter_mut().filter(|_| *age > 0.0) {
                let turned = smoothstep(0.0, *turning, *age - *crossing * cell.turn);
                let turned = if *age >= *crossing + *turning { 1.0 } else { turned };
                cell.photo = match self.goal {
                    State::Photo => cell.photo.max(turned),
                    State::Ascii => cell.photo.min(1.0 - turned),
                };
            }
        }
        self.wave = self.wave.filter(|wave| wave.age < wave.timing.crossing + wave.timing.turning);
        self.is_intro &= self.wave.is_some() || self.time < WRITTEN;
    }

    fn place(&self, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let [width, height] = self.ascii.grid().extent();
        (x + y).is_finite().then(|| [x.clamped(-1.0, 2.0) * width, y.clamped(-1.0, 2.0) * height])
    }
}

fn cells(ascii: &Ascii) -> Vec<CellState> {
    let grid = ascii.grid();
    let eyes = ascii.eyes();
    let places = (0..grid.columns * grid.rows).map(|i| (i % grid.columns, i / grid.columns));
    let subject = places.clone().filter(|(x, y)| ascii.ink(*x, *y).is_some());
    let farthest = subject.fold(1.0, |far, (x, y)| distance(grid.centre(x, y), eyes).max(far));
    let mut random = Random::new(0);
    let cell = |(column, row)| {
        let at = grid.centre(column, row);
        let distance = (distance(at, eyes) / farthest).min(1.0);
        let [cloud, ..] = noise(at[0] / (CLOUD_SIZE * farthest), at[1] / (CLOUD_SIZE * farthest));
        let turn = (distance + CLOUD_REACH * cloud).clamped(0.0, 1.0);
        CellState { distance, turn, chance: random.unit(), photo: 0.0 }
    };
    places.map(cell).collect()
}
