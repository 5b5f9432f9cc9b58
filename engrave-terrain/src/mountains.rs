//! Four layers of peaks under a sky. `mountains.glsl` is the twin.

use core::fmt::{self, Write};

use engrave_core::simd::Lanes;
use engrave_core::{Random, noise};

use crate::forest::{self, forest};
use crate::glsl::{self, Literal, constants};
use crate::rock::{self, Slope, rock};
use crate::sky::{self, sky};
use crate::terrain::{lerp, resolved, smoothstep, write_prelude};
use crate::{Peak, Peaks, Shading, Shot, Terrain};

constants! {
    /// A unit of the terrain is the page's height, or this many times its width if that is less.
    WIDEST_UNIT = 1.45;
    /// Between these aspect ratios, the view moves over to keep the highest peak in it.
    FOCUS = [1.7, 0.3];
    /// The range repeats after this many units.
    pub(crate) SPAN = 5.0;
    /// How hollow a peak's sides are, and how far a fully round summit is rounded, in its widths.
    HOLLOW = 0.55;
    ROUNDING = 0.4;
    /// Even a pointed summit is rounded by this much, so that its slope is defined.
    BLUNT = 0.002;
    /// A peak's centre times this sets its gullies apart from those of other peaks.
    SEED_BY_CENTRE = 37.0;
    /// A peak's height times this also sets its gullies apart.
    SEED_BY_HEIGHT = 11.0;
    /// Spurs and crests wander sideways, by noise with these cells across and up.
    WANDER_CELLS = [2.3, 5.3];
    /// How far spurs and crests wander.
    WANDER_REACH = 0.06;
    /// The cells and the reach of a finer octave of wandering.
    FINE_WANDER_CELLS = [7.0, 17.0];
    FINE_WANDER_REACH = 0.02;
    /// The mean of the wandering noise, once it is folded.
    WANDER_MEAN = 0.3;
    /// Where in the noise the wandering starts.
    WANDER_START = 5.5;
    /// The notches to a unit of a crest.
    NOTCH_CELLS = 17.0;
    /// How deep the notches are.
    NOTCH_DEPTH = 0.024;
    /// The cells and the depth of a finer octave of notches.
    FINE_NOTCH_CELLS = 47.0;
    FINE_NOTCH_DEPTH = 0.014;
    /// How far lines sag under a summit, as a share of its height.
    BEND = 0.27;
    /// From the farthest layer to the nearest: its pitch, in pitches, and how strong its tone is.
    LAYER_PITCH = [0.94, 1.0, 1.06, 1.0];
    LAYER_STRENGTH = [0.5, 1.0, 1.0];
    /// Lines taper over this many pitches toward their own crest.
    CREST_TAPER = 0.9;
    /// Lines stop this many pitches short of a nearer crest.
    CREST_GAP = 0.9;
    /// Mist clears between these shares of a layer's mean height.
    MIST = [0.26, 0.7];
    /// The mist's cells, across and up.
    MIST_CELLS = [2.6, 13.0];
    /// How far noise lifts the mist, as a share of a layer's mean height.
    MIST_LIFT = 0.26;
    /// Haze lies this deep behind a nearer layer.
    HAZE_DEPTH = 0.07;
    /// The share of the tone that haze takes away.
    HAZE_SHARE = 0.6;
    /// The tone that distance fades rock toward.
    DISTANT = 0.06;
    /// In light ink, the tone of full light.
    NIGHT_LIGHT = 0.85;
    /// In light ink, the tone of mist.
    NIGHT_MIST = 0.22;
    /// In light ink, the share of full light that firs get.
    NIGHT_FIRS = 0.45;
    /// The size of the firs on the nearest layer.
    HILL_FIRS = 1.0;
    /// The size of the firs in a grove in front of the nearest layer.
    GROVE_FIRS = 2.7;
    /// The height of the grove's ground, in the middle of the page and at its sides.
    GROVE = [-0.175, 0.1];
    /// No fir stands higher over its ground than this.
    TALLEST_FIR = 0.18;
    /// Haze begins this far over a wooded hill.
    HILL_HAZE = 0.03;
    /// The share of their tone that the farther firs keep, in the valley and on the hills.
    VALLEY = [0.5, 0.82];
    /// Fog lies in the valley, with these cells across and up.
    FOG_CELLS = [5.0, 14.0];
    /// How far noise lifts the fog.
    FOG_LIFT = 0.12;
    /// How deep the fog is.
    FOG_DEPTH = 0.13;
    /// The sky is at its lightest from this height down.
    SKYLINE = 0.3;
}

/// The farthest that a seed moves the clouds and the forest, in units of the terrain.
const SHIFT: f32 = 24.0;

