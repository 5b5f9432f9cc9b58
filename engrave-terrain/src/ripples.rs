//! Rings that spread from the pointer.

/// How long a ring lasts, in seconds.
const LIFE: f32 = 2.6;
/// Rings on the water at once.
const RINGS: usize = 6;

/// One ring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ring {
    /// Its place on the page.
    pub(crate) centre: [f32; 2],
    /// The share of its life that is left.
    pub(crate) life: f32,
}

/// The rings on the water. A pointer that keeps moving drops one as often as one dies away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ripples {
    /// The newest is first.
    pub(crate) rings: [Ring; RINGS],
}

impl Ripples {
    /// Starts a ring at a point of the page, unless one has only just been started.
    pub fn touch(&mut self, [x, y]: [f32; 2]) {
        if self.rings[0].life <= 1.0 - 1.0 / RINGS as f32 && (x + y).is_finite() {
            self.rings.copy_within(..RINGS - 1, 1);
            self.rings[0] = Ring { centre: [x, y], life: 1.0 };
        }
    }

    /// Lets time pass, and returns whether any ring is left.
    pub fn advance(&mut self, seconds: f32) -> bool {
        for ring in &mut self.rings {
            ring.life = (ring.life - seconds.max(0.0) / LIFE).max(0.0);
        }
        self.rings[0].life > 0.0
    }
}
