//! One entry in a plate's stack: a shape, what it does to the lines behind it, and its own lines.

use alloc::vec::Vec;

use engrave_ribbon::{Point, Rect, Region};

use crate::line::ToneLine;
use crate::measures::WINDOW;
use crate::pose::Pose;
use crate::shape::Shape;

/// What an entry does to the lines behind it, within its shape.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    None,
    Hide,
    /// Takes their tone this share of the way to black.
    Shade(f32),
    /// Takes their tone away: all of it at `source`, and none at `range` from there.
    Light {
        source: Point,
        range: f32,
    },
    /// Stands for the scene's animation with this index. The shape is that animation's reach.
    Move(usize),
}

#[derive(Clone, Debug)]
pub(crate) struct StackEntry {
    pub(crate) region: Region,
    pub(crate) effect: Effect,
    pub(crate) lines: Vec<ToneLine>,
    /// The box round the lines.
    pub(crate) bounds: Rect,
    /// How far its lines stop short of the entries in front.
    pub(crate) gap: f32,
}

impl StackEntry {
    pub(crate) fn new(shape: &Shape, effect: Effect) -> Self {
        Self {
            region: Region::new(&[&shape.0]),
            effect,
            lines: Vec::new(),
            bounds: Rect::EMPTY,
            gap: 0.0,
        }
    }

    pub(crate) fn moves(&self) -> bool {
        matches!(self.effect, Effect::Move(_))
    }

    /// The entries among `others` whose shapes could change its lines.
    pub(crate) fn overlapping<'a>(
        &self,
        others: impl IntoIterator<Item = &'a Self>,
    ) -> Vec<&'a Self> {
        others.into_iter().filter(|other| other.region.bounds().intersects(self.bounds)).collect()
    }

    /// A corner of its shape that is in the picture, but not within the shape of `reach`.
    pub(crate) fn corner_outside(&self, reach: &Self) -> Option<Point> {
        self.region.corners().find(|&at| WINDOW.contains(at) && !reach.region.contains(at))
    }

    /// A copy, moved to a pose.
    pub(crate) fn posed(&self, pose: &Pose) -> Self {
        let mut effect = self.effect;
        if let Effect::Light { source, .. } = &mut effect {
            *source = pose.at(*source);
        }
        let mut entry =
            Self::new(&Shape(self.region.corners().map(|at| pose.at(at)).collect()), effect);
        for line in &self.lines {
            let mut samples = line.samples.clone();
            samples.iter_mut().for_each(|sample| sample.at = pose.at(sample.at));
            let line = ToneLine::of(samples, line.kind, line.lift);
            entry.bounds = entry.bounds.union(line.bounds);
            entry.lines.push(line);
        }
        entry
    }
}
