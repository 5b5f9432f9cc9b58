use engrave_ribbon::{Error, OutlineSink, Point, Rect, StrokePoint, StrokeStyle, ribbon, stroke};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

pub(crate) const TOLERANCE: f32 = 0.05;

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

    pub(crate) fn stroked(points: &[StrokePoint], closed: bool, style: StrokeStyle) -> Self {
        let mut polygons = Self::default();
        stroke(points, closed, style, TOLERANCE, &mut polygons).unwrap();
        assert!(polygons.open.is_empty(), "a polygon was left open");
        polygons
    }

    pub(crate) fn bounds(&self) -> [f32; 4] {
        let Rect { min, max } = Rect::around(self.corners());
        [min.x, min.y, max.x, max.y]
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
    (at - a.lerp(b, t)).length()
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

/// The discs of a round nib, so close together that no point of its sweep is `SLACK` from them.
pub(crate) struct Discs(pub(crate) Vec<StrokePoint>);

impl Discs {
    pub(crate) const SLACK: f32 = 0.05;

    pub(crate) fn along(points: &[StrokePoint]) -> Self {
        let mut discs = points.to_vec();
        for pair in points.windows(2) {
            let [a, b] = [pair[0], pair[1]];
            let count = (((b.at - a.at).length() + 0.5 * (b.width - a.width).abs())
                / (2.0 * Self::SLACK))
                .ceil();
            let disc =
                |t: f32| StrokePoint::new(a.at.lerp(b.at, t), a.width + (b.width - a.width) * t);
            discs.extend((1..count as u32).map(|i| disc(i as f32 / count)));
        }
        Self(discs)
    }

    /// How far inside the nearest disc a point is. It is negative outside them all.
    pub(crate) fn depth(&self, at: Point) -> f32 {
        self.0
            .iter()
            .map(|disc| 0.5 * disc.width - (at - disc.at).length())
            .fold(f32::MIN, f32::max)
    }

    /// The first fault of an outline: a corner or ink outside the discs, or bare paper inside them.
    pub(crate) fn fault(&self, outline: &Polygons, tolerance: f32) -> Option<String> {
        let outside = -(tolerance + Self::SLACK);
        if let Some(corner) = outline.corners().find(|&corner| self.depth(corner) < outside) {
            return Some(format!("a spike to {corner:?}"));
        }
        let widest = self.0.iter().map(|disc| disc.width).fold(0.0, f32::max);
        let bounds = Rect::around(self.0.iter().map(|disc| disc.at)).inflate(0.5 * widest + 1.0);
        let spread = probes(0.0, 1.0, 20)
            .map(|at| bounds.min + Point::new(at.x * bounds.size().x, at.y * bounds.size().y));
        // A hole or an overshoot is bounded by edges, so look to both sides of those too.
        let stride = outline.edges().count() / 150 + 1;
        let beside = outline.edges().step_by(stride).flat_map(|(a, b)| {
            [-2.0 * tolerance, -0.004, 0.004, 2.0 * tolerance]
                .map(|by| a.lerp(b, 0.47) + (b - a).unit().left() * by)
        });
        spread.chain(beside).find_map(|at| {
            let (winding, depth) = (outline.winding(at), self.depth(at));
            let is_wrong = if winding == 0 { depth > tolerance } else { depth < outside };
            is_wrong.then(|| format!("winding {winding} at {at:?}, which is {depth} inside"))
        })
    }
}
