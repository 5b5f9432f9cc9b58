//! All that the host knows of an engine.

use alloc::string::ToString;

use engrave_core::Inks;
use wasm_bindgen::JsValue;

use crate::theme::Theme;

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

impl Next {
    /// The display's next frame if something is moving, and otherwise rest.
    pub fn frame_if(is_moving: bool) -> Self {
        if is_moving { Self::In(0.0) } else { Self::Rest }
    }
}

/// One kind of picture. Every change is followed by a draw, which does the work.
pub trait Engine {
    /// The surface has a new size, and is blank.
    fn resize(&mut self, surface: Surface);

    /// The inks that its options name, in place of the page's.
    fn inks(&self) -> Option<Inks> {
        None
    }

    /// The colours may have changed.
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

            /// Takes the fields of `PageColours`, with the five colours first. Where the page's colours are replaced
            /// for print, it returns the ink, the paper and the ground. Each colour is 0xRRGGBBAA.
            #[wasm_bindgen(js_name = theme)]
            pub fn theme_js(
                &mut self,
                colours: &[u32],
                has_picture: bool,
                is_printing: bool,
            ) -> Option<alloc::vec::Vec<u32>> {
                let [text, paper, accent, backdrop, background] =
                    colours.first_chunk()?.map(|rgba| engrave_core::Colour(rgba.to_be_bytes()));
                let page = $crate::theme::PageColours {
                    text,
                    paper,
                    accent,
                    backdrop,
                    background,
                    has_picture,
                    is_printing,
                };
                let theme = $crate::theme::Theme::new(&page, Engine::inks(self));
                self.theme(theme);
                let replacements = [theme.ink, theme.paper, theme.ground];
                theme
                    .replaces_page
                    .then(|| replacements.map(|colour| u32::from_be_bytes(colour.0)).to_vec())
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
