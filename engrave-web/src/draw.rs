//! The drawing page's strokes.

use alloc::{string::String, vec::Vec};

use engrave_ribbon::{
    Brush, Clip, Encoder, Input, LiveStroke, Rect, Simplify, StrokeStyle, stroke,
};
use wasm_bindgen::prelude::*;

use crate::engine::message;

/// One stroke, from when the pointer comes down until it lifts. Lengths are CSS pixels.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Gesture {
    brush: Brush,
    live: LiveStroke,
    samples: Vec<Input>,
}

#[wasm_bindgen]
impl Gesture {
    /// No samples yet. The arguments are those of a `Brush`, with one taper for both ends.
    #[wasm_bindgen(constructor)]
    pub fn new(size: f32, thinning: f32, smoothing: f32, taper: f32) -> Self {
        let brush = Brush::new(size)
            .with_thinning(thinning)
            .with_smoothing(smoothing)
            .with_taper(taper, taper);
        Self { brush, live: LiveStroke::new(&brush), samples: Vec::new() }
    }

    /// Takes a sample, and returns the path data of whatever that settles.
    pub fn add(
        &mut self,
        x: f32,
        y: f32,
        seconds: f32,
        pressure: Option<f32>,
    ) -> Result<String, JsValue> {
        let mut input = Input::new([x, y]).with_seconds(seconds);
        let mut text = String::new();
        input.pressure = pressure;
        self.samples.push(input);
        self.live
            .add(input, &mut Encoder::decimal(&mut text, self.brush.tolerance))
            .map_err(message)?;
        Ok(text)
    }

    /// The path data of what has not settled.
    pub fn tail(&self) -> Result<String, JsValue> {
        let mut text = String::new();
        self.live.tail(&mut Encoder::decimal(&mut text, self.brush.tolerance)).map_err(message)?;
        Ok(text)
    }

    /// The path data of as much of the whole stroke as lies on a sheet of this size.
    pub fn path(&self, width: f32, height: f32) -> Result<String, JsValue> {
        let mut centreline = Vec::new();
        self.brush.centreline(&self.samples, &mut centreline).map_err(message)?;
        let tolerance = self.brush.tolerance;
        let mut text = String::new();
        let simplified =
            Simplify::new(Encoder::decimal(&mut text, 0.5 * tolerance), 0.5 * tolerance);
        let mut clipped = Clip::new(simplified, Rect::of_size([width, height]));
        stroke(&centreline, false, StrokeStyle::DEFAULT, tolerance, &mut clipped)
            .map_err(message)?;
        Ok(text)
    }
}
