//! The engine of an `<engrave-portrait>` that has no analysis.

use alloc::vec::Vec;

use engrave_portrait::{Cut, Impression, Options, Portrait, PortraitBuilder, PortraitOptions};
use wasm_bindgen::prelude::*;

use crate::canvas::{BandedCanvas, PixelCanvas};
use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::picture::Pictures;
use crate::theme::Theme;
use crate::viewer::Viewer;

/// Cuts a photo, and draws it from exact coverage.
#[wasm_bindgen]
#[derive(Debug)]
pub struct PortraitEngine {
    canvas: BandedCanvas,
    options: PortraitOptions,
    pictures: Pictures,
    builder: PortraitBuilder,

    surface: Surface,
    theme: Theme,
    viewer: Viewer,
    /// `None` when it must be built again.
    portrait: Option<Portrait>,
    /// How the canvas now shows it; `None` when all of that must be drawn again.
    impression: Option<Impression>,
}

#[wasm_bindgen]
impl PortraitEngine {
    /// An engine with no photo yet.
    #[wasm_bindgen(constructor)]
    pub fn new(context: PixelCanvas) -> Self {
        Self {
            canvas: BandedCanvas::new(context),
            options: PortraitOptions::DEFAULT,
            pictures: Pictures::default(),
            builder: PortraitBuilder::default(),
            surface: Surface::default(),
            theme: Theme::default(),
            viewer: Viewer::default(),
            portrait: None,
            impression: None,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
        // Only a video comes here with the burin cut, which is too slow for one.
        if self.options.cut == Cut::Burin {
            self.options.cut = Cut::Banknote;
        }
        if self.options != before {
            self.portrait = None;
        }
        Ok(())
    }

    /// The natural aspect ratio, for a photo of this size.
    pub fn aspect(&self, width: usize, height: usize) -> f32 {
        self.options.aspect_ratio([width, height])
    }

    /// What the crop leaves of a photo's width.
    pub fn cropped(&self, width: f32) -> f32 {
        width * self.options.crop[2]
    }

    /// The share of its size that a picture can be scaled down to with no loss.
    pub fn useful(&self, width: usize, height: usize) -> Result<f32, JsValue> {
        Portrait::useful_scale([width, height], self.surface.size(), &self.options).map_err(message)
    }

    /// Fills a slot, or empties it. `seconds` is the time since the last frame of the same video,
    /// or negative for a picture that stands alone.
    pub fn picture(&mut self, slot: usize, rgba: Vec<u8>, width: usize, seconds: f32) {
        self.pictures.set(slot, rgba, width);
        self.portrait = None;
        if seconds < 0.0 {
            self.builder.next_photo();
        } else {
            self.builder.next_frame(seconds);
        }
    }
}

crate::export_engine!(PortraitEngine);

impl Engine for PortraitEngine {
    fn resize(&mut self, surface: Surface) {
        (self.surface, self.portrait) = (surface, None);
    }

    fn theme(&mut self, theme: Theme) {
        self.portrait.take_if(|_| theme.light_ink != self.theme.light_ink);
        (self.theme, self.impression) = (theme, None);
    }

    fn input(&mut self, input: Input) {
        self.viewer.input = input;
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let (Surface { pixels, ratio }, size) = (self.surface, self.surface.size());
        let Theme { ink, paper, light_ink, .. } = self.theme;
        let portrait = match &mut self.portrait {
            Some(portrait) => portrait,
            none => {
                let Some(photo) = self.pictures.photo() else { return Ok(Next::Rest) };
                self.impression = None;
                none.insert(
                    self.builder
                        .build(photo.with_light_ink(light_ink), size, &self.options)
                        .map_err(message)?,
                )
            }
        };
        let is_new = self.impression.is_none();
        let impression = self.impression.get_or_insert_with(|| Impression::new(ratio, ink, paper));
        impression.silhouette = true;
        let (next, mut patches) = self.viewer.advance(tick, self.surface);
        if is_new || impression.progress != self.viewer.progress {
            patches = [Some([[0; 2], pixels]), None];
        }
        (impression.progress, impression.loupe) = (self.viewer.progress, self.viewer.loupe);
        for patch in patches.into_iter().flatten() {
            self.canvas.put(patch, |corner, band| portrait.print(impression, corner, band));
        }
        Ok(next)
    }
}
