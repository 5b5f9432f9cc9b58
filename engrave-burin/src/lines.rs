//! The single lines that are drawn before any hatching: ridges, edges, eyelids and the outline.

use engrave_core::easing::smoothstep;
use engrave_core::simd::{self, Lanes};
use engrave_core::{Plane, combine};
use engrave_hatch::{Field, Rect};

use crate::features::{self, Features};
use crate::grids::{Grids, times};
use crate::layer::Layer;
use crate::ridges;
use crate::scene::Scene;

/// How high a ridge must be to be drawn as a line: on skin, in hair, and elsewhere.
const LEAST_RIDGE: [f32; 3] = [0.11, 0.2, 0.11];
/// The same for an edge. Skin and hair are modelled by tone, so only the strongest of theirs are drawn.
const LEAST_EDGE: [f32; 3] = [0.16, 0.3, 0.07];
/// The height that the strongest edge counts as.
const HIGHEST_EDGE: f32 = 0.55;
/// The height of the outline's ridge, as a multiple of the matte's slope; and the least that is drawn.
const OUTLINE: f32 = 1.1;
const LEAST_OUTLINE: f32 = 0.045;
/// The outline is whole where there is less ink round it than the first of these, and gone by the second.
const LIGHT: [f32; 2] = [0.13, 0.3];
/// It needs a slope of the photo's luminance, to the pitch, of over the first of these, and is whole at the second.
const SEEN: [f32; 2] = [0.005, 0.016];
/// In the open sky a line must be this many times as high, so that a wire is drawn and the edge of a cloud is not.
const IN_SKY: f32 = 3.0;
/// Higher than any ridge.
const NEVER: f32 = 9.0;

/// What the single lines are drawn from.
pub(crate) struct Marks {
    /// The ink that is aimed at, blurred by a quarter of a pitch.
    sharp: Field,
    /// The same, blurred by one pitch, on the coarse grid.
    soft: Plane,
    /// The mean height of the marks round each coarse cell.
    busy: Plane,
}

impl Marks {
    pub(crate) fn new(grids: &Grids, aim: &Plane) -> Self {
        let (sharp, coarse) = (grids.blur(aim, 0.25), grids.reduce(aim));
        let soft = grids.blur(&coarse, 0.8);
        let busy = grids.blur(&coarse.zip(&soft, |sharp, soft| 0.6 * (sharp - soft).abs()), 5.0);
        Self { sharp: grids.field(sharp), soft, busy }
    }

    /// Draws the ridges and the eyelids.
    pub(crate) fn draw_ridges(&self, scene: &Scene, faces: &[Features], layer: &mut Layer) {
        let least = scene.grids.field(self.least(scene, faces, LEAST_RIDGE, 2.0));
        ridges::draw(&scene.grids, &self.sharp, &self.soft, &least, ridge_width, layer);
        if !scene.light_ink {
            features::draw_lids(faces, &self.sharp, layer);
        }
    }

    /// Etches a fine line along each crisp edge, which hatching alone would blunt.
    pub(crate) fn draw_edges(&self, scene: &Scene, faces: &[Features], layer: &mut Layer) {
        let (grids, level) = (&scene.grids, simd::detect());
        let [sharp, soft] = [self.sharp.plane(), &self.soft].map(|plane| slopes(grids, plane));
        let outline = self.outline(scene);
        let steps = grids.mix_rows(
            &[&sharp, &soft, self.sharp.plane(), &self.soft, &outline],
            &|rows, out| {
                combine!(
                    level,
                    out,
                    [rows[0], rows[1], rows[2], rows[3], rows[4]],
                    |_old, steep, broadly, ink, around, outline| {
                        // A ridge is steep on both sides too, but it hardly shows once blurred.
                        let (step, over) = (Lanes::min(steep * 0.9, broadly * 3.2), ink - around);
                        // An edge between pale tones is seen far better than its size would say. The line lies on
                        // its inked side, or it would stand off like a wire.
                        let height = step * HIGHEST_EDGE / (step + around.abs() * 0.3 + 0.12);
                        Lanes::max(height * (over * 0.4 / (over.abs() + 0.05) + 1.0), outline)
                    }
                );
            },
        );
        // A light line on skin would look like a scar.
        let heights =
            if scene.light_ink { [NEVER, NEVER, 1.3 * LEAST_EDGE[2]] } else { LEAST_EDGE };
        let around = grids.soften(&steps);
        let least =
            self.least(scene, faces, heights, 0.8).zip(&outline.blurred(1.0), |least, outline| {
                least.lerp(LEAST_OUTLINE, smoothstep(0.0, 0.04, outline))
            });
        ridges::draw(grids, &grids.field(steps), &around, &grids.field(least), edge_width, layer);
    }

