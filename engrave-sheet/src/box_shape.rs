//! The closed shapes of rules, of clips and of what is cleared round lettering.

use engrave_ribbon::{Point, Rect};

/// A shape that fills a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoxShape {
    Box,
    Oval,
    Rounded,
    /// A box with a quarter circle bitten out of each corner.
    Notched,
    /// A box with its corners cut off straight.
    Bevelled,
    /// A box with a half circle for its top.
    Arch,
    /// A box with a stamp's teeth all round.
    Perforated,
}

engrave_core::keywords!(
    BoxShape,
    Box = "box",
    Oval = "oval",
    Rounded = "rounded",
    Notched = "notched",
    Bevelled = "bevelled",
    Arch = "arch",
    Perforated = "perforated"
);

/// Part of an oval, between two headings in degrees.
fn arc(centre: Point, radii: Point, [from, to]: [f32; 2]) -> impl Iterator<Item = Point> {
    // A chord then strays by a hundredth of a pixel.
    let steps = ((to - from).abs().to_radians() * (radii.x.max(radii.y) / 0.08).sqrt())
        .clamp(4.0, 2000.0) as u16;
    (0..=steps).map(move |step| {
        let way = Point::heading(from + (to - from) * f32::from(step) / f32::from(steps));
        centre + Point::new(way.x * radii.x, way.y * radii.y)
    })
}

impl BoxShape {
    /// Its corners, clockwise. `corner` is the size of a corner, or the radius of a perforation.
    pub(crate) fn polygon(self, bounds: Rect, corner: Option<f32>) -> Vec<Point> {
        let Rect { min, max } = bounds;
        let half = bounds.size() * 0.5;
        let shorter = half.x.min(half.y);
        let radius = corner
            .unwrap_or(shorter * if self == Self::Perforated { 0.035 } else { 0.3 })
            .clamp(0.004 * shorter, shorter);
        let round = Point::new(radius, radius);
        // Each corner from the top left, with the heading of its side that comes first, seen from within.
        let corners = |inset: f32| {
            let places = bounds.inflate(-inset).corners();
            places.into_iter().zip([180.0, 90.0, 0.0, -90.0])
        };
        let mut polygon: Vec<_> = match self {
            Self::Box => corners(0.0).map(|(at, _)| at).collect(),
            Self::Oval => arc(min + half, half, [90.0, -270.0]).skip(1).collect(),
            Self::Rounded => {
                corners(radius).flat_map(|(at, way)| arc(at, round, [way, way - 90.0])).collect()
            }
            Self::Notched => corners(0.0)
                .flat_map(|(at, way)| arc(at, round, [way + 90.0, way + 180.0]))
                .collect(),
            Self::Bevelled => corners(radius)
                .flat_map(|(at, way)| {
                    [way, way - 90.0].map(|way| at + Point::heading(way) * radius)
                })
                .collect(),
            Self::Arch => {
                arc(min + Point::new(half.x, shorter), Point::new(half.x, shorter), [180.0, 0.0])
                    .chain([max, Point::new(min.x, max.y)])
                    .collect()
            }
            Self::Perforated => corners(0.0)
                .zip([half.x, half.y, half.x, half.y])
                .flat_map(|((at, way), half)| {
                    let holes = (2.0 * half / (3.5 * radius)).round().max(1.0);
                    let along = Point::heading(way + 180.0);
                    let bite = move |hole: u16| {
                        let centre = at + along * (2.0 * half * f32::from(hole) / holes);
                        arc(centre, round, [way + if hole == 0 { 90.0 } else { 0.0 }, way + 180.0])
                    };
                    (0..holes as u16).flat_map(bite)
                })
                .collect(),
        };
        polygon.dedup();
        polygon
    }
}

/// Andrew's monotone chain. The hull runs clockwise on the page.
pub(crate) fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Point> = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &at in &points {
            while matches!(hull[start..], [.., before, last] if (last - before).cross(at - last) <= 0.0)
            {
                hull.pop();
            }
            hull.push(at);
        }
        hull.pop();
        points.reverse();
    }
    hull
}
