//! `engrave mountains` and `engrave sea`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use engrave_core::NamedInk;
use engrave_project::Picture;
use engrave_terrain::{Mountains, MountainsOptions, Peaks, Sea, SeaOptions, Terrain};

use crate::notes::Given;
use crate::options::Flags;
use crate::picture::{PictureFlags, output_flags};
use crate::{read, write};

/// The most bytes in a table of peaks: a hundred times a full one.
const MOST_TABLE_BYTES: u64 = 1 << 20;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave mountains --width 1600 --height 700 -o range.png
  engrave mountains --seed 12 --width 280mm --pen 0.2mm -o plot.svg
  engrave mountains --peaks alps.json -o alps.frag      (the WebGL shader)")]
pub(crate) struct MountainsArguments {
    /// A table of peaks in JSON, or - for standard input. It replaces --seed
    #[arg(long, value_name = "FILE")]
    peaks: Option<PathBuf>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<MountainsOptions>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave sea --ink navy --accent gold -o sea.svg
  engrave sea --width 280mm --pen 0.3mm -o two-pens.svg
  engrave sea -o sea.frag      (the WebGL shader)")]
pub(crate) struct SeaArguments {
    /// The ink of the sun and its reflection, written as --ink is
    #[arg(long, value_name = "COLOUR", default_value = "#e34234", help_heading = "Colour")]
    accent: NamedInk,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<SeaOptions>,
}

pub(crate) fn mountains(arguments: &MountainsArguments, given: &Given) -> Result<()> {
    let MountainsArguments { peaks, picture, options: Flags { values } } = arguments;
    write::check_is_not_input(&picture.output, peaks)?;
    if peaks.is_some() {
        given.ignore(&["seed"], "with --peaks, which replaces it");
    }
    let peaks = match peaks {
        Some(path) => Peaks::parse(&read::text(path, MOST_TABLE_BYTES)?)
            .with_context(|| path.display().to_string())?,
        None => Peaks::compose(values.seed),
    };
    let range = Mountains::new(peaks);
    let landscape =
        Picture::Mountains(&range, given.has("pitch").then_some(values.pitch), values.time);
    run(picture, given, &range, landscape, arguments.peaks.as_slice())
}

pub(crate) fn sea(arguments: &SeaArguments, given: &Given) -> Result<()> {
    let SeaArguments { accent, picture, options: Flags { values } } = arguments;
    run(
        picture,
        given,
        &Sea,
        Picture::Sea(*accent, given.has("pitch").then_some(values.pitch), values.time),
        &[],
    )
}

fn run(
    picture: &PictureFlags,
    given: &Given,
    scene: &dyn Terrain,
    landscape: Picture<'_>,
    inputs: &[PathBuf],
) -> Result<()> {
    if !picture.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("frag")) {
        return picture.write(landscape, inputs, given, None);
    }
    let flags: Vec<_> = output_flags().chain(["accent", "pitch", "time"]).collect();
    given.ignore(&flags, "on a shader, which takes its page, its inks and its moment as uniforms");
    let mut shader = String::new();
    scene.write_shader(&mut shader)?;
    write::atomically(&picture.output, |file| Ok(file.write_all(shader.as_bytes())?))
}
