//! Windows, masonry and street lamps. These are drawn on the current plane, in perspective.

use crate::{Lathe, Scene, Vector, mix, p, rect, wrap};

impl Scene {
    /// A sash window between two values each across and up, with its surround and sill.
    pub fn window(&mut self, [left, right]: [f32; 2], [sill, head]: [f32; 2]) {
        let edge = 0.17 * (right - left);
        let middle = 0.5 * (left + right);
        self.flat(&rect([left - edge, right + edge], [sill - edge, head + edge]), 0.0, 0.0);
        self.part(&rect([left, right], [sill, head])).ruled(90.0).pitch(0.62).graded(0.62, 0.95);
        if self.shows(0.17 * edge) {
            let level = 0.5 * (sill + head);
            let bar = 0.25 * edge;
            for bar in [
                rect([middle - bar, middle + bar], [sill, head]),
                rect([left, right], [level - bar, level + bar]),
            ] {
                self.part(&bar).outline(0.0).pitch(0.6).tone(0.0);
            }
        }
        for level in [sill - edge, head + edge] {
            self.rule(p(left - 1.6 * edge, level), p(right + 1.6 * edge, level), 0.9);
        }
    }

    /// The joints of stones or bricks laid in a running bond, in this many columns and courses.
    pub fn masonry(
        &mut self,
        across: [f32; 2],
        up: [f32; 2],
        [columns, courses]: [u8; 2],
        width: f32,
    ) {
        for course in 0..courses {
            let [foot, top] = [0.0, 1.0]
                .map(|part| mix(up[0], up[1], (f32::from(course) + part) / f32::from(courses)));
            self.rule(p(across[0], top), p(across[1], top), width);
            for column in 0..columns {
                let t =
                    (f32::from(column) + 0.25 + wrap(0.5 * f32::from(course))) / f32::from(columns);
                let x = mix(across[0], across[1], t);
                self.rule(p(x, foot), p(x, top), 0.7 * width);
            }
        }
    }

    /// A gas lamp, 100 high at a `scale` of 1.
    pub fn lamp(&mut self, foot: Vector, scale: f32) {
        let post = Lathe::upright(foot, scale);
        self.turned(post, "5,0 5,3 3.2,5 3,18 ~3.8,20 1.8,24 1.2,72 ~2.6,75 1,78", 0.62);
        self.turned(post, "3,78 6,91", -0.5);
        self.turned(post, "0,91 7,91 ~3,95 1.4,97 ~1.6,99 0,102", 0.62);
        let plane = core::mem::replace(&mut self.plane, crate::Plane::Page);
        self.rule(self.about(post, 0.05, 3.0, 78.0), self.about(post, 0.05, 6.0, 91.0), 0.6);
        self.rule(self.about(post, 0.25, 7.0, 70.0), self.about(post, -0.25, 7.0, 70.0), 0.9);
        self.plane = plane;
    }
}
