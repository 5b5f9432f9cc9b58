//! Four layers of peaks under a sky. `mountains.glsl` is the twin.

use core::fmt::{self, Write};

use engrave_core::options::sentence;
use engrave_core::simd::Lanes;
use engrave_core::{Random, noise};

use crate::forest::{self, forest};
use crate::glsl::{self, constants};
use crate::rock::{self, rock};
use crate::scene::{along, over, resolved, write_prelude};
use crate::sky::sky;
use crate::{Cut, Peak, Peaks, Scene, Shot};

constants! {
    /// A unit of the scene is the page's height, or this many times its width if that is less.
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
    /// Sets gullies apart from peak to peak, by its centre and its height.
    SEEDING = [37.0, 11.0];
    /// Spurs and crests wander sideways: the cells across and up, and the reach, of two octaves.
    WANDER = [2.3, 5.3, 0.06];
    WANDER_FINE = [7.0, 17.0, 0.02];
    /// The mean of the folded noise that moves them, and where in the noise it starts.
    WANDER_BASE = [0.3, 5.5];
    /// Crests are notched: the cells and the depth of two octaves.
    NOTCHES = [17.0, 0.024, 47.0, 0.014];
    /// How far lines sag under a summit, as a share of its height.
    BEND = 0.27;
    /// From the farthest layer to the nearest: its pitch, in pitches, and how strong its tone is.
    LAYER_PITCH = [0.94, 1.0, 1.06, 1.0];
    LAYER_STRENGTH = [0.5, 1.0, 1.0];
    /// Lines taper over this many pitches toward a crest, and stop this many short of a nearer one.
    TAPER = [0.9, 0.9];
    /// Mist clears between these shares of a layer's mean height.
    MIST = [0.26, 0.7];
    /// Its cells across and up, and how far they lift it, in the same shares.
    MIST_CELLS = [2.6, 13.0, 0.26];
    /// Mist also lies this deep behind a nearer layer, and takes this share of the tone there.
    HAZE = [0.07, 0.6];
    /// The tone that distance fades rock toward.
    DISTANT = 0.06;
    /// In light ink: the tone of full light and of mist, and the share of that light which firs get.
    NIGHT = [0.85, 0.22, 0.45];
    /// The size of the firs on the nearest layer, and of those in a grove before it.
    FIR_SIZE = [1.0, 2.7];
    /// The height of the grove's ground, in the middle of the page and at its sides.
    GROVE = [-0.175, 0.1];
    /// No fir stands higher over its ground than the first; haze begins the second over a hill.
    FIRS_REACH = [0.18, 0.03];
    /// The share of their tone that the farther firs keep, in the valley and on the hills.
    VALLEY = [0.5, 0.82];
    /// Fog lies in that valley: its cells across and up, how far they lift it, and its depth.
    FOG = [5.0, 14.0, 0.12, 0.13];
    /// The sky is at its lightest from this height down.
    SKYLINE = 0.3;
}

/// The farthest that a seed moves the clouds and the forest, in units of the scene.
const SHIFT: f32 = 24.0;

/// The layer that is forest, and the one that is sky.
const NEAREST: usize = Peaks::LAYERS - 1;
const SKY: usize = Peaks::LAYERS;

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

/// A mountain range.
#[derive(Clone, Debug, PartialEq)]
pub struct Mountains {
    peaks: Peaks,
    /// Each layer's highest summit, and the mean of its summits.
    tops: [f32; Peaks::LAYERS],
    means: [f32; Peaks::LAYERS],
    /// The centre of the highest peak of all.
    focus: f32,
    /// How far the clouds are moved across and up, and the forest across, in units of the scene.
    cloud_shift: [f32; 2],
    forest_shift: f32,
}

impl Mountains {
    /// The range that a table describes.
    pub fn new(peaks: Peaks) -> Self {
        let (mut tops, mut means, mut highest) =
            ([0.0; Peaks::LAYERS], [0.0; Peaks::LAYERS], [0.0; 2]);
        for layer in 0..Peaks::LAYERS {
            for peak in peaks.layer(layer) {
                tops[layer] = peak.height.greater(tops[layer]);
                means[layer] += peak.height / peaks.layer(layer).len() as f32;
                if peak.height > highest[0] {
                    highest = [peak.height, peak.centre];
                }
            }
        }
        // In steps that a shader's literals hold exactly. Seed 0 moves nothing.
        let (mut random, reach) =
            (Random::new(!peaks.seed), if peaks.seed == 0 { 0.0 } else { SHIFT });
        let [across, up, forest_shift] =
            [(); 3].map(|()| (random.between(-reach, reach) * 16.0).nearest() / 16.0);
        Self { peaks, tops, means, focus: highest[1], cloud_shift: [across, up], forest_shift }
    }

