//! How a loupe follows the pointer.

use crate::Spring;
use crate::simd::Lanes;

/// The natural frequency of the lens's travel, in radians a second.
const TRAVEL_RATE: f32 = 22.0;
/// The natural frequency of its opening, in radians a second.
const OPENING_RATE: f32 = 18.0;
/// The lens is at rest within this many pixels of the pointer.
const TRAVEL_TOLERANCE: f32 = 0.1;
/// It is fully open or shut within this share of its size.
const OPENING_TOLERANCE: f32 = 0.01;

/// A lens on critically damped springs: it opens where the pointer comes in, trails it, and
/// closes where it leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lens {
    centre: [Spring; 2],
    target: [f32; 2],
    opening: Spring,
}

impl Lens {
    /// A radius that suits a picture of this size, in CSS pixels.
    pub fn radius_for([width, height]: [f32; 2]) -> f32 {
        (0.2 * width.min(height)).clamped(36.0, 110.0)
    }

    /// Moves for `seconds`, or all the way at once if that is infinite. Returns whether it has
    /// farther to go.
    pub fn follow(&mut self, pointer: Option<[f32; 2]>, seconds: f32) -> bool {
        self.target = pointer.unwrap_or(self.target);
        if self.opening.position == 0.0 {
            self.centre = self.target.map(Spring::at);
        }
        let [x, y] = &mut self.centre;
        let open = if pointer.is_some() { 1.0 } else { 0.0 };
        let mut moving = false;
        for (spring, target, rate, tolerance) in [
            (x, self.target[0], TRAVEL_RATE, TRAVEL_TOLERANCE),
            (y, self.target[1], TRAVEL_RATE, TRAVEL_TOLERANCE),
            (&mut self.opening, open, OPENING_RATE, OPENING_TOLERANCE),
        ] {
            spring.step(target, rate, seconds);
            if seconds == f32::INFINITY || spring.has_settled(target, tolerance) {
                *spring = Spring::at(target);
            } else {
                moving = true;
            }
        }
        moving
    }

    /// Where its middle is.
    pub fn centre(&self) -> [f32; 2] {
        self.centre.map(|spring| spring.position)
    }

    /// How far it is open, from 0 to 1.
    pub fn opening(&self) -> f32 {
        self.opening.position.clamped(0.0, 1.0)
    }
}
