//! The shapes of a stroke's ends and corners.

use core::fmt;
use core::str::FromStr;

use crate::Error;

/// The shape of an open stroke's ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Cap {
    /// Round the end point. A stroke of no length is a dot.
    #[default]
    Round,
    /// Cut square through the end point. A stroke of no length is not drawn.
    Butt,
    /// Cut square, half a width past the end point. A stroke of no length is an upright square.
    Square,
}

/// The shape of the outside of a stroke's corners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Join {
    /// An arc round the corner.
    #[default]
    Round,
    /// A point, where the two edges meet. Past [the limit](StrokeStyle::mitre_limit) it is a bevel.
    #[cfg_attr(feature = "serde", serde(alias = "miter"))]
    Mitre,
    /// A straight cut from one edge to the other.
    Bevel,
}

/// How [`stroke`](crate::stroke) ends a line and turns its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct StrokeStyle {
    /// The ends.
    pub cap: Cap,
    /// The corners.
    pub join: Join,
    /// The longest mitre, in widths of the line, as in SVG.
    pub mitre_limit: f32,
}

impl StrokeStyle {
    /// Round caps and joins: the shape that a round nib sweeps.
    pub const DEFAULT: Self = Self { cap: Cap::Round, join: Join::Round, mitre_limit: 4.0 };

    /// The style of [`ribbon`](crate::ribbon): butt caps and round joins.
    pub const RIBBON: Self = Self::DEFAULT.with_cap(Cap::Butt);

    /// Sets the [`cap`](Self::cap).
    #[must_use]
    pub const fn with_cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the [`join`](Self::join).
    #[must_use]
    pub const fn with_join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets the [`mitre_limit`](Self::mitre_limit).
    #[must_use]
    pub const fn with_mitre_limit(self, mitre_limit: f32) -> Self {
        Self { mitre_limit, ..self }
    }
}

impl Default for StrokeStyle {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Gives an enum `Display` and `FromStr`. The first word for each variant is the one that is written.
macro_rules! words {
    ($type:ident, $expected:literal, $($word:literal $(| $other:literal)? => $variant:ident),+) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $word),+ })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                let is = |word: &str| text.trim().eq_ignore_ascii_case(word);
                $(if is($word) $(|| is($other))? { return Ok(Self::$variant); })+
                Err(Error::Expected($expected))
            }
        }
    };
}

words!(Cap, "round, butt or square", "round" => Round, "butt" => Butt, "square" => Square);
words!(Join, "round, mitre or bevel", "round" => Round, "mitre" | "miter" => Mitre, "bevel" => Bevel);
