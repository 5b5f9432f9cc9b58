//! A newspaper's hedcut. Skin is dots in rows, features and hair are drawn in line, and cloth is plain hatching.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};

/// The distance between dots.
pub(super) const DOTS: f32 = 1.45;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.26,
    is_even: false,
    simplification: 0.0,
    has_solids: false,
    lines: LineRule {
        blur: 0.35,
        shortest: 4.0,
        clearance: 0.8,
        weight: 1.15,
        contour: [0.3, 0.45],
        face: 0.32,
        is_face_bare: false,
    },
};

/// Dots that do not touch cover little over half of the paper.
const DOTTED: Treatment = Treatment {
    pitch: Some(DOTS),
    marks: Marking::Dots,
    response: Response::new([0.02, 0.75], 0.52),
    crossed_from: NEVER,
    reticence: 1.0,
};

const HATCHED: Treatment = Treatment {
    marks: Marking::Lines,
    response: Response::new([0.05, 0.95], 0.92).levelled(0.3),
    ..DOTTED
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => Treatment { response: DOTTED.response.levelled(0.25), ..DOTTED },
        Family::Features => {
            Treatment { pitch: Some(0.7), response: Response::new([0.15, 0.85], 1.0), ..HATCHED }
        }
        Family::Hair => Treatment { pitch: Some(1.15), marks: Marking::Strokes(2.0), ..HATCHED },
        Family::Coat => Treatment {
            response: Response::new([0.03, 0.85], 0.75).levelled(0.3),
            reticence: 0.4,
            ..DOTTED
        },
        Family::Cloth => Treatment { crossed_from: 0.5, ..HATCHED },
        Family::Thing => {
            Treatment { response: Response::new([0.04, 0.85], 0.75), reticence: 0.6, ..DOTTED }
        }
        Family::Plants | Family::Land => {
            Treatment { response: Response::new([0.08, 0.85], 0.7), ..DOTTED }
        }
        Family::Ground | Family::Sky => {
            Treatment { response: Response::new([0.04, 1.0], 0.55), ..DOTTED }
        }
    }
}
