//! A critically damped spring.

use crate::simd::Lanes;

/// A value that follows a target as fast as it can without swinging past it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring {
    /// Where it is.
    pub position: f32,
    /// How fast it moves, per second.
    pub velocity: f32,
}

impl Spring {
    /// The longest step, in seconds, so that a stalled page does not make it jump.
    pub const LONGEST_STEP: f32 = 0.05;

    /// A spring at rest.
    pub const fn at(position: f32) -> Self {
        Self { position, velocity: 0.0 }
    }

    /// Moves toward `target` for `seconds`. `rate` is the natural frequency in radians a second:
    /// the spring covers 90% of a distance in `3.9 / rate` seconds.
    ///
    /// The step is the exact solution, so the path does not depend on the frame rate.
    pub fn step(&mut self, target: f32, rate: f32, seconds: f32) {
        let seconds = seconds.clamped(0.0, Self::LONGEST_STEP);
        let offset = self.position - target;
        let drift = (self.velocity + rate * offset) * seconds;
        let decay = libm::expf(-rate * seconds);
        self.position = target + (offset + drift) * decay;
        self.velocity = (self.velocity - rate * drift) * decay;
    }

    /// Whether it is within `tolerance` of `target`, and would stay so for a long step.
    pub fn has_settled(&self, target: f32, tolerance: f32) -> bool {
        (self.position - target).abs() + self.velocity.abs() * Self::LONGEST_STEP <= tolerance
    }
}
