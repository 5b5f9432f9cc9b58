//! The cuts of a woodcut. A gouge runs smoothly, and makes no scratch.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_hatch::StrokePoint;

use super::lines::InkedLines;
use crate::grids::Fine;
use crate::material::Family;
use crate::polyline;

/// The distance between the points of a cut, in pitches.
const STEP: f32 = 0.6;

/// How often each point of a cut is averaged with its neighbours, and the least ink that it must show beside the solids, in square pitches.
fn boldness(family: Family) -> (usize, f32) {
    match family {
        Family::Skin => (2, 1.0),
        Family::Thing => (4, 2.0),
        _ => (10, 3.0),
    }
}

/// The lines of some family as a gouge would cut them, given where the ink is solid already.
pub(super) fn recut(lines: &InkedLines, family: Family, solid: &Fine) -> InkedLines {
    let (smoothing, least_ink) = boldness(family);
    let pitch = solid.grids().pitch;
    let mut cuts = InkedLines::default();
    for line in lines.runs() {
        let mut cut = evenly(line, STEP * pitch);
        let widths = cut.iter().map(|point| point.width * (1.0 - solid.at(point.at)));
        if widths.sum::<f32>() * STEP < least_ink * pitch {
            continue;
        }
        polyline::smooth(&mut cut, smoothing, StrokePoint::lerp);
        cuts.add(&cut);
    }
    cuts
}

/// The two ends of a line, and points at even distances between them, of about some length.
fn evenly(line: &[StrokePoint], step: f32) -> Vec<StrokePoint> {
    let length = polyline::length(line);
    let count = Lanes::max((length / step).nearest(), 2.0);
    let mut points = Vec::from([line[0]]);
    let mut start = 0.0;
    for (pair, segment) in line.windows(2).zip(polyline::segment_lengths(line)) {
        let next = |points: &[StrokePoint]| points.len() as f32 * length / count;
        while points.len() < count as usize && next(&points) < start + segment {
            points.push(pair[0].lerp(pair[1], (next(&points) - start) / segment));
        }
        start += segment;
    }
    points.extend(line.last());
    points
}
