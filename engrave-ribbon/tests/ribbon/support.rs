use engrave_ribbon::{Error, OutlineSink, Point, StrokePoint, ribbon};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub(crate) fn line(points: &[(f32, f32)], width: f32) -> Vec<StrokePoint> {
    points.iter().map(|&at| (at, width).into()).collect()
}

#[derive(Debug, Default)]
pub(crate) struct Polygons {
    pub(crate) closed: Vec<Vec<Point>>,
    open: Vec<Point>,
}

impl OutlineSink for Polygons {
    type Error = Error;

    fn corner(&mut self, at: Point) -> Result<(), Error> {
        self.open.push(at);
        Ok(())
    }

    fn close(&mut self) -> Result<(), Error> {
        self.closed.push(std::mem::take(&mut self.open));
        Ok(())
    }
}

impl Polygons {
    pub(crate) fn of(points: &[StrokePoint], closed: bool) -> Self {
        let mut polygons = Self::default();
        ribbon(points, closed, 0.02, &mut polygons).unwrap();
        assert!(polygons.open.is_empty(), "a polygon was left open");
        polygons
    }

    pub(crate) fn parse(data: &str) -> Self {
        let mut polygons = Self::default();
        for segment in SimplifyingPathParser::from(data) {
            match segment.unwrap() {
                SimplePathSegment::MoveTo { x, y } | SimplePathSegment::LineTo { x, y } => {
                    polygons.corner(Point::new(x as f32, y as f32)).unwrap();
                }
                SimplePathSegment::ClosePath => polygons.close().unwrap(),
                curve => panic!("{curve:?}"),
            }
        }
        polygons
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Point> {
        self.closed.iter().flatten().copied()
    }

    pub(crate) fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.closed.iter().flat_map(|p| (0..p.len()).map(|i| (p[i], p[(i + 1) % p.len()])))
    }

    /// Positive for clockwise on the page.
    pub(crate) fn winding(&self, at: impl Into<Point>) -> i32 {
        let at = at.into();
        let crossing = |(a, b): (Point, Point)| {
            let side = (b - a).cross(at - a);
            i32::from(a.y <= at.y && at.y < b.y && side > 0.0)
                - i32::from(b.y <= at.y && at.y < a.y && side < 0.0)
        };
        self.edges().map(crossing).sum()
    }

    pub(crate) fn area(&self) -> f32 {
        self.edges().map(|(a, b)| f64::from(a.cross(b)) / 2.0).sum::<f64>() as f32
    }
}

pub(crate) fn distance_to_segment(at: Point, a: Point, b: Point) -> f32 {
    let t = ((at - a).dot(b - a) / (b - a).dot(b - a).max(1e-12)).clamp(0.0, 1.0);
    (at - a.toward(b, t)).length()
}

pub(crate) fn feed(sink: &mut impl OutlineSink<Error = Error>, corners: &[Point]) {
    corners.iter().for_each(|&at| sink.corner(at).unwrap());
    sink.close().unwrap();
}

/// Points over a square, clear of whole numbers.
pub(crate) fn probes(from: f32, to: f32, count: usize) -> impl Iterator<Item = Point> {
    let place = move |i: usize, odd: f32| from + (to - from) * (i as f32 + odd) / count as f32;
    (0..count * count).map(move |i| Point::new(place(i % count, 0.371), place(i / count, 0.613)))
}

pub(crate) fn points(len: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Point>> {
    prop::collection::vec([0f32..40.0, 0f32..40.0].prop_map(Point::from), len)
}
