//! A picture's size, colours and process, with every default filled in.

use engrave_core::{Colour, Unit};
use engrave_ribbon::{Finish, Page, Point};

use crate::Usage;
use crate::picture::Format;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub(crate) format: Format,
    /// In CSS pixels.
    pub(crate) size: Point,
    /// Whether the size was given in a physical unit.
    pub(crate) physical: bool,
    /// Pixels to a CSS pixel.
    pub(crate) scale: f32,
    pub(crate) ink: Colour,
    pub(crate) accent: Colour,
    pub(crate) paper: Colour,
    pub(crate) invert: bool,
    pub(crate) one_bit: bool,
    pub(crate) finish: Finish,
}

impl Sheet {
    pub(crate) fn pixels(&self) -> [u32; 2] {
        [self.size.x, self.size.y].map(|side| ((side * self.scale).round() as u32).max(1))
    }

    /// Whether lines must carry the light, and not the shade.
    pub(crate) fn has_light_ink(&self) -> bool {
        self.invert || self.ink.is_light_on(self.paper)
    }

    /// The page, with no inks of its own yet.
    pub(crate) fn page<'a>(&self, grid: f32) -> Page<'a> {
        Page::new(self.size, grid).with_paper(self.paper.0).with_physical(self.physical)
    }

    /// The pitch to cut at: the one that was given, or else the one that suits the process.
    pub(crate) fn pitch(&self, pitch: f32, is_given: bool) -> Result<f32, Usage> {
        let pitch = if is_given { pitch } else { self.finish.pitch(self.page(1.0), pitch) };
        if !self.finish.closes_gaps(pitch) {
            return Ok(pitch);
        }
        let [tool, pitch] =
            [self.finish.tool(), pitch].map(|length| length / Unit::Millimetre.pixels());
        let flag = if self.finish.pen.is_some() { "--pen" } else { "--min-line with --spread" };
        Err(Usage(format!(
            "{flag}: a mark of {tool:.2} mm would close the gaps between lines {pitch:.2} mm apart: the pitch must be at least twice that, and four times suits it"
        )))
    }
}
