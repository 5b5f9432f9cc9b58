//! Lines on clothes, fur and things.
//!
//! Where the picture has a grain, lines follow it. Elsewhere they are slices that the grain and the relief only
//! bend, so that they cannot close into whorls.

use alloc::boxed::Box;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, slice, straightened};
use crate::gridded::Flow;
use crate::grids::Coarse;
use crate::material::{Directions, Layer};
use crate::survey::Survey;
use crate::survey::grain::GrainScale;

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

/// Lines along the picture's own grain, crossed by lines that keep to its broad folds.
pub(crate) fn along_folds(survey: &Survey) -> Directions<'_> {
    let settings = &survey.scene.settings;
    let grain = grain(survey);
    let folds = flow(survey, &FOLDS);
    Box::new(move |at, layer| {
        if layer == Layer::Main {
            return straightened(settings, grain.at(at));
        }
        in_layer(straightened(settings, grain.at(at) * GRAIN_IN_CROSSING + folds.at(at)), layer)
    })
}

/// Level slices that hang in curves from one shoulder to the other, and that broad folds bend.
pub(crate) fn draped(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    let drape = |at: Point| {
        let Some((_, face)) = scene.nearest_face(at) else { return 0.0 };
        let aside = (at.x - face.head.x) / face.height;
        Lanes::min(scene.settings.relief, 1.0) * DRAPE * aside / (DRAPE_REACH + aside.abs())
    };
    slices(survey, 0.0, flow(survey, &FOLDS), drape)
}

/// Slanting slices, which the grain bends.
pub(crate) fn sliced(survey: &Survey) -> Directions<'_> {
    slices(survey, SLANT, flow(survey, &GRAIN), |_| 0.0)
}

/// Lines along the directions that the scene gives.
pub(crate) fn as_given(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    Box::new(|at, layer| {
        let given = scene.directions.as_ref().map_or(Direction::NONE, |field| field.at(at));
        in_layer(straightened(&scene.settings, given), layer)
    })
}

/// Slices through the subject's relief. Unless an angle is chosen they rise at so many degrees. `sag` is a slope
/// to the right that is taken from the relief's.
fn slices<'a>(
    survey: &'a Survey,
    degrees: f32,
    flow: Flow,
    sag: impl Fn(Point) -> f32 + Send + Sync + 'a,
) -> Directions<'a> {
    let settings = &survey.scene.settings;
    let across = -Point::heading(settings.angle.unwrap_or(degrees)).left();
    let relief = survey.scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(survey));
    Box::new(move |at, layer| {
        let bend = settings.relief * if layer == Layer::Main { 1.0 } else { CROSSING_BEND };
        let plain = slice(across, relief.gradient(at) * bend - Point::new(sag(at), 0.0)).doubled();
        // Only the part of the flow that is aslant to the slice counts, so the two never cancel.
        let flow = flow.at(at).doubled();
        let aslant = flow.dot(plain.left()) / (flow.length() + HALF_BEND);
        in_layer(Direction::from_doubled(plain + plain.left() * (BEND * bend * aslant)), layer)
    })
}

/// The flow of all of the subject that is neither skin nor hair.
fn flow(survey: &Survey, scales: &[GrainScale]) -> Flow {
    survey.grain.flow(&survey.other.times(&survey.scene.coarse_subject), scales)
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
