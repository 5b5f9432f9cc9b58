//! The solid shapes of a woodcut, and the few tones that are left to its cuts.

use engrave_core::simd::Lanes;
use engrave_hatch::Point;
use engrave_ribbon::{Polygons, simplify_polyline};

use crate::grids::{Fine, mix, soft_step};
use crate::shapes;
use crate::survey::Survey;

/// Ink is solid from this coverage.
const SOLID: f32 = 0.86;
/// Shapes are smoothed over this many pitches.
const SMOOTHING: f32 = 0.4;
/// The least area of a shape or a hole in square pitches: on a feature, and elsewhere.
const LEAST_AREA: [f32; 2] = [0.4, 4.0];
/// An outline strays by no more than this many pitches when it is simplified.
const TOLERANCE: f32 = 0.03;
/// Each step between the tones of the cuts: the coverages over which it rises, and its height.
const STEPS: [([f32; 2], f32); 3] = [([0.06, 0.2], 0.24), ([0.3, 0.5], 0.3), ([0.58, 0.86], 0.5)];
/// No cut runs deeper than this many pitches into a shape.
const HIDDEN: f32 = 1.2;

/// The shapes that are all ink.
pub(super) struct Solids {
    pub(super) outlines: Polygons,
    /// It is 1 within them, and 0 elsewhere.
    pub(super) mask: Fine,
}

/// The solid shapes of a coverage, and the coverage that is left for the cuts.
pub(super) fn divide(survey: &Survey, coverage: &Fine) -> (Solids, Fine) {
    let scene = &survey.scene;
    let grids = scene.grids;
    let mut fine = survey.feature_mask.reduce().blur(1.0).soft_step([0.0, 0.3]);
    for spot in survey.animal_features.all() {
        fine.update(crate::survey::muzzle::bounds(spot), &mut |_, _| 1.0);
    }
    let shown = scene.faded(scene.without_bare_ground(coverage.clone()));
    let smooth =
        mix!(grids, [&shown.blur(SMOOTHING), &shown.blur(0.2), &fine], |smooth, sharp, fine| {
            smooth.lerp(sharp * 1.05, fine)
        });
    let least_area = |at: Point| LEAST_AREA[1].lerp(LEAST_AREA[0], fine.at(at));
    let simplified = |polygon| simplify_polyline(polygon, TOLERANCE * grids.pitch);
    let outlines =
        shapes::outlines(&smooth, SOLID, &least_area).into_iter().map(simplified).collect();
    let hidden =
        smooth.reduce().soft_step([SOLID, SOLID + 0.02]).blur(HIDDEN).soft_step([0.9, 0.99]);
    let left = mix!(grids, [coverage, &hidden], |own, hidden| {
        let stepped = STEPS
            .iter()
            .fold(own.all(0.0), |sum, &(range, height)| sum + soft_step(range, own) * height);
        stepped - stepped * hidden
    });
    (Solids { outlines, mask: smooth.soft_step([SOLID, SOLID + 0.02]) }, left)
}
