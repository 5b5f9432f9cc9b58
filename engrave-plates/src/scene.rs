//! The stack of parts that a plate is drawn into.

use alloc::vec::Vec;

use engrave_core::Random;
use engrave_core::simd::Lanes;
use engrave_ribbon::{Point, Rect};

use crate::PlateError;
use crate::burin::Burin;
use crate::line::{Kind, Line, Sample, Span};
use crate::mask::{Bounds, Mask, Probe};
use crate::maths::p;
use crate::motion::Pose;
use crate::shape::{Shape, rect};
use crate::view::{Plane, View};

/// The width and the height of every plate, in plate units.
pub const SIZE: Point = p(400.0, 300.0);
/// The picture within the border. Whatever is drawn outside it is cut off.
pub const WINDOW: Rect = Rect { min: p(9.0, 9.0), max: p(391.0, 291.0) };
/// The farthest that a point may be from the origin, in plate units.
pub(crate) const FARTHEST: f32 = 1e5;
/// A line that asks for less than this share of a hairline is a detail for larger plates.
const DETAIL: f32 = 0.4;
/// An outline breaks, rather than bends, where the cosine of its turn is less than this.
const CORNER: f32 = 0.6;
/// Toward the light, on the page.
pub(crate) const LIGHT: Point = p(-0.74, -0.67);

/// What a layer does to the lines behind it, within its shape.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    None,
    Hide,
    /// Takes their tone this share of the way to black.
    Shade(f32),
    /// Takes their tone away: all of it at a point, and none at a distance from that.
    Light(Point, f32),
    /// Stands for parts that are drawn anew for each phase, and whose reach is the shape.
    Move(fn(&mut Scene, f32), View),
    /// Stands for the layer's body, posed for each phase, whose reach is the shape.
    Carry(fn(f32) -> Pose),
}

impl Effect {
    pub(crate) fn moves(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Carry(_))
    }
}

/// One step of the stack.
#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) mask: Mask,
    pub(crate) effect: Effect,
    /// Round the lines.
    pub(crate) bounds: Bounds,
    pub(crate) lines: Vec<Line>,
    /// How far short of what is in front its lines stop.
    pub(crate) gap: f32,
    /// What it carries. The first layer has all the lines, which the others have already cut.
    pub(crate) body: Vec<Self>,
}

impl Layer {
    pub(crate) fn new(shape: &Shape, effect: Effect) -> Self {
        Self {
            mask: Mask::new(shape),
            effect,
            bounds: Bounds::EMPTY,
            lines: Vec::new(),
            gap: 0.0,
            body: Vec::new(),
        }
    }
}

/// The [`WINDOW`], to cut lines with.
pub(crate) fn window() -> Mask {
    Mask::new(&rect([WINDOW.min.x, WINDOW.max.x], [WINDOW.min.y, WINDOW.max.y]))
}

/// What a plate is drawn into, from the back to the front.
///
/// Widths are in plate units. None prints thinner than a hairline, and a line that asks for much
/// less is left out: 0.6 shows at every size, 0.25 from 400 pixels up and 0.12 from 800.
#[derive(Debug)]
pub struct Scene {
    pub(crate) burin: Burin,
    pub(crate) layers: Vec<Layer>,
    pub(crate) view: View,
    pub(crate) plane: Plane,
    pub(crate) fault: Option<PlateError>,
    pub(crate) samples: Vec<Sample>,
    random: Random,
    window: Mask,
    probe: Probe,
    spans: Vec<Span>,
}

impl Scene {
    pub(crate) fn new(burin: Burin, view: View) -> Self {
        Self {
            burin,
            layers: Vec::new(),
            view,
            plane: Plane::Page,
            fault: None,
            samples: Vec::new(),
            random: Random::new(0),
            window: window(),
            probe: Probe::default(),
            spans: Vec::new(),
        }
    }

    /// Starts the sequence of [`random`](Self::random) anew.
    pub fn seed(&mut self, seed: u32) {
        self.random = Random::new(seed);
    }

