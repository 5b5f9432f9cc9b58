//! The shade that an engraver adds to a face that was lit too flatly.

use engrave_analysis::Face;
use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::grids::fill;
use crate::scene::Scene;

/// The share of its lightness that the neck loses just under the jaw.
const UNDER_JAW: f32 = 0.2;

/// How far that shadow falls, in heights of the face.
const FALL: f32 = 0.07;

/// The share that the face loses at its outline, where it turns away.
const TURNING: f32 = 0.1;
/// The share that the nose loses underneath and on its darker side.
const NOSE: f32 = 0.13;

/// Models each nose, casts each jaw's shadow on its neck, and rounds the face off toward its outline.
pub(crate) fn shade(scene: &Scene, lightness: &mut Plane) {
    let grids = &scene.grids;
    let Some(largest) = scene.faces.iter().find(|face| face.mesh.is_some()) else { return };
    shade_noses(scene, largest, lightness);
    let within = scene.outlined();
    let soft =
        grids.field(grids.blur(&grids.to_coarse(&within), 0.045 * largest.height / grids.pitch));
    let (within, skin) = (grids.field(grids.blur(&within, 0.6)), grids.field(scene.skin.clone()));
    for face in scene.faces.iter().filter(|face| face.mesh.is_some()) {
        let fall = (face.chin - face.eyes).unit() * (FALL * face.height);
        let bounds = Rect::new(face.centre(), face.centre()).inflate(0.8 * face.height);
        grids.visit(lightness, bounds, &mut |at: Point, light| {
            let (inside, lower) = (within.at(at), smoothstep(0.05, 0.4, face.locate(at).y));
            let shadow = (UNDER_JAW * soft.at(at - fall))
                .toward(2.0 * TURNING * (1.0 - soft.at(at)), inside);
            // Where the photo has a shadow of its own, none is added.
            *light *= 1.0 - shadow * lower * skin.at(at) * smoothstep(0.5, 0.8, *light);
        });
    }
}

/// Shades the underside of each nose, and its sides: the darker of them more.
fn shade_noses(scene: &Scene, largest: &Face, lightness: &mut Plane) {
    let (grids, before) = (&scene.grids, scene.grids.field(scene.grids.to_coarse(lightness)));
    let light = |polygon: &[Point]| polygon.iter().map(|&at| before.at(at)).sum::<f32>();
    // Where two polygons overlap the cover stops at 1, so the lit side is drawn apart.
    let [lit, shaded] = [false, true].map(|is_shaded| {
        let covered = grids.rasterise(&mut |out| {
            for mesh in scene.faces.iter().filter_map(|face| face.mesh.as_ref()) {
                let flanks = mesh.flanks_of_nose();
                fill(
                    &flanks[usize::from((light(&flanks[1]) < light(&flanks[0])) == is_shaded)],
                    out,
                );
                if is_shaded {
                    fill(&mesh.base_of_nose(), out);
                }
            }
        });
        grids.blur(&covered, 0.012 * largest.height / grids.pitch)
    });
    let shadow = shaded.zip(&lit, |shaded, lit| NOSE * (shaded + 0.4 * lit));
    *lightness = lightness
        .zip(&shadow, |light, shadow| light * (1.0 - shadow * smoothstep(0.5, 0.8, light)));
}
