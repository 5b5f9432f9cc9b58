//! A calm sea under a low sun. `sea.glsl` is the twin.

use core::fmt;

use engrave_core::simd::Lanes;
use engrave_core::{noise, wave};

use crate::glsl::{self, constants};
use crate::ripples::Ring;
use crate::sky::{self, sky};
use crate::terrain::{lerp, resolved, smoothstep, write_prelude};
use crate::{Shading, Shot, Terrain};

constants! {
    /// How far down the page the horizon is. A unit of the terrain is the page's height, or this
    /// many times its width if that is less.
    HORIZON = 0.52;
    WIDEST_UNIT = 1.3;
    /// The sun's place across the page.
    SUN_PLACE = 0.66;
    /// The height of the sun's centre over the horizon.
    SUN_HEIGHT = 0.125;
    /// The sun's radius.
    SUN_RADIUS = 0.155;
    /// The sun's tone at its foot and at its top.
    SUN_TONE = [0.55, 1.05];
    /// How far the sun's glow reaches.
    GLOW_REACH = 0.3;
    /// The share of the sky's tone that is left beside the sun.
    GLOW_TONE = 0.3;
    /// How far clouds veil the sun.
    VEIL = 0.35;
    /// In light ink, the sky's tone beside the sun and far from it, as multiples.
    GLOW_NIGHT = [2.3, 1.7];
    /// The spacing of the water's lines at the horizon and at the page's foot, in pitches.
    SPACING = [0.92, 2.5];
    /// The water's tone at the horizon and at the page's foot.
    WATER_TONE = [0.3, 0.42];
    /// Perspective is reckoned from this far over the horizon, so that waves there keep a size.
    EYE = 0.09;
    /// The swell's cells across and away, at a depth of 1.
    SWELL_CELLS = [1.7, 7.0];
    /// How far on in the noise each octave starts.
    SWELL_SHIFT = 31.0;
    /// How far the swell lifts lines, in lines at the foot.
    SWELL_LIFT = 1.5;
    /// How much the swell's slope shades lines.
    SWELL_SHADE = 0.84;
    /// Too fine to move lines, a wave still thickens them one by one, down to these sizes in lines.
    FLICKS = [0.7, 1.6];
    /// The least and the most tone of the water.
    WATER_LIMITS = [0.05, 0.66];
    /// The half width of the sun's path, in radii, at the horizon and at the foot.
    PATH = [0.8, 1.35];
    /// How far the swell sways the sun's path.
    PATH_SWAY = 0.1;
    /// How far the swell's slope breaks the path.
    PATH_BREAK = 1.1;
    /// How far nearness breaks the path.
    PATH_FADE = 0.72;
    /// The tone of the sun's path.
    PATH_TONE = 0.88;
    /// The glints at which the water's own ink has gone, and at which it begins to go.
    WATER_EDGE = [0.0, -0.5];
    /// The glints at which the accent begins, and at which it is whole.
    ACCENT_EDGE = [-0.05, 0.7];
    /// A ring's last radius, at a depth of 1.
    RING_RADIUS = 1.1;
    /// A ring's width over its height on the page.
    RING_FLATNESS = 3.2;
    /// A ring's wavelength, at a depth of 1.
    RING_WAVELENGTH = 0.2;
    /// How far a ring lifts the water.
    RING_HEIGHT = 0.9;
    /// Where a ring's train of waves begins and is whole, in wavelengths behind its front.
    RING_RISE = [-0.5, 0.3];
    /// Where the train has gone, and where it begins to go.
    RING_FALL = [3.0, 0.5];
    /// The share of its life that a ring takes to rise.
    RING_BIRTH = 0.06;
    /// Where the headland meets the water, across the page.
    HEADLAND_PLACE = 0.34;
    /// How fast the headland rises from the water.
    HEADLAND_SLOPE = 3.4;
    /// The headland's height.
    HEADLAND_HEIGHT = 0.085;
    /// The headland's tone.
    HEADLAND_SHADE = 0.62;
    /// The cells of the headland's hills to a unit.
    HILL_CELLS = 7.0;
    /// The hills' height, as a share of the headland's.
    HILL_HEIGHT = 0.8;
    /// The cells of the headland's crags to a unit.
    CRAG_CELLS = 23.0;
    /// The crags' height, as a share of the headland's.
    CRAG_HEIGHT = 0.2;
    /// The slant of the headland's strata.
    STRATA_SLANT = 0.6;
    /// How much the turn of a face changes its tone.
    FACE_SHADE = 0.45;
    /// The share of its tone that the headland's foot keeps.
    FOOT_HAZE = 0.55;
    /// The tone that the headland's reflection adds to the water.
    REFLECTION_TONE = 0.25;
    /// How far the swell breaks the headland's reflection.
    REFLECTION_BREAK = 0.02;
    /// The share of the reflection that is whole.
    REFLECTION_WHOLE = 0.6;
    /// The clouds' scale, across and up.
    CLOUD_SCALE = [0.6, 1.1];
    /// The place in the clouds that this sky shows.
    CLOUD_ORIGIN = [3.0, 0.1];
    /// In light ink, the water's tone is this less its tone in dark ink.
    NIGHT_PIVOT = 0.62;
    /// In light ink, what the water's tone is then multiplied by.
    NIGHT_GAIN = 0.6;
}

