use engrave_ribbon::{Point, Polygons, StrokePoint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub(crate) fn line(points: &[(f32, f32)], width: f32) -> Vec<StrokePoint> {
    points.iter().map(|&at| (at, width).into()).collect()
}

/// The closed polygons of some path data.
pub(crate) fn parse(data: &str) -> Polygons {
    let mut polygons = Vec::new();
    let mut open = Vec::new();
    for segment in SimplifyingPathParser::from(data) {
        match segment.unwrap() {
            SimplePathSegment::MoveTo { x, y } | SimplePathSegment::LineTo { x, y } => {
                open.push(Point::new(x as f32, y as f32));
            }
            SimplePathSegment::ClosePath => polygons.push(std::mem::take(&mut open)),
            curve => panic!("{curve:?}"),
        }
    }
    polygons
}

fn edges(polygons: &Polygons) -> impl Iterator<Item = (Point, Point)> {
    polygons.iter().flat_map(|p| (0..p.len()).map(|i| (p[i], p[(i + 1) % p.len()])))
}

/// The area of polygons whose holes run the other way.
pub(crate) fn area(polygons: &Polygons) -> f64 {
    let twice =
        |(a, b): (Point, Point)| f64::from(a.x) * f64::from(b.y) - f64::from(a.y) * f64::from(b.x);
    edges(polygons).map(twice).sum::<f64>().abs() / 2.0
}

/// Positive for clockwise on the page.
pub(crate) fn winding(polygons: &Polygons, at: impl Into<Point>) -> i32 {
    let at = at.into();
    let crossing = |(a, b): (Point, Point)| {
        let side = (b - a).cross(at - a);
        i32::from(a.y <= at.y && at.y < b.y && side > 0.0)
            - i32::from(b.y <= at.y && at.y < a.y && side < 0.0)
    };
    edges(polygons).map(crossing).sum()
}
