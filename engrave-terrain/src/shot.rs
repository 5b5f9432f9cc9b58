//! One moment of a terrain, on one page.

#[allow(unused_imports, reason = "`f32` has its own `sqrt` only with `std`")]
use engrave_core::simd::Lanes;
use engrave_core::{Colour, NOISE_PERIOD, wave};

use crate::ripples::{Ring, Ripples};

/// The light swings round, rises and falls, and leans in, on these periods in seconds.
const LIGHT_PERIODS: [f64; 3] = [54.0, 71.0, 97.0];
/// Where the light comes from on average: right, up, and toward the viewer.
const LIGHT: [f32; 3] = [-0.8, 0.42, 0.42];
/// How far the light strays along each axis.
const LIGHT_SWING: [f32; 3] = [0.14, 0.1, 0.14];
/// Cells of noise a second that clouds move by.
const CLOUD_SPEED: f64 = 0.006;
/// Cells of noise a second that mist moves by.
const MIST_SPEED: f64 = 0.02;
/// Cells of noise a second that waves move by.
const WAVE_SPEED: f64 = 0.11;

/// The colours of a terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// The lines.
    pub ink: Colour,
    /// What fills the land or the water behind the lines.
    pub paper: Colour,
    /// The sun and its reflection.
    pub accent: Colour,
}

/// Where and when a terrain is seen. Lengths are CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The page's width and height.
    pub size: [f32; 2],
    /// The usual distance from one line to the next.
    pub pitch: f32,
    /// The unit vector toward the light: right, up and toward the viewer.
    pub light: [f32; 3],
    /// How far clouds, mist and waves have moved. Each wraps where the noise repeats.
    pub drift: [f32; 3],
    /// Whether the ink is lighter than the paper, so that lines swell with light.
    pub light_ink: bool,
    /// The loupe's centre and radius. At radius 0 there is none. Only shaders draw it.
    pub loupe: [f32; 3],
    /// Rings on the water.
    pub ripples: Ripples,
}

impl Shot {
    /// The names of the shader's uniforms, each a `vec4`, in the order of [`uniforms`](Self::uniforms).
    pub const UNIFORMS: &str =
        "page, light, drift, loupe, ink, paper, accent, ring0, ring1, ring2, ring3, ring4, ring5";

    /// The terrain `seconds` after its start. It is as smooth after a year as at first.
    pub fn new(size: [f32; 2], pitch: f32, seconds: f64) -> Self {
        let turns = |cycles: f64| (cycles - libm::floor(cycles)) as f32;
        let to_light: [f32; 3] = core::array::from_fn(|i| {
            LIGHT[i] + LIGHT_SWING[i] * wave(turns(seconds / LIGHT_PERIODS[i]))
        });
        let length = to_light.iter().map(|part| part * part).sum::<f32>().sqrt();
        let drift = [CLOUD_SPEED, MIST_SPEED, WAVE_SPEED]
            .map(|speed| NOISE_PERIOD * turns(seconds * speed / f64::from(NOISE_PERIOD)));
        let light = to_light.map(|part| part / length);
        Self {
            size,
            pitch,
            light,
            drift,
            light_ink: false,
            loupe: [0.0; 3],
            ripples: Ripples::default(),
        }
    }

    /// Sets [`light_ink`](Self::light_ink).
    #[must_use]
    pub const fn with_light_ink(self, light_ink: bool) -> Self {
        Self { light_ink, ..self }
    }

    /// The values of [`UNIFORMS`](Self::UNIFORMS), for `ratio` pixels to a CSS pixel.
    pub fn uniforms(&self, ratio: f32, colours: Colours) -> [[f32; 4]; 13] {
        let Self {
            size: [width, height],
            pitch,
            light: [right, up, out],
            drift: [clouds, mist, waves],
            loupe: [x, y, radius],
            ..
        } = *self;
        let [ink, paper, accent] = [colours.ink, colours.paper, colours.accent]
            .map(|colour| colour.0.map(|byte| f32::from(byte) / 255.0));
        let page = [width, height, ratio, pitch];
        let light = [right, up, out, f32::from(u8::from(self.light_ink))];
        let drift = [clouds, mist, waves, 0.0];
        let loupe = [x, y, radius, 0.0];
        let [a, b, c, d, e, f] =
            self.ripples.rings.map(|Ring { centre: [x, y], life }| [x, y, life, 0.0]);
        [page, light, drift, loupe, ink, paper, accent, a, b, c, d, e, f]
    }
}
