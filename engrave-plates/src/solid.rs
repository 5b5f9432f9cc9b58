//! Lit solids in perspective: slabs, blocks, turned work, and their shadows on the ground.

#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

use crate::maths::{arc_cosine, mix, p, turn};
use crate::scene::Scene;
use crate::shape::{Shape, pieces, rect};
use crate::stack::Effect;
use crate::view::{Plane, Vector, v};

/// How far a shadow on the ground takes the tone toward black.
const CAST: f32 = 0.5;

/// The axis that a profile is turned about, as on a lathe.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lathe {
    /// Where the profile's origin is.
    pub base: Vector,
    /// The direction of the axis. Its length scales the profile.
    pub axis: Vector,
}

impl Lathe {
    /// An upright axis, at a scale.
    pub const fn upright(base: Vector, scale: f32) -> Self {
        Self { base, axis: v(0.0, scale, 0.0) }
    }
}

impl Scene {
    /// A flat face in space, ruled along its first edge, whose own colour is `dark`.
    pub fn face(&mut self, [a, b, c, d]: [Vector; 4], dark: f32) {
        let normal = (c - a).cross(d - b).unit();
        let normal = normal * 1f32.copysign(normal.dot(self.view.eye - a));
        let tone = self.view.tone(normal, dark);
        let plane = self.plane;
        let [a, b, c, d] = [a, b, c, d].map(|corner| self.view.at(corner));
        let course = |u, v| a.lerp(b, u).lerp(d.lerp(c, u), v);
        self.plane = Plane::Page;
        let shape = Shape::of(&[a, b, c, d]);
        let mut part = self.part(&shape);
        if tone > 0.6 && shape.area().abs() > 150.0 {
            part.crossed();
        }
        part.along(&course).pitch(0.8).step(1e3).graded(1.12 * tone, 0.88 * tone);
        self.plane = plane;
    }

    /// A polygon on the current plane, with a thickness that goes away from the eye.
    pub fn slab(&mut self, shape: &Shape, thickness: f32, dark: f32) {
        let plane = self.plane;
        let eye = self.view.eye;
        let origin = plane.lift(Point::ZERO, 0.0);
        let axis = plane.lift(Point::ZERO, 1.0) - origin;
        let away = -(1f32.copysign(axis.dot(eye - origin)));
        let depth = away * thickness;
        let winding = 1f32.copysign(shape.area());
        let mut from = shape.0.last().copied().unwrap_or_default();
        for &to in &shape.0 {
            let [a, b] = [from, to].map(|at| plane.lift(at, 0.0));
            let outward = plane.lift(from + (to - from).left() * winding, 0.0) - a;
            if outward.dot(eye - a) > 0.0 && thickness > 0.0 {
                self.face([a, a + axis * depth, b + axis * depth, b], dark);
            }
            from = to;
        }
        let tone = self.view.tone(axis * -away, dark);
        self.part(shape).pitch(0.8).graded(1.12 * tone, 0.88 * tone);
    }

    /// A box between two values each of `x`, `y` and `z`. It leaves its front as the current
    /// plane, ready for doors and windows.
    pub fn block(&mut self, x: [f32; 2], y: [f32; 2], z: [f32; 2], dark: f32) {
        self.plane = Plane::Front(z[0]);
        self.slab(&rect(x, y), z[1] - z[0], dark);
    }

    /// The shadow that a convex shape on the current plane, `thickness` deep along that plane's
    /// axis, throws on the ground. Call it before the solid is drawn.
    pub fn cast(&mut self, shape: &Shape, thickness: f32) {
        let view = self.view;
        let plane = self.plane;
        let fallen = |depth| {
            shape.mapped(&|at| {
                let place = plane.lift(at, depth);
                view.at(place - view.sun * (place.y / view.sun.y))
            })
        };
        self.push(&fallen(0.0).then(&fallen(thickness)).hull(), Effect::Shade(CAST));
    }

    /// A solid of revolution, ruled in rings, whose own colour is `dark`. The profile is read as
    /// a [`shape`](crate::shape) of radius and height, from the foot upward.
    pub fn turned(&mut self, lathe: Lathe, profile: &str, dark: f32) {
        self.turned_with(lathe, profile, false, &|_| dark);
    }

