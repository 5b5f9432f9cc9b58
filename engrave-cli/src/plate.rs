//! `engrave plate`.

use anyhow::Result;
use engrave_plates::{Engraving, GRID, PLATES, PlateOptions, SIZE};
use engrave_ribbon::{AnySink, Error, Ink, Point, StrokeSink};

use crate::artwork::Artwork;
use crate::notes::Given;
use crate::options::Flags;
use crate::picture::PictureFlags;
use crate::{Usage, write};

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
    picture: Option<PictureFlags>,

    #[command(flatten)]
    options: Flags<PlateOptions>,
}

pub(crate) fn run(arguments: &Arguments, given: &Given) -> Result<()> {
    let Arguments { list: false, alt, picture: Some(picture), options: Flags { values: options } } =
        arguments
    else {
        let names: String = PLATES.iter().flat_map(|plate| [plate.name, "\n"]).collect();
        return write::atomically("-".as_ref(), |out| Ok(out.write_all(names.as_bytes())?));
    };
    let sheet = picture.sheet(picture.format()?, SIZE.x / SIZE.y, given)?;
    let scale = (sheet.size.x / SIZE.x).min(sheet.size.y / SIZE.y);
    let usual = Engraving::usual_pitch(scale);
    let engraving = match sheet.pitch(options.pitch.unwrap_or(usual), options.pitch.is_some())? {
        pitch if pitch == usual => Engraving::new(&options.name, scale, sheet.has_light_ink()),
        pitch => Engraving::with_pitch(&options.name, scale, sheet.has_light_ink(), pitch),
    }
    .map_err(|error| Usage(format!("--width and --height: {error}")))?;
    let margin = (sheet.size - SIZE * scale) * 0.5;
    let artwork = Artwork {
        grid: GRID * scale,
        title: Some(alt.as_deref().unwrap_or(options.name.label)),
        parts: 1,
        trace: &|_, sink| Ok(engraving.trace(options.phase, &mut Centred { sink, margin })?),
        print: None,
    };
    write::picture(&picture.output, &sheet, &artwork)
}

/// Sets a plate in the middle of a sheet of another shape.
struct Centred<'a> {
    sink: AnySink<'a>,
    margin: Point,
}

impl StrokeSink for Centred<'_> {
    type Error = Error;

    fn begin(&mut self, ink: Ink, closed: bool) -> Result<(), Error> {
        self.sink.begin(ink, closed)
    }

    fn point(&mut self, at: Point, width: f32) -> Result<(), Error> {
        self.sink.point(at + self.margin, width)
    }

    fn end(&mut self) -> Result<(), Error> {
        self.sink.end()
    }
}
