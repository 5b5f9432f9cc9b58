//! Dividing merged shapes in two along their own lines, where a join cannot be seen.
//!
//! A renderer that fills two touching paths one after the other leaves a pale seam between them.
//! A straight seam across the lines shows. One that follows a line's edge passes for part of the
//! gap beside that line.

use alloc::{vec, vec::Vec};

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

/// A closed polygon in whole steps of the grid.
pub(crate) type GridPolygon = Vec<IntPoint<i32>>;
/// An outline, followed by its holes.
pub(crate) type GridShape = Vec<GridPolygon>;

/// The seam keeps to an edge that turns from the lines' mean direction by less than this tangent.
const STEEPEST: f64 = 0.8;
/// Across a gap, a step aside costs this many times a step ahead, so the seam keeps its direction.
const VEER_COST: f64 = 6.0;

/// How far clear of every corner a side is closed, in steps of the grid.
const CLEAR: f64 = 4.0;

/// A corner, measured along the lines' mean direction and across it.
#[derive(Clone, Copy)]
struct Corner {
    along: f64,
    across: f64,
    /// Its polygon, and its place in that.
    polygon: usize,
    index: usize,
}

/// Shares out shapes between the two sides of a seam that starts level with their median corner.
///
/// It costs a sort of the corners and two clippings, or four.
pub(crate) fn divide(shapes: &[GridShape]) -> [Vec<GridShape>; 2] {
    let polygons: Vec<&GridPolygon> = shapes.iter().flatten().collect();
    let [cosine, sine] = mean_direction(&polygons);
    let measure = |polygon: usize, index: usize| {
        let [x, y] = [polygons[polygon][index].x, polygons[polygon][index].y].map(f64::from);
        Corner { along: x * cosine + y * sine, across: y * cosine - x * sine, polygon, index }
    };
    let mut corners: Vec<Corner> = (0..polygons.len())
        .flat_map(|polygon| (0..polygons[polygon].len()).map(move |index| (polygon, index)))
        .map(|(polygon, index)| measure(polygon, index))
        .collect();
    let middle = corners.len() / 2;
    let start = *corners.select_nth_unstable_by(middle, |a, b| a.across.total_cmp(&b.across)).1;
    let (low, high) = corners.iter().fold((f64::MAX, f64::MIN), |(low, high), corner| {
        (low.min(corner.across), high.max(corner.across))
    });
    corners.sort_unstable_by(|a, b| a.along.total_cmp(&b.along));

    let beside = |corner: Corner| {
        let count = polygons[corner.polygon].len();
        [1, count - 1].map(|step| measure(corner.polygon, (corner.index + step) % count))
    };
    let mut seam = follow(&corners, start, -1.0, &beside);
    seam.reverse();
    seam.extend(&follow(&corners, start, 1.0, &beside)[1..]);

    let (before, after) = (corners[0].along - CLEAR, corners[corners.len() - 1].along + CLEAR);
    let all: GridShape = polygons.iter().copied().cloned().collect();
    let clip = |side: &[(f64, f64)]| {
        let place = |&(along, across): &(f64, f64)| {
            let [x, y] =
                [along * cosine - across * sine, along * sine + across * cosine].map(libm::round);
            IntPoint::new(x as i32, y as i32)
        };
        let side: GridShape = vec![side.iter().map(place).collect()];
        Overlay::from_subj_and_clip(&all, &side).overlay(OverlayRule::Intersect, FillRule::NonZero)
    };
    // Each side is the seam, closed by a loop that runs clear of every shape.
    let halves = [low - CLEAR, high + CLEAR].map(|far| {
        let mut side: Vec<_> = seam.iter().map(|corner| (corner.along, corner.across)).collect();
        let (first, last) = (seam[0].across, seam[seam.len() - 1].across);
        side.extend([(after, last), (after, far), (before, far), (before, first)]);
        clip(&side)
    });
    let count = |half: &Vec<GridShape>| half.iter().flatten().map(Vec::len).sum::<usize>();
    if halves.iter().all(|half| count(half) < corners.len() - corners.len() / 8) {
        return halves;
    }
    // A seam along one long line parts nothing, so that is cut across.
    let (along, low, high) = (corners[middle].along, low - CLEAR, high + CLEAR);
    [before, after].map(|far| clip(&[(along, low), (along, high), (far, high), (far, low)]))
}

/// The cosine and the sine of the direction that most of the edges' length runs in.
fn mean_direction(polygons: &[&GridPolygon]) -> [f64; 2] {
    // Doubled angles, so that an edge counts the same whichever way it runs.
    let (mut cosines, mut sines) = (0.0, 0.0);
    for edge in polygons.iter().flat_map(|polygon| polygon.windows(2)) {
        let [x, y] = [edge[1].x - edge[0].x, edge[1].y - edge[0].y].map(f64::from);
        let length = libm::sqrt(x * x + y * y).max(1.0);
        (cosines, sines) = (cosines + (x * x - y * y) / length, sines + 2.0 * x * y / length);
    }
    let angle = 0.5 * libm::atan2(sines, cosines);
    [libm::cos(angle), libm::sin(angle)]
}

/// The corners that the seam passes from `start` on, forward if `way` is 1 and back if it is −1.
/// It runs along edges, and steps from one to the next where a crossing line interrupts them.
fn follow(
    sorted: &[Corner],
    start: Corner,
    way: f64,
    beside: &dyn Fn(Corner) -> [Corner; 2],
) -> Vec<Corner> {
    let (mut path, mut here, mut slope) = (vec![start], start, 0.0);
    loop {
        let ahead = |to: &Corner| (to.along - here.along) * way;
        let slope_to = |to: &Corner| (to.across - here.across) / ahead(to);
        let is_onward = |to: &Corner| ahead(to) >= 1.0 && slope_to(to).abs() < STEEPEST;
        let cost = |to: &Corner| ahead(to) * (1.0 + VEER_COST * (slope_to(to) - slope).abs());
        let cheapest = |corners: &mut dyn Iterator<Item = &Corner>| {
            let mut best: Option<Corner> = None;
            for corner in corners {
                if best.is_some_and(|best| cost(&best) < ahead(corner)) {
                    break;
                }
                if is_onward(corner) && best.is_none_or(|best| cost(corner) < cost(&best)) {
                    best = Some(*corner);
                }
            }
            best
        };
        let (behind, onward) =
            sorted.split_at(sorted.partition_point(|corner| corner.along < here.along));
        let on_edge = cheapest(&mut beside(here).iter());
        let across_gap = || {
            if way > 0.0 {
                cheapest(&mut onward.iter())
            } else {
                cheapest(&mut behind.iter().rev())
            }
        };
        let Some(next) = on_edge.or_else(across_gap) else { return path };
        if on_edge.is_some() {
            slope = 0.5 * (slope + slope_to(&next));
        }
        path.push(next);
        here = next;
    }
}
