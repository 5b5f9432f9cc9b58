//! Walking along a line.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StreamPoint};

/// The path of one line: a centreline, and a distance to its left.
#[derive(Default)]
pub(crate) struct Track {
    pub(crate) points: Vec<TrackPoint>,
    /// The distance to the left of the centreline, in spacings.
    pub(crate) aside: f32,
}

/// A point of a [`Track`].
#[derive(Clone, Copy)]
pub(crate) struct TrackPoint {
    pub(crate) at: Point,
    /// The distance from this line to the next.
    pub(crate) spacing: f32,
    /// The vector to the left that is as long as the spacing.
    pub(crate) left: Point,
}

impl Track {
    /// Takes a centreline of at least two points.
    pub(crate) fn start(&mut self, line: &[StreamPoint]) {
        self.points.clear();
        self.points.extend(line.iter().enumerate().map(|(index, point)| {
            let chord = line[(index + 1).min(line.len() - 1)].at - line[index.saturating_sub(1)].at;
            TrackPoint {
                at: point.at,
                spacing: point.paper,
                left: chord.unit().left() * point.paper,
            }
        }));
    }

    /// The distance from the first point to the last. Distances along a track are counted in points.
    pub(crate) fn length(&self) -> f32 {
        (self.points.len() - 1) as i32 as f32
    }

    #[inline]
    pub(crate) fn at(&self, distance: f32) -> TrackPoint {
        let distance = distance.clamped(0.0, self.length());
        let index = (distance as i32 as usize).min(self.points.len() - 2);
        let (from, to) = (self.points[index], self.points[index + 1]);
        let t = distance - index as i32 as f32;
        let left = from.left.lerp(to.left, t);
        let at = from.at.lerp(to.at, t) + left * self.aside;
        TrackPoint { at, spacing: from.spacing.lerp(to.spacing, t), left }
    }
}
