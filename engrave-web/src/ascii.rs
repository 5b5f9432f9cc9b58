//! The engine of `<engrave-ascii>`.

use alloc::vec::Vec;
use core::ops::Range;

use engrave_ascii::{
    Ascii, AsciiOptions, Backdrop, Grid, Page, Painter, Ramp, Screen, Show, State, Style,
};
use engrave_core::options::Options;
use engrave_core::{Format, Pixels, Window};
use wasm_bindgen::prelude::*;

use crate::engine::{Engine, Input, Next, Surface, Tick, message};
use crate::theme::Theme;

#[wasm_bindgen]
extern "C" {
    /// The canvas, as `ts/ascii/text-canvas.ts` offers it.
    #[derive(Debug)]
    pub type TextCanvas;

    #[wasm_bindgen(method)]
    fn frame(this: &TextCanvas, left: f32, top: f32, width: f32, height: f32);

    #[wasm_bindgen(method)]
    fn begin(this: &TextCanvas, columns: usize, rows: usize, ink: u32, paper: u32);

    #[wasm_bindgen(method)]
    fn mask(this: &TextCanvas, mask: &[u8]);

    #[wasm_bindgen(method)]
    fn patch(
        this: &TextCanvas,
        row: usize,
        first: usize,
        end: usize,
        has_photo: bool,
        is_masked: bool,
    );

    #[wasm_bindgen(method)]
    fn text(this: &TextCanvas, text: &str, column: usize, opacity: f32);
}

impl Painter for TextCanvas {
    fn mask(&mut self, mask: &[u8], _: usize) {
        Self::mask(self, mask);
    }

    fn patch(&mut self, row: usize, Range { start, end }: Range<usize>, backdrop: Backdrop) {
        let has_photo = backdrop != Backdrop::Paper;
        Self::patch(self, row, start, end, has_photo, backdrop == Backdrop::Masked);
    }

    fn text(&mut self, style: Style, column: usize, text: &str) {
        Self::text(self, text, column, style.opacity());
    }
}

/// Writes a photo in characters, and develops it.
#[wasm_bindgen]
#[derive(Debug)]
pub struct AsciiEngine {
    canvas: TextCanvas,
    options: AsciiOptions,
    /// The photo's RGBA bytes.
    rgba: Vec<u8>,
    /// The pixels in a row of the photo.
    width: usize,
    surface: Surface,
    theme: Theme,
    goal: State,
    clock: Option<f32>,
    show: Option<Show>,
    /// `None` when the picture must be written and painted afresh.
    screen: Option<Screen>,
    share: f32,
}

#[wasm_bindgen]
impl AsciiEngine {
    /// An engine with no photo yet.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: TextCanvas) -> Self {
        Self {
            canvas,
            options: AsciiOptions::DEFAULT,
            rgba: Vec::new(),
            width: 0,
            surface: Surface::default(),
            theme: Theme::default(),
            goal: State::Photo,
            clock: None,
            show: None,
            screen: None,
            share: 0.0,
        }
    }

    /// Sets an option from its text.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        // The table's own error would not say which character is at fault.
        if name == "ramp" {
            Ramp::new(text).map_err(message)?;
        }
        self.screen = None;
        self.options.set(name, text).map_err(message)
    }

    /// The share of its size that a photo can be scaled down to with no loss.
    pub fn useful(&self, width: usize, height: usize) -> Result<f32, JsValue> {
        Ok(Grid::new([width, height], self.page(), &self.options).map_err(message)?.useful_scale())
    }

    /// The shares of the photo's width and of its height that the option `crop` leaves.
    pub fn cropped(&self) -> Vec<f32> {
        self.options.crop[2..].to_vec()
    }

    /// Takes a photo, or the next frame of a film.
    pub fn picture(&mut self, rgba: Vec<u8>, width: usize) {
        self.rgba = rgba;
        self.width = width;
        self.screen = None;
    }

    /// Chooses what the picture turns into.
    pub fn turn(&mut self, is_photo: bool) {
        self.goal = if is_photo { State::Photo } else { State::Ascii };
    }

    /// Gives the seconds on the clock that the intro shares, or NaN if there is none.
    pub fn clock(&mut self, seconds: f32) {
        self.clock = (!seconds.is_nan()).then_some(seconds);
    }

    /// How much of the subject was photo in the last frame, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.share
    }

    fn page(&self) -> Page {
        if self.theme.light_ink { Page::DARK } else { Page::LIGHT }.with_size(self.surface.size())
    }
}

crate::export_engine!(AsciiEngine);

impl Engine for AsciiEngine {
    fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.screen = None;
    }

    fn theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.screen = None;
    }

    fn input(&mut self, input: Input) {
        let (Some(show), [width, height]) = (&mut self.show, self.surface.size()) else { return };
        let fractions = |[x, y]: [f32; 2]| [x / width, y / height];
        match input.tap {
            Some(at) => show.tap(fractions(at)),
            None => show.point(input.pointer.map(fractions)),
        }
    }

    fn draw(&mut self, tick: Tick) -> Result<Next, JsValue> {
        if self.screen.is_none() {
            let height = self.rgba.len() / 4 / self.width.max(1);
            let Ok(photo) = Pixels::new(&self.rgba, self.width, height, Format::Rgba) else {
                return Ok(Next::Rest);
            };
            let ascii = Ascii::new(photo, self.page(), &self.options).map_err(message)?;
            let [ink, paper] = [self.theme.ink.0, self.theme.paper.0].map(u32::from_be_bytes);
            let Window { origin, size } = ascii.grid().window;
            let [across, down] = photo.size().map(|side| side as f32);
            self.canvas.frame(
                origin[0] / across,
                origin[1] / down,
                size[0] / across,
                size[1] / down,
            );
            self.canvas.begin(ascii.grid().columns, ascii.grid().rows, ink, paper);
            match &mut self.show {
                Some(show) => show.replace(ascii),
                none => *none = Some(Show::new(ascii, self.goal)),
            }
        }
        let Some(show) = &mut self.show else { return Ok(Next::Rest) };
        show.turn_to(self.goal);
        if tick.still {
            show.finish();
        } else if tick.skip_intro {
            show.skip_intro();
        }
        let is_moving = show.advance(tick.elapsed, self.clock);
        self.share = self.screen.get_or_insert_default().paint(show, &mut self.canvas);
        Ok(Next::frame_if(is_moving))
    }
}
