//! A newspaper's hedcut. Skin is dots in rows, features and hair are drawn in line, and cloth is plain hatching.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};
use crate::tone::Simplification;

/// The distance between dots.
pub(super) const DOTS: f32 = 1.57;

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.26,
    is_even: false,
    bend: 1.6,
    simplification: Some(Simplification { reach: 1.2, sharpening: 1.55 }),
    has_solids: false,
    lines: LineRule {
        blur: 0.3,
        shortest: 3.5,
        clearance: 0.8,
        weight: 1.4,
        faintest: 0.3,
        contour: [0.32, 0.5],
        contour_below: 0.6,
        face: 0.42,
        is_face_bare: false,
    },
};

/// Dots that do not touch cover about half of the paper.
const DOTTED: Treatment = Treatment {
    pitch: Some(DOTS),
    marks: Marking::Dots(0.0),
    response: Response::new([0.02, 0.7], 0.52),
    crossed_from: NEVER,
    reticence: 1.0,
};

/// On all that has no form of its own to follow, even rows would look like a halftone screen.
const LOOSE: Treatment =
    Treatment { pitch: Some(0.62 * DOTS), marks: Marking::Dots(0.28), ..DOTTED };

const HATCHED: Treatment = Treatment {
    marks: Marking::Lines,
    response: Response::new([0.05, 0.95], 0.95).levelled(0.2),
    ..DOTTED
};

fn treatment(family: Family) -> Treatment {
    match family {
        Family::Skin => {
            Treatment { response: DOTTED.response.levelled(0.15), reticence: 0.9, ..DOTTED }
        }
        Family::Features => {
            Treatment { pitch: Some(0.7), response: Response::new([0.08, 0.92], 1.0), ..HATCHED }
        }
        Family::Hair => Treatment { pitch: Some(1.05), marks: Marking::Strokes(2.0), ..HATCHED },
        Family::Coat => Treatment {
            pitch: Some(0.9 * DOTS),
            marks: Marking::Dots(0.1),
            response: Response::new([0.05, 0.9], 0.78).levelled(0.25),
            reticence: 0.55,
            ..DOTTED
        },
        Family::Cloth => Treatment { crossed_from: 0.5, ..HATCHED },
        Family::Thing => Treatment {
            response: Response::new([0.16, 0.92], 0.78).levelled(0.35),
            reticence: 0.55,
            ..LOOSE
        },
        Family::Plants => {
            Treatment { response: Response::new([0.22, 0.9], 0.78), reticence: 1.3, ..LOOSE }
        }
        Family::Land => Treatment {
            response: Response::new([0.22, 0.95], 0.66).lifted(0.4),
            reticence: 1.4,
            ..LOOSE
        },
        Family::Ground | Family::Sky => {
            Treatment { response: Response::new([0.12, 1.0], 0.25), ..LOOSE }
        }
    }
}
