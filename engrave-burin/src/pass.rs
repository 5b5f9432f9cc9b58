//! Laying and inking one set of lines.

use alloc::vec::Vec;

use engrave_core::{Random, wave};
use engrave_hatch::{
    Direction, DirectionField, Point, Rect, StreamPoint, Streamliner, Streamlines,
};

use crate::corrected::Corrected;
use crate::grids::Grids;
use crate::inking::{Hand, Inker, Load};
use crate::layer::Layer;
use crate::plan::{Region, Share};
use crate::scene::Scene;

/// Lines are laid in a coarse cell if more than this share of its surroundings is their region, and has ink.
const LEAST_SHARE: f32 = 0.01;
/// How far a ruled line wanders, in pitches. Renderers would band lines that all met their pixels alike.
const WANDER: f32 = 0.035;
/// From one point of a ruled line to the next, in pitches.
const RULED_STEP: f32 = 4.0;

/// Streamlines that are yet to be inked.
pub(crate) struct Layout {
    lines: Streamlines,
    /// Where their origin lies on the page.
    origin: Point,
    /// How many lines are cut along each.
    abreast: u8,
}

/// One set of lines, over one region.
pub(crate) struct Pass<'a> {
    grids: &'a Grids,
    /// The lines keep within this.
    pub(crate) bounds: Rect,
    pitch: f32,
    /// Added to the direction of its lines, in degrees.
    turn: f32,
    corrected: Option<&'a Corrected>,
    pub(crate) load: Load<'a>,
    hand: Hand,
}

impl<'a> Pass<'a> {
    /// Unbroken lines over the whole page.
    pub(crate) fn new(
        scene: &'a Scene,
        pitch: f32,
        share: &'a Share,
        region: &'a Region<'a>,
        hand: Hand,
    ) -> Self {
        let grids = &scene.grids;
        Self {
            grids,
            bounds: Rect::of_size(grids.size),
            pitch,
            turn: scene.turn,
            corrected: scene.corrected.as_ref(),
            load: Load { share, region, broken: &|_| 0.0 },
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
        self.ink(self.lay(direction, sharpest, 1), layer);
    }

    /// The same for a direction that turns only gently. Its lines are laid in pairs, which is a quarter of the work.
    pub(crate) fn sweep(&self, direction: &dyn Fn(Point) -> Direction, layer: &mut Layer) {
        self.ink(self.lay(direction, 90.0, 2), layer);
    }

    /// Lays streamlines that are `abreast` pitches apart. An empty region has none.
    pub(crate) fn lay(
        &self,
        direction: &dyn Fn(Point) -> Direction,
        sharpest: f32,
        abreast: u8,
    ) -> Option<Layout> {
        let (grids, pitch) = (self.grids, self.pitch * f32::from(abreast));
        let (mut needed, mut bounds) = (
            self.load.region.near.plane().zip(&self.load.share.near, |own, inked| own * inked),
            Rect::EMPTY,
        );
        grids.visit(&mut needed, self.bounds, &mut |at, &mut share| {
            if share > LEAST_SHARE {
                bounds = bounds.union(Rect::new(at, at));
            }
        });
        let (needed, bounds) =
            (grids.field(needed), bounds.inflate(pitch).intersection(self.bounds));
        let share = |at: Point| needed.at(at + bounds.min);
        let turned = |at: Point| {
            let direction = self.corrected.iter().fold(direction(at), |own, corrected| {
                corrected.combed(own, at, self.load.share.turn)
            });
            if self.turn == 0.0 { direction } else { direction.turned(self.turn) }
        };
        let within = |at: Point| {
            if share(at) > 0.0 { turned(at + bounds.min) } else { Direction::NONE }
        };
        let field = DirectionField::from_fn(bounds.size(), 1.25 * pitch, within).ok()?;
        let mask = |at: Point| share(at) * (0.5 / LEAST_SHARE);
        let streamliner = Streamliner::new(pitch)
            .with_mask(mask)
            .with_sharpest(sharpest)
            .with_closest(0.6)
            .with_shortest(1.5)
            .with_taper(3.0);

        Some(Layout { lines: streamliner.lay(&field).ok()?, origin: bounds.min, abreast })
    }

    /// Inks what has been laid.
    pub(crate) fn ink(&self, layout: Option<Layout>, layer: &mut Layer) {
        let Some(Layout { lines, origin, abreast }) = layout else { return };
        let (mut inker, mut points) =
            (Inker::new(self.load, self.hand, 2.0 / f32::from(abreast), layer), Vec::new());
        for line in lines.lines() {
            points.clear();
            let round = line.points.iter().chain(line.points.first().filter(|_| line.closed));
            points.extend(round.map(|point| StreamPoint {
                at: point.at + origin,
                paper: point.paper / f32::from(abreast),
            }));
            (0..abreast).for_each(|number| {
                inker.ink(&points, f32::from(number) - 0.5 * f32::from(abreast - 1));
            });
        }
    }

    /// Cuts lines that rise to the right at so many degrees. They are straight, unless they have been combed.
    pub(crate) fn rule(&self, degrees: f32, layer: &mut Layer) {
        if let Some(corrected) = self.corrected {
            let combed = self
                .grids
                .coarse_plane(&|at| corrected.comb(at).strength() * self.load.region.at(at));
            if combed.values().iter().any(|&strength| strength > 0.8) {
                return self.sweep(&|_| Direction::degrees(degrees), layer);
            }
        }
        let (along, pitch, step) =
            (Point::heading(degrees + self.turn), self.pitch, RULED_STEP * self.pitch);
        let page = self.bounds.inflate(step + pitch);
        let turned =
            Rect::around(page.corners().map(|at| Point::new(at.dot(along), along.cross(at))));
        let needed = self.grids.field(
            self.load
                .region
                .near
                .plane()
                .zip(&self.load.share.near, |own, inked| own * inked)
                .blurred(2.5),
        );
        let (mut inker, mut random, mut points) =
            (Inker::new(self.load, self.hand, 1.0 / RULED_STEP, layer), Random::new(1), Vec::new());
        for row in 0..=(turned.size().y / pitch) as u32 {
            let (phase, rate) = (random.unit(), random.between(0.03, 0.07));
            let steps = (turned.size().x / step) as u32 + 2;
            for number in 0..=steps {
                let across = turned.min.y
                    + pitch * (row as f32 + WANDER * wave(phase + rate * number as f32));
                let at = along * (turned.min.x + step * number as f32) - along.left() * across;
                if number < steps && page.contains(at) && needed.at(at) > 1e-4 {
                    points.push(StreamPoint { at, paper: pitch });
                } else {
                    inker.ink(&points, 0.0);
                    points.clear();
                }
            }
        }
    }
}
