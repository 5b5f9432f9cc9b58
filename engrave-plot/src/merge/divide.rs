//! Dividing merged shapes in two along their own lines, where a join cannot be seen.
//!
//! A renderer that fills two touching paths one after the other leaves a pale seam between them.
//! A straight seam across the lines shows. One that follows a line's edge passes for part of the
//! gap beside that line.

use alloc::{vec, vec::Vec};

use i_overlay::core::overlay_rule::OverlayRule;

use super::{GridPoint, Tile};

/// The seam keeps to an edge that turns from the lines' mean direction by less than this tangent.
const STEEPEST: f64 = 0.8;
/// Across a gap, a step aside costs this many times a step ahead, so the seam keeps its direction.
const VEER_COST: f64 = 6.0;
/// How far clear of a tile's corners a side is closed, in steps of the grid.
const CLEAR: f64 = 4.0;
/// The most tiles that the mean direction is taken from.
const SAMPLED_TILES: usize = 40;

/// A place, measured along the lines' mean direction and across it.
#[derive(Clone, Copy)]
struct Place {
    along: f64,
    across: f64,
}

/// The cosine and the sine of the lines' mean direction.
#[derive(Clone, Copy)]
struct Axes([f64; 2]);

impl Axes {
    /// The direction that most of the edges' length runs in.
    fn of(tiles: &[Tile]) -> Self {
        // Doubled angles, so that an edge counts the same whichever way it runs.
        let (mut cosines, mut sines) = (0.0, 0.0);
        let sampled = tiles.iter().step_by(tiles.len().div_ceil(SAMPLED_TILES));
        for edge in sampled.flat_map(Tile::polygons).flat_map(|polygon| polygon.windows(2)) {
            let [x, y] = [0, 1].map(|axis| f64::from(edge[1][axis] - edge[0][axis]));
            let length = libm::sqrt(x * x + y * y).max(1.0);
            (cosines, sines) = (cosines + (x * x - y * y) / length, sines + 2.0 * x * y / length);
        }
        let angle = 0.5 * libm::atan2(sines, cosines);
        Self([libm::cos(angle), libm::sin(angle)])
    }

    fn place(self, corner: GridPoint) -> Place {
        let [cosine, sine] = self.0;
        let [x, y] = corner.map(f64::from);
        Place { along: x * cosine + y * sine, across: y * cosine - x * sine }
    }

    fn corner(self, Place { along, across }: Place) -> GridPoint {
        let [cosine, sine] = self.0;
        [along * cosine - across * sine, along * sine + across * cosine]
            .map(|value| libm::round(value) as i32)
    }

    /// The least and the greatest measures of a tile.
    fn extent(self, tile: &Tile) -> [Place; 2] {
        let [min, max] = tile.bounds();
        let places =
            [min, [min[0], max[1]], [max[0], min[1]], max].map(|corner| self.place(corner));
        [f64::min, f64::max].map(|pick| {
            places.into_iter().fold(places[0], |a, b| Place {
                along: pick(a.along, b.along),
                across: pick(a.across, b.across),
            })
        })
    }
}

/// Shares out two tiles or more between the sides of a seam that starts in the median one. Each side gets less
/// than the whole. Only the tiles that the seam passes through are read.
pub(super) fn divide(mut tiles: Vec<Tile>, side: i32) -> [Vec<Tile>; 2] {
    let axes = Axes::of(&tiles);
    let middle = median(&mut tiles, |tile| axes.extent(tile)[0].across);
    let extents: Vec<_> = tiles.iter().map(|tile| axes.extent(tile)).collect();
    let [low, high] = extents[middle];
    let start =
        Place { along: 0.5 * (low.along + high.along), across: 0.5 * (low.across + high.across) };
    let finder =
        SeamFinder { tiles: &tiles, extents: &extents, axes, reach: f64::from(side) / 4.0 };
    let mut seam = finder.follow(start, -1.0);
    seam.reverse();
    seam.extend(&finder.follow(start, 1.0)[1..]);

    let total: usize = tiles.iter().map(Tile::bytes).sum();
    let mut halves = [Vec::new(), Vec::new()];
    for (tile, [low, high]) in tiles.into_iter().zip(extents) {
        let first = seam.partition_point(|place| place.along < low.along - CLEAR).saturating_sub(1);
        let near = &seam[first
            ..seam.len().min(seam.partition_point(|place| place.along < high.along + CLEAR) + 1)];
        if near.iter().all(|place| place.across > high.across) {
            halves[0].push(tile);
        } else if near.iter().all(|place| place.across < low.across) {
            halves[1].push(tile);
        } else {
            // The first side is the seam, closed by a loop that runs clear of the tile.
            let far = near.iter().fold(low.across, |far, place| far.min(place.across)) - CLEAR;
            let closing =
                [near[near.len() - 1], near[0]].map(|place| Place { across: far, ..place });
            let side: Vec<_> =
                near.iter().chain(&closing).map(|&place| axes.corner(place)).collect();
            for (half, rule) in
                halves.iter_mut().zip([OverlayRule::Intersect, OverlayRule::Difference])
            {
                half.extend(Some(tile.overlay(&side, rule)).filter(|tile| tile.corners() > 0));
            }
        }
    }
    if halves.iter().all(|half| half.iter().map(Tile::bytes).sum::<usize>() < total - total / 8) {
        return halves;
    }
    // A seam along one long line parts nothing, so that is cut across.
    let mut tiles = halves.concat();
    let middle = median(&mut tiles, |tile| axes.extent(tile)[0].along);
    let rest = tiles.split_off(middle.max(1).min(tiles.len()));
    [tiles, rest]
}

