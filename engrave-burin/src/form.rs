//! The shade that an engraver adds to a face that was lit too flatly.

use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{Histogram, Plane};
use engrave_hatch::{Point, Rect};

use crate::scene::Scene;
use crate::stencil::{Stencil, around};

/// The share of its lightness that the neck loses just under the jaw.
const UNDER_JAW: f32 = 0.2;

/// How far that shadow falls, in heights of the face.
const FALL: f32 = 0.07;

/// The share that the face loses at its outline, where it turns away.
const TURNING: f32 = 0.1;
/// The share that the nose loses underneath and on its darker side.
const NOSE: f32 = 0.16;

/// Models each nose, casts each jaw's shadow on its neck, and rounds the face off toward its outline.
pub(crate) fn shade(scene: &Scene, lightness: &mut Plane) {
    let (grids, skin) = (&scene.grids, scene.grids.field(scene.skin.clone()));
    // Where the photo has a shadow of its own, none is added.
    let darken = |light: f32, shadow: f32| light * (1.0 - shadow * smoothstep(0.5, 0.8, light));
    for (face, shown) in scene.faces.iter().zip(&scene.visibility) {
        // A mask hides the nose and the jaw too.
        let Some(mesh) = face.mesh.as_ref().filter(|_| shown.mouth) else { continue };
        let (pitches, fall) =
            (face.height / grids.pitch, (face.chin - face.eyes).unit() * (FALL * face.height));
        let (mut flanks, base) = (mesh.flanks_of_nose(), mesh.base_of_nose());
        let mut light_on = |polygon: &[Point]| {
            let mut histogram = Histogram::default();
            grids.visit(lightness, around(&[polygon]), &mut |_, light| histogram.add(*light));
            histogram.percentile(0.5)
        };
        if light_on(&flanks[1]) < light_on(&flanks[0]) {
            flanks.reverse();
        }
        for (polygons, depth) in
            [(&[&flanks[0][..], &base][..], NOSE), (&[&flanks[1][..]], 0.4 * NOSE)]
        {
            Stencil::new(grids, polygons, 0.012 * pitches).apply(
                grids,
                lightness,
                &|light, share| darken(light, depth * share),
            );
        }

        let [within, soft] =
            [0.6, 0.045 * pitches].map(|blur| Stencil::new(grids, &[&mesh.outline()], blur));
        let lower_half =
            soft.bounds.intersection(Rect::new(face.chin, face.chin).inflate(0.6 * face.height));
        grids.visit(lightness, lower_half, &mut |at, light| {
            let shadow = (UNDER_JAW * soft.at(at - fall))
                .lerp(2.0 * TURNING * (1.0 - soft.at(at)), within.at(at));
            *light =
                darken(*light, shadow * smoothstep(0.05, 0.4, face.locate(at).y) * skin.at(at));
        });
    }
}
