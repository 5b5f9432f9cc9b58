//! Laying ruled lines over a region.

use engrave_core::simd::Lanes;
use engrave_core::{Random, wave};
use engrave_hatch::{Point, Rect, StreamPoint};

use super::centrelines::Centrelines;
use crate::grids::Coarse;
use crate::regions::Region;

/// The distance from one point of a line to the next, in its pitches: if it is straight, and if it sways.
const STRAIGHT_STEP: f32 = 4.0;
const SWAYING_STEP: f32 = 1.25;
/// How far a line wanders, in pitches. Renderers would band lines that all met their pixels alike.
const WANDER: f32 = 0.035;
/// The least and the most waves of that wandering to a pitch.
const WANDER_RATE: [f32; 2] = [0.0075, 0.0175];
/// Lines that sway keep at least this share of their paper.
const LEAST_PAPER: f32 = 0.1;

/// Lines that run along a unit vector. Each has the pitch that its middle is given, and is moved to its left by
/// `lift`, which counts in the page's usual pitches.
pub(super) fn lay(
    region: &Region,
    along: Point,
    pitch: &dyn Fn(Point) -> f32,
    lift: Option<&Coarse>,
    seed: u32,
) -> Centrelines {
    let grids = region.near.grids();
    let pitches_to_step = if lift.is_some() { SWAYING_STEP } else { STRAIGHT_STEP };
    let most_lift =
        lift.map_or(0.0, |lift| lift.values().iter().map(|lift| lift.abs()).fold(0.0, f32::max));
    let page =
        grids.page().inflate((STRAIGHT_STEP + 3.0) * pitch(grids.size) + most_lift * grids.pitch);
    // In these axes, lines run along x.
    let turned = Rect::around(page.corners().map(|at| Point::new(at.dot(along), along.cross(at))));
    let on_page = |x: f32, y: f32| along * x - along.left() * y;
    let within_a_step = region.near.blur_cells(2.5 + 0.4 * most_lift);
    let mut random = Random::new(seed);
    let mut lines = Centrelines::of_lines(1, 1.0 / pitches_to_step);
    // No line lies along the top of the page, which would cut it wherever it wandered.
    let mut y = turned.min.y + 0.5 * pitch(grids.size);
    let mut row = 0;
    while y <= turned.max.y {
        let spacing = pitch(on_page(0.5 * (turned.min.x + turned.max.x), y));
        let step = pitches_to_step * spacing;
        let phase = random.unit();
        let rate = random.between(WANDER_RATE[0], WANDER_RATE[1]) * pitches_to_step;
        for number in 0..(turned.size().x / step) as u32 + 2 {
            let wander = spacing * WANDER * wave(phase + rate * number as f32);
            let at = on_page(turned.min.x + step * number as f32, y + wander);
            if !page.contains(at) || within_a_step.at(at) <= 1e-4 {
                lines.end_ruled_line(row);
                continue;
            }
            let half = along.left() * (0.5 * spacing);
            let [left, right] = lift.map_or([0.0; 2], |lift| {
                [at + half, at - half].map(|side| lift.at(side) * grids.pitch)
            });
            lines.push(StreamPoint {
                at: at + along.left() * (0.5 * (left + right)),
                paper: Lanes::max(spacing + left - right, LEAST_PAPER * spacing),
            });
        }
        lines.end_ruled_line(row);
        y += spacing;
        row += 1;
    }
    lines
}
