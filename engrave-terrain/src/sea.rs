//! A calm sea under a low sun. `sea.glsl` is the twin.

use core::fmt;

use engrave_core::noise;
use engrave_core::simd::Lanes;

use crate::glsl::{self, constants};
use crate::scene::{along, over, resolved, wave, write_prelude};
use crate::sky::sky;
use crate::{Cut, Scene, Shot};

constants! {
    /// How far down the page the horizon is. A unit of the scene is the page's height, or this
    /// many times its width if that is less.
    HORIZON = 0.52;
    WIDEST_UNIT = 1.3;
    /// The sun: its place across the page, its height over the horizon, and its radius.
    SUN = [0.66, 0.125, 0.155];
    /// Its tone at its foot and at its top.
    SUN_TONE = [0.55, 1.05];
    /// How far its glow reaches, the share of the sky's tone left beside it, and how far clouds veil it.
    GLOW = [0.3, 0.3, 0.35];
    /// In light ink, the sky's tone beside the sun and far from it, as multiples.
    GLOW_NIGHT = [2.3, 1.7];
    /// The spacing of the water's lines at the horizon and at the page's foot, in pitches.
    SPACING = [0.92, 2.5];
    /// The water's tone there.
    WATER_TONE = [0.3, 0.42];
    /// Perspective is reckoned from this far over the horizon, so that waves there keep a size.
    EYE = 0.09;
    /// The swell's cells across and away, at a depth of 1, and the shift from octave to octave.
    SWELL_CELLS = [1.7, 7.0, 31.0];
    /// How far the swell lifts lines, in lines at the foot, and how much its slope shades them.
    SWELL = [1.5, 0.84];
    /// Too fine to move lines, a wave still thickens them one by one, down to these sizes in lines.
    FLICKS = [0.7, 1.6];
    /// The least and the most tone of the water.
    WATER_LIMITS = [0.05, 0.66];
    /// The half width of the sun's path, in radii, at the horizon and at the foot.
    PATH = [0.8, 1.35];
    /// How far the swell sways the path, how far its slope and nearness break it, and its tone.
    GLINT = [0.1, 1.1, 0.72, 0.88];
    /// The glints at which the water's own ink has gone and begun to go, and the accent has begun
    /// and is whole.
    GLINT_EDGES = [0.0, -0.5, -0.05, 0.7];
    /// A ring's last radius, its flatness and its wavelength, at a depth of 1, and its height.
    RING = [1.1, 3.2, 0.2, 0.9];
    /// In wavelengths behind its front, where a ring's train rises and falls away.
    RING_TRAIN = [-0.5, 0.3, 3.0, 0.5];
    /// The share of its life that a ring takes to rise.
    RING_BIRTH = 0.06;
    /// The headland: where it meets the water, across the page; its slope, height and tone.
    HEADLAND = [0.34, 3.4, 0.085, 0.62];
    /// The cells and the heights of its hills and of its crags.
    HEADLAND_HILLS = [7.0, 0.8, 23.0, 0.2];
    /// The slant of its strata, how much its faces and its hazy foot change its tone, and the tone
    /// that its reflection adds.
    HEADLAND_TONE = [0.6, 0.45, 0.55, 0.25];
    /// How far the swell breaks that reflection, and the share of it that is whole.
    MIRROR = [0.02, 0.6];
    /// The clouds' scale across and up, and the place in them that this sky shows.
    SEA_CLOUDS = [0.6, 1.1, 3.0, 0.1];
    /// In light ink, the water's tone is the first of these less its tone, times the second.
    WATER_NIGHT = [0.62, 0.6];
}

/// The sea, its sky and its sun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sea;

/// A point of the page in the scene, from the sun's foot and `y` up, and the size of a unit.
fn place(shot: &Shot, [x, y]: [f32; 2]) -> [f32; 3] {
    let [width, height] = shot.size;
    let unit = height.lesser(WIDEST_UNIT * width);
    [(x - SUN[0] * width) / unit, (HORIZON * height - y) / unit, unit]
}

/// How near the water at a point of the page is: 0 at the horizon, and 1 at the foot.
fn nearness(shot: &Shot, y: f32) -> f32 {
    ((y / shot.size[1] - HORIZON) / (1.0 - HORIZON)).greater(0.0)
}

