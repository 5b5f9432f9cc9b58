//! The lit face of a peak. `rock.glsl` is the twin.

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::Shot;
use crate::glsl::constants;
use crate::mountains::Slope;
use crate::scene::{along, over, resolved};

constants! {
    /// Gullies radiate from this far over the summit, in units of the scene.
    FAN_APEX = 0.2;
    /// The first octave's ridges to a radian of the fan, and its cells of noise to a unit of depth
    /// and to a ridge.
    GULLY_CELLS = [1.9, 5.0, 1.2];
    /// From each octave to the next: how much finer across and down, how steep, and how far on.
    GULLY_STEP = [2.3, 2.0, 0.85, 17.0];
    /// How steep the first octave's sides are; how far noise moves a ridge, in ridges; and how far
    /// it turns a facet sideways and up.
    GULLY = [0.72, 0.75, 0.6, 0.7];
    /// How far an octave's ridges slant away from those of the last, and how far that tips them.
    BRANCHING = [0.33, 0.55];
    /// How far the peak's own slope turns its face sideways, and how far every face looks up.
    FACE = [1.05, 0.55];
    /// Between these cosines of the light, a facet goes from full shade to full light.
    LAMBERT = [-0.2, 1.0];
    /// The share of the light that a peak keeps from its own far side.
    CAST_SHADOW = 0.45;
    /// The tones of snow in the light and in the shade, and of bare rock likewise.
    SNOW = [0.055, 0.76];
    CRAG = [0.36, 1.05];
    /// Snow does not lie on a facet that is this much steeper than the face.
    BARE = [0.05, 0.35];
    /// The snow line; how much barer rock is for each unit under it; and how much whiter over it.
    SNOW_LINE = [0.44, 3.2, 0.16];
}

/// The tone of the rock at height `y`, from 0 to 1, for dark ink. `line` is the pitch in units
/// of the scene.
pub(crate) fn rock(shot: &Shot, slope: &Slope, y: f32, line: f32) -> f32 {
    let lit = |right: f32, up: f32| {
        let [x, y, z] = shot.light;
        over(LAMBERT, (right * x + up * y + z) / (right * right + up * up + 1.0).root())
    };
    let depth = (slope.summit - y).greater(0.0);
    let [mut u, mut v] =
        [slope.aside / (depth + FAN_APEX) * GULLY_CELLS[0] + slope.seed, depth * GULLY_CELLS[1]];
    let (mut cell, mut steepness) =
        ((depth + FAN_APEX) / (GULLY_CELLS[0] * GULLY_CELLS[2] * line), GULLY[0]);
    let (mut right, mut up, mut side) = (-slope.rise * FACE[0], FACE[1], 0.0);
    let unshadowed = 1.0 - CAST_SHADOW * (1.0 - lit(right, up));
    for _ in 0..4 {
        // Ridges are sharp, with a flat facet to each side.
        let [value, across, down] = noise(u * GULLY_CELLS[2], v);
        let (ridge, tip) = (u + GULLY[1] * value, side * BRANCHING[1]);
        side = (ridge - ridge.nearest()).signum();
        let steep = side * steepness * resolved(cell) * (1.0 + value);
        right += steep * (1.0 + GULLY[2] * across);
        up -= steep * (GULLY[3] * down - tip);
        [u, v] = [(u - BRANCHING[0] * side * v) * GULLY_STEP[0] + GULLY_STEP[3], v * GULLY_STEP[1]];
        (cell, steepness) = (cell / GULLY_STEP[0], steepness * GULLY_STEP[2]);
    }
    let shade = 1.0 - lit(right, up) * unshadowed;
    let bare =
        over(BARE, FACE[1] - up + (SNOW_LINE[1] * (SNOW_LINE[0] - y)).greater(-SNOW_LINE[2]));
    along(SNOW, shade).toward(along(CRAG, shade), bare)
}
