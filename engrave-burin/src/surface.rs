//! What is known of a scene's shape in depth.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_core::{Plane, View};
use engrave_hatch::{Curvature, DirectionField, Occlusions};

use crate::grids::{Coarse, Grids};

/// Curvature is averaged over this many pitches, which hides the facets of a mesh.
const CURVATURE_SMOOTHING: f32 = 2.0;
/// Nearness is blurred by this many pitches.
const NEARNESS_SMOOTHING: f32 = 2.0;

/// What a depth map or a normal map tells.
#[derive(Debug)]
pub(crate) struct Surface {
    /// How far each cell stands toward the viewer, from 0 to 1.
    nearness: Option<Coarse>,
    /// The places where one part of the surface hides another.
    pub(crate) occlusions: Option<Occlusions>,
    /// The direction in which the surface bends most, which runs round a tube.
    pub(crate) curvature: Option<DirectionField>,
}

impl Surface {
    pub(crate) fn new(
        grids: Grids,
        nearness: Option<Plane>,
        depth: Option<Plane>,
        normals: Option<[Plane; 3]>,
    ) -> Self {
        let nearness = nearness.or_else(|| depth.as_ref().map(nearness_of));
        Self {
            nearness: nearness.map(|near| Coarse::stretched(grids, near).blur(NEARNESS_SMOOTHING)),
            occlusions: depth.map(|depth| Occlusions::from_depth(&depth, grids.size)),
            curvature: normals.and_then(|normals| curvature(grids, &normals)),
        }
    }

    /// The height of each cell in units of the page, if that is known. The nearest cell stands before the farthest by
    /// this share of the page's longer side.
    pub(crate) fn relief(&self, share_of_page: f32) -> Option<Coarse> {
        let nearness = self.nearness.as_ref()?;
        let page = nearness.grids().size;
        Some(nearness.map(|near| near * share_of_page * Lanes::max(page.x, page.y)))
    }
}

/// Scales distances so that the nearest is 1. The farthest, and the background, are 0.
fn nearness_of(depth: &Plane) -> Plane {
    let finite = || depth.values().iter().copied().filter(|distance| distance.is_finite());
    let nearest = finite().fold(f32::MAX, f32::min);
    let farthest = finite().fold(f32::MIN, f32::max);
    let scaled = |distance: f32| ((farthest - distance) / (farthest - nearest)).clamped(0.0, 1.0);
    depth.map(|distance| if distance.is_finite() { scaled(distance) } else { 0.0 })
}

fn curvature(grids: Grids, normals: &[Plane; 3]) -> Option<DirectionField> {
    let [width, height] = normals[0].size();
    let normal =
        |index: usize| normals.each_ref().map(|part| part.at(index % width, index / width));
    let normals: Vec<[f32; 3]> = (0..width * height).map(normal).collect();
    let view = View::new(&normals, width, height).ok()?;
    let sigma = CURVATURE_SMOOTHING * grids.pitch;
    Some(DirectionField::from_curvature(view, grids.size, sigma, Curvature::Greatest))
}
