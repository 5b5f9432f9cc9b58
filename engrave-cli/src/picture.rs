//! The flags that every picture command shares, and the target that they ask for.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Arg;
use clap::builder::PossibleValuesParser;
use engrave_io::{
    Equipment, FORMATS, FileFormat, FileKind, Machine, Options, OutputOptions, Target, read_tones,
};
use engrave_project::Destination;

use crate::notes::Given;
use crate::options::Flags;
use crate::{Usage, is_stream, read};

/// The most bytes in a machine's profile or a table of tones: a hundred times a full one.
const MOST_PROFILE_BYTES: u64 = 1 << 17;

/// The headings of the help, and the flags under each in their order.
const HEADINGS: [(&str, &[&str]); 5] = [
    ("File", &["output", "format", "editable", "split", "preview", "scale", "dpi", "bits"]),
    ("Size and page", &["width", "height", "page", "margin", "bleed", "outline"]),
    ("Colour", &["ink", "inks", "paper", "print-paper", "pdf-x"]),
    ("Plotter", &["pen", "plot-time", "machine", "speed"]),
    (
        "Laser and press",
        &["material", "power", "spot", "min-line", "spread", "curve", "invert", "mirror"],
    ),
];

/// Where a picture goes, and its size, its colours and the process that it is for.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "File", mut_args = arrange)]
pub(crate) struct PictureFlags {
    /// The file to write, or - for standard output. Its extension picks the format
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::AnyPath)]
    pub(crate) output: PathBuf,
    /// The format for a folder or for standard output. Left alone, it is SVG
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(FORMATS.iter().map(|format| format.extension)))]
    format: Option<String>,
    /// Write a file for each ink, with its number and its name after OUT's
    #[arg(long)]
    pub(crate) split: bool,
    /// Also write a PNG of how the work will look: the plot on its paper, or the burn on its material
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    pub(crate) preview: Option<PathBuf>,
    #[command(flatten)]
    options: Flags<OutputOptions>,
    /// The plotter or the laser: grbl-z, grbl-servo, grbl-laser, axidraw, hp7475a, hp7440a, or a profile in TOML
    #[arg(long, value_name = "NAME|FILE", value_hint = clap::ValueHint::FilePath)]
    machine: Option<PathBuf>,
    /// The tones that were measured on a test card, to correct for
    #[arg(long, value_name = "FILE")]
    curve: Option<PathBuf>,
}

/// Sets the output's flags under their own headings in the help.
fn arrange(flag: Arg) -> Arg {
    let id = flag.get_id().clone();
    let place = |(heading, flags): (&'static str, &[&str])| {
        Some((heading, flags.iter().position(|own| *own == id)?))
    };
    let Some((heading, order)) = HEADINGS.into_iter().find_map(place) else { return flag };
    // These must not take the word that follows, which may be a wordmark's text.
    flag.help_heading(heading)
        .display_order(order)
        .require_equals(["editable", "invert", "mirror", "print-paper"].contains(&id.as_str()))
}

/// The flags that only a picture has, and a shader does not.
pub(crate) fn output_flags() -> impl Iterator<Item = &'static str> {
    OutputOptions::TABLE
        .iter()
        .map(|spec| spec.name)
        .chain(["format", "split", "preview", "machine", "curve"])
}

/// The format that a file's name ends in.
pub(crate) fn format_of(path: &Path) -> Option<FileFormat> {
    FileFormat::named(path.extension()?.to_str()?)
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

    pub(crate) fn options(&self) -> OutputOptions {
        self.options.values
    }

    fn built_in_machine(&self) -> Option<Machine> {
        Machine::named(self.machine.as_ref()?.to_str()?)
    }

    /// The files that these flags read.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        self.machine
            .iter()
            .filter(|_| self.built_in_machine().is_none())
            .chain(&self.curve)
            .cloned()
            .collect()
    }

    /// Reads the machine and the curve.
    pub(crate) fn equipment(&self) -> Result<Equipment> {
        let name = |path: &Path| path.display().to_string();
        let profile = |path: &Path| {
            let names = Machine::NAMES.join(", ");
            ensure!(
                path.exists(),
                Usage(format!(
                    "--machine {}: it must be one of {names}, or a profile's file",
                    name(path)
                ))
            );
            Machine::parse(&read::text(path, MOST_PROFILE_BYTES)?).with_context(|| name(path))
        };
        let curve = |path: &Path| {
            read_tones(&read::text(path, MOST_PROFILE_BYTES)?).with_context(|| name(path))
        };
        let machine =
            self.built_in_machine().map(Ok).or_else(|| self.machine.as_deref().map(profile));
        Ok(Equipment::new(machine.transpose()?, self.curve.as_deref().map(curve).transpose()?))
    }

    /// Where a picture in this format goes.
    pub(crate) fn destination(&self, format: FileFormat) -> Result<Destination> {
        let mut destination = Destination::new(format.extension, self.options())?;
        destination.equipment = self.equipment()?;
        destination.is_split = self.split;
        Ok(destination)
    }

    /// Checks a target against these flags, and tells the user its notes.
    pub(crate) fn reviewed(&self, target: Target, given: &Given) -> Result<Target> {
        self.check(&target)?;
        given.tell(&target.notes, None);
        Ok(target)
    }

    /// Refuses flags that ask for files which cannot be.
    fn check(&self, target: &Target) -> Result<(), Usage> {
        let preview = self.preview.as_deref();
        let fault = if preview.is_some_and(|path| {
            format_of(path).is_none_or(|format| format.kind != FileKind::Pixels)
        }) {
            "--preview: the name must end in .png"
        } else if preview.is_some_and(|path| {
            std::path::absolute(path).ok() == std::path::absolute(&self.output).ok()
        }) {
            "--preview must be another file than --output"
        } else if self.split && self.options().print_paper {
            "--print-paper cannot be used with --split: each file's paper would hide the other inks"
        } else if self.split && is_stream(&self.output) {
            "--split needs a file's name as the --output"
        } else if target.is_one_bit && target.inks.is_some() && !self.split {
            "--bits 1 holds only one ink: add --split, for a file to each"
        } else {
            return Ok(());
        };
        Err(Usage(fault.into()))
    }
}
