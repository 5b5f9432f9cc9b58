//! The options: one table, one parser.

use core::fmt;

use engrave_core::options::{
    Accepts, CROP, NUMBER, OptionValue, Parser, ValueKind, WHOLE, between, choice_words, choose,
    fractions, is_in_range,
};

use crate::Ramp;

/// Where the face is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FaceChoice {
    /// Wherever the subject's silhouette or the given eyes suggest.
    Auto,
    /// There is none.
    None,
    /// In the ellipse that fills this box: left, top, width and height, as fractions of the photo.
    Within([f32; 4]),
}

impl OptionValue for FaceChoice {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::None => f.write_str("none"),
            Self::Within(bounds) => bounds.write(f),
        }
    }
}

impl OptionValue for Ramp {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

engrave_core::options! {
    /// How a photo is written in characters. Each field has the name, meaning and default of the
    /// element's attribute and of the command's flag.
    pub struct AsciiOptions;

    /// Characters in a row. Left alone, there is one to each 4.75 pixels of an element or each
    /// column of a terminal, and otherwise there are 84.
    columns, with_columns: Option<usize> = None, "auto";
    accepts COUNT, from 1 to 1000, or "auto";

    /// How many times as tall as it is wide a cell is. Left alone, it is 1.7, or 2 in plain text,
    /// whose lines a terminal or an editor sets.
    cell, with_cell: Option<f32> = None, "auto";
    accepts NUMBER, from 1 to 3, or "auto";

    /// The characters, from the least ink to the most. Ink stands for shade on a light page, and
    /// for light on a dark one.
    ramp, with_ramp: Ramp = Ramp::DEFAULT, " .-:;*+x#%@";
    accepts RAMP;

    /// The box round the face, whose cells are spread over the whole ramp. Left alone, the
    /// command finds it, and an element estimates it from the silhouette of a cut-out.
    face, with_face: FaceChoice = FaceChoice::Auto, "auto";
    accepts FACE, such as "0.3,0.2,0.4,0.4";

    /// The point between the eyes, where waves start. It places the face too, unless that is given.
    eyes, with_eyes: Option<[f32; 2]> = None, "auto";
    accepts PLACE, such as "0.5,0.3", or "auto";

    /// The part of the photo to use: left, top, width and height, as fractions of it.
    crop, with_crop: [f32; 4] = [0.0, 0.0, 1.0, 1.0], "0,0,1,1";
    accepts CROP, such as "0.2,0,0.6,0.5";
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(AsciiOptions);

const COUNT: Parser<usize> = Parser::new(WHOLE.accepts, |text| Some(WHOLE.read(text)? as usize))
    .with_check(|count, range| is_in_range(count as f32, range));

const RAMP: Parser<Ramp> = Parser::new(
    Accepts::new(ValueKind::Text, "from 1 to 96 characters, each one column wide"),
    |text| Ramp::new(text).ok(),
);

const FACE_WORDS: [(&str, FaceChoice); 2] =
    [("auto", FaceChoice::Auto), ("none", FaceChoice::None)];

const FACE: Parser<FaceChoice> = Parser::new(
    Accepts::new(ValueKind::List, "left, top, width and height as fractions of the photo")
        .with_words(&choice_words(&FACE_WORDS)),
    |text| choose(text, &FACE_WORDS).or(fractions(text).map(FaceChoice::Within)),
)
.with_check(|face, _| match face {
    FaceChoice::Within([x, y, width, height]) => {
        is_inside([x, y]) && between(width, 0.01, 1.0) && between(height, 0.01, 1.0)
    }
    _ => true,
});

const PLACE: Parser<[f32; 2]> =
    Parser::new(Accepts::new(ValueKind::List, "two fractions of the photo"), fractions)
        .with_check(|place, _| is_inside(place));

fn is_inside([x, y]: [f32; 2]) -> bool {
    between(x, 0.0, 1.0) && between(y, 0.0, 1.0)
}