/// The layer that is forest, and the one that is sky.
const NEAREST: usize = Peaks::LAYERS - 1;
const SKY: usize = Peaks::LAYERS;

/// A mountain range.
#[derive(Clone, Debug, PartialEq)]
pub struct Mountains {
    peaks: Peaks,
    /// Each layer's highest summit, and the mean of its summits.
    tops: [f32; Peaks::LAYERS],
    means: [f32; Peaks::LAYERS],
    /// The centre of the highest peak of all.
    focus: f32,
    /// How far the clouds are moved across and up, and the forest across, in units of the terrain.
    cloud_shift: [f32; 2],
    forest_shift: f32,
}

impl Mountains {
    /// The range that a table describes.
    pub fn new(peaks: Peaks) -> Self {
        let [mut tops, mut means] = [[0.0; Peaks::LAYERS]; 2];
        let mut highest = Peak::from([0.0; 6]);
        for layer in 0..Peaks::LAYERS {
            for peak in peaks.layer(layer) {
                tops[layer] = peak.height.max(tops[layer]);
                means[layer] += peak.height / peaks.layer(layer).len() as f32;
                if peak.height > highest.height {
                    highest = *peak;
                }
            }
        }
        // In steps that a shader's literals hold exactly. Seed 0 moves nothing.
        let mut random = Random::new(!peaks.seed);
        let reach = if peaks.seed == 0 { 0.0 } else { SHIFT };
        let [across, up, forest_shift] =
            [(); 3].map(|()| (random.between(-reach, reach) * 16.0).nearest() / 16.0);
        Self { peaks, tops, means, focus: highest.centre, cloud_shift: [across, up], forest_shift }
    }

    /// A point of the page in the terrain, `y` up from its foot, and the pitch in those units.
    fn place(&self, shot: &Shot, [x, y]: [f32; 2]) -> [f32; 3] {
        let [width, height] = shot.size;
        let unit = height.min(WIDEST_UNIT * width);
        [
            (x - 0.5 * width) / unit + self.focus * smoothstep(FOCUS, width / height),
            (height - y) / unit,
            shot.pitch / unit,
        ]
    }

    fn slope(&self, layer: usize, x: f32, y: f32) -> Slope {
        let mut best = Slope { crest: -1.0, rise: 0.0, aside: 0.0, summit: 0.0, seed: 0.0 };
        for peak in self.peaks.layer(layer) {
            climb(&mut best, x, y, peak);
        }
        best
    }
}

fn climb(best: &mut Slope, x: f32, y: f32, peak: &Peak) {
    let aside = x - peak.centre - peak.drift * (peak.height - y);
    let aside = aside - SPAN * (aside * (1.0 / SPAN)).nearest();
    let width = if aside < 0.0 { peak.left } else { peak.right };
    let t = aside / width;
    let rounding = peak.roundness * ROUNDING + BLUNT;
    let arc = (t * t + rounding * rounding).sqrt();
    let hollow = 1.0 / (1.0 + HOLLOW * (arc - rounding));
    let crest = peak.height * (1.0 - arc + rounding) * hollow;
    if crest > best.crest {
        let rise = -peak.height * (1.0 + HOLLOW) * hollow * hollow * t / (arc * width);
        let seed = SEED_BY_CENTRE * peak.centre + SEED_BY_HEIGHT * peak.height;
        *best = Slope { crest, rise, aside, summit: peak.height, seed };
    }
}

/// How far the rock is moved sideways at a point. Every layer shares it, so it is found once.
fn wander(x: f32, y: f32, line: f32) -> f32 {
    let octave = |[across, up]: [f32; 2], reach: f32| {
        let folded = 2.0 * noise(x * across + WANDER_START, y * up)[0].abs() - WANDER_MEAN;
        reach * folded * resolved(1.0 / (up * line))
    };
    octave(WANDER_CELLS, WANDER_REACH) + octave(FINE_WANDER_CELLS, FINE_WANDER_REACH)
}

fn notch(x: f32, line: f32) -> f32 {
    let octave = |cells: f32, depth: f32| {
        depth * noise(x * cells, 0.5)[0].abs() * resolved(1.0 / (cells * line))
    };
    octave(NOTCH_CELLS, NOTCH_DEPTH) + octave(FINE_NOTCH_CELLS, FINE_NOTCH_DEPTH)
}

impl Terrain for Mountains {
    fn layers(&self) -> usize {
        SKY + 1
    }

