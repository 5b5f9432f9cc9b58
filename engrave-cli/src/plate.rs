//! `engrave plate`.

use anyhow::Result;
use engrave_plates::{PLATES, PlateOptions};
use engrave_project::Picture;

use crate::notes::Given;
use crate::options::Flags;
use crate::picture::PictureFlags;
use crate::write;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:
  engrave plate --list
  engrave plate ship -o ship.svg
  engrave plate watch --phase 0.25 --width 180mm --ink ivory --paper '#14161c' -o watch.png",
    mut_arg("name", |name| name.long(None).default_value(None).required(true).value_name("NAME").help_heading(None))
)]
pub(crate) struct Arguments {
    /// Print the plates' names, one a line
    #[arg(long, exclusive = true)]
    list: bool,

    /// What the picture shows, kept as the file's title. Each plate has its own
    #[arg(long, value_name = "TEXT")]
    alt: Option<String>,

    #[command(flatten)]
    picture: PictureFlags,

    #[command(flatten)]
    options: Flags<PlateOptions>,
}

pub(crate) fn list() -> Result<()> {
    let names: String = PLATES.iter().flat_map(|plate| [plate.name, "\n"]).collect();
    write::atomically("-".as_ref(), |out| Ok(out.write_all(names.as_bytes())?))
}

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { alt, picture, options: Flags { values: options }, .. } = arguments;
    picture.write(Picture::Plate(*options), &[], given, alt.as_deref())
}
