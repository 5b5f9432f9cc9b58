//! How the lamp follows the pointer.

use engrave_core::Spring;
use engrave_ribbon::Point;

/// The spring's natural frequency in radians a second: close behind the hand, with a little weight.
const RATE: f32 = 16.0;
/// The lamp is at rest within this many pixels of its target. So small a move changes no shade visibly.
const TOLERANCE: f32 = 0.5;

/// A lamp on a critically damped spring. It starts wherever it is first sent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lamp(Option<[Spring; 2]>);

impl Lamp {
    /// Moves toward `target` for `seconds`, or all the way if that is infinite, and returns where
    /// it is. It ends exactly on the target.
    pub fn follow(&mut self, target: Point, seconds: f32) -> Point {
        let rest = [Spring::at(target.x), Spring::at(target.y)];
        let [x, y] = self.0.get_or_insert(rest);
        x.step(target.x, RATE, seconds);
        y.step(target.y, RATE, seconds);
        let at = Point::new(x.position, y.position);
        let has_settled = x.has_settled(target.x, TOLERANCE) && y.has_settled(target.y, TOLERANCE);
        if has_settled || seconds == f32::INFINITY || !(at.x + at.y).is_finite() {
            self.0 = Some(rest);
            return target;
        }
        at
    }
}
