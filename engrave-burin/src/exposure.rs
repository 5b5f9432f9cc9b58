//! Exposing the subject for itself, and each face for itself.

use engrave_analysis::Face;
use engrave_core::easing::smoothstep;
use engrave_core::simd::Lanes;
use engrave_core::{Gamma, Histogram, Levels, Plane};
use engrave_hatch::{Field, Point, Rect};

use crate::grids::times;
use crate::scene::Scene;

/// A face's median lightness becomes the first of these, plus the second times what it was. So every face can
/// be read, and dark skin stays darker than light.
const MEDIAN: [f32; 2] = [0.315, 0.62];

/// It is never lighter than this, which leaves room for highlights.
const LIGHTEST_MEDIAN: f32 = 0.79;

/// The share of a face that is its shade, and the share that is under its highlights.
const PERCENTILES: [f32; 2] = [0.12, 0.96];

/// The least and the most that its shade lies under its median, afterward.
const SHADE: [f32; 2] = [0.13, 0.26];

/// How much lighter than that its highlights may be, at most.
const HIGHLIGHT: f32 = 0.24;

/// Differences within a face grow by this much, within those limits.
const GAIN: f32 = 1.5;

/// With a face, automatic levels have a gamma between this and its inverse.
const MOST_GAMMA: f32 = 1.25;
/// With no face, the median lightness is lifted toward the first of these, by the second at the most.
const LEAST_MEDIAN: f32 = 0.62;
const MOST_LIFT: f32 = 0.14;
/// In colour, a photo whose lightness spans this much is neither dark nor hazy, and is not stretched.
const FULL_RANGE: f32 = 0.4;
/// A face's own exposure holds out to the first of these distances, in its heights, and ends by the second.
const REACH: [f32; 2] = [0.6, 1.5];

/// The lightness of each fine cell, from 0 to 1.
pub(crate) fn expose(scene: &Scene) -> Plane {
    let Scene { grids, options, faces, .. } = scene;
    let mut lightness = scene.luminance.clone();
    let levels = options.levels.unwrap_or_else(|| {
        let mut levels = Levels::automatic(&histogram(scene, &scene.luminance));
        // Each face is exposed below, so a black coat can stay black.
        if !faces.is_empty() {
            levels.gamma = levels.gamma.clamped(MOST_GAMMA.recip(), MOST_GAMMA);
        }
        // A face may be too small a part of the whole photo to count, and must not be burnt out.
        if let Some(face) = faces.first().filter(|_| !scene.has_subject) {
            levels.white = Lanes::max(levels.white, highlight(scene, face));
        }
        if scene.keeps_lightness() && levels.white - levels.black > FULL_RANGE {
            levels = Levels::IDENTITY;
        }
        levels
    });
    levels.apply(&mut lightness);
    if options.levels.is_some() || scene.keeps_lightness() {
        return lightness;
    }
    if faces.is_empty() {
        // A print that is more than half ink is murky, so a dull subject is lifted.
        let lift = Lanes::max(LEAST_MEDIAN - histogram(scene, &lightness).percentile(0.5), 0.0)
            * if scene.light_ink { 0.3 } else { 1.0 };
        return lightness
            .map(|light| light + 4.0 * Lanes::min(0.75 * lift, MOST_LIFT) * light * (1.0 - light));
    }
    let skin = grids.field(scene.skin.clone());
    let covered = grids.field(scene.covered.clone());
    let around = grids.soften(&lightness);
    let levelled = grids.field(lightness);
    // In a group, each cell has a mean of the faces that reach it.
    let [mut taken, mut lift, mut gain] = [(); 3].map(|()| around.map(|_| 0.0));
    // Hands and arms that no face reaches are exposed as the largest face is.
    let limbs = times(&scene.skin, &scene.coarse_engraved);
    for (number, face) in faces.iter().enumerate().rev() {
        let (curve, centre) =
            (Curve::for_face(face, &levelled, &skin, &covered, levels), face.centre());
        let reach = if number == 0 { f32::MAX } else { REACH[1] * face.height };
        grids.visit_cells(
            grids.coarse,
            Rect::new(centre, centre).inflate(reach),
            &mut |at, index| {
                let (light, taken) = (around.values()[index], &mut taken.values_mut()[index]);
                let near = smoothstep(REACH[1], REACH[0], (at - centre).length() / face.height);
                let weight = if number == 0 {
                    Lanes::max(near, limbs.values()[index] - *taken)
                } else {
                    near
                };
                // What hides a feature is no part of the face, and keeps its own tone.
                let weight = weight * (1.0 - scene.covered.values()[index]);
                if weight > 0.0 {
                    *taken += weight;
                    lift.values_mut()[index] += weight * (curve.of(light) - light);
                    // Where the curve is flat it would wipe out the detail, which is therefore kept.
                    gain.values_mut()[index] += weight * Lanes::max(curve.slope(light) - 1.0, 0.0);
                }
            },
        );
    }
    let [lift, gain] =
        [lift, gain].map(|plane| plane.zip(&taken, |sum, taken| sum / Lanes::max(taken, 1.0)));
    let offset =
        lift.zip(&around.zip(&gain, |around, gain| around * gain), |lift, part| lift - part);
    grids.mix([levelled.plane(), &gain, &offset], |[light, gain, offset]| {
        light + light * gain + offset
    })
}

