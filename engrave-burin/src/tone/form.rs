//! The shade that an engraver adds to a face that was lit too flatly. Lengths are in heights of the face.

use engrave_analysis::{Face, Mesh};
use engrave_core::Histogram;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::gridded::GriddedScene;
use crate::grids::{Fine, soft_step};
use crate::polygon_mask::{PolygonMask, bounds_of};

/// The share of its lightness that the neck loses just under the jaw, and how far that shadow falls.
const UNDER_JAW: f32 = 0.25;
const FALL: f32 = 0.07;
/// The share of its lightness that the face loses at its outline, where it turns away.
const TURNING: f32 = 0.13;
/// The blur of the jaw's shade, and how far below the eyes it sets in.
const JAW_SOFTNESS: f32 = 0.045;
const JAW_ONSET: [f32; 2] = [0.05, 0.4];
/// The share of its lightness that the nose loses underneath and on its darker side, and on its lighter side.
const NOSE: [f32; 2] = [0.21, 0.09];
/// The blur of the nose's shade.
const NOSE_SOFTNESS: f32 = 0.012;
/// Shade is added only over this lightness, since under it the picture has a shadow of its own.
const LIT: [f32; 2] = [0.5, 0.8];

/// Models each nose, casts each jaw's shadow on its neck, and rounds each face off toward its outline.
pub(super) fn shade(scene: &GriddedScene, lightness: &mut Fine) {
    // A mask that hides the mouth hides the nose and the jaw too.
    for seen in scene.faces.iter().filter(|seen| seen.shows_mouth) {
        if let Some(mesh) = &seen.face.mesh {
            shade_nose(mesh, seen.face.height / scene.grids.pitch, lightness);
            shade_jaw(scene, &seen.face, mesh, lightness);
        }
    }
}

fn darken(light: f32, shadow: f32) -> f32 {
    light * (1.0 - shadow * soft_step(LIT, light))
}

/// `pitches` is the height of the face.
fn shade_nose(mesh: &Mesh, pitches: f32, lightness: &mut Fine) {
    let median = |polygon: &[Point]| {
        let mut histogram = Histogram::default();
        let bounds = bounds_of(&[polygon]);
        lightness.visit(bounds, &mut |_, index| histogram.add(lightness.values()[index]));
        histogram.percentile(0.5)
    };
    let mut flanks = mesh.flanks_of_nose();
    if median(&flanks[1]) < median(&flanks[0]) {
        flanks.reverse();
    }
    let darker: &[&[Point]] = &[&flanks[0], &mesh.base_of_nose()];
    for (polygons, depth) in [darker, &[&flanks[1]]].into_iter().zip(NOSE) {
        let mask = PolygonMask::new(lightness.grids(), polygons, NOSE_SOFTNESS * pitches);
        mask.apply(lightness, &|light, share| darken(light, depth * share));
    }
}

fn shade_jaw(scene: &GriddedScene, face: &Face, mesh: &Mesh, lightness: &mut Fine) {
    let outline = |pitches: f32| PolygonMask::new(scene.grids, &[&mesh.outline()], pitches);
    let crisp = outline(0.6);
    let soft = outline(JAW_SOFTNESS * face.height / scene.grids.pitch);
    let fall = (face.chin - face.eyes).unit() * (FALL * face.height);
    let round_chin = Rect::new(face.chin, face.chin).inflate(0.6 * face.height);
    lightness.update(soft.bounds.intersection(round_chin), &mut |at, light| {
        let on_neck = UNDER_JAW * soft.at(at - fall);
        let on_face = 2.0 * TURNING * (1.0 - soft.at(at));
        let share = soft_step(JAW_ONSET, face.locate(at).y) * scene.skin.at(at);
        darken(light, on_neck.lerp(on_face, crisp.at(at)) * share)
    });
}
