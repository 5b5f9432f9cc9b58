//! What a person has put right by hand.

use crate::Map;

/// Corrections made by hand. Painted mattes and regions are in the [`Subject`](crate::Subject)'s own maps instead.
///
/// The default corrects nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Corrections {
    /// Whether the matte was painted. A painted matte applies even to a photo that is a cut-out.
    pub has_matte: bool,
    /// Where skin, hair or cloth was painted, and so is not to be doubted.
    pub painted: Map,
    /// How much lighter each place is to be, as a [signed](Map::signed) share of [`MOST_LIGHT`](Self::MOST_LIGHT).
    pub light: Map,
    /// The way that lines were combed: the cosine and the sine of twice their angle, with y down. Both are
    /// [signed](Map::signed), and both are 0 where nothing was combed.
    pub comb: [Map; 2],
}

impl Default for Corrections {
    fn default() -> Self {
        let zero = || Map::signed(&engrave_core::Plane::new(1, 1));
        Self { has_matte: false, painted: Map::flat(0.0), light: zero(), comb: [zero(), zero()] }
    }
}

impl Corrections {
    /// The most that a tone is changed by, where black to white is 1.
    pub const MOST_LIGHT: f32 = 0.42;
}
