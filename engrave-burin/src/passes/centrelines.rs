//! Laying evenly spaced lines over a region.

use alloc::vec::Vec;

use engrave_hatch::{Direction, DirectionField, Point, StreamPoint, Streamliner};

use crate::regions::{LEAST_SHARE, Region, Regions};

/// The side of a cell of the field of directions that streamlines follow, in their own pitches.
const FIELD_CELL: f32 = 1.25;
/// A streamline ends this near another, is left out if it is shorter than this, and tapers over this length, in pitches.
const CLOSEST: f32 = 0.6;
const SHORTEST: f32 = 1.5;
const TAPER: f32 = 3.0;
/// The distance from one point of a streamline to the next, in its pitches.
const STREAMLINE_STEP: f32 = 0.5;

/// The places of some lines.
#[derive(Debug, Default)]
pub(crate) struct Centrelines {
    /// The points of all the lines. The paper of each is that of one of the lines that are cut along it.
    points: Vec<StreamPoint>,
    /// The index just past the last point of each line.
    ends: Vec<usize>,
    /// How many lines are cut side by side along each.
    pub(crate) abreast: u8,
    /// The points of a line to one pitch of the lines that are cut.
    pub(crate) density: f32,
    /// If the lines are separate strokes, the share by which each is heavier than its tone asks. It is empty otherwise.
    pub(crate) weights: Vec<f32>,
    /// If the lines are ruled, the place of each in its ruling. It is empty otherwise.
    pub(crate) numbers: Vec<u8>,
    /// Whether each line is a dot, of one point.
    pub(crate) is_dotted: bool,
}

impl Centrelines {
    /// Streamlines along which `abreast` lines can be cut, whose pitch is never under `finest`. One ends at a turn of over `sharpest` degrees
    /// in a pitch, and at an occlusion.
    pub(super) fn streamlines(
        regions: &Regions,
        region: &Region,
        direction: &dyn Fn(Point) -> Direction,
        finest: f32,
        pitch: &dyn Fn(Point) -> f32,
        sharpest: f32,
        abreast: u8,
    ) -> Option<Self> {
        let scene = &regions.survey.scene;
        let count = f32::from(abreast);
        let spacing = finest * count;
        let bounds = region.bounds?.inflate(spacing).intersection(scene.grids.page());
        // The streamliner's origin is the corner of the bounds.
        let share = |at: Point| region.near.at(at + bounds.min);
        let steer = |at| if share(at) > 0.0 { direction(at + bounds.min) } else { Direction::NONE };
        let field = DirectionField::from_fn(bounds.size(), FIELD_CELL * spacing, steer).ok()?;
        // Lines that stop at an occlusion must not start again beyond it, where they would stand off as burrs.
        let zone = scene.occlusions.as_ref().map(|_| regions.mask(region));
        let is_in_zone = |at: Point| zone.is_none_or(|zone| zone.at(at + bounds.min) > 0.5);
        let mut streamliner = Streamliner::new(spacing)
            .with_varying_pitch(|at: Point| pitch(at + bounds.min) * count)
            .with_mask(
                |at: Point| if is_in_zone(at) { share(at) * (0.5 / LEAST_SHARE) } else { 0.0 },
            )
            .with_sharpest(sharpest)
            .with_closest(CLOSEST)
            .with_shortest(SHORTEST)
            .with_taper(TAPER);
        if let Some(occlusions) = &scene.occlusions {
            streamliner = streamliner.with_occlusions_at(occlusions, bounds.min);
        }
        let mut lines = Self::of_lines(abreast, 1.0 / (STREAMLINE_STEP * count));
        for line in streamliner.lay(&field).ok()?.lines() {
            let closing = line.points.first().filter(|_| line.closed);
            lines.points.extend(line.points.iter().chain(closing).map(|point| StreamPoint {
                at: point.at + bounds.min,
                paper: point.paper / count,
            }));
            lines.end_line();
        }
        Some(lines)
    }

    /// No lines yet. `abreast` lines will be cut along each, which has `density` points to one of their pitches.
    pub(super) fn of_lines(abreast: u8, density: f32) -> Self {
        Self { abreast, density, ..Self::default() }
    }

    /// No strokes yet.
    pub(super) fn of_strokes() -> Self {
        Self::of_lines(1, 1.0)
    }

    /// No dots yet.
    pub(super) fn of_dots() -> Self {
        Self { is_dotted: true, ..Self::of_strokes() }
    }

    pub(super) fn add_dot(&mut self, dot: StreamPoint) {
        self.points.push(dot);
        self.ends.push(self.points.len());
    }

    /// Ends the line in hand, and gives it its [number](Self::numbers) in a ruling.
    pub(super) fn end_ruled_line(&mut self, number: i32) {
        self.end_line();
        self.numbers.resize(self.ends.len(), number as u8);
    }

    /// The share of a nib's width under which a line drops out, given its index and its place among those that are cut abreast.
    /// Every second line of a ruling goes first, and then every second of the rest. `luck` is a random number from 0 to 1.
    pub(crate) fn rank(&self, index: usize, place: u8, luck: f32) -> f32 {
        const RANKS: [f32; 4] = [0.14, 0.74, 0.38, 0.74];
        match self.numbers.get(index) {
            Some(&number) => RANKS[usize::from(number % 4)],
            None if self.abreast > 1 => RANKS[(2 * index + usize::from(place)) % 4],
            None => 0.05 + 0.9 * luck,
        }
    }

    /// Adds a point to the line in hand.
    #[inline]
    pub(super) fn push(&mut self, point: StreamPoint) {
        self.points.push(point);
    }

    /// Ends the line in hand, which is dropped unless it has two points.
    pub(super) fn end_line(&mut self) {
        let start = self.ends.last().copied().unwrap_or(0);
        if self.points.len() < start + 2 {
            self.points.truncate(start);
        } else {
            self.ends.push(self.points.len());
        }
    }

    /// Ends the line in hand as a separate stroke of some [weight](Self::weights).
    pub(super) fn end_stroke(&mut self, weight: f32) {
        self.end_line();
        self.weights.resize(self.ends.len(), weight);
    }

    /// How far to the left of its centreline one of the lines that are cut abreast lies, in spacings.
    pub(crate) fn aside(&self, number: u8) -> f32 {
        f32::from(number) - 0.5 * f32::from(self.abreast - 1)
    }

    /// The points of each line.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[StreamPoint]> {
        let starts = [&0].into_iter().chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.points[start..end])
    }
}
