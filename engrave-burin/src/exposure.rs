//! Exposing the subject for itself, and each face for itself.

use engrave_analysis::{Face, Material};
use engrave_core::easing::ramp;
use engrave_core::simd::Lanes;
use engrave_core::{Gamma, Histogram, Levels};
use engrave_hatch::{Point, Rect};

use crate::gridded::GriddedScene;
use crate::grids::{Coarse, Fine, mix, soft_step};
use crate::motif::share_of;

/// A face's median lightness becomes this, plus `MEDIAN_KEPT` times what it was. So every face can be read, and dark
/// skin stays darker than light.
const MEDIAN_BASE: f32 = 0.315;
const MEDIAN_KEPT: f32 = 0.62;
/// A face's median is never lighter than this, which leaves room for highlights.
const LIGHTEST_MEDIAN: f32 = 0.79;
/// The percentiles of a face that count as its shade and as its highlights.
const PERCENTILES: [f32; 2] = [0.12, 0.96];
/// Differences of lightness within a face are multiplied by this, within the next three limits.
const GAIN: f32 = 1.5;
/// The least and the most that a face's shade lies under its median.
const SHADE: [f32; 2] = [0.13, 0.26];
/// The most that a face's highlights lie over its median, and the lightest that they are.
const HIGHLIGHT: f32 = 0.24;
const LIGHTEST_HIGHLIGHT: f32 = 0.92;
/// A face's own exposure has ended at the first of these distances, in its heights, and is whole at the second.
const REACH: [f32; 2] = [1.5, 0.6];

/// With a face, automatic levels have a gamma between this and its inverse.
const MOST_GAMMA: f32 = 1.25;
/// With no face, a median lightness under this is lifted by `LIFT` of the difference, and by `MOST_LIFT` at the most.
const LEAST_MEDIAN: f32 = 0.62;
const LIFT: f32 = 0.75;
const MOST_LIFT: f32 = 0.14;
/// The share of that lift that a picture in light ink gets, since its shade is bare paper.
const LIFT_IN_LIGHT_INK: f32 = 0.3;
/// The median lightness of a black coat and of a white one, in dark ink and in light.
const COAT: [f32; 2] = [0.13, 0.84];
const COAT_IN_LIGHT_INK: [f32; 2] = [0.4, 0.82];
/// A coat is black if its median luminance is under the first of these, and white if it is over the second.
const BLACK_COAT: f32 = 0.06;
const WHITE_COAT: f32 = 0.75;
/// No luminance under this counts as white on a coat, so that the sheen of a black one is not burnt out.
const DIMMEST_WHITE: f32 = 0.8;
/// The percentiles of a coat that count as its shade and as its sheen.
const COAT_PERCENTILES: [f32; 2] = [0.15, 0.92];
/// Those are brought this far from its median, if that multiplies their distance by a gain within these.
const COAT_SHADE: f32 = 0.22;
const COAT_SHEEN: f32 = 0.32;
const COAT_GAIN: [f32; 2] = [1.1, 2.3];
/// A dark coat's sheen lies no farther from its median than this plus that median.
const SHEEN_OF_BLACK: f32 = 0.04;
/// A coat's shade is no darker than the first of these, and its sheen no lighter than the second.
const DARKEST_COAT: f32 = 0.06;
const LIGHTEST_COAT: f32 = 0.96;
/// The least lightness between two corners of a curve.
const GAP: f32 = 0.02;
/// In colour, a picture whose lightness spans this much is neither dark nor hazy, and is not stretched.
const FULL_RANGE: f32 = 0.4;

/// The lightness of each cell, from 0 to 1, at the given levels.
pub(crate) fn at_levels(scene: &GriddedScene, levels: Levels) -> Fine {
    let mut lightness = scene.luminance.clone();
    levels.apply(&mut *lightness);
    lightness
}

/// The lightness of each cell, from 0 to 1, at levels that are found in the picture.
pub(crate) fn automatic(scene: &GriddedScene) -> Fine {
    let figure = of_figure(scene);
    if !scene.has_figure_in_scenery() {
        return figure;
    }
    let levels = Levels::automatic(&histogram(scene, &scene.subject, &scene.luminance));
    let scenery = at_levels(scene, if scene.is_in_colour() { Levels::IDENTITY } else { levels });
    mix!(scene.grids, [&scenery, &figure, scene.figure()], |scenery, own, figure| {
        scenery.lerp(own, figure)
    })
}

/// The lightness of each cell, as the figure is exposed.
fn of_figure(scene: &GriddedScene) -> Fine {
    let levels = automatic_levels(scene);
    if !scene.has_face() && !scene.is_in_colour() && is_animal(scene) {
        return expose_coat(scene, levels);
    }
    let lightness = at_levels(scene, levels);
    if scene.has_face() {
        return expose_faces(scene, &lightness, levels);
    }
    if scene.keeps_lightness() {
        return lightness;
    }
    lifted(scene, scene.figure(), &lightness)
}

