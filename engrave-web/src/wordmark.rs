//! The engine of `<engrave-wordmark>`.

use engrave_core::{Format, Pixels, Spring};
use engrave_ribbon::{Point, Rect};
use engrave_wordmark::{Canvas, Lamp, Lighting, Options, Screen, Shape, Wordmark, WordmarkOptions};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::theme::Theme;

/// How long the reveal takes, in seconds.
const REVEAL: f32 = 2.0;

#[wasm_bindgen]
extern "C" {
    /// What `ts/wordmark/path-canvas.ts` makes of a canvas.
    #[derive(Debug)]
    pub type PathCanvas;

    #[wasm_bindgen(method)]
    fn begin(this: &PathCanvas, ratio: f32, ink: u32, paper: u32);
    #[wasm_bindgen(method, js_name = rect)]
    fn add_rect(this: &PathCanvas, left: f32, top: f32, right: f32, bottom: f32);
    #[wasm_bindgen(method)]
    fn start(this: &PathCanvas, x: f32, y: f32);
    #[wasm_bindgen(method)]
    fn line(this: &PathCanvas, x: f32, y: f32);
    #[wasm_bindgen(method, js_name = wipe)]
    fn wipe_path(this: &PathCanvas);
    #[wasm_bindgen(method, js_name = fill)]
    fn fill_path(this: &PathCanvas);
    #[wasm_bindgen(method, js_name = stroke)]
    fn stroke_path(this: &PathCanvas, width: f32);
}

impl Canvas for PathCanvas {
    fn rect(&mut self, Rect { min, max }: Rect) {
        self.add_rect(min.x, min.y, max.x, max.y);
    }

    fn move_to(&mut self, at: Point) {
        self.start(at.x, at.y);
    }

    fn line_to(&mut self, at: Point) {
        self.line(at.x, at.y);
    }

    fn wipe(&mut self) {
        self.wipe_path();
    }

    fn fill(&mut self) {
        self.fill_path();
    }

    fn stroke(&mut self, width: f32) {
        self.stroke_path(width);
    }
}

/// Cuts a mask into dashes, and relights them as the lamp moves.
#[wasm_bindgen]
#[derive(Debug)]
pub struct WordmarkEngine {
    canvas: PathCanvas,
    options: WordmarkOptions,
    shape: Option<Shape>,
    surface: Surface,
    theme: Theme,
    /// Where the visitor holds the lamp, as fractions of the picture, so that it outlasts a resize.
    held: Option<[f32; 2]>,
    lamp: Lamp,
    /// `None` when it must be cut again.
    screen: Option<Screen>,
    progress: f32,
}

#[wasm_bindgen]
impl WordmarkEngine {
    /// An engine with no shape yet.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: PathCanvas) -> Self {
        Self {
            canvas,
            options: WordmarkOptions::DEFAULT,
            shape: None,
            surface: Surface::default(),
            theme: Theme::default(),
            held: None,
            lamp: Lamp::default(),
            screen: None,
            progress: 0.0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
        // Moving the lamp's rest cuts nothing anew.
        if self.options.with_lamp(None) != before.with_lamp(None) {
            self.screen = None;
        }
        Ok(())
    }

    /// Takes the picture of the word or the logo.
    pub fn picture(&mut self, rgba: &[u8], width: usize, height: usize) -> Result<(), JsValue> {
        let Ok(pixels) = Pixels::new(rgba, width, height, Format::Rgba) else {
            return Err(JsValue::from_str("the picture has no pixels"));
        };
        self.shape = Some(Shape::new(pixels).map_err(message)?);
        self.screen = None;
        Ok(())
    }

    /// The natural aspect ratio.
    pub fn aspect(&self) -> f32 {
        self.shape.as_ref().map_or(1.0, |shape| shape.aspect_ratio(&self.options))
    }

    /// Where the lamp is bound for, across (0) or down (1), as a fraction of the picture.
    pub fn aim(&self, axis: usize) -> f32 {
        let [width, height] = self.surface.size();
        let target = self.target();
        target.map_or(0.5, |at| if axis == 0 { at.x / width } else { at.y / height })
    }
}

impl WordmarkEngine {
    fn target(&self) -> Option<Point> {
        let [width, height] = self.surface.size();
        let wordmark = self.screen.as_ref()?.wordmark();
        let place = self.held.or(self.options.lamp);
        Some(place.map_or(wordmark.rest(), |[x, y]| Point::new(x * width, y * height)))
    }
}

crate::export_engine!(WordmarkEngine);

impl Engine for WordmarkEngine {
    fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.screen = None;
        self.lamp = Lamp::default();
    }

    fn theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.screen = None;
    }

    fn input(&mut self, input: Input) {
        let [width, height] = self.surface.size();
        self.held = input.pointer.or(input.tap).map(|[x, y]| [x / width, y / height]);
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let Theme { ink, paper, light_ink, .. } = self.theme;
        if let (None, Some(shape)) = (&self.screen, &self.shape) {
            let wordmark = Wordmark::new(shape, self.surface.size(), &self.options);
            self.screen = Some(Screen::new(wordmark.map_err(message)?, paper.0[3] > 0));
            let [ink, paper] = [ink.0, paper.0].map(u32::from_be_bytes);
            self.canvas.begin(self.surface.ratio, ink, paper);
        }
        let (Some(target), Some(screen)) = (self.target(), &mut self.screen) else {
            return Ok(Next::Rest);
        };

        // A slow frame lengthens the reveal rather than cutting it short.
        let step = tick.elapsed.min(2.0 * Spring::LONGEST_STEP) / REVEAL;
        self.progress =
            if tick.still || tick.skip_intro { 1.0 } else { (self.progress + step).min(1.0) };
        let lamp = self.lamp.follow(target, if tick.still { f32::INFINITY } else { tick.elapsed });
        let lighting = Lighting::new(lamp).with_light_ink(light_ink).with_progress(self.progress);
        screen.draw(&lighting, &mut self.canvas);
        Ok(Next::frame_if(lamp != target || self.progress < 1.0))
    }
}
