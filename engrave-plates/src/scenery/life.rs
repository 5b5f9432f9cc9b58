//! People and birds, which give a scene its scale, and flags.

use crate::{Point, Scene, Shape, p, shape, wave};

/// Who stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// In a tall hat and a frock coat, with a stick.
    Man,
    /// In a bonnet, a shawl and a full skirt.
    Woman,
}

impl Scene {
    /// Someone who stands on `foot`, and faces right, or left if `height` is negative.
    pub fn figure(&mut self, who: Figure, foot: Point, height: f32) {
        let parts: &[(&str, f32)] = match who {
            Figure::Man => &[
                ("-7,45 -12,3 -13,0 -3,0 0,34 6,3 6,0 17,0 12,4 8,45", 0.5),
                ("-3,89 -3,78 4,78 6,83 5,89", 0.0),
                ("-4,80 ~-10,73 ~-9,55 -14,32 4,35 9,54 17,50 18,54 10,62 ~9,73 4,79", 0.9),
                ("-9,88 11,88 6,91 7,102 -5,102 -4,91", 0.95),
                ("18,53 26,0 24,0", 1.0),
            ],
            Figure::Woman => &[
                ("-5,58 ~-17,40 -25,2 ~0,-2 21,2 ~15,36 6,58", 0.12),
                ("-2,88 -2,76 5,77 7,87", 0.0),
                ("-3,78 ~-10,69 -13,46 2,56 11,53 ~9,69 4,77", 0.8),
                ("-4,79 ~-8,88 ~0,94 10,92 3,87", 0.7),
            ],
        };
        for &(outline, tone) in parts {
            let part =
                shape(outline).mapped(&|at| foot + p(at.x * height, -at.y * height.abs()) * 0.01);
            self.part(&part).ruled(84.0).pitch(0.62).graded(tone - 0.2, tone + 0.4);
        }
    }

    /// A gull on the wing, with half its span. Its wings beat once as `beat` goes from 0 to 1.
    pub fn bird(&mut self, at: Point, reach: f32, beat: f32) {
        let wrist = 0.25 + 0.22 * wave(beat);
        let tip = 0.1 + 0.45 * wave(beat - 0.12);
        for side in [-reach, reach] {
            let wing = [
                p(-0.1 * side, 0.08 * reach),
                p(0.42 * side, -wrist * reach),
                p(side, -tip * reach + 0.15 * side),
            ];
            self.flick(&Shape::curve(&wing).moved(at.x, at.y), 0.2 * reach);
        }
        self.flick(&shape("-.25,.2 .25,-.02").placed(at, p(reach, 0.0)), 0.24 * reach);
    }

    /// A flag hoisted at `head`, which flies along `fly` and is `drop` deep at the hoist. A wave
    /// runs down it as `beat` goes from 0 to 1.
    pub fn flag(&mut self, head: Point, fly: Point, drop: f32, beat: f32) {
        let ripple = |u: f32, v: f32| 1.6 * u + 0.2 * v - beat;
        let course = |u: f32, v: f32| {
            head + fly * u
                + p(0.0, drop * v * (1.0 - 0.35 * u))
                + fly.left() * (0.1 * u * wave(ripple(u, v)))
        };
        self.surface(&course)
            .pitch(0.65)
            .step(0.6)
            .shade(&|_, uv| 0.5 + 0.4 * wave(ripple(uv.x, uv.y) + 0.25));
    }
}
