//! Telling what has a grain from what is flat, and from what is neither.
//!
//! A lone edge is not grain, and says nothing of what lies beside it. So only places that are clearly of one
//! kind vote, and their votes spread as far as the nearest strong edge.

use engrave_core::simd::Lanes;

use super::grain::{Grain, harmonic_mean};
use crate::grids::Coarse;

/// How far a vote spreads, in pitches.
const VOTE_REACH: f32 = 22.0;
/// A vote for grain, and one for flatness, stops at a change of colour or lightness of about this much.
const GRAIN_EDGE: f32 = 0.5;
const FLAT_EDGE: f32 = 0.2;
/// The share of the votes that makes a cell grained, and that makes one flat.
const GRAIN_MAJORITY: [f32; 2] = [0.4, 0.46];
const FLAT_MAJORITY: [f32; 2] = [0.35, 0.65];
/// The densities of edges at which a cell becomes calm, as sky and blur are, and at which it becomes busy.
const CALM: [f32; 2] = [0.22, 0.16];
const BUSY: [f32; 2] = [0.22, 0.352];
/// A calm patch counts if this share of all within `PATCH_REACH` pitches is calm. A smaller one belongs to what is round it.
const WIDE_PATCH: [f32; 2] = [0.35, 0.6];
const PATCH_REACH: f32 = 9.0;

/// How much of each cell of a region has a grain, as fur, boards and folds do.
pub(crate) fn grained(grain: &Grain, region: &Coarse) -> Coarse {
    let voters = region.blur_cells(1.5).soft_step([0.8, 1.0]);
    vote(grain, &grain.strands(region), voters, GRAIN_EDGE).blur(3.0).soft_step(GRAIN_MAJORITY)
}

/// How much of each cell of a region is flat, as sky and blur are.
pub(crate) fn flat(grain: &Grain, region: &Coarse) -> Coarse {
    let density = grain.inside(region).density.blur(1.0);
    let calm = density.blur(2.0).soft_step(CALM);
    let busy = harmonic_mean(&density, 3.0).soft_step(BUSY);
    let wide = calm.blur(PATCH_REACH).soft_step(WIDE_PATCH);
    let votes = calm.times(&wide).map(|share| Lanes::min(4.0 * share, 1.0));
    vote(grain, &votes, calm.max(&busy), FLAT_EDGE).blur_cells(0.7).soft_step(FLAT_MAJORITY)
}

/// The share of the votes that reach each cell and say yes. Each cell's vote counts by its value in `voters`.
fn vote(grain: &Grain, votes: &Coarse, voters: Coarse, edge: f32) -> Coarse {
    let yes = grain.smooth(votes.times(&voters), VOTE_REACH, edge);
    yes.zip(&grain.smooth(voters, VOTE_REACH, edge), |yes, all| yes / (all + 1e-4))
}
