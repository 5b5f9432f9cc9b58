//! The colour of an ink or a paper.

/// Rec. 709 weights of red, green and blue.
pub(crate) const LUMINANCE: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// An sRGB colour: red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// Opaque black.
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    /// Opaque white.
    pub const WHITE: Self = Self([255; 4]);
    /// The usual accent.
    pub const VERMILION: Self = Self([227, 66, 52, 255]);
    /// No colour at all.
    pub const CLEAR: Self = Self([0; 4]);

    /// Rec. 709 luminance of the encoded values, from 0 to 1. Alpha is not counted.
    pub fn luminance(self) -> f32 {
        let [red, green, blue, _] = self.0.map(f32::from);
        (red * LUMINANCE[0] + green * LUMINANCE[1] + blue * LUMINANCE[2]) / 255.0
    }

    /// Whether this ink is lighter than `paper`, so that lines must carry light, not shade.
    ///
    /// Paper that is mostly transparent says nothing, and the ink is set against middle grey.
    pub fn is_light_on(self, paper: Self) -> bool {
        self.luminance() > if paper.0[3] >= 128 { paper.luminance() } else { 0.5 }
    }
}
