//! Lines on clothes, fur and things.
//!
//! Where the picture has a grain, lines follow it. Elsewhere they are slices that the grain and the relief only
//! bend, so that they cannot close into whorls.

use alloc::boxed::Box;

use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, slice, straightened};
use crate::gridded::Flow;
use crate::grids::Coarse;
use crate::material::{Directions, Layer};
use crate::survey::Survey;
use crate::survey::grain::{GrainScale, along_edge};

/// The scales of a grain that lines follow.
const GRAIN: [GrainScale; 2] =
    [GrainScale { pitches: 3.0, weight: 0.7 }, GrainScale { pitches: 7.0, weight: 1.0 }];
/// The scales of the broad folds of clothes.
const FOLDS: [GrainScale; 2] =
    [GrainScale { pitches: 7.0, weight: 0.6 }, GrainScale { pitches: 16.0, weight: 1.5 }];
/// The flow of a grain is smoothed over this many pitches.
const SMOOTHING: f32 = 3.0;
/// The lines that cross folds follow the broad folds, and the finer grain with this weight.
const GRAIN_IN_CROSSING: f32 = 0.3;
/// The weights beside the broad folds' of the finer creases, of the curves in which clothes hang, and of the outline.
const CREASE_WEIGHT: f32 = 1.1;
const DRAPE_WEIGHT: f32 = 0.17;
const OUTLINE_WEIGHT: f32 = 0.12;

/// How far a flow bends a slice at the most, as the tangent of twice the angle.
const BEND: f32 = 1.4;
/// A flow of this strength gives half of that bend.
const HALF_BEND: f32 = 0.25;
/// Crossing slices have this share of the main ones' bend.
const CROSSING_BEND: f32 = 0.6;
/// How steeply slices rise on a thing that is not worn, in degrees.
const SLANT: f32 = 28.0;
/// The steepest slope of the curves in which clothes hang. They have half of it at `DRAPE_REACH` heights of the face to each side.
const DRAPE: f32 = 0.8;
const DRAPE_REACH: f32 = 0.7;
/// How far a subject swells from its edges, and over what distance, in pitches.
const SWELL: f32 = 16.0;
const SWELL_REACH: f32 = 9.0;
/// How far light stands out from shade, and over what distance, in pitches.
const FOLD_DEPTH: f32 = 4.0;
const FOLD_REACH: f32 = 3.0;
/// How far the nearest of a depth map stands before its farthest, as a share of the page's longer side.
const DEPTH_OF_MAP: f32 = 0.15;

/// Lines along the picture's own grain.
pub(crate) fn along_grain(survey: &Survey) -> Directions<'_> {
    let grain = grain(survey);
    Box::new(move |at, layer| in_layer(straightened(&survey.scene.settings, grain.at(at)), layer))
}

/// Lines along the folds of clothes. Where there are none they follow the figure's outline, and hang in curves from one
/// shoulder to the other. The crossing lines keep to the broad folds.
pub(crate) fn along_folds(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    let region = survey.other.times(&scene.figure().reduce());
    let creases = survey.grain.smooth_flow(survey.grain.flow(&region, &GRAIN), 2.0 * SMOOTHING);
    let folds = survey.grain.flow(&region, &FOLDS);
    let outline = along_edge(&region);
    let relief = scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(survey));
    let across = -Point::heading(scene.settings.angle.unwrap_or(0.0)).left();
    Box::new(move |at, layer| {
        let aside = scene.nearest_face(at).map_or(0.0, |(_, face)| (at.x - face.head.x) / face.height);
        let sag = DRAPE * aside / (DRAPE_REACH + aside.abs());
        let drape = slice(across, relief.gradient(at) * 0.5 - Point::new(sag, 0.0));
        let edge = outline.at(at);
        let broad = folds.at(at) + drape * DRAPE_WEIGHT + edge * (OUTLINE_WEIGHT / (edge.strength() + 0.05));
        let weight = if layer == Layer::Main { CREASE_WEIGHT } else { GRAIN_IN_CROSSING };
        in_layer(straightened(&scene.settings, broad + creases.at(at) * weight), layer)
    })
}

/// Slanting slices, which the grain bends.
pub(crate) fn sliced(survey: &Survey) -> Directions<'_> {
    let settings = &survey.scene.settings;
    let flow = survey.grain.flow(&survey.other.times(&survey.scene.coarse_subject), &GRAIN);
    let across = -Point::heading(settings.angle.unwrap_or(SLANT)).left();
    let relief = survey.scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(survey));
    Box::new(move |at, layer| {
        let bend = settings.relief * if layer == Layer::Main { 1.0 } else { CROSSING_BEND };
        let plain = slice(across, relief.gradient(at) * bend).doubled();
        // Only the part of the flow that is aslant to the slice counts, so the two never cancel.
        let flow = flow.at(at).doubled();
        let aslant = flow.dot(plain.left()) / (flow.length() + HALF_BEND);
        in_layer(Direction::from_doubled(plain + plain.left() * (BEND * bend * aslant)), layer)
    })
}

/// Lines along the directions that the scene gives.
pub(crate) fn as_given(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let given = scene.directions.as_ref().map_or(Direction::NONE, |field| field.at(at));
        in_layer(straightened(&scene.settings, given), layer)
    })
}

/// The flow of the part of the subject that has a grain.
fn grain(survey: &Survey) -> Flow {
    let region = survey.grained.times(&survey.scene.coarse_subject);
    survey.grain.smooth_flow(survey.grain.flow(&region, &GRAIN), SMOOTHING)
}

/// A guess at how far each cell comes toward the viewer, in units of the page.
fn relief(survey: &Survey) -> Coarse {
    let subject = &survey.scene.coarse_subject;
    let light = survey.lightness.blur_within(FOLD_REACH, subject, 0.5);
    let pitch = survey.scene.grids.pitch;
    subject.blur(SWELL_REACH).zip(&light, |near, light| pitch * (SWELL * near + FOLD_DEPTH * light))
}
