//! `engrave portrait`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engrave_hatch::{Cut, Photo, Portrait, PortraitError, PortraitOptions};
use engrave_io::{FileFormat, Image};

use crate::notes::Given;
use crate::options::Flags;
use crate::picture::{PictureFlags, write_picture};
use crate::{Usage, batch, read, write};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave portrait me.jpg -o me.svg
  engrave portrait me.jpg --guide guide.png --vignette --width 120mm -o me.pdf
  engrave portrait me.jpg --cut rows --pitch 4 --ink ivory --paper '#14161c' -o me.png
  engrave portrait me.jpg --width 200mm --pen 0.3mm -o plot.svg
  engrave portrait me.jpg --width 90mm --invert --spread 0.08mm --dpi 508 --bits 1 -o slate.png
  engrave portrait album/*.jpg -o engraved --format pdf")]
pub(crate) struct Arguments {
    /// JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF files, or - for standard input. Transparency marks
    /// the subject. Several need a folder as the output
    #[arg(required = true, value_name = "PHOTO")]
    photos: Vec<PathBuf>,

    /// A picture of the photo's shape: red marks the subject, and blue its clothing. In one with
    /// no colour, white marks the subject
    #[arg(long, value_name = "FILE")]
    guide: Option<PathBuf>,

    /// A picture of the photo's shape, white where it is near, for the lines to bend over
    #[arg(long, value_name = "FILE")]
    depth: Option<PathBuf>,

    /// What the picture shows, kept as the file's title
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<PortraitOptions>,
}

/// A guide or a depth map: what it is called, its file, and its pixels.
type Companion<'a> = Option<(&'static str, &'a Path, Image)>;

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { photos, guide, depth, picture, .. } = arguments;
    let others: Vec<_> = guide.iter().chain(depth).cloned().collect();
    let is_batch = batch::is_wanted(photos, &picture.output);
    let format = if is_batch { picture.folder_format() } else { picture.format()? };
    write::check_is_not_input(&picture.output, photos.iter().chain(&others))?;
    let companions = [open("guide", guide)?, open("depth map", depth)?];
    let job =
        |photo: &Path, output: &Path| engrave(arguments, given, &companions, format, photo, output);
    if is_batch {
        return batch::run(photos, &others, &picture.output, format, job);
    }
    job(&photos[0], &picture.output)?.into_iter().for_each(|report| eprintln!("{report}"));
    Ok(())
}

fn open<'a>(name: &'static str, path: &'a Option<PathBuf>) -> Result<Companion<'a>> {
    path.as_deref().map(|path| Ok((name, path, read::image(path)?))).transpose()
}

fn engrave(
    arguments: &Arguments,
    given: &Given,
    companions: &[Companion<'_>; 2],
    format: FileFormat,
    input: &Path,
    output: &Path,
) -> Result<Option<String>> {
    let options = &arguments.options.values;
    let image = read::image(input)?;
    let pixels = image.pixels();
    let target = arguments.picture.target(format, options.aspect_ratio(pixels.size()), given)?;
    let pitch = target.pitch(given.has("pitch").then_some(options.pitch), options.pitch);
    let options = options.with_pitch(pitch.map_err(Usage::from)?);
    let [guide, depth] = companions.each_ref().map(|companion| -> Result<_> {
        let Some((name, path, image)) = companion else { return Ok(None) };
        Photo::check_shape(name, image.pixels().size(), pixels.size())
            .with_context(|| format!("{} with {}", input.display(), path.display()))?;
        Ok(Some(image.pixels()))
    });
    let photo = Photo::new(pixels)
        .with_guide(guide?)
        .with_depth(depth?)
        .with_light_ink(target.has_light_ink);
    note_idle_flags(given, &options, &photo);
    let portrait = Portrait::new(photo, target.size, &options).map_err(|error| match error {
        PortraitError::TooFine => Usage(format!("--pitch {}: {error}", options.pitch)).into(),
        PortraitError::Size => Usage(format!("--width and --height: {error}")).into(),
        _ => anyhow::anyhow!("{}: {error}", input.display()),
    })?;
    drop(image);
    write_picture(
        output,
        &target,
        &portrait.into_drawing(target.ink).with_title(arguments.alt.as_deref()),
    )
}

/// Tells of each flag that the other flags, or the photo, leave nothing to do.
fn note_idle_flags(given: &Given, options: &PortraitOptions, photo: &Photo<'_>) {
    if given.has("background") && !photo.has_subject() {
        given.ignore(&["background"], "on an opaque photo with no --guide, which is all subject");
    }
    if options.cut == Cut::Rows {
        given.ignore(&["crosshatch"], "with --cut rows");
    }
    if options.relief == 0.0 {
        given.ignore(&["depth"], "with --relief 0");
    }
    if !(given.has("width") && given.has("height")) {
        given.ignore(
            &["fit", "position"],
            "on a page of the photo's own shape: give both --width and --height",
        );
    }
}
