//! The burin cut under a pen or a coarse laser. Features come first, and the lights of skin are bare.

use super::{CutTable, LineRule, Marking, Treatment};
use crate::material::{Family, NEVER, Response};

pub(super) const TABLE: CutTable = CutTable {
    treatment,
    nib: 0.0,
    is_even: false,
    bend: 1.0,
    simplification: None,
    has_solids: false,
    lines: LineRule {
        blur: 0.25,
        shortest: 0.0,
        clearance: 0.7,
        weight: 1.0,
        contour: [0.2, 0.2],
        contour_below: 0.3,
        face: 0.2,
        is_face_bare: true,
    },
};

/// A pen lifts at the end of each stroke, so they are this many times as long.
const STRETCH: f32 = 3.0;

const PLAIN: Treatment = Treatment {
    pitch: None,
    marks: Marking::Lines,
    response: Response::LINEAR,
    crossed_from: 0.42,
    reticence: 1.0,
};

fn treatment(family: Family) -> Treatment {
    match family {
        // A line across a cheek would read as a scar.
        Family::Skin => Treatment {
            response: Response::new([0.1, 0.75], 0.8),
            crossed_from: 0.3,
            reticence: 1.4,
            ..PLAIN
        },
        Family::Hair | Family::Coat | Family::Plants | Family::Land => {
            Treatment { marks: Marking::Strokes(STRETCH), crossed_from: NEVER, ..PLAIN }
        }
        // Crossing lines would break into a rain of dashes.
        Family::Features | Family::Ground | Family::Sky => {
            Treatment { crossed_from: NEVER, ..PLAIN }
        }
        Family::Cloth | Family::Thing => PLAIN,
    }
}