/// Whether most of the figure is an animal's coat.
fn is_animal(scene: &GriddedScene) -> bool {
    let is_coat = |material| matches!(material, Material::Fur | Material::Feathers);
    let coat = scene.materials.as_ref().map(|map| share_of(scene.grids, map, is_coat));
    coat.is_some_and(|coat| coat.mean_within(&scene.figure().reduce(), 0.0) > 0.5)
}

/// Bends the luminance so that a coat shows its form, and a black one stays darker than a white one.
fn expose_coat(scene: &GriddedScene, levels: Levels) -> Fine {
    let luminance = &scene.luminance;
    let mut coat = histogram(scene, scene.figure(), luminance);
    // The head counts for more than the body does.
    if let Some(animal) = scene.animals.first() {
        luminance.visit(animal.head, &mut |_, index| {
            let is_counted = index % 5 == 0 && scene.figure().values()[index] > 0.5;
            coat.extend(is_counted.then_some(luminance.values()[index]));
        });
    }
    let [shade, median, light] = corners(&coat, COAT_PERCENTILES);
    let range = if scene.settings.light_ink { COAT_IN_LIGHT_INK } else { COAT };
    let new_median = range[0].lerp(range[1], ramp(BLACK_COAT, WHITE_COAT, median));
    let spread = |own: f32, least: f32| least.clamped(COAT_GAIN[0] * own, COAT_GAIN[1] * own);
    let new_shade = Lanes::max(
        new_median - spread(median - shade, COAT_SHADE),
        DARKEST_COAT.min(0.5 * new_median),
    );
    // More sheen would make a black coat look grizzled.
    let sheen = Lanes::min(COAT_SHEEN, new_median + SHEEN_OF_BLACK);
    let new_light = Lanes::min(new_median + spread(light - median, sheen), LIGHTEST_COAT);
    let curve = ExposureCurve([
        Point::new(Lanes::min(levels.black, shade - GAP), 0.0),
        Point::new(shade, new_shade),
        Point::new(median, new_median),
        Point::new(light, new_light),
        Point::new(Lanes::max(levels.white, DIMMEST_WHITE).clamped(light + GAP, 1.0), 1.0),
    ]);
    luminance.map(|own| curve.of(own).clamped(0.0, 1.0))
}

/// The shade, the median and the light of a histogram, given the percentiles of the first and the last. They rise by at
/// least a `GAP`, and keep that far from 0 and 1.
fn corners(histogram: &Histogram, percentiles: [f32; 2]) -> [f32; 3] {
    let median = histogram.percentile(0.5).clamped(2.0 * GAP, 1.0 - 3.0 * GAP);
    let shade = histogram.percentile(percentiles[0]).clamped(GAP, median - GAP);
    let light = histogram.percentile(percentiles[1]).clamped(median + GAP, 1.0 - GAP);
    [shade, median, light]
}

/// Lifts a picture if it is dull within a mask, since a print that is more than half ink is murky.
fn lifted(scene: &GriddedScene, mask: &Fine, lightness: &Fine) -> Fine {
    let dullness =
        Lanes::max(LEAST_MEDIAN - histogram(scene, mask, lightness).percentile(0.5), 0.0);
    let share = if scene.settings.light_ink { LIFT_IN_LIGHT_INK } else { 1.0 };
    let lift = Lanes::min(LIFT * share * dullness, MOST_LIFT);
    lightness.map(|light| light + 4.0 * lift * light * (1.0 - light))
}

fn automatic_levels(scene: &GriddedScene) -> Levels {
    let mut levels = Levels::automatic(&histogram(scene, scene.figure(), &scene.luminance));
    if let Some(face) = scene.plain_faces().next() {
        // Each face is exposed by itself, so a black coat can stay black.
        levels.gamma = levels.gamma.clamped(MOST_GAMMA.recip(), MOST_GAMMA);
        // A face may be too small a part of the whole picture to count, and must not be burnt out.
        if scene.matte.is_none() && !scene.has_figure_in_scenery() {
            levels.white = Lanes::max(levels.white, highlight(&scene.luminance, face));
        }
    }
    let is_kept = scene.keeps_lightness() && levels.white - levels.black > FULL_RANGE;
    if is_kept { Levels::IDENTITY } else { levels }
}