    /// A point of the page in the scene, `y` up from its foot, and the pitch in those units.
    fn place(&self, shot: &Shot, [x, y]: [f32; 2]) -> [f32; 3] {
        let [width, height] = shot.size;
        let unit = height.lesser(WIDEST_UNIT * width);
        [
            (x - 0.5 * width) / unit + self.focus * over(FOCUS, width / height),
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
    let (t, rounding) = (aside / width, peak.roundness * ROUNDING + BLUNT);
    let arc = (t * t + rounding * rounding).root();
    let hollow = 1.0 / (1.0 + HOLLOW * (arc - rounding));
    let crest = peak.height * (1.0 - arc + rounding) * hollow;
    if crest > best.crest {
        let rise = -peak.height * (1.0 + HOLLOW) * hollow * hollow * t / (arc * width);
        *best = Slope {
            crest,
            rise,
            aside,
            summit: peak.height,
            seed: SEEDING[0] * peak.centre + SEEDING[1] * peak.height,
        };
    }
}

/// How far the rock is moved sideways at a point. Every layer shares it, so it is found once.
fn wander(x: f32, y: f32, line: f32) -> f32 {
    let octave = |[across, up, reach]: [f32; 3]| {
        reach
            * (2.0 * noise(x * across + WANDER_BASE[1], y * up)[0].abs() - WANDER_BASE[0])
            * resolved(1.0 / (up * line))
    };
    octave(WANDER) + octave(WANDER_FINE)
}

fn notch(x: f32, line: f32) -> f32 {
    let octave = |cells: f32, depth: f32| {
        depth * noise(x * cells, 0.5)[0].abs() * resolved(1.0 / (cells * line))
    };
    octave(NOTCHES[0], NOTCHES[1]) + octave(NOTCHES[2], NOTCHES[3])
}

impl Scene for Mountains {
    fn layers(&self) -> usize {
        SKY + 1
    }

    fn cut(&self, shot: &Shot, at: [f32; 2]) -> Cut {
        let [x, y, line] = self.place(shot, at);
        // How far the point is over the crests of the layers before it.
        let mut gap: f32 = 1.0;
        if y < self.tops[NEAREST].greater(GROVE[1]) + FIRS_REACH[0] {
            let side = 2.0 * at[0] / shot.size[0] - 1.0;
            let (grove, hill) =
                (along(GROVE, side * side * side.abs()) - y, self.slope(NEAREST, x, y).crest - y);
            let among = x + self.forest_shift;
            let mut tone = forest(among / FIR_SIZE[1], grove / FIR_SIZE[1]);
            if tone < 0.0 {
                tone = forest(among / FIR_SIZE[0], hill / FIR_SIZE[0])
                    * along(
                        VALLEY,
                        over(
                            [0.0, FOG[3]],
                            y + FOG[2] * noise(x * FOG[0] + shot.drift[1], y * FOG[1])[0],
                        ),
                    );
            }
            if tone > 0.0 {
                let tone = if shot.light_ink { night(tone) * NIGHT[2] } else { tone };
                return Cut { layer: NEAREST, tone, accent: 0.0 };
            }
            gap = (-hill - FIRS_REACH[1]).greater(line);
        }
        if self.tops.iter().any(|&top| y < top + HAZE[0]) {
            let (moved, notch) = (x + wander(x, y, line), notch(x, line));
            for layer in (0..NEAREST).rev().filter(|&layer| y < self.tops[layer] + HAZE[0]) {
                let slope = self.slope(layer, moved, y);
                let depth = slope.crest - notch - y;
                if depth > 0.0 {
                    let lift = noise(
                        x * MIST_CELLS[0] + shot.drift[1],
                        y * MIST_CELLS[1] + self.means[layer],
                    )[0];
                    let clear = over(MIST, y / self.means[layer] + MIST_CELLS[2] * lift)
                        * (1.0 - HAZE[1] * over([HAZE[0], 0.0], gap));
                    let tone = rock(shot, &slope, y, line);
                    let tone = if shot.light_ink {
                        along([NIGHT[1], night(tone) * LAYER_STRENGTH[layer]], clear)
                    } else {
                        along([DISTANT, tone], LAYER_STRENGTH[layer]) * clear
                    };
                    let taper =
                        over([0.0, TAPER[0] * line], depth) * over([0.0, TAPER[1] * line], gap);
                    return Cut { layer, tone: tone * taper, accent: 0.0 };
                }
                gap = gap.lesser(-depth);
            }
        }
        let rise = (y - SKYLINE) / (shot.size[1] * line / shot.pitch - SKYLINE);
        let [across, up] = self.cloud_shift;
        Cut {
            layer: SKY,
            tone: sky(shot, [x + across, y + up], rise, line)[0]
                * over([0.0, TAPER[1] * line], gap),
            accent: 0.0,
        }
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
        for (name, values) in [
            ("TOPS", &self.tops[..]),
            ("MEANS", &self.means),
            ("HIGHEST", &[self.focus]),
            ("CLOUD_SHIFT", &self.cloud_shift),
            ("FOREST_SHIFT", &[self.forest_shift]),
        ] {
            sentence(out, &["#define ", name, " "], &[])?;
            glsl::literal(out, values)?;
            out.write_str("\n")?;
        }
        for layer in 0..Peaks::LAYERS {
            sentence(out, &["#define LAYER_"], &[layer])?;
            for peak in self.peaks.layer(layer) {
                out.write_str(" climb(best, p, ")?;
                glsl::literal(out, &[peak.centre, peak.height, peak.left, peak.right])?;
                out.write_str(", ")?;
                glsl::literal(out, &[peak.drift, peak.roundness])?;
                out.write_str(");")?;
            }
            out.write_str("\n")?;
        }
        glsl::module(out, rock::CONSTANTS, include_str!("rock.glsl"))?;
        glsl::module(out, forest::CONSTANTS, include_str!("forest.glsl"))?;
        glsl::module(out, CONSTANTS, include_str!("mountains.glsl"))?;
        out.write_str(include_str!("frame.glsl"))
    }
}

/// A tone for dark ink, turned round for light ink.
fn night(tone: f32) -> f32 {
    let light = (1.0 - tone).greater(0.0);
    NIGHT[0] * light * light
}
