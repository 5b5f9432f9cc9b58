//! Refusing a profile whose G-code would spoil the work, or send the head off its bed.

use super::snippet::{Height, Line, Snippet};
use super::{Machine, laser};

/// Two lengths that differ by less than this many millimetres are the same. GRBL counts to a thousandth.
const ROUNDING: f32 = 0.0005;

/// The key at fault, and what is wrong with it.
pub(super) type Fault = (&'static str, String);

impl Machine {
    /// Checks what each snippet does, once the whole profile is known.
    pub(super) fn check_snippets(&self) -> Result<(), Fault> {
        let snippets =
            [("start", &self.start), ("up", &self.up), ("down", &self.down), ("end", &self.end)];
        for (key, snippet) in snippets {
            let fault = |line: &Line, cause: &str| {
                (key, format!("{key} has {:?}, which {cause}", line.text))
            };
            for (line, modes) in snippet.steps() {
                if self.is_laser
                    && let Some(hazard) = laser::hazard(&line.block, self.full_power)
                {
                    return Err(fault(line, &hazard.to_string()));
                }
                if let Some(cause) = misplacement(key, line, modes.is_relative()) {
                    return Err(fault(line, cause));
                }
            }
            if let Some(line) = self.first_off_bed(snippet) {
                return Err(fault(line, "goes off the bed"));
            }
        }
        self.check_lift()?;
        self.check_heights()
    }

    /// Refuses an `up` that would leave the pen on the paper.
    fn check_lift(&self) -> Result<(), Fault> {
        let last_z = |snippet: &Snippet| {
            let heights = snippet
                .steps()
                .filter_map(|(line, modes)| Some(line.block.movement('Z')? * modes.millimetres()));
            heights.last().filter(|_| snippet.height() == Height::Fixed)
        };
        let [up_power, down_power] = [&self.up, &self.down].map(Snippet::spindle_power);
        if down_power.is_some_and(|power| power > 0.0)
            && up_power.is_none()
            && last_z(&self.down).is_none()
        {
            return Err(("up", "down lowers the pen with the spindle's output, and up never changes that: give both".into()));
        }
        if last_z(&self.up).is_some()
            && last_z(&self.up) == last_z(&self.down)
            && up_power == down_power
        {
            return Err(("up", "up and down go to the same Z, so the pen would never lift".into()));
        }
        Ok(())
    }

    /// Keeps a `down` that undoes a relative `up` relative too, as `Z-3` after `G91` and `Z3` is meant to be.
    /// As an absolute place it would press the pen into the paper, and the next lift would not clear that.
    pub(super) fn pair_relative_lifts(&mut self) {
        let by_step = Snippet { modes: self.down.modes.relative(), ..self.down.clone() };
        if let (Height::ChangedBy(rise), Height::Fixed, Height::ChangedBy(fall)) =
            (self.up.height(), self.down.height(), by_step.height())
            && self.up.last_modes().is_relative()
            && (rise + fall).abs() < ROUNDING
        {
            self.down = by_step;
        }
    }

    /// The first line that names a place beyond the bed. Steps are counted from the origin.
    fn first_off_bed<'a>(&self, snippet: &'a Snippet) -> Option<&'a Line> {
        let [width, height] = self.bed;
        let least = [-self.origin.x * width, (self.origin.y - 1.0) * height];
        let mut place = [0.0_f32; 2];
        for (line, modes) in snippet.steps() {
            for (axis, letter) in ['X', 'Y'].into_iter().enumerate() {
                let Some(number) = line.block.movement(letter) else { continue };
                let length = number * modes.millimetres();
                let side = self.bed[axis];
                // A step or a place in the machine's own coordinates may go either way from where the head is.
                let (from, to) = if modes.is_relative() || line.block.has('G', &[53.0]) {
                    (-side, side)
                } else {
                    (least[axis], least[axis] + side)
                };
                place[axis] = if modes.is_relative() { place[axis] + length } else { length };
                if !(from - ROUNDING..=to + ROUNDING).contains(&place[axis]) {
                    return Some(line);
                }
            }
        }
        None
    }

    fn check_heights(&self) -> Result<(), Fault> {
        if let (Height::ChangedBy(rise), Height::ChangedBy(fall)) =
            (self.up.height(), self.down.height())
            && (rise + fall).abs() >= ROUNDING
        {
            let cause = format!(
                "up moves Z by {rise} mm and down by {fall} mm, so the pen would creep at every stroke"
            );
            return Err(("up", cause));
        }
        // The pen is lifted before it travels, so it is no longer on the paper afterwards.
        let moves = self.start.opening().moves;
        let first_with_z = moves
            .lines
            .iter()
            .find(|line| line.block.value('Z').is_some() || line.block.goes_home());
        match first_with_z {
            Some(line)
                if line.block.sets_coordinates() && self.up.height() != Height::ChangedBy(0.0) =>
            {
                let cause = format!(
                    "start has {:?} after a move, when the pen is already lifted: set Z first",
                    line.text
                );
                Err(("start", cause))
            }
            _ => Ok(()),
        }
    }
}

/// Why a line cannot stand under this key, if it cannot.
fn misplacement(key: &str, Line { block, .. }: &Line, is_relative: bool) -> Option<&'static str> {
    let is_lift = matches!(key, "up" | "down");
    let shifts_origin = block.chooses_coordinates()
        || block.sets_coordinates() && block.value('X').or(block.value('Y')).is_some();
    if block.is_system("J") {
        Some("is a jog, and GRBL takes no G-code during one: use G0")
    } else if block.ends_program() && key != "end" {
        Some("ends the program, and so belongs in end")
    } else if is_lift && shifts_origin {
        Some("would shift the origin at every stroke, and so belongs in start")
    } else if key == "down" && block.travels() {
        Some("would move the pen away from the start of its stroke")
    } else if key == "up" && block.travels() && is_relative {
        Some("steps aside from every stroke, and so could leave the bed")
    } else {
        None
    }
}
