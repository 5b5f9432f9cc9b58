//! Open water.

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::line_point::{LineKind, LinePoint};
use crate::stack::Effect;
use crate::{Point, Scene, WINDOW, p, rect, turn};

impl Scene {
    /// Water from `horizon` down, in lines that widen and heave toward the eye.
    ///
    /// `swell` is 0 for a mirror and 1 for a fresh breeze, and the waves roll in once as `phase`
    /// goes from 0 to 1. `tone` gives what the water mirrors at each place; the waves break it up.
    pub fn water(&mut self, horizon: f32, swell: f32, phase: f32, tone: &dyn Fn(Point) -> f32) {
        let pitch = self.gauge.pitch;
        let beat = turn(phase);
        let top = horizon.clamped(0.0, 300.0);
        self.push(&rect([0.0, 400.0], [top, 300.0]), Effect::Hide);
        let mut level = top;
        let mut far = 0.0;
        while level < WINDOW.max.y + 6.0 {
            let near = (level - top) / 110.0;
            let room = pitch * (0.72 + 0.62 * near.min(1.0));
            let length = 13.0 + 34.0 * near;
            let height = swell * (0.5 + 5.0 * near) * (5.0 * near).min(1.0);
            let mut x = WINDOW.min.x - 1.0;
            self.samples.clear();
            while x < WINDOW.max.x + 6.0 {
                let across = (x - 200.0) / length;
                // Noise and its slope are a quarter of a wave apart, so turning one into the other
                // makes the wave travel.
                let [value, _, rise] = noise(across + 0.3 * far, far);
                let heave = value * beat.x - 0.33 * rise * beat.y;
                let slope = 0.33 * rise * beat.x + value * beat.y;
                let [ripple, _, lean] = noise(1.9 * across + 40.0, level / pitch * 0.61);
                let ripple = ripple * beat.x + 0.33 * lean * beat.y;
                let heaved = level + height * (heave.abs() * 0.7 + heave);
                let at = p(x, heaved + 0.35 * room * ripple * swell.min(1.0));
                let mirrored = tone(p(x + (3.0 + 14.0 * near) * ripple, level));
                let shade =
                    mirrored * (1.0 + 1.1 * ripple) + swell * slope * (0.3 + 0.85 * near.min(1.0));
                self.samples.push(LinePoint::new(at, shade.clamped(0.0, 0.8), room));
                x += 0.15 * length + 0.6 * pitch;
            }
            self.add(LineKind::Alone, 0.5, false);
            far += room / (3.5 + 13.0 * near);
            level += room;
        }
        if let Some(entry) = self.stack.last_mut() {
            entry.gap = 0.7;
        }
    }
}
