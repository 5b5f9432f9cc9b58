//! The second stage: where each family's lines lie.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Channel, Crosshatch, Plane, combine};
use engrave_hatch::Field;
use engrave_ribbon::Point;

use super::luminance::soften;
use super::relief::{self, ReliefWarp};
use super::spiral;
use super::tone::Tone;
use crate::family_grids::FamilyGrids;
use crate::{Cut, Photo, PortraitOptions};

/// Level rows are shifted by up to half this share of the pitch either way. Renderers place
/// the edges of an SVG on quarters of a pixel, and would band rows that all sat alike.
const STAGGER: f32 = 1.0 / 12.0;
/// The golden ratio, as the step of a low-discrepancy sequence: rows that are near get unlike shifts.
const GOLDEN: f32 = 0.618;
/// Lines whose slope is under this count as level or upright.
const LEVEL: f32 = 0.01;

/// How far white lifts a row over black, in pitches.
const LIFT: f32 = 0.9;
/// How strongly a banknote's first family follows the relief.
const MAIN_RELIEF: f32 = 1.3;
/// How strongly a banknote's crosshatch follows the relief.
const CROSSING_RELIEF: f32 = 0.6;

/// The phases of a portrait's subject.
#[derive(Debug)]
pub(super) struct Phases {
    pub(super) main: Phase,
    pub(super) crossing: Option<Phase>,
}

impl Phases {
    pub(super) fn new(photo: &Photo<'_>, tone: &Tone, options: &PortraitOptions) -> Self {
        let Tone { grids, masks, form, marks, .. } = tone;
        let depth =
            photo.depth.map(|depth| grids.place(&depth.channel(Channel::Luminance), grids.coarse));
        let angle = options.angle.unwrap_or(options.cut.usual_angle());
        let direction = Point::heading(angle);
        let Some(marks) = marks else {
            let mut push =
                grids.regrid(&soften(grids, depth.as_ref().unwrap_or(form)), grids.middle);
            let lift = LIFT * grids.pitch * options.relief;
            combine!(grids.level, push.values_mut(), [], |soft| (soft - 0.5) * lift);
            relief::limit_spacing(grids, &mut push, direction);
            return Self { main: Phase::new(grids, grids.pitch, direction, push), crossing: None };
        };
        let subject = masks.subject().map(|subject| grids.regrid(subject, grids.coarse));
        let heights = match &depth {
            Some(depth) => relief::from_depth(grids, depth),
            None => relief::from_light(grids, form, subject.as_ref()),
        };
        if options.cut == Cut::Spiral {
            let field = Field::new(spiral::push(grids, &heights, options.relief), grids.size);
            return Self { main: Phase { pitch: grids.pitch, direction, field }, crossing: None };
        }
        let warp = ReliefWarp::new(grids, &heights);
        let crowding = relief::crowding(grids, marks, options.relief);
        let push = warp.bend(direction, MAIN_RELIEF * options.relief, Some(&crowding));
        let crossing = options.is_crossed().then(|| {
            let direction = Point::heading(angle + Crosshatch::DEGREES);
            let push = warp.bend(direction, CROSSING_RELIEF * options.relief, None);
            Phase::new(grids, grids.pitch * Crosshatch::PITCH, direction, push)
        });
        Self { main: Phase::new(grids, grids.pitch, direction, push), crossing }
    }
}

/// A family's phase: straight lines, pushed aside by a field.
#[derive(Clone, Debug)]
pub(super) struct Phase {
    pub(super) pitch: f32,
    /// The way that the lines run, before they are pushed.
    pub(super) direction: Point,
    pub(super) field: Field,
}

impl Phase {
    /// Level lines, as behind a subject.
    pub(super) fn straight(grids: &FamilyGrids) -> Self {
        Self::new(
            grids,
            grids.pitch,
            Point::new(1.0, 0.0),
            Plane::new(grids.middle[0], grids.middle[1]),
        )
    }

    /// `push` is how far the lines move toward the earlier ones, in units of the page, on the
    /// middle grid.
    fn new(grids: &FamilyGrids, pitch: f32, direction: Point, mut push: Plane) -> Self {
        let tilt = -direction.left() * (1.0 / pitch);
        combine!(grids.level, push.values_mut(), [], |push| push * (1.0 / pitch) - 0.5);
        if direction.x.abs().min(direction.y.abs()) < LEVEL {
            // The shift changes from line to line, so it needs the fine grid across them.
            let mut grid = grids.middle;
            let axis = usize::from(direction.y.abs() < LEVEL);
            grid[axis] = grids.fine[axis];
            push = grids.regrid(&push, grid);
            let centre =
                |i: usize, axis: usize, side: f32| (i as f32 + 0.5) * side / grid[axis] as f32;
            let across = Plane::from_fn(grid[0], 1, |x, _| centre(x, 0, grids.size.x) * tilt.x);
            for y in 0..grid[1] {
                let down = centre(y, 1, grids.size.y) * tilt.y;
                combine!(grids.level, push.row_mut(y), [across.values()], |push, across| push
                    - shift(push + across + down));
            }
        }
        Self { pitch, direction, field: Field::new(push, grids.size).with_tilt(tilt) }
    }
}

/// How far the rows at a phase are shifted. Each moves whole, and the gap takes up the change.
#[inline(always)]
fn shift<L: Lanes>(phase: L) -> L {
    let row = (phase - 0.5).nearest();
    let (here, next) = (row * GOLDEN - 0.5, (row + 1.0) * GOLDEN - 0.5);
    (here - here.nearest()).lerp(next - next.nearest(), ramp(0.25, 0.75, phase - row)) * STAGGER
}
