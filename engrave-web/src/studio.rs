//! The studio's downloads: the files that the command writes for the same pixels.

use std::error::Error;

use engrave_burin::{Analysis, Burin, Options, Photo, PortraitOptions, Request};
use engrave_core::Pixels;
use engrave_core::options::OptionError;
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
    analysis: Option<Analysis>,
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

        // Other faults may be passing ones, as when the ink is changed and then the paper.
        match self.output.with_ink(Colour::BLACK.into()).with_paper(None).target(FORMATS[0], 1.0) {
            Err(error @ OutputError::NeedsUnit { .. }) => Err(message(error)),
            _ => Ok(()),
        }
    }

    /// Sets the photo's analysis, from its stored form.
    pub fn analysis(&mut self, stored: &[u8]) -> Result<(), JsValue> {
        self.analysis = Some(Analysis::from_bytes(stored).map_err(message)?);
        Ok(())
    }

    /// The word that an option's control shows, however it was written.
    pub fn word(&self, name: &str) -> Option<String> {
        let PortraitOptions { cut, subject, background, frame, .. } = self.options;
        Some(match name {
            "cut" => cut.to_string(),
            "subject" => subject.to_string(),
            "frame" => frame.to_string(),
            "background" => background.to_string(),
            _ => return None,
        })
    }

    /// The same for a number.
    pub fn shown(&self, name: &str) -> Option<f32> {
        let options = &self.options;
        Some(match name {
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

    /// For a photo of this size: the page's width and height, the pitch, and the left, top, width and
    /// height of the part that shows.
    pub fn plan(&self, width: usize, height: usize) -> Result<Vec<f32>, JsValue> {
        let plain = OutputOptions::DEFAULT.with_width(self.output.width);
        let (target, request) = self
            .target(self.analysis.as_ref(), plain, FORMATS[0], [width, height])
            .map_err(message)?;
        let pitch = request.pitch([width, height], target.size).map_err(message)?;
        let shown = request.window(None).map_or(self.options.crop, |window| {
            [window.min.x, window.min.y, window.size().x, window.size().y]
        });
        Ok([[target.size.x, target.size.y, pitch].as_slice(), &shown].concat())
    }

    /// Whether the burin could cut a photo of this size, at the pitch that is set.
    pub fn suits_burin(&self, width: usize, height: usize) -> Result<bool, JsValue> {
        let plain = OutputOptions::DEFAULT.with_width(self.output.width);
        let (target, _) = self
            .target(self.analysis.as_ref(), plain, FORMATS[0], [width, height])
            .map_err(message)?;
        Ok(self.options.pitch.is_none_or(|pitch| Burin::fits(target.size, pitch)))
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

            let pixels = Pixels::new(rgba, width, height, engrave_core::Format::Rgba)?;
            let analysis = self.analysis.clone().unwrap_or_else(|| Analysis::new(pixels));
            let (target, request) =
                self.target(Some(&analysis), self.output.with_pen(pen), format, [width, height])?;
            let photo = Photo::new(pixels).with_light_ink(target.has_light_ink);
            let drawing = request.to_drawing(photo, target.size, target.ink)?;
            let mut file = Vec::new();
            target.write_with_progress(&drawing, &mut file, &|share| progress.report(share))?;
            Ok(file)
        };
        write().map_err(message)
    }
}

impl Job {
    /// The target for a photo of this size, and the request that suits it.
    fn target<'a>(
        &self,
        analysis: Option<&'a Analysis>,
        output: OutputOptions,
        format: FileFormat,
        photo: [usize; 2],
    ) -> Result<(Target, Request<'a>), OutputError> {
        let request = Request::new(analysis, &self.options);
        let target = output.target(format, request.aspect_ratio(photo))?;
        let pitch = target.pitch(self.options.pitch, PortraitOptions::USUAL_PITCH)?;
        let request = request
            .with_usual_pitch(pitch)
            .with_finest_pitch(target.finest_pitch())
            .with_nib(target.nib());
        Ok((target, request))
    }
}
