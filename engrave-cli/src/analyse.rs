//! `engrave analyse`, and the analysis of a photo that the other commands use.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use engrave_vision::{Analysis, Pixels, overlay};

use crate::progress::Progress;
use crate::{Usage, batch, is_stream, read, write};

/// The longer side of the picture that shows an analysis, in pixels.
const OVERLAY_SIDE: usize = 1200;
/// The ending of a stored analysis.
pub(crate) const EXTENSION: &str = "analysis";

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave analyse me.jpg -o me.analysis
  engrave analyse me.jpg -o found.png
  engrave analyse team/*.jpg -o analyses

The models are from MediaPipe, copyright Google LLC, under the Apache License 2.0, and converted to ONNX.")]
pub(crate) struct Arguments {
    /// JPEG, PNG, WebP, GIF, TIFF, BMP, HEIC or AVIF files, or - for standard input. Several need a folder as
    /// the output
    #[arg(required = true, value_name = "PHOTO")]
    photos: Vec<PathBuf>,
    /// The file to write, or - for standard output. A .analysis file stores what was found; a .png file shows it
    /// over the photo
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::AnyPath)]
    output: PathBuf,
}

pub(crate) fn run(Arguments { photos, output }: &Arguments) -> Result<()> {
    write::check_is_not_input(output, photos)?;
    if batch::is_wanted(photos, output) {
        return batch::run(photos, &[], output, EXTENSION, |photo, output| {
            analyse(photo, output, false).map(|()| Vec::new())
        });
    }
    let is_picture = match output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("png") => true,
        Some(EXTENSION) => false,
        _ if is_stream(output) => false,
        _ => {
            return Err(Usage(format!(
                "--output {}: the name must end in .{EXTENSION} or .png",
                output.display()
            ))
            .into());
        }
    };
    Progress::OWN.stage("analysing");
    analyse(&photos[0], output, is_picture)
}

fn analyse(photo: &Path, output: &Path, is_picture: bool) -> Result<()> {
    let image = engrave_project::while_loading_models(true, || read::image(photo))?;
    let analysis = engrave_project::analyse(image.pixels());
    write::atomically(output, |file| {
        if is_picture {
            write_overlay(image.pixels(), &analysis, file)
        } else {
            Ok(file.write_all(&analysis.to_bytes())?)
        }
    })
}

fn write_overlay(photo: Pixels<'_>, analysis: &Analysis, file: &mut dyn Write) -> Result<()> {
    let (pixels, [width, height]) = overlay(photo, analysis, OVERLAY_SIDE);
    let mut encoder = png::Encoder::new(file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// A stored analysis, and its file.
#[derive(Debug)]
pub(crate) struct Stored<'a>(&'a Path, Analysis);

impl<'a> Stored<'a> {
    pub(crate) fn open(path: Option<&'a Path>) -> Result<Option<Self>> {
        let open = |path| {
            read::file(path, |file| {
                Ok(Self(
                    path,
                    Analysis::from_bytes(&read::at_most(file, Analysis::MOST_BYTES as u64)?)?,
                ))
            })
        };
        path.map(open).transpose()
    }
}

/// The stored analysis, if it is this photo's. With none, it is what the models find if that `is_needed`, and
/// otherwise an empty one.
pub(crate) fn of(
    name: &Path,
    photo: Pixels<'_>,
    stored: Option<&Stored<'_>>,
    is_needed: bool,
) -> Result<Analysis> {
    let Some(Stored(path, analysis)) = stored else {
        return Ok(if is_needed { engrave_project::analyse(photo) } else { Analysis::new(photo) });
    };
    analysis.check(photo).with_context(|| format!("{} with {}", name.display(), path.display()))?;
    Ok(analysis.clone())
}