/// The sea's two layers. The headland shares the sky's lines.
const WATER: usize = 0;
const SKY: usize = 1;

/// The sea, its sky and its sun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sea;

/// A point of the page in the terrain, from the sun's foot and `y` up, and the size of a unit.
fn place(shot: &Shot, [x, y]: [f32; 2]) -> [f32; 3] {
    let [width, height] = shot.size;
    let unit = height.min(WIDEST_UNIT * width);
    [(x - SUN_PLACE * width) / unit, (HORIZON * height - y) / unit, unit]
}

/// How near the water at a point of the page is: 0 at the horizon, and 1 at the foot.
fn nearness(shot: &Shot, y: f32) -> f32 {
    ((y / shot.size[1] - HORIZON) / (1.0 - HORIZON)).max(0.0)
}

/// The water's height, and how far its face is turned from the sun.
fn swell(shot: &Shot, at: [f32; 2]) -> [f32; 2] {
    let [x, y, unit] = place(shot, at);
    let [.., drift] = shot.drift;
    let depth = (-y).max(0.0) + EYE;
    let spacing = lerp(SPACING, nearness(shot, at[1])) * shot.pitch / unit;
    let [mut u, mut v] = [x / depth * SWELL_CELLS[0], SWELL_CELLS[1] / depth.sqrt()];
    let mut cell = 2.0 * depth * depth.sqrt() / (SWELL_CELLS[1] * spacing);
    let mut share = 1.0;
    let [mut height, mut shade] = [0.0; 2];
    for way in [1.0, -1.0, 1.0] {
        let [value, _, away] = noise(u + way * drift, v + drift);
        height += value * share * resolved(cell);
        shade += away * smoothstep(FLICKS, cell) * (0.5 + 0.5 * share);
        [u, v, cell, share] = [2.0 * u + SWELL_SHIFT, 2.0 * v, 0.5 * cell, 0.5 * share];
    }
    for Ring { centre: [centre_x, centre_y], life: left } in shot.ripples.rings {
        if left > 0.0 && centre_y > HORIZON * shot.size[1] {
            let size = unit * EYE + centre_y - HORIZON * shot.size[1];
            let [across, down] =
                [(at[0] - centre_x) / size, (at[1] - centre_y) * RING_FLATNESS / size];
            let behind = (RING_RADIUS * (1.0 - left) - (across * across + down * down).sqrt())
                / RING_WAVELENGTH;
            let strength = left
                * smoothstep(RING_RISE, behind)
                * smoothstep(RING_FALL, behind)
                * smoothstep([0.0, RING_BIRTH], 1.0 - left);
            height += RING_HEIGHT * strength * wave(behind) * 0.5;
            shade += 2.0 * RING_HEIGHT * strength * wave(behind + 0.25);
        }
    }
    [height, shade]
}

