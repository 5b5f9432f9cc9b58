//! The single lines of a person's eyelids and lips, which come from the face's landmarks.

use alloc::vec::Vec;

use engrave_analysis::Eye;
use engrave_core::simd::Lanes;
use engrave_hatch::{Point, StrokePoint};
use engrave_ribbon::catmull_rom;

use crate::grids::{Fine, soft_step};
use crate::survey::features::{Features, eye_width};

/// The greatest width of the upper lid's line, of the lower lid's and of the crease's, as shares of the eye's width.
const UPPER_LID: f32 = 0.07;
const LOWER_LID: f32 = 0.022;
const CREASE: f32 = 0.028;
/// The share of that width at each landmark of a lid, from the outer corner.
const LID_SWELL: [f32; 9] = [0.0, 0.8, 1.0, 1.0, 0.95, 0.85, 0.7, 0.45, 0.0];
/// An upper lid is drawn where the picture has this much coverage under it.
const DARK_LID: [f32; 2] = [0.3, 0.7];
/// An eye under this many pitches wide has room only for its upper lid.
const ROOM_FOR_LIDS: [f32; 2] = [8.0, 12.0];
/// A crease is looked for at these heights above the lid, as shares of the eye's width.
const CREASE_HEIGHTS: [f32; 6] = [0.1, 0.125, 0.15, 0.175, 0.2, 0.23];
/// It is drawn if it has this much more coverage than there is at the distance `BESIDE_CREASE` above and below it.
const DARK_CREASE: [f32; 2] = [0.0, 0.06];
const BESIDE_CREASE: f32 = 0.05;

/// The greatest width of the line under the upper lip, as a share of the mouth's width.
const PARTING: f32 = 0.02;
/// The share of that width at each landmark, from one corner to the other. It is deepest near the corners and in the middle.
const PARTING_SWELL: [f32; 11] = [0.3, 1.2, 1.0, 0.6, 0.7, 1.0, 0.7, 0.6, 1.0, 1.2, 0.3];
/// It is drawn where the picture has this much coverage under it, and so not across a finger or a moustache.
const DARK_PARTING: [f32; 2] = [0.2, 0.45];

/// The lines of one face, as heavy as a coverage in dark ink has them.
pub(super) fn lines(face: &Features, coverage: &Fine) -> Vec<Vec<StrokePoint>> {
    let mut lines = Vec::new();
    for eye in face.shown_eyes() {
        let size = eye_width(eye);
        let room = soft_step(ROOM_FOR_LIDS, size / coverage.grids().pitch);
        lines.push(smooth::<9>(|index| {
            let width = UPPER_LID * size * LID_SWELL[index];
            let at = eye.lids[index] + face.up * (0.3 * width);
            StrokePoint { at, width: width * soft_step(DARK_LID, coverage.at(at)) }
        }));
        lines.push(smooth::<9>(|index| {
            let width = room * LOWER_LID * size * LID_SWELL[index] * (1.0 - 0.08 * index as f32);
            StrokePoint { at: eye.lids[(16 - index) % 16] - face.up * width, width }
        }));
        lines.push(crease(eye, face.up, room, coverage));
    }
    if !face.mouth.is_empty() {
        let size = (face.mouth[10] - face.mouth[0]).length();
        lines.push(smooth::<11>(|index| {
            let at = face.mouth[index];
            let width = PARTING * size * PARTING_SWELL[index];
            StrokePoint { at, width: width * soft_step(DARK_PARTING, coverage.at(at)) }
        }));
    }
    lines
}

/// The fold above an eye, if the picture shows one.
fn crease(eye: &Eye, up: Point, room: f32, coverage: &Fine) -> Vec<StrokePoint> {
    let size = eye_width(eye);
    let above = |index: usize, height: f32| {
        let outward = (eye.lids[index] - eye.lids[4]) * (0.8 * height);
        eye.lids[index] + outward + up * (height * size * (0.7 + 0.3 * LID_SWELL[index]))
    };
    let mean =
        |height: f32| (2..7).map(|index| coverage.at(above(index, height))).sum::<f32>() / 5.0;
    let depth = |height: f32| {
        mean(height) - Lanes::max(mean(height - BESIDE_CREASE), mean(height + BESIDE_CREASE))
    };
    let (height, depth) = CREASE_HEIGHTS
        .map(|height| (height, depth(height)))
        .into_iter()
        .fold((0.0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
    let width = room * CREASE * size * soft_step(DARK_CREASE, depth);
    smooth::<9>(|index| StrokePoint { at: above(index, height), width: width * LID_SWELL[index] })
}

/// A smooth line through some points.
fn smooth<const N: usize>(control: impl FnMut(usize) -> StrokePoint) -> Vec<StrokePoint> {
    let controls: [_; N] = core::array::from_fn(control);
    catmull_rom(&controls[..], false, 3).collect()
}
