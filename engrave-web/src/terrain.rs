//! The engine of `<engrave-mountains>` and `<engrave-sea>`.

use alloc::string::String;

use engrave_core::options::Options;
use engrave_core::{Lens, Pacer};
use engrave_terrain::{
    Colours, Mountains, MountainsOptions, Peaks, Ripples, Sea, Shot, Still, Terrain,
};
use wasm_bindgen::prelude::*;

use crate::canvas::{BandedCanvas, PixelCanvas};
use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::theme::Theme;

#[wasm_bindgen]
extern "C" {
    /// What `ts/terrain/gpu.ts` makes of WebGL.
    #[derive(Debug)]
    pub type Gpu;

    /// Draws the shader on so many pixels, or returns `false` if WebGL cannot now.
    #[wasm_bindgen(method)]
    fn paint(this: &Gpu, uniforms: &[f32], width: usize, height: usize) -> bool;
}

/// Draws a terrain with its shader, or else as a still.
#[wasm_bindgen]
#[derive(Debug)]
pub struct TerrainEngine {
    canvas: BandedCanvas,
    gpu: Gpu,
    /// `None` for the sea, whose options are among those of the mountains.
    mountains: Option<Mountains>,
    options: MountainsOptions,
    surface: Surface,
    theme: Theme,
    pointer: Option<[f32; 2]>,
    lens: Lens,
    ripples: Ripples,
    pacer: Pacer,
    seconds: f64,
    /// Whether the 2D canvas holds a still of what is wanted now.
    has_still: bool,
}

#[wasm_bindgen]
impl TerrainEngine {
    /// An engine for the sea, until it is given mountains.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: PixelCanvas, gpu: Gpu) -> Self {
        Self {
            canvas: BandedCanvas::new(canvas),
            gpu,
            mountains: None,
            options: MountainsOptions::DEFAULT,
            surface: Surface::default(),
            theme: Theme::default(),
            pointer: None,
            lens: Lens::default(),
            ripples: Ripples::default(),
            pacer: Pacer::default(),
            seconds: 0.0,
            has_still: false,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        self.has_still = false;
        self.options.set(name, text).map_err(message)
    }

    /// Shows the mountains of a table in JSON; or, with none, those of the seed.
    pub fn mountains(&mut self, table: Option<String>) -> Result<(), JsValue> {
        let peaks =
            table.map_or(Ok(Peaks::compose(self.options.seed)), |table| Peaks::parse(&table));
        self.mountains = Some(Mountains::new(peaks.map_err(message)?));
        Ok(())
    }

    /// The terrain's fragment shader.
    pub fn shader(&self) -> Result<String, JsValue> {
        let mut shader = String::new();
        self.terrain().write_shader(&mut shader).map_err(|_| JsValue::NULL)?;
        Ok(shader)
    }

    /// The names of its uniforms, with commas between.
    pub fn uniforms() -> String {
        Shot::UNIFORMS.into()
    }

    /// Goes back to the moment that `time` names.
    pub fn rewind(&mut self) {
        self.seconds = 0.0;
    }

    /// The visitor is there: puts off sleep.
    pub fn wake(&mut self) {
        self.pacer.wake();
    }
}

impl TerrainEngine {
    fn terrain(&self) -> &dyn Terrain {
        self.mountains.as_ref().map_or(&Sea, |mountains| mountains)
    }
}

crate::export_engine!(TerrainEngine);

impl Engine for TerrainEngine {
    fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.has_still = false;
    }

    fn theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.has_still = false;
    }

    fn input(&mut self, input: Input) {
        self.pacer.wake();
        match (&self.mountains, input.pointer.or(input.tap)) {
            (Some(_), _) => self.pointer = input.pointer,
            (None, Some(at)) => self.ripples.touch(at),
            (None, None) => {}
        }
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let Surface { pixels, ratio } = self.surface;
        let size = self.surface.size();
        let Theme { ink, paper, accent, light_ink, .. } = self.theme;
        let colours = Colours { ink, paper, accent };
        let step = if tick.still { f32::INFINITY } else { tick.elapsed };
        self.seconds += if tick.still { 0.0 } else { f64::from(tick.elapsed) };
        let moving = self.lens.follow(self.pointer, step) | self.ripples.advance(step);
        let next = self.pacer.frame(tick.elapsed, moving).filter(|_| !tick.still);

        let bare = Shot::new(size, self.options.pitch, f64::from(self.options.time) + self.seconds)
            .with_light_ink(light_ink);
        let mut shot = bare;
        let [x, y] = self.lens.centre();
        shot.ripples = self.ripples;
        shot.loupe = [x, y, Lens::radius_for(size) * self.lens.opening()];
        let [width, height] =
            pixels.map(|side| ((side as f32 * self.pacer.resolution() + 0.5) as usize).max(1));
        let uniforms = shot.uniforms(ratio * height as f32 / pixels[1] as f32, colours);
        if self.gpu.paint(uniforms.as_flattened(), width, height) {
            self.has_still = false;
            return Ok(next.map_or(Next::Rest, Next::In));
        }
        if !self.has_still {
            let still = Still::new(self.terrain(), &bare).map_err(message)?;
            self.canvas.put([[0; 2], pixels], |corner, band| {
                still.print(ratio, colours, corner, band);
            });
            self.has_still = true;
        }
        Ok(Next::Rest)
    }
}
