//! The engine of `<engrave-portrait>`.

use alloc::vec::Vec;

use engrave_core::{Format, Lens, Pixels, Spring};
use engrave_hatch::{
    Impression, Loupe, Options, Photo, Portrait, PortraitBuilder, PortraitOptions, Rect,
};
use wasm_bindgen::prelude::*;

use crate::canvas::{BandedCanvas, PixelCanvas};
use crate::engine::{Engine, Input, Next, Surface, Theme, Tick, message};

/// How long the draw-in takes, in seconds.
const DRAW_IN: f32 = 2.4;
/// The names of the pictures that follow the photo, in the order of their slots.
const COMPANIONS: [&str; 2] = ["guide", "depth map"];

/// RGBA bytes, and the pixels in a row of them.
#[derive(Debug, Default)]
struct Picture(Vec<u8>, usize);

impl Picture {
    fn pixels(&self) -> Option<Pixels<'_>> {
        Pixels::new(&self.0, self.1, (self.0.len() / 4).checked_div(self.1)?, Format::Rgba).ok()
    }
}

/// Cuts a photo, and draws it from exact coverage.
#[wasm_bindgen]
#[derive(Debug)]
pub struct PortraitEngine {
    canvas: BandedCanvas,
    options: PortraitOptions,
    /// The photo, its guide and its depth map.
    pictures: [Picture; 3],
    builder: PortraitBuilder,

    surface: Surface,
    theme: Theme,
    input: Input,
    lens: Lens,
    /// `None` when it must be built again.
    portrait: Option<Portrait>,
    /// How the canvas now shows it; `None` when all of that must be drawn again.
    impression: Option<Impression>,
    progress: f32,
}

#[wasm_bindgen]
impl PortraitEngine {
    /// An engine with no photo yet.
    #[wasm_bindgen(constructor)]
    pub fn new(context: PixelCanvas) -> Self {
        Self {
            canvas: BandedCanvas::new(context),
            options: PortraitOptions::DEFAULT,
            pictures: Default::default(),
            builder: PortraitBuilder::default(),
            surface: Surface::default(),
            theme: Theme::default(),
            input: Input::default(),
            lens: Lens::default(),
            portrait: None,
            impression: None,
            progress: 0.0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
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

    /// Checks that the picture for a slot has the photo's shape.
    pub fn check(
        slot: usize,
        width: usize,
        height: usize,
        photo_width: usize,
        photo_height: usize,
    ) -> Result<(), JsValue> {
        let Some(name) = COMPANIONS.get(slot.wrapping_sub(1)) else { return Ok(()) };
        Photo::check_shape(name, [width, height], [photo_width, photo_height]).map_err(message)
    }

    /// Fills a slot, or empties it. `seconds` is the time since the last frame of the same video,
    /// or negative for a picture that stands alone.
    pub fn picture(&mut self, slot: usize, rgba: Vec<u8>, width: usize, seconds: f32) {
        if let Some(picture) = self.pictures.get_mut(slot) {
            (*picture, self.portrait) = (Picture(rgba, width), None);
        }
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
        self.input = input;
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        let (Surface { pixels, ratio }, size) = (self.surface, self.surface.size());
        let Theme { ink, paper, light_ink, .. } = self.theme;
        let portrait = match &mut self.portrait {
            Some(portrait) => portrait,
            none => {
                let [Some(photo), guide, depth] = self.pictures.each_ref().map(Picture::pixels)
                else {
                    return Ok(Next::Rest);
                };
                let photo =
                    Photo::new(photo).with_guide(guide).with_depth(depth).with_light_ink(light_ink);
                self.impression = None;
                none.insert(self.builder.build(photo, size, &self.options).map_err(message)?)
            }
        };
        let is_new = self.impression.is_none();
        let impression = self.impression.get_or_insert_with(|| Impression::new(ratio, ink, paper));
        impression.silhouette = true;
        // A slow frame lengthens the draw-in rather than cutting it short.
        let step = tick.elapsed.min(2.0 * Spring::LONGEST_STEP) / DRAW_IN;
        self.progress =
            if tick.still || tick.skip_intro { 1.0 } else { (self.progress + step).min(1.0) };
        let radius = Lens::radius_for(size);
        let moving = self
            .lens
            .follow(self.input.pointer, if tick.still { f32::INFINITY } else { tick.elapsed });
        let loupe =
            Some(Loupe { centre: self.lens.centre().into(), radius: radius * self.lens.opening() })
                .filter(|loupe| loupe.radius > 0.0);

        let pixels_of = |loupe: Loupe| {
            let Rect { min, max } = loupe.bounds();
            [[min.x, min.y], [max.x, max.y]]
                .map(|corner| [0, 1].map(|i| ((corner[i] * ratio) as usize).min(pixels[i])))
        };
        let is_whole = is_new || impression.progress != self.progress;
        let old = core::mem::replace(&mut impression.loupe, loupe);
        impression.progress = self.progress;
        let patches = match [old.map(pixels_of), loupe.map(pixels_of)] {
            _ if is_whole => [Some([[0; 2], pixels]), None],
            _ if old == loupe => [None; 2],
            [Some(a), Some(b)]
                if (0..2).all(|i| a[0][i].abs_diff(b[0][i]) < (radius * ratio) as usize / 2) =>
            {
                [
                    Some([
                        [0, 1].map(|i| a[0][i].min(b[0][i])),
                        [0, 1].map(|i| a[1][i].max(b[1][i])),
                    ]),
                    None,
                ]
            }
            apart => apart,
        };
        for patch in patches.into_iter().flatten() {
            self.canvas.put(patch, |corner, band| portrait.print(impression, corner, band));
        }
        Ok(if moving || self.progress < 1.0 { Next::In(0.0) } else { Next::Rest })
    }
}
