//! The place and the turn of a rigid body.

use engrave_ribbon::Point;

use crate::maths::{spin, turn};

/// Where a rigid body is, on the page, from where it was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    origin: Point,
    heading: Point,
}

impl Pose {
    /// Turned clockwise about `pivot`, and then shifted.
    pub fn new(pivot: Point, turns: f32, shift: Point) -> Self {
        let heading = turn(turns).unit();
        Self { origin: pivot + shift - spin(pivot, heading), heading }
    }

    /// Where it takes a point.
    #[inline]
    pub fn at(&self, point: Point) -> Point {
        self.origin + spin(point, self.heading)
    }
}
