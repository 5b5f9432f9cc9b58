//! The lit face of a peak. `rock.glsl` is the twin.

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::Shot;
use crate::glsl::constants;
use crate::terrain::{lerp, resolved, smoothstep};

constants! {
    /// Gullies radiate from this far over the summit, in units of the terrain.
    FAN_APEX = 0.2;
    /// The first octave's ridges to a radian of the fan.
    RIDGES = 1.9;
    /// The first octave's cells of noise to a unit of depth.
    CELLS_DOWN = 5.0;
    /// The cells of noise to a ridge.
    CELLS_PER_RIDGE = 1.2;
    /// How much finer each octave is than the last, across and down.
    LACUNARITY = [2.3, 2.0];
    /// Each octave's steepness over that of the last.
    PERSISTENCE = 0.85;
    /// How far on in the noise each octave starts.
    OCTAVE_SHIFT = 17.0;
    /// How steep the first octave's sides are.
    GULLY_STEEPNESS = 0.72;
    /// How far noise moves a ridge, in ridges.
    RIDGE_WANDER = 0.75;
    /// How far noise turns a facet sideways.
    FACET_TURN = 0.6;
    /// How far noise tilts a facet up.
    FACET_TILT = 0.7;
    /// How far an octave's ridges slant away from those of the last.
    BRANCH_SLANT = 0.33;
    /// How far the slant of ridges tilts their facets.
    BRANCH_TILT = 0.55;
    /// How far the peak's own slope turns its face sideways.
    FACE_TURN = 1.05;
    /// How far every face is tilted up.
    FACE_TILT = 0.55;
    /// Between these cosines of the light, a facet goes from full shade to full light.
    LAMBERT = [-0.2, 1.0];
    /// The share of the light that a peak keeps from its own far side.
    CAST_SHADOW = 0.45;
    /// The tones of snow, in the light and in the shade.
    SNOW = [0.055, 0.76];
    /// The tones of bare rock, in the light and in the shade.
    CRAG = [0.36, 1.05];
    /// Snow does not lie on a facet that is this much steeper than the face.
    BARE = [0.05, 0.35];
    /// The height of the snow line.
    SNOW_LINE = 0.44;
    /// How much barer the rock is for each unit under the snow line.
    THAW = 3.2;
    /// The most that height over the snow line whitens the rock.
    MOST_SNOW = 0.16;
}

/// The side of the peak that stands highest over a point.
#[derive(Clone, Copy)]
pub(crate) struct Slope {
    /// The height of its crest here, and how fast that rises to the right.
    pub(crate) crest: f32,
    pub(crate) rise: f32,
    /// How far right of its spur the point is.
    pub(crate) aside: f32,
    pub(crate) summit: f32,
    /// Sets its gullies apart from those of other peaks.
    pub(crate) seed: f32,
}

/// The tone of the rock at height `y`, from 0 to 1, for dark ink. `line` is the pitch in units
/// of the terrain.
pub(crate) fn rock(shot: &Shot, slope: &Slope, y: f32, line: f32) -> f32 {
    let lit = |right: f32, up: f32| {
        let [x, y, z] = shot.light;
        smoothstep(LAMBERT, (right * x + up * y + z) / (right * right + up * up + 1.0).sqrt())
    };
    let depth = (slope.summit - y).max(0.0);
    let [mut u, mut v] =
        [slope.aside / (depth + FAN_APEX) * RIDGES + slope.seed, depth * CELLS_DOWN];
    let mut cell = (depth + FAN_APEX) / (RIDGES * CELLS_PER_RIDGE * line);
    let mut steepness = GULLY_STEEPNESS;
    let mut right = -slope.rise * FACE_TURN;
    let mut up = FACE_TILT;
    let mut side = 0.0;
    let unshadowed = 1.0 - CAST_SHADOW * (1.0 - lit(right, up));
    for _ in 0..4 {
        // Ridges are sharp, with a flat facet to each side.
        let [value, across, down] = noise(u * CELLS_PER_RIDGE, v);
        let ridge = u + RIDGE_WANDER * value;
        let tip = side * BRANCH_TILT;
        side = (ridge - ridge.nearest()).signum();
        let steep = side * steepness * resolved(cell) * (1.0 + value);
        right += steep * (1.0 + FACET_TURN * across);
        up -= steep * (FACET_TILT * down - tip);
        [u, v] = [(u - BRANCH_SLANT * side * v) * LACUNARITY[0] + OCTAVE_SHIFT, v * LACUNARITY[1]];
        cell /= LACUNARITY[0];
        steepness *= PERSISTENCE;
    }
    let shade = 1.0 - lit(right, up) * unshadowed;
    let bare = smoothstep(BARE, FACE_TILT - up + (THAW * (SNOW_LINE - y)).max(-MOST_SNOW));
    lerp(SNOW, shade).lerp(lerp(CRAG, shade), bare)
}
