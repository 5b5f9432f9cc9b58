//! Parts that move: drawn anew for each phase, or drawn once and carried about.

use alloc::{boxed::Box, vec::Vec};

use crate::occlusion::Occlusion;
use crate::pose::Pose;
use crate::scene::{Animation, PoseAt, Scene};
use crate::shape::Shape;
use crate::stack::Effect;

impl Scene {
    /// Adds parts that `draw` makes anew for each phase, from 0 up to 1. It starts on the page,
    /// with this scene's view and a fresh seed.
    ///
    /// Only the still lines within `reach`, a shape on the page, are clipped again, so whatever hides,
    /// shades or lights must stay in it. Lines alone need no reach. A part with a corner outside
    /// its reach fails the plate with [`PlateError::Reach`](crate::PlateError::Reach).
    pub fn moving(
        &mut self,
        reach: &Shape,
        draw: impl Fn(&mut Self, f32) + Clone + Send + Sync + 'static,
    ) {
        self.add_animation(reach, Animation::Redrawn { draw: Box::new(draw), view: self.view });
    }

    /// Adds a rigid body that `draw` makes once, and that takes up a `pose` at each phase. This
    /// costs far less than [`moving`](Self::moving), and has the same kind of reach.
    pub fn carried(
        &mut self,
        reach: &Shape,
        draw: impl FnOnce(&mut Self),
        pose: impl Fn(f32) -> Pose + Clone + Send + Sync + 'static,
    ) {
        let mut scene = Self::new(self.gauge, self.view);
        draw(&mut scene);
        self.add_body(reach, scene, Box::new(pose));
    }

    fn add_body(&mut self, reach: &Shape, scene: Self, pose: Box<dyn PoseAt>) {
        self.error = self.error.or(scene.error);
        let mut body = scene.stack;
        let mut lines = Vec::new();
        let mut occlusion = Occlusion::new();
        for index in 0..body.len() {
            let own = core::mem::take(&mut body[index].lines);
            let front = body[index].overlapping(&body[index + 1..]);
            occlusion.hide(own, body[index].gap, &front, &mut |line| lines.push(line));
        }
        if let Some(first) = body.first_mut() {
            first.lines = lines;
        }
        self.add_animation(reach, Animation::Carried { pose, body });
    }

    fn add_animation(&mut self, reach: &Shape, animation: Animation) {
        self.push(reach, Effect::Move(self.animations.len()));
        self.animations.push(animation);
    }
}
