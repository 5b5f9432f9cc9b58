//! An ornament's options: one table, one parser.

use engrave_core::options::{LENGTH, NUMBER, PITCH, SEED, SWITCH, WHOLE};

/// What an ornament is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A medallion that fills the oval of its box.
    Rosette,
    /// A strip along its box.
    Band,
    /// A frame round the inside of its box.
    Border,
    /// A frame round the inside of the oval of its box.
    Oval,
    /// A faint pattern all over its box.
    Ground,
}

engrave_core::keywords!(
    Kind,
    Rosette = "rosette",
    Band = "band",
    Border = "border",
    Oval = "oval",
    Ground = "ground"
);

impl Kind {
    /// Its usual width over its height.
    pub const fn aspect_ratio(self) -> f32 {
        match self {
            Self::Rosette => 1.0,
            Self::Band => 7.0,
            Self::Border | Self::Ground => 1.5,
            Self::Oval => 0.8,
        }
    }
}

engrave_core::options! {
    /// How an ornament is composed. Each field has the name, meaning and default of the element's attribute and of
    /// the command's flag.
    pub struct OrnamentOptions;

    /// What it is for.
    kind, with_kind: Kind = Kind::Rosette, "rosette";
    accepts Kind::CHOICE;

    /// Composes another.
    seed, with_seed: u32 = 0, "0";
    accepts SEED;

    /// About how far apart its lines lie. Left alone, it follows the size.
    pitch, with_pitch(f32): Option<f32> = None, "auto";
    accepts PITCH, or "auto";

    /// How many lobes it has, all round or all along. A border has about so many. Left alone, the seed chooses.
    lobes, with_lobes(u32): Option<u32> = None, "auto";
    accepts WHOLE, from 3 to 400, or "auto";

    /// How far it reaches in from its edge. It leaves the middle of a rosette open.
    depth, with_depth(f32): Option<f32> = None, "auto";
    accepts LENGTH, from 0.1 to 1000000 px, such as "40 or 8mm", or "auto";

    /// Whether some of its lines are cut out of solid ink. Left alone, the seed chooses.
    dark, with_dark(bool): Option<bool> = None, "auto";
    accepts SWITCH, or "auto";

    /// What the width of its lines is multiplied by.
    weight, with_weight: f32 = 1.0, "1";
    accepts NUMBER, from 0.2 to 3;

    /// How much its plaits and its cut-out lines swell and taper. At 0 every line is even.
    swell, with_swell: f32 = 0.6, "0.6";
    accepts NUMBER, from 0 to 1;
}

#[cfg(feature = "serde")]
engrave_core::serde_as_map!(OrnamentOptions);
#[cfg(feature = "serde")]
engrave_core::serde_as_text!(Kind);
