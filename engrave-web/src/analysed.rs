//! The engine of an `<engrave-portrait>` that has an analysis, the burin cut or several inks.
//!
//! The burin cut takes too long for one task, so `draw` only notes what is to be done, and `work` does a short
//! piece of that at a time.

use alloc::{vec, vec::Vec};
use core::mem::take;

use engrave_core::options::is;
use engrave_plot::Page;
use engrave_portrait::{Analysis, Inks, Request};
use engrave_portrait::{Impression, Options, PortraitOptions};
use wasm_bindgen::prelude::*;

use crate::canvas::{BAND, BandedCanvas, PixelCanvas};
use crate::cutting::Cutting;
use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::picture::Pictures;
use crate::theme::Theme;
use crate::viewer::{Patch, Viewer};

/// Cuts a photo by its analysis, and paints it a band at a time.
#[wasm_bindgen]
#[derive(Debug)]
pub struct AnalysedEngine {
    canvas: BandedCanvas,
    options: PortraitOptions,
    /// The inks that were asked for. The theme has those that are used.
    inks: Option<Inks>,
    analysis: Option<Analysis>,
    pictures: Pictures,
    surface: Surface,
    theme: Theme,
    viewer: Viewer,
    cutting: Cutting,
    /// For each band, the progress of the draw-in that the canvas shows; or `None`, if it shows an older picture.
    painted: Vec<Option<f32>>,
    /// The band that was last painted. Each has its turn.
    turn: usize,
}

#[wasm_bindgen]
impl AnalysedEngine {
    /// An engine with no photo yet.
    #[wasm_bindgen(constructor)]
    pub fn new(context: PixelCanvas) -> Self {
        Self {
            canvas: BandedCanvas::new(context),
            options: PortraitOptions::DEFAULT,
            inks: None,
            analysis: None,
            pictures: Pictures::default(),
            surface: Surface::default(),
            theme: Theme::default(),
            viewer: Viewer::default(),
            cutting: Cutting::Waiting,
            painted: Vec::new(),
            turn: 0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let before = self.options;
        self.options.set(name, text).map_err(message)?;
        if self.options != before {
            self.start_again();
        }
        Ok(())
    }

    /// Sets the inks from their text. They take effect with the next theme.
    pub fn set_inks(&mut self, text: &str) -> Result<(), JsValue> {
        self.inks = if is(text, "") || is(text, "none") {
            None
        } else {
            let refusal = |_| message(format_args!("inks must be {}", Inks::ACCEPTS));
            Some(text.parse().map_err(refusal)?)
        };
        Ok(())
    }

    /// Sets the analysis from its stored form, or unsets it.
    pub fn analysis(&mut self, stored: Option<Vec<u8>>) -> Result<(), JsValue> {
        self.start_again();
        self.analysis =
            stored.map(|stored| Analysis::from_bytes(&stored)).transpose().map_err(message)?;
        Ok(())
    }

    /// The natural aspect ratio, for a photo of this size.
    pub fn aspect(&self, width: usize, height: usize) -> f32 {
        self.request().aspect_ratio([width, height])
    }

    /// What the crop or the frame leaves of a photo's width.
    pub fn cropped(&self, width: f32) -> f32 {
        width * self.request().natural_size([1, 1]).x
    }

    /// The share of its size that a picture can be scaled down to with no loss.
    pub fn useful(&self, width: usize, height: usize) -> Result<f32, JsValue> {
        self.request().useful_scale([width, height], self.surface.size().into()).map_err(message)
    }

    /// Fills a slot, or empties it.
    pub fn picture(&mut self, slot: usize, rgba: Vec<u8>, width: usize) {
        self.pictures.set(slot, rgba, width);
        self.start_again();
    }

    /// Whether all of the canvas shows the current picture.
    pub fn is_shown(&self) -> bool {
        !self.painted.contains(&None)
    }

    /// Does one step of the cutting, or paints one band. Returns whether there was anything to do.
    pub fn work(&mut self) -> Result<bool, JsValue> {
        self.cutting = match self.cutting {
            Cutting::Waiting => self.start()?,
            Cutting::Finished(_) => return Ok(self.paint_next_band()),
            _ => take(&mut self.cutting).step(),
        };
        Ok(true)
    }
}

impl AnalysedEngine {
    fn request(&self) -> Request<'_> {
        Request::new(self.analysis.as_ref(), &self.options)
            .with_finest_pitch(Page::finest_pitch(self.surface.ratio))
    }

    fn start_again(&mut self) {
        self.cutting = Cutting::Waiting;
        self.painted.fill(None);
    }

    fn start(&self) -> Result<Cutting, JsValue> {
        let photo = self.pictures.photo().ok_or("there is no photo")?;
        self.analysis
            .iter()
            .try_for_each(|analysis| analysis.check(photo.pixels))
            .map_err(message)?;
        Cutting::start(&self.request(), photo, self.surface.size().into(), &self.theme)
            .map_err(message)
    }

    /// Paints the next band that is out of date, and returns whether there was one.
    fn paint_next_band(&mut self) -> bool {
        let (Surface { pixels: [width, height], ratio }, progress) =
            (self.surface, self.viewer.progress);
        for _ in 0..self.painted.len() {
            self.turn = (self.turn + 1) % self.painted.len();
            let rows = [self.turn * BAND, height.min((self.turn + 1) * BAND)];
            let is_stale = match (self.painted[self.turn].replace(progress), &self.cutting) {
                (Some(shown), _) if shown == progress => false,
                (Some(shown), Cutting::Finished(lines)) => {
                    lines.changes(rows.map(|y| y as f32 / ratio), [shown, progress])
                }
                _ => true,
            };
            if is_stale {
                self.paint([[0, rows[0]], [width, rows[1]]]);
                return true;
            }
        }
        false
    }

    fn paint(&mut self, patch: Patch) {
        let mut impression = Impression::new(self.surface.ratio, self.theme.ink, self.theme.paper);
        (impression.silhouette, impression.progress, impression.loupe) =
            (true, self.viewer.progress, self.viewer.loupe);
        if let Cutting::Finished(lines) = &self.cutting {
            self.canvas.put(patch, |corner, band| lines.print(&impression, corner, band));
        }
    }
}

crate::export_engine!(AnalysedEngine);

impl Engine for AnalysedEngine {
    fn resize(&mut self, surface: Surface) {
        (self.surface, self.painted) = (surface, vec![None; surface.pixels[1].div_ceil(BAND)]);
        self.start_again();
    }

    fn inks(&self) -> Option<Inks> {
        self.inks
    }

    fn theme(&mut self, theme: Theme) {
        let keeps_lines = theme.inks == self.theme.inks
            && match theme.inks {
                Some(_) => theme.ground == self.theme.ground,
                None => theme.light_ink == self.theme.light_ink,
            };
        if !keeps_lines {
            self.start_again();
        }
        if theme != self.theme {
            self.painted.fill(None);
        }
        self.theme = theme;
    }

    fn input(&mut self, input: Input) {
        self.viewer.input = input;
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        // The draw-in waits for the lines.
        let elapsed = if self.is_shown() { tick.elapsed } else { 0.0 };
        let (next, patches) = self.viewer.advance(Tick { elapsed, ..tick }, self.surface);
        patches.into_iter().flatten().for_each(|patch| self.paint(patch));
        Ok(next)
    }
}
