//! The wordmark's options: one table, one parser.

use engrave_core::options::{
    Accepts, NUMBER, PITCH, Parser, SWITCH, ValueKind, fractions, is, is_in_range, whole,
};

engrave_core::options! {
    /// How a word is engraved. Each field has the name, meaning and default of the element's
    /// attribute and of the command's flag.
    pub struct WordmarkOptions;

    /// How many passes of lines are cut: at 45 degrees, across those, and level.
    passes, with_passes: u8 = 3, "3";
    accepts PASSES;

    /// The distance from one line to the next. Left alone, it follows the letters' height.
    pitch, with_pitch: Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// Where the lamp rests, across and down, as fractions of the picture. Left alone, it is above
    /// and to the left, and a torch is on the first letters.
    lamp, with_lamp: Option<[f32; 2]> = None, "auto";
    accepts PLACE, from -10 to 10, such as "0.2,0.5", or "auto";

    /// How steeply the letters' edges slope. At 0 they are flat.
    bevel, with_bevel: f32 = 1.0, "1";
    accepts NUMBER, from 0 to 3;

    /// How far the cast shadow may reach, as a share of its limit. At 0 there is none.
    shadow, with_shadow: f32 = 1.0, "1";
    accepts NUMBER, from 0 to 1;

    /// Sets the letters in the dark, and makes the lamp a torch that finds them.
    torch, with_torch: bool = false, "false";
    accepts TORCH;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(WordmarkOptions);

const PASSES: Parser<u8> =
    Parser::new(Accepts::new(ValueKind::Whole, "").with_words(&["1", "2", "3"]), |text| {
        u8::try_from(whole(text)?).ok()
    })
    .with_check(|passes, _| (1..=3).contains(&passes));

const PLACE: Parser<[f32; 2]> =
    Parser::new(Accepts::new(ValueKind::List, "two fractions"), fractions)
        .with_check(|[x, y], range| is_in_range(x, range) && is_in_range(y, range));

/// HTML also lets a switch be written with its own name as its value.
const TORCH: Parser<bool> =
    Parser::new(SWITCH.accepts, |text| SWITCH.read(text).or(is(text, "torch").then_some(true)));
