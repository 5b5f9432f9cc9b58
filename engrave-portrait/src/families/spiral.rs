//! The spiral cut: one line that winds out from the middle of the page.

use engrave_core::easing::{ramp, smoothstep};
use engrave_core::simd::Lanes;
use engrave_core::{Plane, combine};
use engrave_hatch::{Span, Tracer};
use engrave_ribbon::{Ink, Point, StrokeSink};

use super::PortraitLines;
use super::relief::limit_spacing;
use crate::family_grids::FamilyGrids;

/// How far the line is lifted up the page, for each unit of height. The turns then read as rings laid over a form.
const LIFT: f32 = 0.8;
/// The line's least width, as a share of its spacing, so that it never breaks.
const HAIRLINE: f32 = 0.05;
/// The tone that a pen draws as a plain line, with no zigzag.
pub(super) const LIGHTEST_ZIGZAG: f32 = 0.1;
/// From one traced point to the next, in pitches.
const STEP: f32 = 1.0 / 6.0;

/// The radius of the picture on a page of this size.
fn radius(size: Point) -> f32 {
    0.5 * Lanes::min(size.x, size.y)
}

/// A plane on a grid over the page, from the way to each cell from the page's middle.
fn around_middle(size: Point, [columns, rows]: [usize; 2], value: &dyn Fn(Point) -> f32) -> Plane {
    let along =
        |cell: usize, cells: usize, side: f32| ((cell as f32 + 0.5) / cells as f32 - 0.5) * side;
    Plane::from_fn(columns, rows, |x, y| {
        value(Point::new(along(x, columns, size.x), along(y, rows, size.y)))
    })
}

/// How many pitches the line is drawn inward in each cell of the middle grid, given heights on the coarse one.
pub(super) fn push(grids: &FamilyGrids, heights: &Plane, relief: f32) -> Plane {
    let radius = radius(grids.size);
    let gain = LIFT * relief * grids.size.x / grids.coarse[0] as f32;
    let mut pushes = grids.regrid(heights, grids.middle);
    let middle = heights.at(grids.coarse[0] / 2, grids.coarse[1] / 2);
    // The first turns and the last stay round.
    let lifts = around_middle(grids.size, grids.middle, &|way| {
        let distance = way.length();
        way.y / (distance + 0.1 * radius) * smoothstep(radius, 0.5 * radius, distance)
    });
    combine!(grids.level, pushes.values_mut(), [lifts.values()], |height, lift| (height - middle)
        * lift
        * gain);
    (0..4).fold(Point::new(1.0, 0.0), |direction, _| {
        limit_spacing(grids, &mut pushes, direction);
        direction.left()
    });
    combine!(grids.level, pushes.values_mut(), [], |push| push * (1.0 / grids.pitch));
    pushes
}

/// How much of each fine cell is within the round picture. That falls to 0 over the last turn.
pub(super) fn disc(grids: &FamilyGrids) -> Plane {
    let radius = radius(grids.size);
    around_middle(grids.size, grids.fine, &|way| {
        ramp(radius - 0.3 * grids.pitch, radius - 1.6 * grids.pitch, way.length())
    })
}

/// Keeps the line unbroken within the round picture, and tapers it to a hairline over its last turn.
pub(super) fn keep_whole(grids: &FamilyGrids, widths: &mut Plane) {
    let within = disc(grids);
    combine!(grids.level, widths.values_mut(), [within.values()], |width, within| (width * within)
        .max(ramp(0.0, HAIRLINE, within) * HAIRLINE));
}

impl PortraitLines {
    /// The phase of a spiral round `middle`, and its gradient. It jumps by a whole line to the right of the middle.
    pub(super) fn spiral_phase(&self, middle: Point, at: Point) -> (f32, Point) {
        let way = at - middle;
        let (push, slope) = self.phase.field.with_gradient(at);
        // The angle is counted in quarter turns, and has no value at the middle itself.
        let turn = 0.25 * micromath::F32Ext::atan2_norm(way.y, way.x + 1e-9);
        (way.length() / self.pitch() + push - turn, way.unit() / self.pitch() + slope)
    }

    /// Hides that jump from the filter, which measures the phase's slope between the middle rows of each group.
    pub(super) fn unwrap_spiral(span: &mut Span) {
        for [_, upper, lower, _] in span.phase.as_chunks_mut::<{ Span::GROUP }>().0 {
            for (upper, lower) in upper.iter().zip(lower) {
                *lower = upper.wrapping_add(lower.wrapping_sub(*upper).wrapping_mul(2) / 2);
            }
        }
    }

    /// The share of the way from a turn to the next that the first inks. Each place answers to the tone where it
    /// lies, as it does in the pixels.
    fn inked_toward(&self, at: Point, to_next: Point) -> f32 {
        const STEPS: u8 = 5;
        let step = 0.5 / f32::from(STEPS);
        let margin = |number: u8| {
            0.5 * self.width.at(at + to_next * (step * f32::from(number)))
                - step * f32::from(number)
        };
        let mut inked = 0.0;
        let mut before = margin(0);
        for after in (1..=STEPS).map(margin) {
            inked += step
                * (Lanes::max(before, after) / ((before - after).abs() + 1e-6)).clamped(0.0, 1.0);
            before = after;
        }
        inked
    }

    /// Emits a spiral as one stroke. Its hairline is widened by `floor`, and its wider stretches by less and less.
    pub(super) fn trace_spiral<S: StrokeSink>(
        &self,
        size: Point,
        floor: f32,
        sink: &mut S,
    ) -> Result<(), S::Error> {
        let middle = size * 0.5;
        let pitch = self.pitch();
        let mut turns = 0.0_f64;
        let mut distance = 0.0;
        sink.begin(Ink::MAIN, false)?;
        while distance < radius(size) - 0.3 * pitch {
            let way = Point::heading((-360.0 * (turns % 1.0)) as f32);
            // The push changes slowly, so a few rounds from the last distance find this one.
            for _ in 0..3 {
                distance = pitch * (turns as f32 - self.phase.field.at(middle + way * distance));
            }
            let at = middle + way * distance;
            let spacing =
                self.spiral_phase(middle, at).1.length().recip().clamped(0.5 * pitch, 2.0 * pitch);
            let [inner, outer] =
                [-spacing, spacing].map(|reach| spacing * self.inked_toward(at, way * reach));
            let width = Lanes::max(inner + outer, Tracer::THINNEST * 1.2 * pitch);
            sink.point(
                at + way * (0.5 * (outer - inner)),
                width + floor * (1.0 - width / spacing),
            )?;
            turns += f64::from(
                STEP * pitch / (core::f32::consts::TAU * Lanes::max(distance, 0.5 * pitch)),
            );
        }
        sink.end()
    }
}
