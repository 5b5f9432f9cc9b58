//! Fitting one segment to a stretch of vertices, with kurbo, and measuring how far it strays.

use alloc::vec::Vec;
use core::ops::Range;

use kurbo::{
    Affine, CubicBez, CurveFitSample, ParamCurve, ParamCurveArea, ParamCurveFit, Point, Vec2,
    fit_to_cubic,
};

use super::Segment;
use super::corners::angle_between;
use crate::GridPoint;

/// How far a line may lie to one side of its vertices on average, in tolerances. More would change the tone.
const MEAN_SAG: f64 = 0.08;
/// The places along a cubic where its drift is measured.
const DRIFT_SAMPLES: u8 = 8;
/// The most radians between a cubic's chord and its tangent at either end: 62°. A dot stays round with such arcs.
const STEEPEST_END: f64 = 1.08;
/// The accuracy that kurbo is asked for, in tolerances. It only samples the error, so its answer is measured again here.
const SAMPLED_ACCURACY: f64 = 2.0;
/// How far the polyline that a cubic is measured by may lie from it, in tolerances.
const FLATNESS: f64 = 0.05;

/// Two or more vertices with no corner between them. As a curve, it starts at the origin, and runs at an even speed.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) points: &'a [Point],
    pub(super) tangents: &'a [Vec2],
    /// How far along its run each vertex lies.
    pub(super) distances: &'a [f64],
    /// The unit tangents at its start and at its end.
    pub(super) directions: [Vec2; 2],
    /// Whether its start and its end are corners, where a curve may take any direction.
    pub(super) is_free: [bool; 2],
    /// The most area between it and a cubic, from their start to any place along them.
    pub(super) most_drift: f64,
}

impl Span<'_> {
    /// The stretch from one of its vertices to another.
    pub(super) fn between(self, first: usize, last: usize) -> Self {
        Self {
            points: &self.points[first..=last],
            tangents: &self.tangents[first..=last],
            distances: &self.distances[first..=last],
            directions: [self.tangents[first], self.tangents[last]],
            is_free: [self.is_free[0] && first == 0, self.is_free[1] && last == self.edges()],
            ..self
        }
    }

    /// The number of its edges, which is also the index of its last vertex.
    pub(super) fn edges(&self) -> usize {
        self.points.len() - 1
    }

    fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.edges()]]
    }

    fn length(&self) -> f64 {
        self.distances[self.edges()] - self.distances[0]
    }

    /// The line between its ends, if that can stand for it. One edge always gives a line.
    pub(super) fn line(&self, tolerance: f64) -> Option<Segment> {
        let ends @ [start, end] = self.ends();
        let swept = self.points.windows(2).map(|edge| (edge[0] - start).cross(edge[1] - start));
        let area = 0.5 * swept.sum::<f64>();
        let fits = self.edges() == 1
            || area.abs() <= MEAN_SAG * tolerance * start.distance(end)
                && self.length() <= start.distance(end) + tolerance
                && follows(self.points, &ends, tolerance);
        fits.then(|| Segment::Line(rounded(end)))
    }

    /// A cubic that has its area, if one keeps within the tolerance.
    pub(super) fn cubic(&self, tolerance: f64) -> Option<Segment> {
        let fitted = |span: Self| span.checked(span.fitted_handles(tolerance)?, tolerance);
        fitted(*self).or_else(|| {
            let turned = Self { directions: self.free_directions()?, ..*self };
            fitted(turned).or_else(|| turned.checked(turned.even_handles()?, tolerance))
        })
    }

    /// The directions that suit its whole shape, if either end is free. They are those of the cubic polynomial over
    /// its chord that has its area, and also its moment if both are free.
    fn free_directions(&self) -> Option<[Vec2; 2]> {
        let [start, end] = self.ends();
        let chord = end - start;
        let over_chord =
            |at: Point| Vec2::new(chord.dot(at - start), chord.cross(at - start)) / chord.hypot2();
        let edges = self.points.windows(2).map(|edge| [edge[0], edge[1]].map(over_chord));
        let [area, moment, _] = integrals(edges);
        let slope = |direction: Vec2| chord.cross(direction) / chord.dot(direction);
        let rise = match self.is_free {
            [false, false] => return None,
            [true, true] => 36.0 * area - 60.0 * moment,
            [true, false] => 12.0 * area + slope(self.directions[1]),
            [false, true] => slope(self.directions[0]),
        };
        let slopes = [rise, rise - 12.0 * area];
        let directions = slopes.map(|slope| (chord + chord.turn_90() * slope).normalize());
        directions.iter().all(|direction| direction.is_finite()).then_some(directions)
    }

    fn is_steep(&self) -> bool {
        let [start, end] = self.ends();
        self.directions.iter().any(|&way| angle_between([way, end - start]) > STEEPEST_END)
    }

    /// The handles of the cubic that has its directions, its area and its moment.
    fn fitted_handles(&self, tolerance: f64) -> Option<[Point; 2]> {
        if self.is_steep() {
            return None;
        }
        let (found, _) = fit_to_cubic(self, 0.0..1.0, SAMPLED_ACCURACY * tolerance)?;
        Some([found.p1, found.p2].map(|handle| self.points[0] + handle.to_vec2()))
    }

    /// The handles of the cubic polynomial that has its directions. They lie over the thirds of its chord.
    fn even_handles(&self) -> Option<[Point; 2]> {
        let [start, end] = self.ends();
        let chord = end - start;
        let arms = self.directions.map(|way| way * (chord.hypot2() / (3.0 * chord.dot(way))));
        (!self.is_steep()).then(|| [start + arms[0], end - arms[1]])
    }

    /// The cubic with these handles on the fine grid, if it keeps within the tolerance.
    fn checked(&self, handles: [Point; 2], tolerance: f64) -> Option<Segment> {
        let [start, end] = self.ends();
        let [first, second] = handles.map(Point::round);
        // Handles that pass each other make a kink or a loop, which may be small enough for the tolerance.
        let is_in_order = (second - first).dot(end - start) >= 0.0;
        let cubic = CubicBez::new(start, first, second, end);
        if !is_in_order || self.drifts_from(cubic) {
            return None;
        }
        let flat = flattened(cubic, FLATNESS * tolerance);
        let reach = (1.0 - FLATNESS) * tolerance;
        let fits = follows(self.points, &flat, reach) && follows(&flat, self.points, reach);
        fits.then(|| Segment::Cubic([first, second, end].map(rounded)))
    }

    /// Whether a cubic between its ends keeps to one side of it for too long.
    fn drifts_from(&self, cubic: CubicBez) -> bool {
        // Every area is swept from the start, which is taken as the origin.
        let cubic = Affine::translate(-self.points[0].to_vec2()) * cubic;
        let chord = cubic.p3.to_vec2();
        let vertex = |index: usize| self.points[index] - self.points[0];
        let mut passed = 0;
        let mut swept = 0.0;
        (1..=DRIFT_SAMPLES).any(|sample| {
            let part = cubic.subsegment(0.0..f64::from(sample) / f64::from(DRIFT_SAMPLES));
            let reached = part.p3.to_vec2();
            while passed < self.edges() && (vertex(passed + 1) - reached).dot(chord) <= 0.0 {
                swept += 0.5 * vertex(passed).cross(vertex(passed + 1));
                passed += 1;
            }
            let drift = swept + 0.5 * vertex(passed).cross(reached) - part.signed_area();
            drift.abs() > self.most_drift
        })
    }

    /// The edge that a share of its length falls on, and the share of that edge.
    fn locate(&self, share: f64) -> (usize, f64) {
        let distance = self.distances[0] + share * self.length();
        let edge = self.distances[1..self.edges()].partition_point(|&other| other <= distance);
        let [from, to] = [self.distances[edge], self.distances[edge + 1]];
        (edge, (distance - from) / (to - from))
    }
}

