//! What a PNG says of its colours, besides an ICC profile.

use std::io::Cursor;

use super::profile::Space;

/// The `gAMA` that programs write for sRGB, give or take their rounding.
const SRGB_GAMMA: std::ops::Range<f32> = 0.44..0.47;

/// The space of a PNG whose ICC profile, if it has one, gives `profiled`.
pub(super) fn space(bytes: &[u8], profiled: Option<Space>) -> Option<Space> {
    let Ok(reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else { return profiled };
    let info = reader.info();
    let coded = info.coding_independent_code_points.map(|codes| Space::Coded {
        primaries: codes.color_primaries,
        transfer: codes.transfer_function,
    });
    let gamma = info.gama_chunk.filter(|_| info.srgb.is_none()).map(png::ScaledFloat::into_value);
    let gamma = gamma.filter(|gamma| (0.1..=10.0).contains(gamma) && !SRGB_GAMMA.contains(gamma));
    // In the order of precedence that the standard gives.
    coded.or(profiled).or(gamma.map(|gamma| Space::Gamma(gamma.recip())))
}
