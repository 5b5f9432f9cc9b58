//! Ruling the single lines of a building.

use engrave_hatch::{Point, StrokePoint};

/// The fewest points in a stretch that is ruled. A shorter one is a part of a curve.
const FEWEST: usize = 7;

/// Makes straight each stretch of a line that strays from its chord by no more than `tolerance`, and evens its width.
/// Stretches are found as Douglas and Peucker find them.
pub(super) fn straighten(line: &mut [StrokePoint], tolerance: f32) {
    if line.len() < FEWEST {
        return;
    }
    let start = line[0].at;
    let along = (line[line.len() - 1].at - start).unit();
    let offsets = line.iter().map(|point| along.cross(point.at - start).abs()).enumerate();
    let (farthest, offset) = offsets.fold((0, 0.0), |a, b| if b.1 > a.1 { b } else { a });
    if offset > tolerance {
        // Halving a very long line keeps the work near to linear.
        let split = farthest.clamp(line.len() / 16 + 1, line.len() - line.len() / 16 - 2);
        straighten(&mut line[..=split], tolerance);
        straighten(&mut line[split..], tolerance);
        return;
    }
    let count = line.len() as f32;
    let middle = line.iter().fold(Point::ZERO, |sum, point| sum + point.at / count);
    let width = line.iter().map(|point| point.width).sum::<f32>() / count;
    // The heading of least squares.
    let heading = line
        .iter()
        .fold(Point::ZERO, |sum, point| sum + (point.at - middle) * along.dot(point.at - middle))
        .unit();
    for point in line {
        point.at = middle + heading * heading.dot(point.at - middle);
        point.width = 0.5 * (point.width + width);
    }
}