/// Sorts tiles, and returns the number of the one that has half of their bytes before it.
fn median(tiles: &mut [Tile], key: impl Fn(&Tile) -> f64) -> usize {
    tiles.sort_by(|a, b| key(a).total_cmp(&key(b)));
    let mut left = tiles.iter().map(Tile::bytes).sum::<usize>() as i64 / 2;
    let is_past = |tile: &Tile| {
        left -= tile.bytes() as i64;
        left < 0
    };
    tiles.iter().position(is_past).unwrap_or(0)
}

/// A corner of a polygon.
#[derive(Clone, Copy)]
struct Corner<'a> {
    place: Place,
    polygon: &'a [GridPoint],
    index: usize,
}

/// Finds the way of a seam.
struct SeamFinder<'a> {
    tiles: &'a [Tile],
    extents: &'a [[Place; 2]],
    axes: Axes,
    /// How far it goes before it looks round again. It looks twice as far.
    reach: f64,
}

impl<'a> SeamFinder<'a> {
    /// The places that the seam passes from `start` until it is past every tile, forward if `way` is 1 and back
    /// if it is −1. It runs along edges, and steps from one to the next where a crossing line interrupts them.
    fn follow(&self, start: Place, way: f64) -> Vec<Place> {
        let ends = self.extents.iter().flatten().map(|place| place.along * way);
        let end = ends.fold(f64::MIN, f64::max) + 2.0 * CLEAR;
        let mut path = vec![start];
        let mut slope = 0.0;
        let mut here = start;
        let mut on: Option<Corner<'a>> = None;
        while here.along * way < end {
            let corners = self.ahead_of(here, way);
            let last = here.along * way + self.reach;
            while here.along * way < last {
                let ahead = |to: Place| (to.along - here.along) * way;
                let slope_to = |to: Place| (to.across - here.across) / ahead(to);
                let cost = |to: Place| ahead(to) * (1.0 + VEER_COST * (slope_to(to) - slope).abs());
                let cheapest = |corners: &[Corner<'a>]| {
                    let mut best: Option<Corner<'a>> = None;
                    for corner @ &Corner { place, .. } in corners {
                        if best.is_some_and(|best| cost(best.place) < ahead(place)) {
                            break;
                        }
                        let is_onward = ahead(place) >= 1.0 && slope_to(place).abs() < STEEPEST;
                        if is_onward && best.is_none_or(|best| cost(place) < cost(best.place)) {
                            best = Some(*corner);
                        }
                    }
                    best
                };
                let on_edge = on.and_then(|on| cheapest(&self.beside(on)));
                on = on_edge.or_else(|| {
                    cheapest(
                        &corners[corners.partition_point(|corner| ahead(corner.place) < 0.0)..],
                    )
                });
                slope = on_edge.map_or(slope, |next| 0.5 * (slope + slope_to(next.place)));
                here = on
                    .map_or(Place { along: here.along + way * self.reach, ..here }, |corner| {
                        corner.place
                    });
                path.push(here);
            }
        }
        path
    }

    fn corner(&self, polygon: &'a [GridPoint], index: usize) -> Corner<'a> {
        Corner { place: self.axes.place(polygon[index]), polygon, index }
    }

    fn beside(&self, Corner { polygon, index, .. }: Corner<'a>) -> [Corner<'a>; 2] {
        [1, polygon.len() - 1].map(|step| self.corner(polygon, (index + step) % polygon.len()))
    }

    /// The corners within sight, from the nearest ahead to the farthest.
    fn ahead_of(&self, here: Place, way: f64) -> Vec<Corner<'a>> {
        let middle = Place { along: here.along + way * self.reach, ..here };
        let is_seen = |[low, high]: [Place; 2]| {
            (low.along - self.reach..high.along + self.reach).contains(&middle.along)
                && (low.across - self.reach..high.across + self.reach).contains(&middle.across)
        };
        let near = self.tiles.iter().zip(self.extents).filter(|(_, extent)| is_seen(**extent));
        let mut corners: Vec<_> = near
            .flat_map(|(tile, _)| tile.polygons())
            .flat_map(|polygon| (0..polygon.len()).map(move |index| self.corner(polygon, index)))
            .filter(|corner| is_seen([corner.place; 2]))
            .collect();
        corners.sort_unstable_by(|a, b| (a.place.along * way).total_cmp(&(b.place.along * way)));
        corners
    }
}
