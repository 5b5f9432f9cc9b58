//! A ruled sky with banks of cloud. `sky.glsl` is the twin.

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::Shot;
use crate::glsl::constants;
use crate::terrain::{lerp, resolved, smoothstep};

constants! {
    /// The clear sky's tone at the horizon and overhead, in dark ink and in light.
    SKY_DAY = [0.06, 0.22];
    SKY_NIGHT = [0.15, 0.05];
    /// Cells of cloud to a unit of the terrain, across and up.
    CLOUD_CELLS = [1.25, 4.6];
    /// The billows' cells to one of the cloud's, across and up.
    BILLOW_CELLS = [8.0, 2.6];
    /// The density that each of the billows' two octaves adds.
    BILLOW_HEIGHTS = [0.11, 0.06];
    /// The density at which a cloud begins, and the rise over which it does at its top and foot.
    CLOUD_FROM = 0.1;
    CLOUD_EDGE = [0.02, 0.2];
    /// The slopes of density, going up, between a cloud's lit top and its belly.
    CLOUD_BELLY = [-0.55, 0.55];
    /// How far from the side the billows are lit.
    BILLOW_SIDELIGHT = 0.4;
    /// The share of its tone that a cloud keeps at the horizon.
    FAR_CLOUD = 0.5;
    /// The tones of a cloud's top and of its belly, in dark ink and in light.
    CLOUD_DAY = [0.0, 0.26];
    CLOUD_NIGHT = [0.38, 0.06];
}

/// The sky's tone at a point of the terrain, and how much cloud is there. `rise` is 0 at the horizon
/// and 1 at the top of the page, and `line` is the pitch in units of the terrain.
pub(crate) fn sky(shot: &Shot, [x, y]: [f32; 2], rise: f32, line: f32) -> [f32; 2] {
    let [u, v] = [x * CLOUD_CELLS[0] + shot.drift[0], y * CLOUD_CELLS[1]];
    let [bank, _, slope] = noise(u, v);
    let mut density = bank - CLOUD_FROM;
    let mut belly = slope;
    let mut cells = BILLOW_CELLS;
    // Far from a bank, no billow can make a cloud.
    let heights =
        if density > -BILLOW_HEIGHTS[0] - BILLOW_HEIGHTS[1] { &BILLOW_HEIGHTS[..] } else { &[] };
    for height in heights {
        let [billow, across, up] = noise(u * cells[0], v * cells[1]);
        let height = height * resolved(1.0 / (CLOUD_CELLS[1] * cells[1] * line));
        density += height * 2.0 * billow.abs();
        belly += height * cells[1] * billow.signum() * (up - BILLOW_SIDELIGHT * across);
        cells = cells.map(|cells| 2.0 * cells);
    }
    let belly = smoothstep(CLOUD_BELLY, belly);
    let cloud = smoothstep([0.0, lerp(CLOUD_EDGE, smoothstep(CLOUD_BELLY, slope))], density);
    let [clear, clouded] =
        if shot.light_ink { [SKY_NIGHT, CLOUD_NIGHT] } else { [SKY_DAY, CLOUD_DAY] };
    let rise = rise.clamped(0.0, 1.0);
    [lerp(clear, rise).lerp(lerp(clouded, belly) * lerp([FAR_CLOUD, 1.0], rise), cloud), cloud]
}