/// The water's height, and how far its face is turned from the sun.
fn swell(shot: &Shot, at: [f32; 2]) -> [f32; 2] {
    let [x, y, unit] = place(shot, at);
    let depth = (-y).greater(0.0) + EYE;
    let spacing = along(SPACING, nearness(shot, at[1])) * shot.pitch / unit;
    let [mut u, mut v] = [x / depth * SWELL_CELLS[0], SWELL_CELLS[1] / depth.root()];
    let (mut cell, mut share) = (2.0 * depth * depth.root() / (SWELL_CELLS[1] * spacing), 1.0);
    let [mut height, mut shade] = [0.0; 2];
    for way in [1.0, -1.0, 1.0] {
        let [value, _, away] = noise(u + way * shot.drift[2], v + shot.drift[2]);
        height += value * share * resolved(cell);
        shade += away * over(FLICKS, cell) * (0.5 + 0.5 * share);
        [u, v, cell, share] = [2.0 * u + SWELL_CELLS[2], 2.0 * v, 0.5 * cell, 0.5 * share];
    }
    for [centre_x, centre_y, left, _] in shot.ripples.rings {
        if left > 0.0 && centre_y > HORIZON * shot.size[1] {
            let size = unit * EYE + centre_y - HORIZON * shot.size[1];
            let [across, down] = [(at[0] - centre_x) / size, (at[1] - centre_y) * RING[1] / size];
            let behind =
                (RING[0] * (1.0 - left) - (across * across + down * down).root()) / RING[2];
            let strength = left
                * over([RING_TRAIN[0], RING_TRAIN[1]], behind)
                * over([RING_TRAIN[2], RING_TRAIN[3]], behind)
                * over([0.0, RING_BIRTH], 1.0 - left);
            height += RING[3] * strength * wave(behind) * 0.5;
            shade += 2.0 * RING[3] * strength * wave(behind + 0.25);
        }
    }
    [height, shade]
}

/// The height of the land over the horizon, and how far its face is turned from the light.
fn headland(shot: &Shot, x: f32, unit: f32) -> [f32; 2] {
    let inland = (HEADLAND[0] - SUN[0]) * shot.size[0] / unit - x;
    let rise = (inland * HEADLAND[1]).within(0.0, 1.0);
    let [hills, slope, _] = noise(inland * HEADLAND_HILLS[0], 0.5);
    let [crags, face, _] = noise(inland * HEADLAND_HILLS[2], 0.5);
    [
        HEADLAND[2] * rise.root() * (1.0 + HEADLAND_HILLS[1] * hills + HEADLAND_HILLS[3] * crags),
        (slope + face).within(-1.0, 1.0),
    ]
}

impl Scene for Sea {
    fn layers(&self) -> usize {
        2
    }

    fn cut(&self, shot: &Shot, at: [f32; 2]) -> Cut {
        let [x, y, unit] = place(shot, at);
        let line = shot.pitch / unit;
        let [land, face] = headland(shot, x + y.abs() * HEADLAND_TONE[0], unit);
        if y > 0.0 {
            if y < land {
                let tone = HEADLAND[3]
                    * (1.0 + HEADLAND_TONE[1] * face)
                    * along([HEADLAND_TONE[2], 1.0], y / land);
                return Cut {
                    layer: 1,
                    tone: if shot.light_ink { 0.0 } else { tone * over([0.0, line], land - y) },
                    accent: 0.0,
                };
            }
            let [tone, cloud] = sky(
                shot,
                [x * SEA_CLOUDS[0] + SEA_CLOUDS[2], y * SEA_CLOUDS[1] + SEA_CLOUDS[3]],
                y * unit / (HORIZON * shot.size[1]),
                line,
            );
            let outside = (x * x + (y - SUN[1]) * (y - SUN[1])).root() - SUN[2];
            let sun =
                over([0.0, -line], outside) * along(SUN_TONE, (y / (SUN[1] + SUN[2])).lesser(1.0));
            let glow = along(
                if shot.light_ink { GLOW_NIGHT } else { [GLOW[1], 1.0] },
                over([0.0, GLOW[0]], outside),
            );
            return Cut {
                layer: 1,
                tone: tone * glow * over([0.0, 2.0 * line], outside),
                accent: sun * (1.0 - GLOW[2] * cloud),
            };
        }
        let (near, [height, shade]) = (nearness(shot, at[1]), swell(shot, at));
        let mirrored =
            if land > 0.0 { over([1.0, MIRROR[1]], (MIRROR[0] * shade - y) / land) } else { 0.0 };
        let tone = along(WATER_TONE, near) * (1.0 + SWELL[1] * shade) + HEADLAND_TONE[3] * mirrored;
        let tone = if shot.light_ink { (WATER_NIGHT[0] - tone) * WATER_NIGHT[1] } else { tone };
        let aside = (x + height * near * GLINT[0]) / (SUN[2] * along(PATH, near));
        let glint = 1.0 - aside * aside - GLINT[1] * shade - GLINT[2] * near;
        let [gone, going, begun, whole] = GLINT_EDGES;
        Cut {
            layer: 0,
            tone: tone.within(WATER_LIMITS[0], WATER_LIMITS[1]) * over([gone, going], glint),
            accent: over([begun, whole], glint) * GLINT[3],
        }
    }

    fn phase(&self, shot: &Shot, layer: usize, at: [f32; 2]) -> f32 {
        let below = (at[1] - HORIZON * shot.size[1]) / shot.pitch;
        if layer > 0 {
            return below + 0.5;
        }
        // With this rule, the spacing runs from one of its ends to the other.
        let near = nearness(shot, at[1]);
        let spread = (SPACING[1] / SPACING[0]).root() - 1.0;
        below / (SPACING[0] * (1.0 + spread * near)) - 0.5
            + SWELL[0] * near.root() * swell(shot, at)[0]
    }

    fn write_shader(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        write_prelude(out)?;
        glsl::module(out, CONSTANTS, include_str!("sea.glsl"))?;
        out.write_str(include_str!("frame.glsl"))
    }
}
