//! The form of heads and limbs.

use engrave_core::simd::Lanes;

use crate::gridded::GriddedScene;
use crate::grids::Coarse;

/// How far skin swells from its edges, and over what distance, in heights of the face.
const SWELL: f32 = 0.15;
const SWELL_REACH: f32 = 0.12;
/// How far a mesh's depth is smoothed, in heights of the face. Less gives lines that look like wrinkles.
const MESH_SMOOTHING: f32 = 0.055;
/// How far the middle of a head stands before its surroundings, in heights of the face.
const HEAD_DEPTH: f32 = 0.3;
/// How far the nearest of a depth map stands before its farthest, as a share of the page's longer side.
const DEPTH_OF_MAP: f32 = 0.3;

/// How far the skin of each cell comes toward the viewer, in units of the page.
pub(super) fn of_skin(scene: &GriddedScene) -> Coarse {
    if let Some(given) = scene.relief(DEPTH_OF_MAP) {
        return given;
    }
    let height = scene.plain_faces().next().map_or(0.0, |face| face.height);
    let pitches = height / scene.grids.pitch;
    let near_skin = scene.skin.blur(SWELL_REACH * pitches);
    let swell = near_skin.map(|near| SWELL * height * Lanes::sqrt(Lanes::max(near, 0.0) + 0.02));
    swell.plus(&mesh_relief(scene, MESH_SMOOTHING * pitches))
}

/// The meshes' own relief, smoothed over so many pitches. It is level away from them.
fn mesh_relief(scene: &GriddedScene, smoothing: f32) -> Coarse {
    let [mut sums, mut counts] = [(); 2].map(|()| Coarse::zero(scene.grids));
    let [columns, rows] = scene.grids.coarse().map(|side| side as f32);
    for face in scene.plain_faces() {
        for landmark in face.mesh.iter().flat_map(|mesh| mesh.landmarks.iter()) {
            let x = landmark.at.x / scene.grids.size.x * columns;
            let y = landmark.at.y / scene.grids.size.y * rows;
            if (0.0..columns).contains(&x) && (0.0..rows).contains(&y) {
                sums.row_mut(y as usize)[x as usize] += HEAD_DEPTH * face.height - landmark.depth;
                counts.row_mut(y as usize)[x as usize] += 1.0;
            }
        }
    }
    // A wider blur takes over where the landmarks end, so that the relief does not drop there.
    let [sums, counts] = [sums, counts].map(|plane| {
        plane.blur(smoothing).zip(&plane.blur(5.0 * smoothing), |near, far| near + 0.03 * far)
    });
    sums.zip(&counts, |sum, count| sum / (count.abs() + 1e-5)).blur(0.6 * smoothing)
}
