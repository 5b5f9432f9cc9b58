//! The stack of parts that a plate is drawn into.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use dyn_clone::DynClone;
use engrave_core::Random;
use engrave_ribbon::{Point, Rect};

use crate::error::PlateError;
use crate::gauge::Gauge;
use crate::line::ToneLine;
use crate::line_point::{LineKind, LinePoint};
use crate::measures::{FARTHEST, LIGHT, SIZE, WINDOW};
use crate::occlusion::Occlusion;
use crate::pose::Pose;
use crate::shape::{Shape, rect};
use crate::stack::{Effect, StackEntry};
use crate::view::{Plane, View, v};

/// A line that asks for less than this share of a hairline is a detail for larger plates.
const DETAIL: f32 = 0.4;
/// An outline breaks, rather than bends, where the cosine of its turn is less than this.
const CORNER: f32 = 0.6;
/// Draws moving parts at a phase.
pub(crate) trait DrawAt: Fn(&mut Scene, f32) + DynClone + Send + Sync {}
impl<F: Fn(&mut Scene, f32) + Clone + Send + Sync> DrawAt for F {}
dyn_clone::clone_trait_object!(DrawAt);

/// Gives a rigid body's pose at a phase.
pub(crate) trait PoseAt: Fn(f32) -> Pose + DynClone + Send + Sync {}
impl<F: Fn(f32) -> Pose + Clone + Send + Sync> PoseAt for F {}
dyn_clone::clone_trait_object!(PoseAt);

/// What an [`Effect::Move`] stands for.
#[derive(Clone)]
pub(crate) enum Animation {
    /// Parts that are drawn anew for each phase.
    Redrawn { draw: Box<dyn DrawAt>, view: View },
    /// A rigid body. Its first entry has all its lines, less those that the others hide.
    Carried { pose: Box<dyn PoseAt>, body: Vec<StackEntry> },
}

impl fmt::Debug for Animation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animation").finish_non_exhaustive()
    }
}

/// What a plate is drawn into, from the back to the front.
///
/// Widths are in plate units. None prints thinner than a hairline, and a line that asks for much
/// less is left out: 0.6 shows at every size, 0.25 from 400 pixels up and 0.12 from 800.
#[derive(Debug)]
pub struct Scene {
    pub(crate) gauge: Gauge,
    pub(crate) stack: Vec<StackEntry>,
    pub(crate) animations: Vec<Animation>,
    pub(crate) view: View,
    pub(crate) plane: Plane,
    pub(crate) error: Option<PlateError>,
    pub(crate) samples: Vec<LinePoint>,
    random: Random,
    occlusion: Occlusion,
}

impl Scene {
    pub(crate) fn new(gauge: Gauge, view: View) -> Self {
        Self {
            gauge,
            stack: Vec::new(),
            animations: Vec::new(),
            view,
            plane: Plane::Page,
            error: None,
            samples: Vec::new(),
            random: Random::new(0),
            occlusion: Occlusion::new(),
        }
    }

    /// Sets the view for all that follows.
    pub fn look(&mut self, view: View) {
        self.view = view;
    }

    /// The view.
    pub fn view(&self) -> View {
        self.view
    }

    /// Draws the parts, lines and lettering that follow on this plane, in perspective. Widths,
    /// pitches and a rod's radius stay in plate units.
    pub fn on(&mut self, plane: Plane) {
        self.plane = plane;
    }

    /// Where a place in space is on the page.
    pub fn at(&self, x: f32, y: f32, z: f32) -> Point {
        self.view.at(v(x, y, z))
    }

    /// Where a point of the current plane is on the page.
    pub fn place(&self, at: Point) -> Point {
        self.view.place(self.plane, at)
    }

    pub(crate) fn onto_page(&self, shape: &Shape) -> Shape {
        shape.mapped(&|at| self.place(at))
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
        width >= DETAIL * self.gauge.hairline
    }

    /// Whether the ink is lighter than the paper. Tones turn round by themselves; loose lines do
    /// not, and may want a darker ground.
    pub fn has_light_ink(&self) -> bool {
        self.gauge.light_ink
    }

    /// Casts a shadow on all that is drawn so far, taking its tone `depth` of the way to black.
    pub fn shadow(&mut self, shape: &Shape, depth: f32) {
        self.push(&self.onto_page(shape), Effect::Shade(depth));
    }

