//! The engine of `<engrave-ornament>`.

use alloc::vec::Vec;

use engrave_core::{Spring, ViewMut};
use engrave_ornament::{Moment, Options, Ornament, OrnamentOptions};
use wasm_bindgen::prelude::*;

use crate::canvas::PixelCanvas;
use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::theme::Theme;

/// How long the draw-in takes, in seconds.
const DRAW_IN: f32 = 2.2;
/// How fast it turns under a pointer, in turns a second.
const SPEED: f32 = 1.0 / 70.0;
/// The seconds that it takes to reach full speed, or to stop.
const EASING: f32 = 0.6;
/// The seconds that a tap turns it for.
const TAP: f32 = 3.0;
/// The most pixels that are drawn at once. Each piece traces every line again.
const PIECE: usize = 1 << 20;
/// The thinnest line, in pixels of the canvas.
const THINNEST: f32 = 0.35;

/// Composes an ornament, draws it in, and turns it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct OrnamentEngine {
    canvas: PixelCanvas,
    options: OrnamentOptions,
    surface: Surface,
    theme: Theme,
    ornament: Option<Ornament>,
    moment: Moment,
    shown: Option<Moment>,
    /// Its share of the full speed.
    pace: f32,
    is_held: bool,
    /// The seconds that are left of a tap.
    tapped: f32,
}

#[wasm_bindgen]
impl OrnamentEngine {
    /// An engine that draws on this canvas.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: PixelCanvas) -> Self {
        Self {
            canvas,
            options: OrnamentOptions::DEFAULT,
            surface: Surface::default(),
            theme: Theme::default(),
            ornament: None,
            moment: Moment { progress: 0.0, turns: 0.0 },
            shown: None,
            pace: 0.0,
            is_held: false,
            tapped: 0.0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
        self.ornament.take_if(|_| self.options != before);
        Ok(())
    }

    /// The natural aspect ratio of its kind.
    pub fn aspect(&self) -> f32 {
        self.options.kind.aspect_ratio()
    }
}

crate::export_engine!(OrnamentEngine);

impl Engine for OrnamentEngine {
    fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.ornament = None;
    }

    fn theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.shown = None;
    }

    /// Focus counts as a pointer.
    fn input(&mut self, input: Input) {
        match input.tap {
            Some(_) => self.tapped = TAP,
            None => self.is_held = input.pointer.is_some(),
        }
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let Surface { pixels: [width, height], ratio } = self.surface;
        let step = tick.elapsed.min(2.0 * Spring::LONGEST_STEP);
        let ornament = match &mut self.ornament {
            Some(ornament) => ornament,
            none => {
                self.shown = None;
                let ornament =
                    Ornament::with_thinnest(self.surface.size(), &self.options, THINNEST / ratio);
                none.insert(ornament.map_err(message)?)
            }
        };
        let is_driven = !tick.still && (self.is_held || self.tapped > 0.0);
        self.tapped -= step;
        self.pace = (self.pace + if is_driven { step } else { -step } / EASING).clamp(0.0, 1.0);
        self.moment.turns += self.pace * SPEED * step;
        self.moment.progress =
            if tick.skip_intro { 1.0 } else { (self.moment.progress + step / DRAW_IN).min(1.0) };
        if tick.still {
            self.moment = Moment::REST;
            self.pace = 0.0;
            self.tapped = 0.0;
        }
        if self.shown.replace(self.moment) != Some(self.moment) {
            let Theme { ink, accent, paper, .. } = self.theme;
            let rows = (PIECE / width.max(1)).max(1);
            let mut piece = Vec::new();
            for top in (0..height).step_by(rows) {
                let rows = rows.min(height - top);
                piece.clear();
                piece.resize(width * rows, [0; 4]);
                let Ok(view) = ViewMut::new(&mut piece, width, rows) else { break };
                ornament.print(ratio, [ink, accent, paper], self.moment, [0, top], view);
                self.canvas.put(piece.as_flattened(), width, 0, top);
            }
        }
        Ok(Next::frame_if(is_driven || self.pace > 0.0 || self.moment.progress < 1.0))
    }
}
