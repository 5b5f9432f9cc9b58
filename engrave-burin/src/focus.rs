//! Telling what is in focus from what is blurred.

use engrave_core::combine;
use engrave_core::simd::{self, Lanes};

use crate::grids::{Coarse, Fine};

/// Fine detail under this much luminance is noise.
const NOISE: f32 = 0.003;
/// Where broad detail is under this much luminance, there is too little to judge by.
const PLAIN: f32 = 0.01;
/// Detail is averaged over this many pitches.
const REACH: f32 = 3.0;
/// A place comes into focus as its fine detail rises through these shares of its broad detail.
const SHARP: [f32; 2] = [0.2, 0.42];

/// A cell has a crisp edge if its fine detail is over this much luminance.
const CRISP: [f32; 2] = [0.012, 0.03];
/// A shape can be drawn if its edge differs by this much luminance from the mean over `SHAPE` pitches.
const LEGIBLE: [f32; 2] = [0.02, 0.04];
const SHAPE: f32 = 1.3;
/// A frame round a photo may be this many pitches wide.
const BORDER: f32 = 6.0;
/// An edge counts for about this many pitches round it.
const EDGE_REACH: f32 = 5.0;

/// How sharp the picture is round each cell of a region, from 0 if it is blurred or plain to 1 if it is in focus.
pub(crate) fn of(luminance: &Fine, region: &Coarse) -> Coarse {
    let mean = luminance.reduce();
    let fine = fine_detail(luminance, &mean);
    let broad = mean.distance(&mean.blur(2.5));
    let inner = inner(region);
    let [fine, broad] = [fine, broad].map(|detail| detail.blur_within(REACH, &inner, 0.0));
    fine.zip(&broad, |fine, broad| (fine - NOISE) / (broad + PLAIN)).soft_step(SHARP)
}

/// How far the picture round each cell of a region has shapes that can be drawn, though they may be a little out of focus.
pub(crate) fn legible(luminance: &Fine, region: &Coarse) -> Coarse {
    let mean = luminance.reduce();
    mean.distance(&mean.blur(SHAPE))
        .soft_step(LEGIBLE)
        .times(&inner(region))
        .blur(REACH)
        .soft_step([0.05, 0.25])
}

/// How near each cell is to a crisp edge within a region, from 0 to 1.
pub(crate) fn near_edges(luminance: &Fine, region: &Coarse) -> Coarse {
    let edges = fine_detail(luminance, &luminance.reduce()).soft_step(CRISP).times(&inner(region));
    edges.blur(EDGE_REACH).soft_step([0.01, 0.12])
}

/// How far the fine cells of each coarse one differ from the `mean` round them.
pub(crate) fn fine_detail(luminance: &Fine, mean: &Coarse) -> Coarse {
    let level = simd::detect();
    let differences = luminance.grids().mix_rows(&[luminance, mean], &|rows, out| {
        combine!(level, out, [rows[0], rows[1]], |_old, own, mean| (own - mean).abs());
    });
    differences.reduce()
}

/// A region less its own edge, which is always sharp, and less the page's border, where a photo may have a frame.
fn inner(region: &Coarse) -> Coarse {
    let grids = region.grids();
    let within = grids.page().inflate(-BORDER * grids.pitch);
    let mut inner = region.blur_cells(1.5).soft_step([0.85, 1.0]);
    inner.update(grids.page(), &mut |at, share| if within.contains(at) { share } else { 0.0 });
    inner
}
