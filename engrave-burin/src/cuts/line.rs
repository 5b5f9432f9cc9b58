//! A pen drawing. Contours and features come first, and only the shade is hatched.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};
use crate::tone::Simplification;

/// The usual distance between lines of hatching.
pub(super) const HATCHING: f32 = 1.72;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.4,
    is_even: true,
    bend: 1.0,
    simplification: Some(Simplification { reach: 1.8, sharpening: 1.6 }),
    has_solids: false,
    lines: LineRule {
        blur: 0.45,
        shortest: 8.0,
        clearance: 1.45,
        weight: 2.0,
        faintest: 0.45,
        contour: [0.55, 1.15],
        contour_below: NEVER,
        face: 0.6,
        is_face_bare: true,
    },
};

/// One layer of even lines covers a quarter of the paper, and two cover less than half.
const SHADED: Treatment = Treatment {
    pitch: Some(HATCHING),
    marks: Marking::Slanting,
    response: Response::new([0.28, 0.9], 0.55).levelled(0.4),
    crossed_from: 0.22,
    reticence: 0.55,
};

/// Strands lie so close that they are nearly solid in the shade.
const STRANDS: Treatment = Treatment {
    pitch: Some(0.48 * HATCHING),
    marks: Marking::Lines,
    response: Response::new([0.12, 0.95], 0.8).levelled(0.2),
    crossed_from: NEVER,
    reticence: 0.35,
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => Treatment {
            pitch: Some(0.86 * HATCHING),
            marks: Marking::Shading,
            response: Response::new([0.24, 0.8], 0.55).lifted(0.35),
            crossed_from: 0.32,
            reticence: 0.75,
        },
        Family::Features => {
            Treatment { response: Response::new([0.38, 0.95], 1.0), reticence: 0.55, ..STRANDS }
        }
        Family::Hair => {
            Treatment { response: Response::new([0.08, 1.0], 0.74).levelled(0.45), ..STRANDS }
        }
        Family::Coat => Treatment {
            marks: Marking::Strokes(3.5),
            response: Response::new([0.06, 0.95], 0.8).levelled(0.4),
            reticence: 0.45,
            ..STRANDS
        },
        Family::Cloth => Treatment {
            pitch: Some(1.2 * HATCHING),
            marks: Marking::Lines,
            response: Response::new([0.22, 0.95], 0.75).levelled(0.35),
            crossed_from: 0.42,
            ..SHADED
        },
        Family::Thing => Treatment {
            pitch: Some(0.7 * HATCHING),
            response: Response::new([0.12, 0.9], 0.9).levelled(0.3),
            crossed_from: 0.34,
            reticence: 0.35,
            ..SHADED
        },
        Family::Plants => Treatment {
            pitch: Some(0.55 * HATCHING),
            marks: Marking::Strokes(1.5),
            response: Response::new([0.2, 0.85], 0.75).levelled(0.2),
            crossed_from: 0.4,
            reticence: 0.5,
        },
        Family::Land => Treatment {
            pitch: Some(0.6 * HATCHING),
            marks: Marking::Strokes(1.5),
            response: Response::new([0.12, 0.9], 0.55),
            reticence: 0.8,
            ..STRANDS
        },
        Family::Ground => Treatment {
            response: Response::new([0.5, 0.9], 0.3),
            crossed_from: NEVER,
            reticence: 1.0,
            ..SHADED
        },
        Family::Sky => Treatment {
            marks: Marking::Lines,
            response: Response::new([0.12, 0.5], 0.25),
            crossed_from: NEVER,
            reticence: 1.0,
            ..SHADED
        },
    }
}
