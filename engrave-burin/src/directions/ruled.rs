//! Straight lines.

use alloc::boxed::Box;

use engrave_hatch::Direction;

use crate::grids::Coarse;
use crate::material::{Directions, Layer};
use crate::survey::Survey;
use crate::undulation::Undulation;

/// The angle between ruled lines that cross, in degrees. A slant makes lozenges, which are calmer than squares.
const CROSSED_AT: f32 = 38.0;

/// How steeply a right hand hatches, in degrees.
const SLANT: f32 = 52.0;
/// The angle at which it crosses that hatching, in degrees.
const HAND_CROSSED_AT: f32 = 68.0;
const UNSTEADINESS: Undulation = Undulation::new(1.6, [22.0, 22.0]);

/// Level lines.
pub(crate) fn level(_: &Survey) -> Directions<'_> {
    rising_at(0.0)
}

/// Lines at the angle that the settings give, or else level ones.
pub(crate) fn at_chosen_angle(survey: &Survey) -> Directions<'_> {
    rising_at(survey.scene.settings.angle.unwrap_or(0.0))
}

/// Lines at the angle that the settings give, or else at the slant of a hand.
pub(crate) fn slanting(survey: &Survey) -> Directions<'_> {
    let degrees = survey.scene.settings.angle.unwrap_or(SLANT);
    Box::new(move |_, layer| {
        Direction::degrees(if layer == Layer::Main { degrees } else { degrees + HAND_CROSSED_AT })
    })
}

/// How far a hand strays from a straight line, in pitches.
pub(crate) fn unsteadiness(survey: &Survey, _: &Coarse) -> Coarse {
    let grids = survey.scene.grids;
    Coarse::from_fn(grids, &|at| UNSTEADINESS.at(&grids, at))
}

fn rising_at(degrees: f32) -> Directions<'static> {
    Box::new(move |_, layer| {
        Direction::degrees(if layer == Layer::Main { degrees } else { degrees + CROSSED_AT })
    })
}
