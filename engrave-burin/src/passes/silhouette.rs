//! The contours round a subject and along a skyline, in long single strokes.

use alloc::vec::Vec;

use engrave_analysis::Material;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};

use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::shapes;
use crate::survey::Survey;

/// The matte is blurred by this many pitches, which takes out its steps and keeps its tufts.
const SMOOTHING: f32 = 0.7;
/// No contour runs within this many pitches of the page's border.
const BORDER: f32 = 1.0;
/// A contour is heaviest where it faces this way, which is away from the light.
const SHADED: Point = Point::new(0.6, 0.8);
/// It tapers out where the picture shows by less than this.
const SHOWN: [f32; 2] = [0.6, 0.95];

/// A skyline is drawn where the picture's lightness changes by this much across it.
const SEEN: [f32; 2] = [0.02, 0.06];
/// A ring of under this many square pitches is not drawn.
const LEAST_AREA: f32 = 40.0;

/// The contour of a figure whose edge is sure, or else the skyline, with a least and a greatest width in pitches.
pub(super) fn contours(survey: &Survey, widths: [f32; 2]) -> Vec<Vec<StrokePoint>> {
    let scene = &survey.scene;
    if scene.has_sure_matte() || scene.has_figure_in_scenery() {
        return outline(survey, scene.figure(), widths, &|_| 1.0);
    }
    let Some(sky) = survey.materials.of(Material::Sky) else { return Vec::new() };
    let light = survey.lightness.blur(1.0);
    let steepness = |plane: &Coarse, at: Point| plane.gradient(at).length() * scene.grids.pitch;
    let is_seen = |at: Point| {
        soft_step(
            SEEN,
            steepness(&light, at)
                + 2.0 * (steepness(&scene.colour[0], at) + steepness(&scene.colour[1], at)),
        )
    };
    outline(survey, &mix!(scene.grids, [sky], |sky| sky.all(1.0) - sky), [widths[0]; 2], &is_seen)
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
    let inner = scene.grids.page().inflate(-BORDER * pitch);
    let extent = scene.extent.as_ref().map(|extent| extent.reduce().blur(1.5));
    let shown = |at: Point| {
        let in_photo = extent.as_ref().map_or(1.0, |extent| extent.at(at));
        let in_oval = scene.vignette.as_ref().map_or(1.0, |oval| oval.at(at));
        soft_step(SHOWN, in_photo * in_oval) * f32::from(inner.contains(at)) * weight(at)
    };
    let stroke = |ring: Vec<Point>| {
        let point = |index: usize| {
            let chord =
                ring[(index + 4) % ring.len()] - ring[(index + 4 * ring.len() - 4) % ring.len()];
            let shade = 0.5 + 0.5 * chord.unit().left().dot(SHADED);
            let at = ring[index % ring.len()];
            StrokePoint { at, width: pitch * widths[0].lerp(widths[1], shade) * shown(at) }
        };
        (0..=ring.len()).map(point).collect()
    };
    shapes::outlines(&mask.blur(SMOOTHING), 0.5, &|_| LEAST_AREA).into_iter().map(stroke).collect()
}
