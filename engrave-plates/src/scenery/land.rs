//! Hills, ground, rocks and trees.

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::{Point, Scene, Shape, ease, ellipse, grain, mix, p, rect, shape, turn, wave};

impl Scene {
    /// Hills from a `ridge`, read as a [`shape`] from left to right, down to the level `foot`,
    /// where they fade into mist. `depth` is the tone of their shade: less for the far ones.
    pub fn hills(&mut self, ridge: &str, foot: f32, depth: f32) {
        let smooth = shape(ridge);
        let skyline = smooth.rough(3.5);
        let base = Shape::of(&[p(smooth.at(1.0).x, foot), p(smooth.at(0.0).x, foot)]);
        let edge = skyline.clone().then(&base);
        let crest = |x: f32| {
            let pair = smooth.0.windows(2).find(|pair| x < pair[1].x);
            pair.map_or(smooth.at(1.0).y, |pair| {
                mix(pair[0].y, pair[1].y, (x - pair[0].x) / (pair[1].x - pair[0].x))
            })
        };
        let crests = Shape::traced(100, &|t| {
            p(crest(400.0 * t + 5.0) - crest(400.0 * t - 5.0), crest(400.0 * t))
        });
        self.part(&edge)
            .ruled(-24.0)
            .bent(&|at| 2.6 * grain(at.x / 17.0, at.y / 30.0))
            .pitch(0.8)
            .outline(0.0)
            .gap(0.6)
            .step(1.2)
            .shade(&|at, _| {
                // Spurs run down from the ridge, and wander as they go.
                let below = at.y - crests.at(at.x / 400.0).y;
                let [wander, gully, _] =
                    noise((at.x + 0.7 * at.y) / 10.0, (at.y - 0.5 * at.x) / 24.0);
                let slope = crests.at((at.x + below * (0.7 * wander - 0.2)) / 400.0).x;
                depth
                    * (0.2 + 0.15 * gully + 0.7 * ease(-0.6, 1.6, slope + 2.2 * gully))
                    * (0.25 + 0.75 * ease(foot, foot - 24.0, at.y))
            });
        self.line(&skyline, 0.15 + 0.5 * depth);
    }

    /// Level ground from `horizon` down, whose tone goes from `far` to `near`.
    pub fn ground(&mut self, horizon: f32, [far, near]: [f32; 2]) {
        self.part(&rect([0.0, 400.0], [horizon, 300.0]))
            .bent(&|at| 0.014 * (at.y - horizon) * grain(at.x / 30.0, at.y / 9.0))
            .outline(0.3)
            .gap(0.5)
            .step(2.0)
            .shade(&|at, uv| {
                mix(far, near, uv.y)
                    + 0.22 * grain((at.x - 200.0) / (25.0 + 40.0 * uv.y), at.y / 3.7)
            });
    }

    /// A rock that stands on `foot`, with half its width and its height. Each is different.
    pub fn rock(&mut self, foot: Point, reach: f32, height: f32) {
        let mut corners = shape(
            "-1.05,0 -.82,-.5 -.42,-.92 .16,-1.04 .68,-.66 1.05,0 .25,.14 -.42,-.52 .22,-.58 -.45,.1",
        );
        let tilt = self.random(-0.4, 0.4);
        for corner in &mut corners.0 {
            let x = corner.x + self.random(-0.2, 0.2);
            let y = corner.y * (1.0 + tilt * corner.x) + self.random(-0.14, 0.14);
            *corner = foot + p(x * reach, y * height);
        }
        let facets: [(&[usize], f32, f32); 4] = [
            (&[1, 2, 3, 4, 8, 7, 1], 14.0, 0.13),
            (&[0, 1, 7, 9, 0], 62.0, 0.2),
            (&[9, 7, 8, 6, 9], 78.0, 0.42),
            (&[8, 4, 5, 6, 8], -62.0, 0.74),
        ];
        for (indices, degrees, tone) in facets {
            let facet = Shape(indices.iter().map(|&index| corners.0[index]).collect());
            let facet = facet.rough(7.0).rough(2.6);
            let degrees = degrees + self.random(-12.0, 12.0);
            let mut part = self.part(&facet);
            if tone > 0.4 {
                part.crossed();
            }
            part.ruled(degrees)
                .bent(&|at| 1.1 * grain(at.x / 7.0, at.y / 7.0))
                .pitch(0.85)
                .step(1.3)
                .outline(0.45 + 0.6 * tone)
                .shade(&|at, uv| {
                    tone + 0.3 * (uv.y - 0.45) + 0.42 * grain(at.x / 9.0 + at.y / 11.0, at.y / 4.5)
                });
        }
        for _ in 0..3 {
            let top = corners.0[7].lerp(corners.0[8], self.random(-0.6, 1.0));
            let run = p(self.random(-0.2, 0.1) * reach, self.random(0.25, 0.55) * height);
            self.flick(&Shape::of(&[top, top + run]).rough(2.0), 0.03 * height.min(30.0));
        }
    }

