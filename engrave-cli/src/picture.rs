//! The flags that every picture command shares, and writing the picture that they ask for.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Arg;
use clap::builder::PossibleValuesParser;
use engrave_core::{Colour, Unit};
use engrave_io::{
    Drawing, FORMATS, FileFormat, Options, OutputOptions, PlotStats, Target, WriteError,
};
use engrave_ribbon::{Error, Page};

use crate::notes::{Given, note};
use crate::options::Flags;
use crate::{Usage, is_stream, write};

/// Where a picture goes, and its size, its colours and the process that it is for.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Picture", mut_args = arrange)]
pub(crate) struct PictureFlags {
    /// The file to write, or - for standard output. Its extension picks the format
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::AnyPath)]
    pub(crate) output: PathBuf,
    /// The format for a folder or for standard output. Left alone, it is SVG
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(FORMATS.iter().map(|format| format.extension)))]
    format: Option<String>,
    #[command(flatten)]
    options: Flags<OutputOptions>,
}

/// Sets the output's options under their own headings in the help.
fn arrange(flag: Arg) -> Arg {
    const PROCESS: &str = "Print, pen and laser";
    match flag.get_id().as_str() {
        // These must not take the word that follows, which may be a wordmark's text.
        "invert" | "mirror" => flag.help_heading(PROCESS).require_equals(true),
        "pen" | "min-line" | "spread" | "bits" => flag.help_heading(PROCESS),
        name if output_flags().any(|own| own == name) => flag.help_heading("Picture"),
        _ => flag,
    }
}

/// The flags that only a picture has, and a shader does not.
pub(crate) fn output_flags() -> impl Iterator<Item = &'static str> {
    OutputOptions::TABLE.iter().map(|spec| spec.name).chain(["format"])
}

/// The format that a file's name ends in.
pub(crate) fn format_of(path: &Path) -> Option<FileFormat> {
    FileFormat::named(path.extension()?.to_str()?)
}

/// Says so if a file with no paper of its own is cut for dark paper, because of its ink.
pub(crate) fn note_assumed_paper(ink: Colour, paper: Colour) {
    if !paper.is_mostly_opaque() && ink.is_light_on(paper) {
        note(
            "the ink is near white, so the picture is cut for dark paper, and is a negative on white: --paper says which",
        );
    }
}

impl PictureFlags {
    /// The format for the files of a folder.
    pub(crate) fn folder_format(&self) -> FileFormat {
        self.format.as_deref().and_then(FileFormat::named).unwrap_or(FORMATS[0])
    }

    /// The format of the one output.
    pub(crate) fn format(&self) -> Result<FileFormat, Usage> {
        let name = self.output.display();
        match (format_of(&self.output), self.format.as_deref().and_then(FileFormat::named)) {
            (Some(named), Some(given)) if named != given => {
                Err(Usage(format!("--format {} does not suit --output {name}", given.extension)))
            }
            (Some(format), _) | (_, Some(format)) => Ok(format),
            _ if is_stream(&self.output) => Ok(FORMATS[0]),
            _ => {
                let endings: Vec<_> = FORMATS.iter().map(|format| format.extension).collect();
                let (others, last) = endings.split_at(endings.len() - 1);
                Err(Usage(format!(
                    "--output {name}: the name must end in .{} or .{}",
                    others.join(", ."),
                    last[0]
                )))
            }
        }
    }

    /// The target for a picture whose own width is `aspect_ratio` times its height. It tells the
    /// user what was assumed, and which flags have no effect.
    pub(crate) fn target(
        &self,
        format: FileFormat,
        aspect_ratio: f32,
        given: &Given,
    ) -> Result<Target, Usage> {
        let options = &self.options.values;
        let target = options.target(format, aspect_ratio)?;
        if !format.has_pixels {
            given.ignore(&["scale", "dpi", "bits"], "on an SVG or a PDF, which has no pixels");
        } else if options.scale.or(options.dpi).is_none()
            && target.scale != Page::usual_scale(target.is_physical)
        {
            let dpi = target.scale * Unit::Inch.pixels();
            note(&format!("the PNG has {dpi} dpi, to stay under the limit of 268 megapixels"));
        }
        note_assumed_paper(target.ink, target.paper);
        if target.ink.is_light_on(target.paper) {
            given.ignore(
                &["invert"],
                "with ink that is lighter than the paper: lines carry the light already",
            );
        }
        Ok(target)
    }

    /// Writes the one output, and tells what a plot will cost.
    pub(crate) fn write(&self, target: &Target, drawing: &Drawing) -> Result<()> {
        write_picture(&self.output, target, drawing)?
            .into_iter()
            .for_each(|report| eprintln!("{report}"));
        Ok(())
    }
}

/// Writes a picture. With a pen, it returns a line that says what the plot will cost.
pub(crate) fn write_picture(
    path: &Path,
    target: &Target,
    drawing: &Drawing,
) -> Result<Option<String>> {
    let mut plot = None;
    let written = write::atomically(path, |file| {
        plot = target.write(drawing, file)?;
        Ok(())
    });
    written.map_err(|error| match error.downcast_ref() {
        Some(WriteError::Drawing(cause @ Error::TooManyPasses)) => {
            Usage(format!("--pen: {cause}; use a wider one, or a finer --pitch")).into()
        }
        _ => error,
    })?;
    Ok(plot.map(|PlotStats { ink, travel, lifts, .. }| {
        let [ink, travel] =
            [ink, travel].map(|pixels| pixels / f64::from(1000.0 * Unit::Millimetre.pixels()));
        format!("{}: {ink:.2} m of ink, {travel:.2} m of travel, {lifts} pen lifts", path.display())
    }))
}
