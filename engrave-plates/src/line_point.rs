//! One place on a line of a plate.
//!
//! A line carries tone, not width, until it is printed. So a shadow can still darken it, and light
//! ink can turn its tone round.

use engrave_ribbon::Point;

use crate::maths::mix;

/// A place on a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LinePoint {
    pub(crate) at: Point,
    /// From 0, lit, to 1.
    pub(crate) tone: f32,
    /// The distance to the next line of its family, or a drawn line's own width. 0 is a tip.
    pub(crate) room: f32,
    /// The distance along the line.
    pub(crate) distance: f32,
}

impl LinePoint {
    #[inline(always)]
    pub(crate) fn new(at: Point, tone: f32, room: f32) -> Self {
        Self { at, tone, room, distance: 0.0 }
    }

    #[inline(always)]
    pub(crate) fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, t),
            tone: mix(self.tone, other.tone, t),
            room: mix(self.room, other.room, t),
            distance: mix(self.distance, other.distance, t),
        }
    }
}

/// How a line's width follows from its samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LineKind {
    /// It has a width of its own.
    Drawn,
    /// Its family carries all the tone.
    Alone,
    /// Its family is crossed by another in the deep shade.
    Under,
    /// It belongs to the family that crosses the deep shade.
    Across,
}