/// The luminance of the lightest part of a face, but for a few cells.
fn highlight(scene: &Scene, face: &Face) -> f32 {
    let mut histogram = Histogram::default();
    let bounds = Rect::new(face.centre(), face.centre()).inflate(0.3 * face.height);
    scene.grids.visit_cells(scene.grids.fine, bounds, &mut |_, index| {
        histogram.add(scene.luminance.values()[index]);
    });
    histogram.percentile(0.997)
}

/// That of the cells of a plane that show the subject.
fn histogram(scene: &Scene, plane: &Plane) -> Histogram {
    let mut histogram = Histogram::default();
    for (index, (&light, &share)) in
        plane.values().iter().zip(scene.engraved.values()).enumerate().step_by(13)
    {
        if share > 0.5 && scene.picture.as_ref().is_none_or(|picture| picture.values()[index] > 0.5)
        {
            histogram.add(light);
        }
    }
    histogram
}

/// A rising curve from black to white, as the corners of a polyline.
struct Curve([Point; 5]);

impl Curve {
    fn for_face(
        face: &Face,
        lightness: &Field,
        skin: &Field,
        covered: &Field,
        levels: Levels,
    ) -> Self {
        /// The samples across a face.
        const SAMPLES: i16 = 32;
        let mut histogram = Histogram::default();
        for index in 0..SAMPLES * SAMPLES {
            let offset = Point::new((index % SAMPLES).into(), (index / SAMPLES).into())
                / f32::from(SAMPLES)
                - Point::new(0.5, 0.5);
            let at = face.centre().lerp(face.head, 0.3) + offset * (0.8 * face.height);
            let reach = if skin.at(at) > 0.5 { 0.5 } else { 0.1 };
            if offset.length() < reach && covered.at(at) < 0.1 {
                histogram.add(lightness.at(at));
            }
        }
        let median = histogram.percentile(0.5).clamped(0.04, 0.94);
        let [shade, light] = PERCENTILES.map(|share| histogram.percentile(share));
        let (shade, light) =
            (shade.clamped(0.02, median - 0.02), light.clamped(median + 0.02, 0.98));
        // A dark coat lifts the levels, and must not make the face pale.
        let aim = Lanes::min(
            MEDIAN[0] + MEDIAN[1] * Gamma::new(1.0 / levels.gamma).of(median),
            LIGHTEST_MEDIAN,
        );
        Self([
            Point::ZERO,
            Point::new(shade, aim - (GAIN * (median - shade)).clamped(SHADE[0], SHADE[1])),
            Point::new(median, aim),
            Point::new(
                light,
                Lanes::min(aim + Lanes::min(GAIN * (light - median), HIGHLIGHT), 0.92),
            ),
            Point::new(1.0, 0.98),
        ])
    }

    /// Its mean slope round a lightness.
    fn slope(&self, lightness: f32) -> f32 {
        (self.of(lightness + 0.1) - self.of(lightness - 0.1)) / 0.2
    }

    fn of(&self, lightness: f32) -> f32 {
        let piece = self.0[1..4].iter().filter(|corner| corner.x < lightness).count();
        let (from, to) = (self.0[piece], self.0[piece + 1]);
        from.y.lerp(to.y, (lightness - from.x) / (to.x - from.x))
    }
}
