//! The single lines that are drawn before any hatching: ridges, edges, eyelids and the outline.

use engrave_core::Plane;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, Rect};

use crate::features::{self, Features};
use crate::grids::{Grids, blend};
use crate::layer::Layer;
use crate::scene::{Scene, product};
use crate::{outline, ridges};

/// How high a ridge must be to be drawn as a line: on skin, in hair, and elsewhere.
const LEAST_RIDGE: [f32; 3] = [0.11, 0.2, 0.11];
/// The same for an edge. Skin and hair are modelled by tone, so only the strongest of theirs are drawn.
const LEAST_EDGE: [f32; 3] = [0.16, 0.3, 0.07];
/// The height that the strongest edge counts as.
const HIGHEST_EDGE: f32 = 0.55;
/// Higher than any ridge.
const NEVER: f32 = 9.0;

/// Draws the ridges, the eyelids and the outline. `whole` is the ink of the subject and the ground together.
pub(crate) fn draw_marks(
    scene: &Scene,
    faces: &[Features],
    aim: &Plane,
    whole: &Plane,
    ground: Option<&Plane>,
    layer: &mut Layer,
) {
    let grids = &scene.grids;
    let source = if scene.keeps_ground() { whole } else { aim };
    ridges::draw(
        grids,
        source,
        &grids.field(least(scene, faces, source, LEAST_RIDGE, 2.0)),
        ridge_width,
        layer,
    );
    let aim = grids.field(aim.clone());
    if !scene.light_ink {
        features::draw_lids(faces, &aim, layer);
    }
    outline::draw(scene, &aim, ground.map(|ground| grids.field(ground.clone())).as_ref(), layer);
}

/// Etches a fine line along each crisp edge, which hatching alone would blunt.
pub(crate) fn draw_edges(scene: &Scene, faces: &[Features], aim: &Plane, layer: &mut Layer) {
    let grids = &scene.grids;
    let (sharp, soft) = (grids.blur(aim, 0.35), grids.blur(aim, 1.1));
    // A ridge is steep on both sides too, but it hardly shows once blurred.
    let steps = slopes(grids, &sharp)
        .zip(&slopes(grids, &soft), |sharp, soft| Lanes::min(sharp, 3.0 * soft));
    // An edge between pale tones is seen far better than its size would say.
    let steps = steps.zip(&soft, |step, ink| HIGHEST_EDGE * step / (step + 0.12 + 0.3 * ink.abs()));
    // The line lies on the inked side of its edge, or it would stand off like a wire.
    let sides =
        sharp.zip(&soft, |sharp, soft| 1.0 + 0.4 * (sharp - soft) / ((sharp - soft).abs() + 0.05));
    let steps = steps.zip(&sides, |step, side| step * side);
    // A light line on skin would look like a scar.
    let heights = if scene.light_ink { [NEVER, NEVER, 1.3 * LEAST_EDGE[2]] } else { LEAST_EDGE };
    ridges::draw(
        grids,
        &steps,
        &grids.field(least(scene, faces, aim, heights, 0.8)),
        edge_width,
        layer,
    );
}

/// A ridge that is all ink on bare paper is most of a pitch wide.
fn ridge_width(height: f32, beside: f32) -> f32 {
    0.9 * (height / Lanes::max(1.0 - beside, 0.3)).within(0.0, 1.0)
}

/// An edge is a hairline at the least, and under half a pitch at the most.
fn edge_width(height: f32, _: f32) -> f32 {
    (0.05 + 1.7 * height).within(0.0, 0.42)
}

/// How much a plane changes in one pitch, at each cell.
fn slopes(grids: &Grids, plane: &Plane) -> Plane {
    let (gain, mut slopes) = (0.5 * grids.cells(plane, 1.0), plane.map(|_| 0.0));
    for y in 1..plane.height() - 1 {
        let (above, row, below) = (plane.row(y - 1), plane.row(y), plane.row(y + 1));
        for (slope, ((row, above), below)) in
            slopes.row_mut(y)[1..].iter_mut().zip(row.windows(3).zip(&above[1..]).zip(&below[1..]))
        {
            *slope = gain * Point::new(row[2] - row[0], below - above).length();
        }
    }
    slopes
}

/// How high a ridge must be to be drawn in each coarse cell. Where marks crowd, as in leaves or gravel, that
/// rises by `crowding` times their mean height.
fn least(
    scene: &Scene,
    faces: &[Features],
    aim: &Plane,
    [on_skin, in_hair, elsewhere]: [f32; 3],
    crowding: f32,
) -> Plane {
    let grids = &scene.grids;
    let subject = grids.to_coarse(&scene.engraved());
    let within = scene
        .skin
        .zip(&scene.hair, |skin, hair| elsewhere.toward(in_hair, hair).toward(on_skin, skin));
    let mut least = blend(&within.map(|_| 1.2 * elsewhere), &within, &subject);
    let drawn = if scene.keeps_ground() { scene.opaque.clone() } else { Some(scene.engraved()) };
    if let Some(shown) = product(drawn, scene.picture.clone()) {
        least = least.zip(&grids.to_coarse(&shown), |least, shown| least / (shown * shown + 1e-3));
    }
    let busy = grids.blur(
        &grids.to_coarse(&aim.zip(&grids.blur(aim, 0.4), |sharp, soft| (sharp - soft).abs())),
        5.0,
    );
    least = least.zip(&busy, |least, busy| least + crowding * Lanes::max(busy - 0.015, 0.0));
    // Scans and crops often have a stray row or column at their border.
    let inner = Rect::of_size(grids.size).inflate(-2.0 * grids.pitch);
    least = least
        .zip(&grids.coarse_plane(&|at| if inner.contains(at) { 0.0 } else { NEVER }), Lanes::max);
    // An eye's lines come from its landmarks, which place them better.
    for bounds in faces.iter().flat_map(Features::eye_bounds) {
        grids.visit(&mut least, Rect::inflate(bounds, 0.3 * grids.pitch), &mut |_, least| {
            *least = NEVER
        });
    }
    least
}
