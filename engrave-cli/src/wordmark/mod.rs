//! `engrave wordmark`.

mod logo;
mod text;
mod undrawn;

use std::path::PathBuf;

use anyhow::{Context, Result};
use engrave_core::{Format, Pixels};
use engrave_wordmark::{Shape, Wordmark, WordmarkError, WordmarkOptions};
use tiny_skia::Pixmap;

use crate::artwork::Artwork;
use crate::notes::Given;
use crate::options::Flags;
use crate::picture::PictureFlags;
use crate::{Usage, write};

/// Words and vector logos are drawn on this many pixels, which keeps corners sharp on a poster.
const MASK_PIXELS: f32 = 4_000_000.0;
/// But on no more than this many along a side.
const MASK_SIDE: f32 = 32_000.0;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("lamp", |flag| flag.value_name("X,Y")),
    mut_arg("torch", |flag| flag.require_equals(true)),
    after_help = "Examples:
  engrave wordmark Burin -o burin.svg
  engrave wordmark 'Fine & Co' --font Lora.ttf --lamp 0.9,0 --width 180mm -o sign.png
  engrave wordmark --shape logo.svg --ink ivory -o logo.png

The built-in font is Archivo, copyright 2020 The Archivo Project Authors, under the SIL Open \
Font License 1.1.",
    after_long_help = concat!(
        "The built-in font is Archivo, under this licence:\n\n",
        include_str!("../../fonts/OFL.txt")
    )
)]
pub(crate) struct Arguments {
    /// One line, in any script that the font has
    #[arg(required_unless_present = "shape")]
    text: Option<String>,

    /// A TrueType, OpenType, WOFF or WOFF2 file, in place of Archivo. A variable font is set at its heaviest
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// A logo in place of the text: an SVG, or a picture such as a PNG
    #[arg(long, value_name = "FILE", conflicts_with_all = ["text", "font"])]
    shape: Option<PathBuf>,

    /// What the picture shows, kept as the file's title. Left alone, it is the text
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<WordmarkOptions>,
}

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { text, font, shape, alt, picture, options: Flags { values: options } } =
        arguments;
    let format = picture.format()?;
    write::check_is_not_input(&picture.output, font.iter().chain(shape))?;

    let shape = match shape {
        Some(path) => logo::shape(path)?,
        None => text::shape(text.as_deref().unwrap_or_default(), font.as_deref())?,
    };
    let sheet = picture.sheet(format, shape.aspect_ratio(options), given)?;
    let cut = |pitch| {
        Wordmark::new(&shape, sheet.size, &options.with_pitch(pitch)).map_err(|error| match error {
            WordmarkError::TooFine => Usage(format!("--pitch: {error}")),
            _ => Usage(format!("--width and --height: {error}")),
        })
    };
    let mut wordmark = cut(options.pitch)?;
    let pitch = sheet.pitch(wordmark.pitch(), options.pitch.is_some())?;
    if pitch != wordmark.pitch() {
        wordmark = cut(Some(pitch))?;
    }
    if options.shadow > 0.0 && !wordmark.has_shadow() {
        given
            .ignore(&["shadow"], "at this size and pitch, where a shadow would be stray scratches");
    }
    let lighting = wordmark
        .lighting()
        .with_light_ink(sheet.has_light_ink())
        .with_hairline(sheet.finish.tool());
    let artwork = Artwork {
        grid: wordmark.grid(),
        title: alt.as_deref().or(text.as_deref()),
        parts: 1,
        trace: &|_, mut sink| Ok(wordmark.trace(&lighting, &mut sink)?),
        print: None,
    };
    write::picture(&picture.output, &sheet, &artwork)
}

/// The scale at which a drawing of this size makes a good mask.
fn mask_scale(width: f32, height: f32) -> f32 {
    (MASK_PIXELS / width / height).sqrt().min(MASK_SIDE / width.max(height))
}

/// The shape that `draw` paints on a clear picture of about this size.
fn drawn(size: [f32; 2], draw: impl FnOnce(&mut Pixmap)) -> Result<Shape> {
    let [width, height] = size.map(|side| (side.ceil() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).context("it is too large to draw")?;
    draw(&mut pixmap);
    let rgba = pixmap.take_demultiplied();
    Ok(Shape::new(Pixels::new(&rgba, width as usize, height as usize, Format::Rgba)?)?)
}
