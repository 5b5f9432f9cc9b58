//! Parts that move: drawn anew for each phase, or drawn once and carried about.

use alloc::vec::Vec;

use engrave_ribbon::Point;

use crate::knife::{Knife, near};
use crate::line::Line;
use crate::mask::Bounds;
use crate::maths::{spin, turn};
use crate::scene::{Effect, Layer, Scene};
use crate::shape::Shape;

/// Where a rigid body is, on the page, from where it was drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    origin: Point,
    way: Point,
}

impl Pose {
    /// Turned clockwise about `pivot`, and then shifted.
    #[inline(never)]
    pub fn new(pivot: Point, turns: f32, shift: Point) -> Self {
        let way = turn(turns).unit();
        Self { origin: pivot + shift - spin(pivot, way), way }
    }

    /// Where it takes a point.
    #[inline]
    pub fn at(&self, point: Point) -> Point {
        self.origin + spin(point, self.way)
    }
}

impl Scene {
    /// Adds parts that `draw` makes anew for each phase, from 0 up to 1. It starts on the page,
    /// with this scene's view and a fresh seed.
    ///
    /// Only the still lines within `reach`, a shape on the page, are cut again, so whatever hides,
    /// shades or lights must stay in it. Lines alone need no reach. A part with a corner outside
    /// its reach fails the plate with [`PlateError::Reach`](crate::PlateError::Reach).
    pub fn moving(&mut self, reach: &Shape, draw: fn(&mut Self, f32)) {
        self.push(reach, Effect::Move(draw, self.view));
    }

    /// Adds a rigid body that `draw` makes once, and that takes up a `pose` at each phase. This
    /// costs far less than [`moving`](Self::moving), and has the same kind of reach.
    pub fn carried(&mut self, reach: &Shape, draw: fn(&mut Self), pose: fn(f32) -> Pose) {
        let mut scene = Self::new(self.burin, self.view);
        draw(&mut scene);
        self.fault = self.fault.or(scene.fault);
        let (mut body, mut lines, mut knife) = (scene.layers, Vec::new(), Knife::default());
        for index in 0..body.len() {
            let (own, mut front) = (core::mem::take(&mut body[index].lines), Vec::new());
            near(body[index].bounds, &body[index + 1..], &mut front);
            knife.cut(own, body[index].gap, &front, &mut |line| lines.push(line));
        }
        self.push(reach, Effect::Carry(pose));
        if let (Some(first), Some(layer)) = (body.first_mut(), self.layers.last_mut()) {
            first.lines = lines;
            layer.body = body;
        }
    }
}

impl Layer {
    pub(crate) fn posed(&self, pose: &Pose) -> Self {
        let mut effect = self.effect;
        if let Effect::Light(source, _) = &mut effect {
            *source = pose.at(*source);
        }
        let mut layer = Self::new(&self.mask.shape().mapped(&|at| pose.at(at)), effect);
        for line in &self.lines {
            let mut samples = line.samples.clone();
            for sample in &mut samples {
                sample.at = pose.at(sample.at);
            }
            let line = Line::of(samples, line.kind, line.lift);
            layer.bounds = Bounds::union(layer.bounds, line.bounds);
            layer.lines.push(line);
        }
        layer
    }
}
