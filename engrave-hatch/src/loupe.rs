//! A lens under which the picture is cut again, larger.

use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::Viewport;

/// The rim's width at the upper left, toward the light.
const LIT_RIM: f32 = 1.0;
/// Its width at the lower right.
const SHADED_RIM: f32 = 3.2;
/// The bare paper to each side of the rim, which sets it off from lines of any weight.
const MARGIN: f32 = 1.6;

/// A round lens with an engraved rim. Lengths are in units of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loupe {
    /// The point of the picture under its middle.
    pub centre: Point,
    /// The radius of its glass.
    pub radius: f32,
}

impl Loupe {
    /// How much it magnifies.
    pub const POWER: f32 = 2.0;

    /// The part of the picture that it changes.
    pub fn bounds(self) -> Rect {
        Rect::new(self.centre, self.centre).inflate(self.radius + SHADED_RIM + MARGIN + 1.0)
    }

    /// What the glass shows, in the pixels of `viewport`.
    pub fn viewport(self, viewport: Viewport) -> Viewport {
        viewport.magnified(self.centre, Self::POWER)
    }

    /// Lays the lens over one row of coverage, which starts at `pixel` of `viewport`.
    /// `magnified` is the same row as [`viewport`](Self::viewport) shows it.
    pub fn lay_over(self, viewport: Viewport, pixel: [usize; 2], magnified: &[u8], row: &mut [u8]) {
        let scale = viewport.scale;
        let start = Point::new(pixel[0] as f32 + 0.5, pixel[1] as f32 + 0.5) * (1.0 / scale);
        let start = viewport.origin + start - self.centre;
        // A lens that is still opening has a rim in proportion.
        let size = (self.radius / 24.0).min(1.0);
        let inner = (self.radius - MARGIN - 1.0 / scale).max(0.0);
        let outer = self.radius + SHADED_RIM + MARGIN + 1.0 / scale;
        for (i, (under, &glass)) in row.iter_mut().zip(magnified).enumerate() {
            let from_centre = Point::new(start.x + i as f32 / scale, start.y);
            let squared = from_centre.dot(from_centre);
            if squared < inner * inner {
                *under = glass;
            } else if squared < outer * outer {
                let distance = squared.sqrt();
                let shade = 0.5 + 0.35 * (from_centre.x + from_centre.y) / distance.max(1.0);
                let rim = LIT_RIM.lerp(SHADED_RIM, shade) * size;
                let margin = MARGIN * size;
                let within =
                    |edge: f32| ((self.radius + edge - distance) * scale + 0.5).clamped(0.0, 1.0);
                let ink = f32::from(glass) * within(-margin)
                    + 255.0 * (within(rim) - within(0.0))
                    + f32::from(*under) * (1.0 - within(rim + margin));
                *under = (ink + 0.5) as u8;
            }
        }
    }
}
