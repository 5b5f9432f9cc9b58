//! Ending a picture raggedly: first it grows lighter, and then its marks drop out, each at a place of its own.

use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::wave;
use engrave_hatch::StrokePoint;

use crate::grids::{Coarse, Fine, mix, soft_step};

/// As the fade's mask falls through these, the coverage is drawn in toward `LIGHTEST`.
const LIGHTENING: [f32; 2] = [1.0, 0.38];
/// The most coverage that is left where marks drop out. Heavier ones would end as bars.
const LIGHTEST: f32 = 0.3;
/// Each mark ends at a value of the mask between these.
const ENDS: [f32; 2] = [0.02, 0.4];
/// A line comes to a point over this much of the mask.
const TAPER: f32 = 0.1;
/// The value at which a line ends wanders by this share of that range, in waves of about this many pitches. So a line that
/// runs along the edge breaks up, and is not left as a bar.
const WANDER: f32 = 0.45;
const WAVELENGTH: f32 = 30.0;
/// A stroke of up to this many pitches is kept whole.
const LONGEST_WHOLE: f32 = 13.0;

/// A coverage that grows lighter toward the edge of a fade.
pub(super) fn lightened(coverage: Fine, fade: Option<&Coarse>) -> Fine {
    let Some(fade) = fade else { return coverage };
    mix!(coverage.grids(), [&coverage, fade], |own, shown| {
        own.lerp(own * LIGHTEST / (own * (1.0 - LIGHTEST) + LIGHTEST), soft_step(LIGHTENING, shown))
    })
}

/// The share of the marks that are left at a value of the mask.
pub(super) fn share_left(shown: f32) -> f32 {
    ramp(ENDS[0], ENDS[1], shown - 0.5 * TAPER)
}

/// Ends a line where its `luck`, a random number from 0 to 1, runs out.
pub(super) fn end_line(line: &mut [StrokePoint], fade: &Coarse, luck: f32) {
    let wavelength = WAVELENGTH * fade.grids().pitch;
    for point in line {
        let wander = wave(7.0 * luck + (point.at.x + point.at.y) / wavelength * (0.6 + luck));
        let end =
            ENDS[0].lerp(ENDS[1], 0.5 + (luck - 0.5) * (1.0 - WANDER) + 0.5 * WANDER * wander);
        point.width *= soft_step([end, end + TAPER], fade.at(point.at));
    }
}

/// Keeps a separate stroke whole or leaves it out, by its `luck`. A long one ends as a line does.
pub(super) fn end_stroke(stroke: &mut [StrokePoint], fade: &Coarse, luck: f32) {
    let [first, middle, last] =
        [0, stroke.len() / 2, stroke.len() - 1].map(|index| stroke[index].at);
    if (last - first).length() > LONGEST_WHOLE * fade.grids().pitch {
        return end_line(stroke, fade, luck);
    }
    if Lanes::min(fade.at(first), fade.at(last)) <= 0.0 || share_left(fade.at(middle)) <= luck {
        stroke.iter_mut().for_each(|point| point.width = 0.0);
    }
}
