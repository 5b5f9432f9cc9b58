//! A loop that plays while it is held, and then settles forward onto its next whole cycle.

use crate::Spring;
use crate::simd::Lanes;

/// The time in which a held loop makes up about two thirds of its full speed, in seconds.
const RUN_UP: f32 = 0.25;
/// The longest that a settle takes when it has almost no way to go, in seconds.
const LONGEST_SETTLE: f32 = 0.8;
/// How much longer it may take for each cycle that it has to go.
const SECONDS_PER_CYCLE: f32 = 2.2;

/// A cubic Hermite curve from a phase and a velocity to rest at the next whole cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settle {
    distance: f32,
    velocity: f32,
    seconds: f32,
}

impl Settle {
    /// From a `phase` between 0 and 1, at a `velocity` in cycles a second that is not negative.
    ///
    /// The curve is monotone if it takes at most 3 × distance / velocity. This one takes at most
    /// 2, which is an even slowing, and hurries when there is far to go.
    pub fn new(phase: f32, velocity: f32) -> Self {
        let distance = 1.0 - phase.clamped(0.0, 1.0);
        let velocity = velocity.clamped(0.0, 1e6);
        let seconds =
            (2.0 * distance / velocity).min(LONGEST_SETTLE + SECONDS_PER_CYCLE * distance);
        Self { distance, velocity, seconds }
    }

    /// How long it takes.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// The phase and the velocity this long after its start. At the end they are exactly 1 and 0.
    pub fn at(&self, seconds: f32) -> [f32; 2] {
        // In doubles, so that rounding cannot make a step go backward.
        let t = f64::from((seconds / self.seconds).clamped(0.0, 1.0));
        let [distance, velocity, seconds] =
            [self.distance, self.velocity, self.seconds].map(f64::from);
        if t >= 1.0 || seconds == 0.0 {
            return [1.0, 0.0];
        }
        let left = (1.0 - t) * (1.0 - t) * (distance * (1.0 + 2.0 * t) - velocity * seconds * t);
        let speed = (1.0 - t) * (6.0 * t * distance / seconds + velocity * (1.0 - 3.0 * t));
        [(1.0 - left) as f32, speed as f32]
    }
}

/// The phase of a loop that moves only while it is held, and always comes to rest at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cycle {
    phase: f32,
    velocity: f32,
    /// The curve that it is settling along, and the seconds since that began.
    settle: Option<(Settle, f32)>,
    is_playing_once: bool,
}

impl Cycle {
    /// Where it is, from 0 up to 1.
    pub fn phase(&self) -> f32 {
        self.phase
    }

    /// How fast it goes, in cycles a second.
    pub fn velocity(&self) -> f32 {
        self.velocity
    }

    /// Plays on to the end of this cycle without being held.
    pub fn play_once(&mut self) {
        self.is_playing_once = true;
    }

    /// Moves on by `seconds`, or by 50 ms if that is less, in a loop that takes `period` seconds.
    /// Returns whether it will move again.
    pub fn step(&mut self, is_held: bool, period: f32, seconds: f32) -> bool {
        let seconds = seconds.clamped(0.0, Spring::LONGEST_STEP);
        let speed = 1.0 / period.clamped(0.1, 1e6);
        // A single cycle is let go just in time to slow evenly to its end.
        self.is_playing_once &=
            1.0 - self.phase > 2.0 * Spring::LONGEST_STEP * self.velocity + RUN_UP * speed;
        if is_held || self.is_playing_once {
            self.settle = None;
            self.velocity = self.velocity.lerp(speed, seconds / RUN_UP);
            self.phase += self.velocity * seconds;
            self.phase -= if self.phase < 1.0 { 0.0 } else { 1.0 };
            return true;
        }
        if self.phase > 0.0 {
            let (settle, spent) =
                self.settle.get_or_insert((Settle::new(self.phase, self.velocity), 0.0));
            *spent += seconds;
            let [phase, velocity] = settle.at(*spent);
            (self.phase, self.velocity) = (phase.max(self.phase), velocity);
        }
        if !(self.phase > 0.0 && self.phase < 1.0) {
            *self = Self::default();
        }
        self.phase > 0.0
    }
}
