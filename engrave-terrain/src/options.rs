//! The scenes' options: one table and one parser for each.

use engrave_core::options::{Accepts, PITCH, Parser, SEED, ValueKind, is_in_range, number};

const SECONDS: Parser<f32> =
    Parser::new(Accepts::new(ValueKind::Number, "a number"), number).with_check(is_in_range);

/// Declares a scene's own options, and after them those that every scene has.
macro_rules! scene_options {
    ($($own:tt)*) => {
        engrave_core::options! {
            $($own)*

            /// The distance from one line to the next.
            pitch, with_pitch: f32 = 3.0, "3";
            accepts PITCH;

            /// The moment to show, or to start from, in seconds.
            time, with_time: f32 = 0.0, "0";
            accepts SECONDS, from 0 to 1000000000;
        }
    };
}

scene_options! {
    /// How the mountains are engraved. Each field has the name, meaning and default of the
    /// element's attribute and of the command's flag.
    pub struct MountainsOptions;

    /// Composes another range, unless a table of peaks is given.
    seed, with_seed: u32 = 0, "0";
    accepts SEED;
}

scene_options! {
    /// How the sea is engraved. Each field has the name, meaning and default of the element's
    /// attribute and of the command's flag.
    pub struct SeaOptions;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(MountainsOptions, SeaOptions);
