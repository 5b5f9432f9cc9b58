//! `engrave ornament`.

use anyhow::Result;
use engrave_core::NamedInk;
use engrave_ornament::{Kind, Ornament, OrnamentError, OrnamentOptions};

use crate::Usage;
use crate::notes::Given;
use crate::options::Flags;
use crate::picture::PictureFlags;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:
  engrave ornament rosette --seed 7 --ink darkgreen --accent sienna -o rosette.svg
  engrave ornament border --page A4 --width 190mm --height 277mm --depth 14mm -o border.pdf
  engrave ornament ground --width 150mm --height 70mm -o ground.pdf",
    mut_arg("kind", |kind| kind.long(None).default_value(None).required(true).value_name("KIND").help_heading(None))
)]
pub(crate) struct Arguments {
    /// The ink of its lace, written as --ink is. Left alone, it is the same
    #[arg(long, value_name = "COLOUR", help_heading = "Colour")]
    accent: Option<NamedInk>,
    /// What the picture shows, kept as the file's title
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    options: Flags<OrnamentOptions>,
}

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { accent, alt, picture, options: Flags { values: options } } = arguments;
    let target = picture.target(picture.format()?, options.kind.aspect_ratio(), given)?;
    target.pitch(options.pitch, 0.0).map_err(Usage::from)?;
    given.ignore(&["invert"], "on an ornament, which has no tone to turn round");
    if options.kind == Kind::Ground {
        given.ignore(&["depth", "dark", "swell"], "on a ground");
    }
    // A pen would take long over solid ink, and could not taper a line.
    let options = match target.nib() {
        Some(_) => options
            .with_dark(options.dark == Some(true))
            .with_swell(if given.has("swell") { options.swell } else { 0.0 }),
        None => *options,
    };
    let (size, ink, thinnest) = (target.size, target.ink, target.thinnest_line());
    let compose = |options: &OrnamentOptions| {
        Ornament::with_thinnest(size, options, thinnest).map_err(|error| match error {
            OrnamentError::TooFine => Usage(format!("--pitch: {error}")),
            _ => Usage(format!("--width and --height: {error}")),
        })
    };
    let pitch = compose(&options)?.pitch();
    picture.write(target, &[], given, |coarsening| {
        let options = if coarsening > 1.0 {
            options.with_pitch((pitch * coarsening).min(1000.0))
        } else {
            options
        };
        Ok(compose(&options)?.to_drawing(ink, accent.unwrap_or(ink))?.with_title(alt.as_deref()))
    })
}
