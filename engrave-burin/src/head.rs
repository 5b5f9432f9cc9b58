//! Lines that wrap a head: the level lines of slices through it.

use alloc::vec::Vec;

use engrave_analysis::Face;
use engrave_core::Plane;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Field, Point};

use crate::scene::Scene;

/// How steeply the lines rise when no angle is given, in degrees.
const USUAL_ANGLE: f32 = 14.0;
/// How far a mesh's depth is smoothed, in heights of the face. Less gives lines that look like wrinkles.
const SMOOTHING: f32 = 0.055;

/// How far a slice dips for each unit that the head comes forward.
const DIP: f32 = 0.55;

/// How far a body's skin swells from its edges, in heights of the face.
const SWELL: f32 = 0.3;

/// How far the nearest of a depth map stands before its farthest, as a share of the page's longer side.
const DEPTH_OF_MAP: f32 = 0.3;

/// The shape of the skin.
#[derive(Clone, Debug)]
pub(crate) struct Heads {
    /// How far each place comes toward the viewer, in units of the page.
    relief: Field,
    /// For each face, 1 if its shade is on the right of the picture and −1 if it is on the left.
    sides: Vec<f32>,
    /// How much of each coarse cell is a head and not a neck or a limb.
    pub(crate) mask: Plane,
    /// How much is within the outline of a mesh.
    pub(crate) outlined: Plane,
}

impl Heads {
    pub(crate) fn new(scene: &Scene, aim: &Field) -> Self {
        let Scene { grids, faces, .. } = scene;
        let height = faces.first().map_or(0.0, |face| face.height);
        let swell = grids
            .blur(&scene.skin, 0.12 * height / grids.pitch)
            .map(|near| SWELL * height * Lanes::sqrt(Lanes::max(near, 0.0) + 0.02));
        let relief = match &scene.depth {
            Some(depth) => grids
                .blur(depth, 2.0)
                .map(|near| near * DEPTH_OF_MAP * Lanes::max(grids.size.x, grids.size.y)),
            None => swell.zip(&mesh_relief(scene, height), |swell, mesh| 0.5 * swell + mesh),
        };
        let side = |face: &Face| {
            let cheek = |by: f32| -> f32 {
                let middle =
                    face.centre() - (face.chin - face.eyes).unit().left() * (by * face.height);
                (-2..=2i8)
                    .map(|step| aim.at(middle + (face.chin - face.eyes) * (0.1 * f32::from(step))))
                    .sum()
            };
            if (cheek(-0.25) > cheek(0.25)) != scene.light_ink { 1.0 } else { -1.0 }
        };
        let outlined = scene.outlined();
        Self {
            relief: grids.field(relief),
            sides: faces.iter().map(side).collect(),
            mask: mask(scene, &outlined),
            outlined,
        }
    }

    /// The way that lines run on skin, if they would rise toward the shaded side at `degrees` where it is flat.
    pub(crate) fn direction(&self, scene: &Scene, at: Point, degrees: f32, dip: f32) -> Direction {
        let (down, side) = match scene.nearest_face(at) {
            Some((number, face)) => ((face.chin - face.eyes).unit(), self.sides[number]),
            None => (Point::new(0.0, 1.0), 1.0),
        };
        let rise = match scene.options.angle {
            Some(angle) => angle + degrees - USUAL_ANGLE,
            None => side * degrees,
        };
        let turn = Point::heading(rise);
        let across = down * turn.x - down.left() * turn.y;
        let slope = self.relief.with_gradient(at).1 * (dip * DIP * scene.options.relief);
        // However steep the head, a slice never turns back on itself.
        Direction::along((across - slope / (1.0 + 0.6 * slope.length())).left())
    }
}

/// The meshes' own relief, which is level away from them.
fn mesh_relief(scene: &Scene, height: f32) -> Plane {
    let grids = &scene.grids;
    let [columns, rows] = grids.coarse;
    let (mut sums, mut counts) = (Plane::new(columns, rows), Plane::new(columns, rows));
    for (face, mesh) in scene.faces.iter().filter_map(|face| Some((face, face.mesh.as_ref()?))) {
        for landmark in mesh.landmarks.iter() {
            let cell = [
                landmark.at.x / grids.size.x * columns as f32,
                landmark.at.y / grids.size.y * rows as f32,
            ];
            if (0.0..columns as f32).contains(&cell[0]) && (0.0..rows as f32).contains(&cell[1]) {
                sums.row_mut(cell[1] as usize)[cell[0] as usize] +=
                    0.3 * face.height - landmark.depth;
                counts.row_mut(cell[1] as usize)[cell[0] as usize] += 1.0;
            }
        }
    }
    let sigma = SMOOTHING * height / grids.pitch;
    // A wider blur takes over where the landmarks end, so that the relief does not drop there.
    let [sums, counts] = [sums, counts].map(|plane| {
        grids
            .blur(&plane, sigma)
            .zip(&grids.blur(&plane, 5.0 * sigma), |near, far| near + 0.03 * far)
    });
    grids.blur(&sums.zip(&counts, |sum, count| sum / (count.abs() + 1e-5)), 0.6 * sigma)
}

/// All that is within a face's outline, or above its mouth.
fn mask(scene: &Scene, within: &Plane) -> Plane {
    let grids = &scene.grids;
    let above = grids.coarse_plane(&|at| {
        let Some((_, face)) = scene.nearest_face(at) else { return 0.0 };
        let (place, jaw) = (face.locate(at), if face.mesh.is_some() { 0.3 } else { 9.0 });
        smoothstep(jaw + 0.02, jaw - 0.02, place.y) * smoothstep(1.0, 0.95, place.length())
    });
    within.zip(&above, Lanes::max)
}
