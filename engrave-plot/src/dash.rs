//! A line too thin to draw, as dashes of the same mean ink.

use engrave_ribbon::{Point, StrokePoint, Vertex};

/// The ink that may be owed or overpaid before the tool comes down or lifts, in squares of its
/// width. A dash is then at least three widths long.
const SLACK: f32 = 1.5;
/// The most steps that one segment is cut into, however fine the tool.
const MOST_STEPS: f32 = 65_536.0;

/// Error diffusion along a line. It adds up the ink that the line asks for, less what the tool has
/// laid, and lowers or lifts the tool to keep that near zero. The sum carries over from stroke to stroke.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dasher {
    width: f32,
    /// The ink that a dash's two ends add.
    ends: f32,
    owed: f32,
    is_down: bool,
    /// From 0 to 1. It varies the gaps, so that dashes do not line up into bars.
    chance: f32,
}

impl Dasher {
    pub(crate) fn new(width: f32, ends: f32) -> Self {
        Self { width, ends, owed: 0.0, is_down: false, chance: 0.0 }
    }

    /// The width of its mark.
    pub(crate) fn width(&self) -> f32 {
        self.width
    }

    /// Lifts the tool at the end of a stroke.
    pub(crate) fn lift(&mut self) {
        self.is_down = false;
    }

    /// Counts a length that has been drawn.
    pub(crate) fn pay(&mut self, length: f32) {
        self.owed -= length * self.width;
    }

    /// Whether the tool is down for a step of this length, along a line of this width.
    pub(crate) fn step(&mut self, length: f32, width: f32) -> bool {
        let was_down = self.is_down;
        let slack = SLACK * self.width * self.width;
        if width >= self.width {
            self.is_down = true;
            return true;
        }
        self.owed += length * width.max(0.0);
        self.is_down = width > 0.0
            && if was_down { self.owed > -slack } else { self.owed > slack * (0.5 + self.chance) };
        if self.is_down {
            self.pay(length);
        }
        if self.is_down && !was_down {
            self.owed -= self.ends;
            self.chance += if self.chance < 0.382 { 0.618 } else { -0.382 };
        }
        self.is_down
    }

    /// The points after `from` up to `to`, no farther apart than half of the tool's width, each
    /// with the length of its step.
    pub(crate) fn steps(
        &self,
        from: StrokePoint,
        to: StrokePoint,
    ) -> impl Iterator<Item = (StrokePoint, f32)> + use<> {
        let length = Point::length(to.at - from.at);
        let count = (2.0 * length / self.width).min(MOST_STEPS) as u32 + 1;
        (1..=count).map(move |i| (from.blend(to, i as f32 / count as f32), length / count as f32))
    }
}
