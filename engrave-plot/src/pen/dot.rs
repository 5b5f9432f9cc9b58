//! Drawing a dot.

use alloc::{vec, vec::Vec};

use engrave_ribbon::{Point, StrokePoint};

use super::OVERLAP;

/// A dot that is up to this many nibs wide is a tap.
const WIDEST_TAP: f32 = 1.3;
/// A tap moves this many nibs, since a laser that stands still is not lit.
const TAP: f32 = 0.2;
/// The points in one turn of a circle.
const TURN: u32 = 12;

/// The one pass that draws a dot: a tap, or a circle along its rim that winds in to its middle.
pub(super) fn pass(StrokePoint { at, width }: StrokePoint, nib: f32) -> Vec<Point> {
    if width <= WIDEST_TAP * nib {
        let half = Point::new(0.5 * TAP * nib, 0.0);
        return vec![at - half, at + half];
    }
    let radius = 0.5 * (width - nib);
    let inward_turns = ((radius - 0.5 * nib) / (OVERLAP * nib)).max(0.0);
    let point = |step: u32| {
        let turns = step as f32 / TURN as f32;
        let inward = (turns - 1.0).max(0.0) * OVERLAP * nib;
        at + Point::heading(360.0 * turns) * (radius - inward).max(0.0)
    };
    // The last turn of a spiral must close round the middle.
    let turns = if inward_turns > 0.0 { 1.5 + inward_turns } else { 1.0 };
    (0..=(turns * TURN as f32) as u32).map(point).collect()
}
