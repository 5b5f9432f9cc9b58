//! Where the face is likely to be, from a silhouette.

use core::ops::Range;

use engrave_core::View;
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;

/// A head has reached its full width by this many widths below its crown, above any shoulders.
const DEPTH_OF_FULL_WIDTH: f32 = 0.75;
/// Anything narrower than this share of the widest row is a tuft or a hat's tip, not yet a head.
const LEAST_HEAD: f32 = 0.15;
/// Shoulders are at least this many heads wide. A shape with none is a thing, not a person.
const LEAST_SHOULDERS: f32 = 1.25;
/// A head's height over its width: with full hair, and with none.
const HEAD_HEIGHTS: Range<f32> = 1.15..1.45;
/// Half the face's width and height, in head heights.
const RADII: [f32; 2] = [0.31, 0.38];
/// How far the eyes lie above the middle of the face, as a share of its half height.
const EYES_ABOVE_MIDDLE: f32 = 0.28;

/// An upright ellipse round a face, in cell widths from the top left of the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FaceOval {
    /// Its middle.
    pub centre: [f32; 2],
    /// Half its width and half its height.
    pub radii: [f32; 2],
}

impl FaceOval {
    /// Finds a head on shoulders. `subject` is over a half in each cell of the silhouette, and a
    /// cell is `cell` times as tall as it is wide. Any other shape has no face.
    pub fn estimate(subject: View<'_>, cell: f32) -> Option<Self> {
        // The longest run, so that a raised hand beside the head is not taken for a part of it.
        let run = |y: usize| {
            let mut longest = 0..0;
            let mut start = 0;
            for (x, cover) in subject.row(y).iter().enumerate() {
                start = if *cover > 0.5 { start } else { x + 1 };
                if x + 1 - start > longest.len() {
                    longest = start..x + 1;
                }
            }
            longest
        };
        let width_at = |y: usize| run(y).len() as f32;
        let rows = subject.height();
        let widest = (0..rows).fold(0.0, |widest, y| width_at(y).max(widest));
        let crown = (0..rows).find(|y| width_at(*y) > LEAST_HEAD * widest)?;
        let depth = |y: usize| (y + 1 - crown) as f32 * cell;
        let mut width = 0.0;
        let cheeks = (crown..rows).find(|y| {
            width = width_at(*y).max(width);
            depth(*y) >= DEPTH_OF_FULL_WIDTH * width
        })?;
        if widest < LEAST_SHOULDERS * width {
            return None;
        }
        // The chin is about level with the narrowest of the neck.
        let mut neck = cheeks;
        let mut narrowest = width;
        for y in (cheeks..rows).take_while(|y| depth(*y) <= HEAD_HEIGHTS.end * width) {
            if width_at(y) < narrowest {
                neck = y;
                narrowest = width_at(y);
            }
        }
        let height = depth(neck).max(HEAD_HEIGHTS.start * width);
        let middle = run(cheeks).end as f32 - 0.5 * width_at(cheeks);
        Some(Self::around_eyes([middle, crown as f32 * cell + 0.5 * height], height))
    }

    /// The face of a head of this height, whose eyes are here.
    pub fn around_eyes([x, y]: [f32; 2], head: f32) -> Self {
        let radii = [RADII[0] * head, RADII[1] * head];
        Self { centre: [x, y + EYES_ABOVE_MIDDLE * radii[1]], radii }
    }

    /// The height of the whole head.
    pub fn head(&self) -> f32 {
        self.radii[1] / RADII[1]
    }

    /// The point between the eyes.
    pub fn eyes(&self) -> [f32; 2] {
        [self.centre[0], self.centre[1] - EYES_ABOVE_MIDDLE * self.radii[1]]
    }

    /// How far out a point lies: 0 in the middle, and 1 on the ellipse.
    pub fn reach(&self, [x, y]: [f32; 2]) -> f32 {
        let (x, y) = ((x - self.centre[0]) / self.radii[0], (y - self.centre[1]) / self.radii[1]);
        (x * x + y * y).sqrt()
    }
}
