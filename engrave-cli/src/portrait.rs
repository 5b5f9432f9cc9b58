//! `engrave portrait`.

use std::path::PathBuf;

use anyhow::Result;
use engrave_hatch::{Impression, Photo, Portrait, PortraitError, PortraitOptions};

use crate::artwork::Artwork;
use crate::options::Flags;
use crate::picture::{Format, PictureFlags};
use crate::read::Decoded;
use crate::{Usage, write};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave portrait me.jpg -o me.svg
  engrave portrait me.jpg --guide guide.png --vignette --width 120mm -o me.png
  engrave portrait me.jpg --cut rows --pitch 4 --ink ivory --paper '#14161c' -o me.png")]
pub(crate) struct Arguments {
    /// A JPEG, PNG, WebP, GIF, TIFF or BMP file. Transparency marks the subject
    photo: PathBuf,

    /// A picture of the photo's shape: red marks the subject, and blue its clothing
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,

    /// A picture of the photo's shape, white where it is near, for the lines to bend over
    #[arg(long, value_name = "FILE")]
    depth: Option<PathBuf>,

    /// What the picture shows, kept as the title of an SVG
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<PortraitOptions>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { photo, guide, depth, alt, picture, options: Flags(options) } = arguments;
    let format = Format::of(&picture.output)?;
    write::check_is_not_input(&picture.output, [photo].into_iter().chain(guide).chain(depth))?;

    let decoded = Decoded::open(photo)?;
    let pixels = decoded.pixels()?;
    let sheet = picture.sheet(format, options.aspect_ratio(pixels.size()))?;
    let companion = |path: &Option<PathBuf>, name| -> Result<Option<Decoded>> {
        let Some(path) = path else { return Ok(None) };
        let decoded = Decoded::open(path)?;
        Photo::check_shape(name, decoded.pixels()?.size(), pixels.size())
            .map_err(|error| anyhow::anyhow!("{}: {error}", path.display()))?;
        Ok(Some(decoded))
    };
    let (guide, depth) = (companion(guide, "guide")?, companion(depth, "depth map")?);
    let photo = Photo::new(pixels)
        .with_guide(guide.as_ref().map(Decoded::pixels).transpose()?)
        .with_depth(depth.as_ref().map(Decoded::pixels).transpose()?)
        .with_light_ink(sheet.has_light_ink());
    let portrait = Portrait::new(photo, sheet.size, options).map_err(|error| match error {
        PortraitError::TooFine => Usage(format!("--pitch {}: {error}", options.pitch)).into(),
        PortraitError::Size => Usage(format!("--width and --height: {error}")).into(),
        _ => anyhow::anyhow!("{}: {error}", arguments.photo.display()),
    })?;

    let impression = Impression::new(sheet.scale, sheet.ink, sheet.paper);
    let artwork = Artwork {
        grid: portrait.grid(),
        title: alt.as_deref(),
        trace: &|mut sink| Ok(portrait.trace(&mut sink)?),
        print: Some(&|top, band| portrait.print(&impression, [0, top], band)),
    };
    write::picture(&picture.output, &sheet, &artwork)
}