    /// A ridge along the subject's edge, on the coarse grid, wherever tone alone would lose that. Hair has no such edge.
    fn outline(&self, scene: &Scene) -> Plane {
        let (grids, near) = (&scene.grids, &scene.coarse_engraved);
        let mut weight = self.soft.zip(&grids.blur(&scene.hair, 1.5), |ink, hair| {
            smoothstep(LIGHT[1], LIGHT[0], ink) * smoothstep(0.5, 0.1, hair)
        });
        // Where the photo shows no edge, a matte that was found is a guess.
        if scene.is_found {
            let seen = slopes(grids, &grids.soften(&scene.luminance));
            weight =
                weight.zip(&seen, |weight, slope| weight * smoothstep(SEEN[0], SEEN[1], slope));
        }
        let gain = if scene.has_subject && scene.is_sure { OUTLINE } else { 0.0 };
        let weight = scene
            .picture
            .iter()
            .fold(weight, |weight, picture| times(&weight, &grids.reduce(picture)));
        slopes(grids, near)
            .zip(&weight.blurred(1.0), |slope, weight| gain * weight * Lanes::max(slope - 0.1, 0.0))
    }

    /// How high a ridge must be to be drawn in each coarse cell. Where marks crowd, as in leaves or gravel, that
    /// rises by `crowding` times their mean height.
    fn least(
        &self,
        scene: &Scene,
        faces: &[Features],
        [on_skin, in_hair, elsewhere]: [f32; 3],
        crowding: f32,
    ) -> Plane {
        let grids = &scene.grids;
        let within = scene
            .skin
            .zip(&scene.hair, |skin, hair| elsewhere.lerp(in_hair, hair).lerp(on_skin, skin));
        let behind = if scene.keeps_ground() { 1.2 * elsewhere } else { NEVER };
        let mut least = within.zip(&scene.coarse_engraved, |within, subject| {
            within.lerp(behind, smoothstep(0.35, 0.05, subject))
        });
        least = least.zip(&grids.blur(&scene.sky, 2.0), |least, sky| {
            least * 1.0.lerp(IN_SKY, smoothstep(0.85, 1.0, sky))
        });
        if let Some(shown) = &scene.picture {
            least = least.zip(&grids.reduce(shown), |least, shown| {
                least / (Lanes::min(shown * shown * 1.5, 1.0) + 1e-3)
            });
        }
        least =
            least.zip(&self.busy, |least, busy| least + crowding * Lanes::max(busy - 0.015, 0.0));
        // Scans and crops often have a stray row or column at their border.
        let inner = Rect::of_size(grids.size).inflate(-2.0 * grids.pitch);
        least = least.zip(
            &grids.coarse_plane(&|at| if inner.contains(at) { 0.0 } else { NEVER }),
            Lanes::max,
        );
        // An eye's lines come from its landmarks, which place them better.
        for bounds in faces.iter().flat_map(Features::eye_bounds) {
            grids.visit(&mut least, bounds.inflate(0.3 * grids.pitch), &mut |_, least| {
                *least = NEVER;
            });
        }
        least
    }
}

/// A ridge that is all ink on bare paper is most of a pitch wide.
fn ridge_width(height: f32, beside: f32) -> f32 {
    0.9 * (height / Lanes::max(1.0 - beside, 0.3)).clamped(0.0, 1.0)
}

/// An edge is a hairline at the least, and under half a pitch at the most.
fn edge_width(height: f32, _: f32) -> f32 {
    (0.05 + 1.7 * height).clamped(0.0, 0.42)
}

/// How much a plane changes in one pitch, at each cell.
fn slopes(grids: &Grids, plane: &Plane) -> Plane {
    let (gain, mut slopes) =
        (0.5 * grids.cells(plane, 1.0), Plane::new(plane.width(), plane.height()));
    for y in 0..plane.height() {
        let (above, row, below) = (plane.row(y.saturating_sub(1)), plane.row(y), plane.row(y + 1));
        let right = row.get(2..).unwrap_or_default();
        combine!(
            simd::detect(),
            &mut slopes.row_mut(y)[1..],
            [row, right, above[1..], below[1..]],
            |_old, left, right, above, below| {
                ((right - left) * (right - left) + (below - above) * (below - above)).sqrt() * gain
            }
        );
    }
    slopes
}
