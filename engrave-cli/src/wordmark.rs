//! `engrave wordmark`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use engrave_io::{Font, FontStack, FontStyle, TextError, read_logo};
use engrave_project::Picture;
use engrave_wordmark::{Shape, WordmarkOptions};

use crate::notes::{Given, note};
use crate::options::Flags;
use crate::picture::PictureFlags;
use crate::{Usage, read, write};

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
    after_long_help = format!("The built-in font is Archivo, under this licence:\n\n{}", Font::ARCHIVO_LICENCE)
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
    picture.format()?;
    let inputs: Vec<_> = font.iter().chain(shape).cloned().collect();
    write::check_is_not_input(&picture.output, &inputs)?;

    let shape = match shape {
        Some(path) => read::file(path, |file| Ok(read_logo(file)?))?,
        None => set_text(text.as_deref().unwrap_or_default(), font.as_deref())?,
    };
    picture.write(
        Picture::Wordmark(&shape, *options),
        &inputs,
        given,
        alt.as_deref().or(text.as_deref()),
    )
}

/// Sets `text` in the font at `path`, or in Archivo. The system's fonts stand in for letters that it lacks.
fn set_text(text: &str, path: Option<&Path>) -> Result<Shape> {
    let font = path.map(|path| read::file(path, |file| Ok(Font::read(file)?))).transpose()?;
    let font = font.unwrap_or(Font::ARCHIVO);
    let style = FontStyle::of_name(&font.name().unwrap_or_default());
    let mut fonts = FontStack::new(font);
    let shape = fonts
        .cover(text, [], |character| Font::of_system(character, style, None))
        .and_then(|notes| {
            notes.iter().for_each(|own| note(&own.to_string()));
            fonts.shape(text)
        });
    shape.map_err(|error| match (&error, path) {
        (TextError::Font(_) | TextError::Missing(_), Some(path)) => {
            anyhow!("{}: {error}", path.display())
        }
        (TextError::Font(_) | TextError::Missing(_), None) => {
            anyhow!("Archivo: {error}; give another with --font")
        }
        _ => Usage(error.to_string()).into(),
    })
}