impl ParamCurveFit for Span<'_> {
    fn sample_pt_tangent(&self, t: f64, _sign: f64) -> CurveFitSample {
        let (edge, share) = self.locate(t);
        let at = self.points[edge].lerp(self.points[edge + 1], share);
        let tangent = match t {
            ..=0.0 => self.directions[0],
            1.0.. => self.directions[1],
            _ => self.tangents[edge].lerp(self.tangents[edge + 1], share),
        };
        CurveFitSample { p: (at - self.points[0]).to_point(), tangent }
    }

    fn sample_pt_deriv(&self, t: f64) -> (Point, Vec2) {
        let sample = self.sample_pt_tangent(t, 1.0);
        (sample.p, sample.tangent * self.length())
    }

    /// The exact integrals over the whole span, which is the only range that is ever fitted.
    fn moment_integrals(&self, _range: Range<f64>) -> (f64, f64, f64) {
        let edges = self.points.windows(2);
        integrals(edges.map(|edge| [edge[0], edge[1]].map(|at| at - self.points[0]))).into()
    }

    fn break_cusp(&self, _range: Range<f64>) -> Option<f64> {
        None
    }
}

/// The integrals of y dx, x y dx and y² dx along some edges.
fn integrals(edges: impl Iterator<Item = [Vec2; 2]>) -> [f64; 3] {
    edges.fold([0.0; 3], |[area, x_moment, y_moment], [from, to]| {
        let middle = from.lerp(to, 0.5);
        let step = to - from;
        [
            area + step.x * middle.y,
            x_moment + step.x * (middle.x * middle.y + step.x * step.y / 12.0),
            y_moment + step.x * (middle.y * middle.y + step.y * step.y / 12.0),
        ]
    })
}

/// The nearest point of the fine grid.
pub(super) fn rounded(at: Point) -> GridPoint {
    let at = at.round();
    [at.x as i32, at.y as i32]
}

/// Points along a cubic, whose polyline is within `flatness` of it. Their number is by Wang's formula.
fn flattened(cubic: CubicBez, flatness: f64) -> Vec<Point> {
    let bend = |a: Point, b: Point, c: Point| ((c - b) - (b - a)).hypot();
    let most = bend(cubic.p0, cubic.p1, cubic.p2).max(bend(cubic.p1, cubic.p2, cubic.p3));
    let edges = libm::sqrt(0.75 * most / flatness) as u32 + 1;
    (0..=edges).map(|step| cubic.eval(f64::from(step) / f64::from(edges))).collect()
}

/// Whether each point lies within `reach` of a polyline, in the polyline's own order.
fn follows(points: &[Point], polyline: &[Point], reach: f64) -> bool {
    let mut edges = polyline.windows(2).peekable();
    points.iter().all(|&point| {
        let is_near = |edge: &[Point]| {
            let along = edge[1] - edge[0];
            let offset = point - edge[0];
            let share = (offset.dot(along) / along.hypot2().max(f64::EPSILON)).clamp(0.0, 1.0);
            (offset - along * share).hypot2() <= reach * reach
        };
        while edges.next_if(|edge| !is_near(edge)).is_some() {}
        edges.peek().is_some()
    })
}