/// Gives each face a curve of its own. In a group, each cell has a mean of the faces that reach it.
fn expose_faces(scene: &GriddedScene, lightness: &Fine, levels: Levels) -> Fine {
    let around = lightness.soften();
    let [mut weights, mut lift, mut gain] = [(); 3].map(|()| Coarse::zero(scene.grids));
    // Hands and arms that no face reaches are exposed as the largest face is.
    let limbs = scene.skin.times(&scene.coarse_subject);
    for (number, face) in scene.plain_faces().enumerate().rev() {
        let curve = ExposureCurve::of_face(scene, face, lightness, levels);
        let is_largest = number == 0;
        let reach = if is_largest { f32::MAX } else { REACH[0] * face.height };
        around.visit(square(face.centre(), reach), &mut |at, index| {
            let total = &mut weights.values_mut()[index];
            let mut weight = soft_step(REACH, (at - face.centre()).length() / face.height);
            if is_largest {
                weight = Lanes::max(weight, limbs.values()[index] - *total);
            }
            // What hides a feature is no part of the face, and keeps its own tone.
            weight *= 1.0 - scene.covered.values()[index];
            if weight > 0.0 {
                let light = around.values()[index];
                *total += weight;
                lift.values_mut()[index] += weight * (curve.of(light) - light);
                // Where the curve is flat it would wipe out the detail, which is therefore kept.
                gain.values_mut()[index] += weight * Lanes::max(curve.slope(light) - 1.0, 0.0);
            }
        });
    }
    let [lift, gain] =
        [lift, gain].map(|sums| sums.zip(&weights, |sum, total| sum / Lanes::max(total, 1.0)));
    let offset = lift.minus(&around.zip(&gain, |around, gain| around * gain));
    mix!(scene.grids, [lightness, &gain, &offset], |light, gain, offset| light
        + light * gain
        + offset)
}

fn square(centre: Point, reach: f32) -> Rect {
    Rect::new(centre, centre).inflate(reach)
}

/// The luminance of the lightest part of a face, but for a few cells.
fn highlight(luminance: &Fine, face: &Face) -> f32 {
    let mut histogram = Histogram::default();
    let middle = square(face.centre(), 0.3 * face.height);
    luminance.visit(middle, &mut |_, index| histogram.add(luminance.values()[index]));
    histogram.percentile(0.997)
}

/// The histogram of a sample of the cells within a mask that show.
fn histogram(scene: &GriddedScene, within: &Fine, plane: &Fine) -> Histogram {
    let is_in = |mask: &Fine, index: usize| mask.values()[index] > 0.5;
    let mut histogram = Histogram::default();
    for (index, &light) in plane.values().iter().enumerate().step_by(13) {
        if is_in(within, index) && scene.vignette.iter().all(|mask| is_in(mask, index)) {
            histogram.add(light);
        }
    }
    histogram
}

/// The exposure of one face or coat: a rising curve from black to white, as the corners of a polyline.
struct ExposureCurve([Point; 5]);

impl ExposureCurve {
    fn of_face(scene: &GriddedScene, face: &Face, lightness: &Fine, levels: Levels) -> Self {
        /// The samples across a face, and the heights of the face that they span.
        const SAMPLES: i16 = 32;
        const SPAN: f32 = 0.8;
        let mut histogram = Histogram::default();
        for index in 0..SAMPLES * SAMPLES {
            let place = Point::new((index % SAMPLES).into(), (index / SAMPLES).into());
            let offset = place / f32::from(SAMPLES) - Point::new(0.5, 0.5);
            let at = face.centre().lerp(face.head, 0.3) + offset * (SPAN * face.height);
            // The middle counts even if no skin was found.
            let reach = if scene.skin.at(at) > 0.5 { 0.5 } else { 0.1 };
            if offset.length() < reach && scene.covered.at(at) < 0.1 {
                histogram.add(lightness.at(at));
            }
        }
        let [shade, median, light] = corners(&histogram, PERCENTILES);
        // A dark coat lifts the levels, and must not make the face pale.
        let unlifted = Gamma::new(1.0 / levels.gamma).of(median);
        let new_median = Lanes::min(MEDIAN_BASE + MEDIAN_KEPT * unlifted, LIGHTEST_MEDIAN);
        let new_shade = new_median - (GAIN * (median - shade)).clamped(SHADE[0], SHADE[1]);
        let new_light = new_median + Lanes::min(GAIN * (light - median), HIGHLIGHT);
        Self([
            Point::ZERO,
            Point::new(shade, new_shade),
            Point::new(median, new_median),
            Point::new(light, Lanes::min(new_light, LIGHTEST_HIGHLIGHT)),
            Point::new(1.0, 1.0 - GAP),
        ])
    }

    /// The curve's mean slope round a lightness.
    fn slope(&self, lightness: f32) -> f32 {
        (self.of(lightness + 0.1) - self.of(lightness - 0.1)) / 0.2
    }

    fn of(&self, lightness: f32) -> f32 {
        let piece = self.0[1..4].iter().filter(|corner| corner.x < lightness).count();
        let (from, to) = (self.0[piece], self.0[piece + 1]);
        from.y.lerp(to.y, (lightness - from.x) / (to.x - from.x))
    }
}
