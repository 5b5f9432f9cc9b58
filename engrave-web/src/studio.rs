//! The studio's downloads: the files that the command writes for the same pixels.

use std::error::Error;

use engrave_core::Pixels;
use engrave_core::options::OptionError;
use engrave_hatch::{Cut, Options, Photo, Portrait, PortraitOptions};
use engrave_io::{Colour, FORMATS, FileFormat, OutputError, OutputOptions, Target};
use wasm_bindgen::prelude::*;

use crate::engine::message;

#[wasm_bindgen]
extern "C" {
    /// What hears how far an export has come.
    #[derive(Debug)]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f32);
}

/// A set of settings, read by the same parsers as the command's flags.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Job {
    options: PortraitOptions,
    is_pitched: bool,
    output: OutputOptions,
}

#[wasm_bindgen]
impl Job {
    /// No settings yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an option of the portrait or of the output. `ink` and `paper` are written `#rrggbb`, as
    /// the studio's colour controls need.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        if matches!(name, "ink" | "paper")
            && !(text.len() == 7 && text.starts_with('#') && text.parse::<Colour>().is_ok())
        {
            return Err("a colour must be written as #rrggbb".into());
        }
        match self.options.set(name, text) {
            Err(OptionError::Unknown) => self.output.set(name, text),
            known => known,
        }
        .map_err(message)?;
        self.is_pitched |= name == "pitch";
        // Other faults may be passing ones, as when the ink is changed and then the paper.
        match self.output.with_ink(Colour::BLACK).with_paper(None).target(FORMATS[0], 1.0) {
            Err(error @ OutputError::NeedsUnit { .. }) => Err(message(error)),
            _ => Ok(()),
        }
    }

    /// The number that an option's control shows, however it was written; for `cut`, 1 if it is rows.
    pub fn shown(&self, name: &str) -> Option<f32> {
        let options = &self.options;
        Some(match name {
            "cut" => f32::from(u8::from(options.cut == Cut::Rows)),
            "angle" => options.angle.unwrap_or(options.cut.usual_angle()),
            "relief" => options.relief,
            "crosshatch" => options.crosshatch,
            "brightness" => options.brightness,
            "contrast" => options.contrast,
            "vignette" => options.vignette,
            _ => return None,
        })
    }

    /// The pixels that a file's header says it has, if it is a picture at all.
    pub fn stated_pixels(file: &[u8]) -> Option<f64> {
        imagesize::image_type(file).ok()?;
        Some(imagesize::blob_size(file).map_or(0.0, |size| size.width as f64 * size.height as f64))
    }

    /// For a photo of this size: the page's width and height, the pitch, and the four of the crop.
    pub fn plan(&self, width: usize, height: usize) -> Result<Vec<f32>, JsValue> {
        let plain = OutputOptions::DEFAULT.with_width(self.output.width);
        let (target, pitch) = self.target(plain, FORMATS[0], [width, height]).map_err(message)?;
        Ok([[target.size.x, target.size.y, pitch].as_slice(), &self.options.crop].concat())
    }

    /// The bytes of a file. `kind` is a format's extension, or `pen` for an SVG of the pen's strokes.
    pub fn write(
        &self,
        kind: &str,
        rgba: &[u8],
        width: usize,
        height: usize,
        progress: &Progress,
    ) -> Result<Vec<u8>, JsValue> {
        let write = || -> Result<_, Box<dyn Error>> {
            let (extension, pen) =
                if kind == "pen" { ("svg", self.output.pen) } else { (kind, None) };
            let format = FileFormat::named(extension).ok_or("there is no such format")?;
            let (target, pitch) =
                self.target(self.output.with_pen(pen), format, [width, height])?;
            let pixels = Pixels::new(rgba, width, height, engrave_core::Format::Rgba)?;
            let photo = Photo::new(pixels).with_light_ink(target.has_light_ink);
            let portrait = Portrait::new(photo, target.size, &self.options.with_pitch(pitch))?;
            let mut file = Vec::new();
            target.write_with_progress(
                &portrait.into_drawing(target.ink),
                &mut file,
                &|share| progress.report(share),
            )?;
            Ok(file)
        };
        write().map_err(message)
    }
}

impl Job {
    /// The target for a photo of this size, and the pitch to engrave at.
    fn target(
        &self,
        output: OutputOptions,
        format: FileFormat,
        photo: [usize; 2],
    ) -> Result<(Target, f32), OutputError> {
        let target = output.target(format, self.options.aspect_ratio(photo))?;
        Ok((
            target,
            target.pitch(self.is_pitched.then_some(self.options.pitch), self.options.pitch)?,
        ))
    }
}
