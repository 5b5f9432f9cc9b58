//! What a terrain is, and how its tone becomes the widths of lines. `scene.glsl` is the twin.

use core::fmt;

use engrave_core::NOISE_GLSL;
use engrave_core::easing;
use engrave_core::simd::Lanes;

use crate::Shot;
use crate::glsl::{self, constants};

constants! {
/// No line takes more of its spacing than this.
WIDEST = 0.74;
/// The tone past which a second family crosses the first.
CROSSING_FROM = 0.68;
/// The second family's width at full tone.
CROSSING_WIDTH = 0.42;
/// The second family's lines to a pitch, right and down: they rise at 58°, 1.12 pitches apart.
pub(crate) CROSSING = [0.75719, 0.47314];
/// Noise fades in between these wavelengths, in pitches. Lines cannot carry anything finer.
FINEST = [5.0, 9.0];
/// Lines taper to nothing between these widths, as an engraver could cut no thinner.
HAIRLINE = [0.02, 0.045];
}

/// The tone of one point of a terrain, and the lines that carry it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shading {
    /// Which family the point belongs to. The last is the sky.
    pub layer: usize,
    /// From 0, for bare paper, to 1.
    pub tone: f32,
    /// The tone of the accent ink, from 0 to 1. The accent shares the family's lines.
    pub accent: f32,
}

impl Shading {
    /// The widths of the family's line, of the crossing line, and of the line in the accent ink.
    pub fn widths(self) -> [f32; 3] {
        let limited = |width: f32| width.min(WIDEST) * smoothstep(HAIRLINE, width);
        let crossing =
            (self.tone.min(1.0) - CROSSING_FROM) * (CROSSING_WIDTH / (1.0 - CROSSING_FROM));
        [limited(self.tone * WIDEST), limited(crossing), limited(self.accent * WIDEST)]
    }
}

/// A landscape in layers, each with its own family of lines. Points are CSS pixels, `y` down.
pub trait Terrain {
    /// How many layers it has, the sky included.
    fn layers(&self) -> usize;

    /// The tone of a point, and its layer.
    fn shade_at(&self, shot: &Shot, at: [f32; 2]) -> Shading;

    /// A layer's phase at a point, even where it does not show.
    fn phase(&self, shot: &Shot, layer: usize, at: [f32; 2]) -> f32;

    /// Writes the terrain as a fragment shader in GLSL ES 1.00, which takes [`Shot::UNIFORMS`],
    /// needs `OES_standard_derivatives`, and gives premultiplied colour.
    fn write_shader(&self, out: &mut dyn fmt::Write) -> fmt::Result;
}

/// Writes the start of every shader: the uniforms, the noise, and this module's twin.
pub(crate) fn write_prelude(out: &mut dyn fmt::Write) -> fmt::Result {
    writeln!(out, "#extension GL_OES_standard_derivatives : enable\nprecision highp float;\n")?;
    writeln!(out, "uniform vec4 {};\n\n{NOISE_GLSL}", Shot::UNIFORMS)?;
    glsl::module(out, CONSTANTS, include_str!("scene.glsl"))
}

/// How much of an octave of noise is kept, given its cell in pitches. A wave takes two cells.
pub(crate) fn resolved(cell: f32) -> f32 {
    smoothstep(FINEST, 2.0 * cell)
}

/// The smooth step from 0 to 1 between a pair of edges. The shaders call it `over`.
#[inline(always)]
pub(crate) fn smoothstep(edges: [f32; 2], x: f32) -> f32 {
    easing::smoothstep(edges[0], edges[1], x)
}

/// The value a fraction `t` of the way between a pair of ends. The shaders call it `along`.
#[inline(always)]
pub(crate) fn lerp(ends: [f32; 2], t: f32) -> f32 {
    ends[0].lerp(ends[1], t)
}
