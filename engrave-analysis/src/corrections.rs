//! What a person has put right by hand.

use crate::Map;

/// A person's corrections, besides those that are painted into the [`Subject`](crate::Subject)'s own maps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Corrections {
    /// Whether the matte was painted. It then counts in a cut-out too.
    pub has_matte: bool,
    /// Where skin, hair or cloth was painted, and so is not to be doubted.
    pub painted: Map,
    /// How much lighter each place is to be, as a [signed](Map::signed) share of [`MOST_LIGHT`](Self::MOST_LIGHT).
    pub light: Map,
    /// The way that lines were combed: the cosine and the sine of twice their angle, with y down. Both are
    /// [signed](Map::signed), and both are 0 where nothing was combed.
    pub comb: [Map; 2],
}

impl Corrections {
    /// The most that a tone is changed by, where black to white is 1.
    pub const MOST_LIGHT: f32 = 0.42;
}
