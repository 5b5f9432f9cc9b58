//! A pen drawing. Contours and features come first, and only the shade is hatched.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};

/// The usual distance between lines of hatching.
pub(super) const HATCHING: f32 = 1.6;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.4,
    is_even: true,
    simplification: 2.0,
    has_solids: false,
    lines: LineRule {
        blur: 0.55,
        shortest: 7.0,
        clearance: 1.3,
        weight: 2.0,
        contour: [0.45, 0.7],
        face: 0.4,
        is_face_bare: true,
    },
};

/// One layer of lines covers a quarter of the paper, and two cover less than half.
const SHADED: Treatment = Treatment {
    pitch: Some(HATCHING),
    marks: Marking::Slanting,
    response: Response::new([0.3, 0.86], 0.45).levelled(0.45),
    crossed_from: 0.22,
    reticence: 0.55,
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => Treatment {
            pitch: Some(0.8 * HATCHING),
            response: Response::new([0.33, 0.75], 0.5).lifted(0.75),
            crossed_from: 0.34,
            reticence: 0.7,
            ..SHADED
        },
        Family::Features => Treatment {
            pitch: Some(0.5 * HATCHING),
            marks: Marking::Lines,
            response: Response::new([0.42, 0.85], 1.0),
            crossed_from: NEVER,
            ..SHADED
        },
        Family::Hair => Treatment {
            pitch: Some(0.55 * HATCHING),
            marks: Marking::Lines,
            response: Response::new([0.14, 0.85], 0.42).levelled(0.4),
            crossed_from: NEVER,
            ..SHADED
        },
        Family::Coat => Treatment {
            pitch: Some(0.58 * HATCHING),
            marks: Marking::Strokes(2.0),
            response: Response::new([0.2, 0.8], 0.46).levelled(0.4),
            crossed_from: NEVER,
            reticence: 0.4,
            ..SHADED
        },
        Family::Cloth => SHADED,
        Family::Thing => Treatment {
            pitch: Some(0.8 * HATCHING),
            response: Response::new([0.28, 0.85], 0.52).levelled(0.4),
            crossed_from: 0.3,
            reticence: 0.35,
            ..SHADED
        },
        Family::Plants => Treatment {
            pitch: Some(0.75 * HATCHING),
            marks: Marking::Strokes(1.5),
            response: Response::new([0.25, 0.8], 0.45).levelled(0.3),
            crossed_from: 0.3,
            reticence: 0.4,
            ..SHADED
        },
        Family::Land => Treatment {
            marks: Marking::Strokes(1.5),
            crossed_from: NEVER,
            reticence: 1.0,
            ..SHADED
        },
        Family::Ground | Family::Sky => Treatment {
            marks: Marking::Lines,
            response: Response::new([0.25, 0.8], 0.25),
            crossed_from: NEVER,
            reticence: 1.0,
            ..SHADED
        },
    }
}