    /// A seeded number from `low` up to `high`. The sequence is the same at every size.
    #[inline(never)]
    pub fn random(&mut self, low: f32, high: f32) -> f32 {
        self.random.between(low, high)
    }

    /// Whether a line of this width is printed at this size.
    pub fn shows(&self, width: f32) -> bool {
        width >= DETAIL * self.burin.hairline
    }

    /// Whether the ink is lighter than the paper. Tones turn round by themselves; loose lines do
    /// not, and may want a darker ground.
    pub fn has_light_ink(&self) -> bool {
        self.burin.light_ink
    }

    /// Casts a shadow on all that is drawn so far, taking its tone `depth` of the way to black.
    pub fn shadow(&mut self, shape: &Shape, depth: f32) {
        self.push(&self.onto_page(shape), Effect::Shade(depth));
    }

    /// Throws light on all that is drawn so far: full at `source`, and none at `range` from it.
    pub fn light(&mut self, shape: &Shape, source: Point, range: f32) {
        self.push(&self.onto_page(shape), Effect::Light(self.place(source), range));
    }

    /// A line of even width, such as a rope or a joint. It hides nothing.
    pub fn line(&mut self, path: &Shape, width: f32) {
        self.draw(path, width, &|_| 1.0);
    }

    /// The same, straight between two points.
    #[inline(never)]
    pub fn rule(&mut self, from: Point, to: Point, width: f32) {
        self.line(&Shape::of(&[from, to]), width);
    }

    /// A short, thick mark that must stay dark, such as a far window. Under light ink it is cut
    /// out of what is behind it.
    #[inline(never)]
    pub fn mark(&mut self, from: Point, to: Point, width: f32) {
        if !self.burin.light_ink {
            return self.rule(from, to, width);
        }
        let (from, to) = (self.place(from), self.place(to));
        let side = (to - from).unit().left() * (0.5 * width);
        self.push(&Shape::of(&[from - side, to - side, to + side, from + side]), Effect::Hide);
    }

    /// A cut that swells to `width` and comes to a point at both ends.
    pub fn flick(&mut self, path: &Shape, width: f32) {
        let fine;
        let path = if path.0.len() > 2 {
            path
        } else {
            fine = Shape::traced(2, &|t| path.at(t));
            &fine
        };
        self.draw(path, width, &|t| (4.0 * t * (1.0 - t)).root());
    }

