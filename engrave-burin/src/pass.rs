//! Laying and inking one set of lines.

use alloc::vec::Vec;

use engrave_core::{Random, wave};
use engrave_hatch::{Direction, DirectionField, Field, Point, Rect, StreamPoint, Streamliner};

use crate::grids::Grids;
use crate::inking::{Hand, Load, ink};
use crate::layer::Layer;
use crate::scene::Scene;

/// Lines are laid in a coarse cell if it has more than this share of their region.
const LEAST_SHARE: f32 = 0.01;

/// How far a ruled line wanders, in pitches. Renderers would band lines that all met their pixels alike.
const WANDER: f32 = 0.035;

/// One set of lines, over one region.
pub(crate) struct Pass<'a> {
    pub(crate) grids: &'a Grids,
    /// The lines keep within this.
    pub(crate) bounds: Rect,
    pub(crate) pitch: f32,
    pub(crate) load: Load<'a>,
    pub(crate) hand: Hand,
}

impl<'a> Pass<'a> {
    /// Unbroken lines over the whole page.
    pub(crate) fn new(
        scene: &'a Scene,
        pitch: f32,
        aim: &'a Field,
        region: &'a Field,
        hand: Hand,
    ) -> Self {
        let grids = &scene.grids;
        Self {
            grids,
            bounds: Rect::of_size(grids.size),
            pitch,
            load: Load { aim, region, broken: &|_| 0.0 },
            hand,
        }
    }

    /// Cuts evenly spaced lines along `direction`. A line ends at a turn of over `sharpest` degrees in a pitch.
    pub(crate) fn follow(
        &self,
        direction: &dyn Fn(Point) -> Direction,
        sharpest: f32,
        layer: &mut Layer,
    ) {
        let Self { grids, pitch, load, .. } = *self;
        let inked =
            load.region.plane().zip(load.aim.plane(), |own, aim| if aim > 0.0 { own } else { 0.0 });
        let (mut needed, mut bounds) = (grids.to_coarse(&inked).blurred(0.5), Rect::EMPTY);
        grids.visit(&mut needed, self.bounds, &mut |at, &mut share| {
            if share > LEAST_SHARE {
                bounds = bounds.union(Rect::new(at, at));
            }
        });
        let (needed, bounds) =
            (grids.field(needed), bounds.inflate(grids.pitch).intersection(self.bounds));
        let share = |at: Point| needed.at(at + bounds.min);
        // A region that is empty has no field, and so no lines.
        let Ok(field) = DirectionField::from_fn(bounds.size(), pitch, |at| {
            if share(at) > 0.0 { direction(at + bounds.min) } else { Direction::NONE }
        }) else {
            return;
        };
        let mask = |at: Point| share(at) * (0.5 / LEAST_SHARE);
        let streamliner = Streamliner::new(pitch)
            .with_mask(mask)
            .with_sharpest(sharpest)
            .with_closest(0.6)
            .with_shortest(1.5)
            .with_taper(3.0);
        let (mut random, mut points, mut inked) =
            (Random::new(layer.len() as u32), Vec::new(), Vec::new());
        for line in streamliner.lay(&field).iter().flat_map(|lines| lines.lines()) {
            let round = line.points.iter().chain(line.points.first().filter(|_| line.closed));
            points.clear();
            points.extend(round.map(|point| StreamPoint { at: point.at + bounds.min, ..*point }));
            ink(&points, load, self.hand, &mut random, &mut inked);
            layer.add(&inked);
        }
    }

    /// Cuts straight lines that rise to the right at so many degrees.
    pub(crate) fn rule(&self, degrees: f32, layer: &mut Layer) {
        let (along, pitch) = (Point::heading(degrees), self.pitch);
        let page = self.bounds.inflate(pitch);
        let turned =
            Rect::around(page.corners().map(|at| Point::new(at.dot(along), along.cross(at))));
        let (mut random, mut points, mut inked) =
            (Random::new(layer.len() as u32), Vec::new(), Vec::new());
        for row in 0..=(turned.size().y / pitch) as u32 {
            let (phase, rate) = (random.unit(), random.between(0.004, 0.009));
            let point = |step: u32| {
                let across =
                    turned.min.y + pitch * (row as f32 + WANDER * wave(phase + rate * step as f32));
                StreamPoint {
                    at: along * (turned.min.x + 0.5 * pitch * step as f32) - along.left() * across,
                    paper: pitch,
                }
            };
            points.clear();
            points.extend(
                (0..=(2.0 * turned.size().x / pitch) as u32)
                    .map(point)
                    .filter(|point| page.contains(point.at)),
            );
            if points.len() > 1 {
                ink(&points, self.load, self.hand, &mut random, &mut inked);
                layer.add(&inked);
            }
        }
    }
}
