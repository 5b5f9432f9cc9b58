//! A woodcut. It has solid ink and bare paper, and between them a few broad, pointed cuts.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};

/// The usual distance between cuts.
pub(super) const CUTS: f32 = 3.2;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.0,
    is_even: false,
    simplification: 2.5,
    has_solids: true,
    lines: LineRule {
        blur: 0.6,
        shortest: 7.0,
        clearance: 1.8,
        weight: 2.4,
        contour: [0.9, 2.0],
        face: 0.85,
        is_face_bare: true,
    },
};

const CUT: Treatment = Treatment {
    pitch: Some(CUTS),
    marks: Marking::Cuts,
    response: Response::new([0.22, 0.82], 1.0).levelled(0.4),
    crossed_from: NEVER,
    reticence: 1.0,
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => Treatment {
            pitch: Some(0.75 * CUTS),
            response: Response::new([0.27, 0.88], 1.0).lifted(0.55),
            reticence: 0.8,
            ..CUT
        },
        Family::Features => {
            Treatment { pitch: Some(0.5 * CUTS), response: Response::new([0.34, 0.66], 1.0), ..CUT }
        }
        Family::Hair => Treatment {
            pitch: Some(0.85 * CUTS),
            response: Response::new([0.08, 0.9], 1.0).levelled(0.5),
            ..CUT
        },
        Family::Coat => Treatment {
            pitch: Some(0.85 * CUTS),
            response: Response::new([0.18, 0.8], 1.0).levelled(0.5),
            reticence: 0.6,
            ..CUT
        },
        Family::Cloth => Treatment { pitch: Some(1.15 * CUTS), ..CUT },
        Family::Thing => Treatment { pitch: Some(0.85 * CUTS), reticence: 0.8, ..CUT },
        Family::Plants => Treatment {
            pitch: Some(0.8 * CUTS),
            response: Response::new([0.25, 0.72], 1.0),
            reticence: 2.0,
            ..CUT
        },
        Family::Land => CUT,
        Family::Ground | Family::Sky => {
            Treatment { response: Response::new([0.1, 0.9], 1.0), reticence: 1.5, ..CUT }
        }
    }
}
