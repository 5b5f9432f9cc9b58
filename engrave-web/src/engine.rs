//! All that the host knows of an engine.

use alloc::string::ToString;

use engrave_core::Colour;
use wasm_bindgen::JsValue;

/// What an engine draws on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The backing store's width and height.
    pub pixels: [usize; 2],
    /// Its pixels to a CSS pixel.
    pub ratio: f32,
}

impl Surface {
    /// The width and the height in CSS pixels.
    pub fn size(self) -> [f32; 2] {
        self.pixels.map(|side| side as f32 / self.ratio)
    }
}

/// The page's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    /// CSS `color`.
    pub ink: Colour,
    /// `--engrave-paper`.
    pub paper: Colour,
    /// `--engrave-accent`.
    pub accent: Colour,
    /// What lies behind the element, which is clear if that is not known.
    pub behind: Colour,
    /// Whether the ink is lighter than what lies behind it, so that lines carry the light.
    pub light_ink: bool,
}

impl Theme {
    /// What the lines lie on: the paper, or else what is behind the element.
    pub fn ground(self) -> Colour {
        if self.paper.is_mostly_opaque() { self.paper } else { self.behind }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            ink: Colour::BLACK,
            paper: Colour::CLEAR,
            accent: Colour::VERMILION,
            behind: Colour::CLEAR,
            light_ink: false,
        }
    }
}

/// What the visitor is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Where a fine pointer is over the picture, in CSS pixels.
    pub pointer: Option<[f32; 2]>,
    /// Where a finger has just come down.
    pub tap: Option<[f32; 2]>,
}

/// When a frame is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tick {
    /// Real seconds since the frame before.
    pub elapsed: f32,
    /// Whether nothing may move: draw the composed final frame.
    pub still: bool,
    /// Whether the intro is not to be played.
    pub skip_intro: bool,
}

/// When the next frame is due.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// In this many seconds: 0 for the next frame of the display.
    In(f32),
    /// Not until something changes.
    Rest,
}

/// One kind of picture. Every change is followed by a draw, which does the work.
pub trait Engine {
    /// The surface has a new size, and is blank.
    fn resize(&mut self, surface: Surface);

    /// The colours have changed.
    fn theme(&mut self, theme: Theme);

    /// The visitor has done something.
    fn input(&mut self, input: Input);

    /// Draws what has changed. The error is a message or an exception.
    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue>;
}

/// An error as the message that the host will throw.
pub fn message(error: impl core::fmt::Display) -> JsValue {
    JsValue::from_str(&error.to_string())
}

/// Gives JavaScript an [`Engine`]'s methods, in plain numbers. `ts/host/engine.ts` is their twin.
#[macro_export]
macro_rules! export_engine {
    ($engine:ident) => {
        #[wasm_bindgen::prelude::wasm_bindgen]
        impl $engine {
            #[wasm_bindgen(js_name = resize)]
            pub fn resize_js(&mut self, width: usize, height: usize, ratio: f32) {
                self.resize($crate::engine::Surface { pixels: [width, height], ratio });
            }

            /// Colours are 0xRRGGBBAA. `behind` is clear if it is not known.
            #[wasm_bindgen(js_name = theme)]
            pub fn theme_js(&mut self, ink: u32, paper: u32, accent: u32, behind: u32) {
                let [ink, paper, accent, behind] = [ink, paper, accent, behind]
                    .map(|rgba| engrave_core::Colour(rgba.to_be_bytes()));
                let light_ink = ink.is_light_on(behind);
                self.theme($crate::engine::Theme { ink, paper, accent, behind, light_ink });
            }

            /// With no pointer, its coordinates are NaN.
            #[wasm_bindgen(js_name = input)]
            pub fn input_js(&mut self, x: f32, y: f32, is_tap: bool) {
                let at = (x + y).is_finite().then_some([x, y]);
                let (pointer, tap) = if is_tap { (None, at) } else { (at, None) };
                self.input($crate::engine::Input { pointer, tap });
            }

            /// Returns the seconds until the next frame, or infinity.
            #[wasm_bindgen(js_name = draw)]
            pub fn draw_js(
                &mut self,
                elapsed: f32,
                still: bool,
                skip_intro: bool,
            ) -> Result<f32, wasm_bindgen::JsValue> {
                Ok(match self.draw($crate::engine::Tick { elapsed, still, skip_intro })? {
                    $crate::engine::Next::In(seconds) => seconds,
                    $crate::engine::Next::Rest => f32::INFINITY,
                })
            }
        }
    };
}