    fn shade_at(&self, shot: &Shot, at: [f32; 2]) -> Shading {
        let [x, y, line] = self.place(shot, at);
        let [_, mist_drift, _] = shot.drift;
        // How far the point is over the crests of the layers before it.
        let mut gap: f32 = 1.0;
        if y < self.tops[NEAREST].max(GROVE[1]) + TALLEST_FIR {
            let side = 2.0 * at[0] / shot.size[0] - 1.0;
            let grove = lerp(GROVE, side * side * side.abs()) - y;
            let hill = self.slope(NEAREST, x, y).crest - y;
            let among = x + self.forest_shift;
            let mut tone = forest(among / GROVE_FIRS, grove / GROVE_FIRS);
            if tone < 0.0 {
                let [fog, ..] = noise(x * FOG_CELLS[0] + mist_drift, y * FOG_CELLS[1]);
                let clear = smoothstep([0.0, FOG_DEPTH], y + FOG_LIFT * fog);
                tone = forest(among / HILL_FIRS, hill / HILL_FIRS) * lerp(VALLEY, clear);
            }
            if tone > 0.0 {
                let tone = if shot.light_ink { night(tone) * NIGHT_FIRS } else { tone };
                return Shading { layer: NEAREST, tone, accent: 0.0 };
            }
            gap = (-hill - HILL_HAZE).max(line);
        }
        if self.tops.iter().any(|&top| y < top + HAZE_DEPTH) {
            let moved = x + wander(x, y, line);
            let notch = notch(x, line);
            for layer in (0..NEAREST).rev().filter(|&layer| y < self.tops[layer] + HAZE_DEPTH) {
                let slope = self.slope(layer, moved, y);
                let depth = slope.crest - notch - y;
                if depth > 0.0 {
                    let up = y * MIST_CELLS[1] + self.means[layer];
                    let [lift, ..] = noise(x * MIST_CELLS[0] + mist_drift, up);
                    let clear = smoothstep(MIST, y / self.means[layer] + MIST_LIFT * lift)
                        * (1.0 - HAZE_SHARE * smoothstep([HAZE_DEPTH, 0.0], gap));
                    let tone = rock(shot, &slope, y, line);
                    let tone = if shot.light_ink {
                        lerp([NIGHT_MIST, night(tone) * LAYER_STRENGTH[layer]], clear)
                    } else {
                        lerp([DISTANT, tone], LAYER_STRENGTH[layer]) * clear
                    };
                    let taper = smoothstep([0.0, CREST_TAPER * line], depth)
                        * smoothstep([0.0, CREST_GAP * line], gap);
                    return Shading { layer, tone: tone * taper, accent: 0.0 };
                }
                gap = gap.min(-depth);
            }
        }
        let rise = (y - SKYLINE) / (shot.size[1] * line / shot.pitch - SKYLINE);
        let [across, up] = self.cloud_shift;
        let [tone, _] = sky(shot, [x + across, y + up], rise, line);
        Shading { layer: SKY, tone: tone * smoothstep([0.0, CREST_GAP * line], gap), accent: 0.0 }
    }

    fn phase(&self, shot: &Shot, layer: usize, at: [f32; 2]) -> f32 {
        let [x, y, line] = self.place(shot, at);
        match layer {
            ..NEAREST => {
                -(y + BEND * self.slope(layer, x + wander(x, y, line), y).crest)
                    / (LAYER_PITCH[layer] * line)
            }
            NEAREST => -y / (LAYER_PITCH[layer] * line),
            _ => -y / line,
        }
    }

    fn write_shader(&self, out: &mut dyn Write) -> fmt::Result {
        write_prelude(out)?;
        glsl::module(out, sky::CONSTANTS, include_str!("sky.glsl"))?;
        for (name, values) in [
            ("TOPS", &self.tops[..]),
            ("MEANS", &self.means),
            ("HIGHEST", &[self.focus]),
            ("CLOUD_SHIFT", &self.cloud_shift),
            ("FOREST_SHIFT", &[self.forest_shift]),
        ] {
            writeln!(out, "#define {name} {}", Literal(values))?;
        }
        for layer in 0..Peaks::LAYERS {
            write!(out, "#define LAYER_{layer}")?;
            for &Peak { centre, height, left, right, drift, roundness } in self.peaks.layer(layer) {
                let outline = [centre, height, left, right];
                let summit = [drift, roundness];
                write!(out, " climb(best, p, {}, {});", Literal(&outline), Literal(&summit))?;
            }
            writeln!(out)?;
        }
        glsl::module(out, rock::CONSTANTS, include_str!("rock.glsl"))?;
        glsl::module(out, forest::CONSTANTS, include_str!("forest.glsl"))?;
        glsl::module(out, CONSTANTS, include_str!("mountains.glsl"))?;
        out.write_str(include_str!("frame.glsl"))
    }
}

/// A tone for dark ink, turned round for light ink.
fn night(tone: f32) -> f32 {
    let light = (1.0 - tone).max(0.0);
    NIGHT_LIGHT * light * light
}
