//! Telling near leaves from far woods, and trunks from both.

use engrave_core::scatter;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use super::grain::{Grain, GrainScale};
use super::perspective::Perspective;
use crate::gridded::Flow;
use crate::grids::{Coarse, soft_step};

/// The scales of grain that steer leaves, and the one at which trunks show.
const SPRAYS: [GrainScale; 2] =
    [GrainScale { pitches: 1.2, weight: 1.0 }, GrainScale { pitches: 3.0, weight: 1.0 }];
const TRUNKS: GrainScale = GrainScale { pitches: 3.5, weight: 1.0 };
/// There are trunks where the grain at that scale is this strongly upright.
const UPRIGHT: [f32; 2] = [0.04, 0.14];
/// Clumps are what is between these sizes, in pitches. Their contrast is judged over the third.
const CLUMP: [f32; 3] = [1.2, 6.0, 8.0];
/// Foliage needs no more clumps than its own if those differ by this much lightness.
const WELL_CLUMPED: f32 = 0.08;
/// Woods are far if their clumps differ by less than this, and they lie within this share of the page's height from the horizon.
const HAZY: [f32; 2] = [0.055, 0.025];
const ON_HORIZON: [f32; 2] = [0.45, 0.1];
/// They are far too if they rise by less than this share of that height above the horizon, and lie this near under it.
const LOW_WOODS: f32 = 0.06;
const FAR_PLAIN: [f32; 2] = [0.2, 0.08];
/// Leaves show where the lightness is this much over half that of their tree.
const LIT: [f32; 2] = [0.08, 0.3];
/// Foliage has no leaves where it differs by less than this much lightness from one pitch to the next, and is speckled
/// where it differs by more than the second.
const ROUGH: [f32; 2] = [0.004, 0.013];
const SPECKLED: [f32; 2] = [0.04, 0.1];
/// It is flat if its clumps differ by less than this.
const FLAT: [f32; 2] = [0.064, 0.028];
/// Faint clumps are brought out by this much more lightness, and by no more than this many times their own.
const BROUGHT_OUT: f32 = 0.056;
const MOST_GAIN: f32 = 7.0;
/// The lightness of the top of a clump that is made up, and its width and its height in pitches.
const MADE_UP_LIGHT: f32 = 0.07;
const MADE_UP_CLUMP: Point = Point::new(8.0, 6.0);

/// The trees and bushes on a page.
#[derive(Debug)]
pub(crate) struct Foliage {
    /// The way that its sprays, its twigs and its trunks run.
    pub(crate) grain: Flow,
    /// How far each cell is among trunks, from 0 to 1.
    pub(crate) trunks: Coarse,
    /// How far each cell is cut as distant woods, which show no leaves, from 0 to 1.
    pub(crate) distance: Coarse,
    /// The part of that distance that is real, and so lightens it.
    pub(crate) haze: Coarse,
    /// The lightness that would gather it into lit clumps, where the picture has too few of its own.
    pub(crate) clumps: Coarse,
    /// How far each cell shows single leaves, from 0 to 1. The shade, the trunks and far woods do not.
    pub(crate) leafy: Coarse,
    /// How far each cell is shade that has light leaves in it, from 0 to 1.
    pub(crate) shaded_leaves: Coarse,
    /// How far each cell is so dappled that its masses are lost, from 0 to 1.
    pub(crate) speckled: Coarse,
}

