//! The contours round a subject and along a skyline, in long single strokes.

use alloc::vec::Vec;

use engrave_analysis::Material;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use super::tufts;
use crate::cuts::LineRule;
use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::motif::Motif;
use crate::shapes;
use crate::survey::Survey;

/// The matte is blurred by this many pitches, which takes out its lumps.
const SMOOTHING: f32 = 1.7;
/// No contour runs within this many pitches of the page's border.
const BORDER: f32 = 1.0;
/// A contour is heaviest where it faces this way, which is away from the light.
const SHADED: Point = Point::new(0.6, 0.8);
/// It tapers out where the picture shows by less than this.
const SHOWN: [f32; 2] = [0.6, 0.95];

/// A thing's contour and a skyline are drawn where the picture's lightness changes by this much across them.
const SEEN: [f32; 2] = [0.02, 0.06];
/// The tone within a contour is read over this many pitches.
const RIM: f32 = 3.0;
/// Hair and fur have a contour only where they have less than this coverage.
const PALE_STRANDS: f32 = 0.36;
/// None is drawn where foliage has this share of the paper within a `RIM`.
const LEAFY: [f32; 2] = [0.1, 0.3];
/// A beard lies within this far of the middle of a face, and from this far under its eyes, in its heights.
const BEARD: Point = Point::new(0.5, 0.25);
/// A ring of under this many square pitches is not drawn.
const LEAST_AREA: f32 = 40.0;

/// The contour of a figure whose edge is sure, given the coverage of the picture.
pub(super) fn of_figure(
    survey: &Survey,
    coverage: &Coarse,
    rule: LineRule,
) -> Vec<Vec<StrokePoint>> {
    if !survey.scene.has_sure_figure() {
        return Vec::new();
    }
    let scene = &survey.scene;
    let figure = scene.figure().reduce();
    let inside = coverage.blur_within(RIM, &figure, 0.0);
    // Hair and fur end in their own strokes, unless they are too pale to have any.
    let strands = survey
        .coat
        .iter()
        .fold(scene.hair.clone(), |hair, coat| hair.max(&coat.area))
        .times(&figure)
        .blur_within(RIM, &figure, 0.0);
    let weight = |at: Point| {
        if scene.settings.is_contours_alone() {
            return 1.0;
        }
        let darkest = rule.contour_below.min(1.2).lerp(PALE_STRANDS, strands.at(at));
        soft_step([darkest, 0.6 * darkest], inside.at(at))
    };
    let contours = outline(survey, scene.figure(), rule.contour, &weight);
    match &survey.coat {
        Some(coat) => tufts::of(&contours, scene, coat),
        None => contours,
    }
}

/// With no such figure, the contour of a thing or of the skyline. It is rougher than the picture's own edges, and only fills their gaps.
pub(super) fn of_scenery(survey: &Survey, rule: LineRule) -> Vec<Vec<StrokePoint>> {
    if survey.scene.has_sure_figure() {
        return Vec::new();
    }
    let scene = &survey.scene;
    let light = survey.lightness.blur(1.0);
    let steepness = |plane: &Coarse, at: Point| plane.gradient(at).length() * scene.grids.pitch;
    let leaves =
        survey.materials.of(Material::Foliage).map(|leaves| leaves.blur(RIM).soft_step(LEAFY));
    let is_seen = |at: Point| {
        let change = steepness(&light, at)
            + 2.0 * (steepness(&scene.colour[0], at) + steepness(&scene.colour[1], at));
        soft_step(SEEN, change) * leaves.as_ref().map_or(1.0, |leaves| 1.0 - leaves.at(at))
    };
    let thing = scene.hint.clone().filter(|_| scene.motif == Some(Motif::Thing));
    let land = || {
        survey
            .materials
            .of(Material::Sky)
            .map(|sky| mix!(scene.grids, [sky], |sky| sky.all(1.0) - sky))
    };
    thing
        .or_else(land)
        .map_or(Vec::new(), |mask| outline(survey, &mask, [rule.contour[0]; 2], &is_seen))
}

/// The edge of all hair, for a drawing that has no hatching to show it.
pub(super) fn hairline(survey: &Survey, rule: LineRule) -> Vec<Vec<StrokePoint>> {
    let scene = &survey.scene;
    outline(
        survey,
        &mix!(scene.grids, [&scene.hair, scene.figure()], |hair, figure| hair * figure),
        [rule.contour[0]; 2],
        &|at| {
            // The edge of a beard is too vague to draw.
            let place = scene.nearest_face(at).map_or(Point::ZERO, |(_, face)| face.locate(at));
            f32::from(place.y < BEARD.y || place.x.abs() > BEARD.x)
        },
    )
}

/// How much of a line is drawn at each place: none at the border, past the picture or past its oval.
pub(super) fn shown(scene: &GriddedScene) -> impl Fn(Point) -> f32 {
    let inner = scene.grids.page().inflate(-BORDER * scene.grids.pitch);
    let extent = scene.extent.as_ref().map(|extent| extent.reduce().blur(1.5));
    move |at| {
        let in_photo = extent.as_ref().map_or(1.0, |extent| extent.at(at));
        let in_oval = scene.vignette.as_ref().map_or(1.0, |oval| oval.at(at));
        soft_step(SHOWN, in_photo * in_oval) * f32::from(inner.contains(at))
    }
}

/// The lines round a mask, whose widths are weighted by a function of each place.
fn outline(
    survey: &Survey,
    mask: &Fine,
    widths: [f32; 2],
    weight: &dyn Fn(Point) -> f32,
) -> Vec<Vec<StrokePoint>> {
    let scene = &survey.scene;
    let pitch = scene.grids.pitch;
    let shown = shown(scene);
    let stroke = |ring: Vec<Point>| {
        let point = |index: usize| {
            let chord =
                ring[(index + 4) % ring.len()] - ring[(index + 4 * ring.len() - 4) % ring.len()];
            let shade = 0.5 + 0.5 * chord.unit().left().dot(SHADED);
            let at = ring[index % ring.len()];
            StrokePoint {
                at,
                width: pitch * widths[0].lerp(widths[1], shade) * shown(at) * weight(at),
            }
        };
        (0..=ring.len()).map(point).collect()
    };
    shapes::outlines(&mask.blur(SMOOTHING), 0.5, &|_| LEAST_AREA).into_iter().map(stroke).collect()
}