/// The height of the land over the horizon, and how far its face is turned from the light.
fn headland(shot: &Shot, x: f32, unit: f32) -> [f32; 2] {
    let inland = (HEADLAND_PLACE - SUN_PLACE) * shot.size[0] / unit - x;
    let rise = (inland * HEADLAND_SLOPE).clamped(0.0, 1.0);
    let [hills, slope, _] = noise(inland * HILL_CELLS, 0.5);
    let [crags, face, _] = noise(inland * CRAG_CELLS, 0.5);
    let height = HEADLAND_HEIGHT * rise.sqrt() * (1.0 + HILL_HEIGHT * hills + CRAG_HEIGHT * crags);
    [height, (slope + face).clamped(-1.0, 1.0)]
}

impl Terrain for Sea {
    fn layers(&self) -> usize {
        SKY + 1
    }

    fn shade_at(&self, shot: &Shot, at: [f32; 2]) -> Shading {
        let [x, y, unit] = place(shot, at);
        let line = shot.pitch / unit;
        let [land, face] = headland(shot, x + y.abs() * STRATA_SLANT, unit);
        if y > 0.0 {
            if y < land {
                let tone =
                    HEADLAND_SHADE * (1.0 + FACE_SHADE * face) * lerp([FOOT_HAZE, 1.0], y / land);
                let tone =
                    if shot.light_ink { 0.0 } else { tone * smoothstep([0.0, line], land - y) };
                return Shading { layer: SKY, tone, accent: 0.0 };
            }
            let in_clouds =
                [x * CLOUD_SCALE[0] + CLOUD_ORIGIN[0], y * CLOUD_SCALE[1] + CLOUD_ORIGIN[1]];
            let [tone, cloud] = sky(shot, in_clouds, y * unit / (HORIZON * shot.size[1]), line);
            let outside = (x * x + (y - SUN_HEIGHT) * (y - SUN_HEIGHT)).sqrt() - SUN_RADIUS;
            let sun = smoothstep([0.0, -line], outside)
                * lerp(SUN_TONE, (y / (SUN_HEIGHT + SUN_RADIUS)).min(1.0));
            let glows = if shot.light_ink { GLOW_NIGHT } else { [GLOW_TONE, 1.0] };
            let glow = lerp(glows, smoothstep([0.0, GLOW_REACH], outside));
            let tone = tone * glow * smoothstep([0.0, 2.0 * line], outside);
            return Shading { layer: SKY, tone, accent: sun * (1.0 - VEIL * cloud) };
        }
        let near = nearness(shot, at[1]);
        let [height, shade] = swell(shot, at);
        let mirrored = if land > 0.0 {
            smoothstep([1.0, REFLECTION_WHOLE], (REFLECTION_BREAK * shade - y) / land)
        } else {
            0.0
        };
        let tone =
            lerp(WATER_TONE, near) * (1.0 + SWELL_SHADE * shade) + REFLECTION_TONE * mirrored;
        let tone = if shot.light_ink { (NIGHT_PIVOT - tone) * NIGHT_GAIN } else { tone };
        let aside = (x + height * near * PATH_SWAY) / (SUN_RADIUS * lerp(PATH, near));
        let glint = 1.0 - aside * aside - PATH_BREAK * shade - PATH_FADE * near;

        Shading {
            layer: WATER,
            tone: tone.clamped(WATER_LIMITS[0], WATER_LIMITS[1]) * smoothstep(WATER_EDGE, glint),
            accent: smoothstep(ACCENT_EDGE, glint) * PATH_TONE,
        }
    }

    fn phase(&self, shot: &Shot, layer: usize, at: [f32; 2]) -> f32 {
        let below = (at[1] - HORIZON * shot.size[1]) / shot.pitch;
        if layer != WATER {
            return below + 0.5;
        }
        // With this rule, the spacing runs from one of its ends to the other.
        let near = nearness(shot, at[1]);
        let spread = (SPACING[1] / SPACING[0]).sqrt() - 1.0;
        below / (SPACING[0] * (1.0 + spread * near)) - 0.5
            + SWELL_LIFT * near.sqrt() * swell(shot, at)[0]
    }

    fn write_shader(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        write_prelude(out)?;
        glsl::module(out, sky::CONSTANTS, include_str!("sky.glsl"))?;
        glsl::module(out, CONSTANTS, include_str!("sea.glsl"))?;
        out.write_str(include_str!("frame.glsl"))
    }
}