    /// Throws light on all that is drawn so far: full at `source`, and none at `range` from it.
    pub fn light(&mut self, shape: &Shape, source: Point, range: f32) {
        self.push(&self.onto_page(shape), Effect::Light { source: self.place(source), range });
    }

    /// Outlines a shape on the page into the top entry: thin toward the light, and swelling away.
    pub(crate) fn contour(&mut self, path: &Shape, closed: bool, outward: f32, weight: f32) {
        if !self.shows(weight) {
            return;
        }
        let weight = if weight > 0.0 && weight < SIZE.x { weight } else { return };
        let Some(&first) = path.0.first() else { return };
        let mut from = first;
        let mut heading = Point::ZERO;
        self.samples.clear();
        for &to in path.0.iter().chain(closed.then_some(&first)) {
            if (to - from).length() < 0.02 {
                continue;
            }
            let along = (to - from).unit();
            let normal = along.left() * outward;
            let facing = if self.gauge.light_ink { normal.dot(LIGHT) } else { -normal.dot(LIGHT) };
            let width = weight * (0.85 + 0.5 * facing);
            // It stands a shade outside, so that a neighbour which shares the edge hides it.
            let sample = |at: Point| LinePoint::new(at + normal * 0.02, 1.0, width);
            if along.dot(heading) < CORNER {
                self.add(LineKind::Drawn, 0.0, false);
                self.samples.clear();
                self.samples.push(sample(from - along * (0.3 * width)));
            }
            self.samples.push(sample(to));
            from = to;
            heading = along;
        }
        self.add(LineKind::Drawn, 0.0, false);
    }

    pub(crate) fn check(&mut self, shape: &Shape, number: f32) {
        let is_sound = |at: &Point| at.x.abs() + at.y.abs() < FARTHEST;
        if !(shape.0.iter().all(is_sound) && number.abs() < FARTHEST) {
            self.error = Some(PlateError::NotFinite);
        }
    }

    /// Starts an entry, whose shape is on the page.
    pub(crate) fn push(&mut self, shape: &Shape, effect: Effect) {
        self.check(shape, 0.0);
        self.stack.push(StackEntry::new(shape, effect));
    }

    /// Makes sure that the top entry is one of loose lines.
    pub(crate) fn open_loose_entry(&mut self) {
        if !matches!(self.stack.last(), Some(StackEntry { effect: Effect::None, gap: 0.0, .. })) {
            self.push(&Shape::default(), Effect::None);
        }
    }

    /// Adds `samples` to the top entry as a line, within the window, and if it `is_clipped`,
    /// within the entry's shape.
    pub(crate) fn add(&mut self, kind: LineKind, lift: f32, is_clipped: bool) {
        let (Some(entry), 2..) = (self.stack.last_mut(), self.samples.len()) else { return };
        let line = ToneLine::new(&mut self.samples, self.gauge.tolerance, kind, lift);
        if !self.samples.last().is_some_and(|last| last.distance < FARTHEST) {
            self.error = Some(PlateError::NotFinite);
            return;
        }
        let StackEntry { region, bounds, lines, .. } = entry;
        self.occlusion.clip(line, is_clipped.then_some(region), &mut |piece| {
            *bounds = bounds.union(piece.bounds);
            lines.push(piece);
        });
    }

    /// The double rule round the picture.
    pub(crate) fn border(&mut self) {
        let hairline = self.gauge.hairline;
        self.push(&Shape::default(), Effect::None);
        for (out, width) in
            [(1.1 + 0.8 * hairline, 0.5), (3.0 + 2.2 * hairline, 1.3 + 0.3 * hairline)]
        {
            let Rect { min, max } = WINDOW.inflate(out);
            let half = 0.5 * hairline.max(width);
            let corners = rect([min.x, max.x], [min.y, max.y]).0;
            for side in 0..4 {
                let (from, to) = (corners[side], corners[(side + 1) % 4]);
                let past = (to - from).unit() * half;
                let mut ends = [from - past, to + past].map(|at| LinePoint::new(at, 1.0, width));
                let line = ToneLine::new(&mut ends, 1.0, LineKind::Drawn, 0.0);
                if let Some(entry) = self.stack.last_mut() {
                    entry.lines.push(line);
                }
            }
        }
    }
}
