//! What an ornament runs along.

use alloc::vec::Vec;

use engrave_core::simd::Lanes;
use engrave_ribbon::Point;

/// The steps that an oval is measured in.
const OVAL_STEPS: u16 = 720;
/// The radius of a border's corner at its inner edge, as a share of its depth.
const INNER_RADIUS: f32 = 0.3;

/// A point of the outer edge, and the way in from there.
#[derive(Clone, Copy, Debug)]
struct TrackPoint {
    /// Its share of the way along.
    along: f32,
    at: Point,
    inward: Point,
}

/// An outer edge that is divided into lobes. A place is a share of the way along it, and a depth in from it.
#[derive(Clone, Debug)]
pub(crate) struct Track {
    stations: Vec<TrackPoint>,
    pub(crate) is_closed: bool,
    pub(crate) lobes: u16,
}

impl Track {
    /// Spaces some points evenly by their distance apart at a depth. `lobes` takes that whole length.
    fn evenly(
        points: &[(Point, Point)],
        depth: f32,
        is_closed: bool,
        lobes: &dyn Fn(f32) -> u16,
    ) -> Self {
        let mut stations = Vec::<TrackPoint>::new();
        let mut length = 0.0;
        for &(at, inward) in points {
            length += stations
                .last()
                .map_or(0.0, |last| (at - last.at + (inward - last.inward) * depth).length());
            stations.push(TrackPoint { along: length, at, inward });
        }
        stations.iter_mut().for_each(|station| station.along /= length);
        Self { stations, is_closed, lobes: lobes(length) }
    }

    /// The oval of a box, clockwise from its top. Each depth is the oval of a smaller box.
    pub(crate) fn oval(size: Point, depth: f32, lobes: &dyn Fn(f32) -> u16) -> Self {
        let point = |step: u16| {
            let way = Point::heading(90.0 - 360.0 * f32::from(step) / f32::from(OVAL_STEPS));
            (Point::new(size.x * (1.0 + way.x), size.y * (1.0 + way.y)) * 0.5, -way)
        };
        Self::evenly(&(0..=OVAL_STEPS).map(point).collect::<Vec<_>>(), depth, true, lobes)
    }

    /// A strip `depth` wide, whose middle is a path of two or more points that differ.
    pub(crate) fn path(
        path: &[Point],
        is_closed: bool,
        depth: f32,
        lobes: &dyn Fn(f32) -> u16,
    ) -> Self {
        let count = path.len();
        let point = |index: usize| {
            let (before, after) = if is_closed {
                (index + count - 1, index + 1)
            } else {
                (index.saturating_sub(1), (index + 1).min(count - 1))
            };
            let at = path[index % count];
            let [from, to] = [before, after].map(|other| path[other % count]);
            let ways = [(at - from).unit(), (to - at).unit()];
            let ahead = (ways[0] + ways[1]).unit();
            // At a corner the strip is mitred, but to no more than twice its width.
            let inward =
                -ahead.left() / Lanes::max(Lanes::max(ahead.dot(ways[0]), ahead.dot(ways[1])), 0.5);
            (at - inward * (0.5 * depth), inward)
        };
        let edge: Vec<_> = (0..count + usize::from(is_closed)).map(point).collect();
        Self::evenly(&edge, 0.5 * depth, is_closed, lobes)
    }

    /// A box with round corners, clockwise. Each side and each corner has a whole number of lobes, of about the length
    /// that `lobes` gives them, so all four corners are alike.
    pub(crate) fn border(size: Point, depth: f32, lobes: &dyn Fn(f32) -> u16) -> Self {
        const CORNER_STEPS: u8 = 48;
        let radius = Lanes::min((1.0 + INNER_RADIUS) * depth, 0.49 * Lanes::min(size.x, size.y));
        let sides = size - Point::new(2.0, 2.0) * radius;
        let turn = core::f32::consts::FRAC_PI_2 * (radius - 0.72 * depth);
        let length = 2.0 * (sides.x + sides.y) + 4.0 * turn;
        let [across, down, round] = [sides.x, sides.y, turn]
            .map(|part| Lanes::max((part / length * f32::from(lobes(length))).nearest(), 1.0));
        let total = 2.0 * (across + down) + 4.0 * round;
        let mut done = 0.0;
        let mut stations = Vec::new();
        let corners = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        for (corner, [x, y]) in (0_u8..).zip(corners) {
            let side = if corner % 2 == 0 { across } else { down };
            let centre = (size + Point::new(x * sides.x, y * sides.y)) * 0.5;
            for share in (0..=CORNER_STEPS).map(|step| f32::from(step) / f32::from(CORNER_STEPS)) {
                let way = Point::heading(90.0 * (1.0 - f32::from(corner) - share));
                stations.push(TrackPoint {
                    along: (done + side + round * share) / total,
                    at: centre + way * radius,
                    inward: -way,
                });
            }
            done += side + round;
        }
        stations.insert(0, TrackPoint { along: 0.0, ..stations[stations.len() - 1] });
        Self { stations, is_closed: true, lobes: total as u16 }
    }

    pub(crate) fn at(&self, along: f32, depth: f32) -> Point {
        let next = self
            .stations
            .partition_point(|station| station.along < along)
            .clamp(1, self.stations.len() - 1);
        let [from, to] = [self.stations[next - 1], self.stations[next]];
        let share = (along - from.along) / Lanes::max(to.along - from.along, 1e-9);
        (from.at + from.inward * depth).lerp(to.at + to.inward * depth, share)
    }

    /// About how long it is, at a depth.
    pub(crate) fn length(&self, depth: f32) -> f32 {
        let step = |from: &TrackPoint, to: &TrackPoint| {
            to.at - from.at + (to.inward - from.inward) * depth
        };
        self.stations.windows(2).map(|pair| step(&pair[0], &pair[1]).length()).sum()
    }
}
