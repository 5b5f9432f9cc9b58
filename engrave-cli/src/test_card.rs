//! `engrave test-card`.

use anyhow::Result;
use engrave_core::options::PITCH;
use engrave_io::OutputOptions;

use crate::Usage;
use crate::notes::Given;
use crate::output::Output;
use crate::picture::PictureFlags;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  engrave test-card --material slate -o card.png
  engrave test-card --material wood --power 30% --speed 1500mm/min -o card.gcode

The card is 88 × 60 mm. Burn it as you will the picture, and read it:
  LINE  The first comb that is whole gives --min-line.
  GAP   The last comb whose gaps are closed gives --spread.
  TONE  With those set, burn it again. Write each patch's number and its grey in a photo as a row, such as
        50,132, and give that file as --curve.")]
pub(crate) struct Arguments {
    #[command(flatten)]
    picture: PictureFlags,
    /// The distance between the lines of the wedge. Left alone, it is a picture's
    #[arg(long, help_heading = "Engraving", value_parser = read_pitch)]
    pitch: Option<f32>,
}

fn read_pitch(text: &str) -> Result<f32, String> {
    PITCH
        .read(text)
        .filter(|&pitch| PITCH.is_valid(pitch, PITCH.accepts.range))
        .ok_or(format!("pitch must be {}", PITCH.accepts))
}

pub(crate) fn run(Arguments { picture, pitch }: &Arguments, given: &Given) -> Result<()> {
    given.ignore(&["width", "height", "plot-time"], "on the test card, which is 88 × 60 mm");
    let options: OutputOptions = picture.options().for_test_card().with_plot_time(None);
    let target = options.target_with(&picture.equipment()?, picture.format()?, 1.0);
    let target = picture.reviewed(target.map_err(Usage::from)?, given)?;
    let (target, card) = target.test_card(target.pitch(*pitch, 0.0).map_err(Usage::from)?)?;
    Output::new(picture, &[]).write(&target, &card).map(Output::print)
}
