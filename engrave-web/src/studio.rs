//! The studio's downloads: the files that the command writes for the same pixels.

use std::error::Error;
use std::io::Write;

use engrave_core::options::number;
use engrave_core::{Colour, Format, Length, Pixels, Unit, ViewMut};
use engrave_hatch::{Cut, Impression, Options, Photo, Portrait, PortraitOptions, Span};
use engrave_ribbon::{AnySink, Finish, Ink, Page, Point, StrokeSink};
use wasm_bindgen::prelude::*;

use crate::engine::message;

/// The most pixels in a PNG, as for the command.
const MOST_PIXELS: u64 = engrave_core::Plane::MOST_PIXELS as u64;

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
    width: Option<Length>,
    nib: Option<f32>,
    /// Whether the nib was a number with no unit.
    is_nib_bare: bool,
    /// The ink and the paper.
    colours: [[u8; 4]; 2],
}

#[wasm_bindgen]
impl Job {
    /// No settings yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an option of the portrait; or `width`, `pen`, or `ink` or `paper` as `#rrggbb`.
    pub fn set(&mut self, name: &str, text: &str) -> Result<(), JsValue> {
        let length = |least: f32, most: f32| {
            Length::parse(text).filter(|length| (least..=most).contains(&length.pixels()))
        };
        match name {
            "width" => {
                self.width =
                    Some(length(1.0, 1e6).ok_or("width must be a length such as 800 or 120mm")?);
            }
            "pen" => {
                self.is_nib_bare = number(text).is_some();
                self.nib = Some(
                    length(0.03, 200.0).ok_or("the nib must be a length such as 0.3mm")?.pixels(),
                );
            }
            "ink" | "paper" => {
                let digits = text.strip_prefix('#').filter(|digits| {
                    digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
                });
                let rgb = digits
                    .and_then(|digits| u32::from_str_radix(digits, 16).ok())
                    .ok_or("a colour must be written as #rrggbb")?;
                self.colours[usize::from(name == "paper")] = (rgb << 8 | 0xff).to_be_bytes();
            }
            _ => self.options.set(name, text).map_err(message)?,
        }
        self.is_pitched |= name == "pitch";
        if self.is_nib_bare && self.is_physical() {
            return Err("at a physical width the nib needs a unit, as in 0.3mm".into());
        }
        Ok(())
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
    pub fn plan(&self, width: usize, height: usize) -> Vec<f32> {
        let (page, pitch) = self.page([width, height], Finish::default());
        [[page.size.x, page.size.y, pitch].as_slice(), &self.options.crop].concat()
    }

    /// The bytes of an `svg`, a `png` or a `pen` file.
    pub fn write(
        &self,
        kind: &str,
        rgba: &[u8],
        width: usize,
        height: usize,
        progress: &Progress,
    ) -> Result<Vec<u8>, JsValue> {
        let write = || -> Result<_, Box<dyn Error>> {
            let finish = Finish::DEFAULT.with_pen(self.nib.filter(|_| kind == "pen"));
            let (mut page, pitch) = self.page([width, height], finish);
            if finish.closes_gaps(pitch) {
                return Err("this nib would close the gaps between lines: the pitch must be at least twice its width".into());
            }
            let [ink, paper] = self.colours.map(Colour);
            let photo = Photo::new(Pixels::new(rgba, width, height, Format::Rgba)?)
                .with_light_ink(ink.is_light_on(paper));
            let portrait = Portrait::new(photo, page.size, &self.options.with_pitch(pitch))?;
            if kind == "png" {
                return png(
                    &portrait,
                    &Impression::new(page.fitting_scale(MOST_PIXELS), ink, paper),
                    progress,
                );
            }
            page.grid = portrait.grid();
            let mut svg = String::new();
            finish.write_svg(&mut svg, page, &|sink| trace(&portrait, sink, progress))?;
            Ok(svg.into_bytes())
        };
        write().map_err(message)
    }
}

impl Job {
    fn is_physical(&self) -> bool {
        self.width.is_some_and(|width| width.unit != Unit::Pixel)
    }

    fn page(&self, photo: [usize; 2], finish: Finish) -> (Page<'_>, f32) {
        let physical = self.is_physical();
        let size = Page::size_for(
            [self.width.map(Length::pixels), None],
            self.options.aspect_ratio(photo),
            physical,
        );
        let page = Page::new(size, 1.0)
            .with_inks(&self.colours[..1])
            .with_paper(self.colours[1])
            .with_physical(physical);
        (
            page,
            if self.is_pitched {
                self.options.pitch
            } else {
                finish.pitch(page, self.options.pitch)
            },
        )
    }
}

/// Passes strokes on, and tells how far down the page each begins.
struct Watched<'a>(AnySink<'a>, &'a dyn Fn(f32), bool);

impl StrokeSink for Watched<'_> {
    type Error = engrave_ribbon::Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Self::Error> {
        self.2 = true;
        self.0.begin(ink, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Self::Error> {
        if std::mem::take(&mut self.2) {
            self.1(at.y);
        }
        self.0.point(at, width)
    }

    fn end(&mut self) -> Result<(), Self::Error> {
        self.0.end()
    }
}

fn trace(
    portrait: &Portrait,
    sink: AnySink<'_>,
    progress: &Progress,
) -> Result<(), Box<dyn Error>> {
    let (size, count) = (portrait.size(), portrait.families().len());
    for done in 0..count {
        let report = |y: f32| progress.report((done as f32 + y / size.y) / count as f32);
        portrait.trace_family(done, &mut Watched(&mut *sink, &report, false))?;
    }
    Ok(())
}

fn png(
    portrait: &Portrait,
    impression: &Impression,
    progress: &Progress,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (size, scale) = (portrait.size(), impression.viewport.scale);
    let [width, height] = [size.x, size.y].map(|side| ((side * scale).round() as usize).max(1));
    if width as u64 * height as u64 > MOST_PIXELS {
        return Err("the PNG would be over the limit of 268 megapixels: lower the width".into());
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    let per_metre = (scale * Unit::Millimetre.pixels() * 1000.0).round() as u32;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    for top in (0..height).step_by(Span::ROWS) {
        let rows = Span::ROWS.min(height - top);
        let mut band = vec![[0; 4]; width * rows];
        portrait.print(impression, [0, top], ViewMut::new(&mut band, width, rows)?);
        stream
            .write_all(&band.iter().flat_map(|pixel| &pixel[..3]).copied().collect::<Vec<_>>())?;
        progress.report(top as f32 / height as f32);
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}
