//! The engine of `<engrave-plate>`.

use alloc::string::String;

use engrave_core::Cycle;
use engrave_plates::{Engraving, Options, PlateOptions, SIZE};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::theme::Theme;

/// The least time from one redraw to the next, in seconds: 40 a second, less a little so that
/// rounding in the display's clock does not cost a frame.
const INTERVAL: f32 = 0.0249;

#[wasm_bindgen]
extern "C" {
    /// What `ts/plate/path-group.ts` makes of an SVG element.
    #[derive(Debug)]
    pub type PathGroup;

    #[wasm_bindgen(method)]
    fn put(this: &PathGroup, index: usize, data: &str);

    #[wasm_bindgen(method)]
    fn keep(this: &PathGroup, count: usize);
}

impl PathGroup {
    fn show(&self, paths: &[String]) {
        for (index, data) in paths.iter().enumerate() {
            self.put(index, data);
        }
        self.keep(paths.len());
    }
}

/// Cuts a plate into two layers of SVG paths, of which only the second changes as it moves.
#[wasm_bindgen]
#[derive(Debug)]
pub struct PlateEngine {
    still: PathGroup,
    moving: PathGroup,
    options: PlateOptions,
    scale: f32,
    light_ink: bool,
    engraving: Option<Engraving>,
    cycle: Cycle,
    is_held: bool,
    /// The phase on show.
    shown: Option<f32>,
    /// The seconds since the last redraw.
    since: f32,
}

#[wasm_bindgen]
impl PlateEngine {
    /// An engine that draws into these layers.
    #[wasm_bindgen(constructor)]
    pub fn new(still: PathGroup, moving: PathGroup) -> Self {
        Self {
            still,
            moving,
            options: PlateOptions::DEFAULT,
            scale: 1.0,
            light_ink: false,
            engraving: None,
            cycle: Cycle::default(),
            is_held: false,
            shown: None,
            since: 0.0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
        if self.options.name != before.name {
            self.cycle = Cycle::default();
        }
        if self.options.with_phase(before.phase) != before {
            self.engraving = None;
        }
        if self.options != before {
            self.shown = None;
        }
        Ok(())
    }

    /// What the plate shows, in words.
    pub fn label(&self) -> JsValue {
        JsValue::from_str(self.options.name.label)
    }
}

crate::export_engine!(PlateEngine);

impl Engine for PlateEngine {
    fn resize(&mut self, surface: Surface) {
        let [width, height] = surface.size();
        self.scale = (width / SIZE.x).min(height / SIZE.y);
    }

    fn theme(&mut self, theme: Theme) {
        self.light_ink = theme.light_ink;
    }

    /// Focus counts as a pointer.
    fn input(&mut self, input: Input) {
        match input.tap {
            Some(_) => self.cycle.play_once(),
            None => self.is_held = input.pointer.is_some(),
        }
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let PlateOptions { name: plate, phase: rest, pitch, .. } = self.options;
        let engraving = match &mut self.engraving {
            Some(engraving) if engraving.suits(self.scale, self.light_ink) => engraving,
            stale => {
                *stale = None;
                let engraving = match pitch {
                    Some(pitch) => Engraving::with_pitch(&plate, self.scale, self.light_ink, pitch),
                    None => Engraving::new(&plate, self.scale, self.light_ink),
                }
                .map_err(message)?;
                self.still.show(&engraving.still_paths().map_err(message)?);
                self.shown = None;
                stale.insert(engraving)
            }
        };
        if tick.still {
            self.cycle = Cycle::default();
        }
        let is_moving = !tick.still && self.cycle.step(self.is_held, plate.seconds, tick.elapsed);
        let phase = rest + self.cycle.phase();
        self.since += tick.elapsed;
        if self.shown != Some(phase)
            && (self.since >= INTERVAL || self.shown.is_none() || tick.still)
        {
            self.moving.show(&engraving.moving_paths(phase).map_err(message)?);
            self.shown = Some(phase);
            self.since = 0.0;
        }
        Ok(Next::frame_if(is_moving || self.shown != Some(phase)))
    }
}