impl Foliage {
    /// Reads the foliage that has some share of each cell.
    pub(super) fn new(
        share: &Coarse,
        grain: &Grain,
        lightness: &Coarse,
        perspective: &Perspective,
        blurred: Option<&Coarse>,
    ) -> Self {
        let grids = share.grids();
        let everywhere = Coarse::filled(grids, 1.0);
        let broad = grain.flow(&everywhere, &[TRUNKS]);
        let trunks = broad.0[0].map(|levelness| soft_step(UPRIGHT, -levelness));
        let fine = grain.flow(&everywhere, &SPRAYS);
        let flow = Flow([fine.0[0].minus(&trunks.map(|trunk| 0.6 * trunk)), fine.0[1].clone()]);

        let own = lightness
            .blur_within(CLUMP[0], share, 0.5)
            .minus(&lightness.blur_within(CLUMP[1], share, 0.5));
        let contrast = own.map(f32::abs).blur_within(CLUMP[2], share, WELL_CLUMPED);
        let mut distance =
            contrast.blur_within(2.0 * CLUMP[2], share, WELL_CLUMPED).soft_step(HAZY);
        let skyline = share.blur(CLUMP[1]).soft_step([0.1, 0.5]);
        distance.update(grids.page(), &mut |at, hazy| {
            let under_horizon = (at.y - perspective.horizon) / grids.size.y;
            // Near trees would rise above the horizon.
            let above = perspective.horizon - LOW_WOODS * grids.size.y;
            let is_low = if above > 0.0 { 1.0 - skyline.at(Point::new(at.x, above)) } else { 0.0 };
            let is_plain = is_low * soft_step(FAR_PLAIN, under_horizon);
            Lanes::max(hazy * soft_step(ON_HORIZON, under_horizon.abs()), is_plain)
        });
        let haze = distance.clone();
        let distance = blurred.iter().fold(distance, |distance, blurred| distance.max(blurred));
        let mut clumps = Coarse::zero(grids);
        share.visit(grids.page(), &mut |at, index| {
            let lack = 1.0 - contrast.values()[index] / WELL_CLUMPED;
            let weight = lack
                * share.values()[index]
                * (1.0 - distance.values()[index])
                * (1.0 - trunks.values()[index]);
            if weight > 0.0 {
                let gain =
                    Lanes::min(BROUGHT_OUT / (contrast.values()[index].abs() + 1e-3), MOST_GAIN);
                clumps.values_mut()[index] = weight
                    * (gain * own.values()[index] + MADE_UP_LIGHT * scales(at / grids.pitch));
            }
        });
        let lit = lightness
            .plus(&clumps)
            .blur(1.0)
            .zip(&lightness.blur_within(25.0, share, 0.5), |own, mass| {
                soft_step(LIT, own - 0.5 * mass)
            });
        let near = distance.soft_step([0.75, 0.35]).times(&trunks.complement());
        let roughness = lightness.distance(&lightness.blur(1.0));
        let rough = roughness.blur(1.2).soft_step(ROUGH);
        let leafy = lit.times(&near).times(&rough);
        let speckled = roughness
            .blur_within(CLUMP[2], share, 0.0)
            .soft_step(SPECKLED)
            .times(&trunks.complement());
        // Foliage that has dapples of its own would turn to speckle with more.
        let shaded_leaves = near.times(&lit.complement()).times(
            &contrast.max(&contrast.blur_within(3.0 * CLUMP[2], share, 0.0)).soft_step(FLAT),
        );
        Self { grain: flow, trunks, distance, haze, clumps, leafy, shaded_leaves, speckled }
    }
}

/// Discs that lie over one another as scales do, at a point that is given in pitches. Each is 1 at its lit top, and −1
/// where it runs under the next.
fn scales(at: Point) -> f32 {
    /// How far a disc strays from its place, and its radius, in the distances between places.
    const STRAY: f32 = 0.45;
    const RADIUS: f32 = 0.85;
    let place = Point::new(at.x / MADE_UP_CLUMP.x, at.y / MADE_UP_CLUMP.y);
    let mut front = f32::MIN;
    let mut light = -1.0;
    for row in [-1.0, 0.0, 1.0].map(|by| place.y.nearest() + by) {
        for column in [-1.0, 0.0, 1.0].map(|by| place.x.nearest() + by) {
            let stray = Point::new(scatter(column, row), scatter(row + 50.0, column)) * STRAY;
            let middle = Point::new(column, row) + stray;
            let offset = place - middle;
            if offset.dot(offset) < RADIUS * RADIUS && middle.y > front {
                front = middle.y;
                light = -0.4 - 1.5 * offset.y - 0.5 * offset.x;
            }
        }
    }
    light.clamped(-1.0, 1.0)
}
