//! G-code for a plotter or a laser, as GRBL reads it.

use std::io::{self, Write};

use engrave_ribbon::Point;

use super::Export;
use super::bed::Decimal;
use crate::machine::LONGEST_LINE;
use crate::{Machine, WriteError};

/// Millimetres, absolute places, and feeds by the minute. They are set again after a profile's own start.
const MODES: &str = "G21\nG90\nG94\n";
/// Every move between a laser's passes has this word, since outside GRBL's laser mode even G0 burns.
const DARK: &str = " S0";
const LASER_OFF: &str = "M5 S0\n";

struct Program<'a> {
    out: &'a mut dyn Write,
    export: &'a Export<'a>,
    machine: &'a Machine,
}

pub(super) fn write(export: &Export<'_>, out: &mut dyn Write) -> Result<(), WriteError> {
    let Some(machine) = &export.target.process.machine else { return Ok(()) };
    let mut program = Program { out, export, machine };
    program.comment(&format!(
        "Engrave: {}",
        export.drawing.title.as_deref().unwrap_or("an engraving")
    ))?;
    Ok(match export.target.process.power {
        Some(power) => program.burn(power * machine.full_power),
        None => program.draw(),
    }?)
}

impl Program<'_> {
    fn draw(&mut self) -> io::Result<()> {
        let Machine { start, end, up, down, .. } = self.machine;
        write!(self.out, "{MODES}{start}{}{up}", if start.is_empty() { "" } else { MODES })?;
        let feed = self.feed();
        for (index, layer) in self.export.strokes().enumerate() {
            self.comment(&format!("Pen {}: {}", layer.number, layer.name))?;
            if index > 0 {
                self.out.write_all(b"M0\n")?;
            }
            for path in layer.paths {
                self.travel(path[0], "")?;
                self.out.write_all(down.as_bytes())?;
                self.follow(&path[1..], &feed)?;
                self.out.write_all(up.as_bytes())?;
            }
            self.travel(self.export.bed.home, "")?;
        }
        self.out.write_all(end.as_bytes())
    }

    /// Guides are not burnt, since no power is known for cutting. The head goes round them unlit, and waits.
    fn burn(&mut self, power: f32) -> io::Result<()> {
        let Machine { start, end, .. } = self.machine;
        write!(self.out, "{LASER_OFF}{MODES}{start}{}", if start.is_empty() { "" } else { MODES })?;
        for guide in self.export.guides() {
            self.comment(&format!("The {}, with the laser off", guide.name))?;
            guide.paths.iter().flatten().try_for_each(|&at| self.travel(at, DARK))?;
            self.out.write_all(b"M0\n")?;
        }
        let lit = format!(" S{}{}", Decimal(power), self.feed());
        for (index, layer) in self.export.inks().enumerate() {
            self.comment(&format!("Layer {}: {}", layer.number, layer.name))?;
            self.out.write_all(if index > 0 { b"M0\nM4 S0\n" } else { b"M4 S0\n" })?;
            for path in layer.paths {
                self.travel(path[0], DARK)?;
                self.follow(&path[1..], &lit)?;
            }
            self.out.write_all(LASER_OFF.as_bytes())?;
        }
        self.travel(self.export.bed.home, DARK)?;
        write!(self.out, "{end}{}", if end.is_empty() { "" } else { LASER_OFF })
    }

    fn feed(&self) -> String {
        format!(" F{}", Decimal((60.0 * self.export.target.process.motion.drawing.speed) as f32))
    }

    fn travel(&mut self, to: Point, words: &str) -> io::Result<()> {
        self.go("G0", to, words)
    }

    /// Goes through some places at the feed. The first move has `words` too.
    fn follow(&mut self, places: &[Point], mut words: &str) -> io::Result<()> {
        places.iter().try_for_each(|&at| self.go("G1", at, core::mem::take(&mut words)))
    }

    fn go(&mut self, command: &str, to: Point, words: &str) -> io::Result<()> {
        let Point { x, y } = self.export.bed.place(to);
        writeln!(self.out, "{command} X{} Y{}{words}", Decimal(x), Decimal(y))
    }

    /// Writes any text as one short comment, with nothing in it that a controller or a sender could act on.
    fn comment(&mut self, text: &str) -> io::Result<()> {
        let plain = |character: char| {
            if character.is_ascii_alphanumeric() || " .,:-#".contains(character) {
                character
            } else {
                '_'
            }
        };
        writeln!(
            self.out,
            "; {}",
            text.chars().take(LONGEST_LINE - 2).map(plain).collect::<String>()
        )
    }
}
