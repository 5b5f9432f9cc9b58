//! Telling what is in focus from what is blurred.

use crate::grids::{Coarse, Fine};

/// Fine detail under this much luminance is noise.
const NOISE: f32 = 0.003;
/// Where broad detail is under this much luminance, there is too little to judge by.
const PLAIN: f32 = 0.01;
/// Detail is averaged over this many pitches.
const REACH: f32 = 3.0;
/// A place comes into focus as its fine detail rises through these shares of its broad detail.
const SHARP: [f32; 2] = [0.2, 0.42];

/// How sharp the picture is round each cell of a region, from 0 if it is blurred or plain to 1 if it is in focus.
pub(crate) fn of(luminance: &Fine, region: &Coarse) -> Coarse {
    let mean = luminance.reduce();
    let fine = luminance.grids().mix([luminance, &mean], |[own, mean]| (own - mean).abs()).reduce();
    let broad = mean.minus(&mean.blur(2.5)).map(f32::abs);
    // The region's own edge is always sharp, and must not count.
    let inner = region.blur_cells(1.5).soft_step([0.85, 1.0]);
    let [fine, broad] = [fine, broad].map(|detail| detail.blur_within(REACH, &inner, 0.0));
    fine.zip(&broad, |fine, broad| (fine - NOISE) / (broad + PLAIN)).soft_step(SHARP)
}
