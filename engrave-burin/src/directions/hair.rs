//! Lines along locks of hair, and short strokes where it is cropped.

use alloc::boxed::Box;

use engrave_core::wave;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::gridded::Flow;
use crate::grids::Coarse;
use crate::material::Directions;
use crate::survey::Survey;
use crate::survey::grain::GrainScale;

/// The scales of grain that steer hair.
const SCALES: [GrainScale; 3] = [
    GrainScale { pitches: 1.5, weight: 0.8 },
    GrainScale { pitches: 3.5, weight: 1.2 },
    GrainScale { pitches: 9.0, weight: 1.0 },
];
/// The flow of hair is smoothed over this many pitches.
const SMOOTHING: f32 = 0.8;
/// How strongly hair with no grain of its own follows its edge, and from how many pitches away.
const EDGE_WEIGHT: f32 = 0.14;
const EDGE_REACH: f32 = 8.0;
/// Short hair grows away from a point above the head: this many times as far from its middle as the chin is.
const CROWN: f32 = 2.2;
/// How far a short stroke strays from the way that hair grows, in degrees, and in waves of how many pitches.
const TOUSLE: f32 = 40.0;
const TOUSLE_WAVELENGTH: f32 = 7.0;

/// Lines along the hair's own strands, or else along its edge.
pub(crate) fn along_hair(survey: &Survey) -> Directions<'_> {
    let Survey { scene, grain, .. } = survey;
    let region = scene.hair.times(&scene.coarse_subject);
    let strands = grain.smooth_flow(grain.flow(&region, &SCALES), SMOOTHING);
    let edge = along_edge(&region);
    Box::new(move |at, layer| {
        let flow = strands.at(at) + edge.at(at).normalised() * EDGE_WEIGHT;
        in_layer(straightened(&scene.settings, flow), layer)
    })
}

/// Strokes that grow away from the crown, and a little at random.
pub(crate) fn from_crown(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let crown = scene.nearest_face(at).map(|(_, face)| face.head.lerp(face.chin, -CROWN));
        // Waves across waves never repeat to the eye.
        let Point { x, y } = at / (TOUSLE_WAVELENGTH * scene.grids.pitch);
        let tousle = wave(x + 0.6 * wave(0.73 * y)) * wave(y + 0.6 * wave(0.61 * x));
        in_layer(Direction::along(at - crown.unwrap_or(Point::ZERO)).turned(TOUSLE * tousle), layer)
    })
}

/// The way that a mask's edge runs, carried inward.
pub(super) fn along_edge(mask: &Coarse) -> Flow {
    let soft = mask.blur(2.0);
    let mut parts = [(); 2].map(|()| Coarse::zero(mask.grids()));
    for y in 0..soft.height() {
        let [above, row, below] = [y.saturating_sub(1), y, y + 1].map(|y| soft.row(y));
        let [cosines, sines] = parts.each_mut().map(|part| part.row_mut(y));
        for x in 1..row.len() - 1 {
            let slope = Point::new(row[x + 1] - row[x - 1], below[x] - above[x]);
            let doubled = Direction::squared(slope.left()).doubled() * (2.5 * EDGE_REACH);
            (cosines[x], sines[x]) = (doubled.x, doubled.y);
        }
    }
    Flow(parts.map(|part| part.blur(EDGE_REACH)))
}
