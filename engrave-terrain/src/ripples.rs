//! Rings that spread from the pointer.

/// How long a ring lasts, in seconds.
const LIFE: f32 = 2.6;
/// Rings on the water at once.
const RINGS: usize = 6;

/// The rings on the water. A pointer that keeps moving drops one as often as one dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ripples {
    /// Each ring's place on the page, and the share of its life that is left; newest first.
    pub(crate) rings: [[f32; 4]; RINGS],
}

impl Ripples {
    /// Starts a ring at a point of the page, unless one has only just been started.
    pub fn touch(&mut self, [x, y]: [f32; 2]) {
        if self.rings[0][2] <= 1.0 - 1.0 / RINGS as f32 && (x + y).is_finite() {
            self.rings.copy_within(..RINGS - 1, 1);
            self.rings[0] = [x, y, 1.0, 0.0];
        }
    }

    /// Lets time pass, and returns whether any ring is left.
    pub fn advance(&mut self, seconds: f32) -> bool {
        for ring in &mut self.rings {
            ring[2] = (ring[2] - seconds.max(0.0) / LIFE).max(0.0);
        }
        self.rings[0][2] > 0.0
    }
}
