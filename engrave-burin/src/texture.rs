//! Telling what has a grain from what is flat, and from what is neither.
//!
//! A lone edge is not grain, and says nothing of what lies beside it. So only places that are clearly of one
//! kind vote, and their votes spread as far as the nearest strong edge.

use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;

use crate::grain::Grain;
use crate::grids::{Grids, times};

/// Grain has strands at least this dense, between the first and the second. Parallel edges that touch have 1.
const DENSE: [f32; 2] = [0.13, 0.2];
/// They agree at least this well over several pitches.
const COHERENT: [f32; 2] = [0.52, 0.66];
/// What is flat, as sky and blur are, has edges less dense than this.
const FLAT: [f32; 2] = [0.16, 0.22];
/// How far a vote spreads, in pitches.
const REACH: f32 = 22.0;
/// It stops at a change of colour or lightness of about this much.
const EDGE: f32 = 0.5;

/// How much of each coarse cell is of each kind.
pub(crate) struct Texture {
    pub(crate) grained: Plane,
    pub(crate) flat: Option<Plane>,
}

impl Texture {
    /// Judges the cells of a region. Nothing is flat unless it `may_be_flat`.
    pub(crate) fn new(grids: &Grids, grain: &Grain, region: &Plane, may_be_flat: bool) -> Self {
        let (says, grained) =
            (grids.blur(&grain.within(region)[2], 1.0), strands(grids, grain, region));
        let elect = |votes: &Plane, voters: &Plane, range: f32| {
            let [votes, voters] = [times(votes, voters), voters.clone()]
                .map(|plane| grain.spread(grids, plane, REACH, range));
            votes.zip(&voters, |votes, voters| votes / (voters + 1e-4))
        };
        let flat = may_be_flat.then(|| {
            let calm = grids.blur(&says, 2.0).map(|say| smoothstep(FLAT[1], FLAT[0], say));
            let busy = mostly(grids, &says, 3.0).map(|say| smoothstep(FLAT[1], 1.6 * FLAT[1], say));
            // A small calm patch belongs to what is round it.
            let wide = grids.blur(&calm, 9.0).map(|share| smoothstep(0.35, 0.6, share));
            let flat = elect(
                &times(&calm, &wide).map(|share| share * 4.0).map(|share| Lanes::min(share, 1.0)),
                &calm.zip(&busy, Lanes::max),
                0.4 * EDGE,
            );
            flat.blurred(0.7)
        });
        let grained =
            elect(&grained, &region.blurred(1.5).map(|share| smoothstep(0.8, 1.0, share)), EDGE);
        Self { grained: grids.blur(&grained, 3.0).map(|share| smoothstep(0.4, 0.46, share)), flat }
    }
}

/// How much each coarse cell of a region lies among strands that run one way.
pub(crate) fn strands(grids: &Grids, grain: &Grain, region: &Plane) -> Plane {
    let [cosines, sines, _] = grain.within(region).map(|plane| grids.blur(&plane, 1.0));
    let length = |x: &Plane, y: &Plane| x.zip(y, |x, y| Lanes::sqrt(x * x + y * y));
    let near = length(&cosines, &sines);
    let coherence = length(&grids.blur(&cosines, 5.0), &grids.blur(&sines, 5.0))
        .zip(&grids.blur(&near, 5.0), |sum, all| sum / (all + 0.01));
    mostly(grids, &near, 2.5).zip(&coherence, |dense, coherence| {
        smoothstep(DENSE[0], DENSE[1], dense) * smoothstep(COHERENT[0], COHERENT[1], coherence)
    })
}

/// The harmonic mean over so many pitches, which is low wherever a good part of the neighbourhood is.
fn mostly(grids: &Grids, plane: &Plane, pitches: f32) -> Plane {
    grids
        .blur(&plane.map(|value| 1.0 / (value.abs() + 0.05)), pitches)
        .map(|mean| 1.0 / mean - 0.05)
}
