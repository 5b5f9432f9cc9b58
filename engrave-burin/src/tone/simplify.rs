//! Simplifying the tone for a bold cut: it is smoothed along its own edges and sharpened across them, as in Kang, Lee and Chui's
//! coherent line drawing.

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::Point;

use crate::grids::{Fine, mix, soft_step};
use crate::survey::Survey;
use crate::thirds::SUBDIVISION;

/// The way that edges run is averaged over this many pitches.
const FLOW: f32 = 1.6;
/// Each cell is averaged with those at these shares of the reach, along that way.
const ALONG: [f32; 4] = [-1.0, -0.45, 0.45, 1.0];
/// Detail is what differs from the mean over this many pitches.
const SURROUND: f32 = 2.2;
/// Detail of under the first of these is mottling, and is smoothed away. Over the second it is all sharpened.
const MOTTLE: [f32; 2] = [0.01, 0.09];
/// The most lightness that sharpening takes and adds.
const LIMITS: [f32; 2] = [-0.3, 0.22];

/// How a cut simplifies its tone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simplification {
    /// It is smoothed over this many pitches each way along an edge.
    pub(crate) reach: f32,
    /// What its detail is multiplied by.
    pub(crate) sharpening: f32,
}

impl Simplification {
    /// A lightness, simplified everywhere but on the features, which are only sharpened.
    pub(super) fn apply(self, survey: &Survey, lightness: &Fine) -> Fine {
        let grids = survey.scene.grids;
        let smooth = self.along_edges(survey, &lightness.blur(0.3));
        let mut features = survey.feature_mask.reduce();
        for spot in survey.animal_features.all() {
            features.update(crate::survey::muzzle::bounds(spot), &mut |_, _| 1.0);
        }
        let surround = lightness.reduce().blur(SURROUND);
        mix!(grids, [&smooth, lightness, &features, &surround], |smooth, own, feature, surround| {
            let detail = smooth.lerp(own, feature) - surround;
            let kept = detail * soft_step(MOTTLE, detail.abs());
            surround + kept + (kept * (self.sharpening - 1.0)).clamped(LIMITS[0], LIMITS[1])
        })
    }

    fn along_edges(self, survey: &Survey, plane: &Fine) -> Fine {
        let (flow, _) = survey.grain.blurred(FLOW);
        let [columns, rows] = plane.size();
        let reach = plane.cells(self.reach);
        let mut smooth = plane.clone();
        for index in 0..columns * rows / (SUBDIVISION * SUBDIVISION) {
            let [left, top] = [index % (columns / SUBDIVISION), index / (columns / SUBDIVISION)]
                .map(|cell| cell * SUBDIVISION);
            let along: Point = flow.of_cell(index).vector() * reach;
            let offsets =
                ALONG.map(|share| [along.x, along.y].map(|side| (side * share).nearest() as isize));
            for y in top..top + SUBDIVISION {
                for x in left..left + SUBDIVISION {
                    let others = offsets.map(|[across, down]| {
                        Plane::at(
                            plane,
                            x.saturating_add_signed(across),
                            y.saturating_add_signed(down),
                        )
                    });
                    smooth.row_mut(y)[x] = (Plane::at(plane, x, y) + others.iter().sum::<f32>())
                        / (ALONG.len() + 1) as f32;
                }
            }
        }
        smooth.blur(0.2)
    }
}