    /// A mass of leaves. `dark` is its own colour.
    pub fn foliage(&mut self, centre: Point, radius: f32, dark: f32) {
        let lobes = (2.5 + 0.3 * radius).min(7.0).nearest();
        let roll = self.random(0.0, 1.0);
        let edge = Shape::traced(6 * lobes as usize, &|t| {
            let way = turn(t + roll);
            let ragged = grain(1.3 * way.x + 9.0 * roll, 1.3 * way.y);
            let out = 0.8 + 0.24 * wave(lobes * t).abs() + 0.45 * ragged;
            centre + p(way.x, 0.8 * way.y) * (radius * out)
        });
        self.part(&edge)
            .ruled(35.0)
            .bent(&|at| 1.5 * grain(at.x / 2.9, at.y / 2.9))
            .pitch(0.85)
            .step(0.9)
            .outline(0.42)
            .shade(&|at, uv| {
                dark + 0.8 * ease(0.25, 0.95, 0.35 * uv.x + 0.65 * uv.y)
                    + 0.5 * grain(at.x / 2.6, at.y / 2.1)
            });
    }

    /// A broad tree that stands on `foot`.
    pub fn tree(&mut self, foot: Point, height: f32) {
        self.shadow(&ellipse(foot + p(0.15 * height, 0.0), 0.34 * height, 0.04 * height), 0.5);
        for (lean, girth) in [(-0.13, 0.016), (0.15, 0.016), (0.0, 0.034)] {
            let fork = foot - p(0.0, lean * lean * 7.0 * height);
            let radii = [girth * height, 0.6 * girth * height];
            self.rod(fork, foot + p(lean, -0.5) * height, radii, 0.5);
        }
        let masses = (0.14 * height).clamped(1.0, 12.0) as usize;
        for mass in 0..masses {
            let out = 1.0 - (mass + 1) as f32 / masses as f32;
            let way = turn(0.382 * mass as f32 + self.random(0.0, 0.1)) * out.sqrt();
            let radius = height * (0.1 + 0.3 / (1.0 + masses as f32).sqrt());
            let centre = foot + p(0.27 * way.x, 0.26 * way.y - 0.6) * height;
            self.foliage(centre, radius, 0.12 + 0.14 * (way.x + way.y));
        }
    }

    /// A fir that stands on `foot`.
    pub fn fir(&mut self, foot: Point, height: f32) {
        let tiers = (0.22 * height).clamped(3.0, 12.0) as usize;
        let mut edge = Shape::of(&[foot - p(0.0, height)]);
        for tier in 1..tiers + 1 {
            let t = tier as f32 / tiers as f32;
            for (side, end) in [(-1.0, 0), (1.0, edge.0.len() + 2)] {
                let reach = side * t * self.random(0.17, 0.26);
                let bough = p(reach, 0.92 * t - 1.0 + self.random(-0.02, 0.02));
                let tips = [bough, p(0.42 * bough.x, bough.y - 0.02)].map(|at| foot + at * height);
                edge.0.insert(end, tips[usize::from(side < 0.0)]);
                edge.0.insert(end + 1, tips[usize::from(side > 0.0)]);
            }
        }
        self.rule(foot, foot - p(0.0, 0.2 * height), 0.03 * height);
        self.part(&edge)
            .ruled(-35.0)
            .pitch(0.7)
            .outline(0.45)
            .shade(&|at, uv| 0.3 + 0.8 * uv.x + 0.9 * grain(at.x / 5.0 + at.y / 7.0, at.y / 2.8));
    }

    /// Tufts of grass, scattered between two values each of `x` and `y`.
    pub fn grass(&mut self, across: [f32; 2], down: [f32; 2], tufts: u8, height: f32) {
        for _ in 0..tufts {
            let root = p(self.random(across[0], across[1]), self.random(down[0], down[1]));
            for blade in 0..5 {
                let lean = 0.3 * (blade as f32 - 1.7);
                let tall = height * self.random(0.5, 1.0);
                let path = Shape::traced(3, &|t| root + p(lean * (2.0 + tall * t * t), -tall * t));
                self.flick(&path, 0.09 * height);
            }
        }
    }
}
