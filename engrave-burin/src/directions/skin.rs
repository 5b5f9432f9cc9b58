//! Lines that wrap a head or a limb, as the edges of slices through it; and lines along the features.

use alloc::{boxed::Box, vec::Vec};

use engrave_analysis::Face;
use engrave_core::simd::Lanes;
use engrave_hatch::{Direction, Point};

use super::slices::{in_layer, slice};
use crate::material::{Directions, Layer};
use crate::survey::Survey;
use crate::survey::features::Features;

/// How steeply the main and the crossing lines of a head rise toward its shade, in degrees.
const HEAD_ANGLES: [f32; 2] = [14.0, -44.0];
/// How steeply the main and the crossing lines of a neck or a limb rise toward the shade, in degrees.
const LIMB_ANGLES: [f32; 2] = [-16.0, 40.0];
/// How far a main and a crossing line dip for each unit that the skin comes forward.
const DIPS: [f32; 2] = [0.55, 0.385];
/// Hatching follows the edges within this many pitches, unless they agree by less than `SLANT_WEIGHT`.
const SHADE_REACH: f32 = 5.5;
const SLANT_WEIGHT: f32 = 0.045;
/// How far the hairs of a brow rise from its own line, in degrees.
const BROW_SLANT: f32 = 22.0;

/// Slices through a head.
pub(crate) fn round_head(survey: &Survey) -> Directions<'_> {
    slices_of_skin(survey, HEAD_ANGLES)
}

/// Slices through a neck or a limb, which slant the other way.
pub(crate) fn round_limb(survey: &Survey) -> Directions<'_> {
    slices_of_skin(survey, LIMB_ANGLES)
}

/// Lines that run along a narrow shadow, and across a broad one at the slant of a hand. In light ink, slices through a head.
pub(crate) fn along_shade(survey: &Survey) -> Directions<'_> {
    // Light ink covers all the lit skin, where the shade's edges would be read as the contours of a map.
    if survey.scene.settings.light_ink {
        return slices_of_skin(survey, HEAD_ANGLES);
    }
    let slant = super::slanting(survey);
    let (edges, _) = survey.grain.blurred(SHADE_REACH);
    Box::new(move |at, layer| {
        in_layer((slant(at, Layer::Main) * SLANT_WEIGHT + edges.at(at)).normalised(), layer)
    })
}

fn slices_of_skin(survey: &Survey, angles: [f32; 2]) -> Directions<'_> {
    let scene = &survey.scene;
    let sides: Vec<f32> = scene.plain_faces().map(|face| shaded_side(survey, face)).collect();
    let bend = scene.settings.relief * scene.table().map_or(1.0, |table| table.bend);
    Box::new(move |at, layer| {
        let number = usize::from(layer == Layer::Crossing);
        let (down, side) = match scene.nearest_face(at) {
            Some((index, face)) => ((face.chin - face.eyes).unit(), sides[index]),
            None => (Point::new(0.0, 1.0), 1.0),
        };
        // A chosen angle is that of the head's main lines, and the others keep their angles to those.
        let turn = Point::heading(match scene.settings.angle {
            Some(chosen) => chosen + angles[number] - HEAD_ANGLES[0],
            None => side * angles[number],
        });
        let slope = survey.skin_relief.as_ref().map_or(Point::ZERO, |relief| relief.gradient(at))
            * (DIPS[number] * bend);
        slice(down * turn.x - down.left() * turn.y, slope)
    })
}

/// 1 if a face's shade is on the right of the picture, and −1 if it is on the left.
fn shaded_side(survey: &Survey, face: &Face) -> f32 {
    let down = face.chin - face.eyes;
    let cheek = |aside: f32| -> f32 {
        let middle = face.centre() + down.unit().left() * (aside * face.height);
        (-2..=2i8).map(|step| survey.lightness.at(middle + down * (0.1 * f32::from(step)))).sum()
    };
    if cheek(0.25) < cheek(-0.25) { 1.0 } else { -1.0 }
}

/// Lines along the nearest eyelid, brow or lip.
pub(crate) fn along_features(survey: &Survey) -> Directions<'_> {
    /// How far the lines slant from each of a face's polygons, in degrees.
    const SLANTS: [f32; 6] = [0.0, 0.0, -BROW_SLANT, BROW_SLANT, 0.0, 0.0];
    /// One side of a feature's polygon.
    struct Side {
        middle: Point,
        /// What is added to the square of a distance from its middle, so that its pull is finite.
        softness: f32,
        pull: Direction,
    }
    let sides_of = |face: &Features| -> Vec<Side> {
        let slanted = face.polygons().into_iter().zip(SLANTS);
        let pairs =
            slanted.flat_map(|(polygon, slant)| polygon.windows(2).map(move |pair| (pair, slant)));
        let side = |(pair, slant): (&[Point], f32)| {
            let side = pair[1] - pair[0];
            // Sides that run up the face are the ends of a feature, and do not steer its lines.
            let levelness = side.unit().cross(face.up);
            Side {
                middle: pair[0].lerp(pair[1], 0.5),
                softness: 0.3 * side.dot(side) + 1e-6,
                pull: Direction::along(side).turned(slant)
                    * (levelness * levelness * side.length()),
            }
        };
        pairs.map(side).collect()
    };
    let faces: Vec<_> = survey.features.iter().map(sides_of).collect();
    Box::new(move |at, _| {
        let Some((number, _)) = survey.nearest_features(at) else { return Direction::NONE };
        let mut sum = Direction::NONE;
        let mut nearest = f32::MAX;
        for side in &faces[number] {
            let square = (at - side.middle).dot(at - side.middle) + side.softness;
            sum += side.pull * (1.0 / (square * square));
            nearest = Lanes::min(nearest, square);
        }
        (sum * (nearest * nearest)).normalised()
    })
}
