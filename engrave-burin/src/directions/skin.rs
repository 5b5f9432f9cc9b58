//! Lines that wrap a head or a limb, as the edges of slices through it; and lines along the features.

use alloc::{boxed::Box, vec::Vec};

use engrave_analysis::Face;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::slice;
use crate::gridded::GriddedScene;
use crate::grids::Coarse;
use crate::material::{Directions, Layer};
use crate::survey::Survey;

/// How steeply the main and the crossing lines of a head rise toward its shade, in degrees.
const HEAD_ANGLES: [f32; 2] = [14.0, -44.0];
/// How steeply the main and the crossing lines of a neck or a limb rise toward the shade, in degrees.
const LIMB_ANGLES: [f32; 2] = [-16.0, 40.0];
/// How far a main and a crossing line dip for each unit that the skin comes forward.
const DIPS: [f32; 2] = [0.55, 0.385];
/// How far skin swells from its edges, and over what distance, in heights of the face.
const SWELL: f32 = 0.15;
const SWELL_REACH: f32 = 0.12;
/// How far a mesh's depth is smoothed, in heights of the face. Less gives lines that look like wrinkles.
const MESH_SMOOTHING: f32 = 0.055;
/// How far the middle of a head stands before its surroundings, in heights of the face.
const HEAD_DEPTH: f32 = 0.3;
/// How far the nearest of a depth map stands before its farthest, as a share of the page's longer side.
const DEPTH_OF_MAP: f32 = 0.3;
/// How far the hairs of a brow rise from its own line, in degrees.
const BROW_SLANT: f32 = 22.0;

/// Slices through a head.
pub(crate) fn round_head(survey: &Survey) -> Directions<'_> {
    slices_of_skin(survey, HEAD_ANGLES)
}

/// Slices through a neck or a limb, which slant the other way.
pub(crate) fn round_limb(survey: &Survey) -> Directions<'_> {
    slices_of_skin(survey, LIMB_ANGLES)
}

fn slices_of_skin(survey: &Survey, angles: [f32; 2]) -> Directions<'_> {
    let scene = &survey.scene;
    let relief = scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(scene));
    let sides: Vec<f32> = scene.plain_faces().map(|face| shaded_side(survey, face)).collect();
    Box::new(move |at, layer| {
        let number = usize::from(layer == Layer::Crossing);
        let (down, side) = match scene.nearest_face(at) {
            Some((index, face)) => ((face.chin - face.eyes).unit(), sides[index]),
            None => (Point::new(0.0, 1.0), 1.0),
        };
        // A chosen angle is that of the head's main lines, and the others keep their angles to those.
        let turn = Point::heading(match scene.settings.angle {
            Some(chosen) => chosen + angles[number] - HEAD_ANGLES[0],
            None => side * angles[number],
        });
        let slope = relief.gradient(at) * (DIPS[number] * scene.settings.relief);
        slice(down * turn.x - down.left() * turn.y, slope)
    })
}

/// 1 if a face's shade is on the right of the picture, and −1 if it is on the left.
fn shaded_side(survey: &Survey, face: &Face) -> f32 {
    let down = face.chin - face.eyes;
    let cheek = |aside: f32| -> f32 {
        let middle = face.centre() + down.unit().left() * (aside * face.height);
        (-2..=2i8).map(|step| survey.lightness.at(middle + down * (0.1 * f32::from(step)))).sum()
    };
    if cheek(0.25) < cheek(-0.25) { 1.0 } else { -1.0 }
}

/// How far the skin of each cell comes toward the viewer, in units of the page.
fn relief(scene: &GriddedScene) -> Coarse {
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

/// Lines along the nearest eyelid, brow or lip.
pub(crate) fn along_features(survey: &Survey) -> Directions<'_> {
    /// How far the lines slant from each of a face's polygons, in degrees.
    const SLANTS: [f32; 6] = [0.0, 0.0, -BROW_SLANT, BROW_SLANT, 0.0, 0.0];
    Box::new(|at, _| {
        let Some(face) = survey.nearest_features(at) else { return Direction::NONE };
        let mut sum = Direction::NONE;
        let mut nearest = f32::MAX;
        for (polygon, slant) in face.polygons().into_iter().zip(SLANTS) {
            for pair in polygon.windows(2) {
                let side = pair[1] - pair[0];
                let offset = at - pair[0].lerp(pair[1], 0.5);
                // Sides that run up the face are the ends of a feature, and do not steer its lines.
                let levelness = side.unit().cross(face.up);
                let square = offset.dot(offset) + 0.3 * side.dot(side) + 1e-6;
                let weight = levelness * levelness * side.length() / (square * square);
                sum += Direction::along(side).turned(slant) * weight;
                nearest = Lanes::min(nearest, square);
            }
        }
        (sum * (nearest * nearest)).normalised()
    })
}
