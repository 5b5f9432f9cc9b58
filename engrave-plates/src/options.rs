//! The plate's options: one table, one parser.

use core::fmt;

use engrave_core::options::{Accepts, NUMBER, OptionValue, PITCH, Parser};

use crate::plate::Plate;
use crate::plates::PLATES;

/// The name of each plate.
const NAMES: [&str; PLATES.len()] = {
    let mut names = [""; PLATES.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = PLATES[index].name;
        index += 1;
    }
    names
};

const PLATE: Parser<Plate> = Parser::new(Accepts::choice(&NAMES), Plate::named);

impl OptionValue for Plate {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

engrave_core::options! {
    /// Which plate is shown. Each field has the name, meaning and default of the element's
    /// attribute and of the command's argument.
    pub struct PlateOptions;

    /// Which of the ten plates it is.
    name, with_name: Plate = PLATES[5], "lighthouse";
    accepts PLATE;

    /// The distance from one line to the next. Left alone, it follows the plate's size.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// Where in its loop the plate rests.
    phase, with_phase: f32 = 0.0, "0";
    accepts NUMBER, from 0 to 1;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(PlateOptions);
