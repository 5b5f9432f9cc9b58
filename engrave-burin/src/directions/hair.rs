//! Lines along locks of hair, and short strokes where it is cropped.

use alloc::boxed::Box;

use engrave_core::{noise, wave};
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, straightened};
use crate::material::{Directions, StrokeShape};
use crate::survey::Survey;
use crate::survey::grain::{GrainScale, along_edge};

/// The scales of grain that steer hair.
const SCALES: [GrainScale; 3] = [
    GrainScale { pitches: 1.5, weight: 0.8 },
    GrainScale { pitches: 3.5, weight: 1.2 },
    GrainScale { pitches: 9.0, weight: 1.0 },
];
/// The flow of hair is smoothed over this many pitches.
const SMOOTHING: f32 = 0.8;
/// How strongly hair with no grain of its own follows its edge.
const EDGE_WEIGHT: f32 = 0.14;
/// How far tight curls turn from the way that the hair lies, in degrees, and how wide they are, in pitches.
const CURL: f32 = 150.0;
const CURL_WIDTH: f32 = 3.2;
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
        let curl = at / (CURL_WIDTH * scene.grids.pitch);
        let flow = flow.turned(
            CURL * survey.people.as_ref().map_or(0.0, |people| people.hair.curly.at(at))
                * noise(curl.x, curl.y)[0],
        );
        in_layer(straightened(&scene.settings, flow), layer)
    })
}

/// Long strokes of uneven weight, which slip past one another as hairs do. Hair that shows no strands gets short ones.
pub(crate) fn strands(survey: &Survey, at: Point) -> StrokeShape {
    const FRIZZY: StrokeShape = StrokeShape { length: 6.0, slant: 0.1, bow: 0.15, unevenness: 0.3 };
    const FLOWING: StrokeShape =
        StrokeShape { length: 20.0, slant: 0.12, bow: 0.08, unevenness: 0.3 };
    FRIZZY.lerp(FLOWING, survey.people.as_ref().map_or(1.0, |people| people.hair.flowing.at(at)))
}

/// The short strokes of cropped hair.
pub(crate) fn bristles(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 4.0, slant: 0.15, bow: 0.1, unevenness: 0.25 }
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