    /// Dots over a shape, as close as its `tone` is deep.
    pub fn stipple(&mut self, shape: &Shape, tone: &dyn Fn(Point) -> f32) {
        let shape = self.onto_page(shape);
        let (mask, step) = (Mask::new(&shape), 1.15 * self.burin.pitch);
        let (mut random, size) = (Random::new(1), 0.45 * self.burin.hairline + 0.1 * step);
        let columns = (SIZE.x / step) as usize;
        self.check(&shape, 0.0);
        self.open();
        for cell in 0..columns * (SIZE.y / step) as usize {
            let corner = p((cell % columns) as f32, (cell / columns) as f32) * step;
            if !mask.contains(corner) {
                continue;
            }
            let at = corner + p(random.unit(), random.unit()) * (0.8 * step);
            if random.unit() < tone(at) && mask.contains(at) {
                self.samples.clear();
                for (side, room) in [(-1.3, 0.0), (0.0, 2.0 * size), (1.3, 0.0)] {
                    self.samples.push(Sample::new(at + p(side * size, 0.0), 1.0, room));
                }
                self.add(Kind::Drawn, 0.0, false);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn draw(&mut self, path: &Shape, width: f32, swell: &dyn Fn(f32) -> f32) {
        let path = self.onto_page(path);
        self.check(&path, width);
        if self.shows(width) {
            self.open();
            self.samples.clear();
            for (i, &at) in path.0.iter().enumerate() {
                let room = width * swell(i as f32 / (path.0.len() - 1) as f32);
                self.samples.push(Sample::new(at, 1.0, room));
            }
            self.add(Kind::Drawn, 0.0, false);
        }
    }

    /// Outlines a shape on the page into the top layer: thin toward the light, and swelling away.
    pub(crate) fn contour(&mut self, path: &Shape, closed: bool, outward: f32, weight: f32) {
        if !self.shows(weight) {
            return;
        }
        let weight = if weight > 0.0 && weight < SIZE.x { weight } else { return };
        let Some(&first) = path.0.first() else { return };
        let (mut from, mut heading) = (first, Point::ZERO);
        self.samples.clear();
        for &to in path.0.iter().chain(closed.then_some(&first)) {
            if (to - from).length() < 0.02 {
                continue;
            }
            let along = (to - from).unit();
            let normal = along.left() * outward;
            let facing = if self.burin.light_ink { normal.dot(LIGHT) } else { -normal.dot(LIGHT) };
            let width = weight * (0.85 + 0.5 * facing);
            // It stands a shade outside, so that a neighbour which shares the edge hides it.
            let sample = |at: Point| Sample::new(at + normal * 0.02, 1.0, width);
            if along.dot(heading) < CORNER {
                self.add(Kind::Drawn, 0.0, false);
                self.samples.clear();
                self.samples.push(sample(from - along * (0.3 * width)));
            }
            self.samples.push(sample(to));
            (from, heading) = (to, along);
        }
        self.add(Kind::Drawn, 0.0, false);
    }

    fn check(&mut self, shape: &Shape, number: f32) {
        let is_sound = |at: &Point| at.x.abs() + at.y.abs() < FARTHEST;
        if !(shape.0.iter().all(is_sound) && number.abs() < FARTHEST) {
            self.fault = Some(PlateError::NotFinite);
        }
    }

    /// Starts a layer, whose shape is on the page.
    pub(crate) fn push(&mut self, shape: &Shape, effect: Effect) {
        self.check(shape, 0.0);
        self.layers.push(Layer::new(shape, effect));
    }

    /// Makes sure that the top layer is one of loose lines.
    fn open(&mut self) {
        if !matches!(self.layers.last(), Some(Layer { effect: Effect::None, gap: 0.0, .. })) {
            self.push(&Shape::default(), Effect::None);
        }
    }

    /// Adds `samples` to the top layer as a line, within the window, and if it `is_clipped`,
    /// within the layer's shape.
    pub(crate) fn add(&mut self, kind: Kind, lift: f32, is_clipped: bool) {
        let (Some(layer), 2..) = (self.layers.last_mut(), self.samples.len()) else { return };
        let line = Line::new(&mut self.samples, self.burin.tolerance, kind, lift);
        if !self.samples.last().is_some_and(|last| last.far < FARTHEST) {
            self.fault = Some(PlateError::NotFinite);
            return;
        }
        self.spans.clear();
        self.probe.reset();
        if is_clipped {
            self.probe.find(&line, &layer.mask, false, &mut self.spans);
        }
        if !self.window.bounds.holds(line.bounds) {
            self.probe.find(&line, &self.window, false, &mut self.spans);
        }
        line.without(&self.spans, 0.0, &mut |piece| {
            layer.bounds = layer.bounds.union(piece.bounds);
            layer.lines.push(piece);
        });
    }

    /// The double rule round the picture.
    pub(crate) fn border(&mut self) {
        let hairline = self.burin.hairline;
        self.push(&Shape::default(), Effect::None);
        for (out, width) in
            [(1.1 + 0.8 * hairline, 0.5), (3.0 + 2.2 * hairline, 1.3 + 0.3 * hairline)]
        {
            let (Rect { min, max }, half) = (WINDOW.inflate(out), 0.5 * hairline.greater(width));
            let corners = rect([min.x, max.x], [min.y, max.y]).0;
            for side in 0..4 {
                let (from, to) = (corners[side], corners[(side + 1) % 4]);
                let past = (to - from).unit() * half;
                let mut ends = [from - past, to + past].map(|at| Sample::new(at, 1.0, width));
                let line = Line::new(&mut ends, 1.0, Kind::Drawn, 0.0);
                if let Some(layer) = self.layers.last_mut() {
                    layer.lines.push(line);
                }
            }
        }
    }
}
