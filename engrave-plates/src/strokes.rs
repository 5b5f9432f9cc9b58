//! Loose lines and dots, which belong to no part and hide nothing.

use engrave_core::Random;
#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Region};

use crate::line_point::{LineKind, LinePoint};
use crate::maths::p;
use crate::measures::SIZE;
use crate::scene::Scene;
use crate::shape::Shape;
use crate::stack::Effect;

impl Scene {
    /// A line of even width, such as a rope or a joint. It hides nothing.
    pub fn line(&mut self, path: &Shape, width: f32) {
        self.draw(path, width, &|_| 1.0);
    }

    /// A straight line of even width between two points.
    pub fn rule(&mut self, from: Point, to: Point, width: f32) {
        self.line(&Shape::of(&[from, to]), width);
    }

    /// A short, thick mark that must stay dark, such as a far window. Under light ink it is cut
    /// out of what is behind it.
    pub fn mark(&mut self, from: Point, to: Point, width: f32) {
        if !self.gauge.light_ink {
            return self.rule(from, to, width);
        }
        let (from, to) = (self.place(from), self.place(to));
        let side = (to - from).unit().left() * (0.5 * width);
        self.push(&Shape::of(&[from - side, to - side, to + side, from + side]), Effect::Hide);
    }

    /// A cut that swells to `width` and comes to a point at both ends.
    pub fn flick(&mut self, path: &Shape, width: f32) {
        // A straight cut needs a point in its middle to swell at.
        let divided = (path.0.len() <= 2).then(|| Shape::traced(2, &|t| path.at(t)));
        self.draw(divided.as_ref().unwrap_or(path), width, &|t| (4.0 * t * (1.0 - t)).sqrt());
    }

    /// Dots over a shape, as close as its `tone` is deep.
    pub fn stipple(&mut self, shape: &Shape, tone: &dyn Fn(Point) -> f32) {
        let shape = self.onto_page(shape);
        let mask = Region::new(&[&shape.0]);
        let step = 1.15 * self.gauge.pitch;
        let mut random = Random::new(1);
        let size = 0.45 * self.gauge.hairline + 0.1 * step;
        let columns = (SIZE.x / step) as usize;
        self.check(&shape, 0.0);
        self.open_loose_entry();
        for cell in 0..columns * (SIZE.y / step) as usize {
            let corner = p((cell % columns) as f32, (cell / columns) as f32) * step;
            if !mask.contains(corner) {
                continue;
            }
            let at = corner + p(random.unit(), random.unit()) * (0.8 * step);
            if random.unit() < tone(at) && mask.contains(at) {
                self.samples.clear();
                for (side, room) in [(-1.3, 0.0), (0.0, 2.0 * size), (1.3, 0.0)] {
                    self.samples.push(LinePoint::new(at + p(side * size, 0.0), 1.0, room));
                }
                self.add(LineKind::Drawn, 0.0, false);
            }
        }
    }

    pub(crate) fn draw(&mut self, path: &Shape, width: f32, swell: &dyn Fn(f32) -> f32) {
        let path = self.onto_page(path);
        self.check(&path, width);
        if self.shows(width) {
            self.open_loose_entry();
            self.samples.clear();
            for (i, &at) in path.0.iter().enumerate() {
                let room = width * swell(i as f32 / (path.0.len() - 1) as f32);
                self.samples.push(LinePoint::new(at, 1.0, room));
            }
            self.add(LineKind::Drawn, 0.0, false);
        }
    }
}
