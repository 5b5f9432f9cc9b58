//! The lines of a nose, a jaw, lips and irises, for a cut whose hatching is too coarse to model them.
//!
//! Landmarks are numbered as in MediaPipe's face mesh. Of each pair, the first is on the left of an upright picture.

use alloc::vec::Vec;

use engrave_analysis::{Eye, Face, Mesh};
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};
use engrave_ribbon::{Region, catmull_rom};

use crate::cuts::LineRule;
use crate::scene::SeenFace;
use crate::survey::Survey;

const WINGS: [[usize; 5]; 2] = [[209, 49, 102, 64, 98], [429, 279, 331, 294, 327]];
const NOSTRILS: [[usize; 4]; 2] = [[235, 166, 79, 238], [455, 392, 309, 458]];
/// From one nostril round the tip to the other.
const TIP: [usize; 3] = [238, 94, 458];
/// From the corner of an eye down the side of the nose.
const SIDES: [[usize; 3]; 2] = [[245, 174, 198], [465, 399, 420]];
const JAW: [usize; 23] = [
    127, 234, 93, 132, 58, 172, 136, 150, 149, 176, 148, 152, 377, 400, 378, 379, 365, 397, 288,
    361, 323, 454, 356,
];
const UPPER_LIP: [usize; 9] = [185, 40, 39, 37, 0, 267, 269, 270, 409];
const LOWER_LIP: [usize; 9] = [146, 91, 181, 84, 17, 314, 405, 321, 375];
const UNDER_TEETH: [usize; 11] = [78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308];
const BROWS: [[usize; 5]; 2] = [[107, 66, 105, 63, 46], [336, 296, 334, 293, 276]];
const CHEEKS: [usize; 2] = [205, 425];
/// A mouth is open if its lips are this share of the face's height apart.
const OPEN: f32 = 0.02;
/// A face that is fewer pitches high than this has room for only its nostrils and its jaw.
const ROOMY: f32 = 42.0;
/// A head is turned if the tip of its nose is this share of the face's height to one side. The far wing is then hidden.
const TURNED: f32 = 0.14;
/// Whiskers have this density of edges.
const BEARDED: f32 = 0.22;
/// The points of an iris's rim.
const RIM: u8 = 24;

/// The lines of one face.
pub(super) fn of(survey: &Survey, seen: &SeenFace, rule: LineRule) -> Vec<Vec<StrokePoint>> {
    let face = &seen.face;
    let Some(mesh) = &face.mesh else { return Vec::new() };
    let scene = &survey.scene;
    let width = rule.face * scene.grids.pitch;
    let is_roomy = face.height > ROOMY * scene.grids.pitch;
    let mut lines = Vec::new();
    if is_roomy {
        let eyes = mesh.eyes().into_iter().zip(seen.shows_eyes).filter(|(_, is_shown)| *is_shown);
        lines.extend(eyes.map(|(eye, _)| iris(&eye, 0.7 * width)));
    }
    if scene.settings.is_contours_alone() {
        lines.extend(
            BROWS
                .iter()
                .map(|brow| through(mesh, brow, &|at| width * f32::from(scene.skin.at(at) > 0.5))),
        );
    }
    if !seen.shows_mouth {
        return lines;
    }
    // Nothing is drawn across a beard, a lock of hair or a cup.
    let on_skin = |at: Point| f32::from(scene.skin.at(at) > 0.5);
    let mut draw = |numbers: &[usize], weight: f32| {
        lines.push(through(mesh, numbers, &|at| weight * width * on_skin(at)));
    };
    let turn = face.locate(mesh.landmarks[Mesh::NOSE].at).x;
    let far_side = usize::from(turn > 0.0);
    let drawn_side = if turn.abs() > 0.5 * TURNED { far_side } else { shaded_side(survey, mesh) };
    for side in (0..2).filter(|&side| turn.abs() < TURNED || side != far_side) {
        draw(&NOSTRILS[side], 1.3);
        if is_roomy {
            draw(&WINGS[side], 0.85);
        }
    }
    if is_roomy {
        draw(&LOWER_LIP, 0.75);
    }
    if is_roomy && rule.is_face_bare {
        draw(&SIDES[drawn_side], 0.6);
        draw(&TIP, 0.7);
        draw(&UPPER_LIP, 0.55);
    }
    if (mesh.landmarks[13].at - mesh.landmarks[14].at).length() > OPEN * face.height {
        draw(&UNDER_TEETH, 0.9);
    }
    lines.push(jaw(survey, face, mesh, width));
    lines
}

/// The number of the side whose cheek is darker.
fn shaded_side(survey: &Survey, mesh: &Mesh) -> usize {
    let [left, right] = CHEEKS.map(|number| survey.lightness.at(mesh.landmarks[number].at));
    usize::from(right < left)
}

/// A smooth line through some landmarks, which swells to a width that a function gives at each place.
fn through(mesh: &Mesh, numbers: &[usize], width: &dyn Fn(Point) -> f32) -> Vec<StrokePoint> {
    let controls: Vec<Point> = numbers.iter().map(|&number| mesh.landmarks[number].at).collect();
    let places: Vec<Point> = catmull_rom(&controls[..], false, 4).collect();
    let last = (places.len() - 1) as f32;
    let point = |(index, &at): (usize, &Point)| {
        let along = index as f32 / last;
        StrokePoint { at, width: width(at) * Lanes::sqrt(4.0 * along * (1.0 - along)) }
    };
    places.iter().enumerate().map(point).collect()
}

/// The jaw, wherever there is bare skin on both sides of it. Elsewhere the picture's own edge is drawn, or the strokes of a beard.
fn jaw(survey: &Survey, face: &Face, mesh: &Mesh, width: f32) -> Vec<StrokePoint> {
    let scene = &survey.scene;
    let (_, roughness) = survey.grain.blurred(2.0);
    through(mesh, &JAW, &|at| {
        let step = (at - face.centre()).unit() * (0.05 * face.height);
        let beard =
            |at: Point| if scene.settings.is_contours_alone() { scene.hair.at(at) } else { 0.0 };
        let is_bare = |at: Point| (scene.skin.at(at) + beard(at)) * scene.figure().at(at) > 0.5;
        // A beard that was taken for skin is rough on both sides.
        let is_bearded = !scene.settings.is_contours_alone()
            && [-1.5, 1.5].iter().all(|&side| roughness.at(at + step * side) > BEARDED);
        let is_before_ear =
            survey.people.as_ref().is_some_and(|people| people.ears.at(at + step) > 0.4);
        let is_low = face.locate(at).y > 0.3;
        width
            * f32::from(
                is_bare(at - step)
                    && is_bare(at + step)
                    && !is_bearded
                    && (is_low || is_before_ear),
            )
    })
}

/// The rim of an iris, where it shows between the lids.
fn iris(eye: &Eye, width: f32) -> Vec<StrokePoint> {
    let opening = Region::new(&[&eye.lids]);
    let point = |number: u8| {
        let at = eye.iris
            + Point::heading(90.0 + 360.0 * f32::from(number) / f32::from(RIM)) * eye.radius;
        StrokePoint { at, width: width * f32::from(opening.contains(at)) }
    };
    (0..=RIM).map(point).collect()
}