    /// A solid of revolution, as [`turned`](Self::turned) draws it, but ruled `lengthwise` if asked. `dark` gives its
    /// colour at each angle and height. The angle is in turns, from 0 toward the eye; the height is in the profile.
    pub fn turned_with(
        &mut self,
        lathe: Lathe,
        profile: &str,
        lengthwise: bool,
        dark: &dyn Fn(Point) -> f32,
    ) {
        let view = self.view;
        let plane = core::mem::replace(&mut self.plane, Plane::Page);
        let axis = lathe.axis.unit();
        let scale = lathe.axis.dot(lathe.axis).sqrt();
        let to_eye = (view.eye - lathe.base) * (1.0 / scale);
        let front = (to_eye - axis * to_eye.dot(axis)).unit();
        let aside = axis.cross(front);
        let eye = p(to_eye.dot(front), to_eye.dot(axis));
        let mut pieces = pieces(profile);
        // Pieces are drawn from whichever end is farther from the eye.
        while let (Some(first), Some(last)) = (pieces.first(), pieces.last()) {
            let is_first = (first.at(0.5).y - eye.y).abs() >= (last.at(0.5).y - eye.y).abs();
            let piece = pieces.remove(if is_first { 0 } else { pieces.len() - 1 });
            // Each ring's place in the profile, its normal there, and half the angle that shows.
            let ring = |t: f32| {
                let at = piece.at(t);
                let normal = (piece.at(t + 0.03) - piece.at(t - 0.03)).unit().left();
                let hidden = (at.x - normal.y * (eye.y - at.y) / normal.x.max(1e-6)) / eye.x;
                (at, normal, arc_cosine(hidden))
            };
            let places = Shape::traced(24, &|t| ring(t).0);
            let normals = Shape::traced(24, &|t| ring(t).1);
            let half_angles = Shape::traced(24, &|t| p(ring(t).2, 0.0));
            if half_angles.bounds().max.x == 0.0 {
                continue;
            }
            let angle = |u: f32, t: f32| (2.0 * u - 1.0) * half_angles.at(t).x;
            let round = |turns: f32, at: Point| {
                let way = turn(turns);
                front * (way.x * at.x) + aside * (way.y * at.x) + axis * at.y
            };
            let place =
                |u: f32, t: f32| view.at(lathe.base + round(angle(u, t), places.at(t)) * scale);
            let course = |u, t| if lengthwise { place(t, u) } else { place(u, t) };
            let tone = |_, uv: Point| {
                let (u, t) = if lengthwise { (uv.y, uv.x) } else { (uv.x, uv.y) };
                let turns = angle(u, t);
                view.tone(round(turns, normals.at(t)), dark(p(turns, places.at(t).y)))
            };
            let breadth = (place(0.25, 0.5) - place(0.75, 0.5)).length();
            let mut part = self.surface(&course);
            if breadth > 14.0 {
                part.crossed();
            }
            part.pitch(0.8).outline(0.0).shade(&tone);

            let weight = (0.28 + 0.03 * breadth).min(0.75);
            let across = place(0.6, 0.5) - place(0.4, 0.5);
            let outward = 1f32.copysign(across.cross(place(0.5, 0.6) - place(0.5, 0.4)));
            let steps = 8 + (2.5 * breadth.sqrt()).min(1e3) as usize;
            for (end, way) in [(0.0, outward), (1.0, -outward)] {
                self.contour(&Shape::traced(steps, &|u| place(u, end)), false, way, 0.8 * weight);
                // A ring that shows whole has no limb.
                let mut limb = Shape::default();
                for step in 0..25 {
                    if (half_angles.0[step].x - 0.25).abs() < 0.24 {
                        limb.0.push(place(end, step as f32 / 24.0));
                    }
                }
                self.contour(&limb, false, -way, weight);
            }
        }
        self.plane = plane;
    }

    /// Where a place on a lathe is on the page: at an angle in turns, which is 0 toward the eye,
    /// and a radius and a height in the profile.
    pub fn about(&self, lathe: Lathe, turns: f32, radius: f32, height: f32) -> Point {
        let axis = lathe.axis.unit();
        let way = turn(turns) * radius;
        let aside = axis.cross(self.view.eye - lathe.base).unit();
        let across = (aside.cross(axis) * way.x + aside * way.y) * lathe.axis.dot(axis);
        self.view.at(lathe.base + across + lathe.axis * height)
    }

    /// A railing round a lathe, of this many posts between two heights: its near half, or its far.
    pub fn railing(
        &mut self,
        lathe: Lathe,
        radius: f32,
        [foot, top]: [f32; 2],
        posts: u8,
        near: bool,
    ) {
        let plane = core::mem::replace(&mut self.plane, Plane::Page);
        let at = |s: &Self, t: f32, height| {
            s.about(lathe, 0.5 * t + if near { -0.25 } else { 0.25 }, radius, height)
        };
        for post in 0..u32::from(posts) + 1 {
            let t = post as f32 / f32::from(posts.max(1));
            self.rule(at(self, t, foot), at(self, t, top), 0.4);
        }
        for (height, width) in [(top, 0.8), (mix(foot, top, 0.55), 0.3)] {
            self.line(&Shape::traced(16, &|t| at(self, t, height)), width);
        }
        self.plane = plane;
    }
}
