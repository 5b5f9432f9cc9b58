//! Lines on clothes and things.
//!
//! Where the picture has a grain, lines follow it. Elsewhere they are slices that the grain and the relief only
//! bend, so that they cannot close into whorls.

use alloc::boxed::Box;

use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, slice, straightened};
use crate::gridded::Flow;
use crate::grids::Coarse;
use crate::material::{Directions, Layer, StrokeShape};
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
/// Clothes fall from the shoulders if the mean levelness of their creases is under this.
const FALLING: f32 = -0.07;
/// Falling lines spread by this share of the slope in which clothes would hang.
const FAN: f32 = 0.7;
/// Creases bend lines by this share of what broad folds do.
const CREASE_BEND: f32 = 0.55;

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

/// Lines that fall from the shoulders if most folds do, and otherwise hang in curves from one shoulder to the other. The
/// broad folds and the outline bend them, and then the creases. Each bend is bounded, so there is no seam and no whorl.
pub(crate) fn along_folds(survey: &Survey) -> Directions<'_> {
    let scene = &survey.scene;
    let settings = &scene.settings;
    let region = survey.other.times(&scene.figure().reduce());
    let creases = survey.grain.smooth_flow(survey.grain.flow(&region, &GRAIN), SMOOTHING);
    let folds = survey.grain.flow(&region, &FOLDS);
    let is_falling = settings.angle.is_none()
        && settings.relief >= 1.0
        && creases.0[0].mean_within(&region, 0.0) < FALLING;
    let relief = scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(survey));
    let across = -Point::heading(settings.angle.unwrap_or(0.0)).left();
    Box::new(move |at, layer| {
        let aside =
            scene.nearest_face(at).map_or(0.0, |(_, face)| (at.x - face.head.x) / face.height);
        let sag = Lanes::min(settings.relief, 1.0) * DRAPE * aside / (DRAPE_REACH + aside.abs());
        let bend = settings.relief * if layer == Layer::Main { 1.0 } else { CROSSING_BEND };
        let plain = if is_falling {
            Direction::along([FAN * sag, 1.0])
        } else {
            slice(across, relief.gradient(at) * bend - Point::new(sag, 0.0))
        };
        let broad = bent(plain, folds.at(at), bend);
        in_layer(bent(broad, creases.at(at), CREASE_BEND * bend), layer)
    })
}

/// Strokes that are long enough to read as lines, and end as a graver's do.
pub(crate) fn long_strokes(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 30.0, slant: 0.0, bow: 0.0, unevenness: 0.15 }
}

/// The long, pointed cuts of a gouge.
pub(crate) fn gouges(_: &Survey, _: Point) -> StrokeShape {
    StrokeShape { length: 14.0, slant: 0.05, bow: 0.05, unevenness: 0.2 }
}

/// A direction that a flow has bent, by no more than `BEND` times some gain. Only the part of the flow that is aslant to it
/// counts, so the two never cancel.
fn bent(direction: Direction, flow: Direction, gain: f32) -> Direction {
    let [plain, flow] = [direction.doubled(), flow.doubled()];
    let aslant = flow.dot(plain.left()) / (flow.length() + HALF_BEND);
    Direction::from_doubled(plain + plain.left() * (BEND * gain * aslant))
}

/// Slanting slices, which the grain bends.
pub(crate) fn sliced(survey: &Survey) -> Directions<'_> {
    let settings = &survey.scene.settings;
    let flow = survey.grain.flow(&survey.other.times(&survey.scene.coarse_subject), &GRAIN);
    let across = -Point::heading(settings.angle.unwrap_or(SLANT)).left();
    let relief = survey.scene.relief(DEPTH_OF_MAP).unwrap_or_else(|| relief(survey));
    Box::new(move |at, layer| {
        let bend = settings.relief * if layer == Layer::Main { 1.0 } else { CROSSING_BEND };
        in_layer(bent(slice(across, relief.gradient(at) * bend), flow.at(at), bend), layer)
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
    let region = survey.scene.coarse_subject.clone().masked(survey.grained.as_ref());
    survey.grain.smooth_flow(survey.grain.flow(&region, &GRAIN), SMOOTHING)
}

/// A guess at how far each cell comes toward the viewer, in units of the page.
fn relief(survey: &Survey) -> Coarse {
    let subject = &survey.scene.coarse_subject;
    let light = survey.lightness.blur_within(FOLD_REACH, subject, 0.5);
    let pitch = survey.scene.grids.pitch;
    subject.blur(SWELL_REACH).zip(&light, |near, light| pitch * (SWELL * near + FOLD_DEPTH * light))
}
