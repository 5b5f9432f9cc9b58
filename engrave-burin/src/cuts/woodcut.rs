//! A woodcut. It has solid ink and bare paper, and between them a few broad, pointed cuts.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};
use crate::tone::Simplification;

/// The usual distance between cuts.
pub(super) const CUTS: f32 = 3.2;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.0,
    is_even: false,
    bend: 1.3,
    simplification: Some(Simplification { reach: 2.6, sharpening: 1.0 }),
    has_solids: true,
    lines: LineRule {
        blur: 0.45,
        shortest: 7.0,
        clearance: 1.6,
        weight: 2.0,
        faintest: 0.85,
        contour: [0.9, 2.1],
        contour_below: NEVER,
        face: 0.95,
        is_face_bare: true,
    },
};

const CUT: Treatment = Treatment {
    pitch: Some(CUTS),
    marks: Marking::Cuts,
    response: Response::new([0.04, 0.8], 1.0).levelled(0.35),
    crossed_from: NEVER,
    reticence: 1.0,
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => Treatment {
            pitch: Some(0.75 * CUTS),
            marks: Marking::Lines,
            response: Response::new([0.08, 0.9], 1.0).lifted(0.4),
            reticence: 0.9,
            ..CUT
        },
        Family::Features => Treatment {
            pitch: Some(0.45 * CUTS),
            marks: Marking::Lines,
            response: Response::new([0.22, 0.92], 1.0),
            ..CUT
        },
        Family::Hair => Treatment {
            pitch: Some(0.85 * CUTS),
            response: Response::new([0.08, 0.92], 1.0).levelled(0.4),
            ..CUT
        },
        Family::Coat => Treatment {
            pitch: Some(0.85 * CUTS),
            response: Response::new([0.0, 0.8], 1.0).levelled(0.4),
            reticence: 0.7,
            ..CUT
        },
        Family::Cloth => Treatment { pitch: Some(1.1 * CUTS), ..CUT },
        Family::Thing => {
            Treatment { pitch: Some(0.8 * CUTS), marks: Marking::Lines, reticence: 0.7, ..CUT }
        }
        Family::Plants => Treatment {
            pitch: Some(0.75 * CUTS),
            response: Response::new([0.1, 0.8], 1.0),
            reticence: 2.0,
            ..CUT
        },
        Family::Land => Treatment { pitch: Some(0.85 * CUTS), ..CUT },
        Family::Ground => Treatment {
            marks: Marking::Lines,
            response: Response::new([0.25, 1.0], 0.8),
            reticence: 1.5,
            ..CUT
        },
        Family::Sky => Treatment {
            marks: Marking::Lines,
            response: Response::new([0.02, 0.8], 0.8),
            reticence: 1.5,
            ..CUT
        },
    }
}
